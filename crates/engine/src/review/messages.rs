//! What the Review screen asks of a worker.

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Labels, Layer};

use super::{Agreement, Finding, FindingId, Verdict, Wanted};
use crate::messages::Source;

#[derive(Debug, Serialize, Deserialize)]
pub struct FindMistakes {
    pub source: Source,
    pub layer: Layer,
    pub dismissed: Vec<FindingId>,
    /// Asks only for the worst of the inconsistent phrases, which takes no training.
    pub phrases_only: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Mistakes {
    /// Those of labels that were added late come first.
    pub findings: Vec<Finding>,
    /// How many confirmed sentences were searched.
    pub sentences: usize,
    /// The labels that were added late, each with how many sentences were confirmed before it.
    pub late: Vec<(LabelId, usize)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FindPlaces {
    pub source: Source,
    pub layer: Layer,
    pub label: LabelId,
    pub wanted: Wanted,
}

/// Compares the posted files, of which this many are the first person's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Compare {
    pub first_files: usize,
    pub layer: Layer,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Compared {
    /// It lists only the first few thousand differences.
    pub agreement: Agreement,
    pub differences: usize,
    /// The files' own.
    pub labels: Labels,
    /// The same whenever the same differences are found.
    pub fingerprint: String,
}

/// Stores the merged set as a new project, and answers with its id.
#[derive(Debug, Serialize, Deserialize)]
pub struct Merge {
    pub compare: Compare,
    pub verdicts: Vec<Option<Verdict>>,
}
