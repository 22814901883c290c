//! WordNet 3.0, cut into pieces that are fetched as look-ups need them.
//!
//! A word's entry holds all that is shown of its senses, and the pieces go by the first letters of
//! words. So most look-ups read one piece, whatever the word's ending.

mod compile;
mod forms;
mod piece;
mod sense;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::compile::{SOURCE_FILES, compile};
pub use self::forms::Lemmatiser;
use self::piece::Entry;
pub use self::piece::{Piece, PieceId};
pub use self::sense::{Part, Sense, Synset};

/// WordNet's longest entry has 71 characters.
const MAX_WORD_BYTES: usize = 100;

/// The senses of one word that the word looked up is a form of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub base: String,
    pub part: Part,
    pub senses: Vec<Sense>,
}

/// The pieces that have been fetched.
#[derive(Default)]
pub struct WordNet(BTreeMap<PieceId, Piece>);

impl WordNet {
    pub fn add(&mut self, id: PieceId, piece: Piece) {
        self.0.insert(id, piece);
    }

    /// The senses of a word or phrase, inflected or not, or else a piece to add before asking again.
    pub fn look_up(&self, typed: &str) -> Result<Vec<Reading>, PieceId> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        let key = words.join("_").to_lowercase().replace('’', "'");
        if key.is_empty() || key.len() > MAX_WORD_BYTES {
            return Ok(Vec::new());
        }
        let missing = Cell::new(None);
        let entry = |key: &str| -> Option<&Entry> {
            let id = PieceId::of(key);
            // Only the first, since what is looked for next may depend on what that one holds.
            missing.set(missing.get().or((!self.0.contains_key(&id)).then_some(id)));
            self.0.get(&id)?.entry(key)
        };
        let mut seen = BTreeSet::new();
        let readings = forms::readings(&key, &entry).into_iter().filter_map(|(part, base)| {
            let senses = entry(&base)?.senses.iter();
            let senses =
                senses.filter(|sense| sense.part == part && seen.insert(&sense.synset.name));
            let senses: Vec<Sense> = senses.cloned().collect();
            (!senses.is_empty()).then(|| Reading { base: base.replace('_', " "), part, senses })
        });
        let readings = readings.collect();
        missing.get().map_or(Ok(readings), Err)
    }
}
