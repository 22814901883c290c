//! Files to documents, all or nothing.

mod glimpse;

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use tagloom_doc::{Details, Document, Labels, Layer, PerLayer, Sentence, Status};
pub use tagloom_formats::{
    Choice, ClassFrom, Column, DocumentPer, File, Format, OffsetUnit, Problem, Problems,
    ReadOptions, Severity, Taken, limits,
};
use tagloom_formats::{Fault, Reader, Record};
pub use tagloom_text::language::primary as primary_language;
use tagloom_text::{Segmenter, language};

pub use self::glimpse::Glimpse;
use crate::{Pack, Pipelines, Tagger};

/// About how much of an import's time goes to reading, where it also tags.
const READING: f32 = 0.2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub read: ReadOptions,
    /// An ISO 639 code. By default each document's is guessed from its text.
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
    /// The documents' languages, in order of appearance.
    pub languages: Vec<String>,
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

    fn count(&mut self, records: &[Record]) {
        let sentences = || records.iter().flat_map(|record| &record.sentences);
        let having = |test: fn(Status) -> bool| {
            PerLayer::from_fn(|layer| sentences().filter(|it| test(it.status[layer])).count())
        };
        self.sentences = sentences().count();
        self.tokens = sentences().map(|sentence| sentence.tokens().len()).sum();
        self.confirmed = having(Status::is_confirmed);
        self.suggested = having(|status| status == Status::Suggested);
    }
}

#[derive(Debug)]
pub struct Imported {
    pub documents: Vec<(Details, Document)>,
    /// For each document, whether it came as running text, with no tokens of its own.
    pub untokenised: Vec<bool>,
    pub report: Report,
}

/// Reads files, and has `pipelines` segment them and suggest the layers that they did not bring.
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
    pipelines: Option<&Pipelines>,
    progress: &mut dyn FnMut(f32),
) -> Result<Imported, Box<Report>> {
    let mut staged = Staged::read(files, options, labels, &mut |share| progress(share * READING));
    staged.segment(pipelines.unwrap_or(&Pipelines::default()), &mut |_| {});
    staged.finish(labels, pipelines, &mut |share| progress(READING + (1.0 - READING) * share))
}

/// Files that have been read, but not yet tagged or given to a project. Only reading them shows
/// which packs they need, so [`Self::segment`] comes second.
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

    /// The packs that [`Self::segment`] needs.
    pub fn dictionaries(&self) -> BTreeSet<Pack> {
        let untokenised = self.records.iter().filter(|record| record.untokenised.is_some());
        untokenised.filter_map(|record| Pack::for_tokens(record.language.as_deref()?)).collect()
    }

    /// Gives running text the sentences and tokens of its language.
    pub fn segment(&mut self, pipelines: &Pipelines, progress: &mut dyn FnMut(f32)) {
        let (mut progress, count) = (in_hundredths(progress), self.records.len());
        for (done, record) in self.records.iter_mut().enumerate() {
            match pipelines.segmenter(record.language.as_deref().unwrap_or_default()) {
                // Reading has done that.
                Segmenter::English => continue,
                segmenter => record.retokenise(|text| sentences(&segmenter, text)),
            }
            progress(done as f32 / count as f32);
        }
        self.report.count(&self.records);
    }

    /// Goes on without the records that could not be read.
    pub fn skip_bad(&mut self) {
        self.options.skip_bad = true;
    }

    pub fn glimpses(&self) -> Vec<Glimpse> {
        glimpse::glimpses(&self.records, &self.labels)
    }

    /// The rest of [`import`]. With `pipelines`, their taggers suggest what the files did not bring.
    pub fn finish(
        self,
        project_labels: &mut Labels,
        pipelines: Option<&Pipelines>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Imported, Box<Report>> {
        let Self { report, records, labels, options } = self;
        if !report.can_go_on() || (report.problems.bad > 0 && !options.skip_bad) {
            return Err(Box::new(report));
        }
        *project_labels = labels;
        let (mut progress, mut done) = (in_hundredths(progress), 0);
        let mut documents = Vec::with_capacity(records.len());
        let untokenised = records.iter().map(|record| record.untokenised.is_some()).collect();
        let mut taggers = pipelines.map(Pipelines::taggers);
        for mut record in records {
            let language = record.language;
            let mut tagger = taggers.as_mut().and_then(|taggers| taggers.get(language.as_deref()));
            for sentence in &mut record.sentences {
                done += sentence.tokens().len();
                if let Some(tagger) = &mut tagger {
                    let mut missing = Layer::ALL.to_vec();
                    missing.retain(|&layer| sentence.status[layer] == Status::Blank);
                    tag(*tagger, &record.text, sentence, &missing, record.untokenised.is_some());
                }
                progress(done as f32 / report.tokens as f32);
            }
            let details =
                Details { name: record.name, class: record.class, language, ..Details::default() };
            documents.push((details, Document::new(record.text, record.sentences)));
        }
        Ok(Imported { documents, untokenised, report })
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

/// Calls the one of a tagger's methods that suits where the sentence's tokens came from.
pub fn tag(
    tagger: &mut dyn Tagger,
    text: &str,
    sentence: &mut Sentence,
    layers: &[Layer],
    is_untokenised: bool,
) {
    match is_untokenised {
        true => tagger.tag_untokenised(text, sentence, layers),
        false => tagger.tag(text, sentence, layers),
    }
}

pub(crate) fn sentences(segmenter: &Segmenter, text: &str) -> Vec<Sentence> {
    segmenter.segment(text).into_iter().map(Sentence::new).collect()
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
        languages: settle_languages(&mut corpus.records, options),
        documents: corpus.records.len(),
        new_labels: labels.iter().skip(known).map(|(_, label)| label.name.clone()).collect(),
        marks_documents: files > 1 && corpus.records.len() > 1,
        problems: corpus.problems,
        ..Report::default()
    };
    for record in &mut corpus.records {
        report.classified += usize::from(record.class.is_some());
        report.marks_documents |= record.marked;
        for sentence in record.sentences.iter_mut().filter(|_| options.as_suggestions) {
            for layer in Layer::ALL {
                if sentence.status[layer].is_confirmed() {
                    sentence.status[layer] = Status::Suggested;
                }
            }
        }
    }
    report.count(&corpus.records);
    if corpus.records.is_empty() && report.problems.errors.is_empty() {
        let nothing = || Fault::new(t!("read-no-text")).in_file("");
        let cause = report.problems.notes.pop().unwrap_or_else(nothing);
        report.problems.add(Problem { severity: Severity::Fatal, ..cause });
    }
    (corpus.records, report)
}

/// Gives each record the chosen language, or its file's, or a guess. Lists those that occur.
fn settle_languages(records: &mut [Record], options: &Options) -> Vec<String> {
    if let Some(chosen) = options.language.as_deref().map(language::primary) {
        records.iter_mut().for_each(|record| record.language = Some(chosen.clone()));
    }
    let mut unknown: Vec<_> = records.iter_mut().filter(|it| it.language.is_none()).collect();
    let guesses = language::guess_each(unknown.iter().map(|record| record.text.as_str()));
    for (record, guess) in unknown.iter_mut().zip(guesses) {
        record.language = Some(guess.to_owned());
    }
    let mut seen = BTreeSet::new();
    let languages = records.iter().filter_map(|record| record.language.as_ref());
    languages.filter(|&language| seen.insert(language)).cloned().collect()
}

/// The errors, a line each.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.problems.errors.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}
