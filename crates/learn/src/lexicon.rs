//! Facts about words, such as their clusters, that several models share.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::file::{FileFormat, WordList};
use crate::hash::{self, ByHash};

const FORMAT: FileFormat = FileFormat { kind: "lexicon", magic: b"TGLM-LEX", version: 1 };

/// A table from lower-cased words to named columns, which templates read as `lex.NAME[0]`.
/// A word that is not in it has the empty string in every column.
#[derive(Debug)]
pub struct Lexicon {
    bytes: Vec<u8>,
    checksum: u32,
    columns: Vec<Column>,
    rows: ByHash<u32>,
    /// For each word, an index into each column's values.
    cells: Vec<u16>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Column {
    name: String,
    values: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    columns: Vec<Column>,
    words: WordList,
    /// Each distinct row of cells once, since finer clusters mostly imply coarser ones.
    distinct_rows: Vec<Vec<u16>>,
    /// For each word, an index into `distinct_rows`.
    rows: Vec<u32>,
}

impl Lexicon {
    /// The file for a table of words, each with a value for every column. Words are lower-cased,
    /// and the first of any duplicates is kept.
    pub fn encode(
        columns: &[&str],
        rows: impl IntoIterator<Item = (String, Vec<String>)>,
    ) -> Result<Vec<u8>, Error> {
        let mut columns: Vec<_> = columns
            .iter()
            .map(|&name| Column { name: name.to_owned(), values: Vec::new() })
            .collect();
        let mut numbers = vec![FxHashMap::default(); columns.len()];
        let mut words = BTreeMap::new();
        for (word, values) in rows {
            if values.len() != columns.len() {
                let what = t!("training-lexicon-row", word);
                return Err(Error::Length { what, found: values.len(), expected: columns.len() });
            }
            let mut cells = Vec::new();
            for ((value, column), numbers) in values.into_iter().zip(&mut columns).zip(&mut numbers)
            {
                let number = *numbers.entry(value).or_insert_with_key(|value| {
                    column.values.push(value.clone());
                    column.values.len() - 1
                });
                cells.push(
                    u16::try_from(number)
                        .map_err(|_| Error::TooLarge(t!("training-large-lexicon")))?,
                );
            }
            words
                .entry(word.chars().flat_map(char::to_lowercase).collect::<String>())
                .or_insert(cells);
        }
        let mut distinct_rows: Vec<_> = words.values().cloned().collect();
        distinct_rows.sort_unstable();
        distinct_rows.dedup();
        Ok(FORMAT.write(&Stored {
            columns,
            words: WordList::new(words.keys().map(String::as_str)),
            rows: words
                .values()
                .map(|row| distinct_rows.partition_point(|other| other < row) as u32)
                .collect(),
            distinct_rows,
        }))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (Stored { columns, words, distinct_rows, rows }, checksum) = FORMAT.read(bytes)?;
        let hashes = words.map(hash::of_text).ok_or(FORMAT.damaged())?;
        let fits = |row: &Vec<u16>| {
            row.len() == columns.len()
                && row
                    .iter()
                    .zip(&columns)
                    .all(|(&cell, column)| usize::from(cell) < column.values.len())
        };
        if !distinct_rows.iter().all(fits)
            || rows.iter().any(|&row| row as usize >= distinct_rows.len())
        {
            return Err(FORMAT.damaged());
        }
        let rows = hashes.into_iter().zip(rows).collect();
        Ok(Self { bytes: bytes.to_vec(), checksum, columns, rows, cells: distinct_rows.concat() })
    }

    /// The file that it was read from.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The value in `column` for a word that is in lower case already.
    pub fn get(&self, word: &str, column: &str) -> Option<&str> {
        Some(self.value(self.row(word)?, self.find_column(column)?))
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    pub(crate) fn find_column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub(crate) fn row(&self, word: &str) -> Option<usize> {
        self.rows.get(&hash::of_text(word)).map(|&row| row as usize)
    }

    pub(crate) fn value(&self, row: usize, column: usize) -> &str {
        &self.columns[column].values[usize::from(self.cells[row * self.columns.len() + column])]
    }
}
