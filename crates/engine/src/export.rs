//! Documents to files. Text that nobody checked never leaves looking like "nothing here".

mod report;
mod split;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{Details, Document, LabelId, Labels, Layer, Project, Sentence, text_range};
use tagloom_formats::{Excerpt, WriteOptions, Writer, archive, file_stem, stored};
pub use tagloom_formats::{File, Format, Loss, Losses, OffsetUnit, Unset};

pub use self::report::{Counts, Report};
use self::split::Dealer;
pub use self::split::{SPLIT_NAMES, Split};

const START_BYTES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub format: Format,
    /// The layer whose confirmation decides which sentences go. With none, all do.
    pub layer: Option<Layer>,
    /// Layers that go along as they stand, confirmed or not.
    pub other_layers: Vec<Layer>,
    pub unconfirmed: Unconfirmed,
    /// Labels to export as if they had been deleted.
    pub without_labels: Vec<LabelId>,
    pub scheme: Scheme,
    /// What doccano's offsets count.
    pub offsets: OffsetUnit,
    /// Start each document of a CoNLL file with `-DOCSTART-`.
    pub document_marks: bool,
    pub split: Option<Split>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::Conll,
            layer: Some(Layer::Entity),
            other_layers: Vec::new(),
            unconfirmed: Unconfirmed::LeaveOut,
            without_labels: Vec::new(),
            scheme: Scheme::Iob2,
            offsets: OffsetUnit::CodePoints,
            document_marks: false,
            split: None,
        }
    }
}

/// What becomes of sentences whose main layer is not confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unconfirmed {
    LeaveOut,
    /// Their text goes, marked as unannotated. They are left out where the format cannot say that.
    Unset,
    /// They go with their suggestions.
    Include,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exported {
    /// One for most formats. A split, or a format with a file a document, has more.
    pub files: Vec<File>,
    pub report: Report,
}

impl Exported {
    /// The first lines of the first file, if it is text.
    pub fn start(&self) -> Option<String> {
        let bytes = &self.files.first()?.bytes;
        let start = bytes[..bytes.len().min(START_BYTES)].utf8_chunks().next()?;
        let is_text = start.valid().len() + char::MAX_LEN_UTF8 > bytes.len().min(START_BYTES);
        let more = if bytes.len() > START_BYTES { "…" } else { "" };
        is_text.then(|| start.valid().trim_start_matches('\u{feff}').to_owned() + more)
    }

    pub fn zipped(&self) -> Vec<u8> {
        archive::zip(&self.files)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Out,
    Unset,
    Written,
}

/// Takes one document at a time, so that a project need not be in memory.
pub struct Exporter {
    options: Options,
    labels: Labels,
    /// One, or one for each of [`SPLIT_NAMES`].
    writers: Vec<Writer>,
    dealer: Option<Dealer>,
    /// The documents for a project file, which takes them whole and as they are.
    whole: Vec<(Details, Document)>,
    report: Report,
}

impl Exporter {
    pub fn new(options: Options, labels: &Labels) -> Self {
        let mut layers: Vec<_> = options.layer.into_iter().collect();
        // Relations are nothing without the entities that they join.
        let ends = (options.layer == Some(Layer::Relation)).then_some(Layer::Entity);
        for layer in ends.into_iter().chain(options.other_layers.iter().copied()) {
            if !layers.contains(&layer) {
                layers.push(layer);
            }
        }
        let Options { format, scheme, offsets, document_marks, split, .. } = options;
        let write = WriteOptions { format, layers, scheme, offsets, document_marks };
        let parts = if split.is_some() { SPLIT_NAMES.len() } else { 1 };
        Self {
            labels: labels.without(&options.without_labels),
            writers: (0..parts).map(|_| Writer::new(write.clone())).collect(),
            dealer: split.filter(|_| format != Format::Project).map(Dealer::new),
            whole: Vec::new(),
            report: Report::default(),
            options,
        }
    }

    pub fn add(&mut self, details: &Details, document: &Document) {
        self.add_part(details, document, true);
    }

