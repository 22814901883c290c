//! Letter hints: short codes that name each word of a sentence.

const LETTERS: usize = 26;

/// How many letters each hint has in a sentence of `len` tokens. All have the same, so none is the
/// start of another.
fn width(len: usize) -> u32 {
    len.saturating_sub(1).checked_ilog(LETTERS).unwrap_or(0) + 1
}

/// ```
/// assert_eq!(tagloom_editor::hints::hint(25, 26), "z");
/// assert_eq!(tagloom_editor::hints::hint(26, 27), "ba");
/// ```
pub fn hint(token: usize, len: usize) -> String {
    (0..width(len))
        .rev()
        .map(|place| char::from(b'a' + (token / LETTERS.pow(place) % LETTERS) as u8))
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Token(usize),
    /// More letters are needed.
    Partial,
    None,
}

pub fn find(typed: &str, len: usize) -> Match {
    match (0..len).find(|&token| hint(token, len).starts_with(typed)) {
        Some(token) if typed.len() == width(len) as usize => Match::Token(token),
        Some(_) => Match::Partial,
        None => Match::None,
    }
}
