//! Limited-memory BFGS with a backtracking line search. With an L1 penalty it is OWL-QN (Andrew
//! and Gao 2007): each step stays within one orthant, where the penalty is smooth.

use std::collections::VecDeque;

use super::batch::Batch;
use super::problem::Problem;
use super::{Optimiser, Options, Progress};
use crate::Error;
use crate::simd::*;

/// How many past steps shape the next.
const MEMORY: usize = 6;
/// Over how many iterations the fall in the loss is measured.
const PERIOD: usize = 10;
/// The share of the fall that the slope promises which a step must deliver.
const SUFFICIENT_FALL: f64 = 1e-4;
const MAX_HALVINGS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lbfgs {
    pub max_iterations: u32,
    /// Stop once ten iterations lower the loss by less than this share of it.
    pub tolerance: f64,
}

impl Default for Lbfgs {
    fn default() -> Self {
        Self { max_iterations: 1000, tolerance: 1e-4 }
    }
}

#[derive(Clone)]
struct Point {
    weights: Vec<Block>,
    /// Of the loss without its L1 term.
    gradient: Vec<Block>,
    loss: f64,
}

/// How the weights and the gradient changed in one step, and the product of the two.
#[derive(Default)]
struct Change {
    weights: Vec<Block>,
    gradient: Vec<Block>,
    curvature: f64,
}

pub(super) struct State {
    settings: Lbfgs,
    c1: f32,
    c2: f32,
    batch: Batch,
    current: Point,
    trial: Point,
    /// The direction of steepest descent, L1 term included.
    downhill: Vec<Block>,
    direction: Vec<Block>,
    /// Oldest first.
    changes: VecDeque<Change>,
    /// At the start and after each iteration.
    losses: Vec<f64>,
}

impl State {
    pub fn new(
        problem: &Problem,
        options: &Options,
        settings: Lbfgs,
        weights: Vec<Block>,
    ) -> Result<Self, Error> {
        Error::require(settings.max_iterations > 0, message!("training-must-iterations"))?;
        Error::require(
            (0.0..1.0).contains(&settings.tolerance),
            message!("training-must-tolerance"),
        )?;
        let zeros = vec![[0.0; LANES]; weights.len()];
        let start = Point { weights, gradient: zeros.clone(), loss: 0.0 };
        Ok(Self {
            settings,
            c1: options.c1,
            c2: options.c2,
            batch: Batch::new(problem)?,
            trial: start.clone(),
            current: start,
            downhill: zeros.clone(),
            direction: zeros,
            changes: VecDeque::new(),
            losses: Vec::new(),
        })
    }

    #[inline(always)]
    fn evaluate_trial<S: Simd>(&mut self, simd: S, problem: &Problem) {
        let Point { weights, gradient, loss } = &mut self.trial;
        *loss = self.batch.evaluate(problem, weights, gradient);
        for (weights, gradient) in weights.iter().zip(gradient) {
            let weights = load(simd, weights);
            *gradient = (load(simd, gradient) + weights * (2.0 * self.c2)).to_array();
            *loss += f64::from(sum(weights * weights * self.c2 + weights.abs() * self.c1));
        }
    }

    /// Returns false if no step lowers the loss.
    #[inline(always)]
    fn iterate<S: Simd>(&mut self, simd: S, problem: &Problem) -> bool {
        if self.losses.is_empty() {
            self.evaluate_trial(simd, problem);
            std::mem::swap(&mut self.current, &mut self.trial);
            self.losses.push(self.current.loss);
        }
        self.find_downhill(simd);
        let steepness = dot(simd, &self.downhill, &self.downhill).sqrt();
        if steepness < 1e-6 {
            return false;
        }
        self.find_direction(simd);
        let mut length = if self.changes.is_empty() { 1.0 / steepness as f32 } else { 1.0 };
        for _ in 0..MAX_HALVINGS {
            let promised = self.move_trial(simd, length);
            // Single precision cannot tell such a fall from noise.
            if promised < 1e-8 * self.current.loss {
                break;
            }
            self.evaluate_trial(simd, problem);
            if self.trial.loss <= self.current.loss - SUFFICIENT_FALL * promised {
                self.remember_change(simd);
                std::mem::swap(&mut self.current, &mut self.trial);
                self.losses.push(self.current.loss);
                return true;
            }
            length /= 2.0;
        }
        false
    }

