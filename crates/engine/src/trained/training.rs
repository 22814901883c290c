//! From confirmed sentences, or documents with classes, to a model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::{Scheme, Tag};
use tagloom_doc::{Confirmation, Details, Document, LabelId, Labels, Layer, Sentence, Status};
use tagloom_learn::{Progress, TagSet};

use super::column::{pos_of, with_predicted_pos};
use super::crf::Crf;
use super::{Algorithm, Error, Kind, Settings, TrainedModel, classic, classifier, live};
use crate::Pipelines;
use crate::pipelines::Taggers;

/// What a model was trained on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Sentences, or a classifier's documents.
    pub examples: usize,
    pub tokens: usize,
    /// Those left out because they were skipped, or their layer or class is not confirmed.
    pub left_out: usize,
    /// Spans left out because they lie in or across another, which a tag a token cannot say.
    pub nested_spans: usize,
    /// Sentences whose parts of speech the model reads and the built-in tagger supplied.
    pub predicted_pos: usize,
}

pub struct Trained {
    pub model: TrainedModel,
    pub summary: Summary,
}

/// A sentence that a person vouches for in one layer.
pub(super) struct Confirmed<'a> {
    /// Its document's place in the list.
    pub document: usize,
    pub details: &'a Details,
    pub text: &'a str,
    pub sentence: Arc<Sentence>,
    pub when: Confirmation,
}

pub(super) fn confirmed<'a>(
    documents: &'a [(Details, Document)],
    labels: &Labels,
    layer: Layer,
) -> Result<Vec<Confirmed<'a>>, Error> {
    let mut all = Vec::new();
    for (document, (details, own)) in documents.iter().enumerate() {
        for sentence in (0..own.sentences().len()).map(|index| own.sentence(index, labels)) {
            if let (Status::Confirmed(when), false) = (sentence.status[layer], sentence.skipped) {
                all.push(Confirmed { document, details, text: own.text(), sentence, when });
            }
        }
    }
    if all.is_empty() { Err(Error::NothingConfirmed) } else { Ok(all) }
}

/// The items whose places are `wanted`.
pub(super) fn chosen<T>(items: Vec<T>, wanted: &dyn Fn(usize) -> bool) -> Vec<T> {
    items.into_iter().enumerate().filter(|&(place, _)| wanted(place)).map(|it| it.1).collect()
}

/// Trains on every confirmed sentence, or on every document with a class. To cancel, end the thread.
pub fn train(
    documents: &[(Details, Document)],
    labels: &Labels,
    settings: &Settings,
    pipelines: &Pipelines,
    progress: &mut dyn FnMut(Progress),
) -> Result<Trained, Error> {
    train_on(documents, &|_| true, labels, settings, pipelines, progress)
}

/// The same on some of them, which `wanted` knows by their places among all.
pub(super) fn train_on(
    documents: &[(Details, Document)],
    wanted: &dyn Fn(usize) -> bool,
    labels: &Labels,
    settings: &Settings,
    pipelines: &Pipelines,
    progress: &mut dyn FnMut(Progress),
) -> Result<Trained, Error> {
    if !settings.algorithm.can_learn(settings.target) {
        return Err(Error::WrongAlgorithm);
    }
    let model = |kind, pos_tags| TrainedModel { settings: settings.clone(), pos_tags, kind };
    let Some(layer) = settings.layer() else {
        let (classifier, summary) = classifier::train(documents, wanted, labels, settings)?;
        let model = model(Kind::Classifier(Arc::new(classifier)), Vec::new());
        return Ok(Trained { model, summary });
    };
    let examples = confirmed(documents, labels, layer)?;
    let all: usize = documents.iter().map(|(_, document)| document.sentences().len()).sum();
    let unconfirmed = all - examples.len();
    let examples = chosen(examples, wanted);
    if settings.algorithm == Algorithm::Live {
        let (model, summary) =
            live::train(&examples, (labels, layer), settings.seed, pipelines, progress);
        return Ok(Trained { model, summary: Summary { left_out: unconfirmed, ..summary } });
    }
    let tag_set = settings.is_universal().then(|| tag_set(&examples, labels)).transpose()?;

    let mut lesson = Lesson::new(layer, labels, pipelines, tag_set);
    let kind = match settings.classic_method() {
        Some(method) => {
            Kind::Classic(Arc::new(classic::train(&examples, &mut lesson, &method, progress)?))
        }
        None => Kind::Crf(Box::new(Crf::train(&examples, &mut lesson, settings, progress)?)),
    };
    let Lesson { summary, pos_tags, .. } = lesson;
    let pos_tags = pos_tags.into_iter().map(|pos| labels.name(pos).to_owned()).collect();
    let left_out = unconfirmed + examples.len() - summary.examples;
    Ok(Trained { model: model(kind, pos_tags), summary: Summary { left_out, ..summary } })
}

