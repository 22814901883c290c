//! Which column of a CoNLL file holds what, and which lines are not tokens.

use serde::{Deserialize, Serialize};
use tagloom_doc::Layer;
use tagloom_doc::built_in;
use tagloom_doc::iob::{Scheme, Tag};

use super::DOCUMENT_MARK;
use super::tags::{self, Style};
use crate::decode::{lines, range_in, sample};
use crate::{Choice, Fault, ReadOptions};

/// Columns past this many are not looked at.
const WIDEST: usize = 32;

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
    pub fn guess(text: &str, options: &ReadOptions) -> Result<Self, Fault> {
        let table = Table::new(sample(text));
        let mut columns = options.columns.clone().unwrap_or_else(|| table.columns());
        columns.resize(columns.len().max(table.width), Column::Unused);
        let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
        if count(Column::Word) != 1 || count(Column::Pos) > 1 {
            let message = "One column must be the word, and at most one the part of speech.";
            return Err(Fault::new(message).mended_by(Choice::Columns));
        }
        let tagged = || (0..columns.len()).filter(|&index| columns[index].has_tags());
        let bare: Vec<_> = tagged().filter(|&index| table.is_bare(index)).collect();
        let guessed = tagged().rev().find_map(|index| {
            let scheme = tags::guess_scheme(table.cells_with_breaks(index));
            scheme.or(bare.contains(&index).then_some(Scheme::Io))
        });
        let word = columns.iter().position(|&column| column == Column::Word).unwrap_or(0);
        let spaces = table.cells(word).filter(|cell| cell.is_empty()).count();
        Ok(Self {
            word,
            needed: 1 + columns.iter().rposition(|&column| column != Column::Unused).unwrap_or(0),
            tabs: table.tabs,
            space_rows: spaces > 0 && table.cells(word).all(|cell| cell.chars().count() <= 1),
            scheme: options.scheme.or(guessed),
            bare,
            columns,
        })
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
    pub(super) fn examples(&self, sample: &str) -> Vec<(Column, Vec<String>)> {
        let table = Table::new(sample);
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

fn is_prefixed(cell: &str) -> bool {
    matches!(Tag::parse(cell), Some(Tag::Inside(..)))
}

/// The key and value of `# key = value`.
pub(crate) fn comment(line: &str) -> (&str, &str) {
    let body = line.trim_start().trim_start_matches('#');
    let (key, value) = body.split_once('=').unwrap_or((body, ""));
    (key.trim(), value.trim())
}

fn is_keyed_comment(line: &str) -> bool {
    line.starts_with("# ") && (line.contains(" = ") || line.starts_with("# new"))
}

fn is_header(cells: &[&str]) -> bool {
    let is_one_of =
        |cell: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(cell));
    let [first, .., last] = cells else { return false };
    is_one_of(first, &["word", "words", "token", "tokens", "text", "form", "id", "index"])
        && is_one_of(
            last,
            &[
                "tag", "tags", "label", "labels", "ner", "entity", "iob", "bio", "ner_tag",
                "ner_tags", "chunk",
            ],
        )
}

/// Leaves no cells for a blank line, and no empty ones at the end.
fn split_cells<'a>(line: &'a str, tabs: bool, cells: &mut Vec<&'a str>) {
    cells.clear();
    if tabs && line.trim_ascii_end().contains('\t') {
        cells.extend(line.split('\t').map(|cell| unquoted(cell.trim())));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    } else if line.is_ascii() {
        cells.extend(line.split_ascii_whitespace().filter(|&cell| cell != "\u{b}"));
    } else {
        cells.extend(line.split_ascii_whitespace().map(str::trim));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }
}

/// Undoes what a spreadsheet does to a quotation mark, and to a cell with a comma.
fn unquoted(cell: &str) -> &str {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some("\"\"") => &cell[..1],
        Some(inner) if inner.contains(',') && !inner.contains(['"', ' ']) => inner,
        _ => cell,
    }
}

/// The rows of a file's start. An empty one is a break between sentences.
struct Table<'a> {
    rows: Vec<Vec<&'a str>>,
    tabs: bool,
    /// The commonest number of cells.
    width: usize,
    indexed: bool,
}

impl<'a> Table<'a> {
    fn new(sample: &'a str) -> Self {
        let lines = lines(sample).map(|(_, line)| line).filter(|line| {
            !(line.starts_with(DOCUMENT_MARK) || is_keyed_comment(line) || line.starts_with("## "))
        });
        let filled = lines.clone().map(str::trim_ascii_end).filter(|line| !line.is_empty());
        let tabs = 2 * filled.clone().filter(|line| line.contains('\t')).count() > filled.count();
        let mut rows: Vec<Vec<&str>> = Vec::new();
        for line in lines {
            let mut cells = Vec::new();
            split_cells(line, tabs, &mut cells);
            rows.extend((!is_header(&cells)).then_some(cells));
        }
        let indexed = is_indexed(&rows);
        rows.retain(|row| !(indexed && row.first().is_some_and(|cell| cell.starts_with('#'))));
        let mut counts = [0; WIDEST + 1];
        rows.iter().for_each(|row| counts[row.len().min(WIDEST)] += 1);
        // On a tie, a row that is too long has a token with a space in it; one with no tags is short.
        let ends_in_tag = |width| {
            rows.iter()
                .any(|row| row.len() == width && width > 1 && tags::parse(row[width - 1]).is_some())
        };
        let width = (1..=WIDEST).rev().max_by_key(|&width| (counts[width], ends_in_tag(width)));
        Self { rows, tabs, width: width.unwrap_or(1), indexed }
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.rows.iter().filter(|row| self.tabs || row.len() == self.width);
        rows.filter_map(move |row| row.get(column).copied())
    }

