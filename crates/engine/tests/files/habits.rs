//! Files as people and their libraries really make them.

use tagloom_doc::Layer::{Chunk, Pos};
use tagloom_engine::import::{File, Format, ReadOptions};
use tagloom_formats::archive::zip;

use crate::support::{open, open_all, open_with, refusal};

#[test]
fn tags_are_entities_whatever_parts_them_from_their_words() {
    for (name, text) in [
        ("a.conll", "Mia,B-PER\nleft,O\n\nNew,B-LOC\nYork,I-LOC\n"),
        ("a.csv", "tag,word\nB-PER,Mia\nO,left\n\nB-LOC,New\nI-LOC,York\n"),
        ("a.txt", "Mia;B-PER\nleft;O\n;\nNew;B-LOC\nYork;I-LOC\n"),
        ("a.conll", "Mia\u{3000}B-PER\nleft\u{3000}O\n\nNew\u{a0}B-LOC\nYork\u{a0}I-LOC\n"),
        ("a.txt", "Mia/B-PER left/O\nNew/B-LOC York/I-LOC\n"),
        ("a.txt", "Mia/PER left/O\nNew/LOC York/LOC\n"),
    ] {
        let opened = open(name, text);
        assert_eq!(opened.sentences(), ["Mia|left", "New|York"], "{text}");
        assert_eq!(opened.entities(), ["PER:Mia", "LOC:New York"], "{text}");
    }
    assert_eq!(open("a.txt", "Mia/B-NP left/B-VP ./O\n").spans(Chunk), ["NP:Mia", "VP:left"]);
}

#[test]
fn numbers_and_parts_of_speech_are_not_taken_for_entity_types() {
    let numbers = r#"{"tokens":["Mia","ran"],"ner_tags":["1","0"]}"#;
    assert!(refusal("a.jsonl", numbers).contains("has no name"));
    let opened = open("a.jsonl", r#"{"tokens":["Mia","ran"],"tags":["NNP","VBD"]}"#);
    assert_eq!(opened.entities(), [""; 0]);
    assert_eq!(opened.written(Format::Tagged, &[Pos]), "Mia/NNP ran/VBD\n");
}

#[test]
fn a_column_of_prose_keeps_its_commas_and_a_japanese_header_is_known() {
    let prose = ["Mia ran, and fell.", "Tom sat.", "He left, too."];
    assert_eq!(open("a.csv", prose.join("\n")).texts(), prose);
    let opened = open("a.csv", "ラベル,本文\n旅,京都へ。\n");
    assert_eq!((opened.texts(), opened.classes()), (vec!["京都へ。"], vec!["旅"]));
}

#[test]
fn a_markdown_fence_is_no_part_of_data_but_is_of_text() {
    let fenced = |text: &str| format!("\n```csv\r\n{text}```\n");
    assert_eq!(open("a.csv", fenced("text,label\nMia ran.,a\n")).texts(), ["Mia ran."]);
    assert_eq!(open("a.txt", fenced("Mia B-PER\nran O\n")).entities(), ["PER:Mia"]);
    assert!(refusal("a.jsonl", fenced("{\"text\": \"a\"}\n{\n")).contains("line 4"));
    assert_eq!(open("a.txt", fenced("Mia ran.\n")).texts(), [fenced("Mia ran.\n")]);
}

#[test]
fn markup_adds_no_space_and_shows_nothing_hidden() {
    for (name, text, seen) in [
        ("a.md", "京都へ\n行く。 Mia\nran", "京都へ行く。 Mia ran"),
        ("a.md", "Mia <script>go()</script> ran", "Mia ran"),
        ("a.html", "<p>京都へ\r\n  <b>行く</b> 日</p>", "京都へ行く 日"),
        ("a.html", "<div hidden><div>a</div>b</div>Mia<span style='display: none'>c</span>", "Mia"),
        ("a.txt", "<ENAMEX TYPE=\"ORG\">R&#38;D</ENAMEX> &#x41; &#;", "R&D A &#;"),
    ] {
        assert_eq!(open(name, text).texts(), [seen]);
    }
}

#[test]
fn what_is_not_read_is_refused_by_its_kind() {
    let slides =
        zip(&[File::new("[Content_Types].xml", "<Types/>"), File::new("ppt/a.xml", "<a/>")]);
    for (name, bytes, cause) in [
        ("a.pptx", &slides[..], "PowerPoint"),
        ("a.rtf", br"{\rtf1\ansi Mia}", "rich text"),
        ("a.tar.xz", b"\xfd7zXZ\0", "kind of archive"),
        ("a.json", br#"{"text":{"0":"Mia ran"}}"#, "by columns"),
        ("a.csv", b"text,label\nMia ran,\"[[0, 3, 'PER']]\"\n", "holds lists"),
    ] {
        assert!(refusal(name, bytes).contains(cause), "{name}");
    }
}

#[test]
fn windows_may_change_the_case_and_the_encoding_of_names() {
    let pair = vec![File::new("A.TXT", "Mia ran"), File::new("A.ANN", "T1\tPER 0 3\tMia\n")];
    assert_eq!(open_all(pair).entities(), ["PER:Mia"]);

    let mut bytes = zip(&[File::new("NAME.txt", "Mia ran")]);
    while let Some(at) = bytes.windows(4).position(|name| name == b"NAME") {
        bytes[at..at + 4].copy_from_slice(b"\x8b\x9e\x93\x73");
    }
    let read = ReadOptions { encoding: Some("shift_jis".into()), ..ReadOptions::default() };
    assert_eq!(open_with("a.zip", bytes, read).documents[0].0.name, "京都");
}

#[test]
fn a_workbooks_cover_is_passed_over_and_its_dates_are_dates() {
    let book = include_bytes!("cover-and-dates.xlsx");
    let opened = open("a.xlsx", book);
    assert_eq!(opened.texts(), ["Mia ran.", "2021-03-04"]);
    assert!(opened.notes().contains("“Cover” is not"));
    let sheet = |name: &str| ReadOptions { sheet: Some(name.into()), ..ReadOptions::default() };
    assert_eq!(open_with("a.xlsx", book, sheet("Cover")).texts(), ["Survey"]);
}
