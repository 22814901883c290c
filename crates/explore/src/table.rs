//! Sorting and paging rows, of which only those on the page are ever made.

use std::cmp::Ordering;
use std::ops::Range;

use crate::{Page, Pattern, Row};

/// Rows by their number, which goes by first appearance.
pub(crate) struct Table<'a> {
    pub len: usize,
    pub columns: usize,
    pub value: &'a dyn Fn(usize, usize) -> f64,
    pub name: &'a dyn Fn(usize) -> String,
    pub pattern: &'a dyn Fn(usize) -> Pattern,
}

impl Table<'_> {
    pub fn row(&self, row: usize) -> Row {
        let values = (0..self.columns).map(|column| (self.value)(row, column)).collect();
        Row { name: (self.name)(row), values, pattern: (self.pattern)(row) }
    }

    pub fn page(&self, Page { rows, sort }: &Page) -> Vec<Row> {
        let directed = |order: Ordering| if sort.ascending { order } else { order.reverse() };
        let chosen: Vec<usize> = match sort.column.filter(|&column| column < self.columns) {
            Some(column) => {
                let keys = (0..self.len).map(|row| ((self.value)(row, column), row));
                let order = |a: &(f64, usize), b: &(f64, usize)| {
                    directed(a.0.total_cmp(&b.0)).then(a.1.cmp(&b.1))
                };
                sorted_part(keys, rows, order).into_iter().map(|key| key.1).collect()
            }
            None => {
                let keys = (0..self.len).map(|row| ((self.name)(row).to_lowercase(), row));
                let order = |a: &(String, usize), b: &(String, usize)| directed(a.cmp(b));
                sorted_part(keys, rows, order).into_iter().map(|key| key.1).collect()
            }
        };
        chosen.into_iter().map(|row| self.row(row)).collect()
    }
}

/// The items that sorting would put in `part`. It holds no more than twice as many as come up to
/// the part's end, and most items cost one comparison.
pub(crate) fn sorted_part<T>(
    items: impl Iterator<Item = T>,
    part: &Range<usize>,
    order: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let (mut best, mut is_full) = (Vec::new(), false);
    for item in items.take_while(|_| !part.is_empty()) {
        if is_full && order(&item, &best[part.end - 1]).is_ge() {
            continue;
        }
        best.push(item);
        if best.len() / 2 >= part.end {
            best.select_nth_unstable_by(part.end - 1, &order);
            best.truncate(part.end);
            is_full = true;
        }
    }
    best.sort_unstable_by(order);
    best.into_iter().take(part.end).skip(part.start).collect()
}
