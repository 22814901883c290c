//! Which sentences an export takes, and what it says of the rest.

use tagloom_doc::Layer::{Entity, Pos};
use tagloom_doc::{Document, Labels, Sentence, Status};
use tagloom_engine::export::{Counts, Options, Split, Unconfirmed};
use tagloom_engine::import::{self, File};
use tagloom_engine::{Pack, Pipelines};

use crate::support::{Opened, open, text};

/// Sentences that are confirmed, suggested, edited, skipped, blank and confirmed.
pub fn mixed() -> Opened {
    let rows =
        ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"].map(|name| format!("{name} NNP B-PERSON\n\n"));
    let mut opened = open("mixed.conll", rows.concat());
    let document = &mut opened.documents[0].1;
    let mut sentences: Vec<Sentence> =
        document.sentences().iter().map(|it| (**it).clone()).collect();
    sentences[1].status[Entity] = Status::Suggested;
    sentences[2].status[Entity] = Status::Edited;
    sentences[3].skipped = true;
    sentences[4].blank(Entity);
    *document = Document::new(document.text().clone(), sentences);
    opened
}

#[test]
fn only_confirmed_sentences_go_by_default() {
    let exported = mixed().export(Options::default());
    assert_eq!(text(&exported), "Ann B-PERSON\n\nFlo B-PERSON\n\n");
    let report = exported.report;
    let counts = Counts { confirmed: 2, suggested: 1, edited: 1, blank: 1, ..Counts::default() };
    assert_eq!(report.input[Entity], counts);
    assert_eq!((report.skipped, report.sentences, report.written[Pos].confirmed), (1, 2, 2));
}

#[test]
fn unconfirmed_sentences_can_go_too_but_skipped_ones_never() {
    let options = Options {
        unconfirmed: Unconfirmed::Include,
        other_layers: vec![Pos],
        ..Options::default()
    };
    assert_eq!(
        text(&mixed().export(options)),
        "Ann NNP B-PERSON\n\nBo NNP B-PERSON\n\nCy NNP B-PERSON\n\nEd NNP _\n\nFlo NNP B-PERSON\n\n"
    );
}

#[test]
fn a_label_added_later_holds_sentences_back_unless_it_is_left_out() {
    let mut opened = open("a.conll", "Ann B-PERSON\nOslo B-GPE\n");
    let vessel = opened.labels.intern(Entity, "VESSEL");
    let report = opened.export(Options::default()).report;
    assert_eq!((report.sentences, report.input[Entity].outdated), (0, 1));
    assert_eq!(report.input[Entity].added_labels, ["VESSEL"]);

    let without_labels = vec![vessel, opened.labels.find(Entity, "GPE").unwrap()];
    let exported = opened.export(Options { without_labels, ..Options::default() });
    assert_eq!(text(&exported), "Ann B-PERSON\nOslo O\n\n");
}

#[test]
fn a_file_vouches_for_labels_that_first_occur_late_in_it() {
    let opened = open("a.conll", "Ann O\n\nFram B-VESSEL\n");
    assert_eq!(opened.export(Options::default()).report.sentences, 2);
    assert_eq!(opened.report.new_labels, ["VESSEL"]);
}

#[test]
fn a_split_keeps_each_document_whole() {
    let rows: String = (0..20).map(|at| format!("-DOCSTART-\n\nd{at} O\n\nd{at} O\n\n")).collect();
    let options = Options { split: Some(Split::default()), ..Options::default() };
    let exported = open("a.conll", rows).export(options);
    let names: Vec<_> = exported.files.iter().map(|file| &file.name).collect();
    assert_eq!(names, ["train.conll", "dev.conll", "test.conll"]);
    assert_eq!(exported.report.split, [(16, 32), (2, 4), (2, 4)]);
}

#[test]
fn the_tagger_fills_only_what_an_english_file_did_not_bring() {
    let mut pipelines = Pipelines::default();
    pipelines
        .load(Pack::English, include_bytes!("../../../../assets/models/english.pack"))
        .unwrap();
    let files =
        vec![File::new("a.conll", "Ann NNP B-PER\n"), File::new("b.txt", "Ana vive en Madrid.")];
    let options = import::Options { as_suggestions: true, ..Default::default() };
    let labels = &mut Labels::built_in();
    let imported = import::import(files, &options, labels, Some(&pipelines), &mut |_| {}).unwrap();
    let names = |index: usize| -> Vec<_> {
        imported.documents[index].1.sentences()[0].labels().map(|it| labels.name(it)).collect()
    };
    assert_eq!((names(0), names(1)), (vec!["PER", "NP", "NNP"], vec![]));
    let report = imported.report;
    assert_eq!((report.confirmed[Entity], report.suggested[Entity]), (0, 1));
}

#[test]
fn a_refused_import_adds_no_labels() {
    let mut labels = Labels::built_in();
    let files = vec![File::new("a.conll", "Fram B-VESSEL\n\nOops\n\nran O\n")];
    assert!(import::import(files, &Default::default(), &mut labels, None, &mut |_| {}).is_err());
    assert_eq!(labels, Labels::built_in());
}
