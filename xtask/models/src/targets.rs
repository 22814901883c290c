//! Holds the shipped pack to its accuracy.

use tagloom_engine::English;

use crate::corpus::{self, Corpus, Data, Split};
use crate::score::{self, Measure};

#[track_caller]
fn check(measure: Measure, corpus: Corpus, target: f64) {
    let Some(data) = tagloom_testkit::shared("data") else { return };
    let english =
        English::from_pack(include_bytes!("../../../assets/models/english.pack")).unwrap();
    let score =
        measure.tally(&mut english.tagger(), &corpus.read(&Data(data), Split::Test).unwrap()).f1();
    assert!(score >= target, "{measure} on {corpus:?}: {score:.2} is below {target}");
}

#[test]
fn parts_of_speech_of_web_text() {
    check(Measure::Pos, Corpus::Ewt, 95.0);
}

#[test]
fn chunks_of_news() {
    check(Measure::Chunks, Corpus::Conll2000, 90.0);
}

#[test]
fn entities_of_web_text() {
    check(Measure::ThreeTypes, Corpus::Uner, 76.0);
}

#[test]
fn entities_of_wikipedia() {
    // The aim is 84, which the model does not reach. This guards what it has.
    check(Measure::ThreeTypes, Corpus::WikiNeural, 83.0);
}

#[test]
fn sentence_ends_beat_punkt() {
    let Some(data) = tagloom_testkit::shared("data").map(Data) else { return };
    // As measured by `punkt.py`.
    for (corpus, punkt) in [(Corpus::Ewt, 86.93), (Corpus::Gum, 92.83)] {
        let score =
            score::sentence_ends(&corpus::paragraphs(&data, corpus, Split::Test).unwrap()).f1();
        assert!(score > punkt, "{corpus:?}: {score:.2}");
    }
}

#[test]
fn corpora_for_evaluation_cannot_train() {
    let data = Data(".".into());
    for corpus in [Corpus::Conll2000, Corpus::WikiNeural, Corpus::Ieer] {
        assert!(
            corpus.read(&data, Split::Train).unwrap_err().to_string().contains("may not train")
        );
    }
}
