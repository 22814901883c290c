//! Scores any tagger against confirmed sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::{self, Scheme};
use tagloom_doc::{
    Confirmation, Details, Document, DocumentId, Excerpt, LabelId, Labels, Layer, Offset, Sentence,
    TextRange,
};
use tagloom_learn::{Counts, Scores};

use super::Error;
use super::training::{Confirmed, confirmed};
use crate::Tagger;

/// How many places a cell of the confusion matrix remembers.
const MAX_PLACES: usize = 50;
/// How many labels the matrix is drawn for, and how many of its other cells are listed.
const DRAWN_LABELS: usize = 16;
const LISTED_MISTAKES: usize = 10;

type Spans = Vec<(Range<usize>, LabelId)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Over exactly matching spans. A part of speech or a class counts as a span of its own.
    pub total: Counts,
    /// In order of name.
    pub labels: Vec<(String, Counts)>,
    /// How many tokens have the right tag, in IOB2 for spans, and out of how many. For a
    /// classifier, how many documents.
    pub accuracy: (usize, usize),
    pub confusions: Vec<Confusion>,
}

impl Report {
    pub fn accuracy(&self) -> f64 {
        self.accuracy.0 as f64 / self.accuracy.1.max(1) as f64
    }

    /// The labels with the most mistakes, in order of name.
    pub fn most_confused(&self) -> Vec<&str> {
        let mistakes = |counts: &Counts| counts.gold + counts.predicted - 2 * counts.correct;
        let ranked = self.labels.iter().map(|(_, counts)| mistakes(counts));
        let mut places = largest(ranked, DRAWN_LABELS);
        places.sort_unstable();
        places.into_iter().map(|place| &*self.labels[place].0).collect()
    }

    /// The largest cells off the diagonal, the largest first.
    pub fn commonest_mistakes(&self) -> Vec<&Confusion> {
        let cells: Vec<_> = self.confusions.iter().filter(|it| it.gold != it.predicted).collect();
        let places = largest(cells.iter().map(|cell| cell.count), LISTED_MISTAKES);
        places.into_iter().map(|place| cells[place]).collect()
    }

    /// Keeps only the cells among [`Self::most_confused`], and [`Self::commonest_mistakes`]. A
    /// whole matrix of 200 labels would be too much for the page.
    pub fn abridge(&mut self) {
        let (drawn, listed) = (self.most_confused(), self.commonest_mistakes());
        let is_drawn = |side: &Option<String>| side.as_deref().is_none_or(|it| drawn.contains(&it));
        let kept = self.confusions.iter().filter(|cell| {
            (is_drawn(&cell.gold) && is_drawn(&cell.predicted)) || listed.contains(cell)
        });
        self.confusions = kept.cloned().collect();
    }
}

/// The places of so many of the largest sizes. A tie goes to the first.
fn largest(sizes: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut ranked: Vec<_> = sizes.map(Reverse).zip(0..).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(count).map(|(_, place)| place).collect()
}

/// A cell of the confusion matrix. A span that has no match with the same edges faces `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confusion {
    pub gold: Option<String>,
    pub predicted: Option<String>,
    pub count: usize,
    /// The first few.
    pub places: Vec<Place>,
}

/// Text is never rewritten, so a place outlasts any edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The document's place in the list that was scored, until the caller gives it its id.
    pub document: DocumentId,
    pub range: TextRange,
}

impl Place {
    /// Marks the place in its sentence. A classifier's places are the starts of documents.
    pub fn excerpt(&self, document: &Document) -> Option<Excerpt> {
        let started = document.sentences_before(self.range.start() + Offset::new(1));
        let index = started.saturating_sub(1);
        let tokens = document.sentences().get(index)?.tokens_in(self.range);
        Some(Excerpt::of_tokens(self.document, document, index, tokens))
    }
}

/// The tagger gets the tokens and every other layer. Of nested spans the outermost count, and a
/// part of speech counts as a span of one token.
pub fn evaluate(
    tagger: &mut dyn Tagger,
    documents: &[(Details, Document)],
    labels: &Labels,
    layer: Layer,
) -> Result<Scores<LabelId>, Error> {
    let mut scores = Scores::default();
    for example in confirmed(documents, labels, layer)? {
        let gold = spans(&example.sentence, layer);
        let predicted = predict(tagger, &example, &gold, labels, layer);
        scores.add(gold, predicted);
    }
    Ok(scores)
}

