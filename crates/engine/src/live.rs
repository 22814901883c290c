//! The project's own model, which learns from each confirmed sentence: what joins
//! [`tagloom_live`] to documents, for the page, `tagloom train` and `tagloom replay` alike.

mod curve;
mod messages;
mod passage;
mod pool;
mod reader;
pub mod replay;
mod saved;
mod textbook;
mod tutor;

pub use self::curve::{Curve, Series};
pub use self::messages::{Choose, Consult, Counsel};
pub use self::passage::{Passage, Spans};
pub use self::pool::POOL_SIZE;
pub(crate) use self::saved::{LiveModel, LiveTagger};
pub(crate) use self::textbook::Textbook;
pub use self::tutor::{MAX_TOKENS, Tutor};
