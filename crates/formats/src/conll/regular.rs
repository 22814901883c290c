//! The quick way through the usual sentence, in which every row is a word and then known tags.
//!
//! A file has many words but few ways for a row to end, so each ending is parsed only once. Any
//! sentence with something else in it is left to the general reader, which gives the same result.

use rustc_hash::FxHashMap;
use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{LabelId, Layer, Offset, Origin, Sentence, TextRange, text_range};

use super::layout::{Line, is_placeholder};
use super::{Column, ConllLayout, DOCUMENT_MARK, tags};
use crate::read::{Assembler, LONGEST_WHOLE, Spans, is_unspaced};
use crate::{Fault, Reader};

const SPAN_COLUMNS: [(Column, Layer); 2] =
    [(Column::Chunk, Layer::Chunk), (Column::Entity, Layer::Entity)];
/// Multiplies a byte into all eight of a number.
const EACH: u64 = u64::MAX / 255;

/// What follows a row's word, with its line break and then zeros. Longer ones are rare.
type Ending = (u64, u64, u64, u64);

#[derive(Clone, Copy)]
struct Tags {
    pos: Option<LabelId>,
    /// For each of [`SPAN_COLUMNS`].
    spans: [Tag<LabelId>; 2],
}

pub(super) struct Regular<'a> {
    layout: &'a ConllLayout,
    endings: FxHashMap<Ending, Tags>,
    /// The sentence that was scanned last, with a space after each word.
    text: Vec<u8>,
    rows: Vec<(TextRange, Tags)>,
    spans: [Spans; 2],
}

impl<'a> Regular<'a> {
    /// `None` for a layout that has no such sentences.
    pub fn new(layout: &'a ConllLayout, reader: &Reader) -> Option<Self> {
        let [Column::Word, tags @ ..] = &layout.columns[..] else { return None };
        let kinds = [Column::Pos, Column::Chunk, Column::Entity];
        let distinct = kinds.iter().filter(|kind| tags.contains(kind)).count();
        let fits =
            distinct == tags.len().max(1) && !layout.space_rows && reader.options.scheme.is_none();
        let (endings, text, rows, spans) = Default::default();
        fits.then_some(Self { layout, endings, text, rows, spans })
    }

    /// Scans the sentence that `text` starts with, and says how many bytes and lines it has.
    pub fn scan(&mut self, text: &str, reader: &Reader) -> Option<(usize, usize)> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        self.text.clear();
        self.rows.clear();
        while !matches!(bytes[at..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            let start = self.text.len();
            let length = copy_word(&bytes[at..], &mut self.text)?;
            let is_plain =
                matches!(bytes[at], b'.'..=b'~') || is_whole_word(&text[at..at + length]);
            if !is_plain || self.rows.len() == LONGEST_WHOLE {
                return None;
            }
            at += length;
            let (ending, rest) = ending(&bytes[at..])?;
            let tags = match self.endings.get(&ending) {
                Some(&tags) => tags,
                None => self.learn(ending, &text[at..at + rest - 1], reader)?,
            };
            self.rows.push((text_range(start..start + length), tags));
            at += rest;
        }
        for (column, spans) in self.spans.iter_mut().enumerate() {
            spans.clear();
            iob::decode_into(self.rows.iter().map(|row| row.1.spans[column]), spans);
            let is_stray = |(tokens, _): &(std::ops::Range<usize>, _)| matches!(self.rows[tokens.start].1.spans[column], Tag::Inside(prefix, _) if prefix.continues());
            // That gets a note.
            if tags::marks_starts(self.layout.scheme) && spans.iter().any(is_stray) {
                return None;
            }
        }
        (at > 0).then_some((at, self.rows.len()))
    }

