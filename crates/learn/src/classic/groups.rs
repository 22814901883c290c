//! The positions of a list, grouped by a small number that each has.

#[derive(Debug, Clone)]
pub(super) struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    /// A counting sort. Positions whose key is `count` or more are in no group.
    pub fn new(keys: impl Iterator<Item = u32> + Clone, count: usize) -> Self {
        let keys = keys.map(|key| key as usize).zip(0..).filter(move |&(key, _)| key < count);
        let mut starts = vec![0; count + 2];
        keys.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut members = vec![0; starts[count + 1] as usize];
        for (key, position) in keys {
            members[starts[key + 1] as usize] = position;
            starts[key + 1] += 1;
        }
        starts.pop();
        Self { starts, members }
    }

    /// In ascending order. Empty for a key that is out of range.
    #[inline]
    pub fn of(&self, key: u32) -> &[u32] {
        match self.starts.get(key as usize..) {
            Some(&[start, end, ..]) => &self.members[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.starts.len() as u32 - 1).map(|key| self.of(key))
    }
}
