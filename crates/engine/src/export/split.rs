//! A seeded split of documents into training, development and test sets.

use serde::{Deserialize, Serialize};

pub const SPLIT_NAMES: [&str; 3] = ["train", "dev", "test"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    /// The shares of [`SPLIT_NAMES`], in any unit.
    pub shares: [u32; 3],
    pub seed: u32,
}

impl Default for Split {
    fn default() -> Self {
        Self { shares: [80, 10, 10], seed: 1 }
    }
}

/// Deals documents as they come, without knowing how many there will be.
///
/// Each goes at random to a set that is owed one, so every set stays within a document or so of
/// its share, and adding documents at the end moves none of the earlier ones.
#[derive(Debug)]
pub(super) struct Dealer {
    shares: [u64; 3],
    dealt: [u64; 3],
    random: fastrand::Rng,
}

impl Dealer {
    pub(super) fn new(Split { shares, seed }: Split) -> Self {
        let shares = if shares == [0; 3] { [1, 0, 0] } else { shares.map(u64::from) };
        Self { shares, dealt: [0; 3], random: fastrand::Rng::with_seed(seed.into()) }
    }

    pub(super) fn next(&mut self) -> usize {
        let (total, count) = (self.shares.iter().sum::<u64>(), self.dealt.iter().sum::<u64>() + 1);
        let owed =
            [0, 1, 2].map(|set| (self.shares[set] * count).saturating_sub(self.dealt[set] * total));
        let overdue = (0..3).filter(|&set| owed[set] >= total).max_by_key(|&set| owed[set]);
        let draw = self.random.u64(..owed.iter().sum::<u64>());
        let drawn = usize::from(draw >= owed[0]) + usize::from(draw >= owed[0] + owed[1]);
        let set = overdue.unwrap_or(drawn);
        self.dealt[set] += 1;
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deal(seed: u32, count: usize) -> Vec<usize> {
        let mut dealer = Dealer::new(Split { seed, ..Split::default() });
        (0..count).map(|_| dealer.next()).collect()
    }

    #[test]
    fn shares_are_exact_where_they_can_be_and_the_seed_decides_the_rest() {
        for seed in 0..50 {
            let sets = deal(seed, 30);
            assert_eq!(
                [0, 1, 2].map(|set| sets.iter().filter(|&&it| it == set).count()),
                [24, 3, 3]
            );
        }
        assert_eq!(deal(1, 30), deal(1, 40)[..30]);
        assert_ne!(deal(1, 30), deal(2, 30));
    }
}
