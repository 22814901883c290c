//! What a person does to a sentence's annotation. Each operation leaves it well-formed.

use std::ops::Range;

use super::{PosTag, Relation, Sentence, Span, SpanId, overlap};
use crate::iob::Tag;
use crate::{LabelId, Layer, Origin, Status, TextRange};

/// What a new entity does to those that it overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// Replaces them, but nests with a person's entity of another type that is inside or around it.
    Correct,
    /// Keeps them all.
    Nest,
}

impl Sentence {
    /// Labels some tokens. A span on exactly those tokens changes its type, and keeps its relations.
    /// A new chunk cuts its room out of its neighbours, unless the chunks are a phrase tree.
    pub fn label(&mut self, layer: Layer, tokens: Range<usize>, label: LabelId, mode: Overlap) {
        let range = self.range_of(tokens.clone());
        let twin = self.spans(layer).iter().rposition(|span| span.range == range);
        let mut id = twin.map_or(SpanId::UNASSIGNED, |index| self.spans(layer)[index].id);
        if let Some(index) = twin {
            self.spans_mut(layer).remove(index);
        } else if layer == Layer::Chunk {
            let nests = self.has_nested_chunks();
            self.carve(layer, tokens, |other| !nests || !is_nested(other.range, range));
        } else if mode == Overlap::Correct {
            let (replaced, kept): (Vec<Span>, _) = self.entities.iter().partition(|span| {
                let stays = is_nested(span.range, range)
                    && span.label != label
                    && !self.is_suggestion(layer, span.origin);
                overlap(span.range, range) && !stays
            });
            // Redrawing an entity's edges should not cost its relations.
            id = replaced.first().map_or(id, |span| span.id);
            self.entities = kept;
        }
        self.insert(layer, Span { id, range, label, origin: Origin::Person });
    }

    /// Makes some tokens `O`. A span on exactly those tokens goes alone; otherwise every span
    /// that they touch loses them.
    pub fn clear(&mut self, layer: Layer, tokens: Range<usize>) {
        let range = self.range_of(tokens.clone());
        if !self.spans(layer).iter().any(|span| overlap(span.range, range)) {
            return;
        }
        let exact = self.spans(layer).iter().rfind(|span| span.range == range).copied();
        self.carve(layer, tokens, |span| exact.is_none_or(|exact| *span == exact));
        self.tidy(layer);
        self.mark_edited(layer);
    }

    /// Moves a span's edges. Suggestions in its way, and chunks that it cannot nest with, give
    /// up those tokens.
    pub fn resize(&mut self, layer: Layer, id: SpanId, tokens: Range<usize>) {
        let Some(index) = self.spans(layer).iter().position(|span| span.id == id) else {
            return;
        };
        let (range, nests) = (self.range_of(tokens.clone()), self.has_nested_chunks());
        let old = self.spans_mut(layer).remove(index);
        let confirmed = self.status[layer].is_confirmed();
        self.carve(layer, tokens, |other| {
            let is_suggestion = other.origin != Origin::Person && !confirmed;
            match layer {
                Layer::Chunk => !nests || !is_nested(other.range, range),
                _ => is_suggestion && !overlap(other.range, old.range),
            }
        });
        self.insert(layer, Span { range, origin: Origin::Person, ..old });
    }

    /// Sets one cell of a row of [`Self::tiers`], and mends its neighbours: the rest of the token's
    /// span follows it to its new type, and a tag that continues nothing starts a span.
    pub fn set_tag(&mut self, layer: Layer, tier: usize, token: usize, tag: Tag<LabelId>) {
        let row = self.tiers(layer).into_iter().nth(tier).unwrap_or_default();
        let in_row = |span: &Span| row.iter().any(|other| other.span == *span);
        let covering = |token| row.iter().find(|span| span.tokens.contains(&token));
        let Tag::Inside(prefix, label) = tag else {
            if covering(token).is_some() {
                self.carve(layer, token..token + 1, in_row);
                self.tidy(layer);
                self.mark_edited(layer);
            }
            return;
        };
        let before = token.checked_sub(1).and_then(covering);
        let continued = before.filter(|span| prefix.continues() && span.span.label == label);
        let start = continued.map_or(token, |span| span.tokens.start);
        let end =
            covering(token).filter(|_| !prefix.closes()).map_or(token + 1, |span| span.tokens.end);
        let heir = covering(start).filter(|span| span.tokens.start == start);
        let id = heir.map_or(SpanId::UNASSIGNED, |span| span.span.id);
        self.carve(layer, start..end, in_row);
        for rest in self.spans_mut(layer).iter_mut().filter(|span| span.id == id) {
            rest.id = SpanId::UNASSIGNED;
        }
        self.insert(
            layer,
            Span { id, range: self.range_of(start..end), label, origin: Origin::Person },
        );
    }

