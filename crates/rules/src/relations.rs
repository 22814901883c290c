//! Relations between two entities, found by the words between them, as NLTK's `extract_rels` does.

use std::ops::Range;

use tagloom_doc::{LabelId, Labels, Layer, Sentence};

use crate::problem::{Cursor, lines};
use crate::regex::Regex;
use crate::{Problem, is_unspaced};

/// How many tokens may lie between the entities, unless a pattern says.
const WINDOW: usize = 10;
const MAX_WINDOW: usize = 100;
/// An expression matches from the start, and does not stop inside a word.
const FRAME: [&str; 2] = ["^", "(?:(?![A-Za-z])|(?<![A-Za-z]))"];

/// Corpora name the same types differently. Any name of a row stands for the row, except `GPE`.
const SYNONYMS: [&[&str]; 3] = [
    &["PER", "PERSON", "PEOP", "人名"],
    &["ORG", "ORGANIZATION", "ORGANISATION", "組織名", "法人名"],
    &["LOC", "LOCATION", "GPE", "地名"],
];

/// Patterns, a line each: `[NAME:] TYPE "BETWEEN" TYPE ["AFTER"] [reversed] [across] [within N]`.
#[derive(Clone, Debug)]
pub struct RelationPatterns {
    patterns: Vec<Pattern>,
    widest: usize,
}

#[derive(Clone, Debug)]
struct Pattern {
    name: String,
    /// The labels that the first and the second entity may have.
    types: [Vec<LabelId>; 2],
    between: Regex,
    after: Option<Regex>,
    /// The second entity is the subject.
    is_reversed: bool,
    /// Other entities may lie between the two.
    is_across: bool,
    window: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triple {
    /// Places among the sentence's entities.
    pub subject: usize,
    pub object: usize,
    /// Its place among [`RelationPatterns::names`].
    pub pattern: usize,
}

impl RelationPatterns {
    /// Reads the patterns that are sound, for sentences that have these labels.
    pub fn read(
        text: &str,
        ignore_case: bool,
        labels: &Labels,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut patterns = Vec::new();
        for cursor in lines(text).filter(|line| !line.rest.starts_with('#')) {
            let pattern = Reader { cursor, ignore_case, labels, hints: problems }.pattern();
            patterns.extend(pattern.map_err(|problem| problems.push(problem)));
        }
        Self { widest: patterns.iter().map(|pattern| pattern.window).max().unwrap_or(0), patterns }
    }

    /// The relation that each pattern finds.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(|pattern| pattern.name.as_str())
    }

    /// The relations among a sentence's outermost entities. The first pattern to fit a pair wins.
    pub fn find(&self, text: &str, sentence: &Sentence) -> Result<Vec<Triple>, Problem> {
        let mut triples = Vec::new();
        if sentence.spans(Layer::Entity).len() < 2 {
            return Ok(triples);
        }
        let mut entities: Vec<_> = sentence.token_spans(Layer::Entity).enumerate().collect();
        entities.dedup_by(|(_, later), (_, kept)| later.tokens.start < kept.tokens.end);
        let words = |tokens| joined(text, sentence, tokens);
        for (index, (first, earlier)) in entities.iter().enumerate() {
            for (skipped, (second, later)) in entities[index + 1..].iter().enumerate() {
                let gap = earlier.tokens.end..later.tokens.start;
                if gap.len() > self.widest {
                    break;
                }
                let mut between = None;
                for (number, pattern) in self.patterns.iter().enumerate() {
                    let end = sentence.tokens().len().min(later.tokens.end + pattern.window);
                    let follows = |after: &Regex| after.is_match(&words(later.tokens.end..end));
                    if (skipped == 0 || pattern.is_across)
                        && gap.len() <= pattern.window
                        && pattern.types[0].contains(&earlier.span.label)
                        && pattern.types[1].contains(&later.span.label)
                        && pattern
                            .between
                            .is_match(between.get_or_insert_with(|| words(gap.clone())))?
                        && pattern.after.as_ref().map_or(Ok(true), follows)?
                    {
                        let (subject, object) =
                            if pattern.is_reversed { (*second, *first) } else { (*first, *second) };
                        triples.push(Triple { subject, object, pattern: number });
                        break;
                    }
                }
            }
        }
        Ok(triples)
    }
}

