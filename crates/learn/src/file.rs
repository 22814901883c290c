//! What model and lexicon files share: a header with a version and a checksum, and word lists.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

/// A file is eight bytes of magic, a version and the body's CRC-32 (both 32-bit little-endian),
/// then the body in postcard.
pub struct FileFormat {
    /// What messages call such a file.
    pub kind: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
}

impl FileFormat {
    pub fn write(&self, body: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_stdvec(body).expect("plain data can be written to memory");
        let checksum = crc32fast::hash(&body);
        [&self.magic[..], &self.version.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }

    /// The body and its checksum.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<(T, u32), Error> {
        let rest = bytes.strip_prefix(self.magic).ok_or(Error::WrongFile(self.kind))?;
        let (version, rest) = rest.split_first_chunk().ok_or(self.damaged())?;
        let found = u32::from_le_bytes(*version);
        if found != self.version {
            return Err(Error::Version { kind: self.kind, found, supported: self.version });
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(self.damaged())?;
        let checksum = u32::from_le_bytes(*checksum);
        if checksum != crc32fast::hash(body) {
            return Err(self.damaged());
        }
        Ok((postcard::from_bytes(body).map_err(|_| self.damaged())?, checksum))
    }

    pub fn damaged(&self) -> Error {
        Error::Damaged(self.kind)
    }
}

/// Sorted strings, each stored as what it adds to a prefix of the one before.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WordList {
    shared: Vec<u8>,
    added: Vec<u32>,
    text: String,
}

impl WordList {
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        let mut previous = "";
        for word in words {
            let common = word.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
            let shared = word.floor_char_boundary(common.min(u8::MAX.into()));
            list.shared.push(shared as u8);
            list.added.push((word.len() - shared) as u32);
            list.text.push_str(&word[shared..]);
            previous = word;
        }
        list
    }

    pub fn count(&self) -> usize {
        self.shared.len()
    }

    /// Applies `convert` to each word, or gives `None` if the list is malformed.
    pub fn map<T>(&self, mut convert: impl FnMut(&str) -> T) -> Option<Vec<T>> {
        let mut converted = Vec::with_capacity(self.count());
        let (mut word, mut rest) = (String::new(), self.text.as_str());
        for (&shared, &added) in self.shared.iter().zip(&self.added) {
            let (ending, after) = rest.split_at_checked(added as usize)?;
            word.truncate(word.get(..shared.into())?.len());
            word.push_str(ending);
            converted.push(convert(&word));
            rest = after;
        }
        (converted.len() == self.count()).then_some(converted)
    }
}
