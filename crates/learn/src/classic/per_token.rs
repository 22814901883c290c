//! A tagger that hands a classifier each token in turn.

use super::Run;
use super::examples::Corpus;
use super::feature::Feature;
use super::table::{Decider, Learner, Model, Table};
use super::values::Values;
use crate::tables::{Numbers, UNKNOWN, Vocabulary};
use crate::{Error, Label, hash};

/// The word and the tag beyond either end of a sentence.
const OUTSIDE: &str = "*";
const MAX_REMEMBERED: usize = 1 << 16;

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
    Error::require(holds, message!("training-must-tagger-features"))?;
    let mut counts = vec![0; corpus.words.count()];
    corpus.tokens.iter().for_each(|&word| counts[word as usize] += 1);
    let mut values = Values::new(features, &corpus.words, &counts)?;

    let rows = Rows::new(&mut values, &corpus.words, &corpus.tags);
    let mut table = Table::new(&corpus.gold, corpus.tags.len());
    for sentence in &corpus.sentences {
        let (words, tags) = (&corpus.tokens[sentence.clone()], &corpus.gold[sentence.clone()]);
        (0..words.len()).for_each(|at| table.push(|row| row.extend(rows.row(words, &tags[..at]))));
    }
    Model::train(&table, values, learner)
}

/// A decider that remembers its answers, since many words have the same row.
struct Answers {
    decider: Decider,
    rows: Numbers,
    tags: Vec<Label>,
}

impl Answers {
    fn tag(&mut self, row: &[u32]) -> Label {
        if self.tags.len() == MAX_REMEMBERED {
            (self.rows, self.tags) = Default::default();
        }
        let hash = row.iter().fold(1, |hash, &value| hash::extend(hash, value.into()));
        let number = self.rows.intern(hash, || self.tags.push(self.decider.label(row)));
        self.tags[number as usize]
    }
}

pub(super) struct Runner {
    values: Values,
    rows: Rows,
    answers: Answers,
    /// The tag of each word in the vocabulary, if no feature reads its neighbours.
    settled: Option<Vec<Label>>,
    words: Vec<u32>,
    row: Vec<u32>,
}

impl Runner {
    pub fn new(model: &Model, words: &Vocabulary, tags: &[String]) -> Self {
        let mut values = model.values.clone();
        let rows = Rows::new(&mut values, words, tags);
        let mut answers =
            Answers { decider: model.decider(), rows: Numbers::default(), tags: Vec::new() };
        let settled = (!values.features.iter().any(|it| it.needs_neighbours())).then(|| {
            let own = rows.by_word.chunks(rows.places.len().max(1)).take(words.count());
            own.map(|row| answers.tag(row)).collect()
        });
        Self { values, rows, answers, settled, words: Vec::new(), row: Vec::new() }
    }
}

impl Run for Runner {
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>) {
        let Self { values, rows, answers, row, .. } = self;
        if let Some(settled) = &self.settled {
            return tags.extend(words.iter().zip(numbers).map(|(word, &number)| {
                settled.get(number as usize).copied().unwrap_or_else(|| {
                    row.clear();
                    values.of_word(word, row);
                    answers.tag(row)
                })
            }));
        }
        // New words get numbers after the edge's, for this sentence only.
        let (known, mut last) = (rows.by_word.len(), rows.edge);
        numbers.clone_into(&mut self.words);
        for (number, word) in self.words.iter_mut().zip(words).filter(|it| *it.0 == UNKNOWN) {
            values.of_word(word, &mut rows.by_word);
            last += 1;
            *number = last;
        }
        for _ in words {
            row.clear();
            row.extend(rows.row(&self.words, tags));
            tags.push(answers.decider.label(row));
        }
        rows.by_word.truncate(known);
    }
}
