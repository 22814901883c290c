//! From attributes' keys to their weights.
//!
//! The time goes on waiting for memory, so look-ups are gathered and then taken through each stage
//! together: the processor can wait for many short, independent loads at once.

use fearless_simd::u32x4;

use crate::features::Plan;
use crate::hash::Key;
use crate::simd::*;
use crate::{Error, Model};

/// An attribute with few weights is stored in *pieces*: blocks of this many lanes and then as
/// many weights. One with many is stored as a whole stretch of scores.
const PIECE: usize = LANES / 2;
/// Marks the last lane of a piece that another follows.
const MORE: i16 = i16::MIN;
/// Marks the place of a whole stretch.
const DENSE: u32 = 1 << 31;

#[derive(Debug)]
pub(crate) struct Weights {
    /// Each pattern has buckets of its own, so that the small ones stay in the processor's cache.
    tables: Vec<Table>,
    buckets: Vec<Bucket>,
    /// Place zero means "absent", so it holds nothing.
    blocks: Vec<IntBlock>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Table {
    first_bucket: u32,
    buckets: u32,
    /// The length of the pattern's stretch.
    blocks: u32,
}

/// A full bucket spills into the next.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    checks: [u32; 4],
    /// Zero where empty.
    places: [u32; 4],
}

/// A request to add an attribute's weights, if it has any, to some scores.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct LookUp {
    /// Of the bucket, and later of the weights.
    place: u32,
    check: u32,
    blocks: u32,
    /// The block of the scores at which the stretch starts.
    target: u32,
}

impl Table {
    /// The high half of a key chooses the bucket, and the low half is checked.
    #[inline(always)]
    pub fn look_up(self, key: Key, target: usize) -> LookUp {
        let bucket = self.first_bucket + (((key >> 32) * u64::from(self.buckets)) >> 32) as u32;
        LookUp { place: bucket, check: key as u32, blocks: self.blocks, target: target as u32 }
    }
}

impl Weights {
    pub fn new(model: &Model, plan: &Plan) -> Result<Self, Error> {
        let labels = model.labels();
        let mut all = Self { tables: Vec::new(), buckets: Vec::new(), blocks: vec![[0; LANES]] };
        let mut first_bucket = 0;
        for (index, pattern) in plan.patterns.iter().enumerate() {
            let buckets = (model.attribute_count(index) * 2 / 3 + 1) as u32;
            let blocks = (pattern.rows.len() * labels.blocks()) as u32;
            all.tables.push(Table { first_bucket, buckets, blocks });
            first_bucket += buckets;
        }
        all.buckets.resize(first_bucket as usize + 1, Bucket::default());

        let slots = plan.patterns.iter().map(|pattern| pattern.rows.len()).max().unwrap_or(0);
        let lanes_of =
            |slot| (0..labels.count()).map(move |label| (slot * labels.stride() + label) as i16);
        let lanes: Vec<i16> = (0..slots).flat_map(lanes_of).collect();
        model.for_each_attribute(plan, |pattern, key, weights| {
            let look_up = all.tables[pattern].look_up(key, 0);
            let place = all.store(weights, &lanes, look_up.blocks as usize);
            all.insert(look_up, place);
        });
        if all.blocks.len() >= DENSE as usize {
            return Err(Error::TooLarge(t!("training-large-model")));
        }
        Ok(all)
    }

    /// Returns the place. `lanes` has the lane of each cell.
    fn store(&mut self, weights: &[(u16, i16)], lanes: &[i16], stretch: usize) -> u32 {
        let start = self.blocks.len();
        if weights.len() > stretch.max(PIECE) {
            self.blocks.resize(start + stretch, [0; LANES]);
            for &(cell, weight) in weights {
                self.blocks[start..].as_flattened_mut()[lanes[usize::from(cell)] as usize] = weight;
            }
            return start as u32 | DENSE;
        }
        for weights in weights.chunks(PIECE) {
            if let Some(previous) = self.blocks[start..].last_mut() {
                previous[PIECE - 1] |= MORE;
            }
            // Spare lanes add zero, each to a cell of its own so as not to wait for another.
            let mut piece = [0, 1, 2, 3, 0, 0, 0, 0];
            for (index, &(cell, weight)) in weights.iter().enumerate() {
                (piece[index], piece[PIECE + index]) = (lanes[usize::from(cell)], weight);
            }
            self.blocks.push(piece);
        }
        start as u32
    }

    fn insert(&mut self, look_up: LookUp, place: u32) {
        for index in look_up.place as usize.. {
            // The last bucket stays empty, which ends every search.
            if index + 1 == self.buckets.len() {
                self.buckets.push(Bucket::default());
            }
            let bucket = &mut self.buckets[index];
            if let Some(free) = bucket.places.iter().position(|&place| place == 0) {
                (bucket.checks[free], bucket.places[free]) = (look_up.check, place);
                return;
            }
        }
    }

    #[inline(always)]
    pub fn table(&self, pattern: usize) -> Table {
        self.tables[pattern]
    }

    /// The place of the weights, or zero.
    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, look_up: &LookUp) -> u32 {
        let mut index = look_up.place as usize;
        loop {
            let bucket = &self.buckets[index];
            let found =
                u32x4::load_array_ref(simd, &bucket.checks).simd_eq(look_up.check).to_bitmask();
            // With no match this reads the last place, which is zero unless the bucket is full.
            let place = bucket.places[(found as u32 | 8).trailing_zeros() as usize & 3];
            if (found != 0) | (place == 0) {
                return place;
            }
            index += 1;
        }
    }

    /// Carries out the look-ups and empties their list.
    pub fn add<S: Simd>(&self, simd: S, look_ups: &mut Vec<LookUp>, scores: &mut [IntBlock]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let found = self.keep_found(simd, look_ups);
                self.add_found(simd, found, scores);
            },
        );
        look_ups.clear();
    }

    #[inline(always)]
    fn keep_found<'a, S: Simd>(&self, simd: S, look_ups: &'a mut [LookUp]) -> &'a [LookUp] {
        fetch(look_ups.iter().map(|look_up| self.buckets[look_up.place as usize].places[0]));
        let mut kept = 0;
        for index in 0..look_ups.len() {
            // Always writing, and only sometimes counting, avoids a branch that nothing could predict.
            let place = self.find(simd, &look_ups[index]);
            look_ups[kept] = LookUp { place, ..look_ups[index] };
            kept += usize::from(place != 0);
        }
        &look_ups[..kept]
    }

    #[inline(always)]
    fn add_found<S: Simd>(&self, simd: S, found: &[LookUp], scores: &mut [IntBlock]) {
        fetch(found.iter().map(|look_up| {
            let first = look_up.place & !DENSE;
            let last = first + (look_up.blocks - 1) * u32::from(look_up.place >= DENSE);
            (self.blocks[first as usize][0] ^ self.blocks[last as usize][0]) as u32
        }));
        for look_up in found {
            let blocks = &self.blocks[(look_up.place & !DENSE) as usize..];
            let scores = &mut scores[look_up.target as usize..];
            if look_up.place >= DENSE {
                add_ints(simd, scores, &blocks[..look_up.blocks as usize]);
                continue;
            }
            for piece in blocks {
                for index in 0..PIECE {
                    let score = &mut scores.as_flattened_mut()[(piece[index] & !MORE) as usize];
                    *score = score.wrapping_add(piece[PIECE + index]);
                }
                if piece[PIECE - 1] & MORE == 0 {
                    break;
                }
            }
        }
    }
}
