//! Naive Bayes, with a half added to every count.
//!
//! Of the `n` items of a label, `c` have some value of a feature that takes `b` values in all:
//! its probability is `(c + ½) / (n + b/2)`. Scores start from those of an item that has no known
//! value, so that only the counts that are not zero are ever stored or added.

use libm::log;
use serde::{Deserialize, Serialize};

use super::feature::Fact;
use super::table::Table;
use super::values::Values;
use crate::Label;
use crate::tables::{Groups, Histogram};

/// A fact that is `ratio` times as likely under one label as under another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Informative {
    pub fact: Fact,
    pub high: String,
    pub low: String,
    pub ratio: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Counts {
    /// How many items have each label.
    totals: Vec<u32>,
    /// Value, label and count, in order of label.
    cells: Vec<(u32, Label, u32)>,
}

/// The cells by value, and the `b` of each value's question.
struct Index {
    by_value: Groups,
    is_flag: Vec<bool>,
    bins: Vec<u32>,
    /// The `b` of each feature that has one value.
    feature_bins: Vec<u32>,
}

impl Counts {
    pub fn new(table: &Table, values: &Values) -> Self {
        let (mut totals, mut cells) = (Vec::new(), Vec::new());
        let mut histogram = Histogram::new(values.count());
        for (items, label) in table.by_label().iter().zip(0..) {
            totals.push(items.len() as u32);
            table.count(items, &mut histogram);
            cells.extend(histogram.drain().map(|(value, count)| (value, label, count)));
        }
        Self { totals, cells }
    }

    pub fn is_valid(&self, values: usize, labels: usize) -> bool {
        self.totals.len() == labels
            && self.cells.iter().all(|&(value, label, count)| {
                let total = self.totals.get(usize::from(label));
                (value as usize) < values && total.is_some_and(|&total| count <= total)
            })
    }

    fn index(&self, values: &Values) -> Index {
        let by_value = Groups::new(self.cells.iter().map(|cell| cell.0), values.count());
        let owners = values.owners();
        let is_flag: Vec<bool> = owners.iter().map(|&it| values.features[it].is_flags()).collect();
        let mut feature_bins = vec![0; values.features.len()];
        for ((cells, &owner), &is_flag) in by_value.iter().zip(&owners).zip(&is_flag) {
            feature_bins[owner] += u32::from(!is_flag && !cells.is_empty());
        }
        let items: u64 = self.totals.iter().copied().map(u64::from).sum();
        let bins = by_value.iter().zip(&owners).zip(&is_flag).map(|((cells, &owner), &is_flag)| {
            if !is_flag {
                return feature_bins[owner];
            }
            let having: u64 = cells.iter().map(|&it| u64::from(self.cells[it as usize].2)).sum();
            u32::from(having > 0) + u32::from(having < items)
        });
        Index { bins: bins.collect(), by_value, is_flag, feature_bins }
    }

    pub fn scorer(&self, values: &Values) -> Scorer {
        let Index { by_value, is_flag, bins, feature_bins } = self.index(values);
        let varying = is_flag.iter().zip(bins).filter(|&(&is_flag, bins)| is_flag && bins == 2);
        let varying = varying.count() as f64;
        let start = |&total: &u32| {
            let total = f64::from(total);
            let unseen = |&bins: &u32| log(0.5 / (total + f64::from(bins) / 2.0));
            let unseen: f64 = feature_bins.iter().filter(|&&bins| bins > 0).map(unseen).sum();
            log(total + 0.5) + unseen + varying * log((total + 0.5) / (total + 1.0))
        };
        let mut start: Vec<f64> = self.totals.iter().map(start).collect();
        let gains = self.cells.iter().map(|&(value, label, count)| {
            let (total, count) = (f64::from(self.totals[usize::from(label)]), f64::from(count));
            let mut gain = log(2.0 * count + 1.0);
            if is_flag[value as usize] {
                let lacking = log((total - count + 0.5) / (total + 0.5));
                start[usize::from(label)] += lacking;
                gain -= lacking;
            }
            (label, gain)
        });
        let gains = gains.collect();
        let per_flag =
            self.totals.iter().map(|&total| -log(2.0 * f64::from(total) + 1.0)).collect();
        Scorer { by_value, is_flag, gains, start, per_flag, scores: Vec::new() }
    }

    /// The facts whose likeliest and least likely labels are furthest apart. As in NLTK, only
    /// the labels that a fact was seen with count.
    pub fn most_informative(
        &self,
        values: &Values,
        names: &[String],
        rows: usize,
    ) -> Vec<Informative> {
        let Index { by_value, is_flag, bins, .. } = self.index(values);
        let mut found = Vec::new();
        for (cells, value) in by_value.iter().zip(0..) {
            let having = cells.iter().map(|&cell| self.cells[cell as usize]);
            let having: Vec<_> = having.map(|(_, label, count)| (label.into(), count)).collect();
            let mut lacking = Vec::new();
            if is_flag[value as usize] {
                lacking.extend(self.totals.iter().copied().enumerate());
                for &(label, count) in &having {
                    lacking[label] = (label, self.totals[label] - count);
                }
                lacking.retain(|&(_, count)| count > 0);
            }
            for (holds, counts) in [(true, having), (false, lacking)] {
                let shares = counts.iter().map(|&(label, count): &(usize, u32)| {
                    let total =
                        f64::from(self.totals[label]) + f64::from(bins[value as usize]) / 2.0;
                    ((f64::from(count) + 0.5) / total, label)
                });
                let order =
                    |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1));
                if let (Some(high), Some(low)) =
                    (shares.clone().max_by(order), shares.min_by(order))
                    && high.1 != low.1
                {
                    found.push(Informative {
                        fact: values.fact(value, holds),
                        high: names[high.1].clone(),
                        low: names[low.1].clone(),
                        ratio: high.0 / low.0,
                    });
                }
            }
        }
        found.sort_by(|a, b| b.ratio.total_cmp(&a.ratio).then_with(|| a.fact.cmp(&b.fact)));
        found.truncate(rows);
        found
    }
}

pub(super) struct Scorer {
    by_value: Groups,
    is_flag: Vec<bool>,
    /// For each cell, what its value adds to its label.
    gains: Vec<(Label, f64)>,
    start: Vec<f64>,
    /// What a flag adds to a label that it was never seen with.
    per_flag: Vec<f64>,
    scores: Vec<f64>,
}

impl Scorer {
    /// Each label's log probability, plus a constant.
    pub fn scores(&mut self, row: &[u32]) -> &[f64] {
        let flags = row.iter().filter(|&&value| self.is_flag.get(value as usize) == Some(&true));
        let flags = flags.count() as f64;
        self.scores.clear();
        self.scores.extend(self.start.iter().zip(&self.per_flag).map(|(a, b)| a + flags * b));
        for &value in row {
            for &cell in self.by_value.of(value) {
                let (label, gain) = self.gains[cell as usize];
                self.scores[usize::from(label)] += gain;
            }
        }
        &self.scores
    }
}
