//! Whole answers, matrices and texts as files.

use std::io::Write;

use serde::{Deserialize, Serialize};
use tagloom_formats::Sheet;

use crate::pairs::{Matrix, Words};
use crate::view::View;
use crate::{Answer, Context, Filter, Index, Page, Question, Refusal, Sort, Weight};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum File {
    /// Every row of an answer, as CSV. There is a heading for its name and for each of its values,
    /// or five for a hit: its document, the text before, in and after it, and its sentence's number.
    Rows { question: Question, sort: Sort, headings: Vec<String> },
    /// CSV with a row for each cell of the matrix that is not zero: the two words and the value.
    Cells(Context),
    /// The matrix's lower triangle in Matrix Market's coordinates. Row 1 is the word with id 0.
    Market(Context),
    /// The text as ids, a sentence a line.
    Ids,
}

// Writing to memory cannot fail, so its results are dropped.
impl Index {
    pub fn file(&mut self, filter: &Filter, file: &File) -> Result<Vec<u8>, Refusal> {
        self.prepare(filter);
        let (view, mut sheet, mut bytes) = (View::new(self, filter), Sheet::default(), Vec::new());
        match *file {
            File::Rows { ref question, sort, ref headings } => {
                sheet.row(&headings.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
                let answer = self.answer(filter, question, &Page { rows: 0..usize::MAX, sort })?;
                self.add_rows(&mut sheet, answer);
                bytes = sheet.into_bytes();
            }
            File::Cells(Context { window, weight }) => {
                let matrix = self.matrix(&view, &window)?;
                let heading = if weight == Weight::Count { "count" } else { "ppmi" };
                sheet.row(&["word", "context", heading], &[]);
                for (row, column, value) in cells(&matrix, weight) {
                    sheet.row(&[row, column].map(|id| matrix.words.name(&view, id)), &[value]);
                }
                bytes = sheet.into_bytes();
            }
            File::Market(Context { window, weight }) => {
                let matrix = self.matrix(&view, &window)?;
                let lower = cells(&matrix, weight).filter(|(row, column, _)| column <= row);
                let field = if weight == Weight::Count { "integer" } else { "real" };
                let _ = writeln!(bytes, "%%MatrixMarket matrix coordinate {field} symmetric");
                let _ = writeln!(bytes, "{0} {0} {1}", matrix.words.len(), lower.clone().count());
                for (row, column, value) in lower {
                    let _ = writeln!(bytes, "{} {} {value}", row + 1, column + 1);
                }
            }
            File::Ids => {
                let words = Words::new(&view, false);
                for run in words.runs().filter(|run| !run.is_empty()) {
                    let ids: Vec<String> = words.ids[run].iter().map(u32::to_string).collect();
                    let _ = writeln!(bytes, "{}", ids.join(" "));
                }
            }
        }
        Ok(bytes)
    }

    fn add_rows(&self, sheet: &mut Sheet, answer: Answer) {
        match answer {
            Answer::Listing(listing) => {
                listing.rows.iter().for_each(|row| sheet.row(&[&row.name], &row.values));
            }
            Answer::Concordance(concordance) => {
                for hit in concordance.hits.iter().map(|hit| &hit.excerpt) {
                    let name = &self.texts[&hit.document].details.name;
                    sheet.row(
                        &[name, &hit.before, &hit.marked, &hit.after],
                        &[hit.sentence as f64 + 1.0],
                    );
                }
            }
            _ => {}
        }
    }
}

/// The cells that are not zero, in order.
fn cells(matrix: &Matrix, weight: Weight) -> impl Iterator<Item = (usize, usize, f64)> + Clone {
    (0..matrix.words.len()).flat_map(move |row| {
        let mut cells: Vec<_> = matrix.weighted(row, weight).collect();
        cells.sort_unstable_by_key(|cell| cell.0);
        cells.into_iter().map(move |(column, value)| (row, column, value))
    })
}
