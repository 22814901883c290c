//! What an export was given and what it wrote, so that the user can be told why they differ.

use serde::{Deserialize, Serialize};
use tagloom_doc::{Labels, Layer, PerLayer, Sentence, Status};
use tagloom_formats::Losses;

/// Sentences by how far one layer has been checked. Each is counted once, and skipped ones never.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub confirmed: usize,
    /// Confirmed before one of `added_labels` was added.
    pub outdated: usize,
    /// Edited, but not confirmed.
    pub edited: usize,
    /// With only suggestions.
    pub suggested: usize,
    /// Annotated by nothing.
    pub blank: usize,
    pub added_labels: Vec<String>,
}

impl Counts {
    pub fn total(&self) -> usize {
        self.confirmed + self.outdated + self.edited + self.suggested + self.blank
    }

    fn count(&mut self, sentence: &Sentence, layer: Layer, labels: &Labels) {
        match sentence.status[layer] {
            Status::Blank => self.blank += 1,
            Status::Suggested => self.suggested += 1,
            Status::Edited | Status::Marked => self.edited += 1,
            Status::Confirmed(_) if sentence.is_checked(layer, labels) => self.confirmed += 1,
            Status::Confirmed(at) => {
                self.outdated += 1;
                // The earliest confirmation lacks every label that a later one does.
                let unknown = || labels.unknown_at(layer, at);
                if unknown().count() > self.added_labels.len() {
                    self.added_labels = unknown().map(|id| labels.name(id).to_owned()).collect();
                }
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Over every document that the export was given.
    pub input: PerLayer<Counts>,
    /// Over the sentences that were written, whether or not the layer was.
    pub written: PerLayer<Counts>,
    /// Sentences that the user had set aside, which never go.
    pub skipped: usize,
    /// The documents, sentences and tokens written.
    pub documents: usize,
    pub sentences: usize,
    pub tokens: usize,
    /// The documents and sentences in each part of a split.
    pub split: [(usize, usize); 3],
    pub losses: Losses,
}

impl Report {
    pub(super) fn count(&mut self, sentence: &Sentence, labels: &Labels) {
        if sentence.skipped {
            self.skipped += 1;
        } else {
            Layer::ALL
                .into_iter()
                .for_each(|layer| self.input[layer].count(sentence, layer, labels));
        }
    }

    pub(super) fn count_written(&mut self, sentence: &Sentence, labels: &Labels) {
        self.sentences += 1;
        self.tokens += sentence.tokens().len();
        Layer::ALL.into_iter().for_each(|layer| self.written[layer].count(sentence, layer, labels));
    }
}
