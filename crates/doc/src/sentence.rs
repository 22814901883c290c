//! A sentence: its tokens and every layer of annotation on them.

mod boundaries;
mod forms;
mod labelling;
mod packed;
mod standoff;
mod views;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::forms::Form;
pub use self::labelling::Overlap;
pub use self::standoff::{Link, Mention, Standoff};
pub use self::views::TokenSpan;
use crate::{LabelId, Labels, Layer, Origin, PerLayer, Status, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub range: TextRange,
    pub pos: Option<PosTag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PosTag {
    pub label: LabelId,
    pub origin: Origin,
}

/// Names a span within its document, and survives changes to its edges and label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SpanId(pub(crate) u32);

impl SpanId {
    /// What a new span has until a [`Document`](crate::Document) takes in its sentence.
    pub(crate) const UNASSIGNED: Self = Self(0);
    /// Until then, the new entities that a relation joins have ids from here up, which mean
    /// something in their own sentence only.
    const PROVISIONAL: u32 = 1 << 31;

    pub(crate) fn is_assigned(self) -> bool {
        (1..Self::PROVISIONAL).contains(&self.0)
    }
}

/// An entity or a chunk. Its edges are always token edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub id: SpanId,
    pub range: TextRange,
    pub label: LabelId,
    pub origin: Origin,
}

/// A directed link between entities. The sentence of `from` holds it; `to` may be in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relation {
    pub from: SpanId,
    pub to: SpanId,
    pub label: LabelId,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sentence {
    #[serde(with = "packed")]
    tokens: Vec<Token>,
    /// By start, outer spans first. They may nest or cross.
    #[serde(with = "packed")]
    entities: Vec<Span>,
    #[serde(with = "packed")]
    chunks: Vec<Span>,
    relations: Vec<Relation>,
    /// The holes in entities that were imported in fragments, in order.
    gaps: Vec<(SpanId, TextRange)>,
    forms: Vec<Form>,
    pub status: PerLayer<Status>,
    /// Left out of the work and of exports.
    pub skipped: bool,
    /// A flag for later, with a note that may be empty.
    pub flag: Option<String>,
    /// The CoNLL-U lines that it was read from, for the columns that Tagloom does not edit.
    pub conllu: Option<Arc<str>>,
}

