//! The formats, and what each can hold.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tagloom_doc::Layer::{self, Chunk, Entity, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    Text,
    #[default]
    Conll,
    Tagged,
    Tree,
}

/// How a format says "nobody looked here", as opposed to "there is nothing here".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unset {
    Never,
    /// A record with no spans means it, so it is said only of documents with no annotation at all.
    Empty,
    Record,
    Token,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Text, Self::Conll, Self::Tagged, Self::Tree];

    /// Its name on the command line, its name for people, and its usual extension.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Text => ["text", "Plain text", "txt"],
            Self::Conll => ["conll", "CoNLL columns", "conll"],
            Self::Tagged => ["tagged", "word/TAG lines", "pos"],
            Self::Tree => ["tree", "Bracketed trees", "tree"],
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    pub fn extension(self) -> &'static str {
        self.names()[2]
    }

    pub fn is_readable(self) -> bool {
        true
    }

    pub fn is_writable(self) -> bool {
        true
    }

    /// The layers that it can be written with.
    pub fn layers(self) -> &'static [Layer] {
        match self {
            Self::Conll | Self::Tree => &[Entity, Chunk, Pos],
            Self::Tagged => &[Pos],
            Self::Text => &[],
        }
    }

    /// Those of some layers that it can hold together. Earlier ones come first.
    pub fn held(self, layers: &[Layer]) -> Vec<Layer> {
        let mut held: Vec<Layer> = Vec::new();
        for &layer in layers.iter().filter(|layer| self.layers().contains(layer)) {
            let taken = layer.has_spans()
                && self.has_one_span_layer()
                && held.iter().any(|other| other.has_spans());
            if !taken && !held.contains(&layer) {
                held.push(layer);
            }
        }
        let has_entities = held.contains(&Entity);
        held.retain(|&layer| layer != Layer::Relation || has_entities);
        held
    }

    /// Whether it has one list of spans, for either entities or chunks.
    fn has_one_span_layer(self) -> bool {
        false
    }

    pub fn holds_classes(self) -> bool {
        false
    }

    /// Whether it writes spans as tags in a [`Scheme`](tagloom_doc::iob::Scheme).
    pub fn has_scheme(self) -> bool {
        matches!(self, Self::Conll)
    }

    /// Whether its output is a sentence after a sentence, so that it can be written in pieces.
    pub fn streams(self) -> bool {
        matches!(self, Self::Conll | Self::Tagged | Self::Tree)
    }

    pub fn unset(self) -> Unset {
        Unset::Never
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|format| format.name() == name)
            .ok_or_else(|| format!("the formats are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
