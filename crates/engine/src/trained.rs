//! Taggers that users train on their own labels: the model, its file, and its [`Tagger`].

mod evaluation;
mod settings;
mod training;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{LabelId, Labels, Layer, Origin, Sentence, built_in};
use tagloom_learn::{self as learn, Encoding, FileFormat, Lexicon, Model, Predictor};
pub use tagloom_learn::{Counts, Progress, Scores, Templates};

pub use self::evaluation::evaluate;
pub use self::settings::{Algorithm, FeatureSet, Features, Settings};
pub use self::training::{Summary, Training};
use crate::english::EnglishTagger;
use crate::{English, Tagger};

const FORMAT: FileFormat = FileFormat { kind: "model", magic: b"TGLM-MOD", version: 1 };

/// The one column, besides the words, that a document offers to templates.
const POS_COLUMN: &str = "pos";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("No sentence has this layer confirmed.")]
    NothingConfirmed,
    #[error("Only entities, chunks and parts of speech can be learned.")]
    Layer,
    #[error("The templates read `{0}`, which is neither a property of words nor the column `pos`.")]
    UnknownColumn(String),
    #[error("A model of parts of speech cannot have templates that read `pos`.")]
    ReadsItsAnswer,
    #[error(transparent)]
    Learn(#[from] learn::Error),
}

/// A model of one layer, with all that it needs, so that it outlives changes to the built-in models.
#[derive(Clone, Debug)]
pub struct TrainedModel {
    layer: Layer,
    /// The parts of speech that it saw in training, if it reads them.
    pos_tags: Vec<String>,
    model: Model,
    lexicon: Option<Arc<Lexicon>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    layer: Layer,
    pos_tags: Vec<String>,
    model: Vec<u8>,
    lexicon: Option<Vec<u8>>,
}

impl TrainedModel {
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(&Stored {
            layer: self.layer,
            pos_tags: self.pos_tags.clone(),
            model: self.model.to_bytes(),
            lexicon: self.lexicon.as_ref().map(|lexicon| lexicon.bytes().to_vec()),
        })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (Stored { layer, pos_tags, model, lexicon }, _) = FORMAT.read(bytes)?;
        let model = Model::from_bytes(&model)?;
        let labels = model.labels();
        // With `O`, every sentence has a legal path.
        let can_tag = labels.encoding() == encoding(layer)
            && (layer == Layer::Pos || labels.find("O").is_some());
        if !can_tag || check(layer, model.templates()).is_err() {
            return Err(FORMAT.damaged().into());
        }
        let lexicon = lexicon.map(|bytes| Lexicon::from_bytes(&bytes).map(Arc::new)).transpose()?;
        Ok(Self { layer, pos_tags, model, lexicon })
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    pub fn weight_count(&self) -> usize {
        self.model.weight_count()
    }

    /// Whether it reads parts of speech that the built-in tagger cannot supply, so that its input
    /// should bring them.
    pub fn needs_pos_column(&self) -> bool {
        let penn = self.pos_tags.iter().filter(|tag| built_in::id(Layer::Pos, tag).is_some());
        2 * penn.count() < self.pos_tags.len()
    }

    /// Makes it ready to tag, adding its labels to `labels`.
    pub fn compile(&self, labels: &mut Labels, english: &English) -> Result<Compiled, Error> {
        let predictor = Arc::new(Predictor::new(&self.model, self.lexicon.clone())?);
        let meaning = |name: &String| {
            let tag = if self.layer == Layer::Pos { None } else { Tag::parse(name) };
            tag.unwrap_or(Tag::Inside(iob::Prefix::S, name))
                .map(|name| labels.intern(self.layer, name))
        };
        let meanings = predictor.labels().names().iter().map(meaning).collect();
        let pos_names =
            self.pos_tags.iter().map(|tag| (labels.intern(Layer::Pos, tag), tag.clone())).collect();
        let english = (!self.needs_pos_column()).then(|| english.clone());
        Ok(Compiled { layer: self.layer, predictor, meanings, pos_names, english })
    }
}

fn encoding(layer: Layer) -> Encoding {
    if layer.has_spans() { Encoding::Iob2 } else { Encoding::Plain }
}

