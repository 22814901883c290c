//! Excel workbooks. The first visible sheet that has anything in it is read.

use std::io::Cursor;

use calamine::{Data, Reader as _, SheetType, SheetVisible, Xlsx, XlsxError};

use super::Row;
use crate::limits::{IMPORT_BYTES, MEGABYTE};
use crate::problem::quoted;
use crate::{Fault, Reader};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: XlsxError) -> Fault {
    Fault::new(t!("read-xlsx-damaged", error))
}

pub(crate) fn read_xlsx(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut table = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        if table.is_empty() && sheet.visible == SheetVisible::Visible {
            table = rows(&mut workbook, &sheet.name)?;
        } else {
            reader.note(None, &t!("read-one-sheet", name = quoted(&sheet.name)));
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
        let value = Data::from(cell.get_value().clone()).to_string();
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