pub(super) fn tag_set(examples: &[Confirmed], labels: &Labels) -> Result<TagSet, Error> {
    let mut counts = BTreeMap::new();
    for pos in examples.iter().flat_map(|example| pos_of(&example.sentence)).flatten() {
        *counts.entry(pos).or_default() += 1;
    }
    let named = counts.iter().map(|(&pos, &count)| (labels.name(pos), count));
    TagSet::guess(named).ok_or(Error::UnknownTagSet)
}

/// Turns sentences into what a tagger reads and what it should answer, and keeps count.
pub(super) struct Lesson<'a> {
    pub layer: Layer,
    pub labels: &'a Labels,
    pub pipelines: &'a Pipelines,
    pub summary: Summary,
    /// By label, what to learn it as.
    names: Vec<&'a str>,
    taggers: Taggers<'static>,
    pos_tags: BTreeSet<LabelId>,
}

impl<'a> Lesson<'a> {
    fn new(
        layer: Layer,
        labels: &'a Labels,
        pipelines: &'a Pipelines,
        set: Option<TagSet>,
    ) -> Self {
        let names = labels.iter().map(|(_, label)| label.name.as_str());
        Self {
            layer,
            labels,
            pipelines,
            summary: Summary::default(),
            names: names.map(|name| set.map_or(name, |set| set.universal(name))).collect(),
            taggers: pipelines.taggers(),
            pos_tags: BTreeSet::new(),
        }
    }

    pub fn pos_to_learn(&self, pos: LabelId) -> &'a str {
        self.names[pos.index()]
    }

    /// The sentence's parts of speech. If it has none, those of its language's built-in tagger, or
    /// else of the English one.
    pub fn pos_to_read(&mut self, example: &Confirmed) -> Vec<&'a str> {
        let Confirmed { details, text, sentence, .. } = example;
        let mut predict =
            |language| Some(with_predicted_pos(self.taggers.get(language)?, text, sentence));
        let languages = [details.language.as_deref(), Some("en")];
        let predicted = languages.into_iter().filter(|_| !has_pos(sentence)).find_map(&mut predict);
        self.summary.predicted_pos += usize::from(predicted.is_some());
        let tagged = predicted.as_ref().unwrap_or(sentence);
        self.pos_tags.extend(pos_of(tagged).flatten());
        pos_of(tagged).map(|pos| pos.map_or("", |pos| self.labels.name(pos))).collect()
    }

    /// The outermost spans, in IOB2.
    pub fn span_tags(
        &mut self,
        sentence: &Sentence,
    ) -> impl Iterator<Item = Tag<&'a str>> + use<'a> {
        let (tiers, labels) = (sentence.tiers(self.layer), self.labels);
        self.summary.nested_spans += tiers[1..].iter().map(Vec::len).sum::<usize>();
        let tags = sentence.tags(&tiers[0], Scheme::Iob2).into_iter();
        tags.map(|tag| tag.map(|label| labels.name(label)))
    }
}

pub(super) fn has_pos(sentence: &Sentence) -> bool {
    pos_of(sentence).any(|pos| pos.is_some())
}
