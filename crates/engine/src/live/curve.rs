//! The model's score on each sentence just before it learned from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, SentenceAt};
use tagloom_learn::{Counts, Scores};

use super::{Passage, Spans, Textbook};
use crate::trained::keep_judged;

const POINTS: usize = 20;
/// A score is over the last fifth of the sentences, but within these bounds.
const WINDOW: (usize, usize) = (20, 500);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// How many sentences it has learned from.
    pub sentences: usize,
    /// How many sentences each score is over.
    pub window: usize,
    pub all: Series,
    /// Commonest first.
    pub by_label: Vec<(LabelId, Series)>,
}

/// After how many sentences, and the F1 from 0 to 1. There is no point where there was nothing to score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series(pub Vec<(usize, f32)>);

impl Curve {
    /// How much higher the last third of the curve is than the middle third, once each is a
    /// window of sentences. Single points are too noisy to show a trend.
    pub fn gain(&self) -> Option<f32> {
        let mut thirds = self.all.0.rchunks((self.all.0.len() / 3).max(1));
        let mean =
            |third: &[(usize, f32)]| third.iter().map(|it| it.1).sum::<f32>() / third.len() as f32;
        let gain = mean(thirds.next()?) - mean(thirds.next()?);
        (self.sentences >= 3 * self.window).then_some(gain)
    }
}

struct Trial {
    tokens: usize,
    /// Kept, because a sentence that is corrected or confirmed again is no longer new to the model.
    guessed: Spans,
    /// `None` while it is not confirmed.
    scores: Option<Vec<(LabelId, Counts)>>,
}

#[derive(Default)]
pub(super) struct Record {
    trials: Vec<Trial>,
    indexes: BTreeMap<SentenceAt, usize>,
}

impl Record {
    pub fn add(&mut self, passage: &Passage, guessed: Spans, textbook: &Textbook) {
        let tokens = passage.tokens.len();
        let index = *self.indexes.entry(passage.at).or_insert_with(|| {
            self.trials.push(Trial { tokens, guessed, scores: None });
            self.trials.len() - 1
        });
        let trial = &mut self.trials[index];
        let Textbook { layer, labels, .. } = textbook;
        let mut scores = Scores::default();
        if trial.tokens == tokens {
            let mut judged = trial.guessed.clone();
            keep_judged(&mut judged, &passage.spans, labels, *layer, passage.confirmed);
            scores.add(passage.spans.iter().cloned(), judged);
        }
        trial.scores = Some(scores.by_label.into_iter().collect());
    }

    pub fn remove(&mut self, at: SentenceAt) {
        self.indexes.get(&at).into_iter().for_each(|&index| self.trials[index].scores = None);
    }

    pub fn curve(&self) -> Curve {
        let trials: Vec<_> = self.trials.iter().filter_map(|trial| trial.scores.as_ref()).collect();
        let sentences = trials.len();
        let window = (sentences / 50 * 10).clamp(WINDOW.0, WINDOW.1).min(sentences);
        let mut curve = Curve { sentences, window, ..Curve::default() };
        let mut by_label = BTreeMap::<LabelId, (usize, Series)>::new();
        let points = POINTS.min(sentences);
        for end in (1..=points).map(|point| point * sentences / points) {
            let mut scores = Scores::default();
            for &(label, counts) in
                trials[end.saturating_sub(window)..end].iter().copied().flatten()
            {
                *scores.by_label.entry(label).or_default() += counts;
            }
            let point =
                |counts: Counts| (counts != Counts::default()).then(|| (end, counts.f1() as f32));
            curve.all.0.extend(point(scores.total()));
            for (label, counts) in scores.by_label {
                let (uses, series) = by_label.entry(label).or_default();
                *uses += counts.gold;
                series.0.extend(point(counts));
            }
        }
        let mut by_label: Vec<_> =
            by_label.into_iter().filter(|(_, (uses, _))| *uses > 0).collect();
        by_label.sort_by_key(|(_, (uses, _))| std::cmp::Reverse(*uses));
        curve.by_label = by_label.into_iter().map(|(label, (_, series))| (label, series)).collect();
        curve
    }
}
