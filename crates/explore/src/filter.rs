//! Which tokens count, and as what.

use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, LabelId};
use tagloom_learn::TagSet;

use crate::StopList;

/// The tag set of Petrov, Das and McDonald, which NLTK calls universal.
pub const UNIVERSAL_TAGS: [&str; 12] =
    ["NOUN", "VERB", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM", "CONJ", "PRT", ".", "X"];

/// The default ignores case, and leaves out punctuation and stop words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub documents: Documents,
    pub match_case: bool,
    pub punctuation: bool,
    pub stop_words: bool,
    /// By language. They stand in for the built-in lists.
    pub stop_lists: Vec<(String, StopList)>,
    pub form: Form,
    pub tag: Option<Tag>,
    /// Only the tokens inside entities or chunks with this label.
    pub label: Option<LabelId>,
    /// Only the tokens that count as this word, even if it is a stop word.
    pub word: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Documents {
    #[default]
    All,
    One(DocumentId),
    Class(LabelId),
    /// Those whose names hold this text, in any case.
    Named(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Written,
    Lemma,
    Stem,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tag {
    Own(LabelId),
    Universal(String),
}

/// The universal tag for a Penn, Brown, Universal Dependencies or IPADIC one.
pub(crate) fn universal(tag: &str, set: TagSet) -> &'static str {
    let mut levels = tag.split('-');
    match (levels.next().unwrap_or(tag), levels.next()) {
        ("名詞", Some("代名詞")) => "PRON",
        ("名詞", Some("数")) => "NUM",
        ("名詞" | "PROPN", _) => "NOUN",
        ("動詞" | "助動詞" | "AUX", _) => "VERB",
        ("形容詞", _) => "ADJ",
        ("副詞", _) => "ADV",
        ("連体詞", _) => "DET",
        ("助詞", Some("終助詞")) | ("接頭詞" | "PART", _) => "PRT",
        ("助詞", _) => "ADP",
        ("接続詞" | "CCONJ" | "SCONJ", _) => "CONJ",
        ("記号" | "PUNCT", _) => ".",
        ("感動詞" | "フィラー" | "その他" | "INTJ", _) => "X",
        _ => set.universal(tag),
    }
}
