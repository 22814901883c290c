//! Distinct strings, numbered in order of appearance.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash::{self, ByHash};

/// Stands for a string that has no number.
pub(crate) const UNKNOWN: u32 = u32::MAX;

#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    numbers: ByHash<u32>,
    text: String,
    ends: Vec<usize>,
}

impl Vocabulary {
    #[inline]
    pub fn intern(&mut self, text: &str) -> u32 {
        let hash = hash::of_text(text);
        match self.numbers.get(&hash) {
            Some(&number) => number,
            None => self.add(hash, text),
        }
    }

    #[cold]
    fn add(&mut self, hash: u64, text: &str) -> u32 {
        let number = self.count() as u32;
        self.numbers.insert(hash, number);
        self.text.push_str(text);
        self.ends.push(self.text.len());
        number
    }

    /// The string's number, or [`UNKNOWN`].
    #[inline]
    pub fn number(&self, text: &str) -> u32 {
        if self.ends.is_empty() {
            return UNKNOWN;
        }
        self.numbers.get(&hash::of_text(text)).copied().unwrap_or(UNKNOWN)
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn text(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        &self.text[start..self.ends[number as usize]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.count() as u32).map(|number| self.text(number))
    }
}

impl Serialize for Vocabulary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Vocabulary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut vocabulary = Self::default();
        for text in Vec::<String>::deserialize(deserializer)? {
            vocabulary.intern(&text);
        }
        Ok(vocabulary)
    }
}
