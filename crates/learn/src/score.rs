//! Precision, recall and F1 over exactly matching spans, as CoNLL and seqeval count them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub correct: usize,
    pub predicted: usize,
    pub gold: usize,
}

/// A share of nothing counts as zero.
fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Counts {
    pub fn precision(self) -> f64 {
        share(self.correct, self.predicted)
    }

    /// Where every token is a span of its own, as with parts of speech, this is the accuracy.
    pub fn recall(self) -> f64 {
        share(self.correct, self.gold)
    }

    pub fn f1(self) -> f64 {
        share(2 * self.correct, self.predicted + self.gold)
    }
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.correct += other.correct;
        self.predicted += other.predicted;
        self.gold += other.gold;
    }
}

/// Running counts for each label.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scores<L> {
    pub by_label: BTreeMap<L, Counts>,
}

impl<L> Default for Scores<L> {
    fn default() -> Self {
        Self { by_label: BTreeMap::new() }
    }
}

impl<L: Ord + Clone> Scores<L> {
    /// Counts one sentence's spans, which may come in any order but must not repeat.
    pub fn add(
        &mut self,
        gold: impl IntoIterator<Item = (Range<usize>, L)>,
        predicted: impl IntoIterator<Item = (Range<usize>, L)>,
    ) {
        let mut wanted = Vec::new();
        for (tokens, label) in gold {
            self.by_label.entry(label.clone()).or_default().gold += 1;
            wanted.push((tokens.start, tokens.end, label));
        }
        wanted.sort_unstable();
        for (tokens, label) in predicted {
            let counts = self.by_label.entry(label.clone()).or_default();
            counts.predicted += 1;
            counts.correct +=
                usize::from(wanted.binary_search(&(tokens.start, tokens.end, label)).is_ok());
        }
    }

    /// The micro average.
    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.by_label.values().for_each(|&counts| total += counts);
        total
    }
}
