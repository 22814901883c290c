//! Regular expressions that report their faults at their place in a rule.

use std::ops::Range;

use fancy_regex::{Error, Expr, ParseError, RegexBuilder};

use crate::Problem;

/// Far more than a sound expression takes on a sentence, and still only milliseconds.
const BACKTRACKS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Regex {
    compiled: fancy_regex::Regex,
    pub at: Range<usize>,
}

impl Regex {
    /// `source` is what the user wrote, and it is matched between the two parts of `frame`.
    pub fn new(
        source: &str,
        at: Range<usize>,
        [before, after]: [&str; 2],
        ignore_case: bool,
    ) -> Result<Self, Problem> {
        // Alone first, so that the frame closes none of its brackets.
        let compiled = Expr::parse_tree(source).and_then(|_| {
            RegexBuilder::new(&format!("{before}(?:{source}){after}"))
                .case_insensitive(ignore_case)
                .backtrack_limit(BACKTRACKS)
                .build()
        });
        match compiled {
            Ok(compiled) => Ok(Self { compiled, at }),
            Err(error) => Err(Problem::error(at, describe(&error))),
        }
    }

    pub fn is_match(&self, text: &str) -> Result<bool, Problem> {
        self.compiled.is_match(text).map_err(|_| self.too_slow())
    }

    /// The first match that starts at `from` or later.
    pub fn find(&self, text: &str, from: usize) -> Result<Option<Range<usize>>, Problem> {
        let found = self.compiled.find_from_pos(text, from).map_err(|_| self.too_slow())?;
        Ok(found.map(|found| found.range()))
    }

    fn too_slow(&self) -> Problem {
        Problem::error(self.at.clone(), t!("patterns-too-slow"))
    }
}

fn describe(error: &Error) -> String {
    match error {
        Error::ParseError(_, ParseError::UnclosedOpenParen) => t!("patterns-open-group"),
        Error::ParseError(_, ParseError::InvalidClass) => t!("patterns-open-class"),
        Error::ParseError(_, ParseError::TargetNotRepeatable) => t!("patterns-nothing-to-repeat"),
        Error::ParseError(_, cause) => t!("patterns-bad-regex", cause),
        cause => t!("patterns-bad-regex", cause),
    }
}
