//! The best legal path, by Viterbi's algorithm with exact pruning.
//!
//! `best[t][j] = score[t][j] + max over i of (best[t-1][i] + transition[i][j])`
//!
//! Most `i` cannot win for any `j`: their score, plus the most that their transitions ever gain on
//! the leader's, does not reach the leader's score. Only the others, the *contenders*, are tried.
//!
//! A forbidden step would make that gain infinite, so labels that continue a span are left out of
//! it. Each has at most two legal predecessors, at most two places before it, and so all of them
//! are scored at once from three diagonals of the transition matrix.

use crate::Label;
use crate::labels::Rules;
use crate::simd::*;

const NEVER: f32 = f32::NEG_INFINITY;
const DIAGONALS: usize = 3;

/// How closely to bound what one label's transitions gain on another's.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    /// Prunes most, and takes time cubic in the labels to prepare.
    Tight,
    /// Takes quadratic time, for transitions that keep changing.
    Loose,
}

/// Transitions, arranged for decoding.
#[derive(Debug)]
pub(crate) struct Decoder {
    blocks: usize,
    start: Vec<Block>,
    /// Zero for the labels after which a span may open. They are also those that may end a sentence.
    end: Vec<Block>,
    /// A row for each previous label, of its steps to labels that do not continue a span.
    opening: Vec<Block>,
    /// For each block, the steps to continuing labels from 0, 1 and 2 places before them. Empty
    /// if there are no such labels.
    continuing: Vec<[Block; DIAGONALS]>,
    /// A row for each leader, of the most that each other label gains on it.
    gains: Vec<Block>,
}

#[derive(Debug, Default)]
pub(crate) struct Trellis {
    /// A spare block for the diagonals to reach into, then a row for each token.
    best: Vec<Block>,
    /// Every token's contenders, and where each token's end.
    contenders: Vec<Label>,
    ends: Vec<usize>,
}

impl Decoder {
    /// `transitions` has a row for each previous label.
    pub fn new(rules: &Rules, transitions: &[Block], bound: Bound) -> Self {
        vectorized!(simd => Self::arrange(simd, rules, transitions, bound))
    }

    #[inline(always)]
    fn arrange<S: Simd>(simd: S, rules: &Rules, transitions: &[Block], bound: Bound) -> Self {
        let &Rules { labels, blocks, .. } = rules;
        let mut opening = rules.steps.clone();
        add(simd, &mut opening, transitions);
        let mut continuing = Vec::new();
        for next in (0..labels).filter(|&next| rules.start.as_flattened()[next] == NEVER) {
            continuing.resize(blocks, [[NEVER; LANES]; DIAGONALS]);
            for back in 0..DIAGONALS.min(next + 1) {
                let step = &mut opening[(next - back) * blocks + next / LANES][next % LANES];
                continuing[next / LANES][back][next % LANES] = std::mem::replace(step, NEVER);
            }
        }

        let closed: Vec<usize> =
            (0..labels).filter(|&label| rules.end.as_flattened()[label] == 0.0).collect();
        // With zeros for the forbidden steps, which are the same in every closed label's row.
        let mut finite = opening.clone();
        for step in finite.as_flattened_mut() {
            *step = if *step == NEVER { 0.0 } else { *step };
        }
        let row = |label: usize| label * blocks..(label + 1) * blocks;
        let zeros = vec![[0.0; LANES]; blocks];
        let mut highest = vec![NEVER; labels];
        for &label in &closed {
            highest[label] = largest_difference(simd, &opening[row(label)], &zeros);
        }
        let mut gains = vec![[NEVER; LANES]; labels * blocks];
        for &leader in &closed {
            let lowest = -largest_difference(simd, &rules.start, &finite[row(leader)]);
            for &other in closed.iter().filter(|&&other| other != leader) {
                gains[row(leader)].as_flattened_mut()[other] = match bound {
                    Bound::Tight => {
                        largest_difference(simd, &opening[row(other)], &finite[row(leader)])
                    }
                    Bound::Loose => highest[other] - lowest,
                };
            }
        }
        Self {
            blocks,
            start: rules.start.clone(),
            end: rules.end.clone(),
            opening,
            continuing,
            gains,
        }
    }

