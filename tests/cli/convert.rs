use crate::{Folder, run};

#[test]
fn text_is_tokenised_and_not_tagged() {
    let ran = run("convert --to conll", "Mia didn't go. Tom did.");
    assert_eq!(
        (ran.out.as_str(), ran.err.as_str()),
        ("Mia\ndid\nn't\ngo\n.\n\nTom\ndid\n.\n\n", "")
    );
}

#[test]
fn the_columns_that_exist_are_written_in_iob2() {
    let rows = "Mia NNP I-NP I-PER\nran VBD I-VP O\n";
    assert_eq!(run("convert --to conll", rows).out, "Mia NNP B-NP B-PER\nran VBD B-VP O\n\n");
    assert_eq!(
        run("convert --to conll --layers entity --scheme BIOES", rows).out,
        "Mia S-PER\nran O\n\n"
    );
    assert_eq!(
        run("convert --to conll --layers chunk --labels NP", rows).out,
        "Mia B-NP\nran O\n\n"
    );
    let tagged = run("convert --to tagged", rows);
    assert_eq!(tagged.out, "Mia/NNP ran/VBD\n");
    assert!(tagged.err.contains("1 entity span left out"), "{}", tagged.err);
}

#[test]
fn bad_input_is_named_by_file_line_and_cause() {
    let folder = Folder::with(&[("a.conll", "Mia B-PER\n\nTom PER?\n")]);
    let ran = folder.run("convert --to conll a.conll", "");
    assert!(!ran.ok && ran.out.is_empty());
    assert!(
        ran.err.contains("a.conll, line 3: “PER?” is not a tag") && ran.err.contains("--skip-bad")
    );
    let ran = folder.run("convert --to conll --skip-bad a.conll", "");
    assert!(ran.ok && ran.out == "Mia B-PER\n\n" && ran.err.contains("skipped: a.conll, line 3"));
    assert!(folder.run("convert --to conll missing.txt", "").err.contains("missing.txt"));
}

#[test]
fn another_encoding_is_named_and_can_be_chosen() {
    let ran = run("convert --to conll", *b"caf\xe9");
    assert!(!ran.ok && ran.err.contains("not valid UTF-8") && ran.err.contains("--encoding"));
    assert_eq!(run("convert --to conll --encoding latin1", *b"caf\xe9").out, "café\n\n");
}

#[test]
fn an_output_file_is_replaced_only_on_success_and_is_never_an_input() {
    let folder = Folder::with(&[("in.conll", "Mia I-PER\n"), ("out.conll", "old")]);
    assert!(!folder.run("convert --to conll -o out.conll", "").ok);
    assert!(!folder.run("convert --to conll -o ./in.conll in.conll", "").ok);
    assert_eq!([folder.read("in.conll"), folder.read("out.conll")], ["Mia I-PER\n", "old"]);
    assert!(folder.run("convert --to conll -o out.conll in.conll", "").ok);
    assert_eq!(folder.read("out.conll"), "Mia B-PER\n\n");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_split_goes_into_a_folder_and_repeats_with_its_seed() {
    let rows: String = (0..10).map(|number| format!("w{number} B-PER\n\n")).collect();
    let folder = Folder::with(&[("in.conll", &rows)]);
    for name in ["a", "b"] {
        let args =
            format!("convert --to conll --document-per line --split 80,10,10 -o {name} in.conll");
        assert!(folder.run(&args, "").err.contains("8, 1 and 1"));
    }
    assert_eq!(folder.read("a/test.conll"), folder.read("b/test.conll"));
    assert_eq!(folder.read("a/train.conll").matches("B-PER").count(), 8);
}

#[test]
fn unchecked_records_stay_behind_and_the_user_is_told() {
    let records =
        "{\"text\":\"Mia ran\",\"label\":[[0,3,\"PER\"]]}\n{\"text\":\"Tom ran\",\"label\":[]}\n";
    let ran = run("convert --to hf", records);
    assert!(!ran.out.contains("Tom") && ran.err.contains("1 of 2 sentences left out"));
    assert!(run("convert --to hf --empty-is-checked", records).out.contains(r#"["O","O"]"#));
    assert!(!run("convert --to doccano", records).out.contains("Tom"));
    assert!(run("convert --to doccano --unconfirmed", records).out.contains(r#""Tom ran"}"#));
    assert_eq!(run("convert --to doccano --empty-is-checked", records).out, records);
    assert_eq!(run("convert --to doccano", "Tom ran").out, "{\"text\":\"Tom ran\"}\n");
}

#[test]
fn brat_is_read_from_either_half_and_written_to_a_folder_or_a_zip() {
    let ann = "T1\tPER 0 3\tMia\nT2\tLOC 7 11\tOslo\nR1\tin Arg1:T1 Arg2:T2\t\n";
    let folder = Folder::with(&[("in/a.ann", ann), ("in/a.txt", "Mia in Oslo")]);
    for input in ["in/a.ann", "--from brat in/a.txt", "in/a.txt in/a.ann", "in"] {
        assert!(folder.run(&format!("convert --to brat -o out.zip {input}"), "").ok);
        assert!(folder.run("convert --to brat -o out out.zip", "").ok);
        assert_eq!(folder.read("out/a.ann"), ann);
    }
    assert!(folder.run("convert --to brat in", "").err.contains("Name a folder"));
    assert!(folder.run("convert --to brat -o in in", "").err.contains("one of the inputs"));
}
