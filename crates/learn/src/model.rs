//! A trained model as it is stored: exact, compact, and independent of how tagging is made fast.

mod reading;

use serde::{Deserialize, Serialize};

pub use self::reading::TokenFeature;
use crate::features::Plan;
use crate::file::{FileFormat, WordList};
use crate::hash::{self, Key};
use crate::{Error, Labels, Templates};

const FORMAT: FileFormat = FileFormat { kind: "model", magic: b"TGLM-CRF", version: 1 };

/// The largest stored weight, which leaves room to sum a token's weights in 16 bits.
const MAX_WEIGHT: i16 = 2047;

/// Labels, templates and weights. Compile it into a [`Predictor`](crate::Predictor) to tag with it.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    templates: Templates,
    stored: Stored,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Stored {
    templates: String,
    labels: Labels,
    lexicon_checksum: Option<u32>,
    /// What an integer weight of 1 is worth.
    step: f32,
    /// A row for each previous label.
    transitions: Vec<i16>,
    /// The text of every value of every attribute.
    spellings: WordList,
    patterns: Vec<Table>,
}

/// One pattern's attributes in sorted order, a field at a time, because like compresses with like.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Table {
    /// For each atom, each attribute's index into the spellings. While the earlier atoms equal
    /// those of the attribute before, it is the difference from that attribute's index.
    values: Vec<Vec<u32>>,
    /// How many weights each attribute has.
    sizes: Vec<u16>,
    /// For each weight, its cell less the attribute's previous cell.
    cells: Vec<u16>,
    weights: Vec<i16>,
}

/// An attribute on its way into a model.
pub(crate) struct Draft<'a> {
    pub pattern: usize,
    pub values: Vec<&'a str>,
    /// In ascending order of cell, which is `slot * labels + label`.
    pub weights: Vec<(u16, f32)>,
}

impl Table {
    fn push(
        &mut self,
        values: &[u32],
        previous: &[u32],
        weights: impl Iterator<Item = (u16, i16)>,
    ) {
        let mut alike = true;
        for ((column, &value), &previous) in self.values.iter_mut().zip(values).zip(previous) {
            column.push(if alike { value - previous } else { value });
            alike &= value == previous;
        }
        let (before, mut previous_cell) = (self.cells.len(), 0);
        for (cell, weight) in weights {
            self.cells.push(cell - previous_cell);
            self.weights.push(weight);
            previous_cell = cell;
        }
        self.sizes.push((self.cells.len() - before) as u16);
    }

    /// Calls `visit` with each attribute's values and weights. Gives `None` if the table is malformed.
    fn read(&self, mut visit: impl FnMut(&[u32], &[(u16, i16)])) -> Option<()> {
        let mut values = vec![0_u32; self.values.len()];
        let mut stored = self.cells.iter().zip(&self.weights);
        let mut weights = Vec::new();
        for (index, &size) in self.sizes.iter().enumerate() {
            let mut alike = true;
            for (value, column) in values.iter_mut().zip(&self.values) {
                let code = *column.get(index)?;
                *value = if alike { value.checked_add(code)? } else { code };
                alike &= code == 0;
            }
            weights.clear();
            let mut cell = 0_u16;
            for _ in 0..size {
                let (&gap, &weight) = stored.next()?;
                cell = cell.checked_add(gap)?;
                weights.push((cell, weight));
            }
            visit(&values, &weights);
        }
        Some(())
    }
}

impl Model {
    /// Rounds weights to multiples of `step`, or of more if the largest needs it.
    pub(crate) fn new(
        templates: &Templates,
        labels: &Labels,
        lexicon_checksum: Option<u32>,
        transitions: &[f32],
        mut attributes: Vec<Draft>,
        step: f32,
    ) -> Self {
        let weights = attributes.iter().flat_map(|draft| &draft.weights).map(|(_, weight)| weight);
        let largest =
            weights.chain(transitions).fold(0.0, |largest, weight| weight.abs().max(largest));
        let step = step.max(largest / f32::from(MAX_WEIGHT));
        let round = |weight: f32| (weight / step).round() as i16;
        attributes.retain_mut(|draft| {
            draft.weights.retain(|&(_, weight)| round(weight) != 0);
            !draft.weights.is_empty()
        });

        let mut numbers: rustc_hash::FxHashMap<&str, u32> =
            attributes.iter().flat_map(|draft| &draft.values).map(|&text| (text, 0)).collect();
        let mut spellings: Vec<&str> = numbers.keys().copied().collect();
        spellings.sort_unstable();
        numbers.extend(spellings.iter().copied().zip(0..));

        let plan = Plan::new(templates);
        let mut sorted = vec![Vec::new(); plan.patterns.len()];
        for draft in &attributes {
            let values: Vec<u32> = draft.values.iter().map(|text| numbers[text]).collect();
            sorted[draft.pattern].push((values, &draft.weights));
        }
        let mut patterns = Vec::new();
        for (pattern, mut rows) in plan.patterns.iter().zip(sorted) {
            rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            let mut table =
                Table { values: vec![Vec::new(); pattern.reads.len()], ..Table::default() };
            let mut previous = vec![0; pattern.reads.len()];
            for (values, weights) in rows {
                table.push(
                    &values,
                    &previous,
                    weights.iter().map(|&(cell, weight)| (cell, round(weight))),
                );
                previous = values;
            }
            patterns.push(table);
        }
        let stored = Stored {
            templates: templates.to_string(),
            labels: labels.clone(),
            lexicon_checksum,
            step,
            transitions: transitions.iter().map(|&weight| round(weight)).collect(),
            spellings: WordList::new(spellings),
            patterns,
        };
        Self { templates: templates.clone(), stored }
    }

