//! A sentence's spans as a tree.

use std::cmp::Reverse;
use std::ops::Range;

use crate::{Layer, Sentence, Span};

/// A labelled phrase. Its tokens that no child covers are its leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub layer: Layer,
    pub span: Span,
    pub tokens: Range<usize>,
    pub children: Vec<Node>,
}

impl Node {
    /// 1 for a phrase of words alone, and one more for each level of phrases under it.
    pub fn height(&self) -> usize {
        1 + self.children.iter().map(Self::height).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The phrases right under the sentence, in order.
    pub children: Vec<Node>,
    /// Spans that cross a phrase, and so have no place in the tree.
    pub bands: Vec<Node>,
}

impl Tree {
    /// The tree of some layers. An earlier layer wins where spans cross, and is the parent where
    /// they cover the same tokens.
    pub fn new(sentence: &Sentence, layers: &[Layer]) -> Self {
        let mut phrases: Vec<Node> = Vec::new();
        let mut bands = Vec::new();
        // At each edge of a token, the tokens that the phrases which start or end there reach.
        let mut reach: Vec<_> = (0..=sentence.tokens().len()).map(|edge| edge..edge).collect();
        for &layer in layers {
            for span in sentence.token_spans(layer) {
                let Range { start, end } = span.tokens;
                let node =
                    Node { layer, span: span.span, tokens: start..end, children: Vec::new() };
                if reach[start + 1..end].iter().any(|it| it.start < start || end < it.end) {
                    bands.push(node);
                    continue;
                }
                reach[start].end = reach[start].end.max(end);
                reach[end].start = reach[end].start.min(start);
                phrases.push(node);
            }
        }
        phrases.sort_by_key(|node| (node.tokens.start, Reverse(node.tokens.end)));

        // Going backwards, a phrase's children are the finished phrases that start inside it.
        let mut finished: Vec<Node> = Vec::new();
        for mut node in phrases.into_iter().rev() {
            while let Some(child) = finished.pop_if(|next| next.tokens.start < node.tokens.end) {
                node.children.push(child);
            }
            finished.push(node);
        }
        finished.reverse();
        Self { children: finished, bands }
    }
}
