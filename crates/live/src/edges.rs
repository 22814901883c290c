//! Where spans are, whatever their type: a semi-Markov CRF.

mod features;
mod lattice;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_learn::hash::of_text;

use self::features::WANTED;
pub(crate) use self::lattice::Lattice;
use self::lattice::{MAX_SPAN, Roles};
use crate::memory::Memory;
use crate::reading::{Reading, role};
use crate::weights::{Feature, Weights, drop_out};
use crate::{Span, overlap};

const TOKEN_RATE: f32 = 0.08;
const SPAN_RATE: f32 = 0.1;
const DROPOUT: f32 = 0.3;
/// In training a true span scores this much less, so that it learns to win by more.
const MARGIN: f32 = 1.0;
/// Before anything is learned, spans are rare and long ones rarer.
const BIAS: Roles = [-3.0, -3.0, -0.9, 0.0];
/// Multiplies the odds of a span that opens or closes a bracket alone.
const UNBALANCED: f64 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Edges {
    pub weights: Weights,
}

struct Features {
    tokens: Vec<Vec<Feature>>,
    spans: Vec<(Range<usize>, Feature)>,
}

impl Features {
    fn new(reading: &Reading, memory: &Memory) -> Self {
        let tokens = (0..reading.len()).map(|token| features::of_token(reading, memory, token));
        Self { tokens: tokens.collect(), spans: features::of_spans(reading, memory) }
    }
}

impl Edges {
    pub fn new() -> Self {
        let mut weights = Weights::default();
        features::assume(&mut weights);
        Self { weights }
    }

    pub fn predict(&self, reading: &Reading, memory: &Memory) -> Lattice {
        self.lattice(reading, &Features::new(reading, memory), &[])
    }

    fn lattice(&self, reading: &Reading, features: &Features, gold: &[Span]) -> Lattice {
        let score = |features: &Vec<Feature>| {
            let mut roles = BIAS;
            self.weights.add_scores(features, &mut roles);
            roles
        };
        let roles: Vec<_> = features.tokens.iter().map(score).collect();
        let learned = features.spans.iter().map(|(span, it)| (span, self.weights.score(&[*it])));
        // The built-in model's long spans are no less likely than its short ones.
        let lengths = reading.hints.iter().map(|hint| &hint.tokens);
        let lengths = lengths.map(|span| (span, -BIAS[2] * span.len().saturating_sub(2) as f32));
        let margins = gold.iter().map(|(span, _)| (span, -MARGIN));
        let mut depths = vec![0];
        for (token, kind) in reading.kinds.iter().enumerate() {
            depths.push(depths[token] + kind.nesting());
        }
        Lattice::new(&roles, learned.chain(lengths).chain(margins), |span| {
            if depths[span.start] == depths[span.end] { 1.0 } else { UNBALANCED }
        })
    }

    /// One step towards `gold`. Nothing is learned of the `unsure` tokens.
    pub fn learn(
        &mut self,
        reading: &Reading,
        memory: &Memory,
        (gold, unsure): (&[Span], &[Range<usize>]),
        random: &mut fastrand::Rng,
    ) {
        let mut features = Features::new(reading, memory);
        // Without its trust in the built-in model it would relearn, worse, what that knows.
        features.spans.retain(|(_, it)| it.key == of_text(WANTED) || random.f32() >= DROPOUT);
        features.tokens.iter_mut().for_each(|features| drop_out(features, DROPOUT, random));
        let lattice = self.lattice(reading, &features, gold);
        let mut gradients = lattice.roles();
        for (tokens, _) in gold {
            tokens.clone().for_each(|token| gradients[token][role(tokens, token)] -= 1.0);
        }
        let too_long = gold.iter().map(|span| &span.0).filter(|tokens| tokens.len() > MAX_SPAN);
        let unsure: Vec<_> = unsure.iter().chain(too_long).collect();
        unsure.iter().for_each(|&tokens| gradients[tokens.clone()].fill([0.0; 4]));
        for (features, gradient) in features.tokens.iter().zip(&gradients) {
            self.weights.update(features, gradient, TOKEN_RATE);
        }
        for (tokens, feature) in &features.spans {
            if !unsure.iter().any(|unsure| overlap(unsure, tokens)) {
                let is_gold = gold.iter().any(|span| span.0 == *tokens);
                let gradient = lattice.probability(tokens) - f32::from(is_gold);
                self.weights.update(&[*feature], &[gradient], SPAN_RATE);
            }
        }
    }
}
