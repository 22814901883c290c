//! What type each of a sentence's spans has. Whole spans are classified, and those in a list or
//! the like tend to agree.

mod agreement;
mod features;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_learn::hash::of_text;

use self::agreement::{Beliefs, beliefs};
pub(crate) use self::features::Context;
use self::features::{Features, OWN_TYPE};
use crate::reading::{Fact, Reading};
use crate::weights::{Feature, Weights, drop_out};
use crate::{Span, Task};

const RATE: f32 = 0.09;
/// For the weights that all classes share.
const SHARED_RATE: f32 = 0.05;
const DROPOUT: f32 = 0.5;
/// How often a span has to do without its link, and without its votes.
const SHARED_DROPOUT: f32 = 0.3;
/// In training the true class scores this much less, so that it learns to win by more.
const MARGIN: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Types {
    pub weights: Weights,
}

struct Node {
    features: Features,
    /// The earlier span that it may agree with, and the features of that link.
    link: Option<(usize, Vec<Feature>)>,
}

impl Types {
    pub fn new(task: Task) -> Self {
        let mut weights = Weights::default();
        features::assume(&mut weights, task);
        Self { weights }
    }

    /// The probability of each class, for spans that are in order and do not overlap.
    pub fn predict(&self, context: &Context, spans: &[Range<usize>]) -> Vec<Vec<f32>> {
        self.beliefs(&nodes(context, spans), context.names.len(), &[]).classes
    }

    /// One step towards `gold`.
    pub fn learn(&mut self, context: &Context, gold: &[Span], random: &mut fastrand::Rng) {
        let spans: Vec<_> = gold.iter().map(|span| span.0.clone()).collect();
        let mut nodes = nodes(context, &spans);
        for node in &mut nodes {
            node.link.take_if(|_| random.f32() < SHARED_DROPOUT);
            if random.f32() < SHARED_DROPOUT {
                node.features.votes.retain(|(_, it)| it.key == of_text(OWN_TYPE));
            }
            drop_out(&mut node.features.own, DROPOUT, random);
        }
        let Beliefs { mut classes, agreement } = self.beliefs(&nodes, context.names.len(), gold);
        for (index, Node { features, link }) in nodes.iter().enumerate() {
            let (gradient, class) = (&mut classes[index], gold[index].1);
            gradient[usize::from(class)] -= 1.0;
            self.weights.update(&features.own, gradient, RATE);
            for &(class, feature) in &features.votes {
                self.weights.update(&[feature], &[gradient[usize::from(class)]], SHARED_RATE);
            }
            if let Some((earlier, features)) = link {
                let gradient = agreement[index] - f32::from(gold[*earlier].1 == class);
                self.weights.update(features, &[gradient], SHARED_RATE);
            }
        }
    }

    fn beliefs(&self, nodes: &[Node], classes: usize, gold: &[Span]) -> Beliefs {
        let score = |node: &Node| {
            let mut scores = vec![0.0; classes];
            self.weights.add_scores(&node.features.own, &mut scores);
            for &(class, feature) in &node.features.votes {
                scores[usize::from(class)] += self.weights.score(&[feature]);
            }
            scores
        };
        let mut scores: Vec<_> = nodes.iter().map(score).collect();
        for (scores, &(_, class)) in scores.iter_mut().zip(gold) {
            scores[usize::from(class)] -= MARGIN;
        }
        let link =
            |node: &Node| node.link.as_ref().map(|(to, link)| (*to, self.weights.score(link)));
        beliefs(scores, &nodes.iter().map(link).collect::<Vec<_>>())
    }
}

fn nodes(context: &Context, spans: &[Range<usize>]) -> Vec<Node> {
    let mut is_inside = vec![false; context.reading.len()];
    spans.iter().for_each(|tokens| is_inside[tokens.clone()].fill(true));
    let node = |(index, tokens): (usize, &Range<usize>)| match context.task {
        Task::Tokens => Node { features: context.of_word(tokens.start), link: None },
        Task::Spans => Node {
            features: context.of_span(tokens, &is_inside),
            link: partner(context.reading, &spans[..index], tokens)
                .map(|earlier| (earlier, context.of_link(&spans[earlier], tokens))),
        },
    };
    spans.iter().enumerate().map(node).collect()
}

/// The earlier span that a span is likeliest to agree with: a near one with the same last word, or
/// else the nearest that is not in brackets which have closed since.
fn partner(reading: &Reading, earlier: &[Range<usize>], tokens: &Range<usize>) -> Option<usize> {
    const NEAR: usize = 16;
    let last_word = |tokens: &Range<usize>| reading.at(Fact::Norm, tokens.end - 1, 0);
    let is_open = |other: &Range<usize>| {
        let mut depth = 0;
        reading.kinds[other.end..tokens.start].iter().all(|kind| {
            depth += kind.nesting();
            depth >= 0
        })
    };
    let mut near = (0..earlier.len()).rev().take(NEAR);
    let twin = near.clone().find(|&index| last_word(&earlier[index]) == last_word(tokens));
    twin.or_else(|| near.find(|&index| is_open(&earlier[index])))
}
