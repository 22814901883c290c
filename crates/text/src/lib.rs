//! Text before any model sees it: sentences and tokens.

pub mod ipadic;
pub mod language;
mod segment;
mod segmenter;

pub use segment::{MAX_SENTENCE_TOKENS, forced_cut, is_emoji, last_cut, segment};
pub use segmenter::{Segmenter, WordBreaks};
