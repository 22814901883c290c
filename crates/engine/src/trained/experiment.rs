//! Training on some of the data, and scoring on the rest.

use serde::{Deserialize, Serialize};
use tagloom_doc::{Details, Document, LabelId, Labels, Layer, TextRange};
use tagloom_learn::shuffle;

use super::classifier::class_of;
use super::evaluation::{Marking, predict, spans};
use super::training::{chosen, confirmed, tag_set, train_on};
use super::{Counts, Error, Progress, Report, Settings, Summary, Trained, TrainedModel};
use crate::Pipelines;

const MAX_FOLDS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SplitBy {
    /// The last sentences or documents test.
    Order,
    /// Some that the seed chooses.
    Seed,
    /// Each tests once, in folds that the seed deals. The model is then trained on them all.
    Folds,
    /// All train, and there is no score.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub by: SplitBy,
    pub test_percent: u32,
    pub folds: u32,
}

impl Default for Split {
    fn default() -> Self {
        Self { by: SplitBy::Order, test_percent: 10, folds: 5 }
    }
}

impl Split {
    /// For each round, which of `count` items test in it.
    fn rounds(self, count: usize, seed: u64) -> Result<Vec<Vec<bool>>, Error> {
        let (is_valid, least) = match self.by {
            SplitBy::Nothing => return Ok(Vec::new()),
            SplitBy::Folds => ((2..=MAX_FOLDS).contains(&self.folds), self.folds as usize),
            SplitBy::Order | SplitBy::Seed => ((1..100).contains(&self.test_percent), 2),
        };
        if !is_valid {
            return Err(Error::Split);
        } else if count < least {
            return Err(Error::TooFew(least));
        }
        let mut ranks: Vec<usize> = (0..count).collect();
        if self.by != SplitBy::Order {
            shuffle(&mut ranks, &mut fastrand::Rng::with_seed(seed));
        }
        if self.by == SplitBy::Folds {
            let fold = |fold| ranks.iter().map(|rank| rank % least == fold).collect();
            return Ok((0..least).map(fold).collect());
        }
        let training = (count as u64 * u64::from(100 - self.test_percent) / 100).max(1) as usize;
        Ok(vec![ranks.iter().map(|&rank| rank >= training).collect()])
    }
}

/// How a model was made, and how well it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub settings: Settings,
    /// The split and the training data, unless the model came from a file.
    pub training: Option<(Split, Summary)>,
    pub report: Option<Report>,
    /// The accuracy in each fold, or for spans the F1.
    pub folds: Vec<f64>,
}

/// `progress` is told the share of the work that is done.
pub fn experiment(
    documents: &[(Details, Document)],
    labels: &Labels,
    settings: &Settings,
    split: Split,
    pipelines: &Pipelines,
    progress: &mut dyn FnMut(f32),
) -> Result<(TrainedModel, Run), Error> {
    let count = match settings.layer() {
        Some(layer) => confirmed(documents, labels, layer)?.len(),
        None => classified(documents, labels)?.len(),
    };
    let rounds = split.rounds(count, settings.seed)?;
    let trains_on_all = matches!(split.by, SplitBy::Folds | SplitBy::Nothing);
    let (trainings, mut done) = (rounds.len() + usize::from(trains_on_all), 0.0);
    let mut train = |wanted: &dyn Fn(usize) -> bool| {
        let mut told = |step: Progress| progress((done + step.fraction) / trainings as f32);
        let trained = train_on(documents, wanted, labels, settings, pipelines, &mut told);
        done += 1.0;
        progress(done / trainings as f32);
        trained
    };

    let (mut marking, mut known, mut folds, mut last) =
        (Marking::default(), labels.clone(), Vec::new(), None);
    let mut before = Report::default();
    for is_test in &rounds {
        let Trained { model, .. } = last.insert(train(&|item| !is_test[item])?);
        mark(model, documents, &|item| is_test[item], &mut known, pipelines, &mut marking)?;
        let after = marking.report(&known);
        folds.push(gain(&before, &after, settings.layer().is_some_and(Layer::has_spans)));
        before = after;
    }
    let Trained { model, summary } =
        last.filter(|_| !trains_on_all).map_or_else(|| train(&|_| true), Ok)?;
    let run = Run {
        settings: settings.clone(),
        training: Some((split, summary)),
        report: (!rounds.is_empty()).then_some(before),
        folds: if split.by == SplitBy::Folds { folds } else { Vec::new() },
    };
    Ok((model, run))
}

