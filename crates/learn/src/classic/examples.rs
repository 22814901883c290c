//! Tagged sentences, as numbers.

use std::ops::Range;

use crate::labels::MAX_LABELS;
use crate::tables::Vocabulary;
use crate::{Error, Label};

/// The right answer for each token or text.
#[derive(Debug, Clone, Default)]
pub(super) struct Answers {
    names: Vocabulary,
    numbers: Vec<Label>,
}

impl Answers {
    #[inline]
    pub fn push(&mut self, name: &str) {
        // A number that does not fit is far past the limit that `finish` checks.
        self.numbers.push(self.names.intern(name) as Label);
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.names.count() > MAX_LABELS { Err(Error::TooManyLabels) } else { Ok(()) }
    }

    /// The names in order, and the answers as indices into them.
    pub fn finish(mut self) -> Result<(Vec<String>, Vec<Label>), Error> {
        self.check()?;
        if self.numbers.is_empty() {
            return Err(Error::EmptyCorpus);
        }
        let mut sorted: Vec<&str> = self.names.iter().collect();
        sorted.sort_unstable();
        let rank = |name| sorted.partition_point(|&other| other < name) as Label;
        let ranks: Vec<Label> = self.names.iter().map(rank).collect();
        self.numbers.iter_mut().for_each(|number| *number = ranks[usize::from(*number)]);
        Ok((sorted.into_iter().map(str::to_owned).collect(), self.numbers))
    }
}

/// Training data for a classic tagger.
#[derive(Debug, Clone, Default)]
pub struct Examples {
    words: Vocabulary,
    tokens: Vec<u32>,
    answers: Answers,
    sentences: Vec<Range<usize>>,
}

impl Examples {
    /// Adds a sentence of words with their tags.
    pub fn add<'a>(
        &mut self,
        tokens: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Error> {
        let start = self.tokens.len();
        for (word, tag) in tokens {
            self.tokens.push(self.words.intern(word));
            self.answers.push(tag);
        }
        self.sentences.push(start..self.tokens.len());
        self.answers.check()
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn finish(self) -> Result<Corpus, Error> {
        let (tags, gold) = self.answers.finish()?;
        Ok(Corpus { words: self.words, tags, tokens: self.tokens, gold, sentences: self.sentences })
    }
}

pub(super) struct Corpus {
    pub words: Vocabulary,
    /// In order of name, but for any that [`Self::tag_named`] added.
    pub tags: Vec<String>,
    pub tokens: Vec<u32>,
    pub gold: Vec<Label>,
    pub sentences: Vec<Range<usize>>,
}

impl Corpus {
    /// The tag that a user means by `name`. Brown's files have `nn` where its manual has `NN`.
    pub fn tag_named(&mut self, name: &str) -> Result<Label, Error> {
        let exact = self.tags.iter().position(|tag| tag == name);
        let found =
            exact.or_else(|| self.tags.iter().position(|tag| tag.eq_ignore_ascii_case(name)));
        let index = found.unwrap_or_else(|| {
            self.tags.push(name.to_owned());
            self.tags.len() - 1
        });
        if index < MAX_LABELS { Ok(index as Label) } else { Err(Error::TooManyLabels) }
    }
}