    #[inline(always)]
    fn find_downhill<S: Simd>(&mut self, simd: S) {
        let Point { weights, gradient, .. } = &self.current;
        for ((downhill, weights), gradient) in self.downhill.iter_mut().zip(weights).zip(gradient) {
            let (weights, gradient) = (load(simd, weights), load(simd, gradient));
            // At zero, the penalty cancels as much of the gradient as it can.
            let at_zero = (-gradient).max(-self.c1).min(self.c1);
            let penalty =
                weights.simd_eq(0.0).select(at_zero, splat(simd, self.c1).copysign(weights));
            *downhill = (-(gradient + penalty)).to_array();
        }
    }

    /// The two-loop recursion, which multiplies `downhill` by an estimate of the inverse Hessian.
    #[inline(always)]
    fn find_direction<S: Simd>(&mut self, simd: S) {
        let direction = &mut self.direction;
        direction.copy_from_slice(&self.downhill);
        let Some(newest) = self.changes.back() else { return };
        let mut shares = [0.0; MEMORY];
        for (change, share) in self.changes.iter().zip(&mut shares).rev() {
            *share = dot(simd, &change.weights, direction) / change.curvature;
            add_scaled(simd, direction, -*share as f32, &change.gradient);
        }
        let scale = (newest.curvature / dot(simd, &newest.gradient, &newest.gradient)) as f32;
        for block in direction.iter_mut() {
            *block = (load(simd, block) * scale).to_array();
        }
        for (change, share) in self.changes.iter().zip(shares) {
            let correction = share - dot(simd, &change.gradient, direction) / change.curvature;
            add_scaled(simd, direction, correction as f32, &change.weights);
        }
        if self.c1 > 0.0 {
            for (block, downhill) in direction.iter_mut().zip(&self.downhill) {
                *block = keep_same_sign(load(simd, block), load(simd, downhill)).to_array();
            }
        }
    }

    /// Puts the trial `length` along the direction, and returns the fall that the slope promises.
    #[inline(always)]
    fn move_trial<S: Simd>(&mut self, simd: S, length: f32) -> f64 {
        let mut promised = 0.0;
        let from = self.current.weights.iter().zip(&self.direction).zip(&self.downhill);
        for (trial, ((start, direction), downhill)) in self.trial.weights.iter_mut().zip(from) {
            let (start, downhill) = (load(simd, start), load(simd, downhill));
            let mut moved = start + load(simd, direction) * length;
            if self.c1 > 0.0 {
                moved = keep_same_sign(moved, start.simd_eq(0.0).select(downhill, start));
            }
            *trial = moved.to_array();
            promised += f64::from(sum((moved - start) * downhill));
        }
        promised
    }

    #[inline(always)]
    fn remember_change<S: Simd>(&mut self, simd: S) {
        let oldest = if self.changes.len() == MEMORY { self.changes.pop_front() } else { None };
        let mut change = oldest.unwrap_or_default();
        for (difference, new, old) in [
            (&mut change.weights, &self.trial.weights, &self.current.weights),
            (&mut change.gradient, &self.trial.gradient, &self.current.gradient),
        ] {
            difference.clone_from(new);
            add_scaled(simd, difference, -1.0, old);
        }
        change.curvature = dot(simd, &change.weights, &change.gradient);
        // Partial labels make the loss non-convex, and a step that curved downwards would mislead.
        if change.curvature > 1e-12 {
            self.changes.push_back(change);
        }
    }
}

/// `values`, with zero wherever their sign differs from that of `signs`.
#[inline(always)]
fn keep_same_sign<S: Simd>(values: f32x8<S>, signs: f32x8<S>) -> f32x8<S> {
    (values * signs).simd_gt(0.0).select(values, splat(values.simd, 0.0))
}

impl Optimiser for State {
    fn step(&mut self, problem: &Problem) -> Progress {
        let moved = vectorized!(simd => self.iterate(simd, problem));
        let Lbfgs { max_iterations, tolerance } = self.settings;
        let (iterations, loss) = (self.losses.len() - 1, self.current.loss);
        let fall = (self.losses[iterations.saturating_sub(PERIOD)] - loss) / loss.max(1e-9);
        let converged = iterations >= PERIOD && fall < tolerance;
        // The fall shrinks about geometrically, so its logarithm moves about steadily.
        let by_fall =
            if iterations >= PERIOD { libm::log(fall) / libm::log(tolerance) } else { 0.0 };
        let by_count = iterations as f64 / f64::from(max_iterations);
        Progress {
            iterations: iterations as u32,
            loss,
            fraction: by_fall.max(by_count).min(1.0) as f32,
            done: !moved || converged || by_count >= 1.0,
        }
    }

    fn weights(&self) -> Vec<Block> {
        self.current.weights.clone()
    }
}
