//! Distinct hashes, numbered in order of appearance.
//!
//! In text the common things come early, so they get the first slot that is tried for them, and
//! their hashes lie together in memory. A general hash map has neither advantage.

use crate::simd;

/// Stands for what has no number.
pub const UNKNOWN: u32 = u32::MAX;
/// The least slots for each hash. With fewer, second tries cost more than the memory does.
const ROOM: usize = 4;

#[derive(Debug, Clone)]
pub struct Numbers {
    /// Indices into `hashes`, with linear probing. Zero is empty.
    slots: Vec<u32>,
    /// One that means nothing, and then each number's.
    hashes: Vec<u64>,
}

impl Default for Numbers {
    fn default() -> Self {
        Self { slots: vec![0; 256], hashes: vec![0] }
    }
}

impl Numbers {
    /// The slot that has a hash or would get it, and its number.
    #[inline(always)]
    fn find(&self, hash: u64) -> (usize, u32) {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let index = self.slots[slot];
            // Zero if either is: one branch, which goes the same way for known and unknown.
            if (self.hashes[index as usize] ^ hash).min(index.into()) == 0 {
                return (slot, index.wrapping_sub(1));
            }
            slot += 1;
        }
    }

    /// The hash's number, or [`UNKNOWN`].
    #[inline(always)]
    pub fn get(&self, hash: u64) -> u32 {
        self.find(hash).1
    }

    /// Loads what finding some hashes will read. A table that is too large for the cache is then
    /// waited for once, and not once for each.
    pub fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        let index = |hash| self.slots[hash as usize & (self.slots.len() - 1)];
        simd::fetch(hashes.map(|hash| self.hashes[index(hash) as usize] as u32));
    }

    /// The hash's number. If it is new, `on_new` is called too.
    #[inline(always)]
    pub fn intern(&mut self, hash: u64, on_new: impl FnOnce()) -> u32 {
        match self.find(hash) {
            (slot, UNKNOWN) => {
                on_new();
                self.add(slot, hash)
            }
            (_, number) => number,
        }
    }

    #[cold]
    fn add(&mut self, slot: usize, hash: u64) -> u32 {
        let index = self.hashes.len() as u32;
        self.slots[slot] = index;
        self.hashes.push(hash);
        if self.hashes.len() * ROOM > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            let mask = self.slots.len() - 1;
            for (&hash, index) in self.hashes.iter().zip(0..).skip(1) {
                let mut slot = hash as usize & mask;
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & mask;
                }
                self.slots[slot] = index;
            }
        }
        index - 1
    }
}
