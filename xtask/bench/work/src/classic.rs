//! The classic taggers and classifiers, from words to labels. `peers/classic.py` does the same.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tagloom_learn::classic::Feature::{
    Endings, Length, Prefix, PreviousTag, PreviousWord, Suffix, Words,
};
use tagloom_learn::classic::{
    Chain, Classifier, Examples, Learner, MAX_DEPTH, Method, Model, Stage, Tagger, Texts,
};

use crate::Stopwatch;

/// Reading the browser's clock costs about as much as a quick task, whose time is therefore the
/// mean of this many.
const PASSES: usize = 20;

/// Words with their tags.
pub type Tagged = Vec<(String, String)>;
/// A text, its words and its label.
pub type Labelled = (String, Vec<String>, String);

/// One method, and its data.
#[derive(Serialize, Deserialize)]
pub struct Task<T> {
    pub name: String,
    /// How often each side trains. Its fastest time counts.
    pub repeats: usize,
    pub training: Vec<T>,
    pub test: Vec<T>,
}

const TREE: Learner = Learner::DecisionTree { max_depth: MAX_DEPTH };

fn method(name: &str) -> Method {
    use Stage::{Bigram, Default, Lookup, Regexp, Trigram, Unigram};
    let chain = |stages: &[Stage]| Chain {
        stages: stages.to_vec(),
        default_tag: "NN".into(),
        ..Chain::default()
    };
    let mut features = vec![Suffix(1), Suffix(2), Suffix(3), PreviousWord];
    features.extend((name == "Consecutive").then_some(PreviousTag));
    match name {
        "Default" => Method::Chain(chain(&[Default])),
        "Regexp" => Method::Chain(chain(&[Regexp])),
        "Lookup" => Method::Chain(chain(&[Lookup, Default])),
        "Unigram" | "Unigram chunker" => Method::Chain(chain(&[Unigram])),
        "Bigram chunker" => Method::Chain(chain(&[Bigram])),
        "Bigram chain" => Method::Chain(chain(&[Bigram, Unigram, Default])),
        "Trigram chain" => Method::Chain(chain(&[Trigram, Bigram, Unigram, Default])),
        "Brill" => Method::Brill { start: chain(&[Bigram, Unigram, Default]), max_rules: 200 },
        "Perceptron" => Method::Greedy { epochs: 5, seed: 0 },
        "Decision tree" => Method::PerToken { learner: TREE, features: vec![Endings(100)] },
        _ => Method::PerToken { learner: Learner::NaiveBayes, features },
    }
}

impl<T> Task<T> {
    /// The quick ones are those that are repeated most.
    fn train<M>(&self, stopwatch: &mut Stopwatch, train: impl FnMut() -> M) -> M {
        let passes = if self.repeats > 2 { PASSES } else { 1 };
        stopwatch.mean(&format!("{} train", self.name), self.repeats, passes, train)
    }

    fn test(&self, stopwatch: &mut Stopwatch, mut answer: impl FnMut(usize)) {
        let pass = || (0..self.test.len()).for_each(&mut answer);
        stopwatch.mean(&format!("{} test", self.name), self.repeats, PASSES, pass);
    }
}

fn note_accuracy(name: &str, marks: &[bool], stopwatch: &mut Stopwatch) {
    let share = marks.iter().filter(|&&is_right| is_right).count() as f64 / marks.len() as f64;
    stopwatch.outcome.figures.insert(format!("{name} accuracy"), share);
}

pub(crate) fn tagger(task: &Task<Tagged>, stopwatch: &mut Stopwatch) -> Result<()> {
    let method = method(&task.name);
    let train = || -> Result<_> {
        let mut examples = Examples::default();
        for sentence in &task.training {
            examples.add(sentence.iter().map(|(word, tag)| (&**word, &**tag)))?;
        }
        let model = Arc::new(Model::train(examples, &method, &mut |_| {})?);
        Ok((Tagger::new(model.clone())?, model))
    };
    let (mut tagger, model) = task.train(stopwatch, train)?;

    let words: Vec<Vec<&str>> = task
        .test
        .iter()
        .map(|sentence| sentence.iter().map(|(word, _)| &**word).collect())
        .collect();
    task.test(stopwatch, |index| _ = black_box(tagger.tag(&words[index])));
    let mut marks = Vec::new();
    for (words, sentence) in words.iter().zip(&task.test) {
        let tags = tagger.tag(words).iter().zip(sentence);
        marks.extend(tags.map(|(&tag, (_, gold))| model.name(tag) == Some(gold)));
    }
    note_accuracy(&task.name, &marks, stopwatch);
    Ok(())
}

pub(crate) fn classifier(task: &Task<Labelled>, stopwatch: &mut Stopwatch) -> Result<()> {
    let (learner, features) = match &*task.name {
        "Names, naive Bayes" => (Learner::NaiveBayes, vec![Suffix(1), Prefix(1), Length]),
        "Names, decision tree" => (TREE, vec![Suffix(1), Prefix(1), Length]),
        "Reviews, naive Bayes" => (Learner::NaiveBayes, vec![Words(2000)]),
        _ => (TREE, vec![Words(500)]),
    };
    let train = || -> Result<_> {
        let mut texts = Texts::default();
        for (text, words, label) in &task.training {
            texts.add(text, words.iter().map(String::as_str), Some(label));
        }
        let classifier = Classifier::train(texts, learner, &features)?;
        Ok((classifier.start(), classifier))
    };
    let (mut classifying, classifier) = task.train(stopwatch, train)?;

    let mut answer = |(text, words, _): &Labelled| {
        classifying.classify(text, words.iter().map(String::as_str)).0
    };
    task.test(stopwatch, |index| _ = black_box(answer(&task.test[index])));
    let is_right = |item: &Labelled| classifier.labels()[usize::from(answer(item))] == item.2;
    note_accuracy(&task.name, &task.test.iter().map(is_right).collect::<Vec<_>>(), stopwatch);
    Ok(())
}
