//! What the page and its worker say to each other.
//!
//! The page posts `[id, Job, files, language]`. The worker posts `[id, Reply]`, and after
//! [`Reply::Done`] the job's answer and the file that it made, if any.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, Labels, SpanId};
use tagloom_explore as explore;
use tagloom_formats::stored::{Stale, Writes};

use crate::live::{Consult, Counsel};
use crate::review::{self, Compare, Compared, FindMistakes, FindPlaces, Merge, Mistakes};
use crate::rules::Trial;
use crate::rules::messages::{ApplyRule, ExportMatches, MakeScratch, ReadWords, Scratch, TryRule};
use crate::search::{Found, Query};
use crate::trained::jobs::{
    ApplyModel, CheckModel, InspectModel, ReadPlaces, ScoreModel, TrainModel, TryModel,
};
use crate::{export, import, trained};

/// A tab's right to write a project, which lasts until another tab writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lease {
    pub project: String,
    /// Starts every stamp that this lease writes.
    pub writer: String,
    /// The stamp that was last read or written. `None` until the project is first stored.
    pub seen: Option<String>,
}

impl Lease {
    /// A stamp of the lease's own is from a write that it has not heard back from yet.
    pub fn allows(&self, stamp: Option<&str>) -> bool {
        stamp == self.seen.as_deref() || stamp.is_some_and(|stamp| stamp.starts_with(&self.writer))
    }
}

/// A project as the user sees it: what is stored, and what is not stored yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub lease: Lease,
    pub unsaved: Writes,
}

/// The project that a job is to put suggestions in.
#[derive(Debug, Serialize, Deserialize)]
pub struct Target {
    pub source: Source,
    /// For each document that the page holds, the highest span id that its history may have.
    pub last_spans: Vec<(DocumentId, SpanId)>,
}

/// Undoes such a job, by the posted file that the job made.
#[derive(Debug, Serialize, Deserialize)]
pub struct TakeBack(pub Target);

/// What such a job did. It makes a file for [`TakeBack`], unless that would be too large.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Applied {
    /// The project's new stamp, or the writes that storage refused. `None` if nothing changed.
    pub stored: Option<Result<String, Writes>>,

    /// How many it changed.
    pub sentences: usize,
    pub documents: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The worker has started, and is listening.
    Ready,
    Progress(Progress),
    Done,
    Failed(String),
    /// A file that the job needs did not arrive, so it is worth trying again.
    NotDownloaded(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub step: String,
    /// From 0 to 1, where it is known.
    pub fraction: Option<f32>,
}

/// A job, and the type of its answer.
pub trait Request: Into<Job> {
    type Answer: Serialize + DeserializeOwned;
}

macro_rules! jobs {
    ($($request:ident => $answer:ty),* $(,)?) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub enum Job {
            $($request($request)),*
        }

        $(
            impl From<$request> for Job {
                fn from(request: $request) -> Self {
                    Self::$request(request)
                }
            }

            impl Request for $request {
                type Answer = $answer;
            }
        )*
    };
}

jobs! {
    LoadModels => (),
    Preview => Previewed,
    Import => Imported,
    SetLanguage => Applied,
    TakeBack => Applied,
    Export => Exported,
    CountWords => Vec<(String, u32)>,
    Explore => Result<explore::Answer, explore::Refusal>,
    ExploreFile => Result<(), explore::Refusal>,
    LookUp => Vec<tagloom_wordnet::Reading>,
    Search => Found,
    MakeScratch => Scratch,
    TryRule => Trial,
    ExportMatches => (),
    ApplyRule => Applied,
    ReadWords => String,
    BackUp => bool,
    Restore => Vec<String>,
    TrainModel => (trained::Run, f64),
    CheckModel => trained::Settings,
    ScoreModel => trained::Report,
    InspectModel => (trained::Insight, Vec<String>),
    TryModel => trained::Trial,
    ApplyModel => Applied,
    ReadPlaces => Vec<tagloom_doc::Excerpt>,
    Consult => Counsel,
    FindMistakes => Mistakes,
    FindPlaces => review::Found,
    Compare => Compared,
    Merge => String,
}

/// Fetches the built-in models ahead of their first use.
#[derive(Debug, Serialize, Deserialize)]
pub struct LoadModels;

/// Reads the posted files, and stores nothing.
#[derive(Debug, Serialize, Deserialize)]
pub struct Preview {
    pub labels: Labels,
    pub options: import::Options,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Previewed {
    pub report: import::Report,
    pub glimpses: Vec<import::Glimpse>,
    /// Names this reading, which the worker keeps until its next.
    pub ticket: u32,
}

/// Reads and analyses the posted files, and stores their documents in one transaction.
#[derive(Debug, Serialize, Deserialize)]
pub struct Import {
    pub source: Source,
    pub options: import::Options,
    /// Have the models suggest the layers that the files do not bring.
    pub suggest: bool,
    /// A preview of the same files with the same options, which saves reading them again.
    pub ticket: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Imported {
    pub report: import::Report,
    /// The project's new stamp, or the writes that storage refused, for the page to try again.
    pub stored: Result<String, Writes>,
}

/// Gives documents another language, and analyses again what no person has worked on.
#[derive(Debug, Serialize, Deserialize)]
pub struct SetLanguage {
    pub target: Target,
    pub documents: Vec<DocumentId>,
    pub language: String,
}

/// Makes one file, which is a zip where the export has several.
#[derive(Debug, Serialize, Deserialize)]
pub struct Export {
    pub source: Source,
    pub options: export::Options,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Exported {
    pub report: export::Report,
    /// The sentences that were left out because their records are damaged.
    pub lost: usize,
    /// How many files the export has.
    pub files: usize,
    /// The start of the first, if it is text.
    pub start: Option<String>,
}

/// Lists the commonest words, and keeps no index.
#[derive(Debug, Serialize, Deserialize)]
pub struct CountWords {
    pub source: Source,
    pub filter: explore::Filter,
    pub top: usize,
}

/// The part of a project that a job of the corpus index is about.
#[derive(Debug, Serialize, Deserialize)]
pub struct Explored {
    pub source: Source,
    /// What has changed since the job before.
    pub stale: Stale,
    pub filter: explore::Filter,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Explore {
    pub corpus: Explored,
    pub question: explore::Question,
    pub page: explore::Page,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ExploreFile {
    pub corpus: Explored,
    pub file: explore::File,
}

/// Finds a word or phrase in WordNet.
#[derive(Debug, Serialize, Deserialize)]
pub struct LookUp {
    pub word: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Search {
    pub source: Source,
    pub query: Query,
}

/// Makes a project file of the open project, and of the stored projects with these ids. Answers
/// whether it is whole: storage that has failed may not give back the documents that were not open.
#[derive(Debug, Serialize, Deserialize)]
pub struct BackUp {
    pub source: Option<Source>,
    pub others: Vec<String>,
}

/// Stores the projects of the posted project file as new ones, and answers with their ids.
#[derive(Debug, Serialize, Deserialize)]
pub struct Restore;

/// Sends a long list as one array of bytes, which the page reads far sooner than as many objects.
pub(crate) mod as_bytes {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&postcard::to_stdvec(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'a, T: DeserializeOwned, D: Deserializer<'a>>(
        input: D,
    ) -> Result<T, D::Error> {
        postcard::from_bytes(&serde_bytes::ByteBuf::deserialize(input)?).map_err(de::Error::custom)
    }
}
