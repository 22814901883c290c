//! The faults with offsets that users of other tools report.

use tagloom_doc::Layer::Entity;
use tagloom_engine::export::{self, Loss};
use tagloom_engine::import::{File, Format, OffsetUnit};

use crate::support::{labelled, open, open_all, refusal, text};

fn conll(text: &str, spans: &[(usize, usize, &str)]) -> String {
    labelled(text, spans).written(Format::Conll, &[Entity]).trim_end().replace('\n', "|")
}

#[test]
fn each_format_gets_its_own_unit_outside_the_basic_plane() {
    let opened = labelled("𠮷田は京都へ", &[(3, 5, "LOC")]);
    assert_eq!(opened.entities(), ["LOC:京都"]);
    for (format, wanted) in [
        (Format::Doccano, r#"[[3,5,"LOC"]]"#),
        (Format::LabelStudio, r#""end":5,"labels":["LOC"],"start":3"#),
        (Format::Prodigy, r#""spans":[{"start":3,"end":5"#),
        (Format::Brat, "T1\tLOC 3 5\t京都"),
        (Format::WebAnno, "\t4-6\t京都\tLOC"),
        (Format::Csv, "LOC,京都,3,5"),
    ] {
        let written = opened.written(format, &[Entity]);
        assert!(written.contains(wanted), "{written}");
    }
    let utf16 = export::Options {
        format: Format::Doccano,
        offsets: OffsetUnit::Utf16,
        ..Default::default()
    };
    assert!(text(&opened.export(utf16)).contains(r#"[[4,6,"LOC"]]"#));
}

#[test]
fn doccanos_unit_is_the_one_that_fits_the_words_or_else_is_asked_for() {
    for (text, span, entity) in [
        ("𠮷田は京都へ", "3,5", "京都"),
        ("𠮷田は京都へ", "4,6", "京都"),
        ("🎉🎉 Mia ran", "3,6", "Mia"),
        ("🎉🎉 Mia ran", "5,8", "Mia"),
        ("👩‍👩‍👧 Mia ran", "2,5", "Mia"),
    ] {
        let opened = open("a.jsonl", format!(r#"{{"text":"{text}","label":[[{span},"X"]]}}"#));
        assert_eq!(opened.entities(), [format!("X:{entity}")]);
    }
    let either = r#"{"text":"🎉🎉🎉🎉 Mia Tom","label":[[9,12,"X"]]}"#;
    assert!(refusal("a.jsonl", either).contains("choose one"));
}

#[test]
fn no_edge_falls_inside_a_grapheme() {
    let opened = labelled("Cafe\u{301} Oslo", &[(0, 4, "ORG"), (6, 10, "LOC")]);
    assert_eq!(opened.sentences(), ["Cafe\u{301}|Oslo"]);
    assert!(opened.written(Format::Doccano, &[Entity]).contains(r#"[[0,5,"ORG"],[6,10,"LOC"]]"#));
    assert!(opened.notes().contains("widened"));
}

#[test]
fn line_ends_and_runs_of_white_space_are_kept() {
    for (text, start, end, entity) in
        [("Hi.\r\nOslo won.", 5, 9, "Oslo"), ("in  New\tYork now", 4, 12, "New\tYork")]
    {
        let opened = labelled(text, &[(start, end, "LOC")]);
        assert_eq!(opened.entities(), [format!("LOC:{entity}")]);
        let written: serde_json::Value =
            opened.written(Format::Doccano, &[Entity]).parse().unwrap();
        assert_eq!(written, serde_json::json!({ "text": text, "label": [[start, end, "LOC"]] }));
    }
}

#[test]
fn a_span_over_a_line_break_is_fragments_in_brat_and_whole_again_when_read() {
    let exported = labelled("to New\nYork", &[(3, 11, "LOC")])
        .export(export::Options { format: Format::Brat, ..Default::default() });
    assert_eq!(text(&exported), "T1\tLOC 3 6;7 11\tNew York\n");
    let again = open_all(exported.files);
    assert_eq!(again.entities(), ["LOC:New\nYork"]);
    assert_eq!(again.export(Default::default()).report.losses.count(Loss::Fragments), 0);
}

#[test]
fn real_fragments_are_kept_and_reported_where_they_cannot_go() {
    let ann = "T1\tPart 0 4;15 19\tleft hand\n";
    let opened = open_all(vec![File::new("a.ann", ann), File::new("a.txt", "left and right hand")]);
    assert_eq!(opened.written(Format::Brat, &[Entity]), ann);
    assert_eq!(opened.export(Default::default()).report.losses.count(Loss::Fragments), 1);
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let marked = |name: &str, text: &str| File::new(name, format!("\u{feff}{text}"));
    for files in [
        vec![marked("a.jsonl", r#"{"text":"to Oslo","label":[[3,7,"LOC"]]}"#)],
        vec![marked("a.conll", "to O\nOslo B-LOC\n")],
        vec![marked("a.ann", "T1\tLOC 3 7\tOslo\r\n"), File::new("a.txt", "to Oslo")],
        vec![File::new("a.ann", "T1\tLOC 3 7\tOslo\n"), marked("a.txt", "to Oslo")],
        vec![File::new("a.ann", "T1\tLOC 4 8\tOslo\n"), marked("a.txt", "to Oslo")],
    ] {
        let opened = open_all(files);
        assert_eq!((opened.texts(), opened.entities()), (vec!["to Oslo"], vec!["LOC:Oslo".into()]));
    }
}

#[test]
fn brat_offsets_survive_a_text_whose_line_ends_were_changed() {
    let opened = open_all(vec![
        File::new("a.ann", "T1\tLOC 4 8\tOslo\n"),
        File::new("a.txt", "Hi.\r\nOslo won."),
    ]);
    assert_eq!(opened.entities(), ["LOC:Oslo"]);
}

#[test]
fn spans_decide_tokens_and_sentences_and_are_never_widened_to_them() {
    assert_eq!(conll("Mia ran", &[(0, 4, "PER")]), "Mia B-PER|ran O");
    assert_eq!(conll("Oslo-based firm", &[(0, 4, "LOC")]), "Oslo B-LOC|-based O|firm O");
    assert_eq!(
        conll("She moved to Eskmere. Then", &[(13, 20, "LOC")]),
        "She O|moved O|to O|Eskmere B-LOC|. O||Then O"
    );
    assert!(conll("私は京都に住む", &[(2, 4, "LOC")]).contains("|京都 B-LOC|"));
    assert_eq!(
        conll("gave Mia Tom", &[(5, 8, "PER"), (9, 12, "PER")]),
        "gave O|Mia B-PER|Tom B-PER"
    );
    assert_eq!(
        conll("the U.S. Navy left", &[(4, 13, "ORG")]),
        "the O|U.S. B-ORG|Navy I-ORG|left O"
    );
    assert_eq!(
        conll("See Wham! The Band. Go", &[(4, 18, "ORG")]),
        "See O|Wham B-ORG|! I-ORG|The I-ORG|Band I-ORG|. O||Go O"
    );
}

#[test]
fn of_nested_spans_iob_keeps_the_outermost_and_counts_the_rest() {
    let exported =
        labelled("Bank of Oslo", &[(8, 12, "LOC"), (0, 12, "ORG")]).export(Default::default());
    assert_eq!(text(&exported), "Bank B-ORG\nof I-ORG\nOslo I-ORG\n\n");
    assert!(exported.report.losses.messages().any(|it| it.starts_with("1 nested")));
}

#[test]
fn a_span_that_cannot_be_right_is_named() {
    let record = |span: &str| {
        format!("{{\"text\":\"ok\",\"label\":[]}}\n{{\"text\":\"Mia ran\",\"label\":[{span}]}}")
    };
    for (span, cause) in [
        (r#"[4,9,"X"]"#, "runs past the text"),
        (r#"[4,2,"X"]"#, "ends before it starts"),
        (r#"[-1,2,"X"]"#, "is not a span"),
        (r#"[0,3,""]"#, "has no name"),
        (&[r#"[0,3,"X"]"#; 65].join(","), "Over 64 spans"),
        ("[0,3", "not valid JSON"),
    ] {
        let message = refusal("a.jsonl", record(span));
        assert!(message.starts_with("a.jsonl, line 2: ") && message.contains(cause), "{message}");
    }
    let files = vec![File::new("a.ann", "\nT1\tX 0 3\tTom\n"), File::new("a.txt", "Mia ran")];
    let message = crate::support::try_open(files, &Default::default()).unwrap_err().to_string();
    assert_eq!(
        message,
        "a.ann, line 2: The span at 0 should be “Tom”, but the text there is “Mia”."
    );
}
