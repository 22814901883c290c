//! Files to documents, all or nothing.

mod glimpse;
mod language;

use std::fmt;

use serde::{Deserialize, Serialize};
use tagloom_doc::{Details, Document, Labels, Layer, PerLayer, Sentence, Status};
pub use tagloom_formats::{
    Choice, ClassFrom, Column, DocumentPer, File, Format, OffsetUnit, Problem, Problems,
    ReadOptions, Severity, Taken, limits,
};
use tagloom_formats::{Fault, Reader, Record};

pub use self::glimpse::Glimpse;
use crate::Tagger;

/// About how much of an import's time goes to reading, where it also tags.
const READING: f32 = 0.2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub read: ReadOptions,
    /// An ISO 639 code. By default each document's is guessed from its script.
    pub language: Option<String>,
    /// Bring the files' labels in as suggestions, not as confirmed work.
    pub as_suggestions: bool,
    /// Go on without the records that cannot be read.
    pub skip_bad: bool,
}

/// What an import found. As an error it says why nothing was imported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// How the files were read: an entry a format.
    pub taken: Vec<Taken>,
    /// The first document's language.
    pub language: Option<String>,
    pub documents: usize,
    pub sentences: usize,
    pub tokens: usize,
    /// The documents that have a class.
    pub classified: usize,
    /// The sentences that the files vouch for.
    pub confirmed: PerLayer<usize>,
    /// The sentences that the files annotate without vouching for them.
    pub suggested: PerLayer<usize>,
    /// The labels that the project did not have.
    pub new_labels: Vec<String>,
    /// Whether the input is several documents or marks its one. Parts cut from one do not count.
    pub marks_documents: bool,
    pub problems: Problems,
}

impl Report {
    /// Whether there is anything to import, if need be without the bad records.
    pub fn can_go_on(&self) -> bool {
        self.documents > 0 && !self.problems.is_fatal()
    }
}

#[derive(Debug)]
pub struct Imported {
    pub documents: Vec<(Details, Document)>,
    pub report: Report,
}

/// Reads files, and has `tagger` suggest the layers that English documents did not bring.
///
/// `progress` is told the share of the work that is done.
///
/// # Errors
/// If nothing could be read, or some record could not and [`Options::skip_bad`] is off. Then
/// `labels` are unchanged.
pub fn import(
    files: Vec<File>,
    options: &Options,
    labels: &mut Labels,
    tagger: Option<&mut dyn Tagger>,
    progress: &mut dyn FnMut(f32),
) -> Result<Imported, Box<Report>> {
    let staged = Staged::read(files, options, labels, &mut |share| progress(share * READING));
    staged.finish(labels, tagger, &mut |share| progress(READING + (1.0 - READING) * share))
}

/// Files that have been read, but not yet tagged or given to a project.
pub struct Staged {
    pub report: Report,
    records: Vec<Record>,
    /// The project's labels, with those of the files.
    labels: Labels,
    options: Options,
}

impl Staged {
    pub fn read(
        files: Vec<File>,
        options: &Options,
        labels: &Labels,
        progress: &mut dyn FnMut(f32),
    ) -> Self {
        let mut labels = labels.clone();
        let (records, report) = read(files, options, &mut labels, &mut in_hundredths(progress));
        Self { report, records, labels, options: options.clone() }
    }

    /// Goes on without the records that could not be read.
    pub fn skip_bad(&mut self) {
        self.options.skip_bad = true;
    }

    pub fn glimpses(&self) -> Vec<Glimpse> {
        glimpse::glimpses(&self.records, &self.labels)
    }

    /// The rest of [`import`].
    pub fn finish(
        self,
        project_labels: &mut Labels,
        mut tagger: Option<&mut dyn Tagger>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Imported, Box<Report>> {
        let Self { report, records, labels, options } = self;
        if !report.can_go_on() || (report.problems.bad > 0 && !options.skip_bad) {
            return Err(Box::new(report));
        }
        *project_labels = labels;
        let (mut progress, mut done) = (in_hundredths(progress), 0);
        let mut documents = Vec::with_capacity(records.len());
        for mut record in records {
            let language = language_of(&record, &options);
            let is_english =
                language.as_deref().and_then(|code| code.split('-').next()) == Some("en");
            for sentence in &mut record.sentences {
                if let Some(tagger) = tagger.as_deref_mut().filter(|_| is_english) {
                    fill(tagger, &record.text, sentence);
                }
                done += sentence.tokens().len();
                progress(done as f32 / report.tokens as f32);
            }
            let details =
                Details { name: record.name, class: record.class, language, ..Details::default() };
            documents.push((details, Document::new(record.text, record.sentences)));
        }
        Ok(Imported { documents, report })
    }
}

fn in_hundredths(progress: &mut dyn FnMut(f32)) -> impl FnMut(f32) {
    let mut told = 0.0;
    move |share| {
        if share >= told + 0.01 {
            told = share;
            progress(share);
        }
    }
}

pub(crate) fn segment(text: &str) -> Vec<Sentence> {
    tagloom_text::segment(text).map(Sentence::new).collect()
}

fn read(
    files: Vec<File>,
    options: &Options,
    labels: &mut Labels,
    progress: &mut dyn FnMut(f32),
) -> (Vec<Record>, Report) {
    let known = labels.iter().count();
    let mut corpus = Reader::new(&options.read, labels, &segment, progress).read(files);
    let files: usize = corpus.taken.iter().map(|taken| taken.files).sum();
    let mut report = Report {
        taken: corpus.taken,
        language: corpus.records.first().and_then(|record| language_of(record, options)),
        documents: corpus.records.len(),
        new_labels: labels.iter().skip(known).map(|(_, label)| label.name.clone()).collect(),
        marks_documents: files > 1 && corpus.records.len() > 1,
        problems: corpus.problems,
        ..Report::default()
    };
    for record in &mut corpus.records {
        report.classified += usize::from(record.class.is_some());
        report.marks_documents |= record.marked;
        for sentence in &mut record.sentences {
            report.sentences += 1;
            report.tokens += sentence.tokens().len();
            for layer in Layer::ALL {
                let status = &mut sentence.status[layer];
                if options.as_suggestions && status.is_confirmed() {
                    *status = Status::Suggested;
                }
                report.confirmed[layer] += usize::from(status.is_confirmed());
                report.suggested[layer] += usize::from(*status == Status::Suggested);
            }
        }
    }
    if corpus.records.is_empty() && report.problems.errors.is_empty() {
        let nothing = || Fault::new(t!("read-no-text")).in_file("");
        let cause = report.problems.notes.pop().unwrap_or_else(nothing);
        report.problems.add(Problem { severity: Severity::Fatal, ..cause });
    }
    (corpus.records, report)
}

fn language_of(record: &Record, options: &Options) -> Option<String> {
    let guess = || language::guess(&record.text).map(str::to_owned);
    options.language.clone().or_else(|| record.language.clone()).or_else(guess)
}

/// Tags the layers that the file did not bring.
fn fill(tagger: &mut dyn Tagger, text: &str, sentence: &mut Sentence) {
    let mut missing = Layer::ALL.to_vec();
    missing.retain(|&layer| sentence.status[layer] == Status::Blank);
    tagger.tag(text, sentence, &missing);
}

/// The errors, a line each.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.problems.errors.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}
