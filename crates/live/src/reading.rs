//! What the model sees of a sentence: a few hashed facts about each token.

use std::ops::Range;

use tagloom_learn::Lexicon;
use tagloom_learn::hash::{extend, of_text};

use crate::Class;

/// A token, and what is known of it already. What is not known is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word<'a> {
    pub text: &'a str,
    /// No white space parts it from the token before.
    pub is_attached: bool,
    /// The built-in model's part of speech.
    pub pos: &'a str,
    /// The part of speech that a file or a person gave it.
    pub given_pos: &'a str,
    /// The built-in model's chunk tag.
    pub chunk: &'a str,
}

/// What the built-in model suggests in the layer that is being learned.
#[derive(Clone, Debug)]
pub struct Hint {
    pub(crate) tokens: Range<usize>,
    pub(crate) kind: u64,
    pub(crate) class: Option<Class>,
}

impl Hint {
    /// `class` is what its type stands for, if the project has kept that type.
    pub fn new(tokens: Range<usize>, kind: &str, class: Option<Class>) -> Self {
        Self { tokens, kind: of_text(kind), class }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    Exact,
    /// Lower case, with every digit as `0`.
    Norm,
    Shape,
    Case,
    /// Unknown where there is a space before the token, as there mostly is.
    Attached,
    Prefix1,
    Prefix2,
    Prefix4,
    Suffix1,
    Suffix2,
    Suffix3,
    Suffix4,
    K64,
    K256,
    K1024,
    K4096,
    Capitals,
    UsualTags,
    Pos,
    GivenPos,
    Chunk,
    /// The token's place in a [`Hint`].
    HintRole,
    HintKind,
}

const FACTS: usize = Fact::HintKind as usize + 1;
const LEXICON_COLUMNS: [&str; 6] = ["k64", "k256", "k1024", "k4096", "capitals", "tags"];
/// A fact that is not known. No feature is made of it.
const UNKNOWN: u32 = 0;
const BEYOND_SENTENCE: u32 = 1;

/// A token's part in the shape of its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Opening,
    Closing,
    /// A comma, a conjunction or the like, which can part the items of a list.
    Separator,
    Preposition,
    CommonNoun,
    Verb,
    OtherContent,
    Other,
}

impl Kind {
    pub fn is_content(self) -> bool {
        matches!(self, Self::CommonNoun | Self::Verb | Self::OtherContent)
    }

    /// How it changes the depth of brackets.
    pub fn nesting(self) -> i32 {
        i32::from(self == Self::Opening) - i32::from(self == Self::Closing)
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    facts: Vec<[u32; FACTS]>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) hints: Vec<Hint>,
}