    /// Gives some tokens a part of speech, or takes it away.
    pub fn tag_pos(&mut self, tokens: Range<usize>, label: Option<LabelId>) {
        for token in &mut self.tokens[tokens] {
            token.pos = label.map(|label| PosTag { label, origin: Origin::Person });
        }
        self.mark_edited(Layer::Pos);
    }

    /// Links an entity of this sentence to another entity, replacing a link between the two in
    /// that direction.
    pub fn relate(&mut self, from: SpanId, to: SpanId, label: LabelId) {
        if from == to || self.entity(from).is_none() {
            return;
        }
        self.unrelate(from, to);
        self.relations.push(Relation { from, to, label, origin: Origin::Person });
        self.mark_edited(Layer::Relation);
    }

    pub fn unrelate(&mut self, from: SpanId, to: SpanId) {
        let count = self.relations.len();
        self.relations.retain(|relation| (relation.from, relation.to) != (from, to));
        if self.relations.len() < count {
            self.mark_edited(Layer::Relation);
        }
    }

    /// Removes what no person made or confirmed. That is a person's decision, so it counts as an
    /// edit, and no model brings the suggestions back.
    pub fn drop_suggestions(&mut self, layer: Layer) {
        if !self.has_suggestions(layer) {
            return;
        }
        match layer {
            Layer::Entity | Layer::Chunk => {
                self.spans_mut(layer).retain(|span| span.origin == Origin::Person);
                self.tidy(layer);
            }
            Layer::Pos => self.tokens.iter_mut().for_each(|token| {
                token.pos.take_if(|pos| pos.origin != Origin::Person);
            }),
            Layer::Relation => self.relations.retain(|link| link.origin == Origin::Person),
        }
        self.mark_edited(layer);
    }

    /// As a treebank or a grammar of several stages makes them.
    fn has_nested_chunks(&self) -> bool {
        self.chunks.array_windows().any(|[a, b]| overlap(a.range, b.range))
    }

    /// Whether the model that learns as the user works may change its suggestions. Once a person
    /// has edited the layer it may not, so that what they rejected stays away.
    pub fn takes_advice(&self, layer: Layer) -> bool {
        let is_related = layer == Layer::Entity && self.status[Layer::Relation].is_persons_work();
        let is_open =
            matches!(self.status[layer], Status::Blank | Status::Suggested | Status::Marked);
        is_open && !self.skipped && !is_related && layer != Layer::Relation
    }

    /// Replaces a model's suggestions, and keeps what a person, a file or a rule put there.
    pub fn take_advice(&mut self, layer: Layer, advice: &[(Range<usize>, LabelId)]) {
        let mut all = self.annotation(layer);
        all.retain(|old| old.2 != Origin::Model);
        all.extend(advice.iter().map(|(tokens, label)| (tokens.clone(), *label, Origin::Model)));
        let status = self.status[layer];
        if layer.has_spans() {
            self.set_spans_by(layer, all);
        } else {
            self.set_pos(std::iter::repeat(None), Origin::Model);
            for (tokens, label, origin) in all {
                self.tokens[tokens.start].pos = Some(PosTag { label, origin });
            }
        }
        if status == Status::Marked || (status == Status::Blank && advice.is_empty()) {
            self.status[layer] = status;
        }
    }

    fn insert(&mut self, layer: Layer, span: Span) {
        self.spans_mut(layer).push(span);
        self.tidy(layer);
        self.mark_edited(layer);
    }

    /// Takes some tokens out of the chosen spans. A span's first remaining piece keeps its id.
    fn carve(&mut self, layer: Layer, hole: Range<usize>, chosen: impl Fn(&Span) -> bool) {
        let mut spans = Vec::new();
        for old in self.token_spans(layer) {
            if !chosen(&old.span) || old.tokens.end <= hole.start || hole.end <= old.tokens.start {
                spans.push(old.span);
                continue;
            }
            let pieces = [old.tokens.start..hole.start, hole.end..old.tokens.end];
            let ids = [old.span.id, SpanId::UNASSIGNED];
            for (piece, id) in pieces.into_iter().filter(|piece| !piece.is_empty()).zip(ids) {
                spans.push(Span {
                    id,
                    range: self.range_of(piece),
                    origin: Origin::Person,
                    ..old.span
                });
            }
        }
        *self.spans_mut(layer) = spans;
    }
}

/// Whether either range holds the other.
fn is_nested(a: TextRange, b: TextRange) -> bool {
    a.contains_range(b) || b.contains_range(a)
}
