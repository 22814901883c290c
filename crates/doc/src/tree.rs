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

    fn crosses(&self, other: &Self) -> bool {
        let starts_inside_and_leaves = |a: &Range<usize>, b: &Range<usize>| {
            b.start < a.start && a.start < b.end && b.end < a.end
        };
        starts_inside_and_leaves(&self.tokens, &other.tokens)
            || starts_inside_and_leaves(&other.tokens, &self.tokens)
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
        for &layer in layers {
            for span in sentence.token_spans(layer) {
                let node =
                    Node { layer, span: span.span, tokens: span.tokens, children: Vec::new() };
                let crosses = phrases.iter().any(|phrase| phrase.crosses(&node));
                if crosses { &mut bands } else { &mut phrases }.push(node);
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
