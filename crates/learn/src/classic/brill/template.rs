//! The shapes that a rule's conditions can take, and the text that they are tried on.

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::hash;

/// How far any condition looks.
pub const REACH: usize = 3;
/// The word and the tag of a place between sentences.
pub const OUTSIDE: u32 = u32::MAX - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Word,
    Pos,
}

/// Holds where the word or tag at any of the offsets is the rule's.
#[derive(Debug, Clone, Copy)]
pub struct Condition {
    pub source: Source,
    pub offsets: &'static [isize],
}

const fn word(offsets: &'static [isize]) -> Condition {
    Condition { source: Source::Word, offsets }
}

const fn pos(offsets: &'static [isize]) -> Condition {
    Condition { source: Source::Pos, offsets }
}

/// The 37 of fnTBL (Ngai and Florian 2001), less two that repeat others. Only a template of one
/// condition has several offsets.
pub const TEMPLATES: [&[Condition]; 35] = [
    &[word(&[0]), word(&[1]), word(&[2])],
    &[word(&[-1]), word(&[0]), word(&[1])],
    &[word(&[0]), word(&[-1])],
    &[word(&[0]), word(&[1])],
    &[word(&[0]), word(&[2])],
    &[word(&[0]), word(&[-2])],
    &[word(&[1, 2])],
    &[word(&[-2, -1])],
    &[word(&[1, 2, 3])],
    &[word(&[-3, -2, -1])],
    &[word(&[0]), pos(&[2])],
    &[word(&[0]), pos(&[-2])],
    &[word(&[0]), pos(&[1])],
    &[word(&[0]), pos(&[-1])],
    &[word(&[0])],
    &[word(&[-2])],
    &[word(&[2])],
    &[word(&[1])],
    &[word(&[-1])],
    &[pos(&[-1]), pos(&[1])],
    &[pos(&[1]), pos(&[2])],
    &[pos(&[-1]), pos(&[-2])],
    &[pos(&[1])],
    &[pos(&[-1])],
    &[pos(&[-2])],
    &[pos(&[2])],
    &[pos(&[1, 2, 3])],
    &[pos(&[1, 2])],
    &[pos(&[-3, -2, -1])],
    &[pos(&[-2, -1])],
    &[pos(&[1]), word(&[0]), word(&[1])],
    &[pos(&[1]), word(&[0]), word(&[-1])],
    &[pos(&[-1]), word(&[-1]), word(&[0])],
    &[pos(&[-1]), word(&[0]), word(&[1])],
    &[pos(&[1]), pos(&[2]), word(&[1])],
];

/// Each place's word and tag, with room around every sentence so that no condition sees past it.
#[derive(Debug, Default)]
pub struct Tape(Vec<[u32; 2]>);

impl Tape {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a sentence, and says where it starts.
    pub fn push(&mut self, words: &[u32], tags: &[Label]) -> usize {
        let start = self.0.len().max(REACH);
        self.0.resize(start, [OUTSIDE; 2]);
        self.0.extend(words.iter().zip(tags).map(|(&word, &tag)| [word, tag.into()]));
        self.0.extend([[OUTSIDE; 2]; REACH]);
        start
    }

    #[inline]
    pub fn read(&self, source: Source, at: usize) -> u32 {
        self.0[at][source as usize]
    }

    pub fn column(&self, source: Source) -> impl Iterator<Item = u32> + Clone {
        self.0.iter().map(move |place| place[source as usize])
    }

    pub fn set_tag(&mut self, at: usize, tag: Label) {
        self.0[at][Source::Pos as usize] = tag.into();
    }

    /// Calls `visit` once with each context that holds at a token.
    #[inline]
    pub fn contexts(&self, at: usize, mut visit: impl FnMut(Context)) {
        let from = self.read(Source::Pos, at) as Label;
        for (conditions, template) in TEMPLATES.iter().zip(0..) {
            let read = |it: &Condition, choice: usize| {
                self.read(it.source, at.wrapping_add_signed(it.offsets[choice]))
            };
            let first = &conditions[0];
            for choice in 0..first.offsets.len() {
                let mut values = [0; 3];
                values
                    .iter_mut()
                    .zip(*conditions)
                    .for_each(|(value, it)| *value = read(it, choice));
                let repeats = (0..choice).any(|earlier| read(first, earlier) == values[0]);
                if !repeats && !values.contains(&OUTSIDE) {
                    visit(Context { template, from, values });
                }
            }
        }
    }
}

/// A rule without the tag that it gives.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Context {
    pub template: u8,
    pub from: Label,
    values: [u32; 3],
}

impl Context {
    pub fn conditions(&self) -> impl Iterator<Item = (&'static Condition, u32)> + use<> {
        TEMPLATES[usize::from(self.template)].iter().zip(self.values)
    }

    #[inline]
    pub fn holds(&self, tape: &Tape, at: usize) -> bool {
        tape.read(Source::Pos, at) == self.from.into()
            && self.conditions().all(|(Condition { source, offsets }, value)| {
                offsets.iter().any(|&by| tape.read(*source, at.wrapping_add_signed(by)) == value)
            })
    }

    #[inline]
    pub fn key(&self) -> hash::Key {
        let [a, b, c] = self.values.map(u64::from);
        let head = u64::from(self.template) << 48 | u64::from(self.from) << 32;
        hash::extend(hash::extend(head, a), b << 32 | c)
    }
}
