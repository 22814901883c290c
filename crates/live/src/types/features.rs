//! What the model that gives spans their types looks at.

use std::ops::Range;

use tagloom_learn::hash::{extend, of_text};

use crate::memory::{Memory, Shelf};
use crate::reading::Fact::{self, *};
use crate::reading::{Kind, Reading, Template};
use crate::weights::{Feature, Weights};
use crate::{Class, Task, overlap};

/// How many tokens, not counting those in spans, are searched for the nearest noun or verb.
const NEIGHBOURHOOD: usize = 8;
/// How many tokens on each side tell the topic.
const TOPIC_REACH: usize = 40;
/// The vote for the built-in model's own type.
pub(super) const OWN_TYPE: &str = "own type";
/// That type counts as this many confirmed spans, so that one correction is taken for a slip.
const OWN_TRUST: f32 = 2.0;

const MEANING: &[Template] =
    &[&[(Norm, 0)], &[(K64, 0)], &[(K256, 0)], &[(K1024, 0)], &[(K4096, 0)]];
const TOPIC: &[Template] = &[&[(Prefix4, 0)], &[(K256, 0)], &[(K1024, 0)], &[(K4096, 0)]];
const SPELLING: &[Template] = &[
    &[(Prefix2, 0)],
    &[(Prefix4, 0)],
    &[(Suffix2, 0)],
    &[(Suffix3, 0)],
    &[(Suffix4, 0)],
    &[(Shape, 0)],
    &[(Suffix1, 0)],
    &[(Prefix1, 0)],
];
const USAGE: &[Template] = &[
    &[(Pos, 0)],
    &[(GivenPos, 0)],
    &[(Capitals, 0), (Case, 0)],
    &[(UsualTags, 0)],
    &[(HintKind, 0)],
];
const BEFORE: &[Template] = &[
    &[(Norm, -1)],
    &[(Norm, -2)],
    &[(Norm, -2), (Norm, -1)],
    &[(Pos, -1)],
    &[(K256, -1)],
    &[(K1024, -1)],
];
const AFTER: &[Template] = &[
    &[(Norm, 1)],
    &[(Norm, 2)],
    &[(Norm, 1), (Norm, 2)],
    &[(Pos, 1)],
    &[(K256, 1)],
    &[(K1024, 1)],
    &[(Norm, 1), (Shape, 2)],
];
#[rustfmt::skip]
const WORD: &[Template] = &[
    &[(Exact, 0)], &[(Case, -1), (Case, 0)], &[(Norm, -1), (Norm, 0)], &[(Norm, 0), (Norm, 1)],
    &[(Suffix2, -1)], &[(Suffix2, 1)], &[(Suffix3, -1)], &[(Suffix3, 1)], &[(Shape, -1)], &[(Shape, 1)],
    &[(Norm, -1), (Suffix2, 0)], &[(Suffix2, 0), (Norm, 1)], &[(Suffix1, -1), (Suffix1, 0)],
    &[(Pos, -1), (Pos, 0)], &[(Pos, 0), (Pos, 1)], &[(Pos, 0), (Norm, 0)], &[(Pos, -2), (Pos, -1)], &[(Pos, 1), (Pos, 2)],
    &[(Pos, -1), (Norm, 0)], &[(Norm, 0), (Pos, 1)], &[(Chunk, 0), (Pos, 0)],
];

/// A feature that speaks for one class, and has the same weight whichever that is.
pub(super) type Vote = (Class, Feature);

pub(super) struct Features {
    pub own: Vec<Feature>,
    pub votes: Vec<Vote>,
}

pub(crate) struct Context<'a> {
    pub task: Task,
    pub reading: &'a Reading,
    pub memory: &'a Memory,
    /// The stems of the words in each class's name.
    pub names: &'a [Vec<u64>],
}

struct Collector<'a> {
    context: &'a Context<'a>,
    features: Features,
}

