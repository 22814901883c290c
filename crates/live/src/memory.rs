//! Counts of what confirmed sentences said of each phrase and word.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_learn::hash::{ByHash, extend};

use crate::reading::{Fact, Hint, Reading};
use crate::{Class, Span};

/// The class of a phrase or word that was left outside every span.
const OUTSIDE: Class = Class::MAX;
/// The class under which the starts of remembered phrases are counted.
const START_OF_PHRASE: Class = Class::MAX - 1;

/// What is counted.
#[derive(Clone, Copy, Debug)]
#[repr(u64)]
pub(crate) enum Shelf {
    // Above the 32 bits of the values that they are mixed with.
    Phrase = 1 << 32,
    Word = 2 << 32,
    LastWord = 3 << 32,
    Hint = 4 << 32,
    Class = 5 << 32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Memory {
    counts: ByHash<Vec<(Class, u32)>>,
}

/// In order of key, so that the same model gives the same bytes.
type Stored = BTreeMap<u64, Vec<(Class, u32)>>;

impl From<Memory> for Stored {
    fn from(memory: Memory) -> Self {
        memory.counts.into_iter().filter(|(_, counts)| !counts.is_empty()).collect()
    }
}

impl From<Stored> for Memory {
    fn from(stored: Stored) -> Self {
        Self { counts: stored.into_iter().collect() }
    }
}

/// How often something had each class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record<'a>(&'a [(Class, u32)]);

impl Record<'_> {
    pub fn classes(self) -> impl Iterator<Item = (Class, u32)> {
        self.0.iter().copied().filter(|&(class, _)| class < START_OF_PHRASE)
    }

    pub fn labelled(self) -> u32 {
        self.classes().fold(0, |sum, (_, count)| sum.saturating_add(count))
    }

    pub fn outside(self) -> u32 {
        self.0.iter().find(|entry| entry.0 == OUTSIDE).map_or(0, |entry| entry.1)
    }

    /// Both counts, each as none, once, a few times or often.
    pub fn summary(self) -> u64 {
        let grade = |count: u32| u64::from(count.min(2) + u32::from(count > 4));
        grade(self.labelled()) * 4 + grade(self.outside())
    }
}

impl Memory {
    /// Counts a sentence in, or with a `change` of -1 out again. `refused` are phrases that were
    /// on offer there and are no span.
    pub fn count(
        &mut self,
        reading: &Reading,
        spans: &[Span],
        refused: &[Range<usize>],
        change: i32,
    ) {
        let mut classes = vec![OUTSIDE; reading.len()];
        for (tokens, class) in spans {
            classes[tokens.clone()].fill(*class);
            self.count_phrase(reading, tokens.clone(), *class, change);
            self.add(extend(Shelf::Class as u64, (*class).into()), *class, change);
            self.add(key(reading, Shelf::LastWord, tokens.end - 1..tokens.end), *class, change);
        }
        for tokens in refused {
            self.count_refusal(reading, tokens.clone(), change);
        }
        for hint in &reading.hints {
            let inside = classes[hint.tokens.clone()].iter().rfind(|&&class| class != OUTSIDE);
            self.add(extend(Shelf::Hint as u64, hint.kind), *inside.unwrap_or(&OUTSIDE), change);
        }
        for (token, class) in classes.into_iter().enumerate() {
            self.add(key(reading, Shelf::Word, token..token + 1), class, change);
        }
    }

    pub fn count_refusal(&mut self, reading: &Reading, tokens: Range<usize>, change: i32) {
        self.count_phrase(reading, tokens, OUTSIDE, change);
    }

    fn count_phrase(&mut self, reading: &Reading, tokens: Range<usize>, class: Class, change: i32) {
        let mut key = Shelf::Phrase as u64;
        for token in tokens.clone() {
            key = extend(key, reading.at(Fact::Norm, token, 0));
            self.add(key, if token + 1 == tokens.end { class } else { START_OF_PHRASE }, change);
        }
    }

    fn add(&mut self, key: u64, class: Class, change: i32) {
        let counts = self.counts.entry(key).or_default();
        let index = counts.binary_search_by_key(&class, |entry| entry.0).unwrap_or_else(|index| {
            counts.insert(index, (class, 0));
            index
        });
        counts[index].1 = counts[index].1.saturating_add_signed(change);
        if counts[index].1 == 0 {
            counts.remove(index);
        }
    }

    pub fn record(&self, reading: &Reading, shelf: Shelf, tokens: Range<usize>) -> Record<'_> {
        self.find(key(reading, shelf, tokens))
    }

    /// What became of the built-in model's suggestions of this type.
    pub fn of_hint(&self, hint: &Hint) -> Record<'_> {
        self.find(extend(Shelf::Hint as u64, hint.kind))
    }

    /// How many spans have a class.
    pub fn uses(&self, class: Class) -> u32 {
        self.find(extend(Shelf::Class as u64, class.into())).labelled()
    }

    fn find(&self, key: u64) -> Record<'_> {
        Record(self.counts.get(&key).map_or(&[], Vec::as_slice))
    }

    /// Whether every count is of one of this many classes.
    pub fn fits(&self, classes: usize) -> bool {
        let mut all = self.counts.values().flat_map(|counts| Record(counts).classes());
        all.all(|(class, _)| usize::from(class) < classes)
    }

    /// Every phrase of a sentence that has been labelled or refused.
    pub fn matches(&self, reading: &Reading) -> Vec<(Range<usize>, Record<'_>)> {
        let mut matches = Vec::new();
        for start in 0..reading.len() {
            let mut key = Shelf::Phrase as u64;
            for last in start..reading.len() {
                key = extend(key, reading.at(Fact::Norm, last, 0));
                let Some(counts) = self.counts.get(&key) else { break };
                if Record(counts).summary() > 0 {
                    matches.push((start..last + 1, Record(counts)));
                }
            }
        }
        matches
    }
}

fn key(reading: &Reading, shelf: Shelf, tokens: Range<usize>) -> u64 {
    reading.sequence(shelf as u64, Fact::Norm, tokens)
}
