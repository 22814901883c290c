//! Stochastic gradient descent with AdaGrad's rate for each weight, falling linearly over the run.
//!
//! The penalties are applied to all weights at the end of each step, by their proximal operator,
//! which leaves exact zeros and keeps them out of the work for each sentence.

use super::likelihood::Likelihood;
use super::online::{Schedule, UpdateRule, Workspace, lanes_at};
use super::problem::Problem;
use super::{Optimiser, Options, Progress};
use crate::Error;
use crate::corpus::Example;
use crate::simd::*;

/// Where each weight's sum of squared gradients starts, so that a tiny gradient makes a tiny move.
const INITIAL_SQUARES: f32 = 0.1;
/// A label whose probability is wrong by less than this is left alone.
const NEGLIGIBLE: f32 = 1e-3;
/// Transitions move once in this many tokens, because that takes time quadratic in the labels.
const TOKENS_PER_TRANSITION_UPDATE: usize = 100;
/// With more labels than this, the quadratic work would outweigh all the rest. So transitions move
/// less often, and paths go only through the labels that have more than the beam's probability.
const MANY_LABELS: usize = 96;
const BEAM: f32 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sgd {
    pub epochs: u32,
    /// About how far a weight moves when it is first wrong.
    pub rate: f32,
    /// The share of attributes hidden at random, so that the model does not lean on a few.
    pub dropout: f32,
    /// A head start for wrong labels in training, which makes right ones win by more.
    pub margin: f32,
}

impl Default for Sgd {
    fn default() -> Self {
        Self { epochs: 10, rate: 0.2, dropout: 0.0, margin: 0.0 }
    }
}

pub(super) struct State {
    settings: Sgd,
    c1: f32,
    c2: f32,
    schedule: Schedule,
    workspace: Workspace,
    likelihood: Likelihood,
    adagrad: Adagrad,
}

struct Adagrad {
    rate: f32,
    weights: Vec<Block>,
    squares: Vec<Block>,
}

impl UpdateRule for Adagrad {
    #[inline(always)]
    fn update(&mut self, index: usize, gradient: f32) {
        let squares = &mut self.squares.as_flattened_mut()[index];
        *squares += gradient * gradient;
        self.weights.as_flattened_mut()[index] -= gradient * self.rate / squares.sqrt();
    }

    #[inline(always)]
    fn update_block<S: Simd>(&mut self, index: usize, gradient: f32x8<S>) {
        let (weights, squares) =
            (lanes_at(&mut self.weights, index), lanes_at(&mut self.squares, index));
        let total = load(gradient.simd, squares) + gradient * gradient;
        *squares = total.to_array();
        *weights = (load(gradient.simd, weights) - gradient * self.rate / total.sqrt()).to_array();
    }
}

impl State {
    pub fn new(
        problem: &Problem,
        options: &Options,
        settings: Sgd,
        weights: Vec<Block>,
    ) -> Result<Self, Error> {
        Error::require(
            settings.rate > 0.0 && settings.rate <= 10.0,
            message!("training-must-rate"),
        )?;
        Error::require((0.0..=0.9).contains(&settings.dropout), message!("training-must-dropout"))?;
        Error::require((0.0..=10.0).contains(&settings.margin), message!("training-must-margin"))?;
        Ok(Self {
            settings,
            c1: options.c1,
            c2: options.c2,
            schedule: Schedule::new(problem, settings.epochs, options.seed)?,
            workspace: Workspace::default(),
            likelihood: Likelihood::new(
                problem,
                (problem.labels.count() > MANY_LABELS).then_some(BEAM),
            ),
            adagrad: Adagrad {
                rate: 0.0,
                squares: vec![[INITIAL_SQUARES; LANES]; weights.len()],
                weights,
            },
        })
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, problem: &Problem, mut examples: &[&Example]) -> f64 {
        let Self { workspace, likelihood, adagrad, .. } = self;
        let Sgd { dropout, margin, .. } = self.settings;
        let mut transition_gradient = Vec::new();
        let mut loss = 0.0;
        let interval = TOKENS_PER_TRANSITION_UPDATE * problem.labels.count().div_ceil(MANY_LABELS);
        while !examples.is_empty() {
            likelihood.set_transitions(&adagrad.weights[problem.transitions()]);
            let mut tokens = 0;
            while tokens < interval
                && let Some(example) = examples.split_off_first()
            {
                let keep = || dropout == 0.0 || self.schedule.random.f32() >= dropout;
                workspace.score(simd, problem, example, &adagrad.weights, keep);
                let rows = workspace.matrix[problem.matrix(example).1]
                    .chunks_exact_mut(problem.rules.blocks);
                for (row, &gold) in rows.zip(problem.corpus.gold(example)) {
                    for (scores, mask) in row.iter_mut().zip(&problem.target(gold).mask) {
                        let head_start = (-load(simd, mask)).min(margin);
                        *scores =
                            (load(simd, scores) * (1.0 / (1.0 - dropout)) + head_start).to_array();
                    }
                }
                loss += likelihood.differentiate(simd, problem, example, &mut workspace.matrix);
                workspace.update(simd, problem, NEGLIGIBLE * example.weight, adagrad);
                tokens += example.tokens.len();
            }
            refill(&mut transition_gradient, problem.transitions().len(), [0.0; LANES]);
            likelihood.drain_transitions(simd, problem, &mut transition_gradient);
            for (block, gradient) in transition_gradient.iter().enumerate() {
                adagrad.update_block(block * LANES, load(simd, gradient));
            }
        }
        loss
    }

    /// Applies `share` of one epoch's penalties.
    #[inline(always)]
    fn shrink<S: Simd>(&mut self, simd: S, share: f32) {
        let Adagrad { rate, weights, squares } = &mut self.adagrad;
        for (block, squares) in weights.iter_mut().zip(squares) {
            let (weights, rate) =
                (load(simd, block), splat(simd, *rate * share) / load(simd, squares).sqrt());
            let size = (weights.abs() - rate * self.c1).max(0.0) / (rate * (2.0 * self.c2) + 1.0);
            // Stop short of subnormal numbers, which are slow.
            *block =
                size.simd_gt(1e-12).select(size.copysign(weights), splat(simd, 0.0)).to_array();
        }
    }
}

impl Optimiser for State {
    fn step(&mut self, problem: &Problem) -> Progress {
        self.adagrad.rate = self.settings.rate * (1.0 - self.schedule.fraction());
        let examples = self.schedule.deal(problem);
        let share = examples.len() as f32 / problem.corpus.sentence_count() as f32;
        let loss = vectorized!(simd => {
            let loss = self.learn(simd, problem, &examples);
            self.shrink(simd, share);
            loss
        });
        self.schedule.finish(loss)
    }

    fn weights(&self) -> Vec<Block> {
        self.adagrad.weights.clone()
    }

    fn influence(&self, index: usize) -> f32 {
        self.adagrad.squares.as_flattened()[index].sqrt().sqrt()
    }
}
