//! From templates, through a plan for evaluating them, to the attributes of a sentence.

pub(crate) mod explain;
mod extractor;
mod plan;
mod property;
mod template;
#[cfg(test)]
mod tests;

pub(crate) use extractor::{Extractor, Observer};
pub(crate) use plan::{Plan, Reader};
pub use property::{case, shape};
pub use template::Templates;

/// The 19 templates of CRFsuite's chunking tutorial. They read a `pos` column.
pub const CHUNKING_TEMPLATES: &str = include_str!("../templates/chunking.txt");
/// The features of python-crfsuite's entity tutorial. They read a `pos` column.
pub const TUTORIAL_TEMPLATES: &str = include_str!("../templates/tutorial.txt");
