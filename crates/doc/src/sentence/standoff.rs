//! Puts annotation that is given by text range, as most tools' files give it, onto tokens.

use std::collections::{HashMap, HashSet};

use super::{Relation, Sentence, Span, SpanId, Token, outer_first};
use crate::{LabelId, Offset, Origin, TextRange, text_range};

/// An entity as ranges of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// At least one, in order and apart. None is empty, or starts or ends with white space.
    pub fragments: Vec<TextRange>,
    pub label: LabelId,
}

impl Mention {
    pub fn range(&self) -> TextRange {
        self.fragments.iter().copied().reduce(TextRange::cover).unwrap_or_default()
    }
}

/// A relation, by places in [`Standoff::mentions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: LabelId,
}

/// A document's entities and relations, apart from its tokens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standoff {
    pub mentions: Vec<Mention>,
    pub links: Vec<Link>,
}

impl Standoff {
    /// Adds the annotation to all of a text's sentences, which have no entities or chunks yet.
    ///
    /// No span moves: a token is split at an edge inside it, and sentences that a span crosses
    /// become one. Twins become one span. A mention that touches no token is left out.
    pub fn place(&self, text: &str, sentences: Vec<Sentence>) -> Vec<Sentence> {
        let mut order: Vec<usize> = (0..self.mentions.len()).collect();
        order.sort_by_cached_key(|&index| self.mentions[index].range().start());
        let ranges: Vec<_> = order.iter().map(|&index| self.mentions[index].range()).collect();
        let mut sentences = join_under(sentences, &ranges);

        let fragments = self.mentions.iter().flat_map(|mention| &mention.fragments);
        let mut edges: Vec<_> = fragments.flat_map(|range| [range.start(), range.end()]).collect();
        edges.sort_unstable();
        edges.dedup();
        sentences.iter_mut().for_each(|sentence| sentence.split_at_edges(text, &edges));

        let mut placed = vec![None; self.mentions.len()];
        let mut ids = HashMap::new();
        for (index, range) in order.into_iter().zip(ranges) {
            let home = sentences.partition_point(|other| other.range().end() <= range.start());
            let Some(sentence) = sentences.get_mut(home) else { continue };
            let tokens = sentence.tokens_in(range);
            if tokens.is_empty() {
                continue;
            }
            let (range, Mention { fragments, label }) =
                (sentence.range_of(tokens), &self.mentions[index]);
            let new = SpanId(ids.len() as u32 + 1);
            let id = *ids.entry((range, *label)).or_insert(new);
            if id == new {
                sentence.entities.push(Span { id, range, label: *label, origin: Origin::Import });
                let gaps =
                    fragments.array_windows().map(|[a, b]| TextRange::new(a.end(), b.start()));
                sentence.gaps.extend(gaps.map(|gap| (id, gap)));
            }
            placed[index] = Some((home, id));
        }
        for sentence in &mut sentences {
            sentence.entities.sort_by_key(|span| (outer_first(span), span.label));
        }

        let mut linked = HashSet::new();
        for link in &self.links {
            if let (Some((home, from)), Some((_, to))) = (placed[link.from], placed[link.to])
                && from != to
                && linked.insert((from, to, link.label))
            {
                let relation = Relation { from, to, label: link.label, origin: Origin::Import };
                sentences[home].relations.push(relation);
            }
        }
        sentences
    }
}

/// Joins the sentences that any of `ranges`, which are in order of start, crosses.
fn join_under(sentences: Vec<Sentence>, ranges: &[TextRange]) -> Vec<Sentence> {
    let mut joined: Vec<Sentence> = Vec::with_capacity(sentences.len());
    let mut ranges = ranges.iter().peekable();
    let mut reach = Offset::default();
    for sentence in sentences {
        let own = sentence.range();
        match joined.last_mut() {
            Some(last) if own.start() < reach => last.tokens.extend(sentence.tokens),
            _ => joined.push(sentence),
        }
        while let Some(range) = ranges.next_if(|range| range.start() < own.end()) {
            reach = reach.max(range.end());
        }
    }
    joined
}

impl Sentence {
    fn split_at_edges(&mut self, text: &str, edges: &[Offset]) {
        let range = self.range();
        let first = edges.partition_point(|&edge| edge <= range.start());
        let mut edges = edges[first..].iter().copied().peekable();
        if edges.peek().is_none_or(|&edge| edge >= range.end()) {
            return;
        }
        for token in std::mem::take(&mut self.tokens) {
            let mut start = token.range.start();
            while start < token.range.end() {
                while edges.next_if(|&edge| edge <= start).is_some() {}
                let end = edges.peek().map_or(token.range.end(), |&at| at.min(token.range.end()));
                let piece = &text[TextRange::new(start, end)];
                let from = usize::from(end) - piece.trim_start().len();
                let range = text_range(from..from + piece.trim().len());
                if !range.is_empty() {
                    self.tokens.push(Token { range, ..token });
                }
                start = end;
            }
        }
    }
}
