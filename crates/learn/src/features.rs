//! From templates, through a plan for evaluating them, to the attributes of a sentence.

mod extractor;
mod plan;
mod property;
mod template;

pub(crate) use extractor::{Extractor, Observer};
pub(crate) use plan::{Plan, Reader};
pub use template::Templates;
