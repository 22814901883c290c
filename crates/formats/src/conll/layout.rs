//! Which column of a CoNLL file holds what, and which lines are not tokens.

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::{Scheme, Tag};

use super::DOCUMENT_MARK;
use super::guess::Table;
use super::tags::{self, Style};
use crate::decode::{range_in, sample};
use crate::{Choice, Fault, ReadOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Column {
    /// The token's number in its sentence. Only a file that has one has comments.
    Index,
    Word,
    Pos,
    Chunk,
    /// Several such columns give nested entities.
    Entity,
    Unused,
}

impl Column {
    pub const ALL: [Self; 6] =
        [Self::Index, Self::Word, Self::Pos, Self::Chunk, Self::Entity, Self::Unused];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["index", "word", "pos", "chunk", "entity", "skip"][self as usize]
    }

    fn has_tags(self) -> bool {
        matches!(self, Self::Chunk | Self::Entity)
    }
}

pub(super) enum Line<'a> {
    Blank,
    /// A document's mark, with its name if it has one.
    Document(&'a str),
    /// A `# text =` comment.
    Text(&'a str),
    Comment,
    Header,
    /// A row whose token is white space.
    Space,
    Token,
}

/// How to read a CoNLL file. It is guessed once, from the file's start, and holds for all of it.
#[derive(Clone, Debug, Default)]
pub struct ConllLayout {
    pub(super) columns: Vec<Column>,
    pub(super) word: usize,
    /// How many cells a row needs to reach every column that is read.
    pub(super) needed: usize,
    pub(super) tabs: bool,
    /// Tokens are characters, and spaces have rows too.
    pub(super) space_rows: bool,
    pub(super) scheme: Option<Scheme>,
    /// The columns whose labels have no prefix.
    bare: Vec<usize>,
}

impl ConllLayout {
    pub fn guess(text: &str, options: &ReadOptions) -> Self {
        Self::of(&Table::new(sample(text)), options)
    }

    pub(super) fn of(table: &Table, options: &ReadOptions) -> Self {
        let mut columns = options.columns.clone().unwrap_or_else(|| table.columns());
        columns.resize(columns.len().max(table.width), Column::Unused);
        let tagged = || (0..columns.len()).filter(|&index| columns[index].has_tags());
        let bare: Vec<_> = tagged().filter(|&index| table.is_bare(index)).collect();
        let guessed = tagged().rev().find_map(|index| {
            let scheme = tags::guess_scheme(table.cells_with_breaks(index));
            scheme.or(bare.contains(&index).then_some(Scheme::Io))
        });
        let word = columns.iter().position(|&column| column == Column::Word).unwrap_or(0);
        let spaces = table.cells(word).filter(|cell| cell.is_empty()).count();
        Self {
            word,
            needed: 1 + columns.iter().rposition(|&column| column != Column::Unused).unwrap_or(0),
            tabs: table.tabs,
            space_rows: spaces > 0 && table.cells(word).all(|cell| cell.chars().count() <= 1),
            scheme: options.scheme.or(guessed),
            bare,
            columns,
        }
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        let count = |wanted| self.columns.iter().filter(|&&column| column == wanted).count();
        if count(Column::Word) != 1 || count(Column::Pos) > 1 {
            let message = t!("read-column-roles");
            return Err(Fault::new(message).mended_by(Choice::Columns));
        }
        Ok(())
    }

    /// The last place where a text can be cut without parting a sentence from its rows, or from
    /// the mark of its document.
    pub fn last_cut(text: &str) -> Option<usize> {
        let whole = &text[..text.rfind('\n')?];
        let mut after_blank = None;
        for line in whole.rsplit('\n') {
            if line.trim_ascii().is_empty() {
                after_blank = after_blank.or(Some(range_in(text, line).end + 1));
            } else if line.starts_with(DOCUMENT_MARK) || is_keyed_comment(line) {
                after_blank = None;
            } else if after_blank.is_some() {
                break;
            }
        }
        after_blank.filter(|&cut| !text[..cut].trim_ascii().is_empty())
    }

    pub(super) fn style(&self, column: usize) -> Style {
        Style { bare: self.bare.contains(&column), scheme: self.scheme }
    }

    /// Says what a line is, and leaves a token's cells in `cells`.
    pub(super) fn split<'a>(&self, line: &'a str, cells: &mut Vec<&'a str>) -> Line<'a> {
        // Files that were joined keep their byte-order marks.
        let line = line
            .strip_prefix('\u{feff}')
            .filter(|rest| rest.starts_with(['#', '-']))
            .unwrap_or(line);
        split_cells(line, self.tabs, cells);
        let Some(&first) = cells.first() else { return Line::Blank };
        if first.starts_with(DOCUMENT_MARK) {
            return Line::Document("");
        }
        if first.starts_with('#') && self.is_comment(line, cells) {
            return match comment(line) {
                ("newdoc" | "newdoc id", name) => Line::Document(name),
                ("text", text) => Line::Text(text),
                _ => Line::Comment,
            };
        }
        let extra = cells.len().saturating_sub(self.columns.len());
        if extra > 0 && !self.tabs && (self.columns.len() == 1 || !self.tags_fit(cells)) {
            // A token with spaces in it, if the tags are found at the end.
            let [start, end] = [0, extra].map(|more| range_in(line, cells[self.word + more]));
            let mut joined = cells.clone();
            joined.splice(self.word..=self.word + extra, [&line[start.start..end.end]]);
            if self.tags_fit(&joined) && !joined[self.word].split(' ').skip(1).any(is_prefixed) {
                *cells = joined;
            }
        }
        match cells.get(self.word) {
            Some(&"") if self.space_rows || !cells.iter().any(|cell| is_prefixed(cell)) => {
                Line::Space
            }
            _ if is_header(cells) => Line::Header,
            _ => Line::Token,
        }
    }

    fn is_comment(&self, line: &str, cells: &[&str]) -> bool {
        let is_row = cells.len() == self.columns.len() && self.tags_fit(cells);
        self.columns[0] == Column::Index
            || (self.tabs && cells[0].contains(' '))
            || (!is_row
                && (is_keyed_comment(line)
                    || (self.tabs && !line.contains('\t') && cells.len() > 2)))
    }

    fn tags_fit(&self, cells: &[&str]) -> bool {
        let mut pairs = self.columns.iter().zip(cells);
        pairs.all(|(column, cell)| !column.has_tags() || tags::parse(cell).is_some())
    }

    /// Each column with some of its first cells that say anything.
    pub(super) fn examples(&self, table: &Table) -> Vec<(Column, Vec<String>)> {
        let examples = |index| {
            let cells = table.cells(index).filter(|cell| !is_placeholder(cell) && *cell != "-");
            cells.take(5).map(|cell| cell.chars().take(24).collect()).collect()
        };
        self.columns.iter().enumerate().map(|(index, &column)| (column, examples(index))).collect()
    }
}

pub(super) fn is_placeholder(cell: &str) -> bool {
    matches!(cell, "" | "_" | "-X-")
}

pub(super) fn is_prefixed(cell: &str) -> bool {
    matches!(Tag::parse(cell), Some(Tag::Inside(..)))
}

/// The key and value of `# key = value`.
pub(crate) fn comment(line: &str) -> (&str, &str) {
    let body = line.trim_start().trim_start_matches('#');
    let (key, value) = body.split_once('=').unwrap_or((body, ""));
    (key.trim(), value.trim())
}

pub(super) fn is_keyed_comment(line: &str) -> bool {
    line.starts_with("# ") && (line.contains(" = ") || line.starts_with("# new"))
}

pub(super) fn is_header(cells: &[&str]) -> bool {
    let starts = |cell: &str, names: &[&str]| {
        names
            .iter()
            .any(|name| cell.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    let [first, .., last] = cells else { return false };
    last.len() >= 3
        && last.as_bytes()[1] != b'-'
        && starts(last, &["tag", "label", "ner", "entity", "iob", "bio", "chunk"])
        && starts(first, &["word", "token", "text", "form", "id", "index", "sent"])
}

/// Leaves no cells for a blank line, and no empty ones at the end.
pub(super) fn split_cells<'a>(line: &'a str, tabs: bool, cells: &mut Vec<&'a str>) {
    if split_tidy(line, if tabs { b'\t' } else { b' ' }, cells) {
        return;
    }
    cells.clear();
    if tabs && line.trim_ascii_end().contains('\t') {
        cells.extend(line.split('\t').map(|cell| unquoted(cell.trim())));
    } else {
        cells.extend(line.split_ascii_whitespace().map(str::trim));
    }
    // An input method or a web page may have put a wide or non-breaking space before the tag.
    if let [only] = cells[..]
        && only.rsplit_once(char::is_whitespace).is_some_and(|(_, last)| Tag::parse(last).is_some())
    {
        cells.clear();
        cells.extend(only.split_whitespace());
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
}

/// The quick way, for the usual line: printable ASCII, with one separator between cells.
fn split_tidy<'a>(line: &'a str, separator: u8, cells: &mut Vec<&'a str>) -> bool {
    cells.clear();
    let mut start = 0;
    for (at, &byte) in line.as_bytes().iter().enumerate() {
        if !(b'#'..=b'~').contains(&byte) {
            if byte != separator || at == start {
                return false;
            }
            cells.push(&line[start..at]);
            start = at + 1;
        }
    }
    if start < line.len() {
        cells.push(&line[start..]);
    }
    true
}

/// Undoes what a spreadsheet does to a quotation mark, and to a cell with a comma.
fn unquoted(cell: &str) -> &str {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some("\"\"") => &cell[..1],
        Some(inner) if inner.contains(',') && !inner.contains(['"', ' ']) => inner,
        _ => cell,
    }
}
