//! A backoff chain: each token gets the answer of the first stage that has one.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::examples::Corpus;
use super::ngram::{Counter, History, Ngrams};
use super::patterns::{ENGLISH_PATTERNS, Matcher, Patterns, split_line};
use super::{NO_TAG, Run, commonest};
use crate::tables::Vocabulary;
use crate::{Error, Label, TagSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// The word, after the two tags before it.
    Trigram,
    Bigram,
    Unigram,
    /// A unigram tagger of only the commonest words.
    Lookup,
    Regexp,
    /// One tag for everything.
    Default,
}

impl Stage {
    pub const ALL: [Self; 6] =
        [Self::Trigram, Self::Bigram, Self::Unigram, Self::Lookup, Self::Regexp, Self::Default];
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    /// In the order that they are asked.
    pub stages: Vec<Stage>,
    /// Empty for the commonest tag.
    pub default_tag: String,
    /// On each line a regular expression, a space and a tag.
    pub patterns: String,
    /// How many words [`Stage::Lookup`] knows.
    pub lookup_words: u32,
}

impl Default for Chain {
    fn default() -> Self {
        Self {
            stages: vec![Stage::Bigram, Stage::Unigram, Stage::Default],
            default_tag: String::new(),
            patterns: ENGLISH_PATTERNS.to_owned(),
            lookup_words: 100,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Model(Vec<(Stage, Link<Patterns>)>);

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Link<P> {
    Table(Ngrams),
    Patterns(P),
    Always(Label),
}

impl Chain {
    /// The same, with universal tags in place of the Penn and Brown tags that it names.
    pub fn universal(&self) -> Self {
        let map = |tag: &str| {
            let set = TagSet::guess(std::iter::once((tag, 1)));
            set.map_or(tag, |set| set.universal(tag)).to_owned()
        };
        let lines = self.patterns.lines().map(|line| match split_line(line) {
            Some((expression, tag)) => format!("{expression} {}\n", map(tag)),
            None => format!("{line}\n"),
        });
        Self {
            default_tag: map(self.default_tag.trim()),
            patterns: lines.collect(),
            ..self.clone()
        }
    }

    pub(super) fn train(&self, corpus: &mut Corpus) -> Result<Model, Error> {
        if self.stages.is_empty() {
            return Err(Error::NoStages);
        }
        Error::require(self.stages.len() <= Stage::ALL.len(), message!("training-must-chain"))?;
        let (mut patterns, mut default) = (Patterns::default(), NO_TAG);
        if self.stages.contains(&Stage::Regexp) {
            patterns = Patterns::parse(&self.patterns, corpus)?;
        }
        if self.stages.contains(&Stage::Default) {
            default = self.default_tag(corpus)?;
        }

        // From the last stage, since each leaves to those behind it what they get right.
        let mut counter = Counter::new(corpus);
        let mut links = Vec::new();
        for &stage in self.stages.iter().rev() {
            let link = match stage {
                Stage::Trigram => Link::Table(counter.table(3, |_| true)),
                Stage::Bigram => Link::Table(counter.table(2, |_| true)),
                Stage::Unigram => Link::Table(counter.table(1, |_| true)),
                Stage::Lookup => {
                    let known = commonest_words(&counter, self.lookup_words as usize);
                    Link::Table(counter.table(1, |word| known[word]))
                }
                Stage::Regexp => {
                    let mut matcher = patterns.matcher()?;
                    let tags: Vec<_> = corpus.words.iter().map(|word| matcher.tag(word)).collect();
                    for (answer, &word) in counter.answers.iter_mut().zip(&corpus.tokens) {
                        *answer = tags[word as usize].unwrap_or(*answer);
                    }
                    Link::Patterns(patterns.clone())
                }
                Stage::Default => {
                    counter.answers.fill(default);
                    Link::Always(default)
                }
            };
            links.insert(0, (stage, link));
        }
        Ok(Model(links))
    }

    fn default_tag(&self, corpus: &mut Corpus) -> Result<Label, Error> {
        if !self.default_tag.trim().is_empty() {
            return corpus.tag_named(self.default_tag.trim());
        }
        let mut counts = vec![0; corpus.tags.len()];
        corpus.gold.iter().for_each(|&tag| counts[usize::from(tag)] += 1);
        Ok(commonest(&counts))
    }
}

/// Whether each word is among the `count` commonest. A tie goes to the one that was seen first.
fn commonest_words(counter: &Counter, count: usize) -> Vec<bool> {
    let mut ranked: Vec<_> = counter.by_word.iter().map(|it| Reverse(it.len())).zip(0..).collect();
    let mut known = vec![false; ranked.len()];
    if count < ranked.len() {
        ranked.select_nth_unstable(count);
    }
    ranked.iter().take(count).for_each(|&(_, word): &(_, usize)| known[word] = true);
    known
}

impl Model {
    pub fn has_tables(&self) -> bool {
        self.0.iter().any(|(_, link)| matches!(link, Link::Table(_)))
    }

    pub fn sizes(&self) -> Vec<(Stage, usize)> {
        let size = |link: &Link<Patterns>| match link {
            Link::Table(table) => table.size(),
            Link::Patterns(patterns) => patterns.size(),
            Link::Always(_) => 1,
        };
        self.0.iter().map(|(stage, link)| (*stage, size(link))).collect()
    }

    pub fn is_valid(&self, tags: usize) -> bool {
        self.0.len() <= Stage::ALL.len()
            && self.0.iter().all(|(_, link)| match link {
                Link::Table(table) => table.is_valid(tags),
                Link::Patterns(patterns) => patterns.is_valid(tags),
                Link::Always(tag) => usize::from(*tag) < tags,
            })
    }

    pub fn runner(&self, words: &Vocabulary) -> Result<Runner, Error> {
        let links = self.0.iter().map(|(_, link)| {
            Ok(match link {
                Link::Table(table) => Link::Table(table.clone()),
                Link::Patterns(patterns) => Link::Patterns(patterns.matcher()?),
                Link::Always(tag) => Link::Always(*tag),
            })
        });
        let mut head: Vec<_> = links.collect::<Result<_, Error>>()?;
        let last = self.0.iter().rposition(|(stage, _)| *stage < Stage::Unigram);
        let mut tail = head.split_off(last.map_or(0, |last| last + 1));
        let settle =
            |(word, number)| ask(&mut tail, word, number, History::START).unwrap_or(NO_TAG);
        Ok(Runner { settled: words.iter().zip(0..).map(settle).collect(), head, tail })
    }
}

#[inline]
fn ask(links: &mut [Link<Matcher>], word: &str, number: u32, history: History) -> Option<Label> {
    links.iter_mut().find_map(|link| match link {
        Link::Table(table) => table.tag(number, history),
        Link::Patterns(matcher) => matcher.tag(word),
        Link::Always(tag) => Some(*tag),
    })
}

pub(super) struct Runner {
    /// The stages up to the last that reads earlier tags, and the rest.
    head: Vec<Link<Matcher>>,
    tail: Vec<Link<Matcher>>,
    /// The tail's answer for each word in the vocabulary.
    settled: Vec<Label>,
}

impl Run for Runner {
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>) {
        let Self { head, tail, settled } = self;
        tags.extend(words.iter().zip(numbers).map(|(word, &number)| {
            let known = settled.get(number as usize).copied();
            known.or_else(|| ask(tail, word, number, History::START)).unwrap_or(NO_TAG)
        }));
        if head.is_empty() {
            return;
        }
        let mut history = History::START;
        for ((tag, word), &number) in tags.iter_mut().zip(words).zip(numbers) {
            *tag = ask(head, word, number, history).unwrap_or(*tag);
            history = history.then(*tag);
        }
    }
}
