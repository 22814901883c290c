//! Lists of words: an entry a line, or one column of a table.

use super::delimited::all_rows;
use super::{Row, TITLE_ROWS};
use crate::decode::{decode, lines};
use crate::{Fault, File, split_path};

/// The likeliest first.
const HEADINGS: [&str; 10] =
    ["entry", "term", "phrase", "word", "name", "text", "token", "単語", "用語", "名前"];

/// The entries of a file, in order.
pub fn read_word_list(file: &File) -> Result<Vec<String>, Fault> {
    let (text, _) = decode(&file.bytes, encoding_rs::UTF_8)
        .map_err(|fault| Fault { message: t!("patterns-list-not-text"), ..fault })?;
    let tidy = |entry: &str| entry.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut entries: Vec<String> = match split_path(&file.name).2.as_str() {
        extension @ ("csv" | "tsv") => {
            let usual = if extension == "csv" { b',' } else { b'\t' };
            let rows: Vec<Row> = all_rows(&text, usual).collect::<Result<_, _>>()?;
            let (start, column) = find_entries(&rows);
            rows[start..].iter().map(|row| tidy(row.cell(column))).collect()
        }
        _ => {
            lines(&text).filter_map(|(_, line)| line.trim().split('\t').next()).map(tidy).collect()
        }
    };
    entries.retain(|entry| !entry.is_empty());
    if entries.is_empty() {
        return Err(Fault::new(t!("patterns-no-entries")));
    }
    Ok(entries)
}

/// The row that entries start at, and their column: the one with a likely heading, or else the
/// first that has anything.
fn find_entries(rows: &[Row]) -> (usize, usize) {
    let heading = |row: &Row| {
        let place =
            |name: &&str| row.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
        HEADINGS.iter().find_map(place)
    };
    // In a table of one column, a later “name” or “word” is an entry, unless a title is above it.
    let header = (1..).zip(rows).take(TITLE_ROWS).find_map(|(next, row)| {
        let may_head = next == 1 || row.follows_gap || row.filled().count() > 1;
        Some((next, heading(row).filter(|_| may_head)?))
    });
    let first_filled = |row: &Row| row.cells.iter().position(|cell| !cell.trim().is_empty());
    header.unwrap_or_else(|| (0, rows.iter().filter_map(first_filled).min().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_tables_give_the_same_entries() {
        for (name, text) in [
            ("a.txt", "Oslo\nBergen, Norway\n"),
            ("a.txt", "\u{feff} Oslo \t12\r\n\r\nBergen,  Norway\t7"),
            ("a.csv", "Oslo,12\n\"Bergen, Norway\",7\n"),
            ("a.csv", ",Oslo\n,\"Bergen, Norway\"\n"),
            ("a.tsv", "Port\tPort\nid\tname\n1\tOslo\n2\tBergen, Norway\n"),
            ("a.CSV", "Ports;\n\nName;Berths\nOslo;12\nBergen, Norway;7\n"),
        ] {
            assert_eq!(read_word_list(&File::new(name, text)).unwrap(), ["Oslo", "Bergen, Norway"]);
        }
        assert_eq!(
            read_word_list(&File::new("a.txt", b"ok\n\xe9t\xe9")).unwrap_err().line,
            Some(2)
        );
    }
}
