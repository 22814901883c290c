//! What writes have made out of date, for whoever keeps something worked out from the records.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, Labels, Sentence, TextRange};

use super::{BLOCK_BYTES, Records, Writes, block_key, read_block};

/// More changes than this are not worth listing, and would take the page long to send.
const MOST_LISTED: usize = 5_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stale {
    pub everything: bool,
    /// The labels or the catalogue may be. They are whenever anything else is.
    pub outline: bool,
    /// Those that were replaced or deleted.
    pub documents: BTreeSet<DocumentId>,
    pub blocks: BTreeSet<Block>,
}

/// The sentences that start in one stretch of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Block {
    pub document: DocumentId,
    number: u32,
}

impl Stale {
    pub fn everything() -> Self {
        Self { everything: true, outline: true, ..Self::default() }
    }

    pub fn note(&mut self, writes: &Writes) {
        self.outline |= !writes.is_empty();
        for keys in writes.cleared() {
            if let (Some((first, _)), Some((last, _))) = (parts(&keys.start), parts(&keys.end)) {
                self.documents.extend((first.0..=last.0).map(DocumentId));
            }
        }
        for (document, number) in writes.records().filter_map(|(key, _)| parts(key)) {
            match number {
                Some(number) => self.blocks.insert(Block { document, number }),
                None => self.documents.insert(document),
            };
        }
        if self.everything || self.documents.len() + self.blocks.len() > MOST_LISTED {
            *self = Self::everything();
        }
    }
}

/// The document of a key, and its block if it names one.
fn parts(key: &str) -> Option<(DocumentId, Option<u32>)> {
    let number = |digits| u32::from_str_radix(digits, 16).ok();
    let (id, rest) = key.strip_prefix("doc/")?.split_at_checked(8)?;
    Some((DocumentId(number(id)?), rest.strip_prefix('/').and_then(number)))
}

impl Block {
    pub fn keys(self) -> Range<String> {
        let key = block_key(self.document, self.number);
        key.clone()..key + "\0"
    }

    pub fn stretch(self) -> TextRange {
        TextRange::at((self.number * BLOCK_BYTES).into(), BLOCK_BYTES.into())
    }

    /// Its sentences, unless its record is missing or damaged.
    pub fn read(self, records: &Records, text: &str, labels: &Labels) -> Option<Vec<Sentence>> {
        let (key, bytes) = records.range(self.keys()).next()?;
        read_block(key, bytes, None, text, labels).ok()
    }
}
