//! Changes to a project's records that are to be made all together.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Damage;
use super::record::{decode, encode};

/// Some of one project's records, by key.
pub type Records = BTreeMap<String, Vec<u8>>;

/// Ranges of keys to delete, and then records to put.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Writes {
    cleared: Vec<Range<String>>,
    records: BTreeMap<String, ByteBuf>,
}

impl Writes {
    /// As one file, which the page can hold without reading it.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn from_bytes(bytes: &Vec<u8>) -> Result<Self, Damage> {
        decode("undo", Some(bytes))
    }

    pub fn is_empty(&self) -> bool {
        self.cleared.is_empty() && self.records.is_empty()
    }

    pub fn cleared(&self) -> &[Range<String>] {
        &self.cleared
    }

    pub fn records(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.records.iter().map(|(key, bytes)| (key.as_str(), bytes.as_slice()))
    }

    pub fn put(&mut self, key: String, bytes: Vec<u8>) {
        self.records.insert(key, bytes.into());
    }

    pub fn clear(&mut self, keys: Range<String>) {
        self.records.extract_if(keys.clone(), |_, _| true).for_each(drop);
        self.cleared.push(keys);
    }

    /// Adds writes that come after these.
    pub fn extend(&mut self, later: Self) {
        later.cleared.into_iter().for_each(|keys| self.clear(keys));
        self.records.extend(later.records);
    }

    /// Brings stored records, read from the range `keys`, to what they would be after these writes.
    pub fn overlay(&self, keys: &Range<String>, records: &mut Records) {
        for cleared in &self.cleared {
            records.extract_if(cleared.clone(), |_, _| true).for_each(drop);
        }
        records.extend(
            self.records.range(keys.clone()).map(|(key, bytes)| (key.clone(), bytes.to_vec())),
        );
    }
}

impl From<Records> for Writes {
    fn from(records: Records) -> Self {
        Self {
            cleared: Vec::new(),
            records: records.into_iter().map(|(key, bytes)| (key, bytes.into())).collect(),
        }
    }
}
