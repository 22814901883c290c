//! Brill's tagger (1995): a chain's tags, corrected by an ordered list of learned rules.

mod template;
mod trainer;

use serde::{Deserialize, Serialize};

use self::template::{Context, Source, TEMPLATES, Tape};
use super::examples::Corpus;
use super::{NO_TAG, Run, chain};
use crate::tables::{Groups, Vocabulary};
use crate::{Error, Label};

pub const MAX_RULES: u32 = 2000;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Rule {
    context: Context,
    to: Label,
    fixed: u32,
    broken: u32,
}

/// A rule, and what it did to the training data.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LearnedRule {
    /// As NLTK writes it: `TO->IN if Pos:AT@[1]`.
    pub text: String,
    pub fixed: u32,
    pub broken: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Model {
    start: chain::Model,
    rules: Vec<Rule>,
}

impl Model {
    pub fn train(
        corpus: &Corpus,
        start: chain::Model,
        max_rules: u32,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, Error> {
        Error::require(max_rules <= MAX_RULES, message!("training-must-rules"))?;
        let mut trainer = trainer::Trainer::new(corpus, &mut start.runner(&corpus.words)?);
        let rules = (0..max_rules).map_while(|done| {
            progress(done as f32 / max_rules as f32);
            trainer.learn_rule()
        });
        Ok(Self { rules: rules.collect(), start })
    }

    pub fn is_valid(&self, words: usize, tags: usize) -> bool {
        let is_tag = |tag: u32| (tag as usize) < tags || tag == NO_TAG.into();
        let is_valid = |Rule { context, to, .. }: &Rule| {
            usize::from(context.template) < TEMPLATES.len()
                && is_tag(context.from.into())
                && usize::from(*to) < tags
                && context.conditions().all(|(condition, value)| match condition.source {
                    Source::Word => (value as usize) < words,
                    Source::Pos => is_tag(value),
                })
        };
        self.start.is_valid(tags)
            && self.rules.len() <= MAX_RULES as usize
            && self.rules.iter().all(is_valid)
    }

    pub fn rules(&self, words: &Vocabulary, tags: &[String]) -> Vec<LearnedRule> {
        let tag = |tag: u32| tags.get(tag as usize).map_or("None", String::as_str);
        let describe = |&Rule { context, to, fixed, broken }: &Rule| {
            let conditions = context.conditions().map(|(condition, value)| {
                let source = condition.source;
                let value = if source == Source::Word { words.text(value) } else { tag(value) };
                let offsets: Vec<_> = condition.offsets.iter().map(isize::to_string).collect();
                format!("{source:?}:{value}@[{}]", offsets.join(","))
            });
            let (from, to) = (tag(context.from.into()), tag(to.into()));
            let text = format!("{from}->{to} if {}", conditions.collect::<Vec<_>>().join(" & "));
            LearnedRule { text, fixed, broken }
        };
        self.rules.iter().map(describe).collect()
    }

    pub fn runner(&self, vocabulary: &Vocabulary) -> Result<Runner, Error> {
        let words = vocabulary.count();
        // A rule that names words waits for the one that was met last, which tends to be rarest.
        let trigger = |rule: &Rule| {
            let named = rule.context.conditions().filter(|(it, _)| it.source == Source::Word);
            named.map(|(_, word)| word).max().unwrap_or(words as u32)
        };
        let by_word = Groups::new(self.rules.iter().map(trigger), words + 1);
        let mut always = vec![0; self.rules.len().div_ceil(64)];
        mark(&mut always, by_word.of(words as u32));
        Ok(Runner {
            start: self.start.runner(vocabulary)?,
            rules: self.rules.clone(),
            by_word,
            awake: always.clone(),
            always,
            tape: Tape::default(),
            changed: Vec::new(),
        })
    }
}

fn mark(set: &mut [u64], rules: &[u32]) {
    rules.iter().for_each(|&rule| set[rule as usize / 64] |= 1 << (rule % 64));
}

pub(super) struct Runner {
    start: chain::Runner,
    rules: Vec<Rule>,
    by_word: Groups,
    /// As bits: the rules that name no word, and those that may apply to this sentence.
    always: Vec<u64>,
    awake: Vec<u64>,
    tape: Tape,
    changed: Vec<usize>,
}

impl Run for Runner {
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>) {
        let Self { start, rules, by_word, always, awake, tape, changed } = self;
        start.tag(words, numbers, tags);
        tape.clear();
        let first = tape.push(numbers, tags);
        awake.copy_from_slice(always);
        numbers.iter().for_each(|&word| mark(awake, by_word.of(word)));
        // Tags share bits, so this may say that an absent one is there, but never the reverse.
        let bit = |tag: Label| 1_u64 << (tag % 64);
        let mut present = tags.iter().fold(0, |present, &tag| present | bit(tag));
        for (rules, &(mut bits)) in rules.chunks(64).zip(&*awake) {
            while bits != 0 {
                let Rule { context, to, .. } = &rules[bits.trailing_zeros() as usize];
                bits &= bits - 1;
                if present & bit(context.from) == 0 {
                    continue;
                }
                let tagged = tags.iter().zip(first..).filter(|&(&tag, _)| tag == context.from);
                changed.extend(tagged.map(|(_, at)| at).filter(|&at| context.holds(tape, at)));
                // All at once, so that a rule does not see its own changes.
                for at in changed.drain(..) {
                    tape.set_tag(at, *to);
                    tags[at - first] = *to;
                    present |= bit(*to);
                }
            }
        }
    }
}
