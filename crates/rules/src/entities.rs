//! Regular expressions over a sentence's text, and patterns over its tokens.

use std::cmp::Reverse;
use std::ops::Range;

use tagloom_doc::{Sentence, text_range};

use crate::Problem;
use crate::pattern::{Edges, Line, Program, Tests};
use crate::problem::lines;
use crate::regex::Regex;

/// Regular expressions, a line each. A line that starts with `#` and a space is a comment.
#[derive(Clone, Debug)]
pub struct Expressions(Vec<Regex>);

impl Expressions {
    pub fn read(text: &str, ignore_case: bool, problems: &mut Vec<Problem>) -> Self {
        let lines = lines(text).filter(|line| !line.rest.starts_with("# "));
        let read = lines.map(|line| Regex::new(line.rest, line.range(), ["", ""], ignore_case));
        Self(
            read.filter_map(|regex| regex.map_err(|problem| problems.push(problem)).ok()).collect(),
        )
    }

    /// The tokens of each match that starts and ends at the edge of a token.
    pub fn find(&self, text: &str, sentence: &Sentence) -> Result<Vec<Range<usize>>, Problem> {
        let (own, offset) = (&text[sentence.range()], sentence.range().start());
        let start_of = |token| {
            Some(usize::from(sentence.tokens().get::<usize>(token)?.range.start() - offset))
        };
        let mut found = Vec::new();
        for regex in &self.0 {
            let mut next = 0;
            while let Some(from) = start_of(next)
                && let Some(bytes) = regex.find(own, from)?
            {
                let start = bytes.end - own[bytes.clone()].trim_start().len();
                let range = text_range(start..start + own[bytes].trim().len()) + offset;
                let tokens = sentence.tokens_in(range);
                if !tokens.is_empty() && sentence.range_of(tokens.clone()) == range {
                    next = tokens.end;
                    found.push(tokens);
                } else {
                    next = tokens.start.max(next) + 1;
                }
            }
        }
        Ok(without_overlaps(found))
    }
}

/// Patterns of tags and words, a line each. Braces mark the part to label, if it is not the whole.
#[derive(Clone, Debug)]
pub struct TokenPatterns {
    programs: Vec<Program>,
    tests: Tests,
    table: Vec<u32>,
}

impl TokenPatterns {
    pub fn read(text: &str, ignore_case: bool, problems: &mut Vec<Problem>) -> Self {
        let (mut programs, mut tests) = (Vec::new(), Tests::with_words(ignore_case));
        for mut cursor in lines(text).filter(|line| !line.rest.starts_with('#')) {
            let program =
                Line::read(&mut cursor, &mut tests).and_then(|line| match &*line.braces {
                    "" | "{}" => Program::new(&line.patterns, &line.at),
                    _ => Err(Problem::error(line.at, t!("patterns-one-pair-of-braces"))),
                });
            programs.extend(program.map_err(|problem| problems.push(problem)));
        }
        problems.extend(tests.hints.iter().cloned());
        Self { programs, tests, table: Vec::new() }
    }

    /// A hint at each `<TAG>` that fits nothing in the sentences so far.
    pub fn idle_tags(&self) -> impl Iterator<Item = Problem> {
        self.tests.never_passed()
    }

    /// The tokens of each match among some words with their tags.
    pub fn find<'t>(
        &mut self,
        tokens: impl Iterator<Item = (&'t str, &'t str)>,
    ) -> Result<Vec<Range<usize>>, Problem> {
        let tokens: Vec<_> = tokens.map(|(word, tag)| (word, self.tests.symbol(tag))).collect();
        let (mut found, mut failure) = (Vec::new(), None);
        for program in &self.programs {
            let passes = |test, at: usize| {
                let (word, symbol) = tokens[at];
                let passed = self.tests.token_passes(test, symbol, word);
                passed.map_err(|problem| failure = Some(problem)) == Ok(true)
            };
            let whole = Edges { starts: true, ends: true };
            program.run(&mut self.table, tokens.len(), whole, passes).each(|it| found.push(it));
        }
        failure.map_or_else(|| Ok(without_overlaps(found)), Err)
    }
}

/// Of matches that overlap, the first wins, and then the longest.
fn without_overlaps(mut found: Vec<Range<usize>>) -> Vec<Range<usize>> {
    found.sort_by_key(|tokens| (tokens.start, Reverse(tokens.end)));
    found.dedup_by(|later, kept| later.start < kept.end);
    found
}
