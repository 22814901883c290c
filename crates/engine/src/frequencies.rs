//! The commonest words of a project.

use tagloom_doc::Document;
use tagloom_text::{WordCount, WordCounts};

use crate::messages::{Frequencies, WordList};

/// Counts one document at a time, so that a project need not fit in memory.
#[derive(Debug, Default)]
pub struct Counter(WordCounts);

impl Counter {
    pub fn add(&mut self, document: &Document) {
        for sentence in document.sentences() {
            sentence.words(document.text()).for_each(|word| self.0.add(word));
        }
    }

    pub fn finish(&self, top: usize) -> Frequencies {
        let ranked = self.0.ranked();
        let list = |keep: fn(&&WordCount) -> bool| WordList {
            top: ranked
                .iter()
                .filter(keep)
                .take(top)
                .map(|word| (word.word.clone(), word.count))
                .collect(),
            occurrences: ranked.iter().filter(keep).map(|word| word.count).sum(),
            distinct: ranked.iter().filter(keep).count() as u32,
        };
        Frequencies { all: list(|_| true), without_stop_words: list(|word| !word.is_stop_word) }
    }
}
