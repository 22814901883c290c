//! What IPADIC says of each word besides its costs, in a form that compresses well.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A reading is a byte for each katakana, counted from this, and then one of the two below.
const BEFORE_KATAKANA: u32 = 'ァ' as u32 - 1;
const END: u8 = 0;
/// The reading goes on with the kana that the word ends in, so a verb's forms all store the same.
const END_AS_WRITTEN: u8 = 255;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Entries {
    pub(super) kinds: Vec<Kind>,
    /// Each word's kind.
    pub(super) words: Vec<u16>,
    readings: Vec<u8>,
    #[serde(skip)]
    numbers: HashMap<Kind, u16>,
}

/// What many words share.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kind {
    /// One of [`tagloom_doc::built_in::IPADIC`].
    pub pos: String,
    /// Such as 連用形. Empty for a word that does not inflect.
    pub inflection: String,
    /// The base form is the word without this many bytes, and with `ending`.
    cut: u8,
    ending: String,
}

impl Kind {
    pub(super) fn base_form(&self, word: &str) -> Option<String> {
        let stem = word.get(..word.len().checked_sub(self.cut.into())?)?;
        (self.cut > 0 || !self.ending.is_empty()).then(|| [stem, &self.ending].concat())
    }
}

impl Entries {
    /// The number of the kind of a word with these features: IPADIC's columns after the cost.
    pub fn kind(&mut self, word: &str, features: &[&str]) -> u16 {
        let given = |index: usize| features.get(index).copied().filter(|&cell| cell != "*");
        let base = given(6).unwrap_or(word);
        let shared = word.chars().zip(base.chars()).take_while(|(a, b)| a == b);
        let shared: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
        let kind = Kind {
            pos: (0..4).filter_map(given).collect::<Vec<_>>().join("-"),
            inflection: given(5).unwrap_or_default().to_owned(),
            cut: (word.len() - shared) as u8,
            ending: base[shared..].to_owned(),
        };
        *self.numbers.entry(kind).or_insert_with_key(|kind| {
            self.kinds.push(kind.clone());
            (self.kinds.len() - 1) as u16
        })
    }

    /// Adds the lexicon's next word.
    pub fn push(&mut self, word: &str, features: &[&str]) {
        let kind = self.kind(word, features);
        self.words.push(kind);
        let is_katakana = |reading: &&str| reading.chars().all(|c| matches!(c, 'ァ'..='ー'));
        let reading = features.get(7).copied().filter(is_katakana).unwrap_or_default();
        let written: String = final_kana(word).collect();
        let (stem, end) =
            reading.strip_suffix(&written).map_or((reading, END), |stem| (stem, END_AS_WRITTEN));
        self.readings.extend(stem.chars().map(|kana| (kana as u32 - BEFORE_KATAKANA) as u8));
        self.readings.push(end);
    }

    pub(super) fn reading_starts(&self) -> Vec<u32> {
        let ends =
            (1..).zip(&self.readings).filter(|(_, byte)| [END, END_AS_WRITTEN].contains(byte));
        [0].into_iter().chain(ends.map(|(after, _)| after)).collect()
    }

    pub(super) fn reading(&self, stored: Range<usize>, word: &str) -> Option<String> {
        let (&end, stem) = self.readings[stored].split_last()?;
        let stem =
            stem.iter().filter_map(|&byte| char::from_u32(BEFORE_KATAKANA + u32::from(byte)));
        let written = final_kana(if end == END { "" } else { word });
        Some(stem.chain(written).collect::<String>()).filter(|reading| !reading.is_empty())
    }
}

/// The kana that a word ends in, as katakana.
fn final_kana(word: &str) -> impl Iterator<Item = char> {
    let stem = word.trim_end_matches(|c| matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヶ' | 'ー'));
    word[stem.len()..].chars().map(|kana| match kana {
        'ぁ'..='ゖ' => char::from_u32(kana as u32 + ('ァ' as u32 - 'ぁ' as u32)).unwrap_or(kana),
        _ => kana,
    })
}
