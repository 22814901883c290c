//! Text before any model sees it: sentences, tokens and counts.

mod counts;
mod segment;

pub use counts::{WordCount, WordCounts};
pub use segment::{MAX_SENTENCE_TOKENS, forced_cut, is_emoji, last_cut, segment};
