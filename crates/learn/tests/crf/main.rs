//! The CRF through its public interface.

mod files;
mod reading;
mod tagging;
mod training;

use std::sync::Arc;

use tagloom_learn::{
    Corpus, Encoding, Model, Options, Predictor, Progress, Sentence, Tagger, Trainer,
};

const TEMPLATES: &str =
    "bias lower[-1] lower[0] lower[1] shape[0] shape[-1]|shape[0] lower[before]";

/// Invented sentences, in which the word before a name gives away its type.
fn sentences() -> Vec<String> {
    let names = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Greta", "Hugo"];
    let with = |(a, b)| {
        [
            format!("we/O met/O {a}/B-PER {b}/I-PER today/O"),
            format!("it/O rains/O in/O {b}/B-LOC"),
            format!("she/O met/O {b}/B-PER in/O {a}/B-LOC {b}/I-LOC again/O"),
        ]
    };
    names.into_iter().zip(names.into_iter().rev()).flat_map(with).collect()
}

/// A token is `word/TAG`, or `word/TAG,TAG` if it has one of several.
fn corpus(sentences: &[String]) -> Corpus {
    let mut corpus = Corpus::new(&TEMPLATES.parse().unwrap(), Encoding::Iob2, None).unwrap();
    sentences.iter().for_each(|sentence| add(&mut corpus, sentence, 1.0).unwrap());
    corpus
}

fn add(corpus: &mut Corpus, tagged: &str, weight: f32) -> Result<(), tagloom_learn::Error> {
    let (words, tags): (Vec<_>, Vec<_>) =
        tagged.split(' ').map(|token| token.split_once('/').unwrap()).unzip();
    let gold =
        tags.iter().map(|tags| corpus.any_of(tags.split(','))).collect::<Result<Vec<_>, _>>()?;
    corpus.add(&sentence(&words.join(" ")), &gold, weight)
}

fn sentence(words: &str) -> Sentence {
    let mut sentence = Sentence::default();
    sentence.set_words(words.split_whitespace());
    sentence
}

fn finish(trainer: &mut Trainer) -> Progress {
    std::iter::repeat_with(|| trainer.step()).find(|progress| progress.done).unwrap()
}

fn train(corpus: Corpus, options: &Options) -> Model {
    let mut trainer = Trainer::new(corpus, options).unwrap();
    finish(&mut trainer);
    trainer.model()
}

fn trained() -> Model {
    train(corpus(&sentences()), &Options::default())
}

fn tagger(model: &Model) -> Tagger {
    Tagger::new(Arc::new(Predictor::new(model, None).unwrap()))
}

fn names(model: &Model, labels: &[u16]) -> String {
    labels.iter().map(|&label| model.labels().name(label)).collect::<Vec<_>>().join(" ")
}

fn tag(model: &Model, words: &str) -> String {
    names(model, tagger(model).tag(&sentence(words)).unwrap())
}
