//! Real files: other tools' exports, and public corpora.

use std::fs;

use tagloom_doc::Layer::{Entity, Pos};
use tagloom_engine::import::{self, File, Format};
use tagloom_testkit::shared;

use crate::support::{Opened, try_open};

fn read(paths: &[String]) -> Option<Opened> {
    let files = paths
        .iter()
        .map(|path| Some(File::new(path, fs::read(shared(&format!("data/{path}"))?).unwrap())));
    let options = import::Options { skip_bad: true, ..Default::default() };
    Some(
        try_open(files.collect::<Option<_>>()?, &options)
            .unwrap_or_else(|report| panic!("{report}")),
    )
}

fn sample(name: &str) -> Option<Opened> {
    read(&[format!("format-samples/{name}")])
}

#[test]
fn three_exports_of_the_same_work_agree() {
    let Some(wanted) = sample("label-studio/made-1.23.2-json.json") else { return };
    assert_eq!(
        wanted.entities()[..4],
        ["PER:Mira Tolvane", "ORG:Quillbrook Labs", "PER:Odo Fenwhistle", "LOC:Varnholt"]
    );
    for name in [
        "label-studio/made-1.23.2-json-min.json",
        "doccano/made-1.8.4-spans.jsonl",
        "doccano/made-1.8.4-relations.jsonl",
    ] {
        let opened = sample(name).unwrap();
        assert_eq!(
            (opened.entities(), opened.report.problems.bad),
            (wanted.entities(), 0),
            "{name}"
        );
    }
    assert_eq!(
        sample("doccano/made-1.8.4-relations.jsonl").unwrap().relations(),
        wanted.relations()
    );
}

#[test]
fn every_brat_span_has_the_text_that_its_line_quotes() {
    let Some(folder) = shared("data/format-samples/brat") else { return };
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(stem) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".ann") else {
            continue;
        };
        let mut found = read(&["ann", "txt"].map(|it| format!("format-samples/brat/{stem}.{it}")))
            .unwrap()
            .entities();
        let lines = fs::read_to_string(&path).unwrap();
        let spans = lines
            .lines()
            .filter(|line| line.starts_with('T'))
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let mut wanted: Vec<_> =
            spans.map(|it| format!("{}:{}", it[1].split(' ').next().unwrap(), it[2])).collect();
        found.sort();
        wanted.sort();
        assert_eq!(found, wanted, "{stem}");
    }
}

#[test]
fn each_tools_samples_give_their_spans_and_relations() {
    // The file, how many spans and relations it has, and its first span.
    for (name, spans, relations, first) in [
        ("doccano/export-relation_extraction.jsonl", 4, 3, "ORG:Google"),
        ("doccano/import-relation_extraction.jsonl", 4, 3, "ORG:Google"),
        ("doccano/export-sequence_labeling.jsonl", 4, 0, "ORG:EU"),
        ("doccano/import-sequence_labeling.jsonl", 1, 0, "LOC:e"),
        ("doccano/old-export-labeling.jsonl", 11, 0, "12:JAPAN"),
        ("doccano/old-export-labeling_text_label.jsonl", 11, 0, "LOC:JAPAN"),
        ("label-studio/named_entity-annotations.json", 1, 0, "Date:February 22"),
        ("label-studio/named_entity-tasks.json", 1, 0, "Date:February 22"),
        ("prodigy/news_headlines-ner.jsonl", 39, 0, "ORG:Uber"),
        ("prodigy/relations.jsonl", 30, 22, "GGP:Smad"),
        (
            "webanno-tsv3/testCrossSentenceSpanWithFeatureValue.tsv",
            1,
            0,
            "PERSON:He loves her . She loves him not .",
        ),
        (
            "webanno-tsv3/testMultiTokenStackedSpanWithFeatureValue.tsv",
            2,
            0,
            "PERSON:This is a test .",
        ),
        ("webanno-tsv3/testSentenceWithEmoji.tsv", 1, 0, "Span:😊"),
        ("webanno-tsv3/testSentenceWithLineBreak.tsv", 1, 0, "Span:This"),
        (
            "webanno-tsv3/testSingleNonMultiTokenRelationWithMultipleFeatureValues.tsv",
            2,
            1,
            "Span:This is",
        ),
        ("webanno-tsv3/testSubMultiTokenSpanWithFeatureValue.tsv", 9, 0, "2:aaaaaa bbbbbb"),
        (
            "webanno-tsv3/testTokenBoundedSpanWithSpecialSymbolsValue.tsv",
            5,
            0,
            "#*'\"`´\t:;{}|[ ]()\\§$%?=&_:This",
        ),
    ] {
        let Some(opened) = sample(name) else { return };
        let found = opened.entities();
        assert_eq!(
            (found.len(), opened.relations().len(), &*found[0]),
            (spans, relations, first),
            "{name}"
        );
    }
    assert_eq!(
        sample("doccano/export-text_classification.jsonl").unwrap().classes(),
        ["negative", "positive", "positive"]
    );
    assert_eq!(sample("label-studio/export-choices.json").unwrap().classes()[0], "Positive");
}

