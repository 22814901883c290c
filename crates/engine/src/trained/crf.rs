//! The kind of model that is a CRF, or a structured perceptron, over feature templates.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Tag;
use tagloom_doc::{Labels, Layer};
use tagloom_learn::{
    self as learn, Corpus, Encoding, Gold, Label, Lexicon, Model, Predictor, Progress, Templates,
    TokenFeature, Trainer,
};

use super::column::{self, Column, PosSource, pos_of};
use super::training::{Confirmed, Lesson, has_pos};
use super::{Compiled, Error, Insight, Settings};

/// The one column, besides the words, that a document offers to templates.
const POS_COLUMN: &str = "pos";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(super) struct Crf {
    model: Model,
    /// Only if the templates read it. Its clusters are numbered anew whenever it is rebuilt, so no
    /// other copy would do.
    lexicon: Option<Arc<Lexicon>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    model: Vec<u8>,
    lexicon: Option<Vec<u8>>,
}

impl From<Crf> for Stored {
    fn from(Crf { model, lexicon }: Crf) -> Self {
        Self { model: model.to_bytes(), lexicon: lexicon.map(|lexicon| lexicon.bytes().to_vec()) }
    }
}

impl TryFrom<Stored> for Crf {
    type Error = learn::Error;

    fn try_from(Stored { model, lexicon }: Stored) -> Result<Self, learn::Error> {
        let lexicon = lexicon.map(|bytes| Lexicon::from_bytes(&bytes).map(Arc::new)).transpose()?;
        Ok(Self { model: Model::from_bytes(&model)?, lexicon })
    }
}

impl Crf {
    pub fn train(
        examples: &[Confirmed],
        lesson: &mut Lesson,
        settings: &Settings,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let layer = lesson.layer;
        let most = |holds: fn(&Confirmed) -> bool| {
            2 * examples.iter().filter(|it| holds(it)).count() > examples.len()
        };
        let is_english = most(|example| example.details.language.as_deref() == Some("en"));
        let source = settings.templates(is_english, most(|example| has_pos(&example.sentence)));
        let templates: Templates = source.parse()?;
        check(layer, &templates)?;
        let english = || lesson.pipelines.english().ok_or(Error::NoPack);
        let lexicon =
            templates.uses_lexicon().then(english).transpose()?.map(|it| it.lexicon().clone());
        let mut corpus = Corpus::new(&templates, encoding(layer), lexicon.clone())?;

        let mut input = learn::Sentence::default();
        for example in examples {
            input.set_words(example.sentence.words(example.text));
            if !templates.columns().is_empty() {
                input.set_column(POS_COLUMN, lesson.pos_to_read(example));
            }
            let gold = if layer.has_spans() {
                span_gold(&mut corpus, example, lesson)?
            } else {
                let gold = |pos: Option<_>| {
                    pos.map_or(Ok(Gold::UNKNOWN), |pos| corpus.exactly(lesson.pos_to_learn(pos)))
                };
                pos_of(&example.sentence).map(gold).collect::<Result<_, _>>()?
            };
            corpus.add(&input, &gold, 1.0)?;
        }
        (lesson.summary.examples, lesson.summary.tokens) =
            (corpus.sentence_count(), corpus.token_count());

        let mut trainer = Trainer::new(corpus, &settings.options(lesson.summary.tokens))?;
        loop {
            let step = trainer.step();
            progress(step);
            if step.done {
                return Ok(Self { model: trainer.model(), lexicon });
            }
        }
    }

    pub fn can_tag(&self, layer: Layer) -> bool {
        let labels = self.model.labels();
        // With `O`, every sentence has a legal path.
        labels.encoding() == encoding(layer)
            && (layer == Layer::Pos || labels.find("O").is_some())
            && check(layer, self.model.templates()).is_ok()
    }

    pub fn compile(
        &self,
        layer: Layer,
        pos: Option<PosSource>,
        labels: &mut Labels,
    ) -> Result<Compiled, Error> {
        let predictor = Arc::new(Predictor::new(&self.model, self.lexicon.clone())?);
        Ok(column::compile(layer, pos, self.model.labels().names(), labels, move || CrfColumn {
            input: learn::Sentence::default(),
            tagger: learn::Tagger::new(predictor.clone()),
        }))
    }

    pub fn insight(&self, rows: usize) -> Insight {
        let transitions = self.model.strongest_transitions(rows);
        Insight::Weights { features: self.model.strongest(rows), transitions }
    }

    pub fn features_at(
        &self,
        words: &[&str],
        pos: &[&str],
        token: usize,
    ) -> Result<Vec<TokenFeature>, Error> {
        let mut input = learn::Sentence::default();
        fill(&mut input, words, pos);
        Ok(self.model.features_at(self.lexicon.clone(), &input, token)?)
    }
}

struct CrfColumn {
    input: learn::Sentence,
    tagger: learn::Tagger,
}

impl Column for CrfColumn {
    fn tag(&mut self, words: &[&str], pos: &[&str]) -> &[Label] {
        fill(&mut self.input, words, pos);
        self.tagger.tag(&self.input).expect("the columns and labels were checked")
    }
}

fn fill(input: &mut learn::Sentence, words: &[&str], pos: &[&str]) {
    input.set_words(words.iter().copied());
    input.set_column(POS_COLUMN, (0..words.len()).map(|at| pos.get(at).copied().unwrap_or("")));
}

fn encoding(layer: Layer) -> Encoding {
    if layer.has_spans() { Encoding::Iob2 } else { Encoding::Plain }
}

/// Whether documents can give `templates` what they read, to predict `layer`.
fn check(layer: Layer, templates: &Templates) -> Result<(), Error> {
    match templates.columns().iter().find(|column| *column != POS_COLUMN) {
        Some(column) => Err(Error::UnknownColumn(column.clone())),
        None if layer == Layer::Pos && !templates.columns().is_empty() => {
            Err(Error::ReadsItsAnswer)
        }
        None => Ok(()),
    }
}

/// A token outside the spans may yet have a label that was added since.
fn span_gold(
    corpus: &mut Corpus,
    example: &Confirmed,
    lesson: &mut Lesson,
) -> Result<Vec<Gold>, learn::Error> {
    let labels = lesson.labels;
    let unknown = labels.unknown_at(lesson.layer, example.when).map(|label| labels.name(label));
    let unknown_tags = unknown.flat_map(|name| [format!("B-{name}"), format!("I-{name}")]);
    let outside = corpus.any_of(["O".to_owned()].into_iter().chain(unknown_tags))?;
    let gold = |tag: Tag<&str>| match tag {
        Tag::Outside => Ok(outside),
        inside => corpus.exactly(&inside.to_string()),
    };
    lesson.span_tags(&example.sentence).map(gold).collect()
}
