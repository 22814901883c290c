//! The model that learns from one confirmed sentence at a time.
//!
//! It finds the edges of spans without regard to their type, and then classifies whole spans, so
//! that every label's examples teach the edges of all. Both steps read a memory of confirmed
//! phrases and the built-in model's suggestions, which they trust from the start.
//!
//! ```
//! use tagloom_live::{Example, Learner, Reading, Task, Word};
//!
//! let read = |text: &str| {
//!     let words: Vec<_> = text.split(' ').map(|text| Word { text, ..Word::default() }).collect();
//!     Reading::new(&words, Vec::new(), None)
//! };
//! let mut learner = Learner::new(Task::Spans, 0);
//! let port = learner.add_class("PORT");
//! for (key, text) in ["we sail to Oslo", "they sail to Lima", "I row to Accra"].iter().enumerate() {
//!     learner.learn(key, Example { reading: read(text), spans: vec![(3..4, port)], era: 0 });
//!     learner.rehearse(10);
//! }
//! assert_eq!(learner.model().predict(&read("you sail to Quito"))[0].tokens, 3..4);
//! ```

mod disputes;
mod edges;
mod learner;
mod memory;
mod model;
mod reading;
mod types;
mod weights;

use std::ops::Range;

pub use disputes::{Dispute, differences};
pub use learner::{Example, Learner};
pub use model::{Guess, Model, Task};
pub use reading::{Hint, Reading, Word};

/// A label's number in a [`Model`].
pub type Class = u16;

pub const MAX_CLASSES: usize = 1024;

/// Some tokens and their label.
pub type Span = (Range<usize>, Class);

pub fn overlap<T: Ord>(a: &Range<T>, b: &Range<T>) -> bool {
    a.start < b.end && b.start < a.end
}
