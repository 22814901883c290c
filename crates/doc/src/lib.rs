//! The data model: text, tokens, layers, edits and their views.
//!
//! Text is never rewritten: tokens and spans are ranges into it. IOB rows ([`iob`]) and trees
//! ([`Tree`]) are views of spans, so they cannot disagree with them. A [`Project`] changes only by
//! an [`Edit`], which returns its inverse.

#[macro_use]
extern crate tagloom_i18n;

mod document;
mod excerpt;
mod history;
pub mod iob;
mod label;
mod layer;
mod mark;
mod project;
mod sentence;
mod tree;

pub use document::{Document, Splice};
pub use excerpt::Excerpt;
pub use history::{History, PART_EDITS};
pub use label::{Label, LabelId, LabelKind, Labels, NameError, Standing, built_in};
pub use layer::{Confirmation, Layer, Origin, PerLayer, Status};
pub use mark::Mark;
pub use project::{Changes, Details, DocumentId, Edit, Entry, Project, SentenceAt, Tally};
pub use sentence::{
    Form, Link, Mention, Overlap, PosTag, Relation, Sentence, Span, SpanId, Standoff, Token,
    TokenSpan,
};
/// Offsets count UTF-8 bytes. They become UTF-16 units or code points only at the DOM and in a format.
pub use text_size::{TextRange, TextSize as Offset};
pub use tree::{Node, Tree};

/// The range between two byte positions in a document's text.
///
/// # Panics
/// Past 4 GiB, which is far above every reader's limit.
pub fn text_range(bytes: std::ops::Range<usize>) -> TextRange {
    let offset = |at| Offset::try_from(at).expect("a text under 4 GiB");
    TextRange::new(offset(bytes.start), offset(bytes.end))
}
