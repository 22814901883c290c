//! Labels whole texts: documents by their words, and single words by their letters.

use serde::{Deserialize, Serialize};

use super::Insight;
use super::examples::Answers;
use super::feature::Feature;
use super::table::{self, Decider, Learner, Table};
use super::values::Values;
use crate::labels::MAX_LABELS;
use crate::tables::{Histogram, Vocabulary};
use crate::{Error, Label};

/// Training data for a [`Classifier`].
#[derive(Debug, Default)]
pub struct Texts<'a> {
    words: Vocabulary,
    counts: Vec<u32>,
    /// Each labelled text, and where its distinct words end.
    texts: Vec<(&'a str, u32)>,
    distinct: Vec<u32>,
    /// The last text's words.
    numbers: Vec<u32>,
    histogram: Histogram,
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
        self.numbers.clear();
        words.for_each(|word| self.numbers.push(self.words.intern(word)));
        if !self.numbers.is_empty() {
            self.count_words(label.is_some());
        }
        if let Some(label) = label {
            self.texts.push((text, self.distinct.len() as u32));
            self.answers.push(label);
        }
    }

    fn count_words(&mut self, is_labelled: bool) {
        self.counts.resize(self.words.count(), 0);
        self.histogram.widen(self.words.count());
        self.histogram.add(&self.numbers);
        let start = self.distinct.len();
        self.distinct.extend(self.histogram.drain().map(|(word, count)| {
            self.counts[word as usize] += count;
            word
        }));
        if !is_labelled {
            self.distinct.truncate(start);
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classifier {
    labels: Vec<String>,
    model: table::Model,
}

/// Lists, once each, the commonest words that a text has.
struct Flags {
    /// The index of the feature that they belong to.
    feature: usize,
    /// What any other word counts as.
    other: u32,
    histogram: Histogram,
}

impl Flags {
    fn new(values: &Values) -> Option<Self> {
        let feature = values.features.iter().position(|it| matches!(it, Feature::Words(_)))?;
        let histogram = Histogram::new(values.count() + 1);
        Some(Self { feature, other: values.count() as u32, histogram })
    }

    #[inline(always)]
    fn list(&mut self, flags: impl Iterator<Item = u32>, row: &mut Vec<u32>) {
        let (other, start) = (self.other, row.len());
        row.extend(flags.map(|flag| flag.min(other)));
        self.histogram.add(&row[start..]);
        row.truncate(start);
        row.extend(self.histogram.drain().map(|(flag, _)| flag).filter(|&flag| flag != other));
    }
}

impl Classifier {
    pub fn train(texts: Texts, learner: Learner, features: &[Feature]) -> Result<Self, Error> {
        let holds = !features.iter().any(|feature| feature.needs_neighbours());
        Error::require(holds, message!("training-must-classifier-features"))?;
        let Texts { words, counts, texts, distinct, answers, .. } = texts;
        let (labels, gold) = answers.finish()?;
        let mut values = Values::new(features, &words, &counts)?;
        let mut flags = Flags::new(&values).map(|flags| {
            let of_word: Vec<_> = words.iter().map(|it| values.flag(flags.feature, it)).collect();
            (flags, of_word)
        });
        let (mut table, mut start) = (Table::new(&gold, labels.len()), 0);
        for (text, end) in texts {
            let own = &distinct[std::mem::replace(&mut start, end as usize)..end as usize];
            table.push(|row| {
                values.of_word(text, row);
                if let Some((flags, of_word)) = &mut flags {
                    flags.list(own.iter().map(|&word| of_word[word as usize]), row);
                }
            });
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
        Classifying {
            flags: Flags::new(&values),
            values,
            decider: self.model.decider(),
            row: Vec::new(),
        }
    }
}

/// One thread's tables and working memory for a [`Classifier`].
pub struct Classifying {
    values: Values,
    flags: Option<Flags>,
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
        let Self { values, flags, decider, row } = self;
        row.clear();
        values.of_word(text, row);
        if let Some(flags) = flags {
            let feature = flags.feature;
            flags.list(words.map(|word| values.flag(feature, word)), row);
        }
        decider.weigh(row)
    }
}
