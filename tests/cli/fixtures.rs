//! What released versions stored, read by this one. See tests/fixtures/README.md.

use std::fs;
use std::path::Path;

use crate::Folder;

/// A folder with copies of these files.
fn fixtures(names: &[&str]) -> Folder {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/format-1");
    let folder = Folder::with(&[]);
    for name in names {
        let file = source.join(name);
        fs::copy(&file, folder.path("").join(file.file_name().unwrap())).unwrap();
    }
    folder
}

#[test]
fn a_backup_has_all_that_it_had() {
    let folder = fixtures(&["backup.tagloom", "backup.conll", "backup.jsonl"]);
    for (format, expected) in [("conll", "backup.conll"), ("prodigy", "backup.jsonl")] {
        let ran = folder.run(&format!("convert --unconfirmed --to {format} backup.tagloom"), "");
        assert_eq!(ran.out, folder.read(expected), "{}", ran.err);
    }
}

#[test]
fn each_kind_of_tagger_scores_what_it_did() {
    for (name, correct) in [
        ("chunk-crf", 113),
        ("chunk-live", 128),
        ("entity-live", 22),
        ("pos-brill", 136),
        ("pos-chain", 163),
        ("pos-consecutive", 172),
        ("pos-decision-tree", 142),
        ("pos-greedy-perceptron", 174),
        ("pos-live", 232),
        ("pos-naive-bayes", 157),
    ] {
        let folder = fixtures(&[&format!("models/{name}.model"), "models/held-out.conll"]);
        let ran = folder.run(&format!("eval --json --model {name}.model held-out.conll"), "");
        let scores: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
        assert_eq!(scores["correct"], correct, "{name}");
    }
}

#[test]
fn each_kind_of_classifier_answers_as_it_did() {
    for (name, text, answer) in [
        ("class-naive-bayes", "The coffee was cold.", "\tdispleased\t0.9588"),
        ("class-decision-tree", "grimly", "\tadverb"),
    ] {
        let folder = fixtures(&[&format!("models/{name}.model")]);
        let ran = folder.run(&format!("tag --model {name}.model"), text);
        assert!(ran.out.contains(answer), "{name}: {}{}", ran.out, ran.err);
    }
}
