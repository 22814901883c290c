//! The layers of annotation, and how far each has been checked.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One kind of annotation on a sentence.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Layer {
    #[default]
    Entity,
    Chunk,
    Pos,
    Relation,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Entity, Self::Chunk, Self::Pos, Self::Relation];
    /// The layers that give each token a tag, in the order of a CoNLL file's columns.
    pub const COLUMNS: [Self; 3] = [Self::Pos, Self::Chunk, Self::Entity];

    /// Whether the layer's annotations are [`Span`](crate::Span)s.
    pub fn has_spans(self) -> bool {
        matches!(self, Self::Entity | Self::Chunk)
    }
}

/// A value for each [`Layer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerLayer<T>([T; 4]);

impl<T> PerLayer<T> {
    pub fn from_fn(value: impl FnMut(Layer) -> T) -> Self {
        Self(Layer::ALL.map(value))
    }
}

impl<T> Index<Layer> for PerLayer<T> {
    type Output = T;

    fn index(&self, layer: Layer) -> &T {
        &self.0[layer as usize]
    }
}

impl<T> IndexMut<Layer> for PerLayer<T> {
    fn index_mut(&mut self, layer: Layer) -> &mut T {
        &mut self.0[layer as usize]
    }
}

/// Who made an annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Person,
    Import,
    /// A rule or a trained model that the user applied.
    Rule,
    /// A built-in model, or the one that learns while the user works.
    Model,
}

/// How far one layer of one sentence has been checked. Only in a confirmed layer does the lack of
/// a span mean "nothing here".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// Nothing has annotated it.
    #[default]
    Blank,
    /// A model, a rule or an unchecked file annotated it.
    Suggested,
    /// A person changed it, but has not confirmed it.
    Edited,
    Confirmed(Confirmation),
    /// A person labelled some of its words from a list of matches, and has not seen the rest.
    Marked,
}

impl Status {
    pub fn is_confirmed(self) -> bool {
        matches!(self, Self::Confirmed(_))
    }

    /// Whether a person worked on it, so that no model or rule may overwrite it.
    pub fn is_persons_work(self) -> bool {
        matches!(self, Self::Edited | Self::Confirmed(_) | Self::Marked)
    }
}

/// Which labels existed when a sentence was confirmed. Label ids only grow, so a count says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmation {
    pub(crate) label_count: u32,
}
