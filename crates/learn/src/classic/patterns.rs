//! Regular expressions that tag the words whose start they match. The first that matches wins.

use regex_automata::meta::{BuildError, Cache, Regex};
use regex_automata::{Anchored, Input};
use serde::{Deserialize, Serialize};

use super::examples::Corpus;
use crate::{Error, Label};

/// Guesses from English endings, as in the NLTK book. A line is an expression, a space and a tag.
pub const ENGLISH_PATTERNS: &str = include_str!("../../templates/patterns.txt");

const MAX_PATTERNS: usize = 1000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Patterns {
    /// Each with the number of its line.
    expressions: Vec<(usize, String)>,
    tags: Vec<Label>,
}

/// The expression and the tag.
pub(super) fn split_line(line: &str) -> Option<(&str, &str)> {
    let (expression, tag) = line.trim().rsplit_once(char::is_whitespace)?;
    Some((expression.trim_end(), tag))
}

impl Patterns {
    pub fn parse(source: &str, corpus: &mut Corpus) -> Result<Self, Error> {
        let mut patterns = Self::default();
        for (text, line) in source.lines().map(str::trim).zip(1..) {
            if text.is_empty() {
                continue;
            }
            let (expression, tag) = split_line(text)
                .ok_or_else(|| Error::Pattern { line, problem: t!("training-pattern-no-tag") })?;
            patterns.expressions.push((line, expression.to_owned()));
            patterns.tags.push(corpus.tag_named(tag)?);
        }
        Error::require(patterns.size() <= MAX_PATTERNS, message!("training-must-patterns"))?;
        if patterns.size() == 0 { Err(Error::NoPatterns) } else { Ok(patterns) }
    }

    pub fn size(&self) -> usize {
        self.tags.len()
    }

    pub fn is_valid(&self, tags: usize) -> bool {
        self.expressions.len() == self.size()
            && self.tags.iter().all(|&tag| usize::from(tag) < tags)
    }

    pub fn matcher(&self) -> Result<Matcher, Error> {
        let expressions: Vec<_> = self.expressions.iter().map(|(_, text)| text).collect();
        let regex = Regex::new_many(&expressions).map_err(|error| self.explain(&error))?;
        Ok(Matcher { cache: regex.create_cache(), regex, tags: self.tags.clone() })
    }

    fn explain(&self, error: &BuildError) -> Error {
        let Some((pattern, syntax)) = error.pattern().zip(error.syntax_error()) else {
            return Error::TooLarge(t!("training-large-patterns"));
        };
        // The lines before the last only draw the expression.
        let message = syntax.to_string();
        let problem = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Error::Pattern { line: self.expressions[pattern.as_usize()].0, problem: problem.to_owned() }
    }
}

pub(super) struct Matcher {
    regex: Regex,
    cache: Cache,
    tags: Vec<Label>,
}

impl Matcher {
    pub fn tag(&mut self, word: &str) -> Option<Label> {
        let input = Input::new(word).anchored(Anchored::Yes);
        let found = self.regex.search_half_with(&mut self.cache, &input)?;
        Some(self.tags[found.pattern().as_usize()])
    }
}
