//! What the Rules screen asks of the worker.

use serde::{Deserialize, Serialize};

use super::{Rule, View};
use crate::messages::{Source, Target};

/// A rule, and the key that its [`MoreWords`](super::MoreWords) are kept under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyedRule {
    pub key: String,
    pub rule: Rule,
}

/// Documents that are in no project, as the records of one that was never stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scratch(pub Source);

impl PartialEq for Scratch {
    fn eq(&self, other: &Self) -> bool {
        self.0.lease == other.0.lease
    }
}

/// Reads and analyses a text in any format, or else the samples in a language, and stores nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MakeScratch {
    Typed(String),
    /// The models' chunks and entities count as confirmed, so that there is something to score.
    Sample {
        language: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TryRule {
    pub source: Source,
    /// The worker keeps the documents that it has read until this changes.
    pub revision: String,
    /// Stands in for the project's documents.
    pub scratch: Option<Scratch>,
    pub rule: KeyedRule,
    pub view: View,
}

/// Makes a CSV file of a rule's matches.
#[derive(Debug, Serialize, Deserialize)]
pub struct ExportMatches {
    pub source: Source,
    pub scratch: Option<Scratch>,
    pub rule: KeyedRule,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ApplyRule {
    pub target: Target,
    pub rule: KeyedRule,
}

/// Answers with the entries in the posted files, a line each.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadWords;
