//! The sentences of Japanese and Chinese, whose stops need no space after them.
//!
//! A stop inside brackets or quotation marks ends nothing, so a quotation stays in its sentence.

use std::ops::Range;

use super::is_grapheme_edge;
use crate::segment::{Gap, is_line_break};

const OPENING: &str = "「『（(【〈《〔［“‘｢〝";
const CLOSING: &str = "」』）)】〉》〕］”’｣〟";
/// A bracket that is not closed within this many characters is taken to be stray.
const LONGEST_QUOTATION: usize = 200;
/// A sentence that shows no end is broken after this many bytes.
const LONGEST_SENTENCE: usize = 3_000;
/// The widths at which text is wrapped, in half-width columns.
const WRAPS: Range<usize> = 50..101;

/// What ties a quotation, or a name that ends in `!`, to the words after it.
const LINKS: &str = "と って っと の を が は も に で や へ から など なんて みたい だ 、 ， , ・";
/// These only look like [`LINKS`].
const OPENERS: &str = "とても とっても ところ とにかく とりあえず とき とうとう ともかく とはいえ となり \
    のど のんびり がんば はい はじめ はっきり はやく はず もう もし もっと もちろん もともと もの \
    でも では です でき やは やっ やが やめ やば やれ へえ へー だから だが だけど だって だれ だめ だい だと";

/// The ranges of the sentences, which start with no white space.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = Gap::at(text, 0).end;
    std::iter::from_fn(move || {
        let sentence = start..(start < text.len()).then(|| sentence_end(text, start))?;
        start = Gap::at(text, sentence.end).end;
        Some(sentence)
    })
}

fn sentence_end(text: &str, start: usize) -> usize {
    let mut at = start;
    while let Some(c) = text[at..].chars().next() {
        let (before, after) = (&text[start..at], at + c.len_utf8());
        let (next, ends) = if is_line_break(c) {
            let gap = Gap::at(text, at);
            if gap.line_breaks > 1 || !is_wrapped(text, at, gap.end) {
                return at;
            }
            (gap.end, false)
        } else if is_stop(c, before, &text[after..]) {
            let near = &text[after..text.floor_char_boundary(after + LONGEST_SENTENCE)];
            let end = after + near.len() - near.trim_start_matches(trails_stop).len();
            let is_full_stop = text[at..end].contains(['。', '｡', '．', '.']);
            (end, is_full_stop || !links(&text[end..]))
        } else if let Some(end) = (c == '.').then(|| latin_end(text, start, at)).flatten() {
            (end, true)
        } else if let Some(end) = quotation_end(text, c, after) {
            (end, stands_alone(before, &text[at..end], &text[end..]))
        } else {
            (after, false)
        };
        at = next;
        if (ends || at - start >= LONGEST_SENTENCE) && is_grapheme_edge(text, at) {
            break;
        }
    }
    at
}

fn is_stop(c: char, before: &str, after: &str) -> bool {
    let is_latin =
        |c: char| c.is_ascii_alphanumeric() || matches!(c, '０'..='ｚ') && c.is_alphanumeric();
    match c {
        '。' | '｡' | '！' | '？' | '‼' | '⁇'..='⁉' => true,
        // Not inside an address.
        '!' | '?' => {
            !(before.ends_with(|c: char| c.is_ascii_graphic()) && after.starts_with(is_latin))
        }
        // Not in a number, an initial or a row of dots.
        '．' => !before.ends_with(is_latin) && !before.is_empty(),
        '.' => {
            before.ends_with(|c: char| !c.is_ascii() && !is_latin(c))
                && after.chars().next().is_none_or(char::is_whitespace)
        }
        _ => false,
    }
}

