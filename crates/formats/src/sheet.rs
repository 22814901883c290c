//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use tagloom_doc::TextRange;

/// The most of a sentence that is quoted beside each of its spans.
const CONTEXT_BYTES: usize = 1_000;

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

    /// A span's sentence, or of a long one the part around the span's start.
    pub fn context(text: &str, sentence: TextRange, span: TextRange) -> &str {
        let (own, at) = (&text[sentence], usize::from(span.start() - sentence.start()));
        let last_start = own.len().saturating_sub(CONTEXT_BYTES);
        let start = own.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES / 2).min(last_start));
        &own[start..own.floor_char_boundary(start + CONTEXT_BYTES)]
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
    fn the_context_of_a_long_sentence_holds_its_span() {
        let text = ["あ".repeat(900), "Oslo".into(), "い".repeat(900)].concat();
        let context = |at| {
            Sheet::context(
                &text,
                tagloom_doc::text_range(0..text.len()),
                tagloom_doc::text_range(at..at + 3),
            )
        };
        assert!(context(2700).contains("あOsloい") && context(2700).len() <= CONTEXT_BYTES);
        assert_eq!([0, text.len() - 3].map(context), ["あ".repeat(333), "い".repeat(333)]);
    }

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let mut sheet = Sheet::default();
        sheet.row(&["=1+1", "a,b"], &[-0.5, 3.0, f64::NAN]);
        assert_eq!(sheet.into_bytes(), "\u{feff}'=1+1,\"a,b\",-0.5,3,\r\n".as_bytes());
    }
}
