//! From an attribute's key to its weights, with as few cache misses and surprising branches as can be.

use fearless_simd::u32x4;

use crate::features::Plan;
use crate::hash::Key;
use crate::simd::*;
use crate::{Error, Model};

/// Weights that an attribute with few of them holds in one piece.
const PIECE: usize = 4;
/// Marks a place in `dense` rather than in `sparse`.
const DENSE: u32 = 1 << 31;
/// Marks the last lane of a piece that another follows.
const MORE: u16 = 1 << 15;

#[derive(Debug)]
pub(crate) struct Weights {
    /// A hash table for each pattern, so that the small ones stay in the processor's cache.
    tables: Vec<Table>,
    /// Whole stretches of scores, for attributes with many weights.
    dense: Vec<IntBlock>,
    sparse: Vec<Piece>,
}

#[derive(Debug)]
struct Table {
    buckets: Vec<Bucket>,
    /// The length of the pattern's stretch.
    blocks: u32,
}

/// The high half of a key chooses the bucket and the low half is checked. A full bucket spills
/// into the next.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    /// Zero where empty.
    checks: [u32; 4],
    places: [u32; 4],
}

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(16))]
struct Piece {
    lanes: [u16; PIECE],
    weights: [i16; PIECE],
}

#[derive(Debug, Clone, Copy, Default)]
struct Hit {
    place: u32,
    blocks: u32,
    /// The block of the scores at which the stretch starts.
    target: usize,
}

/// Attributes that were found and are yet to be added. Finding them all first lets the processor
/// wait for many buckets at once.
#[derive(Debug, Default)]
pub(crate) struct Hits {
    dense: Vec<Hit>,
    sparse: Vec<Hit>,
    dense_count: usize,
    sparse_count: usize,
}

impl Hits {
    /// Starts again, with room for this many look-ups.
    #[inline(always)]
    pub fn reset(&mut self, look_ups: usize) {
        if self.dense.len() < look_ups {
            self.dense.resize(look_ups, Hit::default());
            self.sparse.resize(look_ups, Hit::default());
        }
        (self.dense_count, self.sparse_count) = (0, 0);
    }
}

impl Table {
    #[inline(always)]
    fn locate(&self, key: Key) -> (usize, u32) {
        ((((key >> 32) * self.buckets.len() as u64) >> 32) as usize, key as u32 | 1)
    }

    fn insert(&mut self, key: Key, place: u32) {
        let (mut index, check) = self.locate(key);
        loop {
            let bucket = &mut self.buckets[index];
            if let Some(free) = bucket.checks.iter().position(|&check| check == 0) {
                (bucket.checks[free], bucket.places[free]) = (check, place);
                return;
            }
            index = (index + 1) % self.buckets.len();
        }
    }

    /// The place of the key's weights, or zero.
    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, key: Key) -> u32 {
        let (mut index, check) = self.locate(key);
        loop {
            let bucket = &self.buckets[index];
            let found =
                u32x4::load_array_ref(simd, &bucket.checks).simd_eq(check).to_bitmask() as u32;
            // With no match this reads the last place, which is zero unless the bucket is full.
            let place = bucket.places[(found | 8).trailing_zeros() as usize & 3];
            if (found != 0) | (place == 0) {
                return place;
            }
            index = if index + 1 == self.buckets.len() { 0 } else { index + 1 };
        }
    }
}

impl Weights {
    pub fn new(model: &Model, plan: &Plan) -> Result<Self, Error> {
        let labels = model.labels();
        let tables = plan.patterns.iter().enumerate().map(|(index, pattern)| Table {
            buckets: vec![Bucket::default(); model.attribute_count(index) * 2 / 3 + 2],
            blocks: (pattern.rows.len() * labels.blocks()) as u32,
        });
        // Place zero means "absent", so it holds nothing.
        let mut all =
            Self { tables: tables.collect(), dense: Vec::new(), sparse: vec![Piece::default()] };
        let slots = plan.patterns.iter().map(|pattern| pattern.rows.len()).max().unwrap_or(0);
        let lanes: Vec<u16> = (0..slots)
            .flat_map(|slot| {
                (0..labels.count()).map(move |label| (slot * labels.stride() + label) as u16)
            })
            .collect();
        model.for_each_attribute(plan, |pattern, key, weights| {
            let blocks = all.tables[pattern].blocks as usize;
            let place = if weights.len() > PIECE && weights.len() * 2 >= blocks {
                let start = all.dense.len();
                all.dense.resize(start + blocks, [0; LANES]);
                for &(cell, weight) in weights {
                    all.dense[start..].as_flattened_mut()[usize::from(lanes[usize::from(cell)])] =
                        weight;
                }
                start as u32 | DENSE
            } else {
                let start = all.sparse.len();
                for (index, weights) in weights.chunks(PIECE).enumerate() {
                    if index > 0 {
                        all.sparse[start + index - 1].lanes[PIECE - 1] |= MORE;
                    }
                    // Spare lanes add zero, each to a cell of its own so as not to wait for another.
                    let mut piece = Piece { lanes: [0, 1, 2, 3], weights: [0; PIECE] };
                    for (index, &(cell, weight)) in weights.iter().enumerate() {
                        (piece.lanes[index], piece.weights[index]) =
                            (lanes[usize::from(cell)], weight);
                    }
                    all.sparse.push(piece);
                }
                start as u32
            };
            all.tables[pattern].insert(key, place);
        });
        if all.dense.len().max(all.sparse.len()) >= DENSE as usize {
            return Err(Error::TooLarge("the model"));
        }
        Ok(all)
    }

    /// Notes the attribute's weights, if it has any, for adding at block `target`.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, pattern: usize, key: Key, target: usize, hits: &mut Hits) {
        let table = &self.tables[pattern];
        let place = table.find(simd, key);
        let hit = Hit { place: place & !DENSE, blocks: table.blocks, target };
        // Writing to both lists and counting in one or neither avoids a branch.
        hits.dense[hits.dense_count] = hit;
        hits.sparse[hits.sparse_count] = hit;
        hits.dense_count += usize::from(place >= DENSE);
        hits.sparse_count += usize::from(place.cast_signed() > 0);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&self, simd: S, hits: &Hits, scores: &mut [IntBlock]) {
        for hit in &hits.sparse[..hits.sparse_count] {
            let scores = scores[hit.target..].as_flattened_mut();
            for piece in &self.sparse[hit.place as usize..] {
                for (lane, weight) in piece.lanes.into_iter().zip(piece.weights) {
                    let score = &mut scores[usize::from(lane & !MORE)];
                    *score = score.wrapping_add(weight);
                }
                if piece.lanes[PIECE - 1] & MORE == 0 {
                    break;
                }
            }
        }
        for hit in &hits.dense[..hits.dense_count] {
            add_ints(
                simd,
                &mut scores[hit.target..],
                &self.dense[hit.place as usize..][..hit.blocks as usize],
            );
        }
    }
}
