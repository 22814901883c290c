//! Sums over every path, by the forward-backward algorithm.
//!
//! With `E = exp(score)` and `T = exp(transition)`:
//!
//! ```text
//! reach[t][j]    = sum over i of forward[t-1][i] * T[i][j]
//! forward[t][j]  = reach[t][j] * E[t][j], scaled to sum to 1
//! pair[t][i][j]  = forward[t-1][i] * T[i][j] * marginal[t][j] / reach[t][j]
//! marginal[t-1][i] = sum over j of pair[t][i][j]
//! ```
//!
//! Going backwards in terms of marginals lets it skip every `j` that is too unlikely to register.
//! A beam also drops the unlikely `i`, as in the sparse forward-backward of Pal, Sutton and
//! McCallum (2006).

use crate::labels::Rules;
use crate::simd::*;

/// A label's score counts as at most this far below its token's best, and [`LEAST_REACH`] bounds
/// the other factor, which keeps products clear of underflow and of slow subnormal numbers.
const LOWEST_SCORE: f32 = -30.0;
const LEAST_REACH: f32 = 1e-15;
/// A marginal below this is lost in the rounding of one near 1.
const NEGLIGIBLE: f32 = 1e-7;

/// In place of a row length that is known when compiling.
const ANY: usize = 0;

#[derive(Debug)]
pub(crate) struct Lattice {
    rules: Rules,
    /// If given, a label with no more than this share of a token's probability is on no path.
    pub beam: Option<f32>,
    /// `T` with a row for each previous label, divided by `exp(transition_shift)`.
    by_previous: Vec<Block>,
    /// The same with a row for each next label.
    by_next: Vec<Block>,
    transition_shift: f32,
    forward: Vec<Block>,
    reach: Vec<Block>,
    marginals: Vec<Block>,
    /// The weighted sum of `pair / T` since it was last drained, with a row for each next label.
    pairs: Vec<Block>,
}

impl Lattice {
    pub fn new(rules: Rules) -> Self {
        let matrix = vec![[0.0; LANES]; rules.steps.len()];
        Self {
            rules,
            beam: None,
            by_previous: matrix.clone(),
            by_next: matrix.clone(),
            transition_shift: 0.0,
            forward: Vec::new(),
            reach: Vec::new(),
            marginals: Vec::new(),
            pairs: matrix,
        }
    }

    /// `transitions` has a row for each previous label.
    #[inline(always)]
    pub fn set_transitions<S: Simd>(&mut self, simd: S, transitions: &[Block]) {
        self.transition_shift =
            exponentiate(simd, transitions, &self.rules.steps, &mut self.by_previous);
        let stride = self.rules.blocks * LANES;
        let rows = self.by_previous.as_flattened().chunks_exact(stride);
        for (previous, row) in rows.enumerate() {
            for (column, &step) in self.by_next.as_flattened_mut().chunks_exact_mut(stride).zip(row)
            {
                column[previous] = step;
            }
        }
    }

    /// A row for each token of the last run.
    pub fn marginals(&self) -> &[Block] {
        &self.marginals
    }

    /// Finds the marginals for `scores`, which has a row for each of at least one token, and adds
    /// `weight` times the expected transitions to the tally. Returns the log of the sum over paths.
    pub fn run<S: Simd>(&mut self, simd: S, scores: &[Block], weight: f32) -> f64 {
        // With short rows, looping over their blocks would cost more than the arithmetic.
        match self.rules.blocks {
            2 => self.run_sized::<S, 2>(simd, scores, weight),
            3 => self.run_sized::<S, 3>(simd, scores, weight),
            _ => self.run_sized::<S, ANY>(simd, scores, weight),
        }
    }