/// The score of what was marked between two reports.
fn gain(before: &Report, after: &Report, has_spans: bool) -> f64 {
    let (old, new) = (before.total, after.total);
    let counts = Counts {
        correct: new.correct - old.correct,
        predicted: new.predicted - old.predicted,
        gold: new.gold - old.gold,
    };
    if has_spans { counts.f1() } else { counts.recall() }
}

/// Scores a model against every confirmed sentence, or every document with a class.
pub fn score(
    model: &TrainedModel,
    documents: &[(Details, Document)],
    labels: &Labels,
    pipelines: &Pipelines,
) -> Result<Report, Error> {
    let (mut marking, mut labels) = (Marking::default(), labels.clone());
    mark(model, documents, &|_| true, &mut labels, pipelines, &mut marking)?;
    Ok(marking.report(&labels))
}

/// The place and class of each document that has one.
fn classified(
    documents: &[(Details, Document)],
    labels: &Labels,
) -> Result<Vec<(usize, LabelId)>, Error> {
    let classes = documents.iter().map(|(details, _)| class_of(details, labels)).enumerate();
    let all: Vec<_> = classes.filter_map(|(place, class)| Some((place, class?))).collect();
    if all.is_empty() { Err(Error::NoClasses) } else { Ok(all) }
}

fn mark(
    model: &TrainedModel,
    documents: &[(Details, Document)],
    wanted: &dyn Fn(usize) -> bool,
    labels: &mut Labels,
    pipelines: &Pipelines,
    marking: &mut Marking,
) -> Result<(), Error> {
    if let Some(mut classifier) = model.classifier(labels) {
        for (place, gold) in chosen(classified(documents, labels)?, wanted) {
            let (predicted, _) = classifier.classify(&documents[place].1);
            marking.add([Some(gold), Some(predicted)], place, TextRange::default());
            marking.right += usize::from(gold == predicted);
            marking.all += 1;
        }
        return Ok(());
    }
    let compiled = model.compile(labels, pipelines)?;
    let (layer, mut tagger) = (compiled.layer(), compiled.tagger(None));
    let examples = confirmed(documents, labels, layer)?;
    let mut expected: Vec<LabelId> = labels.iter().map(|(id, _)| id).collect();
    if model.settings.is_universal() {
        // These sentences' own set, which need not be the one that it was trained on.
        let set = tag_set(&examples, labels)?;
        for label in &mut expected {
            *label = labels.intern(Layer::Pos, set.universal(labels.name(*label)));
        }
    }
    for example in chosen(examples, wanted) {
        let mut gold = spans(&example.sentence, layer);
        gold.iter_mut().for_each(|(_, label)| *label = expected[label.index()]);
        let predicted = predict(&mut tagger, &example, &gold, labels, layer);
        marking.add_sentence(&example, layer, [gold, predicted]);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(split: Split, count: usize) -> Vec<usize> {
        let rounds = split.rounds(count, 7).unwrap();
        rounds.iter().map(|round| round.iter().filter(|&&is_test| is_test).count()).collect()
    }

    #[test]
    fn both_sides_of_a_split_get_something() {
        let ordered = Split::default();
        assert_eq!(sizes(ordered, 4623), [463]);
        assert_eq!(ordered.rounds(3, 0).unwrap(), [[false, false, true]]);
        assert_eq!(sizes(Split { test_percent: 99, ..ordered }, 2), [1]);
        assert!(matches!(ordered.rounds(1, 0), Err(Error::TooFew(2))));

        let seeded = Split { by: SplitBy::Seed, ..ordered };
        assert_eq!(seeded.rounds(100, 1).unwrap(), seeded.rounds(100, 1).unwrap());
        assert_ne!(seeded.rounds(100, 1).unwrap(), seeded.rounds(100, 2).unwrap());
    }

    #[test]
    fn each_item_tests_in_one_fold() {
        let split = Split { by: SplitBy::Folds, folds: 4, ..Split::default() };
        assert_eq!(sizes(split, 10), [3, 3, 2, 2]);
        let rounds = split.rounds(10, 7).unwrap();
        assert!((0..10).all(|item| rounds.iter().filter(|round| round[item]).count() == 1));
    }
}
