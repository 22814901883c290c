//! Finds, time after time, the rule that mends the most tags net of those that it breaks.
//!
//! Only a context that holds at a wrong tag can become a rule, so only those are listed. What one
//! would mend bounds its score from above, and the right tags that it would break are counted only
//! when that bound leads, and only until they are plainly too many. From then on both counts follow
//! each change, which reaches only the tokens nearby.

use std::cmp::{Reverse, max_by_key};
use std::collections::BinaryHeap;
use std::iter::once;

use super::Rule;
use super::template::{Context, OUTSIDE, REACH, Source, Tape};
use crate::Label;
use crate::classic::examples::Corpus;
use crate::classic::{EDGE, Run};
use crate::hash::ByHash;
use crate::tables::Groups;

/// A rule that gains a single tag has only learned that token.
const MIN_SCORE: i32 = 2;

/// What breaks a tie of scores: the template, the tag to change, and the candidate's number.
type Rank = (u8, Label, u32);

struct Candidate {
    context: Context,
    /// For each right tag, how many wrong tokens it holds at. Most have only the first.
    mends: (Label, i32),
    other_mends: Vec<(Label, i32)>,
    /// How many right tokens it holds at: at least so many, until `is_exact`.
    breaks: i32,
    is_exact: bool,
    is_changed: bool,
}

impl Candidate {
    fn new(context: Context, to: Label) -> Self {
        let (mends, other_mends) = ((to, 0), Vec::new());
        Self { context, mends, other_mends, breaks: 0, is_exact: false, is_changed: false }
    }

    fn add_mends(&mut self, to: Label, change: i32) {
        match once(&mut self.mends).chain(&mut self.other_mends).find(|mends| mends.0 == to) {
            Some((_, count)) => *count += change,
            None => self.other_mends.push((to, change)),
        }
    }

    fn best(&self) -> (Label, i32) {
        let better = |a, &b| max_by_key(a, b, |&(to, count)| (count, Reverse(to)));
        self.other_mends.iter().fold(self.mends, better)
    }

    fn score(&self) -> i32 {
        self.best().1 - self.breaks
    }
}

pub struct Trainer {
    tape: Tape,
    gold: Vec<Label>,
    by_word: Groups,
    /// The places that have each tag now. The last list is of those that have none.
    by_tag: Vec<Vec<u32>>,
    numbers: ByHash<u32>,
    /// The few whose right tokens have been counted.
    watched: ByHash<u32>,
    candidates: Vec<Candidate>,
    changed: Vec<u32>,
    /// An entry whose score is out of date is passed over.
    queue: BinaryHeap<(i32, Reverse<Rank>)>,
}

impl Trainer {
    pub fn new(corpus: &Corpus, start: &mut dyn Run) -> Self {
        let (mut tape, mut gold) = (Tape::default(), Vec::new());
        let (mut words, mut tags) = (Vec::new(), Vec::new());
        for sentence in &corpus.sentences {
            let numbers = &corpus.tokens[sentence.clone()];
            words.clear();
            words.extend(numbers.iter().map(|&word| corpus.words.text(word)));
            tags.clear();
            start.tag(&words, numbers, &mut tags);
            gold.resize(tape.push(numbers, &tags), EDGE);
            gold.extend(&corpus.gold[sentence.clone()]);
        }
        let mut trainer = Self {
            by_word: Groups::new(tape.column(Source::Word), corpus.words.count()),
            by_tag: vec![Vec::new(); corpus.tags.len() + 1],
            tape,
            gold,
            numbers: ByHash::default(),
            watched: ByHash::default(),
            candidates: Vec::new(),
            changed: Vec::new(),
            queue: BinaryHeap::new(),
        };
        for at in 0..trainer.gold.len() {
            let tag = trainer.tape.read(Source::Pos, at);
            if tag != OUTSIDE {
                let list = trainer.list_of(tag);
                trainer.by_tag[list].push(at as u32);
                if !trainer.is_right(at) {
                    trainer.count(at, 1);
                }
            }
        }
        trainer
    }

