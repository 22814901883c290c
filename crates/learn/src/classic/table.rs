//! Labelled rows of feature values, and the model that naive Bayes or a tree makes of them.

use serde::{Deserialize, Serialize};

use super::tree::Tree;
use super::values::Values;
use super::{Insight, bayes, highest};
use crate::tables::{Groups, Histogram, UNKNOWN};
use crate::{Error, Label};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Learner {
    NaiveBayes,
    DecisionTree { max_depth: u32 },
}

/// A row lists the values that an item has, each once.
pub(super) struct Table<'a> {
    values: Vec<u32>,
    starts: Vec<u32>,
    pub gold: &'a [Label],
    pub labels: usize,
}

impl<'a> Table<'a> {
    pub fn new(gold: &'a [Label], labels: usize) -> Self {
        let mut starts = Vec::with_capacity(gold.len() + 1);
        starts.push(0);
        Self { values: Vec::new(), starts, gold, labels }
    }

    /// Adds the row that `write` appends, less any [`UNKNOWN`].
    #[inline(always)]
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<u32>)) {
        let start = self.values.len();
        write(&mut self.values);
        let mut end = start;
        for at in start..self.values.len() {
            let value = self.values[at];
            self.values[end] = value;
            end += usize::from(value != UNKNOWN);
        }
        self.values.truncate(end);
        self.starts.push(end as u32);
    }

    #[inline]
    pub fn row(&self, item: u32) -> &[u32] {
        &self.values[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    /// Counts the values of some items.
    pub fn count(&self, items: &[u32], histogram: &mut Histogram) {
        items.iter().for_each(|&item| histogram.add(self.row(item)));
    }

    pub fn by_label(&self) -> Groups {
        Groups::new(self.gold.iter().map(|&label| label.into()), self.labels)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Model {
    pub values: Values,
    learned: Learned,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Learned {
    Bayes(bayes::Counts),
    Tree(Tree),
}

impl Model {
    pub fn train(table: &Table, mut values: Values, learner: Learner) -> Result<Self, Error> {
        values.is_open = false;
        let learned = match learner {
            Learner::NaiveBayes => Learned::Bayes(bayes::Counts::new(table, &values)),
            Learner::DecisionTree { max_depth } => {
                Learned::Tree(Tree::grow(table, &values, max_depth)?)
            }
        };
        Ok(Self { values, learned })
    }

    pub fn is_valid(&self, labels: usize) -> bool {
        match &self.learned {
            Learned::Bayes(counts) => counts.is_valid(self.values.count(), labels),
            Learned::Tree(tree) => tree.is_valid(self.values.count(), labels),
        }
    }

    pub fn insight(&self, names: &[String], rows: usize, depth: usize) -> Insight {
        match &self.learned {
            Learned::Bayes(counts) => {
                Insight::Informative(counts.most_informative(&self.values, names, rows))
            }
            Learned::Tree(tree) => Insight::Tree(tree.top(&self.values, names, depth)),
        }
    }

    pub fn decider(&self) -> Decider {
        match &self.learned {
            Learned::Bayes(counts) => Decider::Bayes(counts.scorer(&self.values)),
            Learned::Tree(tree) => Decider::Tree(tree.clone()),
        }
    }
}

/// A model that is ready for rows, which may hold [`UNKNOWN`].
pub(super) enum Decider {
    Bayes(bayes::Scorer),
    Tree(Tree),
}

impl Decider {
    pub fn label(&mut self, row: &[u32]) -> Label {
        match self {
            Self::Bayes(scorer) => highest(scorer.scores(row)),
            Self::Tree(tree) => tree.decide(row).0,
        }
    }

    /// The label and its probability. A tree's is that label's share of the leaf.
    pub fn weigh(&mut self, row: &[u32]) -> (Label, f64) {
        match self {
            Self::Bayes(scorer) => {
                let scores = scorer.scores(row);
                let label = highest(scores);
                let odds = |score: &f64| libm::exp(score - scores[usize::from(label)]);
                (label, 1.0 / scores.iter().map(odds).sum::<f64>())
            }
            Self::Tree(tree) => tree.decide(row),
        }
    }
}
