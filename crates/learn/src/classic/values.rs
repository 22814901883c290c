//! Numbers for the values that features take.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::feature::{Fact, Feature, LONGEST_ENDING};
use super::{prefix, suffix};
use crate::tables::{UNKNOWN, Vocabulary, caseless_fingerprint, fingerprint};
use crate::{Error, hash};

const MAX_FEATURES: usize = 32;
const MAX_FLAGS: u32 = 100_000;
const ASCII: usize = 128;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub(super) struct Values {
    pub features: Vec<Feature>,
    /// Each starts with the index of its feature, as a character.
    keys: Vocabulary,
    /// Whether values that are met get numbers, as they do in training.
    #[serde(skip)]
    pub is_open: bool,
    /// For each feature, the numbers of its values of one byte, which need no hashing.
    #[serde(skip)]
    by_byte: Vec<[u32; ASCII]>,
}

#[derive(Deserialize)]
struct Stored {
    features: Vec<Feature>,
    keys: Vec<String>,
}

impl TryFrom<Stored> for Values {
    type Error = Error;

    fn try_from(Stored { features, keys }: Stored) -> Result<Self, Error> {
        let mut values = Self::empty(features)?;
        for key in &keys {
            let feature = key.bytes().next().map(usize::from);
            let feature = feature.filter(|&index| index < values.features.len());
            values.add(feature.ok_or(Error::Damaged("model"))?, &key[1..]);
        }
        Ok(values)
    }
}

#[inline(always)]
fn key(feature: usize, fingerprint: u64) -> u64 {
    hash::extend(fingerprint, feature as u64)
}

impl Values {
    fn empty(features: Vec<Feature>) -> Result<Self, Error> {
        Error::require(features.len() <= MAX_FEATURES, message!("training-must-features"))?;
        let by_byte = vec![[UNKNOWN; ASCII]; features.len()];
        Ok(Self { features, keys: Vocabulary::default(), is_open: false, by_byte })
    }

    /// The commonest words and endings are chosen from `words`, by their `counts`.
    pub fn new(features: &[Feature], words: &Vocabulary, counts: &[u32]) -> Result<Self, Error> {
        let mut features = features.to_vec();
        features.sort_unstable();
        features.dedup_by(|a, b| a.is_like(*b));
        if features.is_empty() {
            return Err(Error::NoFeatures);
        }
        let mut values = Self { is_open: true, ..Self::empty(features.clone())? };
        for (index, feature) in features.into_iter().enumerate() {
            let (Feature::Suffix(size)
            | Feature::Prefix(size)
            | Feature::Endings(size)
            | Feature::Words(size)) = feature
            else {
                continue;
            };
            let holds = (1..=MAX_FLAGS).contains(&size);
            Error::require(holds, message!("training-must-feature-number"))?;
            if feature.is_flags() {
                for text in commonest(feature, size as usize, words, counts) {
                    values.add(index, &text);
                }
            }
        }
        Ok(values)
    }

    fn add(&mut self, feature: usize, text: &str) -> u32 {
        let number = self.keys.intern_by(key(feature, fingerprint(text)), |keys| {
            keys.push(char::from(feature as u8));
            keys.push_str(text);
        });
        if let &[byte] = text.as_bytes() {
            self.by_byte[feature][usize::from(byte)] = number;
        }
        number
    }

    /// The number of a value of the feature with this index, or [`UNKNOWN`]. Not for flags.
    #[inline(always)]
    pub fn number(&mut self, feature: usize, text: &str) -> u32 {
        let number = match text.as_bytes() {
            &[byte] => self.by_byte[feature][usize::from(byte)],
            _ => self.keys.number_by(key(feature, fingerprint(text))),
        };
        if self.is_open && number == UNKNOWN { self.add(feature, text) } else { number }
    }

    /// The number of a word or an ending in any case, or [`UNKNOWN`].
    #[inline(always)]
    pub fn flag(&self, feature: usize, text: &str) -> u32 {
        self.keys.number_by(key(feature, caseless_fingerprint(text)))
    }

    /// Adds what a word brings to each feature's [slots](Feature::slots), wherever it stands.
    pub fn of_word(&mut self, word: &str, values: &mut Vec<u32>) {
        for index in 0..self.features.len() {
            let long;
            let text = match self.features[index] {
                Feature::Suffix(size) => suffix(word, size as usize),
                Feature::Prefix(size) => prefix(word, size as usize),
                Feature::Length => match word.bytes().filter(|&byte| starts_letter(byte)).count() {
                    length @ ..10 => &"0123456789"[length..=length],
                    length => {
                        long = length.to_string();
                        &long
                    }
                },
                Feature::Word | Feature::PreviousWord | Feature::NextWord => word,
                Feature::Endings(_) => {
                    self.of_endings(index, word, values);
                    continue;
                }
                Feature::PreviousTag | Feature::Words(_) => continue,
            };
            values.push(self.number(index, text));
        }
    }

    fn of_endings(&self, feature: usize, word: &str, values: &mut Vec<u32>) {
        let (end, lower) = (values.len() + LONGEST_ENDING, lower_ending(word));
        for (start, _) in lower.char_indices().rev().take(LONGEST_ENDING) {
            values.push(self.keys.number_by(key(feature, fingerprint(&lower[start..]))));
        }
        values.resize(end, UNKNOWN);
    }

    pub fn count(&self) -> usize {
        self.keys.count()
    }

    /// The index of each value's feature.
    pub fn owners(&self) -> Vec<usize> {
        self.keys.iter().map(|key| key.as_bytes()[0].into()).collect()
    }

    pub fn fact(&self, value: u32, holds: bool) -> Fact {
        let key = self.keys.text(value);
        let feature = self.features[usize::from(key.as_bytes()[0])];
        Fact { feature, value: key[1..].to_owned(), holds }
    }
}

fn starts_letter(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

fn lower_ending(word: &str) -> std::borrow::Cow<'_, str> {
    let ending = suffix(word, LONGEST_ENDING);
    if ending.contains(char::is_uppercase) { ending.to_lowercase().into() } else { ending.into() }
}

/// So many endings or words in lower case, commonest first, and then by code point.
fn commonest(feature: Feature, size: usize, words: &Vocabulary, counts: &[u32]) -> Vec<String> {
    let (mut texts, mut sums) = (Vocabulary::default(), Vec::new());
    for (word, &count) in words.iter().zip(counts) {
        let mut add = |text: &str| {
            let number = texts.intern(text) as usize;
            sums.resize(texts.count(), 0);
            sums[number] += count;
        };
        match feature {
            // A short word counts for each length, which favours the short words that are common.
            Feature::Endings(_) => {
                let lower = lower_ending(word);
                (1..=LONGEST_ENDING).for_each(|size| add(suffix(&lower, size)));
            }
            _ if caseless_fingerprint(word) == fingerprint(word) => add(word),
            _ => add(&word.to_lowercase()),
        }
    }
    let mut ranked: Vec<_> = sums.into_iter().map(Reverse).zip(texts.iter()).collect();
    if size < ranked.len() {
        ranked.select_nth_unstable(size);
        ranked.truncate(size);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, text)| text.to_owned()).collect()
}
