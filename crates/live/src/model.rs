//! The model, and how it turns probabilities into suggestions.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::edges::{Edges, Lattice};
use crate::memory::{Memory, Shelf};
use crate::reading::{self, Kind, Reading};
use crate::types::{Context, Types};
use crate::{Class, MAX_CLASSES, Span, overlap};

/// The actions that a suggestion with the right edges saves: two, or one if its type is wrong.
const SAVING: f32 = 1.7;
/// What any wrong suggestion costs in attention, besides the action that removes a stray one.
const DISTRACTION: f32 = 0.15;
/// No span less probable than this is considered.
const UNLIKELY: f32 = 0.05;
/// How often the user has to change a built-in type before the model does so for other phrases.
const OVERRULINGS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Finding spans and their types.
    Spans,
    /// Giving every token a tag, as a span of its own.
    Tokens,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub tokens: Range<usize>,
    pub class: Class,
    /// The probability that both its edges and its class are right.
    pub confidence: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub(crate) task: Task,
    pub(crate) edges: Edges,
    pub(crate) types: Types,
    pub(crate) memory: Memory,
    /// The stems of the words in each class's name.
    pub(crate) names: Vec<Vec<u64>>,
}

impl Model {
    pub(crate) fn new(task: Task) -> Self {
        let (edges, types) = (Edges::new(), Types::new(task));
        Self { task, edges, types, memory: Memory::default(), names: Vec::new() }
    }

    /// A label's name is evidence too: "album" speaks for `ALBUM`.
    pub(crate) fn add_class(&mut self, name: &str) -> Class {
        assert!(self.names.len() < MAX_CLASSES, "too many classes");
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
        self.names.push(words.map(reading::stem).collect());
        (self.names.len() - 1) as Class
    }

    /// Whether it is for this task and this many classes, as one read from a file may not be.
    pub fn fits(&self, task: Task, classes: usize) -> bool {
        (self.task, self.names.len()) == (task, classes)
            && classes <= MAX_CLASSES
            && self.memory.fits(classes)
    }

    pub fn class_count(&self) -> usize {
        self.names.len()
    }

    /// How many spans of a class it has learned from.
    pub fn uses(&self, class: Class) -> u32 {
        self.memory.uses(class)
    }

    pub fn weight_count(&self) -> usize {
        self.edges.weights.count() + self.types.weights.count()
    }

    /// The suggestions for a sentence, in order.
    pub fn predict(&self, reading: &Reading) -> Vec<Guess> {
        self.predict_around(reading, &[])
    }

    /// The same, leaving room for spans that are decided already.
    pub fn predict_around(&self, reading: &Reading, taken: &[Range<usize>]) -> Vec<Guess> {
        self.guesses(reading, self.lattice(reading).as_ref(), taken)
    }

    /// How many mistakes the model expects to make in a sentence.
    pub fn doubt(&self, reading: &Reading) -> f32 {
        let lattice = self.lattice(reading);
        let guesses = self.guesses(reading, lattice.as_ref(), &[]);
        let is_missed = |tokens: &_| !guesses.iter().any(|guess| overlap(&guess.tokens, tokens));
        let spans = lattice.iter().flat_map(|lattice| lattice.above(UNLIKELY));
        let missed: f32 = spans.filter(|span| is_missed(&span.0)).map(|span| span.1).sum();
        missed + guesses.iter().map(|guess| 1.0 - guess.confidence).sum::<f32>()
    }