    fn run_sized<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        scores: &[Block],
        weight: f32,
    ) -> f64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let blocks = if BLOCKS == ANY { self.rules.blocks } else { BLOCKS };
                let log_sum = self.go_forward(simd, scores, blocks);
                self.go_backward(simd, weight, blocks);
                log_sum
            },
        )
    }

    #[inline(always)]
    fn go_forward<S: Simd>(&mut self, simd: S, scores: &[Block], blocks: usize) -> f64 {
        let Rules { labels, start, middle, end, alone, .. } = &self.rules;
        let length = scores.len() / blocks;
        self.forward.resize(scores.len(), [0.0; LANES]);
        self.reach.resize(scores.len(), [0.0; LANES]);

        let mut log_sum = f64::from(self.transition_shift) * (length - 1) as f64;
        for (token, (scores, row)) in
            scores.chunks_exact(blocks).zip(self.forward.chunks_exact_mut(blocks)).enumerate()
        {
            let possible = match (token == 0, token + 1 == length) {
                (false, false) => middle,
                (true, false) => start,
                (false, true) => end,
                (true, true) => alone,
            };
            log_sum += f64::from(exponentiate(
                simd,
                &scores[..blocks],
                &possible[..blocks],
                &mut row[..blocks],
            ));
        }

        let mut product = 1.0;
        for token in 0..length {
            let (earlier, row) = self.forward.split_at_mut(token * blocks);
            let (row, reach) = (&mut row[..blocks], &mut self.reach[token * blocks..][..blocks]);
            if token == 0 {
                reach.fill([1.0; LANES]);
            } else {
                let previous = &mut earlier[(token - 1) * blocks..];
                match self.beam {
                    Some(beam) => multiply_within(simd, beam, previous, &self.by_previous, reach),
                    None => multiply(
                        simd,
                        &previous.as_flattened()[..*labels],
                        &self.by_previous,
                        reach,
                    ),
                }
            }
            let mut total = splat(simd, 0.0);
            for (cell, reach) in row.iter_mut().zip(reach) {
                let floored = load(simd, reach).max(LEAST_REACH);
                let mass = floored * load(simd, cell);
                (*reach, *cell) = (floored.to_array(), mass.to_array());
                total += mass;
            }
            let total = sum(total);
            let scale = 1.0 / total;
            for cell in row {
                *cell = (load(simd, cell) * scale).to_array();
            }
            product *= f64::from(total);
            if !(1e-200..1e200).contains(&product) {
                log_sum += libm::log(std::mem::replace(&mut product, 1.0));
            }
        }
        log_sum + libm::log(product)
    }

    #[inline(always)]
    fn go_backward<S: Simd>(&mut self, simd: S, weight: f32, blocks: usize) {
        let (last, negligible) = (self.forward.len() - blocks, self.beam.unwrap_or(NEGLIGIBLE));
        refill(&mut self.marginals, last, [0.0; LANES]);
        self.marginals.extend_from_slice(&self.forward[last..]);
        for token in (1..=last / blocks).rev() {
            let (row, next) = self.marginals[(token - 1) * blocks..].split_at_mut(blocks);
            let next = &next[..blocks];
            let forward = &self.forward[(token - 1) * blocks..][..blocks];
            let shares = &mut self.reach[token * blocks..][..blocks];
            for (share, next) in shares.iter_mut().zip(next) {
                *share = (load(simd, next) / load(simd, share)).to_array();
            }
            // A short row is summed in registers.
            let mut short = [[0.0; LANES]; 3];
            let sums = if blocks <= short.len() { &mut short[..blocks] } else { &mut *row };
            for_each_lane(
                blocks,
                #[inline(always)]
                |block| load(simd, &next[block]).simd_gt(negligible),
                #[inline(always)]
                |label| {
                    let share = shares.as_flattened()[label];
                    add_scaled(simd, sums, share, &self.by_next[label * blocks..][..blocks]);
                    add_scaled(
                        simd,
                        &mut self.pairs[label * blocks..][..blocks],
                        share * weight,
                        forward,
                    );
                },
            );
            if blocks <= short.len() {
                row.copy_from_slice(&short[..blocks]);
            }
            for (cell, forward) in row.iter_mut().zip(forward) {
                *cell = (load(simd, cell) * load(simd, forward)).to_array();
            }
        }
    }

    /// Adds the tally of expected transitions to `counts`, which has a row for each previous
    /// label, and starts a new one. The transitions must not have changed during the tally.
    pub fn drain_transitions(&mut self, counts: &mut [Block]) {
        let stride = self.rules.blocks * LANES;
        let rows = self
            .pairs
            .as_flattened()
            .chunks_exact(stride)
            .zip(self.by_next.as_flattened().chunks_exact(stride));
        for (next, (pairs, steps)) in rows.enumerate() {
            for ((row, pair), step) in
                counts.as_flattened_mut().chunks_exact_mut(stride).zip(pairs).zip(steps)
            {
                row[next] += pair * step;
            }
        }
        self.pairs.fill([0.0; LANES]);
    }
}

