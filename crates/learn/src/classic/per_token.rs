//! A tagger that hands a classifier each token in turn.

use super::Run;
use super::examples::Corpus;
use super::feature::{Feature, Values};
use super::table::{Decider, Learner, Model, Table};
use crate::vocabulary::{UNKNOWN, Vocabulary};
use crate::{Error, Label};

/// The word and the tag beyond either end of a sentence.
const OUTSIDE: &str = "*";

/// The values that each word and tag bring, worked out once.
struct Rows {
    /// For each slot, which word it reads: 0 the one before, 1 the token's own, 2 the next.
    places: Vec<usize>,
    /// A value for each slot: of every word in the vocabulary, then of the sentence's edge.
    by_word: Vec<u32>,
    edge: u32,
    /// The value of each previous tag, then of the sentence's start. Empty if it is not read.
    by_tag: Vec<u32>,
}

impl Rows {
    fn new(values: &mut Values, words: &Vocabulary, tags: &[String]) -> Self {
        let places = values.features.iter().flat_map(|&feature| {
            let place = match feature {
                Feature::PreviousWord => 0,
                Feature::NextWord => 2,
                _ => 1,
            };
            std::iter::repeat_n(place, feature.slots())
        });
        let (places, mut by_word, mut by_tag) = (places.collect(), Vec::new(), Vec::new());
        words.iter().chain([OUTSIDE]).for_each(|word| values.of_word(word, &mut by_word));
        if let Some(index) = values.features.iter().position(|&it| it == Feature::PreviousTag) {
            let names = tags.iter().map(String::as_str).chain([OUTSIDE]);
            by_tag.extend(names.map(|name| values.number(index, name)));
        }
        Self { places, by_word, edge: words.count() as u32, by_tag }
    }

    /// The row of the token that follows those with the tags `before`.
    #[inline]
    fn row(&self, words: &[u32], before: &[Label]) -> impl Iterator<Item = u32> {
        let word = |at: usize| words.get(at).copied().unwrap_or(self.edge) as usize;
        let at = before.len();
        let starts = [at.wrapping_sub(1), at, at + 1].map(|at| word(at) * self.places.len());
        let tag =
            before.last().map_or(self.by_tag.last(), |&tag| self.by_tag.get(usize::from(tag)));
        let slots = self.places.iter().enumerate();
        slots.map(move |(slot, &place)| self.by_word[starts[place] + slot]).chain(tag.copied())
    }
}

pub(super) fn train(
    corpus: &Corpus,
    learner: Learner,
    features: &[Feature],
) -> Result<Model, Error> {
    let holds = !features.iter().any(|feature| matches!(feature, Feature::Words(_)));
    Error::require(holds, "a tagger's features", "about a token, so not wordsN")?;
    let mut counts = vec![0; corpus.words.count()];
    corpus.tokens.iter().for_each(|&word| counts[word as usize] += 1);
    let counts = (0..).zip(&counts).map(|(word, &count)| (corpus.words.text(word), count));
    let mut values = Values::new(features, counts)?;

    let rows = Rows::new(&mut values, &corpus.words, &corpus.tags);
    let mut table = Table::new(&corpus.gold, corpus.tags.len());
    for sentence in &corpus.sentences {
        let (words, tags) = (&corpus.tokens[sentence.clone()], &corpus.gold[sentence.clone()]);
        (0..words.len()).for_each(|at| table.push(rows.row(words, &tags[..at])));
    }
    Model::train(&table, values, learner)
}

pub(super) struct Runner {
    values: Values,
    rows: Rows,
    decider: Decider,
    /// The tag of each word in the vocabulary, if no feature reads its neighbours.
    settled: Vec<Label>,
    words: Vec<u32>,
    row: Vec<u32>,
}

impl Runner {
    pub fn new(model: &Model, words: &Vocabulary, tags: &[String]) -> Self {
        let (mut values, mut decider) = (model.values.clone(), model.decider());
        let rows = Rows::new(&mut values, words, tags);
        let mut settled = Vec::new();
        if !values.features.iter().any(|feature| feature.needs_neighbours()) {
            let own = rows.by_word.chunks(rows.places.len().max(1)).take(words.count());
            settled.extend(own.map(|row| decider.label(row)));
        }
        Self { values, rows, decider, settled, words: Vec::new(), row: Vec::new() }
    }
}

impl Run for Runner {
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>) {
        // New words get numbers after the edge's, for this sentence only.
        let (known, mut last) = (self.rows.by_word.len(), self.rows.edge);
        numbers.clone_into(&mut self.words);
        for (number, word) in self.words.iter_mut().zip(words).filter(|it| *it.0 == UNKNOWN) {
            self.values.of_word(word, &mut self.rows.by_word);
            last += 1;
            *number = last;
        }
        for &word in &self.words {
            let tag = self.settled.get(word as usize).copied().unwrap_or_else(|| {
                self.row.clear();
                self.row.extend(self.rows.row(&self.words, tags));
                self.decider.label(&self.row)
            });
            tags.push(tag);
        }
        self.rows.by_word.truncate(known);
    }
}
