//! What a character means to the tokeniser.

use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Space,
    /// Part of a word wherever it stands: letters, digits, hyphens, slashes.
    Word,
    Period,
    Apostrophe,
    /// A comma or colon, which stays inside a number.
    Separator,
    /// Ends a sentence, or may.
    Stop,
    /// Runs of these are one token.
    Katakana,
    /// A token by itself.
    Single,
}

pub(super) fn class(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Class::Word,
        '.' => Class::Period,
        '\'' | '’' => Class::Apostrophe,
        ',' | ':' => Class::Separator,
        '!' | '?' | '…' | '‼' | '⁇'..='⁉' | '؟' | '۔' | '।' | '॥' | '።' | '։' => {
            Class::Stop
        }
        '"' | '#'..='&' | '('..='*' | ';' | '<' | '>' | '@' | '[' | ']' | '`' | '{' | '}' => {
            Class::Single
        }
        _ if c.is_whitespace() => Class::Space,
        _ if c.is_ascii() => Class::Word,
        _ if is_wide_stop(c) => Class::Stop,
        // Soft and true hyphens, the en dash, the minus and degree signs, primes and invisible characters.
        '\u{ad}'
        | '‐'
        | '‑'
        | '–'
        | '−'
        | '°'
        | '′'
        | '″'
        | '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{feff}' => Class::Word,
        'ァ'..='ヺ' | 'ー' | 'ｦ'..='ﾟ' => Class::Katakana,
        // Hiragana and ideographs are written without spaces, so a token each lets any span be marked.
        'ぁ'..='ゟ'
        | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}' => Class::Single,
        _ if c.is_alphanumeric() => Class::Word,
        _ => Class::Single,
    }
}

/// The stops of Chinese and Japanese, which need no space after them.
pub(super) fn is_wide_stop(c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '｡')
}

/// Whether `c` is in the blocks of emoji, dingbats and other pictographs.
pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}')
}

/// The first character of the grapheme at `at`, and where the grapheme ends. The end of the text reads as a space.
#[inline]
pub(super) fn grapheme(text: &str, at: usize) -> (char, usize) {
    match text.as_bytes()[at..] {
        [] => (' ', at),
        [first @ ..0x80] | [first @ ..0x80, ..0x80, ..] => (first.into(), at + 1),
        _ => wide_grapheme(text, at),
    }
}

fn wide_grapheme(text: &str, at: usize) -> (char, usize) {
    // Latin, Greek and Cyrillic letters and common punctuation never join each other, which spares the full rules.
    let stands_alone = |c| matches!(c, ..'\u{300}' | '\u{370}'..'\u{483}' | '‐'..='‧');
    let mut chars = text[at..].chars();
    let first = chars.next().unwrap_or(' ');
    if stands_alone(first) && chars.next().is_none_or(stands_alone) {
        return (first, at + first.len_utf8());
    }
    let cluster = text[at..].graphemes(true).next().unwrap_or_default();
    let before_space = cluster.split(char::is_whitespace).next().unwrap_or_default();
    (first, at + before_space.len().max(first.len_utf8()))
}

/// A run of white space, which may be empty.
pub(crate) struct Gap {
    pub end: usize,
    pub line_breaks: usize,
}

impl Gap {
    #[inline]
    pub fn at(text: &str, start: usize) -> Self {
        if let [b' ', b'!'..=b'~', ..] = text.as_bytes()[start..] {
            return Self { end: start + 1, line_breaks: 0 };
        }
        let mut gap = Self { end: start, line_breaks: 0 };
        for c in text[start..].chars().take_while(|c| c.is_whitespace()) {
            gap.end += c.len_utf8();
            gap.line_breaks += match c {
                '\r' if text[gap.end..].starts_with('\n') => 0,
                '\u{c}' | '\u{2029}' => 2,
                _ => usize::from(is_line_break(c)),
            };
        }
        gap
    }
}

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
