//! A labelled sentence, in which any layer or part of one may be unknown.

use std::ops::Range;

use crate::types::Types;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    pub words: Vec<Word>,
    pub chunks: Option<Vec<Chunk>>,
    pub entities: Option<Entities>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub pos: Option<&'static str>,
    /// No space parts it from the next word.
    pub glued: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub words: Range<usize>,
    pub label: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entities {
    pub mentions: Vec<Mention>,
    /// The types that the corpus does not label, which a word outside every mention may yet have.
    pub unlabelled: Types,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub words: Range<usize>,
    /// It has one of these types.
    pub types: Types,
    /// Its edges are not to be trusted, and it may be no entity at all.
    pub vague: bool,
}

impl Word {
    pub fn new(text: &str, pos: Option<&str>) -> Self {
        Self { text: text.into(), pos: pos.and_then(crate::types::pos_tag), glued: false }
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_possessive(&self) -> bool {
        matches!(self.text.as_str(), "'s" | "’s" | "'" | "’")
    }

    pub fn is_punctuation(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }
}

impl Mention {
    pub fn exact(words: Range<usize>, types: Types) -> Self {
        Self { words, types, vague: false }
    }

    /// Its words without a leading `the` or a trailing possessive, on which corpora disagree, if any are left.
    pub fn core(&self, words: &[Word]) -> Option<Range<usize>> {
        let start = self.words.start
            + usize::from(words[self.words.start].text.eq_ignore_ascii_case("the"));
        let end = self.words.end - usize::from(words[self.words.end - 1].is_possessive());
        (start < end).then_some(start..end)
    }
}

impl Example {
    pub fn of(words: Vec<Word>) -> Self {
        Self { words, ..Self::default() }
    }

    pub fn texts(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.text.as_str()).collect()
    }

    pub fn mentions(&self) -> &[Mention] {
        self.entities.as_ref().map_or(&[], |entities| &entities.mentions)
    }

    /// The sentence as written, and where each word lies in it.
    pub fn text(&self) -> (String, Vec<Range<usize>>) {
        let mut text = String::new();
        let mut ranges = Vec::new();
        for word in &self.words {
            ranges.push(text.len()..text.len() + word.text.len());
            text += &word.text;
            text += if word.glued { "" } else { " " };
        }
        (text, ranges)
    }
}
