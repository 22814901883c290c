//! Other tools' file formats, read and written.
//!
//! A [`Reader`] turns files into [`Record`]s plus located [`Problem`]s. A [`Writer`] turns
//! [`Excerpt`]s of documents into files, and counts each [`Loss`]: what the format could not hold.
//! Each format is one module, with its reading beside its writing.

#[macro_use]
extern crate tagloom_i18n;

pub mod archive;
mod brat;
mod conll;
mod conllu;
mod crfsuite;
mod decode;
mod detect;
mod format;
mod ieer;
mod json;
pub mod limits;
mod markup;
mod mentions;
mod offsets;
mod plain;
mod problem;
mod project;
mod read;
mod sheet;
mod spacy;
pub mod stored;
mod table;
mod tagged;
mod tree;
mod webanno;
mod write;

use serde::{Deserialize, Serialize};

pub use self::conll::{Column, ConllLayout};
pub use self::conllu::conllu_lemmas;
pub use self::decode::TextDecoder;
pub use self::detect::detect;
pub use self::format::{Format, Unset};
pub use self::problem::{Choice, Fault, Problem, Problems, Severity};
pub use self::read::{
    ClassFrom, Corpus, DocumentPer, OffsetUnit, ReadOptions, Reader, Record, Segmenter, Taken,
};
pub use self::sheet::Sheet;
pub use self::table::read_word_list;
pub use self::tree::{Outline, bracketed};
pub use self::write::{Excerpt, Loss, Losses, WriteOptions, Writer, file_stem};

/// A file's bytes. The name may be a path, with `/` between folders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// A path's folder, its file's name without the extension, and the extension in lower case.
fn split_path(path: &str) -> (&str, &str, String) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) =
        name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""));
    (folder, stem, extension.to_ascii_lowercase())
}
