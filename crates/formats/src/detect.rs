//! Tells a file's format from its name and its start.

use crate::decode::sample;
use crate::{
    Format, ReadOptions, conll, conllu, ieer, json, markup, split_path, table, tagged, tree,
    webanno,
};

/// The format to read a file in: the one chosen, or else the one that it seems to have.
pub fn detect(name: &str, text: &str, options: &ReadOptions) -> Format {
    match options.format.unwrap_or_else(|| guess(name, text)) {
        // Read as plain columns, its multiword tokens would come twice.
        Format::Conll if options.columns.is_none() && conllu::resembles(sample(text)) => {
            Format::Conllu
        }
        Format::Conll if table::has_tags(sample(text)) => Format::Csv,
        Format::Text if options.format.is_none() && options.text_field.is_some() => Format::Csv,
        format => format,
    }
}

/// Content comes before the extension, because corpora of every kind are called `.txt`.
fn guess(name: &str, text: &str) -> Format {
    let start = sample(text);
    let (_, _, extension) = split_path(name);
    match extension.as_str() {
        "md" | "markdown" => Format::Markdown,
        "ann" => Format::Brat,
        _ if webanno::resembles(start) => Format::WebAnno,
        "json" | "jsonl" | "ndjson" => json::dialect(text),
        _ if json::resembles(start) => json::dialect(text),
        _ if ieer::resembles(start) => Format::Ieer,
        "html" | "htm" | "xhtml" => Format::Html,
        _ if markup::resembles_html(start) => Format::Html,
        _ if conllu::resembles(start) => Format::Conllu,
        "csv" => Format::Csv,
        _ if tree::resembles(start) => Format::Tree,
        _ if conll::resembles(start) => Format::Conll,
        _ if table::has_tags(start) => Format::Csv,
        "conll" | "conllu" | "iob" | "iob2" | "bio" => Format::Conll,
        "tsv" | "tab" => Format::Tsv,
        _ if table::resembles(start, '\t') => Format::Tsv,
        _ if table::resembles(start, ',') || table::resembles(start, ';') => Format::Csv,
        _ if tagged::resembles(start) => Format::Tagged,
        "pos" | "tagged" => Format::Tagged,
        "tree" | "mrg" | "ptb" => Format::Tree,
        _ => Format::Text,
    }
}