pub(super) fn predict(
    tagger: &mut dyn Tagger,
    Confirmed { text, sentence, when, .. }: &Confirmed,
    gold: &Spans,
    labels: &Labels,
    layer: Layer,
) -> Spans {
    let mut tagged = Sentence::clone(sentence);
    tagged.blank(layer);
    tagger.tag(text, &mut tagged, &[layer]);
    let mut predicted = spans(&tagged, layer);
    keep_judged(&mut predicted, gold, labels, layer, Some(*when));
    predicted
}

/// Where nobody looked, a prediction is neither right nor wrong: at a token with no part of speech,
/// or with a label that was added after the sentence was confirmed.
pub(crate) fn keep_judged(
    predicted: &mut Spans,
    gold: &Spans,
    labels: &Labels,
    layer: Layer,
    confirmed: Option<Confirmation>,
) {
    predicted.retain(|(tokens, label)| match layer {
        Layer::Pos => gold.binary_search_by_key(&tokens.start, |span| span.0.start).is_ok(),
        _ => !confirmed.is_some_and(|when| labels.is_unknown_at(*label, layer, when)),
    });
}

pub(super) fn spans(sentence: &Sentence, layer: Layer) -> Spans {
    if layer == Layer::Pos {
        return sentence
            .annotation(layer)
            .into_iter()
            .map(|(tokens, pos, _)| (tokens, pos))
            .collect();
    }
    let outermost = sentence.tiers(layer).swap_remove(0);
    outermost.into_iter().map(|span| (span.tokens, span.span.label)).collect()
}

/// A [`Report`] in the making.
#[derive(Default)]
pub(super) struct Marking {
    /// By gold and predicted label.
    cells: BTreeMap<[Option<LabelId>; 2], (usize, Vec<Place>)>,
    pub right: usize,
    pub all: usize,
}

impl Marking {
    pub fn add(&mut self, labels: [Option<LabelId>; 2], document: usize, range: TextRange) {
        let (count, places) = self.cells.entry(labels).or_default();
        *count += 1;
        if places.len() < MAX_PLACES {
            places.push(Place { document: DocumentId(document as u32), range });
        }
    }

    pub fn add_sentence(&mut self, example: &Confirmed, layer: Layer, sides: [Spans; 2]) {
        let mut by_edges: BTreeMap<_, [Option<LabelId>; 2]> = BTreeMap::new();
        for (side, spans) in sides.iter().enumerate() {
            for (tokens, label) in spans {
                by_edges.entry((tokens.start, tokens.end)).or_default()[side] = Some(*label);
            }
        }
        for ((start, end), labels) in by_edges {
            self.add(labels, example.document, example.sentence.range_of(start..end));
        }
        let length = example.sentence.tokens().len();
        // A token with no part of speech is not scored, and has no tag on either side.
        let unscored = if layer == Layer::Pos { length - sides[0].len() } else { 0 };
        let [gold, predicted] = sides.map(|spans| iob::encode(spans, length, Scheme::Iob2));
        self.right +=
            gold.iter().zip(predicted).filter(|(gold, own)| *gold == own).count() - unscored;
        self.all += length - unscored;
    }

    /// Every label's counts, by name.
    pub fn report(&self, labels: &Labels) -> Report {
        let mut scores: Scores<&str> = Scores::default();
        for (&[gold, predicted], &(count, _)) in &self.cells {
            if let Some(label) = gold {
                let counts = scores.by_label.entry(labels.name(label)).or_default();
                counts.gold += count;
                counts.correct += if gold == predicted { count } else { 0 };
            }
            if let Some(label) = predicted {
                scores.by_label.entry(labels.name(label)).or_default().predicted += count;
            }
        }
        let confusions = self.cells.iter().map(|(pair, (count, places))| {
            let [gold, predicted] = pair.map(|label| Some(labels.name(label?).to_owned()));
            Confusion { gold, predicted, count: *count, places: places.clone() }
        });
        Report {
            total: scores.total(),
            labels: scores.by_label.into_iter().map(|(name, it)| (name.to_owned(), it)).collect(),
            accuracy: (self.right, self.all),
            confusions: confusions.collect(),
        }
    }
}
