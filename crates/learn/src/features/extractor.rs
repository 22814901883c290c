//! Finds the attributes of a sentence, for training and for tagging alike.

use super::plan::{Pattern, Read, Reader};
use super::property::Speller;
use super::template::Position;
use crate::hash::{self, Key, Value};
use crate::sentence::Numbering;
use crate::simd::refill;
use crate::{Error, Sentence};

/// Hears of each type that an [`Extractor`] meets for the first time, in the order of their numbers.
pub(crate) trait Observer {
    /// The column's types are numbered from 0 again.
    fn forget(&mut self, column: usize);
    /// The text behind one of the next type's values.
    fn spelling(&mut self, _value: Value, _text: &str) {}
    /// The next type, with a value for each of the column's properties.
    fn new_type(&mut self, column: usize, values: &[Value]);
}

#[derive(Debug, Default)]
pub(crate) struct Extractor {
    columns: Vec<ColumnState>,
    speller: Speller,
    values: Vec<Value>,
    length: usize,
    /// The first and last token of each run of capitalised words.
    runs: Vec<(usize, usize)>,
    keys: Vec<Key>,
}

#[derive(Debug, Default)]
struct ColumnState {
    /// Where the column is in the current sentence.
    index: usize,
    numbering: Numbering,
    known_types: usize,
    /// For each type, the values that conjunctions read.
    by_type: Vec<Value>,
    /// For each of those properties, its value at each token.
    by_token: Vec<Value>,
}

impl Extractor {
    /// Moves on to `sentence`.
    #[inline(always)]
    pub fn read(
        &mut self,
        reader: &Reader,
        sentence: &Sentence,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        let length = sentence.len();
        self.length = length;
        self.columns.resize_with(reader.plan.columns.len(), ColumnState::default);
        let lexicon = reader.lexicon.as_ref().map(|(lexicon, columns)| (&**lexicon, &columns[..]));
        for (index, (state, plan)) in self.columns.iter_mut().zip(&reader.plan.columns).enumerate()
        {
            state.index =
                sentence.find(&plan.name).ok_or_else(|| Error::MissingColumn(plan.name.clone()))?;
            let column = sentence.column(state.index);
            if column.tokens.len() != length {
                let what = t!("training-column", name = plan.name);
                return Err(Error::Length { what, found: column.tokens.len(), expected: length });
            }
            if state.numbering != column.numbering {
                state.numbering = column.numbering.clone();
                state.known_types = 0;
                state.by_type.clear();
                observer.forget(index);
            }
            for number in state.known_types..column.type_count() {
                self.values.clear();
                self.speller.spell(column.type_text(number), &plan.properties, lexicon, |text| {
                    let value = hash::of_text(text);
                    observer.spelling(value, text);
                    self.values.push(value);
                });
                state.by_type.extend_from_slice(&self.values[..plan.shared]);
                observer.new_type(index, &self.values);
            }
            state.known_types = column.type_count();
            state.by_token.clear();
            for property in 0..plan.shared {
                let value = |&number: &u32| state.by_type[number as usize * plan.shared + property];
                state.by_token.extend(column.tokens.iter().map(value));
            }
        }
        self.find_runs(sentence, &reader.plan.joiners);
        Ok(())
    }

    fn find_runs(&mut self, sentence: &Sentence, joiners: &[String]) {
        self.runs.clear();
        let words = sentence.words();
        let joins = |token: usize| {
            joiners.iter().any(|word| word == words.type_text(words.tokens[token] as usize))
        };
        for (token, &number) in words.tokens.iter().enumerate() {
            if words.capitalised[number as usize] {
                match self.runs.last_mut() {
                    Some((_, last))
                        if *last + 1 == token || (*last + 2 == token && joins(token - 1)) =>
                    {
                        *last = token
                    }
                    _ => self.runs.push((token, token)),
                }
            }
        }
    }

    /// The type of each token in one of the plan's columns.
    pub fn types<'a>(&self, sentence: &'a Sentence, column: usize) -> &'a [u32] {
        &sentence.column(self.columns[column].index).tokens
    }

    /// Adds to `found` what `make` makes of the token and key of each match of a conjunction.
    #[inline(always)]
    pub fn matches<T>(
        &mut self,
        pattern: &Pattern,
        found: &mut Vec<T>,
        make: impl Fn(usize, Key) -> T,
    ) {
        let Some(width) = pattern.width else {
            return self.anchored_matches(pattern, |token, key| found.push(make(token, key)));
        };
        refill(&mut self.keys, (self.length + 1).saturating_sub(width), pattern.seed);
        for read in &pattern.reads {
            let Position::Offset(offset) = read.position else { continue };
            let values = &self.columns[read.column].by_token[read.property * self.length..];
            for (key, &value) in self.keys.iter_mut().zip(values.iter().skip(offset as usize)) {
                *key = hash::extend(*key, value);
            }
        }
        found.extend(self.keys.iter().enumerate().map(|(token, &key)| make(token, key)));
    }

    /// Matches of a pattern that is tied to the sentence's edge or to runs.
    #[inline(always)]
    fn anchored_matches(&self, pattern: &Pattern, mut visit: impl FnMut(usize, Key)) {
        let mut try_at = |token, run| {
            let extend = |key, read| Some(hash::extend(key, self.value(read, token, run)?));
            if let Some(key) = pattern.reads.iter().try_fold(pattern.seed, extend) {
                visit(token, key);
            }
        };
        let has = |position| pattern.reads.iter().any(|read| read.position == position);
        if has(Position::Start) {
            try_at(0, self.run_at(0));
        } else if has(Position::End) {
            let last = self.length.saturating_sub(1);
            try_at(last, self.run_at(last));
        } else {
            for &(first, last) in &self.runs {
                for token in first..last + 1 {
                    try_at(token, Some((first, last)));
                }
            }
        }
    }

    /// The values of a conjunction's match at `token`.
    pub fn values<'a>(
        &'a self,
        pattern: &'a Pattern,
        token: usize,
    ) -> impl Iterator<Item = Value> + 'a {
        let run = self.run_at(token);
        pattern.reads.iter().filter_map(move |read| self.value(read, token, run))
    }

    fn run_at(&self, token: usize) -> Option<(usize, usize)> {
        let run = self.runs.get(self.runs.partition_point(|&(_, last)| last < token));
        run.copied().filter(|&(first, _)| first <= token)
    }

    #[inline(always)]
    fn value(&self, read: &Read, token: usize, run: Option<(usize, usize)>) -> Option<Value> {
        let target = match read.position {
            Position::Offset(offset) => token.checked_add_signed(offset as isize)?,
            Position::Start => (token == 0).then_some(token)?,
            Position::End => (token + 1 == self.length).then_some(token)?,
            Position::RunFirst => run?.0,
            Position::RunLast => run?.1,
            Position::BeforeRun => run?.0.checked_sub(1)?,
            Position::AfterRun => run?.1 + 1,
        };
        (target < self.length)
            .then(|| self.columns[read.column].by_token[read.property * self.length + target])
    }
}