    /// Writes the best path for `scores`, which has a row for each token, to `path`. Returns false
    /// if every legal path scores minus infinity.
    pub fn decode<S: Simd, T: Scores>(
        &self,
        simd: S,
        scores: &[T],
        trellis: &mut Trellis,
        path: &mut Vec<Label>,
    ) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let blocks = self.blocks;
                let Trellis { best, contenders, ends } = trellis;
                if best.len() <= scores.len() {
                    best.resize(scores.len() + 1, [NEVER; LANES]);
                }
                contenders.clear();
                ends.clear();
                let end = &self.end[..blocks];
                let (mut first_contender, mut lead) = (0, 0.0);
                for (token, scores) in scores.chunks_exact(blocks).enumerate() {
                    let (earlier, row) = best.split_at_mut(1 + token * blocks);
                    let (row, scores) = (&mut row[..blocks], &scores[..blocks]);
                    if token == 0 {
                        row.copy_from_slice(&self.start);
                    } else {
                        let previous = earlier[earlier.len() - blocks - 1..].as_flattened();
                        self.advance(simd, previous, &contenders[first_contender..], row);
                    }

                    // Taking off the last lead keeps scores small, and so exact, in a sentence of any length.
                    let shift = if lead == NEVER { 0.0 } else { lead };
                    let mut top = splat(simd, NEVER);
                    for block in 0..blocks {
                        let total = load(simd, &row[block]) + (scores[block].load(simd) - shift);
                        row[block] = total.to_array();
                        top = top.max(total + load(simd, &end[block]));
                    }
                    lead = top.reduce_max();

                    first_contender = contenders.len();
                    if lead != NEVER {
                        let mut leader = 0;
                        for_each_lane(
                            blocks,
                            #[inline(always)]
                            |block| {
                                (load(simd, &row[block]) + load(simd, &end[block])).simd_eq(lead)
                            },
                            |label| leader = label,
                        );
                        contenders.push(leader as Label);
                        let gains = &self.gains[leader * blocks..][..blocks];
                        for_each_lane(
                            blocks,
                            #[inline(always)]
                            |block| {
                                (load(simd, &row[block]) + load(simd, &gains[block])).simd_gt(lead)
                            },
                            |label| contenders.push(label as Label),
                        );
                    }
                    ends.push(contenders.len());
                }
                path.clear();
                if lead != NEVER && !scores.is_empty() {
                    let last = trellis.contenders[first_contender];
                    self.trace_back(trellis, last, path);
                }
                lead != NEVER
            },
        )
    }

    /// Fills `row` with the best score of a step to each label. `previous` is a spare block and
    /// then the row before.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, previous: &[f32], contenders: &[Label], row: &mut [Block]) {
        if self.continuing.is_empty() {
            row.fill([NEVER; LANES]);
        } else {
            let [same, one_back, two_back] =
                [0, 1, 2].map(|back| previous[LANES - back..].as_chunks().0);
            for ((((target, steps), same), one_back), two_back) in
                row.iter_mut().zip(&self.continuing).zip(same).zip(one_back).zip(two_back)
            {
                *target = (load(simd, same) + load(simd, &steps[0]))
                    .max(load(simd, one_back) + load(simd, &steps[1]))
                    .max(load(simd, two_back) + load(simd, &steps[2]))
                    .to_array();
            }
        }
        for &label in contenders {
            let score = splat(simd, previous[LANES + usize::from(label)]);
            for (target, steps) in
                row.iter_mut().zip(&self.opening[usize::from(label) * self.blocks..])
            {
                *target = load(simd, target).max(load(simd, steps) + score).to_array();
            }
        }
    }

    /// Finds each step again, which costs less than recording one for every label.
    fn trace_back(&self, trellis: &Trellis, last: Label, path: &mut Vec<Label>) {
        let stride = self.blocks * LANES;
        let (best, opening) = (trellis.best[1..].as_flattened(), self.opening.as_flattened());
        path.resize(trellis.ends.len(), last);
        let mut next = usize::from(last);
        for token in (0..path.len() - 1).rev() {
            let mut winner = (NEVER, 0);
            let mut consider = |label: usize, step: f32| {
                let score = best[token * stride + label] + step;
                winner = if score > winner.0 { (score, label) } else { winner };
            };
            if self.start.as_flattened()[next] == NEVER {
                for back in 0..DIAGONALS.min(next + 1) {
                    consider(next - back, self.continuing[next / LANES][back][next % LANES]);
                }
            } else {
                let start = token.checked_sub(1).map_or(0, |before| trellis.ends[before]);
                for &label in &trellis.contenders[start..trellis.ends[token]] {
                    consider(label.into(), opening[usize::from(label) * stride + next]);
                }
            }
            next = winner.1;
            path[token] = next as Label;
        }
    }
}

/// The largest lane of `left - right`.
#[inline(always)]
fn largest_difference<S: Simd>(simd: S, left: &[Block], right: &[Block]) -> f32 {
    let mut top = splat(simd, NEVER);
    for (left, right) in left.iter().zip(right) {
        top = top.max(load(simd, left) - load(simd, right));
    }
    top.reduce_max()
}

/// A block of scores in either precision.
pub(crate) trait Scores {
    fn load<S: Simd>(&self, simd: S) -> f32x8<S>;
}

impl Scores for Block {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        load(simd, self)
    }
}

impl Scores for IntBlock {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        widen(simd, self)
    }
}
