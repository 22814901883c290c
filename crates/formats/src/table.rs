//! Tables with a text a row, or with a token and its tag a row: CSV, TSV and xlsx.

mod delimited;
mod tokens;
mod word_list;
mod xlsx;

pub(crate) use self::delimited::{has_tags, read_delimited, resembles};
pub use self::word_list::read_word_list;
pub(crate) use self::xlsx::read_xlsx;
use crate::problem::quoted;
use crate::read::{Draft, is_field_name};
use crate::{Choice, Fault, Reader};

/// How many rows guesses are made from.
const SAMPLE_ROWS: usize = 500;
/// How many rows of titles may come before the header.
const TITLE_ROWS: usize = 10;

/// A row that is not blank.
struct Row {
    line: usize,
    /// A blank row came before it.
    follows_gap: bool,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// How far its cells reach.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
    }
}

/// The commonest of some numbers, and the greater on a tie.
fn commonest(numbers: impl Iterator<Item = usize>) -> usize {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Where the table starts after any titles, and whether that row is a header.
fn find_start(rows: &[Row], wanted: Option<&str>) -> (usize, bool) {
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    let usual = commonest(sample.iter().map(|row| row.filled().count()));
    let is_name = |cell: &str| {
        is_field_name(cell)
            || wanted
                .is_some_and(|it| it.eq_ignore_ascii_case(cell) && it.parse::<usize>().is_err())
    };
    let is_full = |row: &Row| row.filled().count() >= usual.min(2);
    let is_short = |cell: &str| {
        cell.len() <= 40
            && cell.split_whitespace().count() <= 4
            && !cell.ends_with(['.', '!', '。'])
    };
    let is_header = |row: &Row| {
        is_full(row)
            && row.filled().any(is_name)
            && row.filled().filter(|it| is_short(it)).count() * 2 > row.filled().count()
    };
    if let Some(header) = sample.iter().take(TITLE_ROWS).position(is_header) {
        return (header, true);
    }
    let start = sample.iter().take(TITLE_ROWS).position(is_full).unwrap_or(0);
    let (first, others) = (&sample[start], &sample[start + 1..]);
    let is_value = |(column, cell): (usize, &String)| {
        !is_short(cell)
            || cell.trim().parse::<f64>().is_ok()
            || tagloom_doc::iob::Tag::parse(cell).is_some()
            || (!cell.is_empty() && others.iter().any(|row| row.cell(column) == cell))
    };
    (start, usual > 1 && !others.is_empty() && !first.cells.iter().enumerate().any(is_value))
}

/// Reads a table. `is_strict` refuses rows that are wider than the header, as unquoted text makes them.
fn read(reader: &mut Reader, rows: &[Row], is_strict: bool) -> Result<(), Fault> {
    if rows.is_empty() {
        return Ok(());
    }
    let (start, has_header) = find_start(rows, reader.options.text_field.as_deref());
    for row in &rows[..start] {
        reader.note(row.line, &t!("read-title-row"));
    }
    let header = has_header.then(|| &rows[start]);
    let rows = &rows[start + usize::from(has_header)..];
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    if rows.is_empty() {
        reader.note(None, &t!("read-only-header"));
        return Ok(());
    }
    let width = match header {
        Some(header) if is_strict => header.cells.len(),
        None if is_strict => commonest(sample.iter().map(|row| row.cells.len())),
        _ => sample.iter().chain(header).map(Row::width).max().unwrap_or(0),
    };
    let fields = (0..width).map(|column| {
        let name = header.map(|row| row.cell(column).trim()).filter(|name| !name.is_empty());
        let length = sample.iter().map(|row| row.cell(column).len()).sum();
        (name.map_or_else(|| (column + 1).to_string(), str::to_owned), length)
    });
    let fields: Vec<_> = fields.collect();
    if let Some(header) = header.filter(|row| !row.filled().any(is_field_name)) {
        reader.note(header.line, &t!("read-header-guessed"));
    }
    if let Some(layout) = tokens::Layout::guess(&fields, sample) {
        return layout.read(reader, rows);
    }

    let (text, class) = reader.choose_fields(&fields)?;
    let is_list = |cell: &str| {
        ["[[", "[(", "[{", "['", "[\""].iter().any(|start| cell.starts_with(start))
            && cell.ends_with(']')
    };
    for column in class.into_iter().chain([text]) {
        if 2 * sample.iter().filter(|row| is_list(row.cell(column))).count() > sample.len() {
            return Err(Fault::new(t!("read-list-column", name = quoted(&fields[column].0)))
                .mended_by(Choice::TextField));
        }
    }
    let named =
        |wanted: &str| fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted));
    let name = ["title", "name", "id"].into_iter().find_map(named).filter(|&column| column != text);
    let is_unread = |&(column, (_, length)): &(usize, &(String, usize))| {
        *length > 0 && ![Some(text), class, name].contains(&Some(column))
    };
    reader.note_unread(
        fields.iter().enumerate().filter(is_unread).map(|(_, (name, _))| name.as_str()),
    );
    for row in rows {
        let draft = Draft {
            name: name
                .map(|column| row.cell(column).trim().chars().take(120).collect())
                .unwrap_or_default(),
            text: row.cell(text).trim().to_owned(),
            class: class.map(|column| row.cell(column).trim().to_owned()),
            marked: true,
            ..Draft::default()
        };
        let pushed = if header.is_some_and(|header| header.cells == row.cells) {
            reader.note(row.line, &t!("read-header-repeated"));
            Ok(())
        } else if is_strict && row.width() > width {
            let found = row.width();
            Err(Fault::new(t!("read-row-too-wide", found, width)))
        } else {
            reader.push_draft(row.line, draft)
        };
        reader.settle(row.line, pushed)?;
    }
    Ok(())
}
