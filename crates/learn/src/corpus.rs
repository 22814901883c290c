//! Labelled sentences, reduced to the numbers of their attributes.

mod attributes;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use attributes::{Attributes, Occurrence};

use crate::features::{Extractor, Plan, Reader};
use crate::labels::MAX_LABELS;
use crate::{Encoding, Error, Label, Lexicon, Sentence, Templates};

/// What is known of one token's label: that it is one of a set. It belongs to the [`Corpus`] that made it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gold(u32);

impl Gold {
    /// The token may have any label.
    pub const UNKNOWN: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Training data. Sentences and labels can be added in any order.
#[derive(Debug)]
pub struct Corpus {
    pub(crate) templates: Templates,
    pub(crate) reader: Reader,
    pub(crate) encoding: Encoding,
    /// In order of appearance, which is not the order that a model gives them.
    pub(crate) label_names: Vec<String>,
    label_numbers: FxHashMap<String, Label>,
    /// The labels of each [`Gold`]. The first, for unknown tokens, is empty.
    pub(crate) label_sets: Vec<Vec<Label>>,
    golds: FxHashMap<Vec<Label>, Gold>,
    extractor: Extractor,
    pub(crate) attributes: Attributes,
    pub(crate) examples: Vec<Example>,
    gold: Vec<Gold>,
    types: Vec<Occurrence>,
    conjunctions: Vec<Occurrence>,
}

/// One sentence's part of the corpus's lists.
#[derive(Debug, Clone)]
pub(crate) struct Example {
    pub weight: f32,
    pub tokens: Range<usize>,
    types: Range<usize>,
    conjunctions: Range<usize>,
}

impl Corpus {
    pub fn new(
        templates: &Templates,
        encoding: Encoding,
        lexicon: Option<Arc<Lexicon>>,
    ) -> Result<Self, Error> {
        let reader = Reader::new(Plan::new(templates), lexicon)?;
        Ok(Self {
            templates: templates.clone(),
            attributes: Attributes::new(&reader.plan),
            reader,
            encoding,
            label_names: Vec::new(),
            label_numbers: FxHashMap::default(),
            label_sets: vec![Vec::new()],
            golds: FxHashMap::from_iter([(Vec::new(), Gold::UNKNOWN)]),
            extractor: Extractor::default(),
            examples: Vec::new(),
            gold: Vec::new(),
            types: Vec::new(),
            conjunctions: Vec::new(),
        })
    }

    pub fn exactly(&mut self, label: &str) -> Result<Gold, Error> {
        let label = self.label(label)?;
        Ok(self.gold_for(&[label]))
    }

