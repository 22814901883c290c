//! Measures the pipeline against a corpus. Every model is given the corpus's own tokens.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::ops::Range;

use tagloom_doc::{Labels, Layer, Sentence, text_range};
use tagloom_engine::Tagger;

use crate::example::{Chunk, Entities, Example, Mention, Word};
use crate::types::{Types, chunk_label};

/// Counts of exact matches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    right: usize,
    gold: usize,
    found: usize,
}

impl Tally {
    fn add<T: Eq + Hash>(
        &mut self,
        gold: impl IntoIterator<Item = T>,
        found: impl IntoIterator<Item = T>,
    ) {
        let (gold, found): (HashSet<T>, HashSet<T>) =
            (HashSet::from_iter(gold), HashSet::from_iter(found));
        self.right += gold.intersection(&found).count();
        self.gold += gold.len();
        self.found += found.len();
    }

    pub fn precision(self) -> f64 {
        100.0 * self.right as f64 / self.found.max(1) as f64
    }

    pub fn recall(self) -> f64 {
        100.0 * self.right as f64 / self.gold.max(1) as f64
    }

    /// Also the accuracy, where every item gets exactly one label.
    pub fn f1(self) -> f64 {
        200.0 * self.right as f64 / (self.gold + self.found).max(1) as f64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Parts of speech, on tokens that hold a letter or digit.
    Pos,
    Chunks,
    /// People, organisations and places, without a leading `the` or a trailing possessive.
    ThreeTypes,
    /// Entities of these types, taken as one, without a leading `the`.
    Entities(Types),
    /// Entities of every type, told apart.
    AllTypes,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pos => f.write_str("parts of speech"),
            Self::Chunks => f.write_str("chunks"),
            Self::ThreeTypes => f.write_str("3 entity types"),
            Self::Entities(types) => f.write_str(&types.names().collect::<Vec<_>>().join(" or ")),
            Self::AllTypes => f.write_str("18 entity types"),
        }
    }
}

impl Measure {
    pub fn layer(self) -> Layer {
        match self {
            Self::Pos => Layer::Pos,
            Self::Chunks => Layer::Chunk,
            _ => Layer::Entity,
        }
    }

    pub fn tally(self, tagger: &mut impl Tagger, gold: &[Example]) -> Tally {
        let labels = Labels::built_in();
        let mut tally = Tally::default();
        for example in gold {
            let found = predict(tagger, &labels, example, &[self.layer()]);
            tally.add(self.items(example, example), self.items(&found, example));
        }
        tally
    }

    /// What is compared of `example`, which has the words of `gold`.
    fn items(self, example: &Example, gold: &Example) -> Vec<(Range<usize>, &'static str)> {
        let mentions = |kinds: &[Types]| {
            let exact = example.mentions().iter().filter(|mention| !mention.vague);
            let typed = exact.filter_map(|mention| {
                let kind = kinds.iter().find(|kind| kind.meets(mention.types))?;
                Some((mention.core(&example.words)?, kind.names().next()?))
            });
            typed.collect()
        };
        match self {
            Self::Pos => {
                let is_scored =
                    |&at: &usize| !gold.words[at].is_punctuation() && gold.words[at].pos.is_some();
                (0..gold.words.len())
                    .filter(is_scored)
                    .map(|at| (at..at + 1, example.words[at].pos.unwrap_or_default()))
                    .collect()
            }
            Self::Chunks => example
                .chunks
                .iter()
                .flatten()
                .map(|chunk| (chunk.words.clone(), chunk.label))
                .collect(),
            Self::ThreeTypes => mentions(&[Types::PERSON, Types::ORG, Types::PLACES]),
            Self::Entities(types) => mentions(&[types]),
            Self::AllTypes => {
                mentions(&Types::ALL.names().map(|name| Types::of(&[name])).collect::<Vec<_>>())
            }
        }
    }
}

/// The words of `example` with the tagger's labels for `layers`, and no others.
pub fn predict(
    tagger: &mut impl Tagger,
    labels: &Labels,
    example: &Example,
    layers: &[Layer],
) -> Example {
    let (text, ranges) = example.text();
    let mut sentence = Sentence::new(ranges.into_iter().map(text_range));
    tagger.tag(&text, &mut sentence, layers);
    let words = example.words.iter().zip(sentence.tokens());
    let words = words.map(|(word, token)| Word {
        glued: word.glued,
        ..Word::new(&word.text, token.pos.map(|tag| labels.name(tag.label)))
    });
    let spans = |layer| {
        sentence
            .spans(layer)
            .iter()
            .map(|span| (sentence.tokens_in(span.range), labels.name(span.label)))
    };
    let chunks = spans(Layer::Chunk)
        .filter_map(|(words, name)| Some(Chunk { words, label: chunk_label(name)? }));
    let mentions =
        spans(Layer::Entity).map(|(words, name)| Mention::exact(words, Types::of(&[name])));
    Example {
        words: words.collect(),
        chunks: Some(chunks.collect()),
        entities: Some(Entities { mentions: mentions.collect(), unlabelled: Types::NONE }),
    }
}

/// Sentence ends inside paragraphs, each of which is given as one line. The end of a paragraph is not counted.
pub fn sentence_ends(paragraphs: &[Vec<String>]) -> Tally {
    let mut tally = Tally::default();
    for sentences in paragraphs {
        let text = sentences.join(" ");
        let gold = sentences.iter().scan(0, |start, sentence| {
            *start += sentence.len() + 1;
            Some(*start)
        });
        let found =
            tagloom_text::segment(&text).skip(1).map(|tokens| usize::from(tokens[0].start()));
        tally.add(gold.filter(|&start| start < text.len()), found);
    }
    tally
}
