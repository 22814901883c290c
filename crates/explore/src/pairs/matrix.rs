//! How often each word is in the window of each other. Only the pairs that occur are stored.

use tagloom_learn::tables::{Groups, Histogram};

use super::words::Words;
use crate::view::View;
use crate::{MAX_WINDOW, Refusal, Summary, Weight, Window};

/// At 8 bytes each, more would leave too little of a worker's memory to use them.
const MAX_PAIRS: usize = 100_000_000;
/// Nearly every cell holds a count below this, whose logarithm is looked up.
const SMALL_COUNTS: u32 = 256;
/// Windows are read this many at a time, and in pieces of this many words.
const BATCH: usize = 128;
const PIECE: usize = 12;

pub(crate) struct Matrix {
    pub window: Window,
    pub words: Words,
    /// Each row's columns and counts, in no order.
    rows: Vec<Vec<(u32, u32)>>,
    pairs: usize,
    /// The sum of each row, and of them all.
    pub sums: Vec<f64>,
    pub total: f64,
    log_sums: Vec<f64>,
    log_counts: Vec<f64>,
}

/// The words of some windows, end to end. They lie all over a large text, and with nothing else to
/// do and no length to foresee, the processor waits for many of them at once.
fn gather<'a>(ids: &[u32], windows: &[(u32, u32)], near: &'a mut [u32]) -> &'a [u32] {
    let mut length = 0;
    for &(start, end) in windows {
        let (start, end) = (start as usize, end as usize);
        for at in (start..end).step_by(PIECE) {
            let target = &mut near[length + at - start..][..PIECE];
            match ids[at..].first_chunk::<PIECE>() {
                Some(piece) => target.copy_from_slice(piece),
                None => target[..end - at].copy_from_slice(&ids[at..end]),
            }
        }
        length += end - start;
    }
    &near[..length]
}

impl Matrix {
    /// Sorts the windows by their middle word, and then adds up one row at a time in a dense array.
    /// No pair is ever hashed or sorted.
    pub fn new(view: &View, window: Window) -> Result<Self, Refusal> {
        let words = Words::new(view, window.across_sentences);
        let (ids, reach) = (&words.ids, window.reach.min(MAX_WINDOW));
        let windows = words.runs().flat_map(|run| {
            let (first, end) = (run.start, run.end);
            run.map(move |at| {
                (
                    ids[at],
                    (first.max(at.saturating_sub(reach)) as u32, end.min(at + reach + 1) as u32),
                )
            })
        });
        let windows = Groups::sort(windows, words.len());

        let mut histogram = Histogram::new(words.len());
        let mut near = vec![0; BATCH * (2 * reach + 1) + PIECE];
        let (mut rows, mut sums, mut pairs) = (Vec::with_capacity(words.len()), Vec::new(), 0);
        for (own, id) in windows.iter().zip(0..) {
            for batch in own.chunks(BATCH) {
                histogram.add(gather(ids, batch, &mut near));
            }
            let mut row = Vec::from_iter(histogram.drain());
            // Each window held its own middle word.
            let middle = row.iter().position(|cell| cell.0 == id).expect("every word has a window");
            row[middle].1 -= own.len() as u32;
            if row[middle].1 == 0 {
                row.swap_remove(middle);
            }
            sums.push(row.iter().map(|cell| u64::from(cell.1)).sum::<u64>() as f64);
            pairs += row.len();
            rows.push(row);
            if pairs > MAX_PAIRS {
                return Err(Refusal::TooManyPairs);
            }
        }
        let total: f64 = sums.iter().sum();
        Ok(Self {
            log_sums: sums.iter().map(|sum| (sum / total.sqrt()).log2()).collect(),
            log_counts: (0..SMALL_COUNTS).map(|count| f64::from(count).log2()).collect(),
            window,
            words,
            rows,
            pairs,
            sums,
            total,
        })
    }

    /// A row's columns and values, less those that are zero.
    pub fn weighted(&self, row: usize, weight: Weight) -> impl Iterator<Item = (usize, f64)> {
        let own = self.log_sums[row];
        let cells = self.rows[row].iter().map(move |&(column, count)| {
            let (column, exact) = (column as usize, f64::from(count));
            if weight == Weight::Count {
                return (column, exact);
            }
            // log(count · total / (row's sum · column's sum))
            let log = self.log_counts.get(count as usize).copied().unwrap_or_else(|| exact.log2());
            (column, log - (own + self.log_sums[column]))
        });
        // Rounding must not turn a PMI of exactly zero into a cell.
        cells.filter(|cell| cell.1 > 1e-12)
    }

    pub fn summary(&self) -> Summary {
        Summary { pairs: self.pairs, ..self.words.summary() }
    }
}
