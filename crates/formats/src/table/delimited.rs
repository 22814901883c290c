//! CSV and TSV, with whichever separator the file has.

use tagloom_doc::iob::Tag;

use super::{Row, SAMPLE_ROWS, commonest};
use crate::decode::{line_of, sample};
use crate::limits::{COLUMNS, ROWS};
use crate::read::is_field_name;
use crate::{Fault, Format, Reader};

/// Parts nothing, for a table of one column.
const NO_SEPARATOR: u8 = 0;

pub(crate) fn read_delimited(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let usual = if reader.taken.format == Format::Tsv { b'\t' } else { b',' };
    let mut rows = Vec::new();
    for row in all_rows(text, usual) {
        match row {
            Ok(_) if rows.len() == ROWS => return Err(Fault::too_many_rows()),
            Ok(row) => rows.push(row),
            Err(fault) => reader.settle(1, Err(fault))?,
        }
    }
    super::read(reader, &rows, true)
}

/// The rows that are not blank. `usual` is the separator that the file's name suggests.
pub(super) fn all_rows(text: &str, usual: u8) -> impl Iterator<Item = Result<Row, Fault>> {
    // Excel's own way to name the separator.
    let (separator, skipped) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator @ ..=0x7f, b'\r' | b'\n', ..] => (*separator, 5),
        _ => (guess_separator(sample(text), usual), 0),
    };
    let text = &text[skipped..];
    // Most TSV is written with no quoting, and its quotation marks are part of the text.
    let quoting = !matches!(separator, b'\t' | NO_SEPARATOR)
        || records(text, separator, true).all(|row| row.is_ok());
    records(text, separator, quoting)
}

/// Whether a text starts with a header that names a usual column, and a row under it.
pub(crate) fn resembles(sample: &str, separator: char) -> bool {
    let mut lines = sample.lines();
    let names =
        lines.next().unwrap_or_default().split(separator).map(|name| name.trim_matches('"'));
    names.clone().count() > 1
        && names.clone().any(is_field_name)
        && names.clone().all(|name| !name.contains(' '))
        && lines.next().is_some_and(|row| row.contains(separator))
}

/// Whether a text is CoNLL columns with commas or semicolons between them.
pub(crate) fn has_tags(sample: &str) -> bool {
    let rows = sample
        .lines()
        .map(|row| row.trim_end_matches([',', ';', ' ']))
        .filter(|row| !row.is_empty());
    let tags = rows
        .clone()
        .filter(|row| !row.contains([' ', '\t']))
        .filter_map(|row| Tag::parse(row.rsplit_once([',', ';'])?.1));
    10 * tags.clone().count() >= 8 * rows.count() && tags.into_iter().any(|tag| tag != Tag::Outside)
}

/// The separator that gives the most rows of one width.
fn guess_separator(sample: &str, usual: u8) -> u8 {
    let first = sample.lines().next().unwrap_or_default();
    if is_field_name(first.trim_matches('"')) {
        return NO_SEPARATOR;
    }
    let score = |&separator: &u8| {
        let rows: Vec<_> = records(sample, separator, true).take(SAMPLE_ROWS).flatten().collect();
        let width = commonest(rows.iter().map(|row| row.cells.len()));
        let even = rows.iter().filter(|row| row.cells.len() == width).count();
        let is_named =
            rows.iter().take(10).any(|row| row.cells.len() > 1 && row.filled().any(is_field_name));
        // In a single column of prose that nobody quoted, a space follows every comma.
        let is_prose = even < rows.len()
            && rows.iter().flat_map(|row| &row.cells[1..]).all(|cell| cell.starts_with(' '));
        (is_named, if width > 1 && !is_prose { even } else { 0 }, separator == usual)
    };
    let best = [b'|', b';', b'\t', b','].into_iter().max_by_key(score).unwrap_or(usual);
    if matches!(score(&best), (false, 0, _)) { NO_SEPARATOR } else { best }
}

/// The rows that are not blank.
fn records(text: &str, separator: u8, quoting: bool) -> impl Iterator<Item = Result<Row, Fault>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true);
    let mut csv = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut end, mut counted, mut line, mut last_line) = (0, 0, 1, 0);
    let all = std::iter::from_fn(move || {
        csv.read_record(&mut record).ok().filter(|&is_there| is_there)?;
        let start = std::mem::replace(&mut end, csv.position().byte() as usize);
        let raw = text.get(start..end)?.trim_matches(['\r', '\n']);
        let start = crate::decode::range_in(text, raw).start;
        line += line_of(&text[counted..], start - counted) - 1;
        counted = start;
        if record.iter().all(|cell| cell.trim().is_empty()) {
            return Some(None);
        }
        let follows_gap = line > std::mem::replace(&mut last_line, line) + 1;
        if record.len() > COLUMNS {
            return Some(Some(Err(
                Fault::new(t!("read-too-many-cells", columns = COLUMNS)).at(line)
            )));
        }
        if quoting && !is_well_quoted(raw.as_bytes(), separator) {
            let message = t!("read-quote-unclosed");
            return Some(Some(Err(Fault::new(message).at(line))));
        }
        Some(Some(Ok(Row { line, follows_gap, cells: record.iter().map(str::to_owned).collect() })))
    });
    all.flatten()
}

/// Whether each cell that starts with a quotation mark ends with one. The `csv` crate accepts any
/// row, and would drop such a mark or run on into the next rows.
fn is_well_quoted(row: &[u8], separator: u8) -> bool {
    let (mut is_quoted, mut starts_cell) = (false, true);
    let mut bytes = row.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if byte == b'"' && !is_quoted {
            is_quoted = starts_cell;
        } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
            while bytes.next_if_eq(&b' ').is_some() {}
            if bytes.peek().is_some_and(|&next| next != separator) {
                return false;
            }
            is_quoted = false;
        }
        starts_cell = byte == separator && !is_quoted;
    }
    !is_quoted
}
