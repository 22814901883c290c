//! How often each word is in the window of each other. Only the pairs that occur are stored.

use super::words::Words;
use crate::table::counting_sort;
use crate::view::View;
use crate::{MAX_WINDOW, Refusal, Summary, Weight, Window};

/// At 8 bytes each, more would leave too little of a worker's memory to use them.
const MAX_PAIRS: usize = 100_000_000;
/// Nearly every cell holds a count below this, whose logarithm is looked up.
const SMALL_COUNTS: u32 = 256;

pub(crate) struct Matrix {
    pub window: Window,
    pub words: Words,
    /// Each row's columns and counts, in no order.
    rows: Vec<Box<[(u32, u32)]>>,
    pairs: usize,
    /// The sum of each row, and of them all.
    pub sums: Vec<f64>,
    pub total: f64,
    log_sums: Vec<f64>,
    log_counts: Vec<f64>,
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
        let (windows, starts) = counting_sort(windows, words.len());

        let (mut counts, mut columns) = (vec![0_u32; words.len()], vec![0_u32; words.len() + 1]);
        let (mut rows, mut sums, mut pairs) = (Vec::with_capacity(words.len()), Vec::new(), 0);
        for (id, edges) in starts.windows(2).enumerate() {
            let own = &windows[edges[0] as usize..edges[1] as usize];
            let mut seen = 0;
            for &(start, end) in own {
                for &other in &ids[start as usize..end as usize] {
                    let count = &mut counts[other as usize];
                    // The place is kept only for a new column, with no branch to mispredict.
                    columns[seen] = other;
                    seen += usize::from(*count == 0);
                    *count += 1;
                }
            }
            // Each window held its own middle word.
            counts[id] -= own.len() as u32;
            if counts[id] == 0 {
                let place = columns.iter().position(|&column| column as usize == id);
                seen -= 1;
                columns.swap(place.expect("every word has a window"), seen);
            }
            let take = |&column: &u32| (column, std::mem::take(&mut counts[column as usize]));
            let row: Box<[(u32, u32)]> = columns[..seen].iter().map(take).collect();
            sums.push(row.iter().map(|cell| u64::from(cell.1)).sum::<u64>() as f64);
            rows.push(row);
            pairs += seen;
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
