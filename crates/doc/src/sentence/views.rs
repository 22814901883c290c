//! Read-only views of a sentence's annotation.

use std::borrow::Cow;
use std::ops::Range;

use super::{PosTag, Sentence, Span, strictly_inside};
use crate::iob::{self, Scheme, Tag};
use crate::{LabelId, Labels, Layer, Origin, Standing, Status, TextRange};

/// A span with the tokens that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenSpan {
    pub tokens: Range<usize>,
    pub span: Span,
}

impl Sentence {
    pub fn token_spans(&self, layer: Layer) -> impl DoubleEndedIterator<Item = TokenSpan> {
        self.spans(layer).iter().map(|&span| TokenSpan { tokens: self.tokens_in(span.range), span })
    }

    /// A layer's spans by start, outer ones first, or its parts of speech as spans of one token.
    pub fn annotation(&self, layer: Layer) -> Vec<(Range<usize>, LabelId, Origin)> {
        if layer != Layer::Pos {
            let spans = self.token_spans(layer);
            return spans.map(|it| (it.tokens, it.span.label, it.span.origin)).collect();
        }
        let tags = self.tokens.iter().enumerate().filter_map(|(at, token)| Some((at, token.pos?)));
        tags.map(|(at, pos)| (at..at + 1, pos.label, pos.origin)).collect()
    }

    /// Whether any entity was imported in fragments.
    pub fn has_fragments(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// The pieces of an entity: its whole range, unless it was imported in fragments.
    pub fn fragments(&self, span: &Span) -> Vec<TextRange> {
        let mut fragments = Vec::new();
        let mut rest = span.range;
        for &(id, gap) in &self.gaps {
            if id == span.id && strictly_inside(gap, rest) {
                fragments.push(TextRange::new(rest.start(), gap.start()));
                rest = TextRange::new(gap.end(), rest.end());
            }
        }
        fragments.push(rest);
        fragments
    }

    /// A layer's spans dealt into rows in which none overlap. The first row, which always exists,
    /// has the outermost.
    pub fn tiers(&self, layer: Layer) -> Vec<Vec<TokenSpan>> {
        let mut tiers: Vec<Vec<TokenSpan>> = vec![Vec::new()];
        for span in self.token_spans(layer) {
            let has_room = |tier: &&mut Vec<TokenSpan>| {
                tier.last().is_none_or(|last| last.tokens.end <= span.tokens.start)
            };
            match tiers.iter_mut().find(has_room) {
                Some(tier) => tier.push(span),
                None => tiers.push(vec![span]),
            }
        }
        tiers
    }

    /// The IOB tags of one of [`Self::tiers`].
    pub fn tags(&self, tier: &[TokenSpan], scheme: Scheme) -> Vec<Tag<LabelId>> {
        iob::encode(
            tier.iter().map(|span| (span.tokens.clone(), span.span.label)),
            self.tokens.len(),
            scheme,
        )
    }

    /// Whether an annotation is only a suggestion: no person made it or confirmed its layer.
    pub fn is_suggestion(&self, layer: Layer, origin: Origin) -> bool {
        origin != Origin::Person && !self.status[layer].is_confirmed()
    }

    pub fn has_suggestions(&self, layer: Layer) -> bool {
        let is_suggestion = |origin| self.is_suggestion(layer, origin);
        match layer {
            Layer::Entity | Layer::Chunk => {
                self.spans(layer).iter().any(|it| is_suggestion(it.origin))
            }
            Layer::Pos => {
                self.tokens.iter().filter_map(|it| it.pos).any(|it| is_suggestion(it.origin))
            }
            Layer::Relation => self.relations.iter().any(|it| is_suggestion(it.origin)),
        }
    }

    /// Whether the layer is confirmed for every label that it has now.
    pub fn is_checked(&self, layer: Layer, labels: &Labels) -> bool {
        matches!(self.status[layer], Status::Confirmed(at) if labels.unknown_at(layer, at).next().is_none())
    }

    /// The sentence after its labels' merges and deletions.
    pub fn resolved(&self, labels: &Labels) -> Cow<'_, Self> {
        if self.labels().all(|label| labels[label].standing == Standing::Active) {
            return Cow::Borrowed(self);
        }
        let mut sentence = self.clone();
        let keep = |label: &mut LabelId| labels.resolve(*label).map(|now| *label = now).is_some();
        for token in &mut sentence.tokens {
            token.pos =
                token.pos.and_then(|pos| Some(PosTag { label: labels.resolve(pos.label)?, ..pos }));
        }
        for layer in [Layer::Entity, Layer::Chunk] {
            sentence.spans_mut(layer).retain_mut(|span| keep(&mut span.label));
            sentence.tidy(layer);
        }
        let is_hidden =
            |id| self.entity(id).is_some_and(|span| labels.resolve(span.label).is_none());
        sentence
            .relations
            .retain_mut(|relation| keep(&mut relation.label) && !is_hidden(relation.to));
        Cow::Owned(sentence)
    }
}
