//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

pub struct Sheet(csv::Writer<Vec<u8>>);

impl Default for Sheet {
    fn default() -> Self {
        // Excel takes a file for UTF-8 only if it has a byte-order mark.
        let start = "\u{feff}".as_bytes().to_vec();
        Self(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start))
    }
}

impl Sheet {
    /// Adds a row of text and then of numbers. A number that is not finite is left blank.
    ///
    /// # Panics
    /// If the row is not as wide as the first.
    pub fn row(&mut self, texts: &[&str], numbers: &[f64]) {
        let texts = texts.iter().map(|text| defused(text));
        let numbers = numbers
            .iter()
            .map(|number| if number.is_finite() { number.to_string().into() } else { "".into() });
        for cell in texts.chain(numbers) {
            self.0.write_field(cell.as_bytes()).expect("memory takes any write");
        }
        self.0.write_record(None::<&[u8]>).expect("rows are of one width");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("memory takes any write")
    }
}

/// Puts an apostrophe before what a spreadsheet would run as a formula.
fn defused(cell: &str) -> Cow<'_, str> {
    let starts = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    if cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(starts) {
        return format!("'{cell}").into();
    }
    cell.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let mut sheet = Sheet::default();
        sheet.row(&["=1+1", "a,b"], &[-0.5, 3.0, f64::NAN]);
        assert_eq!(sheet.into_bytes(), "\u{feff}'=1+1,\"a,b\",-0.5,3,\r\n".as_bytes());
    }
}