/// Whether documents can give `templates` what they read, to predict `layer`.
fn check(layer: Layer, templates: &Templates) -> Result<(), Error> {
    match templates.columns().iter().find(|column| *column != POS_COLUMN) {
        _ if layer == Layer::Relation => Err(Error::Layer),
        Some(column) => Err(Error::UnknownColumn(column.clone())),
        None if layer == Layer::Pos && !templates.columns().is_empty() => {
            Err(Error::ReadsItsAnswer)
        }
        None => Ok(()),
    }
}

/// Each token's part of speech.
fn pos_of(sentence: &Sentence) -> impl Iterator<Item = Option<LabelId>> {
    sentence.tokens().iter().map(|token| token.pos.map(|pos| pos.label))
}

/// A copy of `sentence` with the parts of speech that `tagger` gives it.
fn with_predicted_pos(tagger: &mut dyn Tagger, text: &str, sentence: &Sentence) -> Sentence {
    let mut copy = Sentence::new(sentence.tokens().iter().map(|token| token.range));
    tagger.tag(text, &mut copy, &[Layer::Pos]);
    copy
}

/// A model that is ready to tag. Share it among threads, and give each its own [`tagger`](Self::tagger).
#[derive(Clone, Debug)]
pub struct Compiled {
    layer: Layer,
    predictor: Arc<Predictor>,
    /// For each of the predictor's labels. A part of speech is a span of one token.
    meanings: Vec<Tag<LabelId>>,
    pos_names: BTreeMap<LabelId, String>,
    /// What supplies parts of speech where the input has none, if the model knows its tags.
    english: Option<English>,
}

impl Compiled {
    /// Tags the model's layer, and leaves any others to `others`.
    pub fn tagger(&self, others: Option<Box<dyn Tagger + Send>>) -> TrainedTagger {
        TrainedTagger {
            input: learn::Sentence::default(),
            tagger: learn::Tagger::new(self.predictor.clone()),
            pos_tagger: self.english.as_ref().map(English::tagger),
            others,
            compiled: self.clone(),
        }
    }
}

pub struct TrainedTagger {
    compiled: Compiled,
    input: learn::Sentence,
    tagger: learn::Tagger,
    pos_tagger: Option<EnglishTagger>,
    others: Option<Box<dyn Tagger + Send>>,
}

impl TrainedTagger {
    fn tag_own_layer(&mut self, text: &str, sentence: &mut Sentence) {
        let Compiled { layer, predictor, meanings, pos_names, .. } = &self.compiled;
        self.input.set_words(sentence.words(text));
        if predictor.reads_column(POS_COLUMN) {
            let name = |pos: Option<LabelId>| pos_names.get(&pos?).map(String::as_str);
            // Tags from another tag set are no better than none.
            let is_usable = 2 * pos_of(sentence).filter_map(name).count() > sentence.tokens().len();
            let pos_tagger = self.pos_tagger.as_mut().filter(|_| !is_usable);
            let predicted = pos_tagger.map(|tagger| with_predicted_pos(tagger, text, sentence));
            let tags = pos_of(predicted.as_ref().unwrap_or(sentence));
            self.input.set_column(POS_COLUMN, tags.map(|pos| name(pos).unwrap_or_default()));
        }
        let labels = self.tagger.tag(&self.input).expect("the columns and labels were checked");
        let spans = iob::decode(labels.iter().map(|&label| meanings[usize::from(label)]));
        if layer.has_spans() {
            sentence.set_spans(*layer, spans, Origin::Model);
        } else {
            sentence.set_pos(spans.into_iter().map(|(_, label)| Some(label)), Origin::Model);
        }
    }
}

impl Tagger for TrainedTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        let own = self.compiled.layer;
        // First, while the sentence still has the input's parts of speech.
        if layers.contains(&own) {
            self.tag_own_layer(text, sentence);
        }
        if let Some(others) = &mut self.others {
            let rest: Vec<Layer> = layers.iter().copied().filter(|&layer| layer != own).collect();
            others.tag(text, sentence, &rest);
        }
    }
}
