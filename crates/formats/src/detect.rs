//! Tells a file's format from its name and its start.

use crate::decode::sample;
use crate::{Format, conll, split_path, tagged, tree};

/// Content comes before the extension, because corpora of every kind are called `.txt`.
pub fn detect(name: &str, text: &str) -> Format {
    let text = sample(text);
    let (_, _, extension) = split_path(name);
    match extension.as_str() {
        _ if tree::resembles(text) => Format::Tree,
        _ if conll::resembles(text) => Format::Conll,
        "conll" | "iob" | "iob2" | "bio" => Format::Conll,
        _ if tagged::resembles(text) => Format::Tagged,
        "pos" | "tagged" => Format::Tagged,
        "tree" | "mrg" | "ptb" => Format::Tree,
        _ => Format::Text,
    }
}
