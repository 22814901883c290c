//! Pipelines and jobs: what the worker and the command line both call.
//!
//! Nothing here knows a browser, a file system, a clock or unseeded randomness.

#[macro_use]
extern crate tagloom_i18n;

pub mod english;
pub mod export;
pub mod frequencies;
pub mod import;
pub mod messages;
pub mod search;
pub mod stream;
mod suggest;
mod tagger;
pub mod trained;

pub use english::English;
pub use suggest::suggestions;
pub use tagger::Tagger;
