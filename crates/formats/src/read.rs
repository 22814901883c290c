//! What every format's reader shares: options, labels, the records so far and their problems.

mod fields;
mod files;
mod options;
mod standoff;
mod tokenised;

use rustc_hash::FxHashMap;
use tagloom_doc::{Label, LabelId, LabelKind, Labels, Layer, Sentence, Standing, Standoff, Status};

pub(crate) use self::fields::is_field_name;
pub use self::options::{ClassFrom, DocumentPer, OffsetUnit, ReadOptions, Taken};
pub(crate) use self::standoff::{Draft, Given, Trust, trimmed};
pub(crate) use self::tokenised::{Assembler, LONGEST_WHOLE, Row, Spans, is_unspaced, spells};
use crate::limits::{DOCUMENT_BYTES, DOCUMENTS, LABEL_CHARS, LABELS, MEGABYTE};
use crate::problem::quoted;
use crate::{Choice, Fault, Problem, Problems, Severity, split_path};

/// Splits running text into sentences of tokens.
pub type Segmenter<'a> = &'a dyn Fn(&str) -> Vec<Sentence>;

/// A document as it was read. The layers that its file vouches for are confirmed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub name: String,
    pub text: String,
    pub sentences: Vec<Sentence>,
    pub class: Option<LabelId>,
    pub language: Option<String>,
    /// Its file marks it as a document, where others are a whole file or a part cut from one.
    pub marked: bool,
    /// If its file has running text and no tokens: the spans there. See [`Self::retokenise`].
    pub untokenised: Option<Standoff>,
}

#[derive(Clone, Debug, Default)]
pub struct Corpus {
    pub records: Vec<Record>,
    pub taken: Vec<Taken>,
    pub problems: Problems,
}

/// Reads files into one [`Corpus`], adding their labels to a project's.
pub struct Reader<'a> {
    pub(crate) options: &'a ReadOptions,
    labels: &'a mut Labels,
    segment: Segmenter<'a>,
    /// The labels met so far: a map for each layer, and one for classes.
    ids: [FxHashMap<Box<str>, LabelId>; 5],
    /// Those of them with short names, by [`short_key`]. Every token looks one up.
    short_ids: FxHashMap<u64, LabelId>,
    corpus: Corpus,
    /// The file being read, and what has been taken from it.
    pub(crate) taken: Taken,
    /// The lines of that file that came before the text being read.
    lines_before: usize,
    meter: files::Meter<'a>,
}

impl<'a> Reader<'a> {
    /// `progress` is told what share of the input has been read.
    pub fn new(
        options: &'a ReadOptions,
        labels: &'a mut Labels,
        segment: Segmenter<'a>,
        progress: &'a mut dyn FnMut(f32),
    ) -> Self {
        Self {
            options,
            labels,
            segment,
            ids: Default::default(),
            short_ids: FxHashMap::default(),
            corpus: Corpus::default(),
            taken: Taken::default(),
            lines_before: 0,
            meter: files::Meter::new(progress),
        }
    }

    fn finish(mut self) -> Corpus {
        // A file vouches for all of its labels, even in sentences read before one first occurred.
        let confirmed = Status::Confirmed(self.labels.confirmation());
        for sentence in self.corpus.records.iter_mut().flat_map(|record| &mut record.sentences) {
            for layer in Layer::ALL {
                if sentence.status[layer].is_confirmed() {
                    sentence.status[layer] = confirmed;
                }
            }
        }
        self.corpus
    }

    pub(crate) fn label(
        &mut self,
        kind: impl Into<LabelKind>,
        name: &str,
    ) -> Result<LabelId, Fault> {
        let kind = kind.into();
        self.known_label(kind, name).map_or_else(|| self.new_label(kind, name), Ok)
    }

    /// A label that has been met already.
    pub(crate) fn known_label(&self, kind: LabelKind, name: &str) -> Option<LabelId> {
        match short_key(slot(kind), name) {
            Some(key) => self.short_ids.get(&key).copied(),
            None => self.ids[slot(kind)].get(name).copied(),
        }
    }

