//! The engine's choices, as the screen words them.

use tagloom_doc::LabelKind;
use tagloom_engine::trained::{Algorithm, Fact, Feature, Run, Settings, SplitBy, Stage};

use crate::wording::layer_name;

pub fn target(target: LabelKind) -> String {
    match target {
        LabelKind::Layer(layer) => layer_name(layer),
        LabelKind::Class => t!("models-classes"),
    }
}

/// So many sentences, or documents.
pub fn examples(target: LabelKind, count: usize) -> String {
    match target {
        LabelKind::Layer(_) => t!("common-sentences", count),
        LabelKind::Class => t!("common-documents", count),
    }
}

/// Its name, and a line about it.
pub fn algorithm(algorithm: Algorithm) -> (String, String) {
    match algorithm {
        Algorithm::Chain => (t!("models-chain"), t!("models-chain-about")),
        Algorithm::Brill => (t!("models-brill"), t!("models-brill-about")),
        Algorithm::NaiveBayes => (t!("models-bayes"), t!("models-bayes-about")),
        Algorithm::Consecutive => (t!("models-consecutive"), t!("models-consecutive-about")),
        Algorithm::DecisionTree => (t!("models-tree"), t!("models-tree-about")),
        Algorithm::Greedy => (t!("models-greedy"), t!("models-greedy-about")),
        Algorithm::Live => (t!("learning-model"), t!("learning-model-about")),
        Algorithm::Sgd => (t!("models-sgd"), t!("models-sgd-about")),
        Algorithm::Crf => (t!("models-lbfgs"), t!("models-lbfgs-about")),
        Algorithm::Perceptron => (t!("models-structured"), t!("models-structured-about")),
    }
}

pub fn stage(stage: Stage) -> String {
    match stage {
        Stage::Trigram => t!("models-trigram"),
        Stage::Bigram => t!("models-bigram"),
        Stage::Unigram => t!("models-unigram"),
        Stage::Lookup => t!("models-lookup"),
        Stage::Regexp => t!("models-regexp"),
        Stage::Default => t!("models-default"),
    }
}

/// What a new model is called.
pub fn model(settings: &Settings) -> String {
    let stages: Vec<_> = settings.chain.stages.iter().copied().map(stage).collect();
    match settings.algorithm {
        Algorithm::Chain => stages.join(" → "),
        other => algorithm(other).0,
    }
}

/// What a model learned, and what it was tested on.
pub fn run(Run { settings, training, report, .. }: &Run) -> String {
    let learned =
        if settings.is_universal() { t!("models-universal-tags") } else { target(settings.target) };
    let seed = settings.seed;
    let tested = match training.map(|(split, _)| (split.by, split.test_percent, split.folds)) {
        Some((SplitBy::Order, percent, _)) => t!("models-on-last", percent),
        Some((SplitBy::Seed, percent, _)) => t!("models-on-random", percent, seed),
        Some((SplitBy::Folds, _, count)) => t!("models-on-folds", count, seed),
        Some((SplitBy::Nothing, ..)) => t!("models-on-nothing"),
        None if report.is_some() => t!("models-on-project"),
        None => t!("models-from-file"),
    };
    format!("{learned} · {tested}")
}

pub fn feature(feature: Feature) -> String {
    match feature {
        Feature::Suffix(count) => t!("models-suffix", count),
        Feature::Prefix(count) => t!("models-prefix", count),
        Feature::Length => t!("models-length"),
        Feature::Word => t!("common-word"),
        Feature::PreviousWord => t!("models-previous-word"),
        Feature::NextWord => t!("models-next-word"),
        Feature::PreviousTag => t!("models-previous-tag"),
        Feature::Endings(_) => t!("models-endings"),
        Feature::Words(_) => t!("models-words"),
    }
}

pub fn fact(Fact { feature: own, value, holds }: &Fact) -> String {
    match (own, holds) {
        (Feature::Endings(_), true) => t!("models-ends-in", value),
        (Feature::Endings(_), false) => t!("models-does-not-end-in", value),
        (Feature::Words(_), true) => t!("models-has-word", value),
        (Feature::Words(_), false) => t!("models-lacks-word", value),
        _ => t!("models-fact", name = feature(*own), value),
    }
}

/// A side of a cell of the confusion matrix.
pub fn label(label: &Option<String>) -> String {
    label.clone().unwrap_or_else(|| t!("models-no-label"))
}
