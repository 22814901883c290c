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
        match self {
            Self::Layer(Layer::Entity) => t!("loss-entities", count),
            Self::Layer(Layer::Chunk) => t!("loss-chunks", count),
            Self::Layer(Layer::Pos) => t!("loss-pos", count),
            Self::Layer(Layer::Relation) => t!("loss-relations", count),
            Self::Class => t!("loss-classes", count),
            Self::Nested => t!("loss-nested", count),
            Self::Crossing => t!("loss-crossing", count),
            Self::Touching => t!("loss-touching", count),
            Self::Fragments => t!("loss-fragments", count),
            Self::RelationEnd => t!("loss-relation-end", count),
            Self::TokenSplit => t!("loss-token-split", count),
            Self::LabelRespelt => t!("loss-respelt", count),
            Self::Missing(Layer::Entity) => t!("loss-missing-entities", count),
            Self::Missing(Layer::Chunk) => t!("loss-missing-chunks", count),
            Self::Missing(Layer::Pos) => t!("loss-missing-pos", count),
            Self::Missing(Layer::Relation) => t!("loss-missing-relations", count),
            Self::TooLarge => t!("loss-too-large", count),
            Self::Columns => t!("loss-columns", count),
        }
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
