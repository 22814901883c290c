//! Splitting and merging tokens and sentences, with the repairs that their annotation then needs.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Sentence, Span, SpanId, Token};
use crate::{Layer, Offset, PerLayer, Status, TextRange, text_range};

impl Sentence {
    /// Splits the token that `at` is inside. Both halves keep its part of speech and its spans.
    /// Does nothing on a token's edge or inside a grapheme.
    pub fn split_token(&mut self, text: &str, at: Offset) {
        let index = self.tokens.partition_point(|token| token.range.end() <= at);
        let Some(&token) = self.tokens.get(index).filter(|token| token.range.start() < at) else {
            return;
        };
        let (word, start) = (&text[token.range], usize::from(token.range.start()));
        let cut = usize::from(at) - start;
        if !word.grapheme_indices(true).any(|(edge, _)| edge == cut) {
            return;
        }
        // A token made by merging may hold white space, which neither half should end or start with.
        let left = start..start + word[..cut].trim_end().len();
        let right = start + word.len() - word[cut..].trim_start().len()..start + word.len();
        if !left.is_empty() && !right.is_empty() {
            self.tokens.splice(
                index..=index,
                [left, right].map(|half| Token { range: text_range(half), ..token }),
            );
        }
    }

    /// The tokens that cover exactly `range`, less white space at its ends, splitting any that it
    /// starts or ends inside.
    pub fn isolate(&mut self, text: &str, range: TextRange) -> Range<usize> {
        self.split_token(text, range.start());
        self.split_token(text, range.end());
        self.tokens_in(range)
    }

    /// Makes one token of several. It keeps the first's part of speech. An entity that ended
    /// inside it grows to its edge, and it stays in the first of its chunks.
    pub fn merge_tokens(&mut self, tokens: Range<usize>) {
        let merged = Token { range: self.range_of(tokens.clone()), ..self.tokens[tokens.start] };
        self.tokens.splice(tokens, [merged]);
        for layer in [Layer::Entity, Layer::Chunk] {
            let mut free = 0;
            let mut spans = Vec::new();
            for mut old in self.token_spans(layer) {
                if layer == Layer::Chunk {
                    old.tokens.start = old.tokens.start.max(free);
                    free = free.max(old.tokens.end);
                }
                if !old.tokens.is_empty() {
                    spans.push(Span { range: self.range_of(old.tokens), ..old.span });
                }
            }
            *self.spans_mut(layer) = spans;
            self.tidy(layer);
        }
    }

    /// Two sentences, the second starting at `token`. A span over the cut becomes two, and a
    /// relation goes with the entity that it starts from. `None` if either would be empty.
    pub fn split(&self, token: usize) -> Option<[Self; 2]> {
        if token == 0 || token >= self.tokens.len() {
            return None;
        }
        Some([0..token, token..self.tokens.len()].map(|tokens| {
            let range = self.range_of(tokens.clone());
            let conllu = self.conllu.clone().filter(|_| tokens.start == 0);
            let mut half = Self { tokens: self.tokens[tokens].to_vec(), conllu, ..self.clone() };
            half.forms.retain(|form| range.contains_range(form.word));
            for layer in [Layer::Entity, Layer::Chunk] {
                half.spans_mut(layer).retain_mut(|span| {
                    if span.range.start() < range.start() {
                        span.id = SpanId::UNASSIGNED;
                    }
                    let piece = span.range.intersect(range).filter(|piece| !piece.is_empty());
                    piece.map(|piece| span.range = piece).is_some()
                });
                half.tidy(layer);
            }
            half
        }))
    }

    /// This sentence and the next as one. A layer is confirmed only if it was in both.
    pub fn merged(&self, next: &Self) -> Self {
        let notes = [&self.flag, &next.flag].into_iter().flatten().cloned();
        Self {
            tokens: [&self.tokens[..], &next.tokens].concat(),
            entities: [&self.entities[..], &next.entities].concat(),
            chunks: [&self.chunks[..], &next.chunks].concat(),
            relations: [&self.relations[..], &next.relations].concat(),
            gaps: [&self.gaps[..], &next.gaps].concat(),
            forms: [&self.forms[..], &next.forms].concat(),
            conllu: self.conllu.clone(),
            status: PerLayer::from_fn(|layer| {
                merged_status(self.status[layer], next.status[layer])
            }),
            skipped: self.skipped && next.skipped,
            flag: notes.reduce(
                |a, b| {
                    if a == b { a } else { format!("{a} {b}").trim().to_owned() }
                },
            ),
        }
    }
}

fn merged_status(a: Status, b: Status) -> Status {
    match (a, b) {
        (Status::Confirmed(a), Status::Confirmed(b)) => {
            Status::Confirmed(std::cmp::min_by_key(a, b, |at| at.label_count))
        }
        _ if a.is_persons_work() || b.is_persons_work() => Status::Edited,
        (Status::Blank, Status::Blank) => Status::Blank,
        _ => Status::Suggested,
    }
}
