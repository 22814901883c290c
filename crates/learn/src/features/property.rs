//! What a template can ask about one token.

use std::fmt::Write;

use crate::Lexicon;
use crate::sentence::is_capitalised;

/// The spelling of a token that a [`View`] starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Exact,
    Lower,
    /// Lower case, with every digit as `0`.
    Norm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum View {
    Constant,
    Whole,
    Prefix(u8),
    Suffix(u8),
    /// Character classes, with at most this many alike in a row.
    Shape(u8),
    Case,
    Length,
    IsCapitalised,
    IsTitle,
    IsUpper,
    IsDigit,
    HasDigit,
    HasHyphen,
    /// An index into the lexicon columns that the templates name.
    Lexicon(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Property {
    pub form: Form,
    pub view: View,
}

impl Form {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "lower" => Some(Self::Lower),
            "norm" => Some(Self::Norm),
            _ => None,
        }
    }
}

impl View {
    pub fn named(name: &str) -> Option<Self> {
        let sized = |stem| name.strip_prefix(stem)?.parse().ok().filter(|&size| size > 0);
        Some(match name {
            "shape" => Self::Shape(1),
            "longshape" => Self::Shape(4),
            "case" => Self::Case,
            "length" => Self::Length,
            "iscap" => Self::IsCapitalised,
            "istitle" => Self::IsTitle,
            "isupper" => Self::IsUpper,
            "isdigit" => Self::IsDigit,
            "hasdigit" => Self::HasDigit,
            "hashyphen" => Self::HasHyphen,
            _ => return sized("prefix").map(Self::Prefix).or(sized("suffix").map(Self::Suffix)),
        })
    }
}

/// Works out the properties of one token after another, without allocating.
#[derive(Debug, Default)]
pub(crate) struct Speller {
    lower: String,
    norm: String,
    scratch: String,
}

impl Speller {
    /// Calls `visit` with the text of each of `properties`. `lexicon` comes with the index of each
    /// column that the templates name.
    pub fn spell(
        &mut self,
        token: &str,
        properties: &[Property],
        lexicon: Option<(&Lexicon, &[usize])>,
        mut visit: impl FnMut(&str),
    ) {
        self.lower.clear();
        if token.is_ascii() {
            self.lower.push_str(token);
            self.lower.make_ascii_lowercase();
        } else {
            self.lower.extend(token.chars().flat_map(char::to_lowercase));
        }
        let has_digit = token.contains(char::is_numeric);
        if has_digit {
            self.norm.clear();
            self.norm.extend(self.lower.chars().map(|c| if c.is_numeric() { '0' } else { c }));
        }
        let entry = lexicon
            .and_then(|(lexicon, columns)| Some((lexicon, columns, lexicon.row(&self.lower)?)));
        let flag = |holds| if holds { "true" } else { "false" };
        for property in properties {
            let text = match property.form {
                Form::Exact => token,
                Form::Norm if has_digit => &self.norm,
                Form::Lower | Form::Norm => &self.lower,
            };
            visit(match property.view {
                View::Constant => "",
                View::Whole => text,
                View::Prefix(size) => {
                    text.char_indices().nth(size.into()).map_or(text, |(end, _)| &text[..end])
                }
                View::Suffix(size) => {
                    let start = text.char_indices().nth_back(usize::from(size) - 1);
                    start.map_or(text, |(start, _)| &text[start..])
                }
                View::Shape(repeats) => shape(text, repeats, &mut self.scratch),
                View::Case => case(text),
                View::Length => {
                    self.scratch.clear();
                    write!(self.scratch, "{}", text.chars().take(12).count())
                        .expect("a string grows");
                    &self.scratch
                }
                View::IsCapitalised => flag(is_capitalised(text)),
                View::IsTitle => flag(is_title(text)),
                View::IsUpper => {
                    flag(text.contains(char::is_uppercase) && !text.contains(char::is_lowercase))
                }
                View::IsDigit => flag(has_digit && text.chars().all(char::is_numeric)),
                View::HasDigit => flag(has_digit),
                View::HasHyphen => flag(text.contains(['-', '\u{2010}', '\u{2011}'])),
                View::Lexicon(index) => {
                    entry.map_or("", |(lexicon, columns, row)| lexicon.value(row, columns[index]))
                }
            });
        }
    }
}

/// Character classes, with at most some alike in a row: `Xx-d` for `Apollo-11`.
pub fn shape<'a>(text: &str, most_repeats: u8, shape: &'a mut String) -> &'a str {
    shape.clear();
    let (mut previous, mut repeats) = (None, 0);
    for class in text.chars().map(class) {
        if previous != Some(class) {
            (previous, repeats) = (Some(class), 0);
        }
        if repeats < most_repeats {
            shape.push(class);
            repeats += 1;
        }
    }
    shape
}

fn class(character: char) -> char {
    match character {
        c if c.is_lowercase() => 'x',
        c if c.is_uppercase() => 'X',
        c if c.is_numeric() => 'd',
        '\u{3041}'..='\u{309f}' => 'h',
        '\u{30a1}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => 'k',
        '\u{3005}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => 'c',
        c if c.is_alphabetic() => 'a',
        c => c,
    }
}

/// How a word uses capitals.
pub fn case(text: &str) -> &'static str {
    let capitals = text.chars().filter(|c| c.is_uppercase()).count();
    match (capitals, text.contains(char::is_lowercase)) {
        (0, true) => "lower",
        (0, false) if text.contains(char::is_numeric) => "digit",
        (0, false) => "none",
        (1, _) if is_capitalised(text) => "title",
        (_, false) => "upper",
        (_, true) => "mixed",
    }
}

/// As Python's `str.istitle`: each stretch of cased letters is one capital and then small ones.
fn is_title(text: &str) -> bool {
    let mut after_cased = false;
    for character in text.chars() {
        let (upper, lower) = (character.is_uppercase(), character.is_lowercase());
        if (upper && after_cased) || (lower && !after_cased) {
            return false;
        }
        after_cased = upper || lower;
    }
    text.contains(char::is_uppercase)
}
