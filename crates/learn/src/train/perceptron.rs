//! The averaged structured perceptron (Collins 2002). Where labels are partial, it moves towards
//! the best path that they allow.

use super::online::{Schedule, UpdateRule, Workspace, lanes_at};
use super::problem::Problem;
use super::{Optimiser, Options, Progress};
use crate::corpus::Example;
use crate::simd::*;
use crate::viterbi::{Bound, Decoder, Trellis};
use crate::{Error, Label};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Perceptron {
    pub epochs: u32,
}

impl Default for Perceptron {
    fn default() -> Self {
        Self { epochs: 10 }
    }
}

pub(super) struct State {
    schedule: Schedule,
    workspace: Workspace,
    average: Average,
    decoder: Decoder,
    trellis: Trellis,
    predicted: Vec<Label>,
    wanted: Vec<Label>,
}

/// The average of the weights after every sentence is `weights - late / sentences`, where `late`
/// sums each change times the number of sentences that went before it.
struct Average {
    weights: Vec<Block>,
    late: Vec<Block>,
    sentences: u64,
}

impl UpdateRule for Average {
    #[inline(always)]
    fn update(&mut self, index: usize, gradient: f32) {
        self.weights.as_flattened_mut()[index] -= gradient;
        self.late.as_flattened_mut()[index] -= gradient * self.sentences as f32;
    }

    #[inline(always)]
    fn update_block<S: Simd>(&mut self, index: usize, gradient: f32x8<S>) {
        let (weights, late) = (lanes_at(&mut self.weights, index), lanes_at(&mut self.late, index));
        *weights = (load(gradient.simd, weights) - gradient).to_array();
        *late = (load(gradient.simd, late) - gradient * self.sentences as f32).to_array();
    }
}

impl State {
    pub fn new(
        problem: &Problem,
        options: &Options,
        settings: Perceptron,
        weights: Vec<Block>,
    ) -> Result<Self, Error> {
        Ok(Self {
            schedule: Schedule::new(problem, settings.epochs, options.seed)?,
            workspace: Workspace::default(),
            decoder: Decoder::new(&problem.rules, &weights[problem.transitions()], Bound::Loose),
            average: Average { late: vec![[0.0; LANES]; weights.len()], weights, sentences: 0 },
            trellis: Trellis::default(),
            predicted: Vec::new(),
            wanted: Vec::new(),
        })
    }

    /// Returns how many tokens were wrong.
    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, problem: &Problem, example: &Example) -> usize {
        let Self { workspace, average, decoder, trellis, predicted, wanted, .. } = self;
        let (gold, tokens) = (problem.corpus.gold(example), problem.matrix(example).1);
        workspace.score(simd, problem, example, &average.weights, || true);
        let scores = &mut workspace.matrix[tokens.clone()];
        decoder.decode(simd, scores, trellis, predicted);
        let is_wrong = |&(&gold, &label): &(_, &Label)| {
            problem.target(gold).mask.as_flattened()[usize::from(label)] != 0.0
        };
        let wrong = gold.iter().zip(&*predicted).filter(is_wrong).count();
        if wrong == 0 {
            return 0;
        }
        for (row, &gold) in scores.chunks_exact_mut(problem.rules.blocks).zip(gold) {
            add(simd, row, &problem.target(gold).mask);
        }
        decoder.decode(simd, scores, trellis, wanted);

        workspace.matrix.fill([0.0; LANES]);
        let (gradient, stride) =
            (workspace.matrix[tokens].as_flattened_mut(), problem.labels.stride());
        for (path, other, sign) in
            [(&*predicted, &*wanted, example.weight), (wanted, predicted, -example.weight)]
        {
            for (token, &label) in path.iter().enumerate() {
                gradient[token * stride + usize::from(label)] += sign;
            }
            for (step, _) in
                path.windows(2).zip(other.windows(2)).filter(|(step, other)| step != other)
            {
                let index = usize::from(step[0]) * stride + usize::from(step[1]);
                average.update(index, sign * problem.free_transitions.as_flattened()[index]);
            }
        }
        workspace.update(simd, problem, 0.0, average);
        *decoder =
            Decoder::new(&problem.rules, &average.weights[problem.transitions()], Bound::Loose);
        wrong
    }
}

impl Optimiser for State {
    fn step(&mut self, problem: &Problem) -> Progress {
        let mut wrong = 0;
        for example in self.schedule.deal(problem) {
            wrong += vectorized!(simd => self.learn(simd, problem, example));
            self.average.sentences += 1;
        }
        self.schedule.finish(wrong as f64)
    }

    fn weights(&self) -> Vec<Block> {
        let Average { weights, late, sentences } = &self.average;
        let mut average = weights.clone();
        vectorized!(simd => add_scaled(simd, &mut average, -1.0 / (*sentences).max(1) as f32, late));
        average
    }
}
