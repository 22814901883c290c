//! Lists of words: an entry a line, or the first column of a table.

use super::delimited::all_rows;
use super::{Row, TITLE_ROWS};
use crate::decode::{decode, lines};
use crate::read::is_field_name;
use crate::{Fault, File, split_path};

/// The entries of a file, in order.
pub fn read_word_list(file: &File) -> Result<Vec<String>, Fault> {
    let (text, _) = decode(&file.bytes, encoding_rs::UTF_8)
        .map_err(|fault| Fault { message: t!("patterns-list-not-text"), ..fault })?;
    let tidy = |entry: &str| entry.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut entries: Vec<String> = match split_path(&file.name).2.as_str() {
        extension @ ("csv" | "tsv") => {
            let usual = if extension == "csv" { b',' } else { b'\t' };
            let rows: Vec<Row> = all_rows(&text, usual).collect::<Result<_, _>>()?;
            let header =
                rows.iter().take(TITLE_ROWS).position(|row| is_heading(row.cell(0).trim()));
            // In a table of one column, a later “name” or “word” is an entry.
            let header = header.filter(|&row| {
                row == 0 || rows[row].width() > rows[0].width() || rows[row].follows_gap
            });
            rows[header.map_or(0, |row| row + 1)..].iter().map(|row| tidy(row.cell(0))).collect()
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

fn is_heading(cell: &str) -> bool {
    let usual = ["entry", "term", "phrase", "name", "単語", "用語", "名前"];
    is_field_name(cell) || usual.iter().any(|name| name.eq_ignore_ascii_case(cell))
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
