//! Offsets in a file's unit, to and from ours, which count UTF-8 bytes.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use crate::OffsetUnit;
use crate::problem::quoted;
use crate::read::Given;
use crate::{Choice, Fault};

impl OffsetUnit {
    pub fn title(self) -> String {
        match self {
            Self::CodePoints => t!("format-code-points"),
            Self::Utf16 => t!("format-utf16"),
            Self::Graphemes => t!("format-graphemes"),
            Self::Bytes => t!("format-bytes"),
        }
    }
}

/// Measures one text in one unit.
pub(crate) struct Ruler<'a> {
    text: &'a str,
    /// The byte at which each unit's character starts, and then the text's length. Empty where a
    /// unit is a byte.
    starts: Vec<u32>,
}

impl<'a> Ruler<'a> {
    pub fn new(text: &'a str, unit: OffsetUnit) -> Self {
        let mut starts = Vec::new();
        match unit {
            OffsetUnit::Bytes => return Self { text, starts },
            _ if is_plain(text) => return Self { text, starts },
            OffsetUnit::CodePoints => starts.extend(text.char_indices().map(|(at, _)| at as u32)),
            OffsetUnit::Graphemes => {
                starts.extend(text.grapheme_indices(true).map(|(at, _)| at as u32))
            }
            OffsetUnit::Utf16 => {
                for (at, c) in text.char_indices() {
                    starts.extend(std::iter::repeat_n(at as u32, c.len_utf16()));
                }
            }
        }
        starts.push(text.len() as u32);
        Self { text, starts }
    }

    /// How many units come before a byte.
    pub fn units(&self, byte: impl Into<usize>) -> usize {
        let byte = byte.into();
        if self.starts.is_empty() {
            byte
        } else {
            self.starts.partition_point(|&at| (at as usize) < byte)
        }
    }

    /// `None` past the end, or inside a character.
    pub fn byte(&self, units: usize) -> Option<usize> {
        if self.starts.is_empty() {
            return self.text.is_char_boundary(units).then_some(units);
        }
        let byte = *self.starts.get(units)?;
        (units == 0 || self.starts[units - 1] != byte).then_some(byte as usize)
    }

    /// A span's fragments in bytes, if they are in the text and are what the file says they are.
    pub fn locate(&self, span: &Given) -> Result<Vec<Range<usize>>, Fault> {
        let fault = |message: String| Fault { line: span.line, ..Fault::new(message) };
        let mut ranges = Vec::with_capacity(span.fragments.len());
        for &Range { start, end } in &span.fragments {
            let length = self.units(self.text.len());
            let named =
                || t!("read-span", label = quoted(&span.label), range = format!("{start}–{end}"));
            ranges.push(match (self.byte(start), self.byte(end)) {
                _ if start > end => {
                    return Err(fault(t!("read-span-backwards", span = named())));
                }
                (Some(start), Some(end)) => start..end,
                _ if end > length => {
                    let message =
                        t!("read-span-past-end", span = named(), length = length.to_string());
                    return Err(fault(message).mended_by(Choice::Offsets));
                }
                _ => {
                    let message = t!("read-span-cuts", span = named());
                    return Err(fault(message).mended_by(Choice::Offsets));
                }
            });
        }
        let Some(quote) = &span.quote else { return Ok(ranges) };
        let found = ranges.iter().flat_map(|range| self.text[range.clone()].chars());
        // Tools collapse white space in the quote, and Label Studio writes a line break as `\n`.
        let is_same = |quote: &str| {
            let is_ink = |c: &char| !c.is_whitespace();
            found.clone().filter(is_ink).eq(quote.chars().filter(is_ink))
        };
        if is_same(quote) || is_same(&quote.replace("\\n", "")) {
            return Ok(ranges);
        }
        let (found, quote) = (quoted(&found.take(41).collect::<String>()), quoted(quote));
        let start = span.fragments.first().map_or(0, |range| range.start);
        Err(fault(t!("read-span-misquoted", start = start.to_string(), quote, found)))
    }

    /// How badly some spans fit: nothing if all are in the text, and start and end with words.
    pub fn misfit(&self, spans: &[Given]) -> usize {
        let misfit = |span| match self.locate(span) {
            Ok(ranges) => ranges.into_iter().map(|range| self.ragged_edges(range)).sum(),
            Err(_) => 4,
        };
        spans.iter().map(misfit).sum()
    }

    fn ragged_edges(&self, range: Range<usize>) -> usize {
        let (before, inside, after) =
            (&self.text[..range.start], &self.text[range.clone()], &self.text[range.end..]);
        let is_ragged = |inner: Option<char>, outer: Option<char>| {
            inner.is_none_or(char::is_whitespace)
                || inner.and_then(script).is_some_and(|it| Some(it) == outer.and_then(script))
        };
        let whole = whole_graphemes(self.text, &range);
        usize::from(
            whole.start != range.start
                || is_ragged(inside.chars().next(), before.chars().next_back()),
        ) + usize::from(
            whole.end != range.end || is_ragged(inside.chars().next_back(), after.chars().next()),
        )
    }
}

/// Whether every unit counts a text alike.
pub(crate) fn is_plain(text: &str) -> bool {
    text.is_ascii() && !text.contains('\r')
}

/// Tells apart the runs of letters that words are made of, in unspaced text too.
fn script(c: char) -> Option<u8> {
    match c {
        '\u{3040}'..='\u{309f}' => Some(1),
        '\u{30a1}'..='\u{30ff}' => Some(2),
        _ if is_han(c) => Some(3),
        _ => c.is_alphanumeric().then_some(0),
    }
}

pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// A range, widened to the edges of graphemes.
pub(crate) fn whole_graphemes(text: &str, range: &Range<usize>) -> Range<usize> {
    // The rules can look back without bound, as in a run of flags, so they get only what is near.
    const NEAR: usize = 256;
    let edge = |at: usize, forwards: bool| {
        let from = text.floor_char_boundary(at.saturating_sub(NEAR));
        let near = &text[from..text.ceil_char_boundary(at + NEAR)];
        let mut cursor = GraphemeCursor::new(at - from, near.len(), true);
        let moved = match cursor.is_boundary(near, 0) {
            Ok(false) if forwards => cursor.next_boundary(near, 0),
            Ok(false) => cursor.prev_boundary(near, 0),
            _ => Ok(None),
        };
        moved.ok().flatten().map_or(at, |edge| from + edge)
    };
    edge(range.start, false)..edge(range.end, true)
}
