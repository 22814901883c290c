//! Where one token ends.

use super::chars::{Class, class, grapheme};

pub(super) enum Kind {
    /// May end in clitics.
    Word,
    /// May end the sentence.
    Stop,
    Whole,
}

/// The end and kind of the token at `start`, which is not white space.
#[inline]
pub(super) fn scan(text: &str, start: usize) -> (usize, Kind) {
    let bytes = text.as_bytes();
    let letters = bytes[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    match bytes[start + letters..] {
        [b' ', ..] => (start + letters, Kind::Word),
        // The last letter may carry a combining mark, so it is read again.
        _ if letters > 0 => word(text, start, start + letters - 1),
        _ => scan_other(text, start),
    }
}

fn scan_other(text: &str, start: usize) -> (usize, Kind) {
    let (first, end) = grapheme(text, start);
    let next = grapheme(text, end).0;
    match class(first) {
        Class::Word if first == '-' && next == '-' => {
            (run_end(text, end, |c| c == '-'), Kind::Whole)
        }
        Class::Word => word(text, start, end),
        Class::Period if next.is_ascii_digit() && !follows_word(text, start) => {
            word(text, start, end)
        }
        Class::Period => (run_end(text, end, |c| c == '.'), Kind::Stop),
        Class::Stop => (end, Kind::Stop),
        Class::Apostrophe if first == '\'' && next == '\'' => (grapheme(text, end).1, Kind::Whole),
        Class::Apostrophe if is_elision(text, end) => word(text, start, end),
        Class::Katakana => (run_end(text, end, |c| class(c) == Class::Katakana), Kind::Whole),
        Class::Single if first == '`' && next == '`' => (grapheme(text, end).1, Kind::Whole),
        _ => (end, Kind::Whole),
    }
}

fn follows_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric)
}

fn run_end(text: &str, mut at: usize, belongs: impl Fn(char) -> bool) -> usize {
    loop {
        let (c, end) = grapheme(text, at);
        if c.is_whitespace() || !belongs(c) {
            return at;
        }
        at = end;
    }
}

/// Whether the apostrophe before `at` stands for left-out letters (`'em`, `'90s`) and so opens no quotation.
fn is_elision(text: &str, at: usize) -> bool {
    const ELIDED: [&str; 14] = [
        "s", "d", "m", "ll", "re", "ve", "n", "em", "tis", "twas", "twill", "twere", "cause", "til",
    ];
    let rest = &text[at..run_end(text, at, char::is_alphanumeric)];
    matches!(rest.as_bytes(), [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0', b's'])
        || ELIDED.iter().any(|elided| elided.eq_ignore_ascii_case(rest))
}

/// Finishes the word that begins at `start` and is known to reach `at`.
fn word(text: &str, start: usize, mut at: usize) -> (usize, Kind) {
    loop {
        let (c, end) = grapheme(text, at);
        let next = || grapheme(text, end).0;
        let inside = match class(c) {
            Class::Word => c != '-' || next() != '-',
            Class::Period
                if text[start..at].eq_ignore_ascii_case("www") && next().is_alphanumeric() =>
            {
                return (url_end(text, end), Kind::Whole);
            }
            Class::Period | Class::Apostrophe => {
                class(next()) == Class::Word && !text[end..].starts_with("--")
            }
            Class::Separator if text[at..].starts_with("://") => {
                return (url_end(text, end), Kind::Whole);
            }
            Class::Separator => next().is_numeric(),
            _ if c == '@' => {
                return domain_end(text, end).map_or((at, Kind::Word), |end| (end, Kind::Whole));
            }
            _ => false,
        };
        if !inside {
            return (at, Kind::Word);
        }
        at = end;
    }
}

/// A URL runs to the next space or quote, less the punctuation of the sentence around it.
fn url_end(text: &str, mut at: usize) -> usize {
    let mut end = at;
    let mut open_brackets = 0_usize;
    loop {
        let (c, next) = grapheme(text, at);
        match c {
            '(' | '[' => open_brackets += 1,
            ')' | ']' if open_brackets > 0 => (open_brackets, end) = (open_brackets - 1, next),
            '.' | ',' | ':' | ';' | '!' | '?' | '\'' | '*' => {}
            '#' | '$' | '%' | '&' | '@' => end = next,
            _ if class(c) == Class::Word => end = next,
            _ => return end,
        }
        at = next;
    }
}

/// The end of an e-mail address's domain, if one starts at `at`.
fn domain_end(text: &str, mut at: usize) -> Option<usize> {
    let mut end = None;
    for labels in 1.. {
        let label_end = run_end(text, at, |c| c == '-' || c.is_alphanumeric());
        if label_end == at {
            break;
        }
        end = (labels > 1).then_some(label_end);
        match grapheme(text, label_end) {
            ('.', next) => at = next,
            _ => break,
        }
    }
    end
}

/// Where the word's last clitic starts: `do|n't`, `she|'ll`, `can|not`, `'t|is`.
#[inline]
pub(super) fn clitic_start(word: &str) -> Option<usize> {
    const FUSED: [&[u8; 5]; 5] = [b"gimme", b"gonna", b"gotta", b"lemme", b"wanna"];
    let bytes = word.as_bytes();
    if !bytes.iter().rev().take(5).all(u8::is_ascii_alphabetic) {
        return apostrophe_clitic_start(word);
    }
    let fused = match bytes.len() {
        5 => FUSED.iter().any(|fused| fused.eq_ignore_ascii_case(bytes)),
        6 => bytes.eq_ignore_ascii_case(b"cannot"),
        _ => false,
    };
    fused.then_some(3)
}

fn apostrophe_clitic_start(word: &str) -> Option<usize> {
    let (before, after) = word.rsplit_once(['\'', '’'])?;
    let is_one_of =
        |clitics: &[&str]| clitics.iter().any(|clitic| clitic.eq_ignore_ascii_case(after));
    let start = if is_one_of(&["s", "m", "d", "ll", "re", "ve"]) {
        before.len()
    } else if is_one_of(&["t"]) && before.ends_with(['n', 'N']) {
        before.len() - 1
    } else if before.is_empty() && is_one_of(&["tis", "twas"]) {
        word.len() - after.len() + 1
    } else if (before.eq_ignore_ascii_case("d") && is_one_of(&["ye"]))
        || (before == "more" && after == "n")
    {
        before.len()
    } else {
        return None;
    };
    // A few characters join the one that follows them into a grapheme.
    let previous = word[..start].char_indices().next_back()?.0;
    (grapheme(word, previous).1 == start).then_some(start)
}
