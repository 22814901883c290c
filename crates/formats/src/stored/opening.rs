//! Reading a value a record at a time, so that the page can pause between them.

use std::collections::btree_map::Range;

use super::Damage;

/// Something read from records, and the records that had to be left out of it.
#[derive(Debug)]
pub struct Opened<T> {
    pub value: T,
    pub damage: Vec<Damage>,
}

type Add<'r, T> = dyn Fn(&mut T, &str, &Vec<u8>) -> Result<(), Damage> + 'r;

pub struct Opening<'r, T> {
    opened: Opened<T>,
    unread: Range<'r, String, Vec<u8>>,
    add: Box<Add<'r, T>>,
}

impl<'r, T> Opening<'r, T> {
    pub(super) fn new(
        value: T,
        unread: Range<'r, String, Vec<u8>>,
        add: impl Fn(&mut T, &str, &Vec<u8>) -> Result<(), Damage> + 'r,
    ) -> Self {
        Self { opened: Opened { value, damage: Vec::new() }, unread, add: Box::new(add) }
    }

    /// Reads one more record, and says whether there was one.
    pub fn go_on(&mut self) -> bool {
        let Some((key, bytes)) = self.unread.next() else { return false };
        let Opened { value, damage } = &mut self.opened;
        damage.extend((self.add)(value, key, bytes).err());
        true
    }

    pub fn finish(mut self) -> Opened<T> {
        while self.go_on() {}
        self.opened
    }
}
