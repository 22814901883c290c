//! Sparse weights that AdaGrad moves. A feature has a weight only for the classes that it has been
//! wrong about, so memory does not grow with features times labels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tagloom_learn::hash::ByHash;

use crate::Class;

/// A class whose probability is wrong by less than this is left alone.
const NEGLIGIBLE: f32 = 0.01;
/// Where a weight's sum of squared gradients starts, so that a tiny gradient makes a tiny move.
const INITIAL_SQUARES: f32 = 0.3;
/// A stored weight is a whole number of these.
const STORED_UNIT: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Feature {
    pub key: u64,
    pub value: f32,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    class: Class,
    weight: f32,
    squares: f32,
}

impl Cell {
    fn new(class: Class, weight: f32) -> Self {
        Self { class, weight, squares: INITIAL_SQUARES }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Weights {
    /// Each row is in order of class.
    rows: ByHash<Vec<Cell>>,
}

impl Weights {
    /// Gives a feature with one weight for all classes a weight to start from.
    pub fn assume(&mut self, key: u64, weight: f32) {
        self.rows.insert(key, vec![Cell::new(0, weight)]);
    }

    pub fn count(&self) -> usize {
        self.rows.values().map(Vec::len).sum()
    }

    /// Weights of classes past the end of `scores` are ignored.
    #[inline]
    pub fn add_scores(&self, features: &[Feature], scores: &mut [f32]) {
        for feature in features {
            for cell in self.rows.get(&feature.key).into_iter().flatten() {
                if let Some(score) = scores.get_mut(usize::from(cell.class)) {
                    *score += cell.weight * feature.value;
                }
            }
        }
    }

    /// The score of features that have one weight for all classes.
    #[inline]
    pub fn score(&self, features: &[Feature]) -> f32 {
        let mut score = [0.0];
        self.add_scores(features, &mut score);
        score[0]
    }

    /// Moves the weights of some features against the gradient of each class's score.
    pub fn update(&mut self, features: &[Feature], gradient: &[f32], rate: f32) {
        let is_large = |&(_, gradient): &(Class, &f32)| gradient.abs() > NEGLIGIBLE;
        let large: Vec<_> = (0..).zip(gradient).filter(is_large).collect();
        if large.is_empty() {
            return;
        }
        for feature in features {
            let row =
                self.rows.entry(feature.key).or_insert_with(|| Vec::with_capacity(large.len()));
            let mut index = 0;
            for &(class, gradient) in &large {
                while row.get(index).is_some_and(|cell| cell.class < class) {
                    index += 1;
                }
                if row.get(index).is_none_or(|cell| cell.class != class) {
                    row.insert(index, Cell::new(class, 0.0));
                }
                let (cell, gradient) = (&mut row[index], gradient * feature.value);
                cell.squares += gradient * gradient;
                cell.weight -= rate * gradient / cell.squares.sqrt();
            }
        }
    }
}

/// In order of key, so that the same model gives the same bytes.
type Stored = BTreeMap<u64, Vec<(Class, i16)>>;

impl From<Weights> for Stored {
    fn from(weights: Weights) -> Self {
        let rounded = |cell: Cell| (cell.class, (cell.weight / STORED_UNIT).round() as i16);
        let kept =
            |row: Vec<Cell>| row.into_iter().map(rounded).filter(|cell| cell.1 != 0).collect();
        let rows = weights.rows.into_iter().map(|(key, row)| (key, kept(row)));
        rows.filter(|(_, row): &(_, Vec<_>)| !row.is_empty()).collect()
    }
}

impl From<Stored> for Weights {
    fn from(stored: Stored) -> Self {
        let cell = |(class, units): (Class, i16)| Cell::new(class, f32::from(units) * STORED_UNIT);
        let rows = stored.into_iter().map(|(key, row)| (key, row.into_iter().map(cell).collect()));
        Self { rows: rows.collect() }
    }
}

/// Hides a share of the features at random, so that the model learns to lean on none of them.
pub(crate) fn drop_out(features: &mut Vec<Feature>, share: f32, random: &mut fastrand::Rng) {
    // Without a branch, which would be mispredicted half the time.
    let mut kept = 0;
    for index in 0..features.len() {
        let Feature { key, value } = features[index];
        features[kept] = Feature { key, value: value / (1.0 - share) };
        kept += usize::from(random.f32() >= share);
    }
    features.truncate(kept);
}