    /// Applies the best rule to the training data, and returns it.
    pub fn learn_rule(&mut self) -> Option<Rule> {
        loop {
            for number in self.changed.drain(..) {
                let candidate = &mut self.candidates[number as usize];
                candidate.is_changed = false;
                let score = candidate.score();
                if score >= MIN_SCORE {
                    let Context { template, from, .. } = candidate.context;
                    self.queue.push((score, Reverse((template, from, number))));
                }
            }
            let (score, Reverse((.., number))) = self.queue.pop()?;
            let candidate = &self.candidates[number as usize];
            if score != candidate.score() {
                continue;
            }
            let (context, (to, fixed)) = (candidate.context, candidate.best());
            if candidate.is_exact {
                let broken = candidate.breaks as u32;
                self.apply(&self.places(&context, usize::MAX).0, context.from, to);
                return Some(Rule { context, to, fixed: fixed as u32, broken });
            }
            let (places, is_exact) = self.places(&context, fixed as usize * 2);
            let breaks = places.iter().filter(|&&at| self.is_right(at)).count() as i32;
            let candidate = &mut self.candidates[number as usize];
            (candidate.breaks, candidate.is_exact) = (breaks, is_exact);
            self.watched.insert(context.key(), number);
            self.changed.push(number);
        }
    }

    fn list_of(&self, tag: u32) -> usize {
        (tag as usize).min(self.by_tag.len() - 1)
    }

    fn is_right(&self, at: usize) -> bool {
        self.tape.read(Source::Pos, at) == self.gold[at].into()
    }

    /// Where a context holds, found from the rarest word or tag that it names, and whether that is
    /// everywhere: it may stop once it has `enough` right tokens.
    fn places(&self, context: &Context, enough: usize) -> (Vec<usize>, bool) {
        let tagged = |tag| &self.by_tag[self.list_of(tag)][..];
        let mut rarest = (tagged(context.from.into()), &[0][..]);
        for (condition, value) in context.conditions() {
            let is_word = condition.source == Source::Word;
            let list = if is_word { self.by_word.of(value) } else { tagged(value) };
            if list.len() * condition.offsets.len() < rarest.0.len() * rarest.1.len() {
                rarest = (list, condition.offsets);
            }
        }
        let (list, offsets) = rarest;
        // A token may be found from each offset.
        let (mut places, mut wanted) = (Vec::new(), enough.saturating_mul(offsets.len()));
        let is_all = offsets.iter().all(|&offset| {
            let tokens = list.iter().map(|&at| (at as usize).wrapping_add_signed(-offset));
            tokens.filter(|&at| context.holds(&self.tape, at)).all(|at| {
                places.push(at);
                wanted -= usize::from(self.is_right(at));
                wanted > 0
            })
        });
        if offsets.len() > 1 {
            places.sort_unstable();
            places.dedup();
        }
        (places, is_all)
    }

    fn apply(&mut self, places: &[usize], from: Label, to: Label) {
        let mut near: Vec<usize> = places.iter().flat_map(|at| at - REACH..=at + REACH).collect();
        near.retain(|&at| self.tape.read(Source::Pos, at) != OUTSIDE);
        near.sort_unstable();
        near.dedup();
        near.iter().for_each(|&at| self.count(at, -1));
        places.iter().for_each(|&at| self.tape.set_tag(at, to));
        near.iter().for_each(|&at| self.count(at, 1));

        let list = self.list_of(from.into());
        self.by_tag[list].retain(|&at| self.tape.read(Source::Pos, at as usize) == from.into());
        self.by_tag[usize::from(to)].extend(places.iter().map(|&at| at as u32));
    }

    /// Adds a token to the counts of the contexts that hold there, or takes it from them.
    fn count(&mut self, at: usize, change: i32) {
        let (is_right, gold) = (self.is_right(at), self.gold[at]);
        let Self { tape, numbers, watched, candidates, changed, .. } = self;
        tape.contexts(at, |context| {
            let number = if is_right {
                let Some(&number) = watched.get(&context.key()) else { return };
                candidates[number as usize].breaks += change;
                number
            } else {
                let number = *numbers.entry(context.key()).or_insert_with(|| {
                    candidates.push(Candidate::new(context, gold));
                    candidates.len() as u32 - 1
                });
                candidates[number as usize].add_mends(gold, change);
                number
            };
            if !std::mem::replace(&mut candidates[number as usize].is_changed, true) {
                changed.push(number);
            }
        });
    }
}
