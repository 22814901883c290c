//! What the page asks of the worker that holds the project's models.

use serde::{Deserialize, Serialize};
use tagloom_doc::{Labels, Layer, SentenceAt};

use super::{Curve, Passage, Spans};
use crate::messages::Source;

/// Brings a layer's model up to date, and asks it for suggestions. A worker for which the
/// changes do not add up to the confirmed sentences reads the whole project instead.
#[derive(Debug, Serialize, Deserialize)]
pub struct Consult {
    pub source: Source,
    pub layer: Layer,
    /// `None` if they are as they were last sent.
    pub labels: Option<Labels>,
    /// How many sentences are confirmed, by which the worker knows whether it is in step.
    pub confirmed: u32,
    /// The sentences that may have changed since it was last asked, each with its passage if it is
    /// confirmed now. `None` if they are too many to list.
    pub changed: Option<Vec<(SentenceAt, Option<Passage>)>>,
    pub wanted: Vec<Passage>,
    pub choose: Option<Choose>,
    /// Make a file of the model.
    pub download: bool,
}

/// Asks for the sentence that is most worth labelling next.
#[derive(Debug, Serialize, Deserialize)]
pub struct Choose {
    pub open: Passage,
    /// How many documents the project lists, and how many sentences are still to be done.
    pub documents: usize,
    pub remaining: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Counsel {
    /// For each wanted passage.
    pub suggestions: Vec<Spans>,
    pub next: Option<SentenceAt>,
    pub curve: Curve,
}
