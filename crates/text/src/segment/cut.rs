//! Where to cut a stream into pieces that are segmented apart.

use unicode_segmentation::UnicodeSegmentation;

use super::chars::{Gap, is_line_break, is_wide_stop};
use super::lines::WIDEST_WRAP;
use super::segment;

/// No rule reads further than this many bytes along a line.
const REACH: usize = (WIDEST_WRAP + 1) * char::MAX_LEN_UTF8;

/// The last place where `buffer` can be cut so that segmenting the two parts apart changes nothing, whatever text
/// comes after the buffer. The buffer starts at the start of the text or at an earlier cut.
///
/// The last blank line is taken if there is one. `None` means read more, or past some size use [`forced_cut`].
pub fn last_cut(buffer: &str) -> Option<usize> {
    after_last_blank_line(buffer).or_else(|| last_settled_sentence_start(buffer))
}

/// Where to cut a buffer that has no [`last_cut`] and may grow no more: before its last word, or failing that its last
/// grapheme. A sentence ends there. The result is above zero unless the buffer is empty.
pub fn forced_cut(buffer: &str) -> usize {
    let before_word = buffer.trim_end_matches(|c: char| !c.is_whitespace()).len();
    let before_grapheme = buffer.grapheme_indices(true).next_back().map_or(0, |(at, _)| at);
    [before_word, before_grapheme].into_iter().find(|&at| at > 0).unwrap_or(buffer.len())
}

pub(crate) fn after_last_blank_line(buffer: &str) -> Option<usize> {
    let mut rest = buffer;
    loop {
        let line_break = rest.rfind('\n')?;
        rest = rest[..line_break].trim_end();
        if Gap::at(&buffer[..=line_break], rest.len()).line_breaks > 1 {
            return Some(line_break + 1);
        }
    }
}

/// The last start of a sentence that no rule looks across, and that text after the buffer cannot move.
fn last_settled_sentence_start(buffer: &str) -> Option<usize> {
    // The last word may be unfinished, and the rules for the words before it look ahead.
    let settled =
        buffer.rfind(|c: char| c.is_whitespace() || is_wide_stop(c))?.checked_sub(2 * REACH)?;
    let mut previous_end = None;
    let mut last_cut = None;
    for tokens in segment(buffer).take_while(|tokens| usize::from(tokens[0].start()) <= settled) {
        let start = tokens[0].start().into();
        last_cut = previous_end.and_then(|end| cut_between(buffer, end, start)).or(last_cut);
        // The end of a text would split the period off an abbreviation among the last tokens.
        let mut ending = tokens.iter().rev().map(|&token| &buffer[token]);
        let last_word =
            ending.find(|token| token.len() > 1 && token.contains(char::is_alphanumeric));
        let is_stable = !last_word.is_some_and(|word| word.ends_with('.'));
        previous_end = tokens.last().filter(|_| is_stable).map(|token| token.end().into());
    }
    last_cut
}

/// A cut between the sentence that ends at `end` and the one that starts at `start`.
fn cut_between(buffer: &str, end: usize, start: usize) -> Option<usize> {
    if let Some(line_break) = buffer[end..start].rfind('\n') {
        return (!buffer[start..].starts_with(char::is_lowercase)).then_some(end + line_break + 1);
    }
    // Near a line break, a cut would change the width of a line that the rules measure.
    let nearby = buffer.floor_char_boundary(end.saturating_sub(REACH))
        ..buffer.ceil_char_boundary(start + REACH);
    let in_word =
        end == start && buffer[..end].ends_with(|c: char| c.is_ascii() || c.is_alphanumeric());
    (!in_word && !buffer[nearby].contains(is_line_break)).then_some(start)
}