    #[cold]
    fn new_label(&mut self, kind: LabelKind, name: &str) -> Result<LabelId, Fault> {
        if name.trim().is_empty() {
            return Err(Fault::new(t!("read-label-empty")));
        }
        if name.chars().count() > LABEL_CHARS {
            let name = quoted(name);
            return Err(Fault::new(t!("read-label-long", limit = LABEL_CHARS, name)));
        }
        if self.ids.iter().map(FxHashMap::len).sum::<usize>() >= LABELS {
            return Err(Fault::fatal(t!(
                "read-too-many-labels",
                name = quoted(name),
                labels = LABELS
            )));
        }
        let id = self.labels.intern(kind, name.trim());
        self.ids[slot(kind)].insert(name.into(), id);
        self.short_ids.extend(short_key(slot(kind), name).map(|key| (key, id)));
        Ok(id)
    }

    /// Our id for another project's label, unless that is merged or deleted.
    pub(crate) fn adopt(&mut self, label: &Label) -> Option<LabelId> {
        (label.standing == Standing::Active).then(|| self.labels.adopt(label))
    }

    /// The status of a layer that the file vouches for.
    pub(crate) fn gold(&self) -> Status {
        Status::Confirmed(self.labels.confirmation())
    }

    /// Adds the record that starts at a line. Without a name it is called after its file.
    pub(crate) fn push(&mut self, line: usize, mut record: Record) -> Result<(), Fault> {
        check_size(&record.text)?;
        if self.corpus.records.len() >= DOCUMENTS {
            return Err(Fault::fatal(t!("read-too-many-documents", documents = DOCUMENTS)));
        }
        let file = self.taken.file.clone();
        let (folder, stem, _) = split_path(&file);
        if record.name.is_empty() {
            let whole = line <= 1 && !record.marked;
            record.name = if whole {
                stem.to_owned()
            } else {
                t!("read-line-name", line = line.to_string(), stem)
            };
        }
        let class = match self.taken.class_from {
            ClassFrom::Folder => folder.rsplit('/').next().filter(|name| !name.is_empty()),
            ClassFrom::File => Some(stem),
            ClassFrom::Nowhere | ClassFrom::Field(_) => None,
        };
        if let Some(class) = class {
            record.class = Some(self.label(LabelKind::Class, class)?);
        }
        self.corpus.records.push(record);
        self.meter.reach(line);
        Ok(())
    }

    /// Lists the record at a line as bad if reading it failed. Only a fatal fault is passed on.
    pub(crate) fn settle(&mut self, line: usize, read: Result<(), Fault>) -> Result<(), Fault> {
        match read.map_err(|fault| fault.at(line)) {
            Err(fault) if !fault.fatal => self.report(fault),
            other => return other,
        }
        Ok(())
    }

    pub(crate) fn note(&mut self, line: impl Into<Option<usize>>, message: &str) {
        let mut notes = self.corpus.problems.notes.iter_mut();
        if let Some(note) = notes.find(|note| note.message == message) {
            note.count += 1;
            return;
        }
        let problem = self.locate(Fault { line: line.into(), ..Fault::new(message) });
        self.corpus.problems.add(Problem { severity: Severity::Note, ..problem });
    }

    pub(crate) fn report(&mut self, fault: Fault) {
        self.corpus.problems.add(self.locate(fault));
    }

    fn locate(&self, fault: Fault) -> Problem {
        let line = fault.line.map(|line| line + self.lines_before);
        Fault { line, ..fault }.in_file(&self.taken.file)
    }
}

/// Which of a reader's maps has a kind's labels.
fn slot(kind: LabelKind) -> usize {
    match kind {
        LabelKind::Layer(layer) => layer as usize,
        LabelKind::Class => Layer::ALL.len(),
    }
}

/// A name of up to seven bytes and its map as one number, which is quicker to hash and compare.
fn short_key(slot: usize, name: &str) -> Option<u64> {
    (name.len() < 8).then(|| {
        name.bytes().fold((name.len() * 8 + slot) as u64, |key, byte| key << 8 | u64::from(byte))
    })
}

fn check_size(text: &str) -> Result<(), Fault> {
    if text.len() <= DOCUMENT_BYTES {
        return Ok(());
    }
    let message = t!(
        "read-document-too-large",
        size = text.len().div_ceil(MEGABYTE),
        limit = DOCUMENT_BYTES / MEGABYTE
    );
    Err(Fault::new(message).mended_by(Choice::DocumentPer))
}
