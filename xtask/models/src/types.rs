//! The built-in labels, and sets of entity types.

use tagloom_doc::built_in::{CHUNKS, ENTITIES, POS};

pub fn pos_tag(name: &str) -> Option<&'static str> {
    POS.iter().map(|tag| tag.0).find(|&tag| tag == name)
}

pub fn chunk_label(name: &str) -> Option<&'static str> {
    CHUNKS.iter().map(|label| label.0).find(|&label| label == name && label != "UCP")
}

/// A set of the built-in entity types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Types(u32);

impl Types {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << ENTITIES.len()) - 1);
    pub const PERSON: Self = Self::of(&["PERSON"]);
    pub const ORG: Self = Self::of(&["ORG"]);
    pub const PLACES: Self = Self::of(&["GPE", "LOC", "FAC"]);
    /// What nearly every corpus labels.
    pub const CORE: Self = Self::PERSON.or(Self::ORG).or(Self::PLACES);
    /// What CoNLL-2003 and its followers call `MISC`.
    pub const MISC: Self =
        Self::of(&["NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW", "LANGUAGE"]);
    pub const NAMES: Self = Self::CORE.or(Self::MISC);
    pub const NUMBERS: Self = Self::ALL.without(Self::NAMES);

    /// Names that are not built in add nothing.
    pub const fn of(names: &[&str]) -> Self {
        let (mut bits, mut pair) = (0, 0);
        while pair < names.len() * ENTITIES.len() {
            let (name, index) = (names[pair / ENTITIES.len()], pair % ENTITIES.len());
            bits |= (name.eq_ignore_ascii_case(ENTITIES[index].0) as u32) << index;
            pair += 1;
        }
        Self(bits)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        ENTITIES
            .iter()
            .enumerate()
            .filter(move |(index, _)| self.0 >> index & 1 == 1)
            .map(|(_, label)| label.0)
    }
}
