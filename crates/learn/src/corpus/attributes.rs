//! Numbers the attributes and the word types of a corpus, and remembers how they are spelled.

use crate::features::{Observer, Plan};
use crate::hash::{self, ByHash, Key, Value};

/// An attribute or a type, and the row of the score matrix at which its stretch starts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Occurrence {
    pub id: u32,
    pub row: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Attributes {
    ids: ByHash<u32>,
    /// Each attribute's pattern.
    pub patterns: Vec<u16>,
    /// The values of all attributes, one after another.
    pub values: Vec<Value>,
    pub spellings: ByHash<Box<str>>,
    /// Types with the same values have the same id.
    type_ids: ByHash<u32>,
    /// For each column, the id of each type in the sentence's current numbering.
    current_types: Vec<Vec<u32>>,
    /// Each type's column.
    pub type_columns: Vec<u16>,
    /// The local attributes of all types, with rows counted from the type's, and where each type's start.
    locals: Vec<Occurrence>,
    local_starts: Vec<usize>,
}

impl Attributes {
    pub fn new(plan: &Plan) -> Self {
        Self {
            current_types: vec![Vec::new(); plan.columns.len()],
            local_starts: vec![0],
            ..Self::default()
        }
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.ids.get(&key).copied()
    }

    pub fn intern<V: Iterator<Item = Value>>(
        &mut self,
        pattern: usize,
        key: Key,
        values: impl FnOnce() -> V,
    ) -> u32 {
        *self.ids.entry(key).or_insert_with(|| {
            self.patterns.push(pattern as u16);
            self.values.extend(values());
            self.patterns.len() as u32 - 1
        })
    }

    pub fn type_id(&self, column: usize, number: u32) -> u32 {
        self.current_types[column][number as usize]
    }

    #[inline]
    pub fn of_type(&self, id: u32) -> &[Occurrence] {
        &self.locals[self.local_starts[id as usize]..self.local_starts[id as usize + 1]]
    }

    pub fn observer<'a>(&'a mut self, plan: &'a Plan) -> impl Observer + 'a {
        Recorder { attributes: self, plan }
    }
}

struct Recorder<'a> {
    attributes: &'a mut Attributes,
    plan: &'a Plan,
}

impl Observer for Recorder<'_> {
    fn forget(&mut self, column: usize) {
        self.attributes.current_types[column].clear();
    }

    fn spelling(&mut self, value: Value, text: &str) {
        self.attributes.spellings.entry(value).or_insert_with(|| text.into());
    }

    fn new_type(&mut self, column: usize, values: &[Value]) {
        let Self { attributes, plan } = self;
        let fresh = attributes.type_columns.len() as u32;
        let identity = values.iter().copied().fold(column as u64, hash::extend);
        let id = *attributes.type_ids.entry(identity).or_insert(fresh);
        attributes.current_types[column].push(id);
        if id == fresh {
            attributes.type_columns.push(column as u16);
            for &index in &plan.columns[column].locals {
                let pattern = &plan.patterns[index];
                let id = attributes
                    .intern(index, pattern.key(pattern.pick(values)), || pattern.pick(values));
                let row = (pattern.rows.start - plan.columns[column].rows.start) as u32;
                attributes.locals.push(Occurrence { id, row });
            }
            attributes.local_starts.push(attributes.locals.len());
        }
    }
}
