//! Plays annotated text to a [`Tutor`] as a user would label it, and counts the user's actions.

use std::ops::Range;

use tagloom_doc::{Details, Document, DocumentId, Labels, Layer};
use tagloom_learn::{Counts, Scores};
use tagloom_live::overlap;

use super::{POOL_SIZE, Passage, Spans, Tutor};
use crate::Pipelines;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Reading,
    /// What the page calls "most useful next". It reads the text ahead, but not its labels.
    Useful,
    Random,
}

/// One sentence's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Its place among the confirmed sentences.
    pub sentence: usize,
    pub tokens: usize,
    pub suggested: Vec<(Range<usize>, String)>,
    pub actions: usize,
    /// What it would have cost with no suggestions.
    pub unaided: usize,
}

/// What it costs to turn suggestions into the gold spans. A missing span or a wrong edge costs two
/// actions and a wrong type one. A stray suggestion costs one, unless a missing span replaces it.
pub fn actions<L: PartialEq>(gold: &[(Range<usize>, L)], suggested: &[(Range<usize>, L)]) -> usize {
    let missing: Vec<_> = gold.iter().filter(|span| !suggested.contains(span)).collect();
    let wrong: Vec<_> = suggested.iter().filter(|span| !gold.contains(span)).collect();
    let retyped = missing.iter().filter(|span| wrong.iter().any(|other| other.0 == span.0));
    let stray = wrong.iter().filter(|span| !missing.iter().any(|other| overlap(&other.0, &span.0)));
    2 * missing.len() - retyped.count() + stray.count()
}

/// The confirmed sentences of some documents.
pub fn gold(documents: &[(Details, Document)], labels: &Labels, layer: Layer) -> Vec<Passage> {
    let sources = (0..).zip(documents).map(|(id, (details, own))| (DocumentId(id), details, own));
    sources.flat_map(|source| Passage::confirmed_in(source, labels, layer)).collect()
}

/// A new project that has dropped the built-in labels, and gets each of the file's on first use.
pub struct Replay<'a> {
    gold: &'a [Passage],
    /// Those of the gold passages. For the tutor, all of this layer's are deleted.
    gold_labels: &'a Labels,
    layer: Layer,
    order: Order,
    labels: Labels,
    tutor: Tutor,
    /// The sentences to come, last first, unless the tutor chooses.
    waiting: Vec<usize>,
    /// The tutor's last choice, which like the page's is made before the open sentence is confirmed.
    next: Option<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(
        (gold, gold_labels): (&'a [Passage], &'a Labels),
        layer: Layer,
        (order, seed): (Order, u64),
        pipelines: &Pipelines,
    ) -> Self {
        let dropped: Vec<_> = gold_labels.active(layer).map(|(id, _)| id).collect();
        let labels = gold_labels.without(&dropped);
        let mut waiting: Vec<_> = (0..gold.len()).rev().collect();
        if order != Order::Reading {
            let mut random = fastrand::Rng::with_seed(seed);
            waiting.sort_by_cached_key(|_| random.u32(..));
        }
        let tutor = Tutor::new(layer, labels.clone(), pipelines, seed);
        Self { gold, gold_labels, layer, order, labels, tutor, waiting, next: None }
    }

    /// The score of the model as it stands on other sentences, with the same labels.
    pub fn score(&mut self, test: &[Passage]) -> Counts {
        let mut scores = Scores::default();
        for passage in test {
            let suggested = self.tutor.suggest(&unlabelled(passage));
            scores.add(named(&passage.spans, self.gold_labels), named(&suggested, &self.labels));
        }
        scores.total()
    }

    fn choose_after(&mut self, open: &Passage) -> Option<usize> {
        let pooled = self.waiting.iter().rev().take(POOL_SIZE);
        if self.tutor.pool_len() < pooled.len() / 2 + 1 {
            let pool: Vec<_> = pooled.map(|&index| unlabelled(&self.gold[index])).collect();
            self.tutor.set_pool(&pool);
        }
        let at = self.tutor.choose(open)?;
        self.gold.binary_search_by_key(&at, |passage| passage.at).ok()
    }
}

impl Iterator for Replay<'_> {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        let sentence = self.next.take().or(self.waiting.last().copied())?;
        let place = self.waiting.iter().rposition(|&index| index == sentence)?;
        let gold = &self.gold[self.waiting.remove(place)];
        let open = unlabelled(gold);
        let suggested = named(&self.tutor.suggest(&open), &self.labels);
        if self.order == Order::Useful {
            self.next = self.choose_after(&open);
        }

        let wanted = named(&gold.spans, self.gold_labels);
        let known = self.labels.confirmation();
        let mut own = |name: &str| self.labels.intern(self.layer, name);
        let spans = wanted.iter().map(|(tokens, name)| (tokens.clone(), own(name))).collect();
        if self.labels.confirmation() != known {
            assert!(self.tutor.set_labels(self.labels.clone()), "labels are only added");
        }
        self.tutor.learn(&Passage { spans, confirmed: Some(self.labels.confirmation()), ..open });
        Some(Turn {
            sentence,
            tokens: gold.tokens.len(),
            actions: actions(&wanted, &suggested),
            unaided: actions(&wanted, &[]),
            suggested,
        })
    }
}

fn named(spans: &Spans, labels: &Labels) -> Vec<(Range<usize>, String)> {
    spans.iter().map(|(tokens, label)| (tokens.clone(), labels.name(*label).to_owned())).collect()
}

/// A gold passage as the project has it before the user comes to it.
fn unlabelled(gold: &Passage) -> Passage {
    Passage { spans: Vec::new(), confirmed: None, ..gold.clone() }
}