impl Reading {
    /// `hints` are in order and do not overlap. The lexicon is for English only.
    pub fn new(words: &[Word], hints: Vec<Hint>, lexicon: Option<&Lexicon>) -> Self {
        let mut facts: Vec<_> = words.iter().map(|word| facts_of(word, lexicon)).collect();
        for hint in &hints {
            for token in hint.tokens.clone() {
                let role = role(&hint.tokens, token) as u32;
                facts[token][Fact::HintRole as usize] = fact("outside") + 1 + role;
                facts[token][Fact::HintKind as usize] = hint.kind as u32;
            }
        }
        Self { facts, kinds: words.iter().map(kind_of).collect(), hints }
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    /// The share of its content words that another sentence has too.
    pub fn likeness(&self, other: &Self) -> f32 {
        let theirs: Vec<_> = other.content().collect();
        let shared = self.content().filter(|word| theirs.contains(word)).count();
        shared as f32 / self.content().count().max(1) as f32
    }

    fn content(&self) -> impl Iterator<Item = u64> {
        let tokens = (0..self.len()).filter(|&token| self.kinds[token].is_content());
        tokens.map(|token| self.at(Fact::Norm, token, 0))
    }

    /// A fact about the token `offset` places from `token`.
    #[inline]
    pub(crate) fn at(&self, fact: Fact, token: usize, offset: i8) -> u64 {
        let facts = self.facts.get(token.wrapping_add_signed(offset.into()));
        facts.map_or(BEYOND_SENTENCE, |facts| facts[fact as usize]).into()
    }

    /// The key of a template's values at a token, unless one of them is not known.
    #[inline]
    pub(crate) fn key(&self, seed: u64, template: Template, token: usize) -> Option<u64> {
        template.iter().try_fold(seed, |key, &(fact, offset)| {
            let value = self.at(fact, token, offset);
            let name = (fact as u64) << 40 | u64::from(offset as u8) << 32;
            (value != UNKNOWN.into()).then(|| extend(key, name | value))
        })
    }

    /// The key of one fact over a run of tokens.
    pub(crate) fn sequence(&self, seed: u64, fact: Fact, tokens: Range<usize>) -> u64 {
        tokens.fold(seed, |key, token| extend(key, self.at(fact, token, 0)))
    }
}

/// Facts, each of the token at some offset, that together make one feature.
pub(crate) type Template = &'static [(Fact, i8)];

/// A token's place in a span: alone, first, inside or last.
pub(crate) fn role(span: &Range<usize>, token: usize) -> usize {
    match (token == span.start, token + 1 == span.end) {
        (true, true) => 0,
        (true, false) => 1,
        (false, false) => 2,
        (false, true) => 3,
    }
}

fn fact(text: &str) -> u32 {
    if text.is_empty() { UNKNOWN } else { of_text(text) as u32 >> 1 | 2 }
}

/// The [`Fact::Prefix4`] of a word.
pub(crate) fn stem(word: &str) -> u64 {
    fact(prefix(&word.to_lowercase(), 4)).into()
}

fn prefix(text: &str, length: usize) -> &str {
    text.char_indices().nth(length).map_or(text, |(end, _)| &text[..end])
}

fn facts_of(word: &Word, lexicon: Option<&Lexicon>) -> [u32; FACTS] {
    let lower = word.text.to_lowercase();
    let norm: String = lower.chars().map(|c| if c.is_numeric() { '0' } else { c }).collect();
    let suffix =
        |length: usize| &norm[norm.char_indices().nth_back(length - 1).map_or(0, |(at, _)| at)..];
    let [k64, k256, k1024, k4096, capitals, tags] = LEXICON_COLUMNS.map(|column| {
        let Some(lexicon) = lexicon else { return "" };
        // The last part of `Oslo-based` says more than nothing.
        let last_part = || lexicon.get(lower.rsplit(['-', '/']).next()?, column);
        lexicon.get(&lower, column).or_else(last_part).filter(|it| !it.is_empty()).unwrap_or("?")
    });
    let mut shape = String::new();
    [
        word.text,
        &norm,
        tagloom_learn::shape(word.text, 2, &mut shape),
        tagloom_learn::case(word.text),
        if word.is_attached { "attached" } else { "" },
        prefix(&norm, 1),
        prefix(&norm, 2),
        prefix(&norm, 4),
        suffix(1),
        suffix(2),
        suffix(3),
        suffix(4),
        k64,
        k256,
        k1024,
        k4096,
        capitals,
        tags,
        word.pos,
        word.given_pos,
        word.chunk,
        "outside",
        "outside",
    ]
    .map(fact)
}

fn kind_of(word: &Word) -> Kind {
    match (word.text, word.pos) {
        ("(" | "[" | "（" | "「" | "『" | "《", _) => Kind::Opening,
        (")" | "]" | "）" | "」" | "』" | "》", _) => Kind::Closing,
        ("," | ";" | "/" | "&" | "、" | "，" | "・", _) | (_, "CC") => Kind::Separator,
        (_, "IN") => Kind::Preposition,
        (_, "NN" | "NNS") => Kind::CommonNoun,
        (_, "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ") => Kind::Verb,
        (_, "DT" | "PRP" | "PRP$" | "TO" | "POS" | "WDT" | "MD") => Kind::Other,
        (text, _) if text.contains(char::is_alphabetic) => Kind::OtherContent,
        _ => Kind::Other,
    }
}