    /// What may have one of the `unknown` classes in a sentence that was labelled before they
    /// existed. The edges there were learned as `O`, so any sign of a span is taken up.
    pub fn overlooked(&self, reading: &Reading, gold: &[Span], unknown: &[Class]) -> Vec<Guess> {
        let Some(lattice) = self.lattice(reading) else { return Vec::new() };
        let known = self.memory.matches(reading).into_iter();
        let mut signs: Vec<_> = lattice.above(UNLIKELY).collect();
        signs.extend(known.filter(|found| found.1.labelled() > 0).map(|found| (found.0, 0.9)));
        signs.extend(reading.hints.iter().map(|hint| (hint.tokens.clone(), 0.3)));
        signs.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.len().cmp(&a.0.len())));
        let mut spans: Vec<_> = gold.iter().map(|span| (span.0.clone(), 0.0)).collect();
        for sign in signs {
            if !spans.iter().any(|span| overlap(&span.0, &sign.0)) {
                spans.push(sign);
            }
        }
        if spans.len() == gold.len() {
            return Vec::new();
        }
        spans.sort_by_key(|span| span.0.start);
        let mut guesses = self.typed(reading, spans);
        guesses.retain(|guess| guess.confidence > 0.0 && unknown.contains(&guess.class));
        guesses
    }

    /// `None` where every token is a span.
    pub(crate) fn lattice(&self, reading: &Reading) -> Option<Lattice> {
        (self.task == Task::Spans).then(|| self.edges.predict(reading, &self.memory))
    }

    pub(crate) fn classify(&self, reading: &Reading, spans: &[Range<usize>]) -> Vec<Vec<f32>> {
        let Self { task, memory, names, .. } = self;
        self.types.predict(&Context { task: *task, reading, memory, names }, spans)
    }

    pub(crate) fn guesses(
        &self,
        reading: &Reading,
        lattice: Option<&Lattice>,
        taken: &[Range<usize>],
    ) -> Vec<Guess> {
        let is_free = |tokens: &Range<usize>| !taken.iter().any(|taken| overlap(taken, tokens));
        let spans = match lattice {
            None => {
                (0..reading.len()).map(|at| (at..at + 1, 1.0)).filter(|it| is_free(&it.0)).collect()
            }
            Some(lattice) => {
                let is_rejected = |tokens: &Range<usize>| {
                    let record = self.memory.record(reading, Shelf::Phrase, tokens.clone());
                    record.labelled() == 0 && record.outside() > 0
                };
                let open =
                    lattice.above(UNLIKELY).filter(|it| is_free(&it.0) && !is_rejected(&it.0));
                best_saving(lattice, open.collect(), reading.len())
            }
        };
        self.typed(reading, spans)
    }

    /// Gives its likeliest class to each span, which comes with its probability.
    fn typed(&self, reading: &Reading, spans: Vec<(Range<usize>, f32)>) -> Vec<Guess> {
        if self.names.is_empty() {
            return Vec::new();
        }
        let tokens: Vec<_> = spans.iter().map(|span| span.0.clone()).collect();
        let guess = |((tokens, probability), classes): ((_, f32), Vec<f32>)| {
            let better =
                |best: (Class, f32), next: (_, f32)| if next.1 > best.1 { next } else { best };
            let trusted =
                self.trusted_class(reading, &tokens).map(|it| (it, classes[usize::from(it)]));
            let (class, best) =
                trusted.unwrap_or_else(|| (0..).zip(classes).fold((0, 0.0), better));
            Guess { tokens, class, confidence: probability * best }
        };
        spans.into_iter().zip(self.classify(reading, &tokens)).map(guess).collect()
    }

    /// The built-in model's type for a new phrase, while the user has mostly agreed with that type
    /// and seldom overruled it. The weights would make too much of those few corrections.
    fn trusted_class(&self, reading: &Reading, tokens: &Range<usize>) -> Option<Class> {
        let place = reading.hints.binary_search_by_key(&tokens.start, |hint| hint.tokens.start);
        let hint = &reading.hints[place.ok().filter(|_| self.task == Task::Spans)?];
        let own = hint.class.filter(|_| hint.tokens == *tokens)?;
        let record = self.memory.of_hint(hint);
        let (_, agreed) = record.classes().find(|&(class, _)| class == own)?;
        let overruled = record.labelled() - agreed;
        // The memory takes all numbers of one length for the same phrase.
        let is_new = reading.kinds[tokens.clone()].iter().all(|&kind| kind == Kind::Other)
            || self.memory.record(reading, Shelf::Phrase, tokens.clone()).labelled() == 0;
        (is_new && overruled < agreed.min(OVERRULINGS)).then_some(own)
    }
}

/// Those of some spans, in order of their ends, that together are expected to save the most actions.
fn best_saving(
    lattice: &Lattice,
    spans: Vec<(Range<usize>, f32)>,
    length: usize,
) -> Vec<(Range<usize>, f32)> {
    // The best saving before each token, and the span that ends there in it.
    let mut best = vec![(0.0, None); length + 1];
    let mut remaining = spans.iter().peekable();
    for end in 1..=length {
        best[end] = (best[end - 1].0, None);
        while let Some(span @ (tokens, right)) = remaining.next_if(|span| span.0.end == end) {
            let saving = SAVING * right - lattice.untouched(tokens) - DISTRACTION * (1.0 - right);
            if best[tokens.start].0 + saving > best[end].0 {
                best[end] = (best[tokens.start].0 + saving, Some(span));
            }
        }
    }
    let (mut chosen, mut end) = (Vec::new(), length);
    while end > 0 {
        chosen.extend(best[end].1.cloned());
        end = best[end].1.map_or(end - 1, |span| span.0.start);
    }
    chosen.reverse();
    chosen
}
