//! What writes have made out of date, for whoever keeps something worked out from the records.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, Labels, Sentence, TextRange};

use super::{BLOCK_BYTES, Records, Writes, block_key, read_block};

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
        let cleared = writes.cleared().iter().map(|keys| keys.start.as_str());
        for key in cleared.chain(writes.records().map(|(key, _)| key)) {
            let parts = key.strip_prefix("doc/").and_then(|rest| rest.split_once('/'));
            let Some((id, part)) = parts else { continue };
            match [id, part].map(|digits| u32::from_str_radix(digits, 16)) {
                [Ok(id), Ok(number)] => {
                    _ = self.blocks.insert(Block { document: DocumentId(id), number })
                }
                [Ok(id), Err(_)] => _ = self.documents.insert(DocumentId(id)),
                [Err(_), _] => {}
            }
        }
    }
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
