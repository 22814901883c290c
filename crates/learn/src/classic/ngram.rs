//! A table from a word and the tags before it to the tag that it has most often there.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::examples::Corpus;
use super::{EDGE, NO_TAG};
use crate::Label;
use crate::tables::Groups;

/// The last two tags, the nearer in the low half.
#[derive(Debug, Clone, Copy)]
pub(super) struct History(u32);

impl History {
    pub const START: Self = Self((EDGE as u32) << 16 | EDGE as u32);

    pub fn then(self, tag: Label) -> Self {
        Self(self.0 << 16 | u32::from(tag))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Ngrams {
    /// The part of a history that counts.
    mask: u32,
    /// Where each word's entries start, and where the last one's end.
    starts: Vec<u32>,
    /// Within a word, in order of history.
    entries: Vec<(u32, Label)>,
}

/// What the stages of one chain share in training.
pub(super) struct Counter<'a> {
    corpus: &'a Corpus,
    pub by_word: Groups,
    /// Empty until a stage reads them.
    histories: Vec<History>,
    /// What the stages so far say of each token, given the right tags before it.
    pub answers: Vec<Label>,
}

impl<'a> Counter<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let by_word = Groups::new(corpus.tokens.iter().copied(), corpus.words.count());
        Self { corpus, by_word, histories: Vec::new(), answers: vec![NO_TAG; corpus.gold.len()] }
    }

    fn find_histories(&mut self) {
        for sentence in &self.corpus.sentences {
            let mut history = History::START;
            let before = |&tag| {
                let after = history.then(tag);
                std::mem::replace(&mut history, after)
            };
            self.histories.extend(self.corpus.gold[sentence.clone()].iter().map(before));
        }
    }

    /// The table of the `wanted` words that sees `order - 1` tags. It leaves out the contexts in
    /// which the stages so far are always right. A tie goes to the tag that was seen first.
    pub fn table(&mut self, order: usize, wanted: impl Fn(usize) -> bool) -> Ngrams {
        if order > 1 && self.histories.is_empty() {
            self.find_histories();
        }
        let Self { corpus, by_word, histories, answers } = self;
        let mask = [0, 0xffff, u32::MAX][order - 1];
        let mut table = Ngrams { mask, starts: vec![0], entries: Vec::new() };
        let (mut sorted, mut counts) = (Vec::new(), vec![0_u32; corpus.tags.len()]);
        let gold = |token: &u32| corpus.gold[*token as usize];
        let history = |token: &u32| histories.get(*token as usize).map_or(0, |it| it.0 & mask);
        let is_useful = |tokens: &[u32], answers: &[Label]| {
            tokens.iter().any(|token| answers[*token as usize] != gold(token))
        };
        for (word, mut tokens) in by_word.iter().enumerate() {
            if !wanted(word) || !is_useful(tokens, answers) {
                tokens = &[];
            } else if order > 1 {
                tokens.clone_into(&mut sorted);
                sorted.sort_by_key(history);
                tokens = &sorted;
            }
            for context in tokens.chunk_by(|a, b| order == 1 || history(a) == history(b)) {
                if !is_useful(context, answers) {
                    continue;
                }
                let tags = context.iter().map(gold);
                tags.clone().for_each(|tag| counts[usize::from(tag)] += 1);
                // Taking a count clears it, so only a tag's first token has it.
                let taken = |&tag: &Label| Reverse(std::mem::take(&mut counts[usize::from(tag)]));
                let best = tags.min_by_key(taken).unwrap_or(NO_TAG);
                context.iter().for_each(|&token| answers[token as usize] = best);
                table.entries.push((history(&context[0]), best));
            }
            table.starts.push(table.entries.len() as u32);
        }
        table
    }
}

impl Ngrams {
    #[inline]
    pub fn tag(&self, word: u32, history: History) -> Option<Label> {
        let &[start, end, ..] = self.starts.get(word as usize..)? else { return None };
        let entries = self.entries.get(start as usize..end as usize)?;
        let found = entries.binary_search_by_key(&(history.0 & self.mask), |entry| entry.0);
        Some(entries[found.ok()?].1)
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub fn is_valid(&self, tags: usize) -> bool {
        self.entries.iter().all(|&(_, tag)| usize::from(tag) < tags)
    }
}
