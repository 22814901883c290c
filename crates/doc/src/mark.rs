//! A label for some text anywhere in a project.

use serde::{Deserialize, Serialize};

use crate::{DocumentId, LabelId, Layer, Overlap, Sentence, Status, TextRange};

/// What a person decided about some text without opening its sentence, as in a list of matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    pub document: DocumentId,
    pub layer: Layer,
    /// Lies within one sentence. A token that it cuts is split.
    pub range: TextRange,
    /// `None` takes the layer's annotation off.
    pub label: Option<LabelId>,
}

impl Mark {
    pub fn apply(&self, sentence: &mut Sentence, text: &str) {
        let Self { layer, range, label, .. } = *self;
        let Some(range) = range.intersect(sentence.range()) else { return };
        if layer == Layer::Relation || sentence.tokens_in(range).is_empty() {
            return;
        }
        let was = sentence.status[layer];
        let tokens = sentence.isolate(text, range);
        match (layer, label) {
            (Layer::Pos, label) => sentence.tag_pos(tokens, label),
            (_, Some(label)) => sentence.label(layer, tokens, label, Overlap::Correct),
            (_, None) => sentence.clear(layer, tokens),
        }
        // Removing a suggestion rejects it, and then no model may refresh the sentence.
        if label.is_some() && matches!(was, Status::Blank | Status::Suggested | Status::Marked) {
            sentence.status[layer] = Status::Marked;
        }
    }
}
