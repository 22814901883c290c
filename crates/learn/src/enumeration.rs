//! Checks the decoder and the lattice against listing every path.

use proptest::prelude::*;
use tagloom_testkit::proptest_config;

use crate::labels::Rules;
use crate::lattice::Lattice;
use crate::simd::*;
use crate::viterbi::{Bound, Decoder, Trellis};
use crate::{Encoding, Labels};

const NEVER: f32 = f32::NEG_INFINITY;

struct Case {
    labels: Labels,
    transitions: Vec<Block>,
    scores: Vec<Block>,
}

impl Case {
    /// Some of an encoding's tags are missing, and some are ruled out at some tokens. Whole
    /// numbers make ties common.
    fn random(seed: u64, largest: i32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (encoding, prefixes) =
            [(Encoding::Plain, "BIL"), (Encoding::Iob2, "BI"), (Encoding::Bilou, "BILU")]
                [random.usize(..3)];
        let kinds = [1, 2, 3, 6, 12, 36][random.usize(..6)];
        let tags = (0..kinds)
            .flat_map(|kind| prefixes.chars().map(move |prefix| format!("{prefix}-{kind}")));
        let names = tags.filter(|_| random.u8(..8) > 0).chain(["O".to_owned()]).collect();
        let labels = Labels::new(encoding, names);
        let longest = (1..=6).rfind(|&length| labels.count().pow(length) < 25_000).unwrap();
        let length = random.usize(1..=longest as usize);
        let ruled_out = [0.0, 0.0, 0.6][random.usize(..3)];
        let mut matrix = |rows: usize, ruled_out: f32| {
            let mut blocks = vec![[0.0; LANES]; rows * labels.blocks()];
            for cell in blocks.as_flattened_mut() {
                *cell = if random.f32() < ruled_out {
                    NEVER
                } else {
                    random.i32(-largest..=largest) as f32
                };
            }
            blocks
        };
        Self { transitions: matrix(labels.count(), 0.0), scores: matrix(length, ruled_out), labels }
    }

    fn score(&self, path: &[usize]) -> f64 {
        let cell = |matrix: &[Block], row: usize, label| {
            f64::from(matrix.as_flattened()[row * self.labels.stride() + label])
        };
        let (mut total, mut previous) = (0.0, None);
        for (token, &label) in path.iter().enumerate() {
            total += if self.labels.allows(previous, Some(label)) {
                cell(&self.scores, token, label)
            } else {
                NEVER.into()
            };
            total += previous
                .replace(label)
                .map_or(0.0, |previous| cell(&self.transitions, previous, label));
        }
        if self.labels.allows(previous, None) { total } else { NEVER.into() }
    }

    /// Every possible path with its score.
    fn paths(&self) -> Vec<(Vec<usize>, f64)> {
        let (count, length) =
            (self.labels.count(), (self.scores.len() / self.labels.blocks()) as u32);
        let path = |number: usize| {
            (0..length).map(|digit| number / count.pow(digit) % count).collect::<Vec<_>>()
        };
        let scored = (0..count.pow(length)).map(path).map(|path| (path.clone(), self.score(&path)));
        scored.filter(|(_, score)| score.is_finite()).collect()
    }
}

proptest! {
    #![proptest_config(proptest_config(400))]

    #[test]
    fn the_decoder_finds_the_best_legal_path(seed: u64, largest in prop::sample::select(vec![2, 30, 2000])) {
        let case = Case::random(seed, largest);
        let best = case.paths().into_iter().map(|(_, score)| score).reduce(f64::max);
        for bound in [Bound::Tight, Bound::Loose] {
            let decoder = Decoder::new(&Rules::legal(&case.labels), &case.transitions, bound);
            let mut path = Vec::new();
            let found = vectorized!(simd => decoder.decode(simd, &case.scores, &mut Trellis::default(), &mut path));
            let path: Vec<usize> = path.into_iter().map(usize::from).collect();
            prop_assert_eq!(found.then(|| case.score(&path)), best);
        }
    }

    #[test]
    fn the_lattice_sums_over_every_legal_path(seed: u64) {
        let case = Case::random(seed, 3);
        let (paths, stride) = (case.paths(), case.labels.stride());
        prop_assume!(!paths.is_empty());
        let total: f64 = paths.iter().map(|(_, score)| score.exp()).sum();
        let mut marginals = vec![0.0; case.scores.len() * LANES];
        let mut steps = vec![0.0; case.transitions.len() * LANES];
        for (path, score) in &paths {
            let probability = score.exp() / total;
            path.iter().enumerate().for_each(|(token, label)| marginals[token * stride + label] += probability);
            path.windows(2).for_each(|step| steps[step[0] * stride + step[1]] += probability);
        }

        let mut lattice = Lattice::new(Rules::legal(&case.labels));
        let log_total = vectorized!(simd => {
            lattice.set_transitions(simd, &case.transitions);
            lattice.run(simd, &case.scores, 1.0)
        });
        let mut found_steps = vec![[0.0; LANES]; case.transitions.len()];
        lattice.drain_transitions(&mut found_steps);
        prop_assert!((log_total - total.ln()).abs() < 1e-4, "{log_total} against {}", total.ln());
        for (found, expected) in [(lattice.marginals(), marginals), (&found_steps, steps)] {
            for (&found, expected) in found.as_flattened().iter().zip(expected) {
                prop_assert!((f64::from(found) - expected).abs() < 1e-4, "{found} against {expected}");
            }
        }
    }
}

#[test]
fn the_exponential_is_accurate() {
    for x in (-8000..=8000).map(|hundredths| hundredths as f32 / 100.0) {
        let found = vectorized!(simd => exp(splat(simd, x))[0]);
        assert!((f64::from(found) / f64::from(x).exp() - 1.0).abs() < 5e-7, "at {x}");
    }
}
