//! Names and numbers as the page words them.

use tagloom_doc::Layer;

/// `12,345`
pub fn number(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 sentence`, `1,200 sentences`
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn layer_name(layer: Layer) -> &'static str {
    match layer {
        Layer::Entity => "Entities",
        Layer::Chunk => "Chunks",
        Layer::Pos => "Parts of speech",
        Layer::Relation => "Relations",
    }
}

/// The heading of a layer's row or column of tags.
pub fn row_name(layer: Layer) -> &'static str {
    match layer {
        Layer::Entity => "Entity",
        Layer::Chunk => "Chunk",
        Layer::Pos => "POS",
        Layer::Relation => "Relation",
    }
}

/// Options for a `Select`, each with its name.
pub fn named<T: Clone, N: ToString>(
    values: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> N,
) -> Vec<(T, String)> {
    values.into_iter().map(|value| (value.clone(), name(value).to_string())).collect()
}