/// Tokens with a space between each two, except in scripts that have none.
fn joined(text: &str, sentence: &Sentence, tokens: Range<usize>) -> String {
    let mut joined = String::new();
    for token in &sentence.tokens()[tokens] {
        let word = &text[token.range];
        if joined.ends_with(|c| !is_unspaced(c)) && !word.starts_with(is_unspaced) {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}

fn stands_for(written: &str, label: &str) -> bool {
    let has = |row: &[&str], name: &str| row.iter().any(|it| it.eq_ignore_ascii_case(name));
    written == "*"
        || written.eq_ignore_ascii_case(label)
        || (!written.eq_ignore_ascii_case("GPE")
            && SYNONYMS.iter().any(|row| has(row, written) && has(row, label)))
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    ignore_case: bool,
    labels: &'a Labels,
    hints: &'a mut Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn pattern(mut self) -> Result<Pattern, Problem> {
        let name = self.cursor.rest.split_once(':').map(|(name, _)| name);
        let name = name.filter(|name| !name.contains(['"', '#']));
        self.cursor.take(name.map_or(0, |name| name.len() + 1));
        let first = self.types()?;
        let (between, source) = self.regex()?;
        let second = self.types()?;
        let after = (self.cursor.peek() == Some('"')).then(|| self.regex()).transpose()?;
        let is_plain = |source: &&str| source.chars().all(|c| c.is_alphanumeric() || c == ' ');
        let name =
            name.or(Some(source).filter(is_plain)).map(str::trim).filter(|it| !it.is_empty());
        let mut pattern = Pattern {
            name: name.unwrap_or("related").to_owned(),
            types: [first, second],
            between,
            after: after.map(|after| after.0),
            is_reversed: false,
            is_across: false,
            window: WINDOW,
        };
        while !self.cursor.is_done() {
            let rest = self.cursor.range();
            match self.word() {
                "reversed" => pattern.is_reversed = true,
                "across" => pattern.is_across = true,
                "within" => {
                    let window = self.word().parse().ok().filter(|&window| window <= MAX_WINDOW);
                    let bad = || Problem::error(rest, t!("patterns-bad-window", most = MAX_WINDOW));
                    pattern.window = window.ok_or_else(bad)?;
                }
                _ => return Err(Problem::error(rest, t!("patterns-bad-option"))),
            }
        }
        Ok(pattern)
    }

    fn word(&mut self) -> &'a str {
        self.cursor.take_while(|c| !c.is_whitespace() && !matches!(c, '"' | '#' | '|' | '“' | '”'))
    }

    /// `ORG`, `ORG|FAC` or `*`.
    fn types(&mut self) -> Result<Vec<LabelId>, Problem> {
        let mut types = Vec::new();
        loop {
            let (written, known) = (self.word(), types.len());
            if written.is_empty() {
                return Err(self.cursor.error(t!("patterns-wants-type")));
            }
            let labels = self.labels.active(Layer::Entity);
            types.extend(labels.filter(|it| stands_for(written, &it.1.name)).map(|it| it.0));
            if types.len() == known {
                let at = self.cursor.at() - written.len()..self.cursor.at();
                self.hints.push(Problem::hint(at, t!("patterns-no-such-type")));
            }
            if !self.cursor.eat("|") {
                return Ok(types);
            }
        }
    }

    fn regex(&mut self) -> Result<(Regex, &'a str), Problem> {
        if self.cursor.peek() != Some('"') {
            return Err(self.cursor.error(t!("patterns-wants-words")));
        }
        let (source, at) = self.cursor.quoted()?;
        Ok((Regex::new(source, at, FRAME, self.ignore_case)?, source))
    }
}
