//! Numbering, grouping and counting, for loops that run once a token.

mod fingerprint;
mod groups;
mod histogram;
mod numbers;
mod vocabulary;

pub(crate) use self::fingerprint::caseless_fingerprint;
pub use self::fingerprint::fingerprint;
pub use self::groups::Groups;
pub use self::histogram::Histogram;
pub use self::numbers::{Numbers, UNKNOWN};
pub use self::vocabulary::Vocabulary;
