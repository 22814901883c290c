//! Everything that can go wrong in this crate.

use tagloom_i18n::Message;

use crate::labels::{Encoding, MAX_LABELS};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{}", t!("training-template", line, template, problem))]
    Template { line: usize, template: String, problem: String },
    #[error("{}", t!("training-pattern", line, problem))]
    Pattern { line: usize, problem: String },
    #[error("{}", t!("training-feature", name = .0))]
    Feature(String),
    #[error("{}", t!("training-no-features"))]
    NoFeatures,
    #[error("{}", t!("training-no-stages"))]
    NoStages,
    #[error("{}", t!("training-no-patterns"))]
    NoPatterns,
    #[error("{}", t!("training-no-templates"))]
    NoTemplates,
    #[error("{}", t!("training-missing-column", name = .0))]
    MissingColumn(String),
    #[error("{}", t!("training-lexicon-column", name = .0))]
    MissingLexiconColumn(String),
    #[error("{}", t!("training-wrong-lexicon"))]
    WrongLexicon,
    #[error("{}", t!("training-length", what, found, expected))]
    Length { what: String, found: usize, expected: usize },
    #[error("{}", t!("training-not-of-encoding", label, encoding = format!("{encoding:?}")))]
    Label { label: String, encoding: Encoding },
    #[error("{}", t!("training-too-many-labels", count = MAX_LABELS))]
    TooManyLabels,
    #[error("{}", t!("training-no-legal-path"))]
    NoLegalPath,
    #[error("{}", t!("training-empty-corpus"))]
    EmptyCorpus,
    #[error("{0}")]
    Option(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{}", t!("training-wrong-file", kind = .0))]
    WrongFile(&'static str),
    #[error("{}", t!("training-version", kind, found, supported))]
    Version { kind: &'static str, found: u32, supported: u32 },
    #[error("{}", t!("training-damaged", kind = .0))]
    Damaged(&'static str),
}

impl Error {
    pub(crate) fn require(holds: bool, rule: Message) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Option(rule.text())) }
    }
}
