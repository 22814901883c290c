//! The data model: text, tokens, layers, edits and their views.

/// Offsets count UTF-8 bytes. They become UTF-16 units or code points only at the DOM and in a format.
pub use text_size::{TextRange, TextSize as Offset};