/// Where the sentence from `start` ends, if the English rules end some Latin words at this period.
fn latin_end(text: &str, start: usize, period: usize) -> Option<usize> {
    /// Those rules look no further than this many bytes from a period.
    const REACH: usize = 64;
    let is_mark = |c| "\"')]”’".contains(c);
    text[period + 1..].trim_start_matches(is_mark).starts_with(char::is_whitespace).then_some(())?;
    let near = start.max(text.ceil_char_boundary(period.saturating_sub(REACH)));
    let words = text[near..period].rsplit(|c| c >= '\u{3000}').next()?;
    let from = period - words.len();
    // One word after Japanese text is a name or an abbreviation.
    if from > start && !words.trim().contains(' ') {
        return None;
    }
    let sentences = crate::segment(&text[from..text.floor_char_boundary(period + REACH)]);
    let mut ends = sentences.filter_map(|tokens| Some(from + usize::from(tokens.last()?.end())));
    let end = ends.find(|&end| end > period)?;
    let is_here = !text[period..end].contains(char::is_alphanumeric);
    (is_here && !links(text[end..].trim_start())).then_some(end)
}

fn trails_stop(c: char) -> bool {
    "。｡．！？!?‼⁇⁈⁉…‥♪\u{fe0f}\u{200d}".contains(c) || CLOSING.contains(c) || crate::is_emoji(c)
}

fn links(next: &str) -> bool {
    let starts = |words: &str| words.split(' ').any(|word| next.starts_with(word));
    starts(LINKS) && !starts(OPENERS)
}

/// Where the bracket that `opening` needs ends, if it comes soon and in the same paragraph.
fn quotation_end(text: &str, opening: char, from: usize) -> Option<usize> {
    if opening.is_alphanumeric() {
        return None;
    }
    let (_, closing) = OPENING.chars().zip(CLOSING.chars()).find(|pair| pair.0 == opening)?;
    let mut depth = 1;
    for (offset, c) in text[from..].char_indices().take(LONGEST_QUOTATION) {
        depth += i32::from(c == opening) - i32::from(c == closing);
        if depth == 0 {
            return Some(from + offset + c.len_utf8());
        }
        if is_line_break(c) {
            let gap = Gap::at(text, from + offset);
            let is_mid_speech = text[..from + offset].trim_end().ends_with(['。', '！', '？']);
            let goes_on = (is_mid_speech && matches!(opening, '「' | '『'))
                || is_wrapped(text, from + offset, gap.end);
            if gap.line_breaks > 1 || !goes_on {
                return None;
            }
        }
    }
    None
}

/// Whether the sentence ends with a quotation, as a line of dialogue does.
fn stands_alone(before: &str, quotation: &str, next: &str) -> bool {
    let inner = quotation.trim_end_matches(|c| CLOSING.contains(c));
    let is_speech = before.is_empty() || before.ends_with(['：', ':']);
    let has_stop =
        inner.ends_with(['。', '｡']) || (is_speech && inner.ends_with(['！', '？', '!', '?']));
    let is_aside = !before.is_empty() && quotation.starts_with(['（', '(']);
    has_stop && !is_aside && !links(next) && !next.starts_with(trails_stop)
}

/// Whether the line that breaks at `at` runs on into the one that starts at `next`.
fn is_wrapped(text: &str, at: usize, next: usize) -> bool {
    let before = text[..at].trim_end_matches('\r');
    if before.ends_with(['、', '，']) {
        return true;
    }
    let mut earlier = before.chars().rev().filter(|&c| c != '\r');
    let (line, previous) = (width(&mut earlier), width(&mut earlier));
    let following = &text[next..];
    let is_as_wide = |other: usize| other.abs_diff(line) <= 2;
    // No line of wrapped text starts with a mark, but an item or a speech does.
    WRAPS.contains(&line)
        && following.starts_with(char::is_alphanumeric)
        && (is_as_wide(previous)
            || is_as_wide(width(&mut following.chars()))
            || following.starts_with(['を', 'ん', 'っ', 'る', 'れ', 'ー']))
}

/// The width of the next line in half-width columns, counted only as far as text is wrapped.
fn width(chars: &mut impl Iterator<Item = char>) -> usize {
    let line = chars.take_while(|&c| !is_line_break(c)).take(WRAPS.end + 3);
    line.map(|c| if c.is_ascii() { 1 } else { 2 }).sum()
}
