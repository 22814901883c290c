//! One layer of one sentence, apart from its document.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{
    Confirmation, Details, Document, DocumentId, LabelId, Labels, Layer, Origin, Sentence,
    SentenceAt, Status, TextRange,
};

/// Tokens and their labels, in order and not overlapping. A part of speech is a span of one token.
pub type Spans = Vec<(Range<usize>, LabelId)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub at: SentenceAt,
    /// The sentence's place in its document.
    pub index: usize,
    pub language: Option<String>,
    pub text: String,
    /// Ranges of `text`.
    pub tokens: Vec<TextRange>,
    /// The parts of speech that came from a file or a person.
    pub given_pos: Vec<(usize, LabelId)>,
    /// All of a confirmed layer's outermost spans. Otherwise, those that the model must leave.
    pub spans: Spans,
    /// `None` also if it is skipped.
    pub confirmed: Option<Confirmation>,
}

impl Passage {
    pub fn new(
        (id, details, document): (DocumentId, &Details, &Document),
        index: usize,
        labels: &Labels,
        layer: Layer,
    ) -> Self {
        let alone = Self::of_sentence(document.text(), &document.sentence(index, labels), layer);
        let at = SentenceAt { document: id, ..alone.at };
        Self { at, index, language: details.language.clone(), ..alone }
    }

    /// The confirmed sentences of a document.
    pub fn confirmed_in(
        source: (DocumentId, &Details, &Document),
        labels: &Labels,
        layer: Layer,
    ) -> impl Iterator<Item = Self> {
        let sentences = source.2.sentences().iter().enumerate();
        let confirmed =
            sentences.filter(move |(_, it)| it.status[layer].is_confirmed() && !it.skipped);
        confirmed.map(move |(index, _)| Self::new(source, index, labels, layer))
    }

    /// With no document and no language.
    pub(crate) fn of_sentence(text: &str, sentence: &Sentence, layer: Layer) -> Self {
        let range = sentence.range();
        let confirmed = match sentence.status[layer] {
            Status::Confirmed(when) if !sentence.skipped => Some(when),
            _ => None,
        };
        let spans = sentence.annotation(layer).into_iter();
        let mut end = 0;
        let outermost = spans.filter(|(tokens, _, origin)| {
            let is_kept = tokens.start >= end && (confirmed.is_some() || *origin != Origin::Model);
            end = if is_kept { tokens.end } else { end };
            is_kept
        });
        let tags = sentence.annotation(Layer::Pos).into_iter();
        let given = tags.filter(|tag| layer != Layer::Pos && tag.2 != Origin::Model);
        Self {
            at: SentenceAt { document: DocumentId::default(), start: range.start() },
            index: 0,
            language: None,
            text: text[range].to_owned(),
            tokens: sentence.tokens().iter().map(|token| token.range - range.start()).collect(),
            given_pos: given.map(|(tokens, label, _)| (tokens.start, label)).collect(),
            spans: outermost.map(|(tokens, label, _)| (tokens, label)).collect(),
            confirmed,
        }
    }

    /// The range of `text` that some tokens cover.
    pub(crate) fn range_of(&self, tokens: &Range<usize>) -> TextRange {
        self.tokens[tokens.start].cover(self.tokens[tokens.end - 1])
    }
}
