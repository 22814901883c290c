//! What naive Bayes and the decision tree can ask of a word or a text.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{prefix, suffix};
use crate::Error;
use crate::vocabulary::{UNKNOWN, Vocabulary};

const MAX_FEATURES: usize = 32;
const MAX_FLAGS: u32 = 100_000;
const LONGEST_ENDING: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    /// So many last letters.
    Suffix(u32),
    Prefix(u32),
    Length,
    Word,
    PreviousWord,
    NextWord,
    /// The right one in training, and the tagger's own afterwards.
    PreviousTag,
    /// Yes or no for each of so many commonest endings of up to three letters, in lower case.
    Endings(u32),
    /// Yes or no for each of so many commonest words, in lower case.
    Words(u32),
}

impl Feature {
    const PLAIN: [(&str, Self); 5] = [
        ("length", Self::Length),
        ("word", Self::Word),
        ("previous-word", Self::PreviousWord),
        ("next-word", Self::NextWord),
        ("previous-tag", Self::PreviousTag),
    ];

    /// Whether each of its values is a question of its own. Any other has exactly one value.
    pub fn is_flags(self) -> bool {
        matches!(self, Self::Endings(_) | Self::Words(_))
    }

    pub fn needs_neighbours(self) -> bool {
        matches!(self, Self::PreviousWord | Self::NextWord | Self::PreviousTag)
    }

    /// How many values [`Values::of_word`] gives for it.
    pub(super) fn slots(self) -> usize {
        match self {
            Self::PreviousTag | Self::Words(_) => 0,
            Self::Endings(_) => LONGEST_ENDING,
            _ => 1,
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Suffix(size) => write!(formatter, "suffix{size}"),
            Self::Prefix(size) => write!(formatter, "prefix{size}"),
            Self::Endings(count) => write!(formatter, "endings{count}"),
            Self::Words(count) => write!(formatter, "words{count}"),
            plain => {
                let mut named = Self::PLAIN.iter().filter(|(_, feature)| feature == plain);
                named.try_for_each(|(name, _)| formatter.write_str(name))
            }
        }
    }
}

impl FromStr for Feature {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let sized = |stem| text.strip_prefix(stem)?.parse().ok();
        (Self::PLAIN.iter().find(|(name, _)| *name == text).map(|&(_, feature)| feature))
            .or(sized("suffix").map(Self::Suffix))
            .or(sized("prefix").map(Self::Prefix))
            .or(sized("endings").map(Self::Endings))
            .or(sized("words").map(Self::Words))
            .ok_or_else(|| Error::Feature(text.chars().take(80).collect()))
    }
}

/// A feature with a value.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fact {
    pub feature: Feature,
    pub value: String,
    /// False for the lack of an ending or a word.
    pub holds: bool,
}

/// Numbers every value of every feature.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Values {
    pub features: Vec<Feature>,
    /// Each starts with the index of its feature, as a character.
    keys: Vocabulary,
    /// Whether values that are met get numbers, as they do in training.
    #[serde(skip)]
    pub is_open: bool,
    #[serde(skip)]
    key: String,
}

impl Values {
    /// `counts` has the words to choose the commonest words and endings from.
    pub fn new<'a>(
        features: &[Feature],
        counts: impl Iterator<Item = (&'a str, u32)> + Clone,
    ) -> Result<Self, Error> {
        let mut features = features.to_vec();
        features.sort_unstable();
        features.dedup_by(|a, b| {
            a == b || (a.is_flags() && std::mem::discriminant(a) == std::mem::discriminant(b))
        });
        if features.is_empty() {
            return Err(Error::NoFeatures);
        }
        Error::require(features.len() <= MAX_FEATURES, "the number of features", "at most 32")?;
        let mut values =
            Self { features, keys: Vocabulary::default(), is_open: true, key: String::new() };
        for (index, feature) in values.features.clone().into_iter().enumerate() {
            let (Feature::Suffix(size)
            | Feature::Prefix(size)
            | Feature::Endings(size)
            | Feature::Words(size)) = feature
            else {
                continue;
            };
            Error::require(
                (1..=MAX_FLAGS).contains(&size),
                "a feature's number",
                "from 1 to 100,000",
            )?;
            if feature.is_flags() {
                for text in commonest(feature, counts.clone()).iter().take(size as usize) {
                    values.set_key(index, text);
                    values.keys.intern(&values.key);
                }
            }
        }
        Ok(values)
    }

    fn set_key(&mut self, feature: usize, text: &str) {
        self.key.clear();
        self.key.push(char::from(feature as u8));
        self.key.push_str(text);
    }

    /// The number of a value of the feature with this index, or [`UNKNOWN`].
    pub fn number(&mut self, feature: usize, text: &str) -> u32 {
        self.set_key(feature, text);
        if self.is_open && !self.features[feature].is_flags() {
            self.keys.intern(&self.key)
        } else {
            self.keys.number(&self.key)
        }
    }

    /// Adds what a word brings to each feature's [slots](Feature::slots), wherever it stands.
    pub fn of_word(&mut self, word: &str, values: &mut Vec<u32>) {
        for index in 0..self.features.len() {
            match self.features[index] {
                Feature::Suffix(size) => {
                    values.push(self.number(index, suffix(word, size as usize)))
                }
                Feature::Prefix(size) => {
                    values.push(self.number(index, prefix(word, size as usize)))
                }
                Feature::Length => {
                    values.push(self.number(index, &word.chars().count().to_string()))
                }
                Feature::Word | Feature::PreviousWord | Feature::NextWord => {
                    values.push(self.number(index, word));
                }
                Feature::Endings(_) => {
                    let (end, lower) = (values.len() + LONGEST_ENDING, lower_ending(word));
                    values.extend(endings(&lower).map(|ending| self.number(index, ending)));
                    values.resize(end, UNKNOWN);
                }
                Feature::PreviousTag | Feature::Words(_) => {}
            }
        }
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

    pub fn is_valid(&self) -> bool {
        let has_feature = |key: &str| {
            key.bytes().next().is_some_and(|index| usize::from(index) < self.features.len())
        };
        self.features.len() <= MAX_FEATURES && self.keys.iter().all(has_feature)
    }
}

fn lower_ending(word: &str) -> std::borrow::Cow<'_, str> {
    let ending = suffix(word, LONGEST_ENDING);
    if ending.contains(char::is_uppercase) { ending.to_lowercase().into() } else { ending.into() }
}

fn endings(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().rev().take(LONGEST_ENDING).map(|(start, _)| &word[start..])
}

/// The endings or the words, commonest first, and then by code point.
fn commonest<'a>(feature: Feature, words: impl Iterator<Item = (&'a str, u32)>) -> Vec<String> {
    let (mut texts, mut counts) = (Vocabulary::default(), Vec::new());
    for (word, count) in words {
        let mut add = |text: &str| {
            let number = texts.intern(text) as usize;
            counts.resize(texts.count(), 0);
            counts[number] += count;
        };
        match feature {
            // A short word counts for each length, which favours the short words that are common.
            Feature::Endings(_) => {
                let lower = lower_ending(word);
                (1..=LONGEST_ENDING).for_each(|size| add(suffix(&lower, size)));
            }
            _ => add(&word.to_lowercase()),
        }
    }
    let mut ranked: Vec<_> = counts.into_iter().map(Reverse).zip(texts.iter()).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, text)| text.to_owned()).collect()
}