    fn cells_with_breaks(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.get(column).copied().unwrap_or("O"))
    }

    /// Whether at least half of a column's filled cells pass a test.
    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let filled = self.cells(column).filter(|cell| !is_placeholder(cell));
        let passed = filled.clone().filter(|cell| test(cell)).count();
        passed > 0 && 2 * passed >= filled.count()
    }

    fn is_bare(&self, column: usize) -> bool {
        let cells = self.cells(column);
        !cells.clone().any(|cell| matches!(tags::parse(cell), Some(Tag::Inside(..))))
            && cells.clone().any(|cell| !is_placeholder(cell) && cell != "O")
    }

    fn has_tags(&self, column: usize) -> bool {
        let outside = self.cells(column).filter(|&cell| cell == "O").count();
        self.mostly(column, |cell| tags::parse(cell).is_some())
            || (self.is_bare(column) && 4 * outside >= self.cells(column).count())
    }

    fn labels(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cells(column).filter_map(|cell| match tags::parse(cell) {
            Some(Tag::Inside(_, label)) => Some(label),
            _ => None,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Unused; self.width];
        let word = usize::from(self.indexed && self.width > 1);
        columns[0] = Column::Index;
        columns[word] = Column::Word;
        let tagged: Vec<_> = (word + 1..self.width).filter(|&index| self.has_tags(index)).collect();
        let before_tags = word + 1..tagged.first().map_or(self.width, |&first| first);
        let is_penn =
            |&index: &usize| self.mostly(index, |cell| built_in::id(Layer::Pos, cell).is_some());
        // Where there are two, the first is usually the lemma.
        let variety =
            |&index: &usize| self.cells(index).collect::<rustc_hash::FxHashSet<_>>().len();
        let filled = before_tags.filter(|&index| self.mostly(index, |_| true));
        let pos = filled.clone().find(is_penn).or_else(|| filled.min_by_key(variety));
        if let Some(index) = pos {
            columns[index] = Column::Pos;
        }
        for &index in &tagged {
            let labels = self.labels(index);
            let phrases = labels.clone().filter(|label| tags::is_phrase(label)).count();
            let is_chunk = 2 * phrases > labels.clone().count()
                || (tagged.len() > 1
                    && index == tagged[0]
                    && (pos.is_some() || labels.count() == 0));
            columns[index] = if is_chunk { Column::Chunk } else { Column::Entity };
        }
        columns
    }
}

/// Whether the first column counts each sentence's tokens.
fn is_indexed(rows: &[Vec<&str>]) -> bool {
    let (mut previous, mut counted, mut others, mut words) = (None, 0, 0, 0);
    for row in rows.iter().filter(|row| !row.first().is_some_and(|cell| cell.starts_with('#'))) {
        let number = row.first().and_then(|cell| cell.parse::<u32>().ok()).map(u64::from);
        match number {
            Some(number) if row.len() > 1 && (number <= 1 || previous == Some(number - 1)) => {
                counted += 1;
                words += usize::from(tags::parse(row[1]).is_none() && row[1] != "CD");
            }
            _ => others += usize::from(!row.is_empty()),
        }
        previous = number;
    }
    counted > 4 * others && 2 * words >= counted
}

/// Whether a file's start has rows of one width with a column of tags.
pub(crate) fn resembles(sample: &str) -> bool {
    if sample.trim_start().starts_with(DOCUMENT_MARK) {
        return true;
    }
    let table = Table::new(sample);
    let rows = table.rows.iter().filter(|row| !row.is_empty());
    let even = rows.clone().filter(|row| table.tabs || row.len() == table.width).count();
    let is_tag = |cell: &str| cell == "O" || is_prefixed(cell);
    let is_penn = |cell: &str| cell.len() > 1 && built_in::id(Layer::Pos, cell).is_some();
    let word = usize::from(table.indexed);
    // One row proves little: "Give me an O" is a sentence.
    if let [only] = rows.clone().collect::<Vec<_>>()[..] {
        let is_sure = |cell: &str| is_prefixed(cell) && !cell.contains(char::is_lowercase);
        return only.len() <= 5 && only[1..].iter().any(|cell| is_sure(cell));
    }
    2 * even >= rows.count()
        && table.mostly(word, |cell| cell.split(' ').count() <= 3)
        && (1..table.width.min(12))
            .any(|index| table.mostly(index, is_tag) || table.mostly(index, is_penn))
}