impl Collector<'_> {
    fn add(&mut self, key: u64, value: f32) {
        self.features.own.push(Feature { key, value });
    }

    fn read(&mut self, name: &str, templates: &[Template], token: usize, value: f32) {
        for template in templates {
            if let Some(key) = self.context.reading.key(of_text(name), template, token) {
                self.add(key, value);
            }
        }
    }

    /// Reads several tokens as a bag, whose length does not depend on how many they are.
    fn read_all(&mut self, name: &str, templates: &[Template], tokens: &[usize], value: f32) {
        for &token in tokens {
            self.read(name, templates, token, value / (tokens.len() as f32).sqrt());
        }
    }

    fn sequence(&mut self, name: &str, fact: Fact, tokens: Range<usize>, value: f32) {
        self.add(self.context.reading.sequence(of_text(name), fact, tokens), value);
    }

    fn vote(&mut self, name: &str, class: Class, value: f32) {
        self.features.votes.push((class, Feature { key: of_text(name), value }));
    }

    fn recall(&mut self, name: &str, shelf: Shelf, tokens: Range<usize>, value: f32) {
        let record = self.context.memory.record(self.context.reading, shelf, tokens);
        let total = record.labelled() as f32 + 0.5 + record.outside() as f32 * 0.1;
        for (class, count) in record.classes() {
            self.vote(name, class, value * count as f32 / total);
        }
    }

    fn match_names(&mut self, name: &str, tokens: &[usize]) {
        let Context { reading, names, .. } = self.context;
        for (class, stems) in (0..).zip(*names) {
            if tokens.iter().any(|&token| stems.contains(&reading.at(Prefix4, token, 0))) {
                self.vote(name, class, 1.0);
            }
        }
    }

    fn hints(&mut self, tokens: &Range<usize>) {
        let hints = &self.context.reading.hints;
        let first = hints.partition_point(|hint| hint.tokens.end <= tokens.start);
        for hint in hints[first..].iter().take_while(|hint| overlap(&hint.tokens, tokens)) {
            let name = if hint.tokens == *tokens { "hint" } else { "partial hint" };
            self.add(extend(of_text(name), hint.kind), 1.5);
            // What the user has made of this built-in type so far.
            let record = self.context.memory.of_hint(hint);
            let total = record.labelled() as f32 + hint.class.map_or(0.8, |_| OWN_TRUST);
            let mut own = OWN_TRUST;
            for (class, count) in record.classes() {
                if hint.class == Some(class) {
                    own += count as f32;
                } else {
                    self.vote(name, class, count as f32 / total);
                }
            }
            if let Some(class) = hint.class {
                self.vote(if hint.tokens == *tokens { OWN_TYPE } else { name }, class, own / total);
            }
        }
    }
}

