//! Lists of words and phrases, found wherever they are whole tokens.

use std::ops::Range;

use tagloom_doc::Sentence;
use unicode_normalization::UnicodeNormalization;

use crate::is_unspaced;

#[derive(Clone, Debug)]
pub struct WordList {
    /// In order, so that those which start alike are together.
    entries: Vec<Box<str>>,
    folded: Folded,
    /// Where each token of the sentence is in `folded`.
    tokens: Vec<Range<usize>>,
}

impl WordList {
    pub fn new<'a>(entries: impl IntoIterator<Item = &'a str>, ignore_case: bool) -> Self {
        let mut folded = Folded { text: String::new(), is_after_space: false, ignore_case };
        let entries = entries.into_iter().map(|entry| {
            folded.text.clear();
            folded.push(entry);
            Box::from(folded.text.as_str())
        });
        let mut entries: Vec<Box<str>> = entries.collect();
        entries.retain(|entry| !entry.is_empty());
        entries.sort_unstable();
        Self { entries, folded, tokens: Vec::new() }
    }

    /// The tokens of each match from left to right. Of those that start together, the longest wins.
    pub fn find(&mut self, text: &str, sentence: &Sentence) -> Vec<Range<usize>> {
        self.folded.text.clear();
        self.tokens.clear();
        let mut last_end = None;
        for token in sentence.tokens() {
            self.folded.is_after_space =
                last_end.replace(token.range.end()) != Some(token.range.start());
            self.tokens.push(self.folded.push(&text[token.range]));
        }
        let (mut found, mut start) = (Vec::new(), 0);
        while start < self.tokens.len() {
            let end = self.longest_from(start);
            found.extend(end.map(|end| start..end));
            start = end.unwrap_or(start + 1);
        }
        found
    }

    fn longest_from(&self, start: usize) -> Option<usize> {
        let (mut entries, mut longest) = (&self.entries[..], None);
        for (index, token) in self.tokens.iter().enumerate().skip(start) {
            let words = &self.folded.text[self.tokens[start].start..token.end];
            entries = &entries[entries.partition_point(|entry| **entry < *words)..];
            match entries.first() {
                Some(entry) if **entry == *words => longest = Some(index + 1),
                Some(entry) if entry.starts_with(words) => {}
                _ => break,
            }
        }
        longest
    }
}

/// Text as entries and sentences are compared. It keeps only the spaces that part two words, so
/// that a match does not depend on how either was tokenised.
#[derive(Clone, Debug)]
struct Folded {
    text: String,
    is_after_space: bool,
    ignore_case: bool,
}

impl Folded {
    /// Adds some text, and says where it is.
    fn push(&mut self, more: &str) -> Range<usize> {
        if more.is_ascii() { self.extend(more.chars()) } else { self.extend(more.nfkc()) }
    }

    fn extend(&mut self, more: impl Iterator<Item = char>) -> Range<usize> {
        let needs_space = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        let mut start = None;
        for c in more {
            let c = match c {
                '’' => '\'',
                _ if c.is_whitespace() => {
                    self.is_after_space = true;
                    continue;
                }
                _ => c,
            };
            if std::mem::take(&mut self.is_after_space)
                && needs_space(c)
                && self.text.ends_with(needs_space)
            {
                self.text.push(' ');
            }
            start.get_or_insert(self.text.len());
            match self.ignore_case {
                true if c.is_ascii() => self.text.push(c.to_ascii_lowercase()),
                true => self.text.extend(c.to_lowercase()),
                false => self.text.push(c),
            }
        }
        start.unwrap_or(self.text.len())..self.text.len()
    }
}
