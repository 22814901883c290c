//! `tagloom train`, `eval` and `tag --model`.

use serde_json::Value;

use crate::Folder;

/// Invented sentences as `word POS chunk entity` rows, with a label that is not built in.
fn corpus(dishes: &[&str]) -> String {
    let sentences = |dish: &&str| {
        format!(
            "She PRP B-NP O\ncooked VBD B-VP O\n{dish} NN B-NP B-DISH\n. . O O\n\n\
             We PRP B-NP O\nwashed VBD B-VP O\nthe DT B-NP O\npans NNS I-NP O\n. . O O\n\n"
        )
    };
    dishes.iter().map(sentences).collect()
}

fn folder() -> Folder {
    let train = corpus(&["paella", "risotto", "borscht", "ramen", "goulash", "couscous"]);
    Folder::with(&[("train.conll", &train), ("test.conll", &corpus(&["moussaka", "gumbo"]))])
}

fn succeed(folder: &Folder, args: &str, input: &str) -> String {
    let ran = folder.run(args, input);
    assert!(ran.ok, "{args}: {}", ran.err);
    ran.out
}

fn scores(folder: &Folder, file: &str) -> Value {
    serde_json::from_str(&succeed(folder, &format!("eval --model m --json {file}"), "")).unwrap()
}

#[test]
fn every_layer_algorithm_and_feature_set_learns() {
    let folder = folder();
    for (options, score) in [
        ("--layer entity", "f1"),
        ("--layer entity --algorithm crf --features tutorial --c1 0.01 --c2 0.1", "f1"),
        ("--layer chunk --algorithm crf --features chunking", "f1"),
        ("--layer pos --algorithm perceptron --lang fr", "accuracy"),
        ("--layer pos --algorithm trigram --default-tag nn", "accuracy"),
        ("--layer pos --algorithm lookup --backoff regexp --universal", "accuracy"),
        ("--layer pos --algorithm brill --backoff default --default-tag NN", "accuracy"),
        ("--layer pos --algorithm consecutive --features word,previous-word", "accuracy"),
        ("--layer pos --algorithm decision-tree --features previous-word,previous-tag", "accuracy"),
        ("--layer pos --algorithm greedy-perceptron --iterations 10", "accuracy"),
        ("--layer chunk --algorithm bigram --backoff none", "f1"),
    ] {
        succeed(&folder, &format!("train {options} -o m train.conll"), "");
        assert_eq!(scores(&folder, "test.conll")[score], 1.0, "{options}");
    }
}

#[test]
fn eval_counts_what_is_missed_and_what_is_wrong() {
    let folder = folder();
    succeed(&folder, "train --layer entity -o m train.conll", "");
    let gold = corpus(&["gumbo"]).replace("NNS I-NP O", "NNS I-NP B-TOOL")
        + &corpus(&["pho"]).replace("B-DISH", "O");
    let table = succeed(&folder, "eval --model m --from conll", &gold);
    let rows: Vec<_> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows[1..],
        ["DISH 50.00 100.00 66.67 1", "TOOL 0.00 0.00 0.00 1", "all 50.00 50.00 50.00 2"]
    );
}

#[test]
fn a_label_first_seen_in_a_later_file_is_absent_from_the_earlier_ones() {
    let folder = folder();
    succeed(&folder, "train --layer entity -o m train.conll", "");
    std::fs::write(folder.path("a.conll"), corpus(&["pho"]).replace("B-DISH", "B-PERSON")).unwrap();
    assert_eq!(scores(&folder, "a.conll test.conll")["labels"]["DISH"]["predicted"], 3);
}

#[test]
fn training_is_repeatable() {
    let folder = folder();
    let model = |seed| {
        succeed(
            &folder,
            &format!("train --layer chunk --features chunking --seed {seed} -o m train.conll"),
            "",
        );
        std::fs::read(folder.path("m")).unwrap()
    };
    assert!(model(1) == model(1) && model(1) != model(2));
}

#[test]
fn templates_read_the_files_parts_of_speech_or_else_the_built_in_ones() {
    let rows = |noun: &str, other: &str| {
        format!("They {other} O\nsang {other} O\nsongs {noun} B-NP\n\n").repeat(5)
    };
    let bare = "We O\nate O\napples B-NP\n";
    let folder = Folder::with(&[
        ("own.txt", "pos[0] # and nothing else"),
        ("penn.conll", &rows("NNS", "VBD").replace("They VBD", "They PRP")),
        ("other.conll", &rows("noun", "rest")),
        ("bare.conll", bare),
    ]);
    succeed(&folder, "train --layer chunk --features own.txt -o m penn.conll", "");
    assert_eq!(scores(&folder, "bare.conll")["f1"], 1.0);

    succeed(
        &folder,
        "train --layer chunk --features own.txt --columns word,pos,chunk -o m other.conll",
        "",
    );
    assert_eq!(scores(&folder, "--columns word,pos,chunk other.conll")["f1"], 1.0);
    assert!(folder.run("eval --model m bare.conll", "").err.contains("less accurate"));
}