/// Writes `exp(scores + mask - shift)` to `target` and returns the shift, which makes the largest 1.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &[Block], mask: &[Block], target: &mut [Block]) -> f32 {
    let mut top = splat(simd, f32::MIN);
    for (scores, mask) in scores.iter().zip(mask) {
        top = top.max(load(simd, scores) + load(simd, mask));
    }
    let shift = top.reduce_max();
    for ((scores, mask), target) in scores.iter().zip(mask).zip(target) {
        let score = load(simd, scores) + load(simd, mask) - shift;
        let impossible = score.simd_eq(f32::NEG_INFINITY);
        *target = impossible.select(splat(simd, 0.0), exp(score.max(LOWEST_SCORE))).to_array();
    }
    shift
}

/// `product = vector * matrix`, a few blocks at a time so that the sums stay in registers.
#[inline(always)]
fn multiply<S: Simd>(simd: S, vector: &[f32], matrix: &[Block], product: &mut [Block]) {
    let mut done = 0;
    while done < product.len() {
        done += match product.len() - done {
            1 => multiply_part::<S, 1>(simd, vector, matrix, product, done),
            2 => multiply_part::<S, 2>(simd, vector, matrix, product, done),
            3 | 5 | 6 => multiply_part::<S, 3>(simd, vector, matrix, product, done),
            _ => multiply_part::<S, 4>(simd, vector, matrix, product, done),
        };
    }
}

/// The same, after zeroing what is not above `beam` in `vector`.
#[inline(always)]
fn multiply_within<S: Simd>(
    simd: S,
    beam: f32,
    vector: &mut [Block],
    matrix: &[Block],
    product: &mut [Block],
) {
    for block in &mut *vector {
        let shares = load(simd, block);
        *block = shares.simd_gt(beam).select(shares, splat(simd, 0.0)).to_array();
    }
    let blocks = product.len();
    product.fill([0.0; LANES]);
    for_each_lane(
        blocks,
        #[inline(always)]
        |block| load(simd, &vector[block]).simd_gt(beam),
        #[inline(always)]
        |label| {
            add_scaled(
                simd,
                product,
                vector.as_flattened()[label],
                &matrix[label * blocks..][..blocks],
            )
        },
    );
}

#[inline(always)]
fn multiply_part<S: Simd, const BLOCKS: usize>(
    simd: S,
    vector: &[f32],
    matrix: &[Block],
    product: &mut [Block],
    first: usize,
) -> usize {
    let mut sums = [splat(simd, 0.0); BLOCKS];
    for (&factor, row) in vector.iter().zip(matrix.chunks_exact(product.len())) {
        for (sum, block) in sums.iter_mut().zip(&row[first..first + BLOCKS]) {
            *sum += load(simd, block) * factor;
        }
    }
    for (target, sum) in product[first..].iter_mut().zip(sums) {
        *target = sum.to_array();
    }
    BLOCKS
}
