//! What the page asks its worker about models. A `key` names a [`ModelFile`] that the project keeps.

use serde::{Deserialize, Serialize};
use tagloom_formats::stored::Keepable;

use super::{Place, Settings, Split};
use crate::messages::{Source, Target};

#[derive(Serialize, Deserialize)]
pub struct ModelFile(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Keepable for ModelFile {
    const KIND: &str = "model-file";
    const IS_LARGE: bool = true;
}

/// Makes a model's file. Answers with its run, and the seconds that it took.
#[derive(Debug, Serialize, Deserialize)]
pub struct TrainModel {
    pub source: Source,
    pub settings: Settings,
    pub split: Split,
}

/// Checks that the posted file is a model, and says how it was trained.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckModel;

/// Scores a model against all that is confirmed in the project.
#[derive(Debug, Serialize, Deserialize)]
pub struct ScoreModel {
    pub source: Source,
    pub key: String,
}

/// Answers with what a model learned, and with its tags if that is weights.
#[derive(Debug, Serialize, Deserialize)]
pub struct InspectModel {
    pub source: Source,
    pub key: String,
    /// How many questions deep to go into a tree.
    pub depth: usize,
    /// The tag whose weights are wanted, unless all are.
    pub tag: Option<String>,
}

/// A classifier takes each line as a text of its own.
#[derive(Debug, Serialize, Deserialize)]
pub struct TryModel {
    pub source: Source,
    pub key: String,
    pub text: String,
    /// A sentence and a token of it, whose features to show.
    pub chosen: Option<(usize, usize)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ApplyModel {
    pub target: Target,
    pub key: String,
}

/// The sentences at some places, but for those of documents that have been deleted.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadPlaces {
    pub source: Source,
    pub places: Vec<Place>,
}
