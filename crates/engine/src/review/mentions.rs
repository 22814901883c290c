//! Gathers places to label together: a label's mentions, or a phrase's other occurrences.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{Document, DocumentId, Excerpt, LabelId, Labels, Layer, Sentence, TextRange};
use tagloom_live::overlap;

/// How many places one step can label.
pub const MAX_PLACES: usize = 20_000;
/// How many of them come with their text.
pub const SHOWN_PLACES: usize = 200;
const SHOWN_PHRASES: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// The label's phrases that hold `filter` in any case, and the mentions of those in `open`.
    Mentions { filter: String, open: Vec<String>, confirmed_only: bool },
    /// Where this text is whole tokens and no person has given it the label.
    Occurrences(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    pub text: String,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub document: DocumentId,
    pub range: TextRange,
    pub excerpt: Option<Excerpt>,
    /// The label of what is there now.
    pub label: Option<LabelId>,
    /// A person labelled it, or confirmed that it has no such label.
    pub is_decided: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    /// The commonest, first.
    pub phrases: Vec<Phrase>,
    pub distinct_phrases: usize,
    #[serde(with = "crate::messages::as_bytes")]
    pub places: Vec<Place>,
    /// There are more places than [`MAX_PLACES`], or not all of the project was searched.
    pub cut_short: bool,
}

pub struct Gatherer<'a> {
    wanted: &'a Wanted,
    labels: &'a Labels,
    layer: Layer,
    label: LabelId,
    counts: HashMap<String, usize>,
    found: Found,
}

impl<'a> Gatherer<'a> {
    pub fn new(wanted: &'a Wanted, labels: &'a Labels, layer: Layer, label: LabelId) -> Self {
        Self { wanted, labels, layer, label, counts: HashMap::new(), found: Found::default() }
    }

    /// Whether more documents could add nothing. Mentions are counted to the end.
    pub fn is_done(&self) -> bool {
        self.found.cut_short && matches!(self.wanted, Wanted::Occurrences(_))
    }

    pub fn add(&mut self, id: DocumentId, document: &Document) {
        let text = document.text();
        for index in (0..document.sentences().len()).filter(|&at| !document.sentences()[at].skipped)
        {
            if self.is_done() {
                return;
            }
            let sentence = document.sentence(index, self.labels);
            let places = match self.wanted {
                Wanted::Mentions { open, confirmed_only, .. } => {
                    self.mentions(text, &sentence, open, *confirmed_only)
                }
                Wanted::Occurrences(phrase) => self.occurrences(text, &sentence, phrase),
            };
            for (tokens, label, is_decided) in places {
                let count = self.found.places.len();
                self.found.cut_short |= count == MAX_PLACES;
                if count < MAX_PLACES {
                    let range = sentence.range_of(tokens.clone());
                    let excerpt = (count < SHOWN_PLACES)
                        .then(|| Excerpt::of_tokens(id, document, index, tokens));
                    self.found.places.push(Place {
                        document: id,
                        range,
                        excerpt,
                        label,
                        is_decided,
                    });
                }
            }
        }
    }

    fn mentions(
        &mut self,
        text: &str,
        sentence: &Sentence,
        open: &[String],
        confirmed_only: bool,
    ) -> Vec<(Range<usize>, Option<LabelId>, bool)> {
        let mut places = Vec::new();
        for (tokens, label, origin) in sentence.annotation(self.layer) {
            let is_decided = !sentence.is_suggestion(self.layer, origin);
            if label == self.label && (is_decided || !confirmed_only) {
                let phrase = spaced(&text[sentence.range_of(tokens.clone())]);
                places.extend(open.contains(&phrase).then_some((tokens, Some(label), is_decided)));
                *self.counts.entry(phrase).or_default() += 1;
            }
        }
        places
    }

    fn occurrences(
        &self,
        text: &str,
        sentence: &Sentence,
        phrase: &str,
    ) -> Vec<(Range<usize>, Option<LabelId>, bool)> {
        let (mut places, mut free) = (Vec::new(), 0);
        // The annotations that matches have not come to yet, and those that they have not passed.
        let (mut ahead, mut near) = (None, Vec::new());
        for start in 0..sentence.tokens().len() {
            let words = sentence.tokens()[start..].iter().map(|token| &text[token.range]);
            let Some(length) = (start >= free).then(|| matching(words, phrase)).flatten() else {
                continue;
            };
            let tokens = start..start + length;
            let ahead =
                ahead.get_or_insert_with(|| sentence.annotation(self.layer).into_iter().peekable());
            near.extend(std::iter::from_fn(|| ahead.next_if(|other| other.0.start < tokens.end)));
            near.retain(|other| start < other.0.end);
            let there = near.iter().filter(|other| overlap(&other.0, &tokens));
            let mut own =
                there.clone().filter(|other| !sentence.is_suggestion(self.layer, other.2));
            let is_decided =
                sentence.is_checked(self.layer, self.labels) || own.clone().count() > 0;
            // Inside a longer span with the same label, it is part of that name.
            if own.all(|other| other.1 != self.label) {
                free = tokens.end;
                places.push((tokens.clone(), there.map(|other| other.1).next(), is_decided));
            }
        }
        places
    }

    pub fn finish(self) -> Found {
        let filter = match self.wanted {
            Wanted::Mentions { filter, .. } => filter.trim().to_lowercase(),
            Wanted::Occurrences(_) => String::new(),
        };
        let phrases =
            self.counts.into_iter().filter(|(text, _)| text.to_lowercase().contains(&filter));
        let mut phrases: Vec<_> = phrases.map(|(text, count)| Phrase { text, count }).collect();
        phrases.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.text.cmp(&b.text)));
        let distinct_phrases = phrases.len();
        phrases.truncate(SHOWN_PHRASES);
        Found { phrases, distinct_phrases, ..self.found }
    }
}

/// With one space for each run of white space.
fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How many of some words spell a phrase, however the two are spaced or cut into tokens.
fn matching<'w>(words: impl Iterator<Item = &'w str>, phrase: &str) -> Option<usize> {
    let mut rest = phrase;
    for (count, word) in (1..).zip(words) {
        rest = rest.strip_prefix(word)?.trim_start();
        if rest.is_empty() {
            return Some(count);
        }
    }
    None
}
