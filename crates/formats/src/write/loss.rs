//! What a format could not hold.

use serde::{Deserialize, Serialize};
use tagloom_doc::Layer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    /// Annotations of a layer that the format has no place for.
    Layer(Layer),
    Class,
    Nested,
    Crossing,
    /// Spans that the IO scheme cannot part from the one before.
    Touching,
    Fragments,
    /// Relations with an end that was not written in the same record.
    RelationEnd,
    TokenSplit,
    LabelRespelt,
    /// Sentences that were written without one of the chosen layers, because they do not have it.
    Missing(Layer),
    /// Sentences whose imported CoNLL-U columns were not written.
    Columns,
    /// Documents that together are more than a project file can hold.
    TooLarge,
}

impl Loss {
    /// A sentence for the user.
    pub fn describe(self, count: usize) -> String {
        let (noun, what) = match self {
            Self::Layer(layer) => (noun(layer), "left out: the format has no place for them"),
            Self::Class => ("class label", "left out: the format has no place for them"),
            Self::Nested => ("nested or overlapping span", "left out: only the outermost fit"),
            Self::Crossing => ("span", "left out for crossing a phrase of the tree"),
            Self::Touching => ("span", "joined to the one before: the IO scheme cannot part them"),
            Self::Fragments => ("span", "in fragments written whole, from first word to last"),
            Self::RelationEnd => ("relation", "left out because one end was not written with it"),
            Self::TokenSplit => ("token", "split at white space, so that no column shifts"),
            Self::LabelRespelt => ("tag", "respelt, for a character that the format cannot hold"),
            Self::Missing(Layer::Entity) => ("sentence", "written with entities not annotated"),
            Self::Missing(Layer::Chunk) => ("sentence", "written with chunks not annotated"),
            Self::Missing(Layer::Pos) => ("sentence", "written with parts of speech not annotated"),
            Self::Missing(Layer::Relation) => ("sentence", "written with relations not annotated"),
            Self::TooLarge => ("document", "left out: a project file holds up to 1 GiB"),
            Self::Columns => (
                "sentence",
                "written without the lemmas, heads and other CoNLL-U columns that were imported",
            ),
        };
        format!("{count} {noun}{} {what}.", if count == 1 { "" } else { "s" })
    }
}

fn noun(layer: Layer) -> &'static str {
    match layer {
        Layer::Entity => "entity span",
        Layer::Chunk => "chunk",
        Layer::Pos => "part-of-speech tag",
        Layer::Relation => "relation",
    }
}

/// How often each loss occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losses(Vec<(Loss, usize)>);

impl Losses {
    pub fn add(&mut self, loss: Loss, count: usize) {
        if count == 0 {
            return;
        }
        match self.0.iter_mut().find(|(other, _)| *other == loss) {
            Some((_, total)) => *total += count,
            None => self.0.push((loss, count)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(loss, count)| self.add(loss, count));
    }

    pub fn count(&self, loss: Loss) -> usize {
        self.0.iter().find(|(other, _)| *other == loss).map_or(0, |&(_, count)| count)
    }

    /// A sentence for the user about each.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|&(loss, count)| loss.describe(count))
    }
}
