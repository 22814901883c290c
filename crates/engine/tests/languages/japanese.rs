use serde_json::Value;
use tagloom_doc::{Document, Labels, Layer};
use tagloom_engine::export::{self, Exporter, Format, Unconfirmed};
use tagloom_text::ipadic::Analyser;

use crate::{PIPELINES, analysed};

const BLOSSOMS: &str = "４月は代々木公園で花見をします。";

fn spans(document: &Document, labels: &Labels, layer: Layer) -> Vec<String> {
    let spans = document.sentences().iter().flat_map(|sentence| sentence.spans(layer));
    spans.map(|it| format!("{}/{}", &document.text()[it.range], labels.name(it.label))).collect()
}

#[test]
fn words_tags_base_forms_and_readings_are_mecabs() {
    let Some(reference) = tagloom_testkit::shared_text("reference/mecab_ipadic.jsonl.gz") else {
        return;
    };
    let dictionary = PIPELINES.ipadic().unwrap();
    let (mut analyser, mut words) = (Analyser::of(dictionary.clone()), Vec::new());
    let mut differences = Vec::new();
    for line in reference.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let theirs = case["tokens"].as_array().unwrap().iter().map(|token| {
            let word = token["surface"].as_str().unwrap();
            let features: Vec<_> = token["features"].as_str().unwrap().split(',').collect();
            let pos: Vec<_> = features[..4].iter().copied().filter(|&it| it != "*").collect();
            let base = Some(features[6]).filter(|&base| base != "*").unwrap_or(word);
            let reading = features.get(7).filter(|it| it.starts_with(|c| matches!(c, 'ァ'..='ー')));
            format!("{word} {} {base} {}", pos.join("-"), reading.unwrap_or(&""))
        });
        analyser.analyse(text, &mut words);
        let ours = words.iter().map(|it| {
            let word = &text[it.range.clone()];
            let base = dictionary.base_form(text, it).unwrap_or(word.to_owned());
            let reading = dictionary.reading(text, it).unwrap_or_default();
            format!("{word} {} {base} {reading}", dictionary.kind(it).pos)
        });
        let (ours, theirs): (Vec<_>, Vec<_>) = (ours.collect(), theirs.collect());
        differences.extend((ours != theirs).then(|| format!("{ours:?}\n{theirs:?}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn a_sentence_gets_every_layer() {
    let (details, document, labels) = analysed("a.txt", BLOSSOMS);
    assert_eq!(details.language.as_deref(), Some("ja"));
    assert_eq!(
        spans(&document, &labels, Layer::Chunk),
        ["４月は/NP", "代々木公園で/NP", "花見を/NP", "します。/VP"]
    );
    assert_eq!(spans(&document, &labels, Layer::Entity), ["４月/DATE", "代々木公園/FAC"]);
    let sentence = &document.sentences()[0];
    assert!(labels.name(sentence.tokens()[2].pos.unwrap().label).starts_with("名詞-固有名詞"));
    assert_eq!(sentence.reading(2), Some("ヨヨギコウエン"));
    let bases: Vec<_> = sentence.base_forms(BLOSSOMS).collect();
    assert_eq!(bases.join(" "), "４月 は 代々木公園 で 花見 を する ます 。");
}

#[test]
fn a_files_spans_split_dictionary_words_and_its_tokens_stay() {
    let (_, document, labels) =
        analysed("a.jsonl", r#"{"text": "代々木公園へ行った。", "label": [[0, 3, "LOC"]]}"#);
    let words: Vec<_> = document.sentences()[0].words(document.text()).collect();
    assert_eq!(words, ["代々木", "公園", "へ", "行っ", "た", "。"]);
    assert_eq!(spans(&document, &labels, Layer::Entity), ["代々木/LOC"]);
    assert!(document.sentences()[0].status[Layer::Entity].is_confirmed());

    let (_, document, labels) = analysed("a.conll", "田中さんは\n東京\nに\n行った\n");
    assert_eq!(document.sentences()[0].tokens().len(), 4);
    assert_eq!(spans(&document, &labels, Layer::Entity), ["田中さんは/PERSON", "東京/GPE"]);
}

#[test]
fn no_export_invents_spaces() {
    let text = "山田太郎はAppleの社長に会った。４月は代々木公園で花見をします。";
    let (details, document, labels) = analysed("a.txt", text);
    // A spreadsheet lists the spans, and so is not read back as the text.
    let holds_text = |it: &Format| it.is_writable() && it.is_readable() && *it != Format::Csv;
    for format in Format::ALL.into_iter().filter(holds_text) {
        let options = export::Options {
            format,
            other_layers: Layer::COLUMNS.into(),
            unconfirmed: Unconfirmed::Include,
            ..Default::default()
        };
        let mut exporter = Exporter::new(options, &labels);
        exporter.add(&details, &document);
        let files = exporter.finish("a").files;
        let files =
            files.into_iter().map(|it| tagloom_engine::import::File::new(it.name, it.bytes));
        let labels = &mut Labels::built_in();
        let read = tagloom_engine::import::import(
            files.collect(),
            &Default::default(),
            labels,
            None,
            &mut |_| {},
        );
        assert_eq!(read.unwrap().documents[0].1.text().replace('\n', ""), text, "{format:?}");
    }
}
