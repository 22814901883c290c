//! What an index answers with.

use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, Excerpt, LabelId, TextRange};

use crate::Pattern;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Listing(Listing),
    Concordance(Concordance),
    Places(Vec<(DocumentId, TextRange)>),
    /// A page of sentences with their words and ids, and how many sentences there are.
    Ids(Vec<(Excerpt, Vec<(String, u32)>)>, usize),
    Words(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub rows: Vec<Row>,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub values: Vec<f64>,
    pub pattern: Pattern,
}

/// Each figure is zero or empty where the question has no use for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// On all pages. For a grid or a map, the size of the vocabulary.
    pub rows: usize,
    pub occurrences: usize,
    /// The cells of the matrix that are not zero.
    pub pairs: usize,
    /// The count below which rows were left out.
    pub least: u32,
    pub singular_values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concordance {
    pub hits: Vec<Hit>,
    /// On all pages.
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub excerpt: Excerpt,
    pub range: TextRange,
    /// The entity that holds it, or else the tag of its one token.
    pub label: Option<LabelId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// With the regex library's explanation.
    BadRegex(String),
    UnknownTag(String),
    /// It is not among the words that the filter keeps.
    UnknownWord(String),
    TooLong,
    TooManyHits,
    TooManyPairs,
}