    /// A smaller model, whose weights are multiples of `step`. Those that round to zero are dropped.
    pub fn rounded(&self, step: f32) -> Self {
        let Stored { labels, lexicon_checksum, spellings, patterns, .. } = &self.stored;
        let spellings = spellings.map(str::to_owned).unwrap_or_default();
        let real = |weight| self.real(weight);
        let mut attributes = Vec::new();
        for (pattern, table) in patterns.iter().enumerate() {
            table.read(|values, weights| {
                attributes.push(Draft {
                    pattern,
                    values: values
                        .iter()
                        .map(|&value| spellings[value as usize].as_str())
                        .collect(),
                    weights: weights.iter().map(|&(cell, weight)| (cell, real(weight))).collect(),
                });
            });
        }
        let transitions: Vec<f32> = self.transitions().iter().map(|&weight| real(weight)).collect();
        Self::new(
            &self.templates,
            labels,
            *lexicon_checksum,
            &transitions,
            attributes,
            step.max(self.step()),
        )
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(&self.stored)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (stored, _): (Stored, _) = FORMAT.read(bytes)?;
        let model =
            Self { templates: stored.templates.parse().map_err(|_| FORMAT.damaged())?, stored };
        if model.is_valid() { Ok(model) } else { Err(FORMAT.damaged()) }
    }

    /// A checksum only catches accidents, so check everything that later code indexes by.
    fn is_valid(&self) -> bool {
        let Stored { labels, step, transitions, spellings, patterns, .. } = &self.stored;
        let plan = Plan::new(&self.templates);
        labels.is_valid()
            && (1e-9..1e9).contains(step)
            && transitions.len() == labels.count().pow(2)
            && spellings.map(|_| ()).is_some()
            && patterns.len() == plan.patterns.len()
            && patterns.iter().zip(&plan.patterns).all(|(table, pattern)| {
                let cells = pattern.rows.len() * labels.count();
                let mut fits = table.values.len() == pattern.reads.len();
                let complete = table.read(|values, weights| {
                    fits &= values.iter().all(|&value| (value as usize) < spellings.count());
                    fits &= weights.last().is_some_and(|&(cell, _)| usize::from(cell) < cells);
                });
                fits && complete.is_some()
            })
    }

    pub fn labels(&self) -> &Labels {
        &self.stored.labels
    }

    pub fn templates(&self) -> &Templates {
        &self.templates
    }

    /// How many weights are not zero, transitions aside.
    pub fn weight_count(&self) -> usize {
        self.stored.patterns.iter().map(|table| table.weights.len()).sum()
    }

    pub(crate) fn attribute_count(&self, pattern: usize) -> usize {
        self.stored.patterns[pattern].sizes.len()
    }

    pub(crate) fn lexicon_checksum(&self) -> Option<u32> {
        self.stored.lexicon_checksum
    }

    pub(crate) fn step(&self) -> f32 {
        self.stored.step
    }

    pub(crate) fn transitions(&self) -> &[i16] {
        &self.stored.transitions
    }

    /// Calls `visit` with each attribute's pattern, key, and weights by cell.
    pub(crate) fn for_each_attribute(
        &self,
        plan: &Plan,
        mut visit: impl FnMut(usize, Key, &[(u16, i16)]),
    ) {
        let hashes = self.stored.spellings.map(hash::of_text).unwrap_or_default();
        for (index, (table, pattern)) in self.stored.patterns.iter().zip(&plan.patterns).enumerate()
        {
            table.read(|values, weights| {
                visit(
                    index,
                    pattern.key(values.iter().map(|&value| hashes[value as usize])),
                    weights,
                );
            });
        }
    }
}