    /// A token that has one of `labels`. Put the likeliest first: in a set of more than four, only
    /// that one earns the token's attributes a weight of their own.
    pub fn any_of(
        &mut self,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Gold, Error> {
        let mut set = Vec::new();
        for name in labels {
            let label = self.label(name.as_ref())?;
            if !set.contains(&label) {
                set.push(label);
            }
        }
        Error::require(!set.is_empty(), message!("training-must-label-set"))?;
        Ok(self.gold_for(&set))
    }

    fn label(&mut self, name: &str) -> Result<Label, Error> {
        if let Some(&label) = self.label_numbers.get(name) {
            return Ok(label);
        }
        self.encoding.check(name)?;
        if self.label_names.len() == MAX_LABELS {
            return Err(Error::TooManyLabels);
        }
        let label = self.label_names.len() as Label;
        self.label_names.push(name.to_owned());
        self.label_numbers.insert(name.to_owned(), label);
        Ok(label)
    }

    fn gold_for(&mut self, set: &[Label]) -> Gold {
        self.golds.get(set).copied().unwrap_or_else(|| {
            let gold = Gold(self.label_sets.len() as u32);
            self.label_sets.push(set.to_vec());
            self.golds.insert(set.to_vec(), gold);
            gold
        })
    }

    /// Adds a sentence whose part in the loss is multiplied by `weight`. Nothing is added on an error.
    pub fn add(&mut self, sentence: &Sentence, gold: &[Gold], weight: f32) -> Result<(), Error> {
        if gold.len() != sentence.len() {
            let what = t!("training-label-list");
            return Err(Error::Length { what, found: gold.len(), expected: sentence.len() });
        }
        Error::require(weight > 0.0 && weight <= 1e6, message!("training-must-weight"))?;
        Error::require(
            gold.iter().all(|gold| gold.index() < self.label_sets.len()),
            message!("training-must-labels"),
        )?;
        if !self.has_legal_path(gold) {
            return Err(Error::NoLegalPath);
        }
        if gold.iter().all(|&gold| gold == Gold::UNKNOWN) {
            return Ok(());
        }

        let plan = &self.reader.plan;
        self.extractor.read(&self.reader, sentence, &mut self.attributes.observer(plan))?;
        let starts = (self.gold.len(), self.types.len(), self.conjunctions.len());
        self.gold.extend_from_slice(gold);
        for (index, column) in
            plan.columns.iter().enumerate().filter(|(_, column)| !column.locals.is_empty())
        {
            for (token, &number) in self.extractor.types(sentence, index).iter().enumerate() {
                let id = self.attributes.type_id(index, number);
                self.types.push(Occurrence { id, row: (token + column.rows.start) as u32 });
            }
        }
        let mut matches = Vec::with_capacity(sentence.len());
        for (index, pattern) in plan.patterns[..plan.conjunctions].iter().enumerate() {
            self.extractor.matches(pattern, &mut matches, |token, key| (token, key));
            for (token, key) in matches.drain(..) {
                let id =
                    self.attributes.intern(index, key, || self.extractor.values(pattern, token));
                self.conjunctions.push(Occurrence { id, row: (token + pattern.rows.start) as u32 });
            }
        }
        self.examples.push(Example {
            weight,
            tokens: starts.0..self.gold.len(),
            types: starts.1..self.types.len(),
            conjunctions: starts.2..self.conjunctions.len(),
        });
        Ok(())
    }

    fn has_legal_path(&self, gold: &[Gold]) -> bool {
        let name = |label: Label| Some(self.label_names[usize::from(label)].as_str());
        // Trying the likeliest labels first nearly always saves the search.
        let likeliest = gold
            .iter()
            .map(|gold| self.label_sets[gold.index()].first().and_then(|&label| name(label)));
        let mut steps = [None].into_iter().chain(likeliest.clone()).zip(likeliest.chain([None]));
        if !gold.contains(&Gold::UNKNOWN)
            && steps.all(|(previous, next)| self.encoding.allows(previous, next))
        {
            return true;
        }
        let mut reachable = vec![None];
        let mut next = Vec::new();
        for gold in gold {
            let set = &self.label_sets[gold.index()];
            let any = 0..if set.is_empty() { self.label_names.len() as Label } else { 0 };
            let follows =
                |&tag: &_| reachable.iter().any(|&previous| self.encoding.allows(previous, tag));
            next.extend(set.iter().copied().chain(any).map(name).filter(follows));
            reachable.clear();
            reachable.append(&mut next);
        }
        reachable.iter().any(|&last| self.encoding.allows(last, None))
    }

    pub fn sentence_count(&self) -> usize {
        self.examples.len()
    }

    pub fn token_count(&self) -> usize {
        self.gold.len()
    }

    pub(crate) fn gold(&self, example: &Example) -> &[Gold] {
        &self.gold[example.tokens.clone()]
    }

    pub(crate) fn types(&self, example: &Example) -> &[Occurrence] {
        &self.types[example.types.clone()]
    }

    pub(crate) fn conjunctions(&self, example: &Example) -> &[Occurrence] {
        &self.conjunctions[example.conjunctions.clone()]
    }

    /// Calls `visit` with every attribute of a sentence, local or not.
    #[inline(always)]
    pub(crate) fn for_each_attribute(&self, example: &Example, mut visit: impl FnMut(Occurrence)) {
        for token in self.types(example) {
            for local in self.attributes.of_type(token.id) {
                visit(Occurrence { id: local.id, row: token.row + local.row });
            }
        }
        self.conjunctions(example).iter().copied().for_each(visit);
    }
}
