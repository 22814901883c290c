//! The model that the page trains as the user annotates, trained on whole documents at once.

use std::collections::BTreeSet;
use std::sync::Arc;

use tagloom_doc::{DocumentId, Labels, Layer, SentenceAt};
use tagloom_learn::Progress;

use super::training::Confirmed;
use super::{Algorithm, Kind, Settings, Summary, TrainedModel};
use crate::Pipelines;
use crate::live::{LiveModel, Passage, Tutor};

impl TrainedModel {
    pub(crate) fn live(layer: Layer, model: LiveModel) -> Self {
        let settings = Settings::new(layer, Algorithm::Live);
        Self { settings, pos_tags: Vec::new(), kind: Kind::Live(Arc::new(model)) }
    }
}

pub(super) fn train(
    examples: &[Confirmed],
    (labels, layer): (&Labels, Layer),
    seed: u64,
    pipelines: &Pipelines,
    progress: &mut dyn FnMut(Progress),
) -> (TrainedModel, Summary) {
    let mut summary = Summary { examples: examples.len(), ..Summary::default() };
    let passage = |example: &Confirmed| {
        let alone = Passage::of_sentence(example.text, &example.sentence, layer);
        summary.tokens += alone.tokens.len();
        summary.nested_spans +=
            example.sentence.spans(layer).len().saturating_sub(alone.spans.len());
        let at = SentenceAt { document: DocumentId(example.document as u32), ..alone.at };
        Passage { at, language: example.details.language.clone(), ..alone }
    };
    let passages: Vec<_> = examples.iter().map(passage).collect();
    // The model should give the data's labels, and no built-in one besides.
    let used: BTreeSet<_> = passages.iter().flat_map(|it| &it.spans).map(|span| span.1).collect();
    let unused: Vec<_> =
        labels.active(layer).map(|it| it.0).filter(|id| !used.contains(id)).collect();
    let mut tutor = Tutor::new(layer, labels.without(&unused), pipelines, seed);
    tutor.learn_all(&passages, &mut |fraction| {
        progress(Progress { fraction, ..Progress::default() })
    });
    (tutor.model(), summary)
}
