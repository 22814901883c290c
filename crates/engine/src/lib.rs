//! Pipelines and jobs: what the worker and the command line both call.
//!
//! Nothing here knows a browser, a file system, a clock or unseeded randomness.

#[macro_use]
extern crate tagloom_i18n;

pub mod english;
pub mod export;
pub mod import;
pub mod japanese;
pub mod live;
pub mod messages;
pub mod pipelines;
mod relanguage;
pub mod review;
pub mod rules;
pub mod search;
mod stage;
pub mod stream;
mod suggest;
mod tagger;
pub mod trained;

pub use english::English;
pub use japanese::Japanese;
pub use pipelines::{Pack, Pipelines, Taggers};
pub use relanguage::relanguage;
pub use suggest::suggestions;
pub use tagger::Tagger;
