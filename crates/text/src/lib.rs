//! Text before any model sees it: sentences, tokens and counts.

mod counts;
pub mod ipadic;
pub mod language;
mod segment;
mod segmenter;

pub use counts::{WordCount, WordCounts};
pub use segment::{MAX_SENTENCE_TOKENS, forced_cut, is_emoji, last_cut, segment};
pub use segmenter::{Segmenter, WordBreaks};
