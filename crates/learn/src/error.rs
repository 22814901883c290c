//! Everything that can go wrong in this crate.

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
    #[error("the templates read a column `{0}`, which the text does not have")]
    MissingColumn(String),
    #[error("{}", t!("training-lexicon-column", name = .0))]
    MissingLexiconColumn(String),
    #[error("the model was trained with another lexicon; train it again with this one")]
    WrongLexicon,
    #[error("{what} has {found} values where {expected} are needed")]
    Length { what: String, found: usize, expected: usize },
    #[error("`{label}` is not a tag of the {encoding:?} encoding")]
    Label { label: String, encoding: Encoding },
    #[error("{}", t!("training-too-many-labels", count = MAX_LABELS))]
    TooManyLabels,
    #[error("no legal sequence of tags fits the given ones")]
    NoLegalPath,
    #[error("{}", t!("training-empty-corpus"))]
    EmptyCorpus,
    #[error("{name} must be {rule}")]
    Option { name: &'static str, rule: &'static str },
    #[error("{0} is too large")]
    TooLarge(&'static str),
    #[error("{}", t!("training-wrong-file", kind = .0))]
    WrongFile(&'static str),
    #[error("{}", t!("training-version", kind, found, supported))]
    Version { kind: &'static str, found: u32, supported: u32 },
    #[error("{}", t!("training-damaged", kind = .0))]
    Damaged(&'static str),
}

impl Error {
    pub(crate) fn require(holds: bool, name: &'static str, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Option { name, rule }) }
    }
}
