//! The probability of every span, over all ways to cut a sentence into spans and outside tokens.
//!
//! With `odds(s, e) = exp(score)` for a span, and 1 for an outside token:
//!
//! ```text
//! total[e] = total[e - 1] + sum over s of total[s] * odds(s, e)
//! ```
//!
//! Only the ratios `total[e - 1] / total[e]` are kept, so nothing overflows.

use std::ops::Range;

use crate::reading::role;

/// The most tokens in a span that can be suggested.
pub(crate) const MAX_SPAN: usize = 32;
const MAX_SCORE: f32 = 15.0;

/// A score or a probability for each of a token's roles: alone, first, inside and last.
pub(crate) type Roles = [f32; 4];

pub(crate) struct Lattice {
    /// By last token, and then by length.
    spans: Vec<[f64; MAX_SPAN]>,
    /// The probability that a token is outside, given that something ends with it.
    outside: Vec<f64>,
    /// The probability that something ends with a token.
    ends: Vec<f64>,
}

fn odds(score: f32) -> f64 {
    libm::expf(score.clamp(-MAX_SCORE, MAX_SCORE)).into()
}

impl Lattice {
    /// A span scores the sum of its tokens' roles, and of the bonuses for exactly its tokens.
    /// `factor` multiplies its odds.
    pub fn new<'a>(
        roles: &[Roles],
        bonuses: impl Iterator<Item = (&'a Range<usize>, f32)>,
        factor: impl Fn(Range<usize>) -> f64,
    ) -> Self {
        let length = roles.len();
        let roles: Vec<_> = roles.iter().map(|scores| scores.map(odds)).collect();
        let mut spans = vec![[1.0; MAX_SPAN]; length];
        for (tokens, bonus) in bonuses.filter(|bonus| bonus.0.len() <= MAX_SPAN) {
            spans[tokens.end - 1][tokens.len() - 1] *= odds(bonus);
        }
        let mut outside = vec![0.0; length];
        for (last, row) in spans.iter_mut().enumerate() {
            row[0] *= roles[last][0] * factor(last..last + 1);
            let mut rest = roles[last][3];
            for (cell, start) in row[1..].iter_mut().zip((0..last).rev()) {
                rest *= outside[start];
                *cell *= roles[start][1] * rest * factor(start..last + 1);
                rest *= roles[start][2];
            }
            row[(last + 1).min(MAX_SPAN)..].fill(0.0);
            outside[last] = 1.0 / (1.0 + row.iter().sum::<f64>());
        }
        let mut ends = vec![0.0; length];
        ends.last_mut().into_iter().for_each(|end| *end = 1.0);
        for last in (0..length).rev() {
            let share = ends[last] * outside[last];
            spans[last].iter_mut().for_each(|cell| *cell *= share);
            for (end, cell) in ends[..last].iter_mut().rev().zip(&spans[last]) {
                *end += cell;
            }
            ends[..last].last_mut().into_iter().for_each(|end| *end += share);
        }
        Self { spans, outside, ends }
    }

    pub fn probability(&self, tokens: &Range<usize>) -> f32 {
        self.spans[tokens.end - 1].get(tokens.len() - 1).map_or(0.0, |&cell| cell as f32)
    }

    /// The probability that no span touches some tokens.
    pub fn untouched(&self, tokens: &Range<usize>) -> f32 {
        (self.ends[tokens.end - 1] * self.outside[tokens.clone()].iter().product::<f64>()) as f32
    }

    /// The spans that are more probable than `least`, in order of their ends.
    pub fn above(&self, least: f32) -> impl Iterator<Item = (Range<usize>, f32)> {
        self.spans.iter().enumerate().flat_map(move |(last, row)| {
            let cells = row.iter().enumerate().filter(move |&(_, &cell)| cell as f32 > least);
            cells.map(move |(before, &cell)| (last - before..last + 1, cell as f32))
        })
    }

    /// The probability of each role of each token.
    pub fn roles(&self) -> Vec<Roles> {
        let mut roles = vec![[0.0; 4]; self.spans.len()];
        for (tokens, probability) in self.above(1e-5) {
            for token in tokens.clone() {
                roles[token][role(&tokens, token)] += probability;
            }
        }
        roles
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Every way to cut the tokens from `start` on into spans and outside tokens.
    fn cuts(start: usize, length: usize) -> Vec<Vec<Range<usize>>> {
        if start == length {
            return vec![Vec::new()];
        }
        let mut all = cuts(start + 1, length);
        for end in start + 1..=length {
            let first = std::iter::once(start..end);
            all.extend(
                cuts(end, length).into_iter().map(|rest| first.clone().chain(rest).collect()),
            );
        }
        all
    }

    proptest! {
        #![proptest_config(tagloom_testkit::proptest_config(64))]

        #[test]
        fn probabilities_equal_those_of_listing_every_cut(
            roles in prop::collection::vec(prop::array::uniform4(-4.0f32..4.0), 2..7),
            bonus in -4.0f32..4.0,
        ) {
            let favoured = 0..2;
            let lattice = Lattice::new(&roles, [(&favoured, bonus)].into_iter(), |_| 1.0);
            let score = |span: &Range<usize>| {
                let sum: f32 = span.clone().map(|token| roles[token][role(span, token)]).sum();
                f64::from(sum + if *span == favoured { bonus } else { 0.0 })
            };
            let all = cuts(0, roles.len());
            let total = |holds: &dyn Fn(&[Range<usize>]) -> bool| -> f64 {
                all.iter().filter(|cut| holds(cut)).map(|cut| cut.iter().map(score).sum::<f64>().exp()).sum()
            };
            for span in (0..roles.len()).flat_map(|start| (start + 1..=roles.len()).map(move |end| start..end)) {
                let has = total(&|cut| cut.contains(&span)) / total(&|_| true);
                prop_assert!((f64::from(lattice.probability(&span)) - has).abs() < 1e-4);
                let avoids = total(&|cut| !cut.iter().any(|other| crate::overlap(other, &span))) / total(&|_| true);
                prop_assert!((f64::from(lattice.untouched(&span)) - avoids).abs() < 1e-4);
            }
        }
    }
}
