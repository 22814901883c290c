//! Finds, time after time, the rule that mends the most tags net of those that it breaks.
//!
//! Only a context that holds at a wrong tag can become a rule, so only those are listed. What one
//! would mend bounds its score from above, and the right tags that it would break are counted only
//! when that bound leads. From then on both counts follow each change, which reaches only the
//! tokens nearby.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Rule;
use super::template::{Context, OUTSIDE, REACH, Source, Tape};
use crate::Label;
use crate::classic::examples::Corpus;
use crate::classic::groups::Groups;
use crate::classic::{EDGE, Run};
use crate::hash::ByHash;

/// A rule that gains a single tag has only learned that token.
const MIN_SCORE: i32 = 2;

/// What breaks a tie of scores: the template, the tag to change, and the candidate's number.
type Rank = (u8, Label, u32);

struct Candidate {
    context: Context,
    /// For each right tag, how many wrong tokens it holds at.
    mends: Vec<(Label, i32)>,
    /// How many right tokens it holds at, once they have been counted.
    breaks: Option<i32>,
    is_changed: bool,
}

impl Candidate {
    fn best(&self) -> (Label, i32) {
        self.mends.iter().copied().max_by_key(|&(to, count)| (count, Reverse(to))).unwrap_or((0, 0))
    }

    fn score(&self) -> i32 {
        self.best().1 - self.breaks.unwrap_or(0)
    }
}

pub struct Trainer {
    tape: Tape,
    gold: Vec<Label>,
    by_word: Groups,
    /// The places that have each tag now. The last list is of those that have none.
    by_tag: Vec<Vec<u32>>,
    numbers: ByHash<u32>,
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
            let places = self.places(&context);
            if let Some(broken) = candidate.breaks {
                self.apply(&places, context.from, to);
                return Some(Rule { context, to, fixed: fixed as u32, broken: broken as u32 });
            }
            let breaks = places.iter().filter(|&&at| self.is_right(at)).count();
            self.candidates[number as usize].breaks = Some(breaks as i32);
            self.changed.push(number);
        }
    }

    fn list_of(&self, tag: u32) -> usize {
        (tag as usize).min(self.by_tag.len() - 1)
    }

    fn is_right(&self, at: usize) -> bool {
        self.tape.read(Source::Pos, at) == self.gold[at].into()
    }

    /// Where a context holds, found from the rarest word or tag that it names.
    fn places(&self, context: &Context) -> Vec<usize> {
        let tagged = |tag| &self.by_tag[self.list_of(tag)][..];
        let mut rarest = (tagged(context.from.into()), &[0][..]);
        for (condition, value) in context.conditions() {
            let is_word = condition.source == Source::Word;
            let list = if is_word { self.by_word.of(value) } else { tagged(value) };
            if list.len() * condition.offsets.len() < rarest.0.len() * rarest.1.len() {
                rarest = (list, condition.offsets);
            }
        }
        let mut places = Vec::new();
        for &offset in rarest.1 {
            let tokens = rarest.0.iter().map(|&at| (at as usize).wrapping_add_signed(-offset));
            places.extend(tokens.filter(|&at| context.holds(&self.tape, at)));
        }
        if rarest.1.len() > 1 {
            places.sort_unstable();
            places.dedup();
        }
        places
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
        let Self { tape, numbers, candidates, changed, .. } = self;
        tape.contexts(at, |context| {
            let number = if is_right {
                let Some(&number) = numbers.get(&context.key()) else { return };
                let Some(breaks) = &mut candidates[number as usize].breaks else { return };
                *breaks += change;
                number
            } else {
                let number = *numbers.entry(context.key()).or_insert_with(|| {
                    let mends = Vec::new();
                    candidates.push(Candidate { context, mends, breaks: None, is_changed: false });
                    candidates.len() as u32 - 1
                });
                let mends = &mut candidates[number as usize].mends;
                match mends.iter_mut().find(|(to, _)| *to == gold) {
                    Some((_, count)) => *count += change,
                    None => mends.push((gold, change)),
                }
                number
            };
            if !std::mem::replace(&mut candidates[number as usize].is_changed, true) {
                changed.push(number);
            }
        });
    }
}
