//! What the algorithms that update after each sentence share.

use super::Progress;
use super::problem::{Problem, Run};
use crate::Error;
use crate::corpus::Example;
use crate::simd::*;

/// A step covers at most this many tokens, and at most an eighth of the corpus.
const MAX_STEP_TOKENS: usize = 100_000;

/// Deals out the sentences in a new random order for each epoch.
pub(super) struct Schedule {
    pub random: fastrand::Rng,
    order: Vec<u32>,
    next: usize,
    epochs: u32,
    epoch_loss: f64,
    progress: Progress,
}

impl Schedule {
    pub fn new(problem: &Problem, epochs: u32, seed: u64) -> Result<Self, Error> {
        Error::require(epochs > 0, message!("training-must-epochs"))?;
        Ok(Self {
            random: fastrand::Rng::with_seed(seed),
            order: (0..problem.corpus.examples.len() as u32).collect(),
            next: 0,
            epochs,
            epoch_loss: 0.0,
            progress: Progress::default(),
        })
    }

    /// The sentences of the next step.
    pub fn deal<'a>(&mut self, problem: &'a Problem) -> Vec<&'a Example> {
        if self.next == 0 {
            crate::shuffle(&mut self.order, &mut self.random);
        }
        let budget = problem.corpus.token_count().div_ceil(8).min(MAX_STEP_TOKENS);
        let (mut examples, mut tokens) = (Vec::new(), 0);
        while tokens < budget && self.next < self.order.len() {
            let example = &problem.corpus.examples[self.order[self.next] as usize];
            examples.push(example);
            tokens += example.tokens.len();
            self.next += 1;
        }
        examples
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction
    }

    /// Ends a step whose sentences had this loss.
    pub fn finish(&mut self, loss: f64) -> Progress {
        self.epoch_loss += loss;
        if self.next == self.order.len() {
            self.next = 0;
            self.progress.iterations += 1;
            self.progress.loss = std::mem::take(&mut self.epoch_loss);
        }
        let epochs = self.progress.iterations as f32 + self.next as f32 / self.order.len() as f32;
        self.progress.fraction = epochs / self.epochs as f32;
        self.progress.done = self.progress.iterations == self.epochs;
        self.progress
    }
}

/// One sentence's attributes, and a matrix for its scores and then their gradient.
#[derive(Default)]
pub(super) struct Workspace {
    /// Each with the row at which its stretch starts.
    attributes: Vec<(Run, u32)>,
    pub matrix: Vec<Block>,
    /// How many of the rows before each have any gradient.
    live_rows: Vec<u32>,
}

impl Workspace {
    /// Fills the matrix with the scores from those attributes that `keep` lets through.
    #[inline(always)]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        example: &Example,
        weights: &[Block],
        mut keep: impl FnMut() -> bool,
    ) {
        self.attributes.clear();
        problem.corpus.for_each_attribute(example, |occurrence| {
            if keep() {
                self.attributes.push((problem.runs[occurrence.id as usize], occurrence.row));
            }
        });
        refill(&mut self.matrix, problem.matrix(example).0, [0.0; LANES]);
        for &(run, row) in &self.attributes {
            let weights = &weights.as_flattened()[run.range()];
            let stretch = &mut self.matrix[row as usize * problem.rules.blocks..];
            if run.dense {
                add(simd, stretch, weights.as_chunks().0);
            } else {
                for (&lane, weight) in problem.lanes[run.range()].iter().zip(weights) {
                    stretch.as_flattened_mut()[usize::from(lane)] += weight;
                }
            }
        }
    }

    /// Takes the matrix as a gradient and hands `rule` the part for each weight of the sentence.
    /// It skips the attributes of tokens whose gradient is nowhere above `threshold`.
    #[inline(always)]
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        threshold: f32,
        rule: &mut impl UpdateRule,
    ) {
        let blocks = problem.rules.blocks;
        refill(&mut self.live_rows, 1, 0);
        let mut count = 0;
        for row in self.matrix.chunks_exact_mut(blocks) {
            let mut live = false;
            for block in row {
                let gradient = load(simd, block);
                let large = gradient.abs().simd_gt(threshold);
                *block = large.select(gradient, splat(simd, 0.0)).to_array();
                live |= large.any_true();
            }
            count += u32::from(live);
            self.live_rows.push(count);
        }
        for &(run, row) in &self.attributes {
            let row = row as usize;
            if self.live_rows[row] == self.live_rows[row + usize::from(run.slots)] {
                continue;
            }
            let stretch = &self.matrix[row * blocks..];
            if run.dense {
                for (index, gradient) in run.range().step_by(LANES).zip(stretch) {
                    let gradient = load(simd, gradient);
                    if gradient.simd_ne(0.0).any_true() {
                        rule.update_block(index, gradient);
                    }
                }
            } else {
                for (index, &lane) in run.range().zip(&problem.lanes[run.range()]) {
                    let gradient = stretch.as_flattened()[usize::from(lane)];
                    if gradient != 0.0 {
                        rule.update(index, gradient);
                    }
                }
            }
        }
    }
}

/// How an algorithm moves the weight at `index`, or the eight from there on.
pub(super) trait UpdateRule {
    fn update(&mut self, index: usize, gradient: f32);
    fn update_block<S: Simd>(&mut self, index: usize, gradient: f32x8<S>);
}

/// The eight lanes from `index` on, which need not start a block.
#[inline(always)]
pub(super) fn lanes_at(blocks: &mut [Block], index: usize) -> &mut Block {
    blocks.as_flattened_mut()[index..].first_chunk_mut().expect("a dense run is whole blocks")
}
