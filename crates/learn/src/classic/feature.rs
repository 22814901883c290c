//! What naive Bayes and the decision tree can ask of a word or a text.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

pub(super) const LONGEST_ENDING: usize = 3;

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

    /// The same, or differing only in how many commonest words or endings they take.
    pub fn is_like(self, other: Self) -> bool {
        self == other || (self.is_flags() && discriminant(&self) == discriminant(&other))
    }

    pub fn needs_neighbours(self) -> bool {
        matches!(self, Self::PreviousWord | Self::NextWord | Self::PreviousTag)
    }

    /// How many values a word has of it.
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