#[test]
fn mistakes_are_explained_and_leave_no_model() {
    let folder = folder();
    for (name, text) in [
        ("syntax.txt", "w[0]\nw[-1]|w"),
        ("typo.txt", "lowr[0]"),
        ("plain.txt", "Just text."),
        ("patterns.txt", ".*s$ NNS\r\n\r\n(a NN"),
    ] {
        std::fs::write(folder.path(name), text).unwrap();
    }
    for (args, message) in [
        ("--layer entity plain.txt", "no confirmed entity layer"),
        ("--layer entity --features syntax.txt train.conll", "syntax.txt: line 2"),
        ("--layer entity --features typo.txt train.conll", "`lowr`"),
        ("--layer entity --features chunks train.conll", "default, chunking, tutorial or a file"),
        ("--layer pos --features chunking train.conll", "cannot have templates that read `pos`"),
        ("--layer pos --c2 NaN train.conll", "c2 must be"),
        ("--layer pos --iterations 0 train.conll", "at least 1"),
        ("--layer pos --algorithm perceptron --c1 1 train.conll", "no --c1"),
        ("--layer pos --algorithm bigram --patterns typo.txt train.conll", "no --patterns"),
        ("--layer pos --algorithm regexp --patterns patterns.txt train.conll", "line 3: unclosed"),
        ("--layer pos --algorithm brill --backoff none train.conll", "at least one tagger"),
        ("--layer pos --algorithm naive-bayes --features sufix2 train.conll", "`sufix2` is not"),
        ("--layer entity --algorithm naive-bayes train.conll", "the algorithms are live, sgd, crf"),
        ("--layer chunk --algorithm regexp train.conll", "tags such as O, B-NP"),
        ("--layer class train.conll", "--class-from"),
    ] {
        let ran = folder.run(&format!("train -o m {args}"), "");
        assert!(!ran.ok && ran.err.contains(message), "{args}: {}", ran.err);
        assert!(!folder.path("m").exists());
    }
    assert!(
        folder
            .run("train --layer pos -o train.conll train.conll", "")
            .err
            .contains("one of the inputs")
    );
}

#[test]
fn a_file_that_is_not_a_whole_model_is_refused() {
    let folder = folder();
    succeed(&folder, "train --layer chunk --features chunking -o m train.conll", "");
    let bytes = std::fs::read(folder.path("m")).unwrap();
    std::fs::write(folder.path("cut"), &bytes[..bytes.len() - 1]).unwrap();
    for (model, message) in
        [("cut", "cut: this model file is damaged"), ("test.conll", "not a Tagloom model")]
    {
        let ran = folder.run(&format!("eval --model {model} test.conll"), "");
        assert!(!ran.ok && ran.out.is_empty() && ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
fn tag_uses_the_model_for_its_layer_and_the_built_in_ones_for_the_rest() {
    let folder = folder();
    succeed(&folder, "train --layer entity -o m train.conll", "");
    let third_row = |args| {
        let tagged = succeed(&folder, args, "She cooked tacos.");
        tagged.lines().nth(2).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(third_row("tag --model m"), "tacos NNS B-NP B-DISH");
    assert_eq!(third_row("tag --model m --lang fr"), "tacos B-DISH");
}

#[test]
fn tag_keeps_the_parts_of_speech_that_the_model_read() {
    let rows = "They who B-NP\nsang deed B-VP\nsongs thing B-NP\n\n";
    let folder = Folder::with(&[("train.conll", rows)]);
    let columns = "--from conll --columns word,pos";
    succeed(
        &folder,
        &format!("train --layer chunk --algorithm unigram {columns},chunk -o m"),
        rows,
    );
    let tagged = succeed(&folder, &format!("tag --model m {columns}"), "Run thing\nfish deed\n");
    assert_eq!(tagged, "Run thing B-NP O\nfish deed B-VP O\n\n");
}

#[test]
fn only_a_model_that_reads_the_word_clusters_holds_them() {
    let folder = folder();
    let size = |options| {
        succeed(&folder, &format!("train --layer entity {options} -o m train.conll"), "");
        std::fs::metadata(folder.path("m")).unwrap().len()
    };
    assert!(size("--algorithm sgd") > 1_000_000);
    for options in ["--features tutorial", "--algorithm sgd --lang fr", "--algorithm bigram"] {
        assert!(size(options) < 20_000, "{options}");
    }
}

#[test]
fn a_classifier_is_trained_scored_and_applied() {
    let notes = "text,label\nThe soup was cold,food\nCold tea and thin soup,food\n\
                 The lift was broken,room\nA broken lamp by the bed,room\n";
    let folder = Folder::with(&[("notes.csv", notes), ("new.txt", "Soup again")]);
    for algorithm in ["naive-bayes", "decision-tree"] {
        succeed(
            &folder,
            &format!("train --layer class --algorithm {algorithm} -o m notes.csv"),
            "",
        );
        assert_eq!(scores(&folder, "notes.csv")["accuracy"], 1.0);
        assert!(succeed(&folder, "tag --model m new.txt", "").starts_with("new\tfood\t"));
        assert!(succeed(&folder, "tag --model m --to doccano new.txt", "").contains(r#"["food"]"#));
    }
}

#[test]
fn a_chunker_of_japanese_gets_its_parts_of_speech_from_the_japanese_tagger() {
    let folder = Folder::with(&[]);
    let rows = "猫 B-SUBJECT\nが I-SUBJECT\n走る O\n\n";
    succeed(&folder, "train --layer chunk --algorithm unigram --columns word,chunk -o m", rows);
    let ran = folder.run("tag --model m --layers chunk", "犬が走る");
    assert_eq!((&*ran.out, &*ran.err), ("犬 B-SUBJECT\nが I-SUBJECT\n走る O\n\n", ""));
}
