//! From confirmed sentences to a model, a step at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use tagloom_doc::iob::{Scheme, Tag};
use tagloom_doc::{Confirmation, Details, Document, Labels, Layer, Sentence, Status};
use tagloom_learn::{self as learn, Corpus, Gold, Lexicon, Progress, Trainer};

use super::{
    Error, POS_COLUMN, Settings, TrainedModel, check, encoding, pos_of, with_predicted_pos,
};
use crate::English;

/// What a model is being trained on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub sentences: usize,
    pub tokens: usize,
    /// Sentences left out because they were skipped, or their layer is not confirmed.
    pub left_out: usize,
    /// Spans left out because they lie in or across another, which a tag a token cannot say.
    pub nested_spans: usize,
    /// Sentences whose parts of speech the templates read and the built-in tagger supplied.
    pub predicted_pos: usize,
}

/// Training in progress. To cancel, drop it.
pub struct Training {
    layer: Layer,
    pos_tags: Vec<String>,
    lexicon: Option<Arc<Lexicon>>,
    trainer: Trainer,
    summary: Summary,
}

/// A sentence that a person vouches for in one layer.
pub(super) struct Confirmed<'a> {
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
    for (details, document) in documents {
        for sentence in
            (0..document.sentences().len()).map(|index| document.sentence(index, labels))
        {
            if let (Status::Confirmed(when), false) = (sentence.status[layer], sentence.skipped) {
                all.push(Confirmed { details, text: document.text(), sentence, when });
            }
        }
    }
    if all.is_empty() { Err(Error::NothingConfirmed) } else { Ok(all) }
}

impl Training {
    pub fn new(
        documents: &[(Details, Document)],
        labels: &Labels,
        settings: &Settings,
        english: &English,
    ) -> Result<Self, Error> {
        let layer = settings.layer;
        let examples = confirmed(documents, labels, layer)?;
        let most = |holds: fn(&Confirmed) -> bool| {
            2 * examples.iter().filter(|it| holds(it)).count() > examples.len()
        };
        let is_english = most(|example| example.details.language.as_deref() == Some("en"));
        let templates = settings.templates(is_english, most(|example| has_pos(&example.sentence)));
        check(layer, &templates)?;
        let lexicon = templates.uses_lexicon().then(|| english.lexicon().clone());
        let mut corpus = Corpus::new(&templates, encoding(layer), lexicon.clone())?;

        let mut summary = Summary::default();
        let (mut input, mut pos_tagger, mut pos_tags) =
            (learn::Sentence::default(), english.tagger(), BTreeSet::new());
        for example in &examples {
            let Confirmed { text, sentence, .. } = example;
            input.set_words(sentence.words(text));
            if !templates.columns().is_empty() {
                let predicted = (!has_pos(sentence))
                    .then(|| with_predicted_pos(&mut pos_tagger, text, sentence));
                summary.predicted_pos += usize::from(predicted.is_some());
                let tags: Vec<_> = pos_of(predicted.as_ref().unwrap_or(sentence)).collect();
                input.set_column(
                    POS_COLUMN,
                    tags.iter().map(|pos| pos.map_or("", |pos| labels.name(pos))),
                );
                pos_tags.extend(tags.into_iter().flatten());
            }
            let gold = if layer.has_spans() {
                span_gold(&mut corpus, example, labels, layer, &mut summary)?
            } else {
                let gold = |pos: Option<_>| {
                    pos.map_or(Ok(Gold::UNKNOWN), |pos| corpus.exactly(labels.name(pos)))
                };
                pos_of(sentence).map(gold).collect::<Result<_, _>>()?
            };
            corpus.add(&input, &gold, 1.0)?;
        }
        (summary.sentences, summary.tokens) = (corpus.sentence_count(), corpus.token_count());
        let all: usize = documents.iter().map(|(_, document)| document.sentences().len()).sum();
        summary.left_out = all - summary.sentences;
        Ok(Self {
            layer,
            pos_tags: pos_tags.into_iter().map(|pos| labels.name(pos).to_owned()).collect(),
            lexicon,
            trainer: Trainer::new(corpus, &settings.options(summary.tokens))?,
            summary,
        })
    }

    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Does a fraction of a second's work, on a corpus of the usual size.
    pub fn step(&mut self) -> Progress {
        self.trainer.step()
    }

    /// The model as it stands.
    pub fn model(&self) -> TrainedModel {
        let (pos_tags, lexicon) = (self.pos_tags.clone(), self.lexicon.clone());
        TrainedModel { layer: self.layer, pos_tags, model: self.trainer.model(), lexicon }
    }
}

fn has_pos(sentence: &Sentence) -> bool {
    pos_of(sentence).any(|pos| pos.is_some())
}

/// The outermost spans as tags. A token outside them may yet have a label that was added since.
fn span_gold(
    corpus: &mut Corpus,
    example: &Confirmed,
    labels: &Labels,
    layer: Layer,
    summary: &mut Summary,
) -> Result<Vec<Gold>, learn::Error> {
    let unknown = labels.unknown_at(layer, example.when).map(|label| labels.name(label));
    let unknown_tags = unknown.flat_map(|name| [format!("B-{name}"), format!("I-{name}")]);
    let outside = corpus.any_of(["O".to_owned()].into_iter().chain(unknown_tags))?;
    let tiers = example.sentence.tiers(layer);
    summary.nested_spans += tiers[1..].iter().map(Vec::len).sum::<usize>();
    let gold = |tag: Tag<_>| match tag.map(|label| labels.name(label)) {
        Tag::Outside => Ok(outside),
        inside => corpus.exactly(&inside.to_string()),
    };
    example.sentence.tags(&tiers[0], Scheme::Iob2).into_iter().map(gold).collect()
}
