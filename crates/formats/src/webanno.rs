//! WebAnno TSV 3, as INCEpTION writes it: a file a document, with offsets in UTF-16 units.

mod read;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;

const SIGNATURE: &str = "#FORMAT=WebAnno TSV 3";

pub(crate) fn resembles(sample: &str) -> bool {
    sample.lines().take(5).any(|line| line.trim_start_matches([' ', '"']).starts_with(SIGNATURE))
}

/// Control characters that have a letter.
const LETTERS: [(char, char); 5] =
    [('\t', 't'), ('\n', 'n'), ('\r', 'r'), ('\u{c}', 'f'), ('\u{8}', 'b')];

/// Escapes a line of `#Text=`, or with `is_value` a token or a label.
fn escape(text: &str, is_value: bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let letter = LETTERS.iter().find(|&&(control, _)| control == c).map(|&(_, letter)| letter);
        let is_special = is_value && ("[]|_;*".contains(c) || text[at..].starts_with("->"));
        if letter.is_some() || is_special || c == '\\' {
            out.push('\\');
        }
        out.push(letter.unwrap_or(c));
    }
    out
}

fn unescape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let plain = |next: char| match LETTERS.iter().find(|&&(_, letter)| letter == next) {
            Some(&(control, _)) => Ok(control),
            None if "\\[]|_;*-".contains(next) || next.is_ascii_control() => Ok(next),
            None => Err(next),
        };
        out.push(if c == '\\' { chars.next_if_map(plain).unwrap_or(c) } else { c });
    }
    out
}
