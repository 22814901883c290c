//! What every format's writer shares.

mod loss;
mod rows;
mod standoff;

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelId, Labels, Layer, Sentence, Status, TextRange};

pub use self::loss::{Loss, Losses};
pub(crate) use self::rows::{Rows, is_space, pieces};
pub(crate) use self::standoff::Listed;
use crate::json::{doccano, hugging_face, label_studio, prodigy};
use crate::{
    File, Format, OffsetUnit, brat, conll, conllu, crfsuite, mentions, plain, spacy, tagged, tree,
    webanno,
};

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

/// Writes excerpts in one format, which [`Format::is_writable`].
#[derive(Default)]
pub struct Writer {
    options: WriteOptions,
    /// The chosen layers that the format has a place for.
    held: Vec<Layer>,
    out: String,
    losses: Losses,
    /// The files of a format that has some for each document, and how often each name was wanted.
    files: Vec<File>,
    names: FxHashMap<String, usize>,
    // What the formats that have state keep between excerpts.
    conllu_sentences: usize,
    brat_types: brat::Types,
    doc_bin: spacy::DocBin,
    table: Option<mentions::Table>,
}

impl Writer {
    pub fn new(options: WriteOptions) -> Self {
        Self { held: options.format.held(&options.layers), options, ..Self::default() }
    }

    pub fn write(&mut self, excerpt: Excerpt, labels: &Labels) {
        self.count_losses(&excerpt);
        let Self { options, held, out, losses, .. } = self;
        let page = &mut Page { options, held, labels, excerpt, out, losses };
        match options.format {
            Format::Conll => conll::write(page),
            Format::Conllu => conllu::write(page, &mut self.conllu_sentences),
            Format::Tagged => tagged::write(page),
            Format::Tree => tree::write(page),
            Format::Doccano => doccano::write(page),
            Format::LabelStudio => label_studio::write(page),
            Format::Prodigy => prodigy::write(page),
            Format::HuggingFace => hugging_face::write(page),
            Format::Spacy => self.doc_bin.add(page),
            Format::Brat => brat::write(page, &mut self.brat_types),
            Format::WebAnno => webanno::write(page),
            Format::Crfsuite => crfsuite::write(page),
            Format::Csv => self.table.get_or_insert_default().add(page),
            _ => plain::write(page),
        }
        let format = self.options.format;
        if format.has_file_per_document() {
            let name = self.free_name(excerpt.name);
            self.files.push(File::new(
                format!("{name}.{}", format.extension()),
                std::mem::take(&mut self.out),
            ));
            if format == Format::Brat {
                self.files.push(File::new(format!("{name}.txt"), excerpt.text()));
            }
        }
    }

    /// The files. A format that has just one calls it `stem`, with its extension.
    pub fn finish(mut self, stem: &str) -> (Vec<File>, Losses) {
        let format = self.options.format;
        let bytes = match format {
            Format::Brat | Format::WebAnno => {
                if format == Format::Brat {
                    self.files.push(File::new("annotation.conf", self.brat_types.configuration()));
                }
                return (self.files, self.losses);
            }
            Format::Spacy => self.doc_bin.into_bytes(),
            Format::Csv => self.table.unwrap_or_default().into_bytes(),
            Format::LabelStudio => label_studio::closed(self.out).into(),
            _ => self.out.into(),
        };
        (vec![File::new(format!("{}.{}", file_stem(stem), format.extension()), bytes)], self.losses)
    }

    /// A file's name that no other has, even where case does not count.
    fn free_name(&mut self, wanted: &str) -> String {
        let name = file_stem(wanted);
        let count = self.names.entry(name.to_lowercase()).or_default();
        *count += 1;
        // `file_stem` leaves no `~`, so this is no other document's name.
        if *count == 1 { name } else { format!("{name}~{count}") }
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
            if format != Format::Brat
                && self.held.contains(&Layer::Entity)
                && sentence.has_fragments()
            {
                let entities = sentence.spans(Layer::Entity).iter();
                let broken = entities.filter(|span| sentence.fragments(span).len() > 1);
                self.losses.add(Loss::Fragments, broken.count());
            }
            self.losses.add(
                Loss::Columns,
                usize::from(sentence.conllu.is_some() && format != Format::Conllu),
            );
        }
    }
}

/// A name as a file's name that every system takes, and that stays in its folder.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '.'));
    let joined = words
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let stem = joined[..joined.floor_char_boundary(120)].trim_matches('.');
    let device =
        stem.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|it| it.eq_ignore_ascii_case(device));
    if stem.is_empty() || is_device { format!("text{stem}") } else { stem.to_owned() }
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
        self.respelt(self.labels.name(label))
    }

    pub fn respelt(&mut self, name: &'a str) -> Cow<'a, str> {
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
