//! The input to training and tagging: a sentence's words, and any other columns beside them.

use std::sync::Arc;

use crate::tables::Vocabulary;

/// The name by which templates know the column of words.
pub(crate) const WORDS: &str = "w";

/// How many distinct strings a column remembers before it starts afresh. This bounds the caches
/// that taggers keep for each of them.
pub(crate) const MAX_TYPES: usize = 1 << 15;

/// One sentence at a time.
///
/// Reuse it from sentence to sentence and from model to model. It numbers the distinct words that
/// it has seen, so each token is looked up once, and what a model works out about a word is kept.
#[derive(Debug)]
pub struct Sentence {
    /// The words come first.
    columns: Vec<Column>,
}

impl Default for Sentence {
    fn default() -> Self {
        Self { columns: vec![Column::new(WORDS)] }
    }
}

impl Sentence {
    /// Starts a new sentence, which has no other columns yet.
    pub fn set_words<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        for column in &mut self.columns {
            column.is_set = false;
        }
        self.columns[0].set(words);
    }

    /// Gives each word a value that templates read as `name[0]`.
    pub fn set_column<'a>(&mut self, name: &str, values: impl IntoIterator<Item = &'a str>) {
        let known = self.columns.iter().position(|column| column.name == name);
        let index = known.unwrap_or_else(|| {
            self.columns.push(Column::new(name));
            self.columns.len() - 1
        });
        self.columns[index].set(values);
    }

    pub fn len(&self) -> usize {
        self.words().tokens.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn words(&self) -> &Column {
        &self.columns[0]
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.is_set && column.name == name)
    }

    pub(crate) fn column(&self, index: usize) -> &Column {
        &self.columns[index]
    }
}

/// Identifies one numbering of a column's types. What is cached by number holds while it lasts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Numbering(Arc<()>);

impl PartialEq for Numbering {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A column's tokens, each as the number of its type: its distinct string.
#[derive(Debug, Default)]
pub(crate) struct Column {
    name: String,
    is_set: bool,
    pub tokens: Vec<u32>,
    pub numbering: Numbering,
    types: Vocabulary,
    pub capitalised: Vec<bool>,
}

impl Column {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    fn set<'a>(&mut self, values: impl IntoIterator<Item = &'a str>) {
        if self.type_count() >= MAX_TYPES {
            *self = Self::new(&self.name);
        }
        self.is_set = true;
        self.tokens.clear();
        for value in values {
            let number = self.types.intern(value);
            if number as usize == self.capitalised.len() {
                self.capitalised.push(is_capitalised(value));
            }
            self.tokens.push(number);
        }
    }

    pub fn type_count(&self) -> usize {
        self.types.count()
    }

    pub fn type_text(&self, number: usize) -> &str {
        self.types.text(number as u32)
    }
}

pub(crate) fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}
