//! What went wrong in reading, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Past this many, bad records are only counted.
const LISTED: usize = 100;

/// An option of the import that may mend a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Encoding,
    Format,
    Columns,
    Scheme,
    DocumentPer,
    Sheet,
    TextField,
    Offsets,
    TagNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// The import cannot go on.
    Fatal,
    /// A record or a file cannot be read. The user may go on without it.
    Bad,
    /// Something was read other than as written, or not kept.
    Note,
}

/// Why something cannot be read, before it is known in which file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    pub line: Option<usize>,
    pub choice: Option<Choice>,
    /// A limit on the whole import was passed.
    pub(crate) fatal: bool,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, choice: None, fatal: false }
    }

    pub(crate) fn fatal(message: impl Into<String>) -> Self {
        Self { fatal: true, ..Self::new(message) }
    }

    pub(crate) fn too_many_rows() -> Self {
        Self::fatal(t!("read-too-many-rows", limit = crate::limits::ROWS))
    }

    /// Gives it a line, unless it has a more exact one.
    pub fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    pub fn mended_by(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }

    pub fn in_file(self, file: &str) -> Problem {
        let Self { message, line, choice, fatal } = self;
        let severity = if fatal { Severity::Fatal } else { Severity::Bad };
        Problem { severity, file: file.to_owned(), line, message, choice, count: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    /// From 1. In a spreadsheet it is the row.
    pub line: Option<usize>,
    pub message: String,
    pub choice: Option<Choice>,
    /// How often a note applies. The file and line are those of the first time.
    pub count: usize,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, count, .. } = self;
        let message = if *count > 1 {
            t!("read-repeated", message = self.message, count)
        } else {
            self.message.clone()
        };
        f.write_str(&match self.line {
            _ if file.is_empty() => message,
            Some(line) => t!("read-at-line", file, line = line.to_string(), message),
            None => t!("read-in-file", file, message),
        })
    }
}

impl std::error::Error for Problem {}

/// The problems of one import.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problems {
    /// The first of the bad records, and whatever was fatal.
    pub errors: Vec<Problem>,
    /// All bad records, listed or not.
    pub bad: usize,
    /// Each kind once.
    pub notes: Vec<Problem>,
}

impl Problems {
    pub fn add(&mut self, problem: Problem) {
        match problem.severity {
            Severity::Fatal if self.is_fatal() => {}
            Severity::Fatal => self.errors.insert(0, problem),
            Severity::Bad => {
                self.bad += 1;
                if self.bad <= LISTED {
                    self.errors.push(problem);
                }
            }
            Severity::Note => {
                let room = self.notes.len() < LISTED;
                match self.notes.iter_mut().find(|note| note.message == problem.message) {
                    Some(note) => note.count += problem.count,
                    None if room => self.notes.push(problem),
                    None => {}
                }
            }
        }
    }

    /// Adds the problems of a later piece of the same input.
    pub fn merge(&mut self, later: Self) {
        let unlisted = later.bad.saturating_sub(LISTED);
        later.errors.into_iter().chain(later.notes).for_each(|problem| self.add(problem));
        self.bad += unlisted;
    }

    pub fn is_fatal(&self) -> bool {
        self.errors.first().is_some_and(|problem| problem.severity == Severity::Fatal)
    }
}

/// Some of the input, in quotation marks and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(40).collect();
    t!("read-quoted", text = start + if chars.next().is_some() { "…" } else { "" })
}
