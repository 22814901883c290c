//! What is wrong with a rule, and where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Bytes of the rule's text.
    pub at: Range<usize>,
    pub message: String,
    /// Otherwise it is a hint, and the rule runs.
    pub is_error: bool,
}

impl Problem {
    pub fn error(at: Range<usize>, message: String) -> Self {
        Self { at, message, is_error: true }
    }

    pub(crate) fn hint(at: Range<usize>, message: String) -> Self {
        Self { at, message, is_error: false }
    }

    /// Where it starts in the rule's text. Both count from 1, and columns count characters.
    pub fn line_and_column(&self, text: &str) -> (usize, usize) {
        let mut lines = text.get(..self.at.start).unwrap_or(text).split('\n');
        (lines.clone().count(), lines.next_back().map_or(0, |line| line.chars().count()) + 1)
    }
}

/// Reads one line of a rule's text. Places are in the whole text.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    /// What is left of the line.
    pub rest: &'a str,
    end: usize,
}

/// The lines that are not blank, less the white space at their ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let mut start = 0;
    let lines = text.split(['\n', '\r']).map(move |line| {
        let end = start + line.trim_end().len();
        start += line.len() + 1;
        Cursor { rest: line.trim(), end }
    });
    lines.filter(|line| !line.rest.is_empty())
}

impl<'a> Cursor<'a> {
    pub fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    /// Where the rest of the line is.
    pub fn range(&self) -> Range<usize> {
        self.at()..self.end
    }

    /// The next character that is not white space, which the cursor moves to.
    pub fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    /// Whether nothing but a comment is left.
    pub fn is_done(&mut self) -> bool {
        self.peek().is_none_or(|next| next == '#')
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// Moves past some characters if they come next, with any white space among them.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let mut ahead = self.clone();
        let is_next =
            wanted.chars().all(|c| ahead.peek() == Some(c) && !ahead.take(c.len_utf8()).is_empty());
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// The text between the quotation mark that comes next and the one that closes it, and its place.
    pub fn quoted(&mut self) -> Result<(&'a str, Range<usize>), Problem> {
        let mut is_escaped = true;
        let length = self.rest.find(|c| {
            let closes = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
        let length =
            length.ok_or_else(|| Problem::error(self.range(), t!("patterns-open-quote")))?;
        let start = self.at();
        Ok((&self.take(length + 1)[1..length], start + 1..start + length))
    }

    /// An error at the next character, or at the last one where the line has ended.
    pub fn error(&mut self, message: String) -> Problem {
        let length = self.peek().map_or(0, char::len_utf8);
        Problem::error(self.at()..self.at() + length, message)
    }
}
