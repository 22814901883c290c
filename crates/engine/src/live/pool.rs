//! Choosing the sentence that is most worth labelling next.

use std::collections::VecDeque;

use tagloom_doc::SentenceAt;
use tagloom_live::{Model, Reading};

/// How many of a project's open sentences are weighed against one another.
pub const POOL_SIZE: usize = 2000;
/// Each choice weighs this many again in turn, and this many of the best.
const IN_TURN: usize = 100;
const BEST: usize = 30;
/// What any sentence costs to take in and confirm, in tokens read.
const OVERHEAD: f32 = 10.0;
/// How many of the last choices the next should differ from.
const RECENT: usize = 5;

struct Candidate {
    at: SentenceAt,
    reading: Reading,
    /// The mistakes expected in it for each token to read, when it was last weighed.
    worth: f32,
}

impl Candidate {
    fn weigh(&mut self, model: &Model) {
        self.worth = model.doubt(&self.reading) / (self.reading.len() as f32 + OVERHEAD);
    }
}

#[derive(Default)]
pub(super) struct Pool {
    candidates: Vec<Candidate>,
    turn: usize,
    recent: VecDeque<Reading>,
}

impl Pool {
    pub fn new(readings: Vec<(SentenceAt, Reading)>) -> Self {
        let candidate = |(at, reading)| Candidate { at, reading, worth: 0.0 };
        let mut candidates: Vec<_> = readings.into_iter().map(candidate).collect();
        // So that each turn takes sentences from all over the project.
        let mut random = fastrand::Rng::with_seed(0);
        candidates.sort_by_cached_key(|_| random.u32(..));
        Self { candidates, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn remove(&mut self, at: SentenceAt) {
        self.candidates.retain(|candidate| candidate.at != at);
    }

    pub fn choose(&mut self, model: &Model, open: Reading) -> Option<SentenceAt> {
        let count = self.candidates.len();
        for _ in 0..IN_TURN.min(count) {
            self.turn = (self.turn + 1) % count;
            self.candidates[self.turn].weigh(model);
        }
        self.recent.push_back(open);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));

        let mut best: Vec<_> = self.candidates.iter_mut().collect();
        best.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let appraised = best.into_iter().take(BEST).map(|candidate| {
            candidate.weigh(model);
            let likeness = self.recent.iter().map(|recent| candidate.reading.likeness(recent));
            (candidate.at, candidate.worth * (1.0 - likeness.fold(0.0, f32::max)))
        });
        let (chosen, _) = appraised.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.remove(chosen);
        Some(chosen)
    }
}
