//! Text before any model sees it: sentences, tokens and counts.

mod segment;

pub use segment::{MAX_SENTENCE_TOKENS, forced_cut, last_cut, segment};
