//! One sentence's negative log likelihood, and its gradient with respect to the scores.
//!
//! The loss is the log of the sum over all paths less the log of the sum over those that the gold
//! allows. Where the gold is a single path, the second term is that path's score.

use super::problem::Problem;
use crate::corpus::Example;
use crate::lattice::Lattice;
use crate::simd::*;

pub(super) struct Likelihood {
    lattice: Lattice,
    transitions: Vec<Block>,
    /// The transitions' gradient, less what the lattice has yet to be drained of.
    transition_gradient: Vec<Block>,
    allowed_scores: Vec<Block>,
}

impl Likelihood {
    pub fn new(problem: &Problem, beam: Option<f32>) -> Self {
        let matrix = vec![[0.0; LANES]; problem.transitions().len()];
        let mut lattice = Lattice::new(problem.rules.clone());
        lattice.beam = beam;
        Self {
            lattice,
            transitions: matrix.clone(),
            transition_gradient: matrix,
            allowed_scores: Vec::new(),
        }
    }

    pub fn set_transitions(&mut self, transitions: &[Block]) {
        self.transitions.copy_from_slice(transitions);
        vectorized!(simd => self.lattice.set_transitions(simd, transitions));
    }

    /// Returns the weighted loss, and replaces the sentence's matrix of scores by its gradient.
    #[inline(always)]
    pub fn differentiate<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        example: &Example,
        matrix: &mut [Block],
    ) -> f64 {
        let (blocks, weight) = (problem.rules.blocks, example.weight);
        let (gold, tokens) = (problem.corpus.gold(example), problem.matrix(example).1);
        matrix[..tokens.start].fill([0.0; LANES]);
        matrix[tokens.end..].fill([0.0; LANES]);
        let scores = &mut matrix[tokens];
        let mut loss = self.lattice.run(simd, scores, weight);

        let is_partial = gold.iter().any(|&gold| problem.target(gold).only.is_none());
        if is_partial {
            self.allowed_scores.clear();
            self.allowed_scores.extend_from_slice(scores);
        }
        let mut previous = None;
        let rows =
            scores.chunks_exact_mut(blocks).zip(self.lattice.marginals().chunks_exact(blocks));
        for ((row, marginals), &gold) in rows.zip(gold) {
            let label = problem.target(gold).only.filter(|_| !is_partial).map(usize::from);
            loss -= label.map_or(0.0, |label| f64::from(row.as_flattened()[label]));
            for (cell, marginals) in row.iter_mut().zip(marginals) {
                *cell = (load(simd, marginals) * weight).to_array();
            }
            let Some(label) = label else { continue };
            row.as_flattened_mut()[label] -= weight;
            if let Some(previous) = previous.replace(label) {
                let step = previous * blocks * LANES + label;
                loss -= f64::from(self.transitions.as_flattened()[step]);
                self.transition_gradient.as_flattened_mut()[step] -= weight;
            }
        }
        if is_partial {
            let mut allowed = std::mem::take(&mut self.allowed_scores);
            for (row, &gold) in allowed.chunks_exact_mut(blocks).zip(gold) {
                add(simd, row, &problem.target(gold).mask);
            }
            loss -= self.lattice.run(simd, &allowed, -weight);
            add_scaled(simd, scores, -weight, self.lattice.marginals());
            self.allowed_scores = allowed;
        }
        loss * f64::from(weight)
    }

    /// Adds the transitions' gradient since the last call to `gradient`.
    #[inline(always)]
    pub fn drain_transitions<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        gradient: &mut [Block],
    ) {
        self.lattice.drain_transitions(&mut self.transition_gradient);
        for ((total, part), free) in
            gradient.iter_mut().zip(&mut self.transition_gradient).zip(&problem.free_transitions)
        {
            *total = (load(simd, total) + load(simd, part) * load(simd, free)).to_array();
            *part = [0.0; LANES];
        }
    }
}
