//! What a dictionary says of a sentence's words: base forms and readings.

use serde::{Deserialize, Serialize};

use super::Sentence;
use crate::TextRange;

/// It names its word by range, so it stops applying when that token is split or merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub word: TextRange,
    /// Empty if it is the word itself.
    pub base: Box<str>,
    /// Empty if it is unknown.
    pub reading: Box<str>,
}

impl Sentence {
    /// `forms` are in the order of their words.
    pub fn set_forms(&mut self, forms: Vec<Form>) {
        self.forms = forms;
    }

    /// Like [`Self::words`], with each inflected word as a dictionary lists it, where that is known.
    pub fn base_forms<'a>(
        &'a self,
        text: &'a str,
    ) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.tokens.iter().map(|token| self.base_form(token.range).unwrap_or(&text[token.range]))
    }

    /// The base form of the token at `word`, if it differs from the token.
    pub fn base_form(&self, word: TextRange) -> Option<&str> {
        Some(&*self.form(word)?.base).filter(|base| !base.is_empty())
    }

    /// How a token is read: for Japanese, in katakana.
    pub fn reading(&self, token: usize) -> Option<&str> {
        Some(&*self.form(self.tokens[token].range)?.reading).filter(|reading| !reading.is_empty())
    }

    /// Whether a dictionary has analysed the sentence.
    pub fn has_forms(&self) -> bool {
        !self.forms.is_empty()
    }

    fn form(&self, word: TextRange) -> Option<&Form> {
        let index = self.forms.partition_point(|form| form.word.start() < word.start());
        self.forms.get(index).filter(|form| form.word == word)
    }
}
