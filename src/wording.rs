//! Names and numbers as the page words them.

use tagloom_doc::Layer;
pub use tagloom_i18n::{list, number};

pub fn layer_name(layer: Layer) -> String {
    match layer {
        Layer::Entity => t!("common-entities"),
        Layer::Chunk => t!("common-chunks"),
        Layer::Pos => t!("common-parts-of-speech"),
        Layer::Relation => t!("common-relations"),
    }
}

/// The heading of a layer's row or column of tags.
pub fn row_name(layer: Layer) -> String {
    match layer {
        Layer::Entity => t!("common-entity"),
        Layer::Chunk => t!("common-chunk"),
        Layer::Pos => t!("common-pos"),
        Layer::Relation => t!("common-relation"),
    }
}

/// `a or b`
pub fn either(names: &[String]) -> String {
    names.iter().cloned().reduce(|first, second| t!("common-or", first, second)).unwrap_or_default()
}

/// Options for a `Select`, each with its name.
pub fn named<T: Clone, N: ToString>(
    values: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> N,
) -> Vec<(T, String)> {
    values.into_iter().map(|value| (value.clone(), name(value).to_string())).collect()
}
