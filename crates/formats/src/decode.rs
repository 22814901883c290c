//! Bytes to text, and text to lines.

use std::borrow::Cow;

use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::limits::SAMPLE_BYTES;
use crate::problem::quoted;
use crate::{Choice, Fault};

/// The encoding with this WHATWG label, or UTF-8.
pub(crate) fn encoding(label: Option<&str>) -> Result<&'static Encoding, Fault> {
    let Some(label) = label else { return Ok(UTF_8) };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Fault::fatal(t!("read-unknown-encoding", name = quoted(label))).mended_by(Choice::Encoding)
    })
}

/// Decodes as the byte-order mark says, or else as `fallback`. Gives the encoding's name too.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    fallback: &'static Encoding,
) -> Result<(Cow<'a, str>, &'static str), Fault> {
    let (text, used, malformed) = fallback.decode(bytes);
    check(&text, used, malformed)?;
    Ok((text, used.name()))
}

/// Decodes a file that comes in pieces.
pub struct TextDecoder(Decoder);

impl TextDecoder {
    pub fn new(label: Option<&str>) -> Result<Self, Fault> {
        Ok(Self(encoding(label)?.new_decoder()))
    }

    /// Appends to `text`, whose lines a fault counts.
    pub fn push(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> Result<(), Fault> {
        text.reserve(self.0.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, _, malformed) = self.0.decode_to_string(bytes, text, is_last);
        check(text, self.0.encoding(), malformed)
    }
}

/// Refuses what is not text, or not in the encoding that it was read in.
fn check(text: &str, used: &'static Encoding, malformed: bool) -> Result<(), Fault> {
    if text.starts_with("%PDF-") {
        return Err(Fault::new(t!("read-pdf")));
    }
    if text.starts_with("{\\rtf") {
        return Err(Fault::new(t!("read-rtf")));
    }
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let message = t!("read-binary");
        return Err(Fault::new(message).mended_by(Choice::Encoding));
    }
    if malformed {
        let before = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(undecodable(used).at(line_of(text, before)));
    }
    Ok(())
}

fn undecodable(tried: &'static Encoding) -> Fault {
    Fault::new(t!("read-undecodable", encoding = tried.name())).mended_by(Choice::Encoding)
}

/// The line, from 1, that a byte is on.
pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

/// The lines with their numbers, from 1. They end in LF, CRLF or, in a text with no LF, CR.
pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines { rest: Some(text), end: if text.contains('\n') { b'\n' } else { b'\r' }, passed: 0 }
}

#[derive(Clone)]
pub(crate) struct Lines<'a> {
    /// `None` after the last line, which may be empty.
    rest: Option<&'a str>,
    end: u8,
    passed: usize,
}

impl<'a> Lines<'a> {
    pub fn rest(&self) -> &'a str {
        self.rest.unwrap_or_default()
    }

    /// Passes over some whole lines of [`Self::rest`], and gives the number of the first.
    pub fn pass(&mut self, bytes: usize, lines: usize) -> usize {
        self.rest = Some(&self.rest()[bytes..]);
        self.passed += lines;
        self.passed + 1 - lines
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest?;
        let end = memchr::memchr(self.end, rest.as_bytes()).unwrap_or(rest.len());
        (self.rest, self.passed) = (rest.get(end + 1..), self.passed + 1);
        Some((self.passed, rest[..end].trim_end_matches('\r')))
    }
}

/// What is inside the Markdown fence that is around all of a text, as it is when data was copied
/// from a chat or a README, and how many lines come before that.
pub(crate) fn unfenced(text: &str) -> Option<(&str, usize)> {
    let (_, rest) = text.trim().strip_prefix("```")?.split_once('\n')?;
    let inner = rest.strip_suffix("```")?.trim_end_matches('`');
    let is_one_block = inner.ends_with('\n') && !inner.contains("\n```");
    is_one_block.then(|| (inner, line_of(text, range_in(text, inner).start) - 1))
}

/// The whole lines at the start of a text that guesses are made from.
pub(crate) fn sample(text: &str) -> &str {
    if text.len() <= SAMPLE_BYTES {
        return text;
    }
    let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    head.rfind(['\n', '\r']).map_or(head, |end| &head[..end])
}

/// Where `part`, which is a slice of `whole`, lies in it.
pub(crate) fn range_in(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
