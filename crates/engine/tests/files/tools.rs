//! What other annotation tools' files vouch for, and how ours say what is unchecked.

use serde_json::{Value, json};
use tagloom_doc::Layer::{Entity, Relation};
use tagloom_engine::export::{Loss, Options, Unconfirmed};
use tagloom_engine::import::{File, Format, ReadOptions};

use crate::selection::mixed;
use crate::support::{Opened, labelled, open, open_all, open_with, refusal, text};

/// A letter a document: confirmed, suggested or blank.
fn standing(opened: &Opened) -> String {
    let statuses = opened.documents.iter().map(|(_, it)| it.sentences()[0].status[Entity]);
    statuses.map(|status| format!("{status:?}").remove(0)).collect()
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn doccano_records_with_no_spans_are_unannotated_unless_the_user_says_otherwise() {
    let file = lines(&[
        json!({"text": "Mia", "label": [[0, 3, "PER"]]}),
        json!({"text": "ran", "label": []}),
        json!({"text": "far"}),
    ]);
    assert_eq!(standing(&open("a.jsonl", file.clone())), "CBB");
    let read = ReadOptions { empty_is_checked: true, ..Default::default() };
    assert_eq!(standing(&open_with("a.jsonl", file, read)), "CCB");
}

#[test]
fn only_prodigys_accepted_answers_are_gold() {
    let record = |answer| json!({"text": "Mia", "spans": [{"start": 0, "end": 3, "label": "PER"}], "answer": answer});
    let mut binary = record(json!("accept"));
    binary["_view_id"] = json!("ner");
    let file = lines(&[
        record(json!("accept")),
        record(json!("reject")),
        record(json!("ignore")),
        record(Value::Null),
        binary,
    ]);
    assert_eq!(standing(&open("a.jsonl", file)), "CSSSS");
}

#[test]
fn only_label_studios_finished_annotations_are_gold() {
    let result = json!([{"type": "labels", "value": {"start": 0, "end": 3, "labels": ["PER"]}}]);
    let task = |key: &str, work| json!({"data": {"body": "Mia"}, key: work});
    let tasks = json!([
        task("annotations", json!([{"result": result}])),
        task("annotations", json!([{"result": []}])),
        task("annotations", json!([{"result": result, "was_cancelled": true}])),
        task("predictions", json!([{"result": result}])),
        task("annotations", json!([])),
    ]);
    assert_eq!(standing(&open("a.json", format!("{tasks:#}"))), "CCBSB");
}

#[test]
fn label_studios_quotes_may_have_collapsed_spaces_and_its_relations_a_direction() {
    let span = |id, start, end, text| json!({"id": id, "type": "labels", "value": {"start": start, "end": end, "text": text, "labels": ["X"]}});
    let link = json!({"type": "relation", "from_id": "a", "to_id": "b", "direction": "left", "labels": ["in"]});
    let result = [span("a", 0, 9, "New York"), span("b", 11, 14, "Mia"), link];
    let opened = open(
        "a.json",
        json!([{"data": {"text": "New  York\r\nMia"}, "annotations": [{"result": result}]}])
            .to_string(),
    );
    assert_eq!(opened.relations(), ["Mia -in-> New  York"]);
}

#[test]
fn hugging_faces_numbered_tags_need_names() {
    let file = r#"{"id":"0","tokens":["Mia","ran"],"ner_tags":[1,0],"pos_tags":[22,38]}"#;
    assert!(refusal("a.jsonl", file).contains("The tag 1 has no name"));
    let read = ReadOptions { tag_names: vec!["O".into(), "B-PER".into()], ..Default::default() };
    let opened = open_with("a.jsonl", file, read);
    assert_eq!(
        opened.written(Format::HuggingFace, &[Entity]),
        "{\"tokens\":[\"Mia\",\"ran\"],\"ner_tags\":[\"B-PER\",\"O\"]}\n"
    );
    assert!(
        refusal("a.jsonl", r#"{"tokens":["a","b"],"ner_tags":["O"]}"#)
            .contains("has 2 and “ner_tags” has 1")
    );
}

#[test]
fn inline_tags_give_documents_and_nested_spans() {
    let file = "<DOC>\n<DOCNO> A1 </DOCNO>\n<TEXT>\n<b_enamex type=\"ORG\">AT&AMP;T<e_enamex> < <ENAMEX TYPE=\"ORG\">Bank of <ENAMEX TYPE=\"LOC\">Oslo</ENAMEX></ENAMEX></TEXT></DOC>";
    let opened = open("a", file);
    assert_eq!(opened.entities(), ["ORG:AT&T", "ORG:Bank of Oslo", "LOC:Oslo"]);
    assert_eq!(opened.documents[0].0.name, "A1");
    assert!(
        refusal("a", "<DOC>\n<b_timex type=\"DATE\">May")
            .contains("line 2: This “DATE” tag is never closed")
    );
}

#[test]
fn a_partly_confirmed_document_leaves_as_its_confirmed_stretches() {
    for format in
        [Format::Doccano, Format::LabelStudio, Format::Prodigy, Format::Brat, Format::WebAnno]
    {
        let again = open_all(mixed().export(Options { format, ..Options::default() }).files);
        assert_eq!(
            (again.texts(), standing(&again)),
            (vec!["Ann", "Flo"], "CC".into()),
            "{format:?}"
        );
    }
}

#[test]
fn unchecked_text_is_marked_as_such_or_stays_behind() {
    let standings = |format, unconfirmed| {
        standing(&open_all(
            mixed().export(Options { format, unconfirmed, ..Options::default() }).files,
        ))
    };
    for format in [Format::LabelStudio, Format::Prodigy] {
        assert_eq!(standings(format, Unconfirmed::Unset), "CBBC");
        assert_eq!(standings(format, Unconfirmed::Include), "SS");
    }
    assert_eq!(standings(Format::Doccano, Unconfirmed::Unset), "CC");
}

#[test]
fn a_project_file_keeps_every_sentence_as_it_stands() {
    let (before, options) = (mixed(), Options { format: Format::Project, ..Options::default() });
    assert_eq!(open_all(before.export(options).files).documents, before.documents);
}

#[test]
fn what_a_format_cannot_hold_is_counted() {
    let record = json!({
        "text": "Mia met Tom", "cats": ["social"], "relations": [{"from_id": 1, "to_id": 2, "type": "met"}],
        "entities": [{"id": 1, "start_offset": 0, "end_offset": 3, "label": "Given name"}, {"id": 2, "start_offset": 8, "end_offset": 11, "label": "X"}],
    });
    let exported = open("a.jsonl", record.to_string())
        .export(Options { other_layers: vec![Relation], ..Options::default() });
    assert!(text(&exported).starts_with("Mia B-Given_name\n"));
    assert_eq!(
        [Loss::Class, Loss::Layer(Relation), Loss::LabelRespelt]
            .map(|it| exported.report.losses.count(it)),
        [1; 3]
    );
}

#[test]
fn csv_is_safe_to_open_in_a_spreadsheet() {
    let written =
        labelled("=SUM(A1), \"x\"", &[(0, 8, "@formula")]).written(Format::Csv, &[Entity]);
    let row = "\"a, line 1\",,entity,'@formula,'=SUM(A1),0,8,,,,,yes,\"'=SUM(A1), \"\"x\"\"\"\r\n";
    assert!(
        written.starts_with("\u{feff}document,class,kind,") && written.ends_with(row),
        "{written}"
    );
}

#[test]
fn crfsuite_has_the_label_first_and_colons_escaped() {
    let written = open("a.conll", "10:30 B-TIME\n\\ O\n").written(Format::Crfsuite, &[Entity]);
    assert!(
        written.starts_with("B-TIME\tw[0]=10\\:30\tw[1]=\\\\\tw[0]|w[1]=10\\:30|\\\\\t"),
        "{written}"
    );
    assert!(written.ends_with("\t__EOS__\n\n"));
}

#[test]
fn files_named_after_documents_stay_in_their_folder_and_apart() {
    let record = |title| json!({"title": title, "text": "Mia", "label": [[0, 3, "PER"]]});
    let opened = open("a.jsonl", lines(&[record("../../x"), record("/X"), record("con")]));
    let files = opened.export(Options { format: Format::WebAnno, ..Options::default() }).files;
    let names: Vec<_> = files.iter().map(|File { name, .. }| name).collect();
    assert_eq!(names, ["x.tsv", "X~2.tsv", "textcon.tsv"]);
}
