//! Counts of small numbers, which take as long to read and clear as there are distinct ones.

#[derive(Debug, Clone, Default)]
pub struct Histogram {
    counts: Vec<u32>,
    /// Its first `distinct` are the numbers whose count is not zero.
    seen: Vec<u32>,
    distinct: usize,
}

impl Histogram {
    /// For numbers below `limit`.
    pub fn new(limit: usize) -> Self {
        let mut histogram = Self::default();
        histogram.widen(limit);
        histogram
    }

    #[inline]
    pub fn widen(&mut self, limit: usize) {
        if self.seen.len() <= limit {
            self.counts.resize(limit, 0);
            self.seen.resize(limit + 1, 0);
        }
    }

    #[inline]
    pub fn add(&mut self, numbers: &[u32]) {
        let (counts, seen) = (&mut self.counts[..], &mut self.seen[..]);
        self.distinct = numbers.iter().fold(self.distinct, |distinct, &number| {
            let count = counts[number as usize];
            counts[number as usize] = count + 1;
            // The place is kept only for a new number, with no branch to mispredict.
            seen[distinct] = number;
            distinct + usize::from(count == 0)
        });
    }

    /// Takes each number with its count, in order of appearance. Use it to the end.
    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let (seen, counts) = (&self.seen[..std::mem::take(&mut self.distinct)], &mut self.counts);
        seen.iter().map(|&number| (number, std::mem::take(&mut counts[number as usize])))
    }
}
