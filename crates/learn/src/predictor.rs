//! A model compiled for tagging.

mod weights;

use std::sync::Arc;

pub(crate) use weights::{LookUp, Weights};

use crate::features::{Plan, Reader};
use crate::labels::Rules;
use crate::simd::{Block, LANES};
use crate::viterbi::{Bound, Decoder};
use crate::{Error, Labels, Lexicon, Model};

/// The part of tagging that never changes, to be shared by every [`Tagger`](crate::Tagger).
#[derive(Debug)]
pub struct Predictor {
    labels: Labels,
    pub(crate) reader: Reader,
    pub(crate) weights: Weights,
    pub(crate) decoder: Decoder,
    /// A row for each previous label, in the units of the integer weights.
    pub(crate) transitions: Vec<Block>,
    /// What an integer weight of 1 is worth.
    pub(crate) step: f32,
}

impl Predictor {
    /// If the model's templates read a lexicon, `lexicon` must be the one that it was trained with.
    pub fn new(model: &Model, lexicon: Option<Arc<Lexicon>>) -> Result<Self, Error> {
        let reader = Reader::new(Plan::new(model.templates()), lexicon)?;
        if reader.lexicon_checksum() != model.lexicon_checksum() {
            return Err(Error::WrongLexicon);
        }
        let labels = model.labels().clone();
        let mut transitions = vec![[0.0; LANES]; labels.count() * labels.blocks()];
        let rows = transitions.as_flattened_mut().chunks_exact_mut(labels.stride());
        for (row, stored) in rows.zip(model.transitions().chunks_exact(labels.count())) {
            row.iter_mut().zip(stored).for_each(|(step, &stored)| *step = stored.into());
        }
        Ok(Self {
            weights: Weights::new(model, &reader.plan)?,
            decoder: Decoder::new(&Rules::legal(&labels), &transitions, Bound::Tight),
            transitions,
            step: model.step(),
            labels,
            reader,
        })
    }

    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// Whether sentences need a column of this name.
    pub fn reads_column(&self, name: &str) -> bool {
        self.reader.plan.columns.iter().any(|column| column.name == name)
    }
}
