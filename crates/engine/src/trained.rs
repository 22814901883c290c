//! Models that users train on their own labels. A model is one of several [`Kind`]s behind one
//! file format, and whatever its kind, it tags as a [`Tagger`](crate::Tagger).

mod classic;
mod classifier;
mod column;
mod compiled;
mod crf;
mod evaluation;
mod experiment;
pub mod jobs;
mod live;
mod settings;
mod training;
mod trial;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelKind, Labels, Layer, built_in};
pub use tagloom_learn::classic::{
    Branch, Chain, Fact, Feature, Informative, Insight, LearnedRule, MAX_DEPTH, MAX_RULES, Stage,
};
use tagloom_learn::{self as learn, FileFormat};
pub use tagloom_learn::{Counts, Progress, Scores, Templates, TokenFeature, Weight};

pub use self::classifier::DocumentClassifier;
pub use self::compiled::{Compiled, TrainedTagger};
pub(crate) use self::evaluation::keep_judged;
pub use self::evaluation::{Confusion, Place, Report, evaluate};
pub use self::experiment::{Run, Split, SplitBy, experiment, score};
pub use self::settings::{Algorithm, FeatureSet, Features, Settings};
pub use self::training::{Summary, Trained, train};
pub use self::trial::Trial;
use crate::Pipelines;
use crate::live::{LiveModel, LiveTagger};

const FORMAT: FileFormat = FileFormat { kind: "model", magic: b"TGLM-MOD", version: 1 };

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", t!("training-nothing-confirmed"))]
    NothingConfirmed,
    #[error("{}", t!("training-nothing-checked"))]
    NothingChecked,
    #[error("{}", t!("training-no-classes"))]
    NoClasses,
    #[error("{}", t!("training-too-few", count = .0))]
    TooFew(usize),
    #[error("{}", t!("training-split"))]
    Split,
    #[error("{}", t!("training-wrong-algorithm"))]
    WrongAlgorithm,
    #[error("{}", t!("training-not-a-tagger"))]
    NotATagger,
    #[error("{}", t!("training-unknown-column", name = .0))]
    UnknownColumn(String),
    #[error("{}", t!("training-not-iob", tag = .0))]
    NotIob(String),
    #[error("{}", t!("training-reads-its-answer"))]
    ReadsItsAnswer,
    #[error("{}", t!("training-unknown-tag-set"))]
    UnknownTagSet,
    #[error("{}", t!("learning-no-pack"))]
    NoPack,
    #[error(transparent)]
    Learn(#[from] learn::Error),
}

/// A model with all that it needs, so that it outlives changes to the built-in models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrainedModel {
    /// How it was trained.
    settings: Settings,
    /// The parts of speech that it saw in training, if it reads them.
    pos_tags: Vec<String>,
    kind: Kind,
}

/// Files name a kind by its place here, so a new one goes last.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Kind {
    Crf(Box<crf::Crf>),
    Classic(Arc<learn::classic::Model>),
    Classifier(Arc<learn::classic::Classifier>),
    Live(Arc<LiveModel>),
}

impl TrainedModel {
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (model, _): (Self, _) = FORMAT.read(bytes)?;
        let is_valid = match (&model.kind, model.layer()) {
            (Kind::Crf(crf), Some(layer)) => crf.can_tag(layer),
            (Kind::Classic(classic), Some(_)) => classic.is_valid(),
            (Kind::Classifier(classifier), None) => classifier.is_valid(),
            (Kind::Live(live), Some(layer)) => live.can_tag(layer),
            _ => false,
        };
        let Settings { algorithm, target, .. } = model.settings;
        if is_valid && algorithm.can_learn(target) {
            Ok(model)
        } else {
            Err(FORMAT.damaged().into())
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The layer that it tags, or `None` if it classifies documents.
    pub fn layer(&self) -> Option<Layer> {
        self.settings.layer()
    }

    /// The language whose built-in tagger gives the parts of speech that it reads, if any does.
    fn pos_language(&self) -> Option<&'static str> {
        let has_most = |set: &[&str]| {
            2 * self.pos_tags.iter().filter(|tag| set.contains(&tag.as_str())).count()
                > self.pos_tags.len()
        };
        let (penn, ipadic) = (built_in::POS.map(|tag| tag.0), built_in::IPADIC.map(|tag| tag.0));
        let sets = [("en", &penn[..]), ("ja", &ipadic)];
        sets.into_iter().find(|(_, set)| has_most(set)).map(|(language, _)| language)
    }

    /// The language whose built-in models it builds on, besides English.
    pub fn language(&self) -> Option<&str> {
        match &self.kind {
            Kind::Live(live) => live.language.as_deref(),
            _ => self.pos_language(),
        }
    }

    /// Whether it reads parts of speech that no built-in tagger can supply, so that its input
    /// should bring them.
    pub fn needs_pos_column(&self) -> bool {
        !self.pos_tags.is_empty() && self.pos_language().is_none()
    }

    /// Makes it ready to tag, adding its labels to `labels`.
    pub fn compile(&self, labels: &mut Labels, pipelines: &Pipelines) -> Result<Compiled, Error> {
        let layer = self.layer().ok_or(Error::NotATagger)?;
        let pos = column::PosSource::new(self, labels, pipelines);
        match &self.kind {
            Kind::Crf(crf) => crf.compile(layer, pos, labels),
            Kind::Classic(model) => classic::compile(model, layer, pos, labels),
            Kind::Classifier(_) => Err(Error::NotATagger),
            Kind::Live(live) => {
                let new_tagger = LiveTagger::maker(live, layer, labels, pipelines);
                Ok(Compiled::new(layer, None, move || Box::new(new_tagger())))
            }
        }
    }

    /// If it classifies documents, makes it ready to, adding its classes to `labels`.
    pub fn classifier(&self, labels: &mut Labels) -> Option<DocumentClassifier> {
        let Kind::Classifier(classifier) = &self.kind else { return None };
        let classes = classifier.labels().iter().map(|name| labels.intern(LabelKind::Class, name));
        Some(DocumentClassifier { classes: classes.collect(), classifying: classifier.start() })
    }

    /// What it has learned. `rows` limits lists of features, and `depth` the questions of a tree.
    pub fn insight(&self, rows: usize, depth: usize) -> Insight {
        match &self.kind {
            Kind::Crf(crf) => crf.insight(rows),
            Kind::Classic(model) => model.insight(rows, depth),
            Kind::Classifier(classifier) => classifier.insight(rows, depth),
            // It keeps its features only as hashes.
            Kind::Live(_) => Insight::Weights { features: Vec::new(), transitions: Vec::new() },
        }
    }
}