impl Sentence {
    /// A sentence with no annotation.
    ///
    /// # Panics
    /// If there are no tokens.
    pub fn new(tokens: impl IntoIterator<Item = TextRange>) -> Self {
        let tokens: Vec<_> = tokens.into_iter().map(|range| Token { range, pos: None }).collect();
        assert!(!tokens.is_empty(), "a sentence has at least one token");
        Self {
            tokens,
            entities: Vec::new(),
            chunks: Vec::new(),
            relations: Vec::new(),
            gaps: Vec::new(),
            forms: Vec::new(),
            status: PerLayer::default(),
            skipped: false,
            flag: None,
            conllu: None,
        }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens as slices of the document's text.
    pub fn words<'t>(&self, text: &'t str) -> impl ExactSizeIterator<Item = &'t str> + Clone {
        self.tokens.iter().map(|token| &text[token.range])
    }

    pub fn range(&self) -> TextRange {
        self.range_of(0..self.tokens.len())
    }

    /// The text range of some tokens.
    pub fn range_of(&self, tokens: Range<usize>) -> TextRange {
        self.tokens[tokens.start].range.cover(self.tokens[tokens.end - 1].range)
    }

    /// The tokens that a text range touches.
    pub fn tokens_in(&self, range: TextRange) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.range.end() <= range.start());
        first..self.tokens.partition_point(|token| token.range.start() < range.end()).max(first)
    }

    /// A layer's spans by start, outer ones first. Empty for a layer that has no spans.
    pub fn spans(&self, layer: Layer) -> &[Span] {
        match layer {
            Layer::Entity => &self.entities,
            Layer::Chunk => &self.chunks,
            Layer::Pos | Layer::Relation => &[],
        }
    }

    pub fn entity(&self, id: SpanId) -> Option<&Span> {
        self.entities.iter().find(|span| span.id == id)
    }

    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The label of every annotation.
    pub fn labels(&self) -> impl Iterator<Item = LabelId> {
        let spans = self.entities.iter().chain(&self.chunks).map(|span| span.label);
        let pos = self.tokens.iter().filter_map(|token| Some(token.pos?.label));
        spans.chain(pos).chain(self.relations.iter().map(|relation| relation.label))
    }

    /// Replaces a layer's spans with a tagger's or a file's, as suggestions. A span that was there
    /// already keeps its id, and so its relations.
    pub fn set_spans(
        &mut self,
        layer: Layer,
        spans: impl IntoIterator<Item = (Range<usize>, LabelId)>,
        origin: Origin,
    ) {
        self.set_spans_by(layer, spans.into_iter().map(|(tokens, label)| (tokens, label, origin)));
    }

    /// [`Self::set_spans`] for spans that each have their own origin.
    pub fn set_spans_by(
        &mut self,
        layer: Layer,
        spans: impl IntoIterator<Item = (Range<usize>, LabelId, Origin)>,
    ) {
        let old = self.spans(layer);
        let spans = spans.into_iter().map(|(tokens, label, origin)| {
            let span = Span { id: SpanId::UNASSIGNED, range: self.range_of(tokens), label, origin };
            let place = |span: &Span| (outer_first(span), span.label);
            let same = old.binary_search_by_key(&place(&span), place);
            Span { id: same.map_or(span.id, |index| old[index].id), ..span }
        });
        *self.spans_mut(layer) = spans.collect();
        self.tidy(layer);
        self.status[layer] = Status::Suggested;
    }

    /// Replaces some relations with a tagger's, as suggestions. They join places among the
    /// sentence's entities. A pair that is still related keeps the relation that it has.
    pub fn set_relations(
        &mut self,
        replaced: impl Fn(&Relation) -> bool,
        links: impl IntoIterator<Item = Link>,
        origin: Origin,
    ) {
        self.relations.retain(|relation| !replaced(relation));
        for Link { from, to, label } in links {
            let [from, to] = [from, to].map(|index| {
                if self.entities[index].id == SpanId::UNASSIGNED {
                    let highest = self.entities.iter().fold(0, |most, span| span.id.0.max(most));
                    self.entities[index].id = SpanId(SpanId::PROVISIONAL.max(highest + 1));
                }
                self.entities[index].id
            });
            if self.relations.iter().all(|other| (other.from, other.to) != (from, to)) {
                self.relations.push(Relation { from, to, label, origin });
            }
            self.status[Layer::Relation] = Status::Suggested;
        }
    }

    /// Replaces the parts of speech with a tagger's or a file's, as suggestions.
    pub fn set_pos(&mut self, tags: impl IntoIterator<Item = Option<LabelId>>, origin: Origin) {
        for (token, label) in self.tokens.iter_mut().zip(tags) {
            token.pos = label.map(|label| PosTag { label, origin });
        }
        self.status[Layer::Pos] = Status::Suggested;
    }

    /// Gives every annotation the id that its label has in another project.
    pub fn relabel(&mut self, new: impl Fn(LabelId) -> LabelId) {
        let spans = self.entities.iter_mut().chain(&mut self.chunks).map(|span| &mut span.label);
        let pos = self.tokens.iter_mut().filter_map(|token| Some(&mut token.pos.as_mut()?.label));
        let relations = self.relations.iter_mut().map(|relation| &mut relation.label);
        spans.chain(pos).chain(relations).for_each(|label| *label = new(*label));
    }

    /// Removes a layer's annotation, as if nothing had made any.
    pub fn blank(&mut self, layer: Layer) {
        match layer {
            Layer::Entity | Layer::Chunk => self.set_spans(layer, [], Origin::Import),
            Layer::Pos => self.set_pos(std::iter::repeat(None), Origin::Import),
            Layer::Relation => self.relations.clear(),
        }
        self.status[layer] = Status::Blank;
    }

    /// Whether the sentence keeps every invariant, as one read from storage may not.
    pub fn is_sound(&self, text: &str, labels: &Labels) -> bool {
        let is_slice = |token: &Token| {
            text.get(Range::<usize>::from(token.range)).is_some_and(|word| !word.is_empty())
        };
        let on_token_edges = |span: &Span| {
            let first =
                self.tokens.partition_point(|token| token.range.start() < span.range.start());
            let rest = &self.tokens[first..];
            rest.first().is_some_and(|token| token.range.start() == span.range.start())
                && rest.iter().any(|token| token.range.end() == span.range.end())
        };
        !self.tokens.is_empty()
            && self.tokens.iter().all(is_slice)
            && self.tokens.is_sorted_by(|a, b| a.range.end() <= b.range.start())
            && [&self.entities, &self.chunks].iter().all(|spans| {
                spans.iter().all(on_token_edges) && spans.is_sorted_by_key(outer_first)
            })
            && self.relations.iter().all(|relation| self.entity(relation.from).is_some())
            && self.gaps.iter().all(|&(_, gap)| text.get(Range::<usize>::from(gap)).is_some())
            && self.labels().all(|label| labels.contains(label))
    }

    /// Gives new spans the ids after `last`.
    pub(crate) fn assign_ids(&mut self, last: &mut SpanId) {
        for span in self.entities.iter_mut().chain(&mut self.chunks) {
            if !span.id.is_assigned() {
                last.0 += 1;
                let old = std::mem::replace(&mut span.id, *last);
                let ends =
                    self.relations.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
                ends.filter(|end| **end == old).for_each(|end| *end = *last);
            }
        }
    }

    pub(crate) fn span_ids(&self) -> impl Iterator<Item = SpanId> {
        self.entities.iter().chain(&self.chunks).map(|span| span.id)
    }

    pub(crate) fn retain_relations(&mut self, keep: impl FnMut(&Relation) -> bool) {
        self.relations.retain(keep);
    }

    fn spans_mut(&mut self, layer: Layer) -> &mut Vec<Span> {
        match layer {
            Layer::Entity => &mut self.entities,
            Layer::Chunk => &mut self.chunks,
            Layer::Pos | Layer::Relation => panic!("{layer:?} has no spans"),
        }
    }

    /// Restores the order of a layer's spans, and drops twins and relations from lost entities.
    fn tidy(&mut self, layer: Layer) {
        let mut twins = Vec::new();
        let spans = self.spans_mut(layer);
        spans.sort_by_key(|span| (outer_first(span), span.label));
        spans.dedup_by(|twin, kept| {
            let same = (twin.range, twin.label) == (kept.range, kept.label);
            twins.extend(same.then_some((twin.id, kept.id)));
            same
        });
        let heir = |id| twins.iter().find(|twin| twin.0 == id).map_or(id, |twin| twin.1);
        let entities = &self.entities;
        self.relations.retain_mut(|relation| {
            (relation.from, relation.to) = (heir(relation.from), heir(relation.to));
            let is_here = |id| entities.iter().any(|span| span.id == id);
            relation.from != relation.to
                && is_here(relation.from)
                && (relation.to.is_assigned() || is_here(relation.to))
        });
        self.gaps.retain(|&(id, gap)| {
            entities.iter().any(|span| span.id == id && strictly_inside(gap, span.range))
        });
    }

    /// Notes a person's change. Correcting confirmed work leaves it confirmed.
    fn mark_edited(&mut self, layer: Layer) {
        if !self.status[layer].is_confirmed() {
            self.status[layer] = Status::Edited;
        }
    }
}

fn outer_first(span: &Span) -> impl Ord + use<> {
    (span.range.start(), Reverse(span.range.end()))
}

fn strictly_inside(inner: TextRange, outer: TextRange) -> bool {
    outer.start() < inner.start() && inner.end() < outer.end()
}

/// Whether two ranges share a character.
fn overlap(a: TextRange, b: TextRange) -> bool {
    a.start() < b.end() && b.start() < a.end()
}
