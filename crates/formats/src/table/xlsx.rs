//! Excel workbooks. One sheet is read: the chosen one, or else the likeliest visible one.

use std::io::Cursor;

use calamine::{Data, Reader as _, SheetType, SheetVisible, Xlsx, XlsxError};
use tagloom_i18n::list;

use super::{Row, TITLE_ROWS};
use crate::limits::{IMPORT_BYTES, MEGABYTE};
use crate::problem::quoted;
use crate::read::is_field_name;
use crate::{Choice, Fault, Reader};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: XlsxError) -> Fault {
    Fault::new(t!("read-xlsx-damaged", error))
}

pub(crate) fn read_xlsx(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let mut sheets: Vec<_> = sheets.cloned().collect();
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    reader.taken.sheets = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = &reader.options.sheet {
        sheets.retain(|sheet| sheet.name == *wanted);
        if sheets.is_empty() {
            let names = list(reader.taken.sheets.iter().take(20).map(|name| quoted(name)));
            return Err(Fault::new(t!("read-no-such-sheet", name = quoted(wanted), names))
                .mended_by(Choice::Sheet));
        }
    } else {
        sheets.retain(|sheet| sheet.visible == SheetVisible::Visible);
    }
    let mut table = Vec::new();
    for sheet in sheets {
        // Failing a sheet that names its columns, the longest is taken, and so no cover.
        let rows = rows(&mut workbook, &sheet.name)?;
        let is_table = rows.len() > 1
            && rows.iter().take(TITLE_ROWS).any(|row| row.filled().any(is_field_name));
        if is_table || rows.len() > table.len() {
            (table, reader.taken.sheet) = (rows, Some(sheet.name));
        }
        if is_table {
            break;
        }
    }
    for name in reader.taken.sheets.clone() {
        if reader.taken.sheet.as_ref() != Some(&name) {
            reader.note(None, &t!("read-one-sheet", name = quoted(&name)));
        }
    }
    super::read(reader, &table, false)
}

/// Read cell by cell, since a sheet's stated size may be far beyond what it holds.
fn rows(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, Fault> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut rows, mut size) = (Vec::<Row>::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (line, column) = cell.get_position();
        let (line, column) = (line as usize + 1, column as usize);
        let value = shown(cell.get_value().clone().into());
        if value.trim().is_empty() {
            continue;
        }
        let last_line = rows.last().map_or(0, |row| row.line);
        if line != last_line {
            rows.push(Row { line, follows_gap: line > last_line + 1, cells: Vec::new() });
        }
        let Some(row) = rows.last_mut() else { continue };
        // One shared string can fill any number of cells.
        size += value.len()
            + column.saturating_sub(row.cells.len()).saturating_mul(size_of::<String>());
        if size > IMPORT_BYTES {
            return Err(Fault::fatal(t!("read-sheet-too-large", limit = IMPORT_BYTES / MEGABYTE)));
        }
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = value;
    }
    Ok(rows)
}

/// A cell as text. A date is stored as a count of days, which means nothing to a reader.
fn shown(value: Data) -> String {
    match value {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let (date, clock) = (
                format!("{year}-{month:02}-{day:02}"),
                format!("{hour:02}:{minute:02}:{second:02}"),
            );
            match time.as_f64() {
                ..1.0 => clock,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        Data::Bool(_) => value.to_string().to_uppercase(),
        _ => value.to_string(),
    }
}
