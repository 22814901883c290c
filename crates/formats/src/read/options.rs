//! The choices of an import.

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Scheme;

use crate::{Column, Format};

/// How to read files. What is `None` is taken from each file, and reported in a [`Taken`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    /// A WHATWG label. A byte-order mark overrides it, and the default is UTF-8.
    pub encoding: Option<String>,
    pub document_per: DocumentPer,
    /// What each CoNLL column holds.
    pub columns: Option<Vec<Column>>,
    pub scheme: Option<Scheme>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// The column or key of a table's text.
    pub text_field: Option<String>,
    pub class_from: Option<ClassFrom>,
    /// What the offsets of spans count.
    pub offsets: Option<OffsetUnit>,
    /// The tags that numbers stand for in Hugging Face's `ner_tags`.
    pub tag_names: Vec<String>,
    /// A record with an empty list of spans was checked and has none. Otherwise it is unannotated.
    pub empty_is_checked: bool,
}

/// What makes a document in running text. In a tokenised file, a line or a paragraph is a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DocumentPer {
    #[default]
    File,
    Paragraph,
    Line,
}

/// Where a document's class comes from, if not from its format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassFrom {
    #[default]
    Nowhere,
    /// The name of the folder that its file is in.
    Folder,
    /// The name of its file.
    File,
    /// A table's column, or a JSON key.
    Field(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OffsetUnit {
    #[default]
    CodePoints,
    Utf16,
    Graphemes,
    Bytes,
}

/// How the first file of a format was read. What does not apply to the format is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    pub file: String,
    pub format: Format,
    /// How many files had this format.
    pub files: usize,
    pub encoding: Option<String>,
    /// Each CoNLL column, with some of its first cells.
    pub columns: Vec<(Column, Vec<String>)>,
    pub scheme: Option<Scheme>,
    /// A workbook's sheets, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    /// A table's columns or a record's keys.
    pub fields: Vec<String>,
    pub text_field: Option<String>,
    pub class_from: ClassFrom,
    /// Empty also if it is unsettled, or if files differ.
    pub offsets: Option<OffsetUnit>,
    /// Records with an empty list of spans.
    pub empty_records: usize,
}
