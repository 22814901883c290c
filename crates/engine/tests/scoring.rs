//! Span scores against seqeval's, and chunkers against NLTK's.

use serde_json::Value;
use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{Labels, Layer};
use tagloom_engine::import::{File, Options, import};
use tagloom_engine::trained::{Algorithm, Counts, Scores, Settings, Stage, score, train};
use tagloom_engine::{Pack, Pipelines};

fn spans(tags: &Value) -> Vec<(std::ops::Range<usize>, &str)> {
    let tags = tags.as_array().unwrap().iter().map(|tag| Tag::parse(tag.as_str().unwrap()));
    iob::decode(tags.map(Option::unwrap))
}

#[test]
fn scores_equal_seqevals() {
    let Some(cases) = tagloom_testkit::shared_text("reference/seqeval.jsonl.gz") else { return };
    let mut compared = 0;
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let Some(report) = case["default"]["report"].as_object() else { continue };
        let [gold, predicted] = ["gold", "predicted"].map(|key| case[key].as_array().unwrap());
        // seqeval also makes spans of strings such as `B` and `NN`, which to us are not tags.
        if case["gold"][0][0].as_str().is_some_and(|tag| Tag::parse(tag).is_none()) {
            continue;
        }
        let mut scores = Scores::default();
        gold.iter()
            .zip(predicted)
            .for_each(|(gold, predicted)| scores.add(spans(gold), spans(predicted)));
        for (label, counts) in
            scores.by_label.clone().into_iter().chain([("micro avg", scores.total())])
        {
            for (key, found) in [
                ("precision", counts.precision()),
                ("recall", counts.recall()),
                ("f1-score", counts.f1()),
            ] {
                let expected = report[label][key].as_f64().unwrap();
                assert!((found - expected).abs() < 1e-9, "{label} {key} is {found} in {line}");
            }
        }
        compared += 1;
    }
    assert!(compared >= 25);
}

#[test]
fn ngram_chunkers_equal_nltks() {
    let read = |name| tagloom_testkit::shared_text(&format!("data/conll2000/{name}.txt.gz"));
    let (Some(training), Some(test), Some(path)) =
        (read("train"), read("test"), tagloom_testkit::shared("reference/scores.json"))
    else {
        return;
    };
    let scores: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut english = Pipelines::default();
    english.load(Pack::English, include_bytes!("../../../assets/models/english.pack")).unwrap();
    let mut labels = Labels::built_in();
    let [training, test] = [training, test].map(|rows| {
        let files = vec![File::new("rows.conll", rows)];
        import(files, &Options::default(), &mut labels, None, &mut |_| {}).unwrap().documents
    });
    let others = labels.active(Layer::Chunk).filter(|(_, label)| label.name != "NP");
    let labels = labels.without(&others.map(|(id, _)| id).collect::<Vec<_>>());

    for (name, stage) in [("unigram_chunker", Stage::Unigram), ("bigram_chunker", Stage::Bigram)] {
        let mut settings = Settings::new(Layer::Chunk, Algorithm::Chain);
        settings.chain.stages = vec![stage];
        let model = train(&training, &labels, &settings, &english, &mut |_| {}).unwrap().model;
        let report = score(&model, &test, &labels, &english).unwrap();
        let expected = &scores["conll2000_np"][name];
        let Counts { correct, predicted, gold } = report.total;
        let counts = ["correct", "guessed", "gold"].map(|key| &expected[format!("{key}_chunks")]);
        assert_eq!(counts, [correct, predicted, gold], "{name}");
        assert!((report.accuracy() - expected["iob_accuracy"].as_f64().unwrap()).abs() < 1e-9);
        let cells = report.confusions.iter().filter(|cell| cell.gold.is_none());
        assert_eq!(cells.map(|cell| cell.count).sum::<usize>(), predicted - correct);
    }
}
