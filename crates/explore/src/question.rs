//! What can be asked of an index.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Layer};

pub const MAX_NGRAM: usize = 8;
pub const MAX_WINDOW: usize = 100;

/// Each says which values its rows have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// The count and the share. With two classes of documents: the count in each, the count per
    /// thousand in each, and the keyness, which is the log-likelihood, negative for the second.
    Counts {
        item: Item,
        classes: Option<[LabelId; 2]>,
    },
    /// The rank and the count, at ranks that are evenly spaced on a logarithmic axis.
    Zipf {
        item: Item,
    },
    /// A row a phrase: how often it occurs in each of some equal stretches of the text.
    Dispersion {
        phrases: Vec<String>,
    },
    Concordance {
        search: Search,
        order: Order,
    },
    /// Where every hit is, for labelling them all.
    Places {
        search: Search,
    },
    /// The id and the count. Ids go by first appearance.
    Vocabulary,
    /// Sentences as ids.
    Ids,
    /// The matrix among some words, or else among the commonest.
    Grid {
        context: Context,
        words: Vec<String>,
        size: usize,
    },
    /// Neighbours that attract each other: the log-likelihood, the PMI and the count.
    Bigrams {
        least: Option<u32>,
    },
    /// The same, for the words in one word's window.
    Collocates {
        window: Window,
        word: String,
        least: Option<u32>,
    },
    /// The cosine and the count.
    Similar {
        context: Context,
        word: String,
        least: Option<u32>,
    },
    /// The commonest words' rows of U·Σ, from the truncated SVD of the matrix.
    Map {
        context: Context,
        size: usize,
    },
    /// A language's built-in list.
    StopWords {
        language: String,
    },
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    /// So many tokens in a row, within a sentence.
    Words(usize),
    /// The last so many characters, of the words that are longer.
    Suffixes(usize),
    Tags,
    UniversalTags,
    /// The words of entities or chunks.
    Phrases(Layer),
    Labels(Layer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// How many words on each side, of those that the filter keeps.
    pub reach: usize,
    /// It still ends where a document does.
    pub across_sentences: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Count,
    /// Positive pointwise mutual information, in bits.
    Ppmi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Context {
    pub window: Window,
    pub weight: Weight,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    /// A word or phrase, as typed.
    Phrase(String),
    /// Matched against each sentence's text. A hit takes in the whole of each token that it touches.
    Regex(String),
    /// Tags in a row such as `JJ NN*`, or a label's name.
    Tags(String),
    /// What a row of counts counted.
    Counted { item: Item, key: Vec<String> },
    /// What a cell of the matrix counted.
    Near { window: Window, words: [String; 2] },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub pattern: Pattern,
    /// Only in one of the stretches of a [`Question::Dispersion`].
    pub stretch: Option<usize>,
}

impl From<Pattern> for Search {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, stretch: None }
    }
}

/// The order of hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Text,
    /// By the words before, from the nearest outwards.
    Left,
    Match,
    Right,
}

/// Which rows or hits to give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub rows: Range<usize>,
    pub sort: Sort,
}

impl Page {
    /// The rows that are highest by their first value.
    pub fn top(count: usize) -> Self {
        Self { rows: 0..count, sort: Sort::default() }
    }
}

/// Ties go by first appearance, as in NLTK.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    /// One of a row's values, or else its name.
    pub column: Option<usize>,
    pub ascending: bool,
}

impl Default for Sort {
    fn default() -> Self {
        Self { column: Some(0), ascending: false }
    }
}