    /// Adds a document, or a later part of one.
    pub(crate) fn add_part(&mut self, details: &Details, document: &Document, is_first: bool) {
        let count = document.sentences().len();
        let mut sentences: Vec<_> =
            (0..count).map(|index| document.sentence(index, &self.labels)).collect();
        let fates = self.fates(&sentences);
        for (sentence, &fate) in sentences.iter_mut().zip(&fates) {
            self.report.count(sentence, &self.labels);
            if let (Fate::Unset, Some(layer)) = (fate, self.options.layer) {
                Arc::make_mut(sentence).blank(layer);
            }
            if fate != Fate::Out {
                self.report.count_written(sentence, &self.labels);
            }
        }
        let written = fates.iter().filter(|&&fate| fate != Fate::Out).count();
        if written == 0 {
            return;
        }
        self.report.documents += 1;
        let part = self.dealer.as_mut().map_or(0, Dealer::next);
        if self.dealer.is_some() {
            self.report.split[part].0 += 1;
            self.report.split[part].1 += written;
        }

        if self.options.format == Format::Project {
            self.whole.push((details.clone(), document.clone()));
            return;
        }
        let by_token = self.options.format.unset() == Unset::Token;
        let together =
            |a: &Fate, b: &Fate| a == b || (by_token && *a != Fate::Out && *b != Fate::Out);
        let (mut start, mut stretches) = (0, 0);
        for run in fates.chunk_by(together) {
            let own = &sentences[start..start + run.len()];
            start += run.len();
            if run[0] == Fate::Out {
                continue;
            }
            stretches += 1;
            let text = document.text();
            let (name, range) = if own.len() == count {
                (details.name.clone(), text_range(0..text.len()))
            } else {
                (
                    format!("{} ({stretches})", details.name),
                    own[0].range().cover(own[own.len() - 1].range()),
                )
            };
            let excerpt = Excerpt {
                name: &name,
                class: details.class.and_then(|class| self.labels.resolve(class)),
                document_text: text,
                range,
                sentences: own,
                starts_document: is_first && stretches == 1,
                checked: own.iter().all(|sentence| self.is_checked(sentence)),
            };
            self.writers[part].write(excerpt, &self.labels);
        }
    }

    /// The files, named after `stem` unless they are a split's or a document's own.
    pub fn finish(mut self, stem: &str) -> Exported {
        let mut files = Vec::new();
        if self.options.format == Format::Project {
            let name = format!("{}.{}", file_stem(stem), Format::Project.extension());
            match project_file(stem, self.labels, self.whole) {
                Ok(bytes) => files.push(File::new(name, bytes)),
                Err(_) => self.report.losses.add(Loss::TooLarge, self.report.documents),
            }
            return Exported { files, report: self.report };
        }
        for (part, writer) in self.writers.into_iter().enumerate() {
            if self.dealer.is_some() && self.report.split[part].0 == 0 {
                continue;
            }
            let (mut own, losses) =
                writer.finish(self.dealer.as_ref().map_or(stem, |_| SPLIT_NAMES[part]));
            if self.dealer.is_some() && self.options.format.has_file_per_document() {
                own.iter_mut()
                    .for_each(|file| file.name = format!("{}/{}", SPLIT_NAMES[part], file.name));
            }
            files.extend(own);
            self.report.losses.merge(&losses);
        }
        Exported { files, report: self.report }
    }

    fn is_checked(&self, sentence: &Sentence) -> bool {
        self.options.layer.is_none_or(|layer| sentence.is_checked(layer, &self.labels))
    }

    fn fates(&self, sentences: &[Arc<Sentence>]) -> Vec<Fate> {
        let can_unset = self.options.format.unset() != Unset::Never
            && self.options.layer.is_some_and(|layer| layer != Layer::Relation);
        let fate = |sentence: &Arc<Sentence>| match self.options.unconfirmed {
            _ if self.options.format == Format::Project => Fate::Written,
            _ if sentence.skipped => Fate::Out,
            _ if self.is_checked(sentence) => Fate::Written,
            Unconfirmed::Include => Fate::Written,
            Unconfirmed::Unset if can_unset => Fate::Unset,
            Unconfirmed::Unset | Unconfirmed::LeaveOut => Fate::Out,
        };
        sentences.iter().map(fate).collect()
    }
}

fn project_file(
    name: &str,
    labels: Labels,
    documents: Vec<(Details, Document)>,
) -> Result<Vec<u8>, stored::archive::ArchiveError> {
    let mut project = Project::new(name.to_owned(), labels.clone());
    let writes = stored::add_documents(&mut project, &stored::Records::new(), labels, documents);
    let records = writes.records().map(|(key, bytes)| (key.to_owned(), bytes.to_vec()));
    stored::archive::write(&[records.collect()])
}