#[test]
fn one_gum_document_has_the_same_mentions_in_two_formats() {
    let Some(tsv) = sample("webanno-tsv3/GUM_voyage_vavau.tsv") else { return };
    let unspaced =
        |opened: Opened| opened.entities().iter().map(|it| it.replace(' ', "")).collect::<Vec<_>>();
    assert_eq!(unspaced(tsv), unspaced(sample("conllu/GUM_voyage_vavau.conllu").unwrap()));
}

#[test]
fn real_conllu_comes_back_byte_for_byte() {
    for name in [
        "ud-english-ewt/en_ewt-ud-dev.conllu.gz",
        "ja-gsd-ne/ja_gsd-ud-dev.ne.conllu.gz",
        "silver-english/state-of-the-union.conllu.gz",
    ] {
        let Some(original) = tagloom_testkit::shared_text(&format!("data/{name}")) else { return };
        assert!(
            read(&[name.into()]).unwrap().written(Format::Conllu, &[Pos, Entity]) == original,
            "{name}"
        );
    }
}

#[test]
fn every_corpus_in_a_listed_format_opens() {
    use Format::{Conll, Conllu, Csv, Doccano, Ieer, Tagged, Text, Tree};
    // The file, its format, and its documents or tokens where they were counted apart from Tagloom.
    for (name, format, documents, tokens) in [
        ("broad-twitter/btc.test.gz", Conll, None, Some(35_425)),
        ("brown/brown.tar.gz", Tagged, None, None),
        ("conll04/dev.txt.gz", Conll, None, Some(6_975)),
        ("conll2000/test.txt.gz", Conll, None, Some(47_377)),
        ("conll2002/esp.testb.gz", Conll, None, Some(51_533)),
        ("crossner/ner_data.tar.gz", Conll, None, Some(204_558)),
        ("gum/const.tar.gz", Tree, Some(107), Some(96_976)),
        ("gum/dep.tar.gz", Conllu, Some(107), Some(96_976)),
        ("ieer/ieer.tar.gz", Ieer, Some(94), None),
        ("ja-gsd-ne/dev.bio.gz", Conll, None, Some(12_287)),
        ("ja-stockmark-ner/ner.json.gz", Doccano, Some(5_343), None),
        ("ko-klue-ner/klue-ner-v1.1_dev.tsv.gz", Conll, None, Some(225_550)),
        ("masc/masc-ne.tsv.gz", Conll, Some(372), Some(439_734)),
        ("masc-treebank/trees.tar.gz", Tree, None, None),
        ("masc_tagged/masc_tagged.tar.gz", Tagged, None, None),
        ("movie_reviews/movie_reviews.tar.gz", Text, Some(2_000), None),
        ("names/male.txt.gz", Text, Some(1), None),
        ("raw-wikinews/wikinews_2020.csv.gz", Csv, None, None),
        ("treebank/tagged.tar.gz", Tagged, Some(199), Some(94_200)),
        ("ud-english-ewt/en_ewt-ud-test.conllu.gz", Conllu, None, Some(25_094)),
        ("uner-chinese-gsd/zh_gsd-ud-dev.iob2.gz", Conll, None, Some(12_663)),
        ("uner-english-ewt/en_ewt-ud-train.iob2.gz", Conll, None, Some(204_579)),
        ("wikineural-en/test.conllu.gz", Conll, None, Some(267_155)),
        ("wnut17/wnut17train.conll.gz", Conll, None, Some(62_730)),
    ] {
        let Some(Opened { report, .. }) = read(&[name.into()]) else { return };
        let main = report.taken.iter().max_by_key(|taken| taken.files).unwrap();
        assert_eq!((main.format, report.to_string()), (format, String::new()), "{name}");
        assert!(
            documents.is_none_or(|count| count == report.documents),
            "{name}: {}",
            report.documents
        );
        assert!(tokens.is_none_or(|count| count == report.tokens), "{name}: {}", report.tokens);
    }
}
