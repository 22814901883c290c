//! A piece of the dictionary, and its file: gzipped postcard.

use std::fmt;
use std::io::{self, Read};

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

use crate::{Part, Sense};

/// Few letters, so that a word's endings seldom move it to another piece.
const LETTERS_THAT_COUNT: usize = 4;

/// Shows as the name of the piece's pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceId {
    Words(u8),
    /// Every single word with none of its senses, for a [`Lemmatiser`](crate::Lemmatiser).
    Lemmas,
}

impl PieceId {
    pub(crate) fn of(key: &str) -> Self {
        let letters = key.split(['_', '-']).flat_map(|word| word.bytes().take(LETTERS_THAT_COUNT));
        // FNV-1a, which unlike the standard hashers is the same on every platform.
        let hash = letters
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self::Words((hash ^ (hash >> 16)) as u8)
    }
}

impl fmt::Display for PieceId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Words(number) => write!(f, "{number:02x}"),
            Self::Lemmas => f.write_str("lemmas"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Whether it is a word of each [`Part`].
    pub parts: [bool; 4],
    /// The words that it is an irregular form of.
    pub irregular: Vec<(Part, String)>,
    pub senses: Vec<Sense>,
}

/// Entries in order of their keys, which are in lower case with `_` for a space.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Piece(pub(crate) Vec<(String, Entry)>);

impl Piece {
    /// Reads what [`Self::to_bytes`] gave, once it has been gzipped.
    pub fn from_pack(bytes: &[u8]) -> io::Result<Self> {
        let mut plain = Vec::new();
        GzDecoder::new(bytes).read_to_end(&mut plain)?;
        postcard::from_bytes(&plain).map_err(io::Error::other)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a piece always serialises")
    }

    pub(crate) fn entry(&self, key: &str) -> Option<&Entry> {
        let index = self.0.binary_search_by(|(other, _)| other.as_str().cmp(key)).ok()?;
        Some(&self.0[index].1)
    }
}
