//! What a project knows of a document without opening it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Document, LabelId, Labels, Layer, Offset, PerLayer, Sentence};

/// Documents are numbered in the order that they were added.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct DocumentId(pub u32);

/// Names a sentence by where it starts, which splitting or merging others does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SentenceAt {
    pub document: DocumentId,
    pub start: Offset,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub name: String,
    pub class: Option<LabelId>,
    /// A model's guess, which counts for nothing until a person makes it the class.
    pub suggested_class: Option<LabelId>,
    /// An ISO 639 code, where it is known.
    pub language: Option<String>,
    /// Deleted, but still there to restore.
    pub binned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub details: Details,
    pub tally: Tally,
}

impl Entry {
    pub fn new(details: Details, document: &Document) -> Self {
        Self { details, tally: Tally::of(document.sentences()) }
    }
}

/// Counts that edits keep up to date, so that showing progress never reads a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tokens: u32,
    pub sentences: u32,
    pub skipped: u32,
    pub flagged: u32,
    /// Skipped sentences are not counted here.
    pub confirmed: PerLayer<u32>,
    /// In order of id, with no zeros.
    uses: Vec<(LabelId, u32)>,
}

impl Tally {
    pub fn of(sentences: &[Arc<Sentence>]) -> Self {
        let mut tally = Self::default();
        for sentence in sentences {
            tally.tokens += sentence.tokens().len() as u32;
            tally.sentences += 1;
            tally.skipped += u32::from(sentence.skipped);
            tally.flagged += u32::from(sentence.flag.is_some());
            for layer in Layer::ALL {
                tally.confirmed[layer] +=
                    u32::from(sentence.status[layer].is_confirmed() && !sentence.skipped);
            }
            sentence.labels().for_each(|label| *tally.uses_mut(label) += 1);
        }
        tally
    }

    /// How many annotations show each label, by [`LabelId::index`]. Suggestions count too.
    pub fn uses(&self, labels: &Labels) -> Vec<u32> {
        let mut uses = vec![0; labels.iter().count()];
        for &(label, count) in &self.uses {
            if let Some(label) = labels.resolve(label) {
                uses[label.index()] += count;
            }
        }
        uses
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.combine(other, u32::saturating_add);
    }

    pub(super) fn subtract(&mut self, other: &Self) {
        self.combine(other, u32::saturating_sub);
        self.uses.retain(|&(_, count)| count > 0);
    }

    fn combine(&mut self, other: &Self, operation: fn(u32, u32) -> u32) {
        self.tokens = operation(self.tokens, other.tokens);
        self.sentences = operation(self.sentences, other.sentences);
        self.skipped = operation(self.skipped, other.skipped);
        self.flagged = operation(self.flagged, other.flagged);
        self.confirmed =
            PerLayer::from_fn(|layer| operation(self.confirmed[layer], other.confirmed[layer]));
        for &(label, count) in &other.uses {
            let uses = self.uses_mut(label);
            *uses = operation(*uses, count);
        }
    }

    fn uses_mut(&mut self, label: LabelId) -> &mut u32 {
        let index = self.uses.binary_search_by_key(&label, |&(id, _)| id).unwrap_or_else(|index| {
            self.uses.insert(index, (label, 0));
            index
        });
        &mut self.uses[index].1
    }
}
