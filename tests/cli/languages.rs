use crate::{Folder, run};

const BLOSSOMS: &str = "４月は代々木公園で花見をします。";

#[test]
fn japanese_is_guessed_and_gets_four_columns() {
    let ran = run("tag", BLOSSOMS);
    assert!(
        ran.out.starts_with(
            "４月 名詞-副詞可能 B-NP B-DATE\nは 助詞-係助詞 I-NP O\n代々木公園 名詞-固有名詞"
        ),
        "{}",
        ran.err
    );
    let rows = run("tag --lang ja-JP --to conllu", BLOSSOMS).out;
    assert!(
        rows.contains("\tし\tする\t_\t動詞-自立\t") && rows.contains("Reading=ハナミ"),
        "{rows}"
    );
    assert_eq!(run("convert --to conll", "京都に住む").out, "京都\nに\n住む\n\n");
}

#[test]
fn a_language_with_no_models_gets_tokens_alone() {
    let text = "El Sr. García vive en Madrid.";
    let ran = run("tag", text);
    assert_eq!(ran.out, "El\nSr.\nGarcía\nvive\nen\nMadrid\n.\n\n");
    assert!(ran.ok && ran.err.contains("no built-in tagger for the language “es”"));
    assert!(run("tag --lang en", text).out.contains("Madrid NNP"));
}

#[test]
fn each_file_has_its_own_language() {
    let folder =
        Folder::with(&[("a.txt", "我住在北京。"), ("b.txt", "She left."), ("c.txt", BLOSSOMS)]);
    let rows = folder.run("tag a.txt b.txt c.txt", "").out;
    assert!(
        ["北京 _ _ _\n", "She PRP", "花見 名詞"].iter().all(|row| rows.contains(row)),
        "{rows}"
    );
}

#[test]
fn a_long_japanese_stream_gives_what_one_piece_does() {
    let text: String =
        (0..5_000).map(|day| format!("彼は「{day}日だ。帰ろう。」と言った。")).collect();
    let folder = Folder::with(&[("in.txt", &text)]);
    assert!(folder.run("tag -o whole/ in.txt", "").ok);
    assert!(folder.run("tag", text).out == folder.read("whole/in.conll"));
}
