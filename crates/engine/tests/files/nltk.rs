//! What NLTK's IOB and `word/TAG` functions really return.

use serde_json::Value;
use tagloom_doc::Layer::{Chunk, Pos};
use tagloom_engine::import::{Column, File, Format, ReadOptions};

use crate::support::{Opened, format, open_with, options, try_open};

fn cases(function: &str) -> Vec<Value> {
    let text = tagloom_testkit::shared_text("reference/iob.jsonl.gz").unwrap_or_default();
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.filter(|case| case["function"] == function).collect()
}

fn read(rows: &str) -> Option<Opened> {
    let columns = vec![Column::Word, Column::Pos, Column::Chunk];
    let read = ReadOptions { columns: Some(columns), ..format(Format::Conll) };
    try_open(vec![File::new("rows", rows)], &options(read)).ok()
}

fn tags(opened: &Opened) -> Vec<String> {
    let written = opened.written(Format::Conll, &[Chunk]);
    written.lines().filter_map(|line| Some(line.split_once(' ')?.1.to_owned())).collect()
}

fn column(rows: &Value, index: usize) -> Vec<&str> {
    rows.as_array().unwrap().iter().map(|row| row[index].as_str().unwrap_or("O")).collect()
}

/// Compares our reading of some rows with NLTK's, or with the departure listed for them.
fn check(rows: &str, case: &Value) {
    let departure: Option<&[&str]> = match rows {
        // A blank line ends a sentence, and so a chunk.
        "\n\na DT B-NP\n\nb NN I-NP\n" => Some(&["B-NP", "B-NP"]),
        " a DT B-NP" | "a DT E-NP" | "a DT S-NP" | "w0 T E-NP" => Some(&["B-NP"]),
        "w0 T b-np" => Some(&["B-np"]),
        "a DT B\nb NN I" | "w0 T B\nw1 T I" => Some(&["B-ENTITY", "I-ENTITY"]),
        "a NN I-S\nb NN I-S" => Some(&["B-S", "I-S"]),
        // Labels with no prefix are IO tags, as Stanford NER writes them.
        "a DT BNP\nb NN INP" => Some(&["B-BNP", "B-INP"]),
        "a DT O-NP" => Some(&["B-O-NP"]),
        "a DT Other" => Some(&["B-Other"]),
        "w0 T B-\nw1 T I-" => Some(&["B-B-", "B-I-"]),
        _ => None,
    };
    match (read(rows), departure) {
        (Some(opened), Some(wanted)) => assert_eq!(tags(&opened), wanted, "{rows:?}"),
        (None, None) if rows.is_empty() || !case["error"].is_null() => {}
        (Some(opened), None) if case["error"].is_null() => {
            let wanted = column(&case["conlltags"], 2);
            // NLTK changes the case of tags, which we keep.
            assert!(tags(&opened).join(" ").eq_ignore_ascii_case(&wanted.join(" ")), "{rows:?}");
            let tree = opened.written(Format::Tree, &[Chunk, Pos]);
            let wanted = case["bracketed"].as_str().unwrap().replace("//PRP/", "/|PRP|");
            assert!(tree.trim_end().eq_ignore_ascii_case(&wanted), "{tree} is not {wanted}");
        }
        (Some(opened), None) if rows.starts_with("he prp b-np") => {
            assert_eq!(tags(&opened)[..3], ["B-np", "B-vp", "B-np"]);
        }
        _ => panic!("{rows:?} is read by only one of the two"),
    }
}

#[test]
fn iob_text_is_read_as_nltk_reads_it() {
    for case in cases("conllstr2tree").iter().filter(|case| case["chunk_types"].is_null()) {
        check(case["input"].as_str().unwrap(), case);
    }
}

#[test]
fn iob_tags_are_read_as_nltk_reads_them_when_not_strict() {
    for case in cases("conlltags2tree").iter().filter(|case| case["strict"] == false) {
        let [words, pos, tags] = [0, 1, 2].map(|index| column(&case["input"], index));
        let rows = (0..words.len()).map(|at| format!("{} {} {}", words[at], pos[at], tags[at]));
        check(&rows.collect::<Vec<_>>().join("\n"), case);
    }
}

#[test]
fn trees_give_the_tags_that_nltk_gives() {
    fn bracketed(node: &Value) -> String {
        let Some(children) = node["children"].as_array() else {
            return format!("{}/{}", node[0].as_str().unwrap(), node[1].as_str().unwrap());
        };
        let children: Vec<_> = children.iter().map(bracketed).collect();
        format!("({} {})", node["label"].as_str().unwrap(), children.join(" "))
    }
    for case in cases("tree2conlltags") {
        // An empty tree is no sentence, and of nested chunks we write the outermost.
        if case["output"].as_array().is_none_or(Vec::is_empty) {
            continue;
        }
        let opened = open_with("tree", bracketed(&case["input"]), format(Format::Tree));
        let layer = if opened.entities().is_empty() { Chunk } else { tagloom_doc::Layer::Entity };
        let written = opened.written(Format::Conll, &[layer]).replace(" _", " O");
        let tags: Vec<_> = written.split_whitespace().skip(1).step_by(2).collect();
        assert_eq!(tags, column(&case["output"], 2));
    }
}

#[test]
fn a_tag_follows_the_last_separator() {
    for case in cases("str2tuple") {
        let (item, separator) = (case["input"].as_str().unwrap(), case["sep"].as_str().unwrap());
        let (word, tag) = (case["output"][0].as_str().unwrap(), case["output"][1].as_str());
        // A token is never empty, and a space parts two of them.
        if word.is_empty() || item.contains(' ') || separator == "::" {
            continue;
        }
        let opened = open_with("line", format!("x{separator}X {item}"), format(Format::Tagged));
        let document = &opened.documents[0].1;
        let token = document.sentences()[0].tokens()[1];
        assert_eq!(&document.text()[token.range], word);
        let found = token.pos.map(|pos| opened.labels.name(pos.label).to_uppercase());
        assert_eq!(found.as_deref(), tag.filter(|tag| !tag.is_empty()), "{item}");
    }
}
