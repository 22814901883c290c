//! Everything that can go wrong in this crate.

use crate::labels::{Encoding, MAX_LABELS};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("line {line}: in template `{template}`: {problem}")]
    Template { line: usize, template: String, problem: String },
    #[error("there are no feature templates; write one such as `w[0]`")]
    NoTemplates,
    #[error("the templates read a column `{0}`, which the text does not have")]
    MissingColumn(String),
    #[error("the templates read `lex.{0}`, which no lexicon here provides")]
    MissingLexiconColumn(String),
    #[error("the model was trained with another lexicon; train it again with this one")]
    WrongLexicon,
    #[error("{what} has {found} values where {expected} are needed")]
    Length { what: String, found: usize, expected: usize },
    #[error("`{label}` is not a tag of the {encoding:?} encoding")]
    Label { label: String, encoding: Encoding },
    #[error("there are more than {MAX_LABELS} different tags; is this the right column?")]
    TooManyLabels,
    #[error("no legal sequence of tags fits the given ones")]
    NoLegalPath,
    #[error("there are no labelled tokens to train on")]
    EmptyCorpus,
    #[error("{name} must be {rule}")]
    Option { name: &'static str, rule: &'static str },
    #[error("{0} is too large")]
    TooLarge(&'static str),
    #[error("this is not a Tagloom {0} file")]
    WrongFile(&'static str),
    #[error(
        "this {kind} file has format version {found}, but this Tagloom reads version {supported}"
    )]
    Version { kind: &'static str, found: u32, supported: u32 },
    #[error("this {0} file is damaged or cut short; copy or make it again")]
    Damaged(&'static str),
}

impl Error {
    pub(crate) fn require(holds: bool, name: &'static str, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Option { name, rule }) }
    }
}