    #[cold]
    fn learn(&mut self, ending: Ending, written: &str, reader: &Reader) -> Option<Tags> {
        // With a word that would make a header of any row that can be one.
        let (line, mut cells) = (format!("word{}", written.trim_end_matches('\r')), Vec::new());
        let is_token = matches!(self.layout.split(&line, &mut cells), Line::Token);
        if !is_token || cells.len() != self.layout.columns.len() || cells[0] != "word" {
            return None;
        }
        let cell = |wanted| Some(cells[self.layout.columns.iter().position(|&it| it == wanted)?]);
        let mut tags = Tags { pos: None, spans: [Tag::Outside; 2] };
        if let Some(name) = cell(Column::Pos).filter(|name| !is_placeholder(name)) {
            tags.pos = Some(reader.known_label(Layer::Pos.into(), name)?);
        }
        for (tag, (column, layer)) in tags.spans.iter_mut().zip(SPAN_COLUMNS) {
            if let Tag::Inside(prefix, name) =
                cell(column).map_or(Some(Tag::Outside), tags::parse)?
            {
                *tag = Tag::Inside(prefix, reader.known_label(layer.into(), name)?);
            }
        }
        self.endings.insert(ending, tags);
        Some(tags)
    }

    /// Adds the sentence that was scanned last, which starts at `line`.
    pub fn add(
        &mut self,
        reader: &mut Reader,
        assembler: &mut Assembler,
        line: usize,
    ) -> Result<(), Fault> {
        let text = str::from_utf8(&self.text[..self.text.len() - 1]).expect("words end at ASCII");
        let gold = reader.gold();
        assembler.add_whole(reader, line, text, |start: Offset| {
            let mut sentence = Sentence::new(self.rows.iter().map(|row| row.0 + start));
            if self.rows.iter().any(|row| row.1.pos.is_some()) {
                sentence.set_pos(self.rows.iter().map(|row| row.1.pos), Origin::Import);
                sentence.status[Layer::Pos] = gold;
            }
            for (spans, (column, layer)) in self.spans.iter().zip(SPAN_COLUMNS) {
                if self.layout.columns.contains(&column) {
                    sentence.set_spans(layer, spans.iter().cloned(), Origin::Import);
                    sentence.status[layer] = gold;
                }
            }
            sentence
        })
    }
}

/// Whether the general reader would take a row's first bytes as they are, and put spaces around them.
fn is_whole_word(word: &str) -> bool {
    let is_odd = |c: char| c.is_whitespace() || c == '\u{feff}' || is_unspaced(c);
    let is_marked = word.starts_with(DOCUMENT_MARK) || (word.starts_with('"') && word.len() > 1);
    !(word.is_empty() || is_marked || word.starts_with(is_odd))
}

/// How many of eight bytes come before the first that is less than `limit`.
fn before_first_under(limit: u8, eight: u64) -> usize {
    let found = eight.wrapping_sub(EACH * u64::from(limit)) & !eight & (EACH * 0x80);
    found.trailing_zeros() as usize / 8
}

/// Copies the bytes up to the first space or control character, and a space. Says how many they
/// were. They go eight at a time, since a loop over each would be mispredicted at every word.
fn copy_word(bytes: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let start = out.len();
    for (done, eight) in (0..).step_by(8).zip(bytes.as_chunks::<8>().0) {
        out.extend_from_slice(eight);
        let count = before_first_under(b'!', u64::from_le_bytes(*eight));
        if count < 8 {
            let length = done + count;
            out.truncate(start + length);
            // The general reader trims a wide space.
            let is_trimmed = out.last().is_some_and(|last| !last.is_ascii())
                && str::from_utf8(&out[start..]).ok()?.ends_with(char::is_whitespace);
            out.push(b' ');
            return (!is_trimmed).then_some(length);
        }
    }
    None
}

/// The rest of a row, and its length.
fn ending(bytes: &[u8]) -> Option<(Ending, usize)> {
    let mut parts = [0; 4];
    for (index, eight) in bytes.as_chunks::<8>().0.iter().enumerate().take(parts.len()) {
        parts[index] = u64::from_le_bytes(*eight);
        let count = before_first_under(1, parts[index] ^ (EACH * u64::from(b'\n')));
        if count < 8 {
            parts[index] &= u64::MAX >> (56 - 8 * count);
            return Some((parts.into(), 8 * index + count + 1));
        }
    }
    None
}
