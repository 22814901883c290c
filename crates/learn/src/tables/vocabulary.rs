//! Distinct strings, numbered in order of appearance.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Numbers, UNKNOWN, fingerprint};

#[derive(Debug, Clone, Default)]
pub struct Vocabulary {
    numbers: Numbers,
    text: String,
    ends: Vec<usize>,
}

impl Vocabulary {
    #[inline(always)]
    pub fn intern(&mut self, text: &str) -> u32 {
        self.intern_by(fingerprint(text), |all| all.push_str(text))
    }

    /// For a string that goes by a hash of the caller's. `write` appends it, if it is new.
    #[inline(always)]
    pub(crate) fn intern_by(&mut self, hash: u64, write: impl FnOnce(&mut String)) -> u32 {
        self.numbers.intern(hash, || {
            write(&mut self.text);
            self.ends.push(self.text.len());
        })
    }

    /// The string's number, or [`UNKNOWN`].
    #[inline(always)]
    pub fn number(&self, text: &str) -> u32 {
        if self.ends.is_empty() { UNKNOWN } else { self.number_by(fingerprint(text)) }
    }

    #[inline(always)]
    pub(crate) fn number_by(&self, hash: u64) -> u32 {
        self.numbers.get(hash)
    }

    /// See [`Numbers::fetch`].
    pub fn fetch<'a>(&self, texts: impl Iterator<Item = &'a str>) {
        self.numbers.fetch(texts.map(fingerprint));
    }

    pub fn find(&self, text: &str) -> Option<u32> {
        Some(self.number(text)).filter(|&number| number != UNKNOWN)
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tagloom_testkit::proptest_config(30))]

        #[test]
        fn numbers_go_by_first_appearance(words in prop::collection::vec("[abé\0]{0,20}", 0..400)) {
            let (mut vocabulary, mut distinct) = (Vocabulary::default(), Vec::new());
            for word in &words {
                let known = distinct.iter().position(|other| *other == word).map(|at| at as u32);
                prop_assert_eq!(vocabulary.find(word), known);
                prop_assert_eq!(vocabulary.intern(word), known.unwrap_or(distinct.len() as u32));
                distinct.extend(known.is_none().then_some(word));
            }
            prop_assert!(vocabulary.iter().eq(distinct));
        }
    }
}
