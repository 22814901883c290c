//! Labels whole texts: documents by their words, and single words by their letters.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Insight;
use super::examples::Answers;
use super::feature::{Feature, Values};
use super::table::{self, Decider, Learner, Table};
use crate::labels::MAX_LABELS;
use crate::vocabulary::{UNKNOWN, Vocabulary};
use crate::{Error, Label};

/// Training data for a [`Classifier`].
#[derive(Debug, Default)]
pub struct Texts<'a> {
    words: Vocabulary,
    counts: Vec<u32>,
    /// For each word, the last labelled text that had it.
    last_in: Vec<u32>,
    /// Each labelled text, and where its distinct words are.
    texts: Vec<(&'a str, Range<usize>)>,
    distinct: Vec<u32>,
    answers: Answers,
}

impl<'a> Texts<'a> {
    /// A text with no label only counts towards which words are commonest.
    pub fn add(
        &mut self,
        text: &'a str,
        words: impl Iterator<Item = &'a str>,
        label: Option<&str>,
    ) {
        let (start, this) = (self.distinct.len(), self.texts.len() as u32);
        for word in words {
            let number = self.words.intern(word) as usize;
            if number == self.counts.len() {
                self.counts.push(0);
                self.last_in.push(UNKNOWN);
            }
            self.counts[number] += 1;
            if label.is_some() && std::mem::replace(&mut self.last_in[number], this) != this {
                self.distinct.push(number as u32);
            }
        }
        if let Some(label) = label {
            self.texts.push((text, start..self.distinct.len()));
            self.answers.push(label);
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classifier {
    labels: Vec<String>,
    model: table::Model,
}

/// The index of the feature that reads a text's words.
fn words_feature(values: &Values) -> Option<usize> {
    values.features.iter().position(|feature| matches!(feature, Feature::Words(_)))
}

fn flag_of(values: &mut Values, feature: usize, word: &str) -> u32 {
    if word.contains(char::is_uppercase) {
        return values.number(feature, &word.to_lowercase());
    }
    values.number(feature, word)
}

/// Makes `row` list each value once.
fn tidy(row: &mut Vec<u32>) {
    row.sort_unstable();
    row.dedup();
}

impl Classifier {
    pub fn train(texts: Texts, learner: Learner, features: &[Feature]) -> Result<Self, Error> {
        let holds = !features.iter().any(|feature| feature.needs_neighbours());
        Error::require(
            holds,
            "a classifier's features",
            "about one text, which has no neighbours",
        )?;
        let Texts { words, counts, texts, distinct, answers, .. } = texts;
        let (labels, gold) = answers.finish()?;
        let counts = (0..).zip(&counts).map(|(word, &count)| (words.text(word), count));
        let mut values = Values::new(features, counts)?;
        let mut flags = Vec::new();
        if let Some(feature) = words_feature(&values) {
            flags.extend(words.iter().map(|word| flag_of(&mut values, feature, word)));
        }
        let (mut table, mut row) = (Table::new(&gold, labels.len()), Vec::new());
        for (text, own) in texts {
            values.of_word(text, &mut row);
            row.extend(distinct[own].iter().filter_map(|&word| flags.get(word as usize)));
            tidy(&mut row);
            table.push(row.drain(..));
        }
        Ok(Self { model: table::Model::train(&table, values, learner)?, labels })
    }

    /// Whether everything that classifying indexes by is in range, as in a file it may not be.
    pub fn is_valid(&self) -> bool {
        (1..=MAX_LABELS).contains(&self.labels.len()) && self.model.is_valid(self.labels.len())
    }

    /// Indexed by [`Label`].
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// `rows` limits the list of features, and `depth` the questions of a tree.
    pub fn insight(&self, rows: usize, depth: usize) -> Insight {
        self.model.insight(&self.labels, rows, depth)
    }

    pub fn start(&self) -> Classifying {
        let values = self.model.values.clone();
        Classifying { values, decider: self.model.decider(), row: Vec::new() }
    }
}

/// One thread's tables and working memory for a [`Classifier`].
pub struct Classifying {
    values: Values,
    decider: Decider,
    row: Vec<u32>,
}

impl Classifying {
    /// The likeliest label, and its probability.
    pub fn classify<'a>(
        &mut self,
        text: &str,
        words: impl Iterator<Item = &'a str>,
    ) -> (Label, f64) {
        let Self { values, decider, row } = self;
        row.clear();
        values.of_word(text, row);
        if let Some(feature) = words_feature(values) {
            row.extend(words.map(|word| flag_of(values, feature, word)));
        }
        tidy(row);
        decider.weigh(row)
    }
}
