//! Checking work that is done: likely mistakes, a label's mentions, and two people's files.

mod comparison;
mod mentions;
mod messages;
mod mistakes;
mod phrases;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, TextRange};

pub use self::comparison::{Agreement, Comparison, Difference, Verdict};
pub use self::mentions::{Found, Gatherer, MAX_PLACES, Phrase, Place, SHOWN_PLACES, Wanted};
pub use self::messages::{Compare, Compared, FindMistakes, FindPlaces, Merge, Mistakes};
pub use self::mistakes::{Finding, FindingId, Reason, mistakes, oddest_phrase};

/// A span, or a token's part of speech, with its words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Labelled {
    /// In its document's text.
    pub range: TextRange,
    pub text: String,
    pub label: LabelId,
}
