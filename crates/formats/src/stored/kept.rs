//! Named values that a project keeps beside its documents, such as grammars and trained models.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::record::{decode, encode};
use super::{Damage, Records, Writes};

/// A type of which a project keeps any number, each under a name.
pub trait Keepable: Serialize + DeserializeOwned {
    /// Part of every key, so no two types may share it. It holds no `/`.
    const KIND: &'static str;
    /// A large value is not read when its project opens, so it is in no [`Kept`] of the page's.
    /// To list such values, keep a small one under the same name.
    const IS_LARGE: bool = false;

    /// The keys of all values of this type.
    fn keys() -> Range<String> {
        let place = if Self::IS_LARGE { "bulk" } else { "kept" };
        // `0` is the character after `/`.
        format!("{place}/{}/", Self::KIND)..format!("{place}/{}0", Self::KIND)
    }

    /// The one key of the value with this name.
    fn keys_of(name: &str) -> Range<String> {
        let key = Self::keys().start + name;
        key.clone()..key + "\0"
    }
}

/// The keys of the values that are not large. They are among the [`outline_keys`](super::outline_keys).
fn small_keys() -> Range<String> {
    "kept/".to_owned().."kept0".to_owned()
}

/// Kept values as they are stored. Each is decoded when it is asked for.
#[derive(Clone, Debug, Default)]
pub struct Kept(Records);

impl Kept {
    /// Takes the small values out of a project's outline.
    pub fn from_outline(outline: &mut Records) -> Self {
        Self(outline.extract_if(small_keys(), |_, _| true).collect())
    }

    /// The records that are damaged, or from a newer version.
    pub fn damage(&self) -> impl Iterator<Item = Damage> {
        self.0.iter().filter_map(|(key, bytes)| decode::<()>(key, Some(bytes)).err())
    }

    pub fn read<T: Keepable>(&self, name: &str) -> Result<Option<T>, Damage> {
        let key = T::keys_of(name).start;
        self.0.get(&key).map(|bytes| decode(&key, Some(bytes))).transpose()
    }

    /// A value, unless there is none or it is damaged.
    pub fn get<T: Keepable>(&self, name: &str) -> Option<T> {
        self.read(name).ok()?
    }

    /// The names of a type's values, in order.
    pub fn names<T: Keepable>(&self) -> impl Iterator<Item = &str> {
        let prefix = T::keys().start.len();
        self.0.range(T::keys()).map(move |(key, _)| &key[prefix..])
    }

    /// A type's values that can be read, in order of name.
    pub fn all<T: Keepable>(&self) -> impl Iterator<Item = (&str, T)> {
        self.names::<T>().filter_map(|name| Some((name, self.get(name)?)))
    }

    /// The records, for a rescue from storage that has failed.
    pub fn writes(&self) -> Writes {
        self.0.clone().into()
    }

    /// Follows what some writes do to the small values.
    pub fn update(&mut self, writes: &Writes) {
        writes.overlay(&small_keys(), &mut self.0);
    }
}

impl From<Records> for Kept {
    fn from(records: Records) -> Self {
        Self(records)
    }
}

impl Writes {
    /// Keeps a value, in the place of any of its type and name.
    pub fn keep<T: Keepable>(&mut self, name: &str, value: &T) {
        self.put(T::keys_of(name).start, encode(value));
    }

    pub fn discard<T: Keepable>(&mut self, name: &str) {
        self.clear(T::keys_of(name));
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::stored::{all_keys, outline_keys, read_project, write_new_project};

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note(String);

    impl Keepable for Note {
        const KIND: &str = "note";
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Weights(Vec<u8>);

    impl Keepable for Weights {
        const KIND: &str = "weights";
        const IS_LARGE: bool = true;
    }

    fn stored(writes: &Writes, keys: &Range<String>) -> Records {
        let mut records = Records::new();
        writes.overlay(keys, &mut records);
        records
    }

    #[test]
    fn opening_a_project_reads_the_small_values_only() {
        let mut writes = write_new_project("Ships".into());
        for name in ["a", "a/b", "ab", "𠮷", ""] {
            writes.keep(name, &Note(name.into()));
        }
        writes.keep("a", &Weights(vec![1]));
        writes.discard::<Note>("a");

        let mut outline = stored(&writes, &outline_keys());
        assert!(read_project(&outline).unwrap().damage.is_empty());
        let kept = Kept::from_outline(&mut outline);
        assert_eq!(kept.names::<Note>().collect::<Vec<_>>(), ["", "a/b", "ab", "𠮷"]);
        assert_eq!(kept.get("a/b"), Some(Note("a/b".into())));
        assert_eq!(kept.get::<Weights>("a"), None);
        assert_eq!(Kept::from(stored(&writes, &all_keys())).get("a"), Some(Weights(vec![1])));
    }

    #[test]
    fn a_damaged_value_is_reported_and_the_others_are_read() {
        let mut writes = Writes::default();
        writes.keep("good", &Note("fine".into()));
        writes.put(Note::keys_of("bad").start, vec![0; 9]);
        let kept = Kept::from(stored(&writes, &all_keys()));
        assert_eq!(kept.damage().map(|damage| damage.key).collect::<Vec<_>>(), ["kept/note/bad"]);
        assert_eq!(kept.all::<Note>().collect::<Vec<_>>(), [("good", Note("fine".into()))]);
    }
}
