//! The small languages in which people write rules, and what those rules find in a sentence.
//!
//! Each reader gives what it could read, and adds to a list of [`Problem`]s that name their place
//! in the rule's text.
//!
//! ```
//! use tagloom_rules::{Chunker, Grammar};
//!
//! let mut problems = Vec::new();
//! let mut chunker = Chunker::new(Grammar::read("NP: {<DT>?<JJ>*<NN>}", &mut problems), 1);
//! let phrases = chunker.chunk(["PRP", "VBD", "DT", "JJ", "NN"]);
//! assert_eq!(phrases[0].tokens, 2..5);
//! assert!(problems.is_empty());
//! ```

#[macro_use]
extern crate tagloom_i18n;

mod entities;
mod grammar;
mod pattern;
mod problem;
mod regex;
mod relations;
mod words;

pub use entities::{Expressions, TokenPatterns};
pub use grammar::{Chunker, Grammar, MAX_LOOPS, Phrase};
pub use problem::Problem;
pub use relations::{RelationPatterns, Triple};
pub use words::WordList;

/// Whether a character is of a script that puts no spaces between words.
fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0e00}'..='\u{0eff}' // Thai and Lao
        | '\u{3000}'..='\u{30ff}' // kana, and their punctuation
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' // Han
        | '\u{ff00}'..='\u{ffef}' // full and half widths
    )
}