impl Context<'_> {
    fn collector(&self) -> Collector<'_> {
        let features = Features { own: Vec::with_capacity(256), votes: Vec::new() };
        let mut collector = Collector { context: self, features };
        collector.add(of_text("bias"), 1.0);
        collector
    }

    /// The features of a token that is tagged by itself.
    pub(super) fn of_word(&self, token: usize) -> Features {
        let mut collector = self.collector();
        for templates in [MEANING, SPELLING, USAGE, BEFORE, AFTER, WORD] {
            collector.read("word", templates, token, 1.0);
        }
        collector.recall("phrase", Shelf::Phrase, token..token + 1, 1.0);
        collector.hints(&(token..token + 1));
        collector.features
    }

    /// The numbers weigh groups of features against one another. `is_inside` tells the tokens that are in any span.
    pub(super) fn of_span(&self, tokens: &Range<usize>, is_inside: &[bool]) -> Features {
        let (mut collector, kinds) = (self.collector(), &self.reading.kinds);
        let (first, last) = (tokens.start, tokens.end - 1);
        let inside: Vec<_> = tokens.clone().collect();
        let ends_head = |&token: &usize| matches!(kinds[token], Kind::Preposition | Kind::Opening);
        let head = (first + 1..last).find(ends_head).map_or(last, |token| token - 1);

        collector.read_all("inside", MEANING, &inside, 1.0);
        collector.read_all("inside", SPELLING, &inside, 0.5);
        collector.read_all("inside", USAGE, &inside, 0.5);
        collector.read("first", MEANING, first, 0.5);
        collector.read("first", SPELLING, first, 0.25);
        collector.read("head", MEANING, head, 0.7);
        collector.read("head", SPELLING, head, 0.5);
        collector.read("around", BEFORE, first, 0.6);
        collector.read("around", AFTER, last, 0.6);
        collector.sequence("phrase", Norm, tokens.clone(), 1.0);
        collector.sequence("cases", Case, tokens.clone(), 0.7);
        collector.sequence("tags", Pos, tokens.clone(), 0.7);
        collector.hints(tokens);

        let nearest = |kind, within: &mut dyn Iterator<Item = usize>| {
            within
                .filter(|&token| !is_inside[token])
                .take(NEIGHBOURHOOD)
                .find(|&token| kinds[token] == kind)
        };
        let noun = nearest(Kind::CommonNoun, &mut (0..first).rev());
        let neighbours = [
            ("noun before", noun, 0.6),
            ("verb before", nearest(Kind::Verb, &mut (0..first).rev()), 0.4),
            ("noun after", nearest(Kind::CommonNoun, &mut (last + 1..kinds.len())), 0.3),
            ("verb after", nearest(Kind::Verb, &mut (last + 1..kinds.len())), 0.3),
        ];
        for (name, token, value) in neighbours {
            token.into_iter().for_each(|token| collector.read(name, TOPIC, token, value));
        }
        // The word that governs a whole list.
        let is_in_list = |&token: &usize| is_inside[token] || kinds[token] == Kind::Separator;
        let list_start = (0..first).rev().take_while(is_in_list).last().unwrap_or(first);
        collector.read("list", BEFORE, list_start, 0.4);
        let is_content = |&token: &usize| kinds[token].is_content() && !tokens.contains(&token);
        let near = first.saturating_sub(TOPIC_REACH)..(last + TOPIC_REACH).min(kinds.len());
        let topic: Vec<_> = near.filter(is_content).collect();
        collector.read_all("topic", TOPIC, &topic, 0.7);

        collector.recall("phrase", Shelf::Phrase, tokens.clone(), 2.0);
        collector.recall("last word", Shelf::LastWord, last..last + 1, 1.0);
        for token in tokens.clone() {
            collector.recall("word", Shelf::Word, token..token + 1, 1.0 / tokens.len() as f32);
        }
        collector.match_names("named inside", &inside);
        collector.match_names("named before", noun.as_slice());
        collector.match_names("named near", &topic);
        collector.features
    }

    /// Features for a span's having the same type as an earlier one.
    pub(super) fn of_link(&self, earlier: &Range<usize>, later: &Range<usize>) -> Vec<Feature> {
        let (mut collector, reading) = (self.collector(), self.reading);
        collector.features.own.clear();
        let gap = earlier.end..later.start;
        let is_list = gap.len() <= 3
            && !gap.is_empty()
            && reading.kinds[gap.start] == Kind::Separator
            && gap
                .clone()
                .all(|token| matches!(reading.kinds[token], Kind::Separator | Kind::Other));
        let link = of_text(if is_list { "list" } else { "apart" });
        collector.add(link, 1.0);
        collector.add(extend(of_text("gap"), gap.len().min(6) as u64), 1.0);
        if gap.len() <= 3 {
            collector.sequence("between", Norm, gap.clone(), 1.0);
        }
        collector.add(extend(of_text("gap end"), reading.at(Norm, later.start, -1)), 1.0);

        for fact in [Norm, HintKind, K64, K256, Case] {
            let same = reading.at(fact, earlier.end - 1, 0) == reading.at(fact, later.end - 1, 0);
            collector.add(extend(link, fact as u64 * 2 + u64::from(same)), 1.0);
        }
        let same_before = reading.at(Norm, earlier.start, -1) == reading.at(Norm, later.start, -1);
        collector.add(extend(link, 1000 + u64::from(same_before)), 1.0);
        collector.features.own
    }
}

/// What the model believes before it has seen anything.
pub(super) fn assume(weights: &mut Weights, task: Task) {
    for (name, weight) in [
        (OWN_TYPE, if task == Task::Tokens { 6.0 } else { 4.5 }),
        ("hint", if task == Task::Tokens { 6.0 } else { 3.0 }),
        ("partial hint", 1.0),
        ("phrase", 2.0),
        ("last word", 1.0),
        ("word", 1.0),
        ("named inside", 2.0),
        ("named before", 1.0),
        ("named near", 0.5),
        ("list", 2.0),
    ] {
        weights.assume(of_text(name), weight);
    }
}
