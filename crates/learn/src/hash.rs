//! 64-bit stand-ins for strings and tuples of strings, so that tagging compares no text.
//!
//! Unlike the usual fast hashes they need no 128-bit product, which WebAssembly lacks, and they are
//! the same on every target. Model files of the live learner hold them, so they must not change.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The hash of a property's text.
pub type Value = u64;
/// The hash of a pattern and its values.
pub type Key = u64;

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
pub fn extend(key: Key, value: Value) -> Key {
    let product = (key ^ value).wrapping_mul(ODD);
    product ^ (product >> 32)
}

#[inline(always)]
pub fn of_text(text: &str) -> Value {
    let bytes = text.as_bytes();
    let length = bytes.len();
    let mut hash = (length as u64 + 1).wrapping_mul(ODD);
    // The last read overlaps earlier ones instead of looping over single bytes.
    let tail = if let Some(last) = bytes.last_chunk::<8>() {
        for chunk in bytes[..length - 1].as_chunks::<8>().0 {
            hash = extend(hash, u64::from_le_bytes(*chunk));
        }
        u64::from_le_bytes(*last)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last))
    } else if length > 0 {
        u64::from(bytes[0]) << 16 | u64::from(bytes[length / 2]) << 8 | u64::from(bytes[length - 1])
    } else {
        0
    };
    extend(extend(hash, tail), 0)
}

/// A map whose keys are hashes already.
pub type ByHash<T> = HashMap<u64, T, BuildHasherDefault<Unchanged>>;

#[derive(Default)]
pub struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| extend(hash, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}
