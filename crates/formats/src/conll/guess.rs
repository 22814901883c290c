//! What a CoNLL file's first rows say of its columns.

use tagloom_doc::iob::Tag;
use tagloom_doc::{Layer, built_in};

use super::layout::{
    Column, is_header, is_keyed_comment, is_placeholder, is_prefixed, split_cells,
};
use super::{DOCUMENT_MARK, tags};
use crate::decode::lines;

/// Columns past this many are not looked at.
const WIDEST: usize = 32;

/// The rows of a file's start. An empty one is a break between sentences.
pub(super) struct Table<'a> {
    rows: Vec<Vec<&'a str>>,
    pub tabs: bool,
    /// The commonest number of cells.
    pub width: usize,
    indexed: bool,
}

impl<'a> Table<'a> {
    pub fn new(sample: &'a str) -> Self {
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

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.rows.iter().filter(|row| self.tabs || row.len() == self.width);
        rows.filter_map(move |row| row.get(column).copied())
    }

    pub fn cells_with_breaks(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.get(column).copied().unwrap_or("O"))
    }

    /// Whether at least half of a column's filled cells pass a test.
    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let filled = self.cells(column).filter(|cell| !is_placeholder(cell));
        let passed = filled.clone().filter(|cell| test(cell)).count();
        passed > 0 && 2 * passed >= filled.count()
    }

    pub fn is_bare(&self, column: usize) -> bool {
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

    /// The first column that is not an index, empty, or tags.
    fn word(&self) -> usize {
        let first = usize::from(self.indexed && self.width > 1);
        let has_words = |&index: &usize| {
            self.cells(index).any(|cell| !cell.is_empty())
                && !(self.cells(index).any(is_prefixed)
                    && self.cells(index).all(|cell| Tag::parse(cell).is_some()))
        };
        (first..self.width).find(has_words).unwrap_or(first)
    }

    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Unused; self.width];
        let word = self.word();
        if self.indexed {
            columns[0] = Column::Index;
        }
        columns[word] = Column::Word;
        let tagged: Vec<_> =
            (0..self.width).filter(|&index| index != word && self.has_tags(index)).collect();
        let before_tags =
            word + 1..tagged.iter().find(|&&index| index > word).map_or(self.width, |&first| first);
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
    let word = table.word();

    // One row proves little: "Give me an O" is a sentence.
    if let [only] = rows.clone().collect::<Vec<_>>()[..] {
        let is_sure = |cell: &str| is_prefixed(cell) && !cell.contains(char::is_lowercase);
        return only.len() <= 5 && only[1..].iter().any(|cell| is_sure(cell));
    }
    2 * even >= rows.count()
        && table.mostly(word, |cell| cell.split(' ').count() <= 3)
        && (0..table.width.min(12))
            .filter(|&index| index != word)
            .any(|index| table.mostly(index, is_tag) || table.mostly(index, is_penn))
}
