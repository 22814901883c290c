//! What every format's writer shares.

mod loss;
mod rows;

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelId, Labels, Layer, Sentence, Status, TextRange};

pub use self::loss::{Loss, Losses};
pub(crate) use self::rows::pieces;
use crate::{File, Format, OffsetUnit, conll, plain, tagged, tree};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WriteOptions {
    pub format: Format,
    /// The layers to write. A format with one list of spans takes the first that has spans.
    pub layers: Vec<Layer>,
    pub scheme: Scheme,
    /// What doccano's offsets count. Every other format has its own unit.
    pub offsets: OffsetUnit,
    /// Start each document of a CoNLL file with `-DOCSTART-`.
    pub document_marks: bool,
}

/// A document, or a run of its sentences, to be written as one record.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a> {
    pub name: &'a str,
    pub class: Option<LabelId>,
    pub document_text: &'a str,
    /// The part of the text to write, which holds all the sentences.
    pub range: TextRange,
    pub sentences: &'a [Arc<Sentence>],
    pub starts_document: bool,
    /// A person vouches for it. Otherwise formats that can say so mark it as a prediction.
    pub checked: bool,
}

impl<'a> Excerpt<'a> {
    pub(crate) fn text(&self) -> &'a str {
        &self.document_text[self.range]
    }
}

/// Writes excerpts in one format.
#[derive(Debug)]
pub struct Writer {
    options: WriteOptions,
    /// The chosen layers that the format has a place for.
    held: Vec<Layer>,
    out: String,
    losses: Losses,
}

impl Writer {
    pub fn new(options: WriteOptions) -> Self {
        let held = options.format.held(&options.layers);
        Self { options, held, out: String::new(), losses: Losses::default() }
    }

    pub fn write(&mut self, excerpt: Excerpt, labels: &Labels) {
        self.count_losses(&excerpt);
        let Self { options, held, out, losses } = self;
        let page = &mut Page { options, held, labels, excerpt, out, losses };
        match options.format {
            Format::Text => plain::write(page),
            Format::Conll => conll::write(page),
            Format::Tagged => tagged::write(page),
            Format::Tree => tree::write(page),
        }
    }

    /// The files. A format that has just one calls it `stem`, with its extension.
    pub fn finish(self, stem: &str) -> (Vec<File>, Losses) {
        let name = format!("{stem}.{}", self.options.format.extension());
        (vec![File::new(name, self.out)], self.losses)
    }

    /// Counts the losses that follow from what the format is, whatever its writer does.
    fn count_losses(&mut self, excerpt: &Excerpt) {
        let format = self.options.format;
        let has_class = excerpt.starts_document && excerpt.class.is_some();
        self.losses.add(Loss::Class, usize::from(has_class && !format.holds_classes()));
        for sentence in excerpt.sentences {
            for &layer in &self.options.layers {
                if self.held.contains(&layer) {
                    let missing =
                        sentence.status[layer] == Status::Blank && layer != Layer::Relation;
                    self.losses.add(Loss::Missing(layer), usize::from(missing));
                    continue;
                }
                let count = match layer {
                    Layer::Entity | Layer::Chunk => sentence.spans(layer).len(),
                    Layer::Pos => {
                        sentence.tokens().iter().filter(|token| token.pos.is_some()).count()
                    }
                    Layer::Relation => sentence.relations().len(),
                };
                self.losses.add(Loss::Layer(layer), count);
            }
            if self.held.contains(&Layer::Entity) && sentence.has_fragments() {
                let entities = sentence.spans(Layer::Entity).iter();
                let broken = entities.filter(|span| sentence.fragments(span).len() > 1);
                self.losses.add(Loss::Fragments, broken.count());
            }
            self.losses.add(Loss::Columns, usize::from(sentence.conllu.is_some()));
        }
    }
}

/// One excerpt on its way out.
pub(crate) struct Page<'a> {
    pub options: &'a WriteOptions,
    held: &'a [Layer],
    pub labels: &'a Labels,
    pub excerpt: Excerpt<'a>,
    pub out: &'a mut String,
    pub losses: &'a mut Losses,
}

impl<'a> Page<'a> {
    pub fn has(&self, layer: Layer) -> bool {
        self.held.contains(&layer)
    }

    /// A label's name with `_` for white space.
    pub fn name(&mut self, label: LabelId) -> Cow<'a, str> {
        let name = self.labels.name(label);
        if name.bytes().all(|byte| byte.is_ascii_graphic()) || !name.contains(rows::is_space) {
            return name.into();
        }
        self.losses.add(Loss::LabelRespelt, 1);
        name.replace(rows::is_space, "_").into()
    }

    pub fn push_name(&mut self, label: LabelId) {
        let name = self.name(label);
        self.out.push_str(&name);
    }
}
