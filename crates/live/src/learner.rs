//! Keeps a model up with a set of examples that grows and changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::memory::Shelf;
use crate::types::Context;
use crate::{Class, Guess, Model, Reading, Span, Task, overlap};

/// A label's first few examples are each studied this often at once.
const FIRST_STUDIES: usize = 3;

#[derive(Clone, Debug)]
pub struct Example {
    pub reading: Reading,
    /// In order, and none overlapping. For [`Task::Tokens`], a token with none is not known.
    pub spans: Vec<Span>,
    /// Which classes existed when it was labelled: an index into [`Learner::set_unknown`]'s list.
    pub era: usize,
}

struct Lesson<K> {
    key: K,
    example: Example,
    /// Phrases that the model or its memory offered here, and that are no span.
    refused: Vec<Range<usize>>,
    visits: u32,
}

/// `K` names an example, so that it can be replaced or forgotten.
pub struct Learner<K> {
    model: Model,
    lessons: Vec<Lesson<K>>,
    indexes: BTreeMap<K, usize>,
    unknown: Vec<Vec<Class>>,
    /// Those that are unknown in any era.
    late: BTreeSet<Class>,
    random: fastrand::Rng,
}

impl<K: Ord + Copy> Learner<K> {
    /// The same seed and calls give the same model on every machine.
    pub fn new(task: Task, seed: u64) -> Self {
        Self {
            model: Model::new(task),
            lessons: Vec::new(),
            indexes: BTreeMap::new(),
            unknown: Vec::new(),
            late: BTreeSet::new(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// # Panics
    /// Past [`MAX_CLASSES`](crate::MAX_CLASSES).
    pub fn add_class(&mut self, name: &str) -> Class {
        self.model.add_class(name)
    }

    /// For each era, the classes that nobody looked for in its examples.
    pub fn set_unknown(&mut self, unknown: Vec<Vec<Class>>) {
        self.late = unknown.iter().flatten().copied().collect();
        self.unknown = unknown;
    }

    pub fn era_count(&self) -> usize {
        self.unknown.len()
    }

    pub fn unknown(&self, example: &Example) -> &[Class] {
        self.unknown.get(example.era).map_or(&[], Vec::as_slice)
    }

    /// Whether some examples were labelled before a class existed.
    pub fn is_late(&self, class: Class) -> bool {
        self.late.contains(&class)
    }

    pub fn get(&self, key: K) -> Option<&Example> {
        Some(&self.lessons[*self.indexes.get(&key)?].example)
    }

    /// Takes in an example, in place of any with its key, and says what the model made of it before.
    pub fn learn(&mut self, key: K, example: Example) -> Vec<Guess> {
        self.forget(key);
        let Example { reading, spans, .. } = &example;
        let guesses = self.model.predict(reading);
        let mut refused: Vec<_> = guesses.iter().map(|guess| guess.tokens.clone()).collect();
        refused.extend(self.model.memory.matches(reading).into_iter().map(|found| found.0));
        refused.retain(|tokens| {
            self.model.task == Task::Spans && !spans.iter().any(|span| overlap(&span.0, tokens))
        });
        refused.sort_by_key(|tokens| (tokens.start, tokens.end));
        refused.dedup();
        self.model.memory.count(reading, spans, &refused, 1);

        let was_refused = |(tokens, class): &Span| {
            self.is_late(*class)
                && self.model.memory.record(reading, Shelf::Phrase, tokens.clone()).outside() > 0
        };
        let needs_pardon = spans.iter().any(was_refused);
        let is_rare = |span: &Span| self.model.memory.uses(span.1) <= FIRST_STUDIES as u32;
        let studies = if spans.iter().any(is_rare) { FIRST_STUDIES } else { 1 };

        let index = self.lessons.len();
        self.indexes.insert(key, index);
        self.lessons.push(Lesson { key, example, refused, visits: 0 });
        self.pardon(if needs_pardon { 0 } else { index });
        (0..studies).for_each(|_| self.study(index));
        guesses
    }

    /// Takes an example out of the memory and of rehearsals, which then wear away its weights.
    pub fn forget(&mut self, key: K) {
        let Some(index) = self.indexes.remove(&key) else { return };
        let Lesson { example, refused, .. } = self.lessons.swap_remove(index);
        self.model.memory.count(&example.reading, &example.spans, &refused, -1);
        if let Some(moved) = self.lessons.get(index) {
            self.indexes.insert(moved.key, index);
        }
    }

    /// Studies up to this many examples again, mostly those that it has studied least.
    pub fn rehearse(&mut self, count: usize) {
        // Drawn as 32 bits, since `usize` differs between targets.
        let total = self.lessons.len() as u32;
        // Going over a few examples again and again would only make too much of them.
        for _ in 0..count.min(self.lessons.len()) {
            let drawn = [(); 3].map(|()| self.random.u32(..total) as usize);
            let least = drawn.into_iter().min_by_key(|&index| self.lessons[index].visits);
            self.study(least.expect("three were drawn"));
        }
    }

    /// From one lesson on, drops the refusals of phrases whose label did not exist there.
    fn pardon(&mut self, first: usize) {
        let memory = &mut self.model.memory;
        for Lesson { example, refused, .. } in &mut self.lessons[first..] {
            let Some(unknown) = self.unknown.get(example.era).filter(|it| !it.is_empty()) else {
                continue;
            };
            let is_excused = |tokens: &mut Range<usize>| {
                let record = memory.record(&example.reading, Shelf::Phrase, tokens.clone());
                record.classes().any(|(class, _)| unknown.contains(&class))
            };
            for tokens in refused.extract_if(.., is_excused).collect::<Vec<_>>() {
                memory.count_refusal(&example.reading, tokens, -1);
            }
        }
    }

    fn study(&mut self, index: usize) {
        self.lessons[index].visits += 1;
        let Lesson { example, refused, .. } = &self.lessons[index];
        let (Example { reading, spans, .. }, unknown) = (example, self.unknown(example));
        let mut unsure = Vec::new();
        if !unknown.is_empty() {
            let overlooked = self.model.overlooked(reading, spans, unknown);
            unsure.extend(overlooked.into_iter().map(|guess| guess.tokens));
        }
        let Model { task, edges, types, memory, names } = &mut self.model;
        // The memory must not give away this sentence's own answers.
        memory.count(reading, spans, refused, -1);
        if *task == Task::Spans {
            edges.learn(reading, memory, (spans, &unsure), &mut self.random);
        }
        types.learn(&Context { task: *task, reading, memory, names }, spans, &mut self.random);
        memory.count(reading, spans, refused, 1);
    }
}
