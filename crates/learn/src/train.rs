//! Fits a model to a corpus, a step at a time, so that the caller can show progress or stop.

mod batch;
mod lbfgs;
mod likelihood;
mod online;
mod perceptron;
mod problem;
mod sgd;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use lbfgs::Lbfgs;
pub use perceptron::Perceptron;
use problem::Problem;
pub use sgd::Sgd;

use crate::simd::{Block, LANES};
use crate::{Corpus, Error, Model};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Algorithm {
    /// Minimises the loss exactly, with a pass over the corpus for each step.
    Lbfgs(Lbfgs),
    /// Comes close in a few passes: for large corpora, and when time is short.
    Sgd(Sgd),
    /// Ignores `c1` and `c2`, and gives no probabilities.
    Perceptron(Perceptron),
}

/// Which pairs of neighbouring labels have a weight. Tagging only ever takes legal steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transitions {
    /// The legal ones. The others are impossible in training too.
    Legal,
    /// All of them, like CRFsuite's `feature.possible_transitions`.
    All,
    /// Those in the corpus. The others are possible and score zero, as by default in CRFsuite.
    Observed,
}

/// The loss is the weighted sum of each sentence's negative log likelihood, plus
/// `c1 * sum(|w|) + c2 * sum(w^2)`, as in CRFsuite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Options {
    pub algorithm: Algorithm,
    /// Higher values leave fewer weights.
    pub c1: f32,
    pub c2: f32,
    /// An attribute that occurs fewer times than this gets no weights.
    pub min_count: u32,
    pub transitions: Transitions,
    /// Decides the order of sentences. The same seed gives the same model on every machine.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Lbfgs(Lbfgs::default()),
            c1: 0.0,
            c2: 1.0,
            min_count: 1,
            transitions: Transitions::Legal,
            seed: 0,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Progress {
    /// Whole iterations or epochs so far.
    pub iterations: u32,
    /// For L-BFGS, the loss. For SGD, the negative log likelihood met in the last whole epoch, and
    /// for the perceptron its wrong tokens.
    pub loss: f64,
    /// An estimate of the share of the work that is done, which never falls.
    pub fraction: f32,
    pub done: bool,
}

/// One algorithm's state.
trait Optimiser: Send {
    fn step(&mut self, problem: &Problem) -> Progress;
    /// The weights that a model made now should have.
    fn weights(&self) -> Vec<Block>;
    /// How much a weight of a given size matters at `index`.
    fn influence(&self, _index: usize) -> f32 {
        1.0
    }
}

/// Training in progress. To cancel, stop calling [`step`](Self::step).
pub struct Trainer {
    problem: Problem,
    optimiser: Box<dyn Optimiser>,
    progress: Progress,
}

impl Trainer {
    pub fn new(corpus: impl Into<Arc<Corpus>>, options: &Options) -> Result<Self, Error> {
        Self::start(corpus.into(), options, None)
    }

    /// Starts from those of `model`'s weights that the corpus has a place for. The corpus must have
    /// the model's templates, but may have other sentences and labels.
    pub fn warm(
        corpus: impl Into<Arc<Corpus>>,
        options: &Options,
        model: &Model,
    ) -> Result<Self, Error> {
        Self::start(corpus.into(), options, Some(model))
    }

    fn start(corpus: Arc<Corpus>, options: &Options, model: Option<&Model>) -> Result<Self, Error> {
        Error::require((0.0..=1e9).contains(&options.c1), message!("training-must-c1"))?;
        Error::require((0.0..=1e9).contains(&options.c2), message!("training-must-c2"))?;
        let problem = Problem::new(corpus, options)?;
        let weights = match model {
            Some(model) => problem.weights_from(model)?,
            None => vec![[0.0; LANES]; problem.blocks()],
        };
        let optimiser: Box<dyn Optimiser> = match options.algorithm {
            Algorithm::Lbfgs(settings) => {
                Box::new(lbfgs::State::new(&problem, options, settings, weights)?)
            }
            Algorithm::Sgd(settings) => {
                Box::new(sgd::State::new(&problem, options, settings, weights)?)
            }
            Algorithm::Perceptron(settings) => {
                Box::new(perceptron::State::new(&problem, options, settings, weights)?)
            }
        };
        Ok(Self { problem, optimiser, progress: Progress::default() })
    }

    /// Does an iteration of L-BFGS, or part of an epoch of the others. Does nothing once done.
    pub fn step(&mut self) -> Progress {
        if !self.progress.done {
            let progress = self.optimiser.step(&self.problem);
            let fraction =
                if progress.done { 1.0 } else { progress.fraction.max(self.progress.fraction) };
            self.progress = Progress { fraction, ..progress };
        }
        self.progress
    }

    /// The model as it stands, finished or not.
    pub fn model(&self) -> Model {
        self.problem.model(&self.optimiser.weights())
    }

    /// The same with at most `max_weights` weights: the largest, and after SGD the busiest too.
    pub fn pruned_model(&self, max_weights: usize) -> Model {
        let mut blocks = self.optimiser.weights();
        let weights = blocks.as_flattened_mut();
        let mut ranked: Vec<(f32, usize)> = (self.problem.transitions().end * LANES..weights.len())
            .filter(|&index| weights[index] != 0.0)
            .map(|index| (weights[index].abs() * self.optimiser.influence(index), index))
            .collect();
        if max_weights < ranked.len() {
            ranked.select_nth_unstable_by(max_weights, |a, b| {
                b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))
            });
            for &(_, index) in &ranked[max_weights..] {
                weights[index] = 0.0;
            }
        }
        self.problem.model(&blocks)
    }
}
