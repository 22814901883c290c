//! Whether a single line break ends a sentence that no stop has ended.
//!
//! It does after a headline or a list item, and does not in hard-wrapped prose. Only the two lines that meet there
//! and the first character of the third are read.

use tagloom_doc::TextRange;

use super::boundary::is_item_number;
use super::chars::{Gap, is_line_break};
use super::words;

/// No text is wrapped wider than this, in characters.
pub(super) const WIDEST_WRAP: usize = 132;
/// A shorter line is seldom the result of wrapping.
const NARROWEST_WRAP: usize = 36;

/// `tokens` is the sentence so far, and the next line's first token starts at `next_start`.
pub(super) fn ends_sentence(text: &str, tokens: &[TextRange], next_start: usize) -> bool {
    let (Some(&first), Some(&last)) = (tokens.first(), tokens.last()) else {
        return false;
    };
    let line = line_before(&text[..last.end().into()]);
    let next = line_after(&text[next_start..]);
    let last_word = &text[last];
    if starts_item(next) {
        return true;
    }
    let is_title =
        words::abbreviation(last_word.trim_end_matches('.')) == Some(words::Abbreviation::Leading);
    if is_title || words::links(last_word) || matches!(last_word, "(" | "[" | "“" | "&" | "$") {
        return false;
    }
    let (width, next_width) = (line.chars().count(), next.chars().count());
    if width > WIDEST_WRAP {
        return true;
    }
    let next_is_prose = next.contains(['.', ',', ';', '?', '!']) || {
        let gap = Gap::at(text, next_start + next.len());
        next_width >= NARROWEST_WRAP
            && gap.line_breaks == 1
            && text[gap.end..].starts_with(char::is_lowercase)
    };
    if next.trim_start_matches(['"', '“', '(']).starts_with(char::is_lowercase) {
        return width < NARROWEST_WRAP
            && !next_is_prose
            && last_word != ","
            && !words::is_capitalised(&text[first]);
    }
    let is_wrapped = usize::from(last.end() - first.start()) > line.len();
    if matches!(last_word, "," | ";" | "--" | "—") {
        // A greeting such as `Dear Mia,` stands alone.
        return !is_wrapped && width < NARROWEST_WRAP && tokens.len() <= 4;
    }
    let opens = words::opens_sentence(next) && words::first_word(next) != "I";
    if opens || next_width > WIDEST_WRAP || (last_word == ":" && width < NARROWEST_WRAP) {
        return true;
    }
    // Wrapping moves a word down only when it does not fit, so a wrapped line is about as long as the next.
    let next_word_width = next.chars().take_while(|c| !c.is_whitespace()).count();
    let is_full = (width + 1 + next_word_width) * 8 >= next_width * 7;
    let breaks_name =
        words::is_capitalised(last_word) && words::is_capitalised(next) && !is_title_case(line);
    let continues = if width >= NARROWEST_WRAP {
        is_wrapped || (is_full && next_is_prose && !is_title_case(line))
    } else {
        is_full && breaks_name && (next_is_prose || !words::is_capitalised(line))
    };
    !continues
}

/// The line that `text` ends with, cut short once it is too wide to be wrapped.
fn line_before(text: &str) -> &str {
    let chars = text.chars().rev().take(WIDEST_WRAP + 1).take_while(|&c| !is_line_break(c));
    text[text.len() - chars.map(char::len_utf8).sum::<usize>()..].trim_start()
}

/// The line that `text` starts with, cut short likewise.
fn line_after(text: &str) -> &str {
    let chars = text.chars().take(WIDEST_WRAP + 1).take_while(|&c| !is_line_break(c));
    &text[..chars.map(char::len_utf8).sum()]
}

/// Whether the line starts with a bullet, an item's number or a heading's mark.
fn starts_item(line: &str) -> bool {
    let marker = line.split_once([' ', '\t']).map_or("", |(marker, _)| marker);
    line.starts_with(['•', '◦', '▪', '‣', '●'])
        || matches!(marker, "-" | "*" | "+" | "·" | "#" | "##" | "###" | "####")
        || marker.strip_suffix(['.', ')']).is_some_and(is_item_number)
}

/// Whether only short words, such as `of` and `the`, lack a capital, and the first has one.
fn is_title_case(line: &str) -> bool {
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    !is_lower(line) && !line.split(' ').any(|word| word.len() > 3 && is_lower(word))
}
