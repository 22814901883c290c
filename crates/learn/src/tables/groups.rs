//! Items grouped by a small number that each has.

#[derive(Debug, Clone)]
pub struct Groups<T = u32> {
    starts: Vec<u32>,
    members: Vec<T>,
}

impl Groups {
    /// The positions of a list of keys. Those whose key is `count` or more are in no group.
    pub fn new(keys: impl Iterator<Item = u32> + Clone, count: usize) -> Self {
        Self::sort(keys.zip(0..).filter(move |&(key, _)| (key as usize) < count), count)
    }
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort by keys below `count`, which keeps the order of equals.
    pub fn sort(items: impl Iterator<Item = (u32, T)> + Clone, count: usize) -> Self {
        let mut starts = vec![0_u32; count + 2];
        items.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut members = vec![T::default(); starts[count + 1] as usize];
        items.for_each(|(key, item)| {
            let next = &mut starts[key as usize + 1];
            members[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, members }
    }

    /// Empty for a key that is out of range.
    #[inline]
    pub fn of(&self, key: u32) -> &[T] {
        match self.starts.get(key as usize..) {
            Some(&[start, end, ..]) => &self.members[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.starts.len() as u32 - 1).map(|key| self.of(key))
    }

    /// One group after another.
    pub fn into_members(self) -> Vec<T> {
        self.members
    }
}
