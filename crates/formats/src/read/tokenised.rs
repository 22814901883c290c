//! Builds documents from sentences that come as lists of words.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use tagloom_doc::{LabelId, Layer, Offset, Origin, Sentence, TextRange, text_range};

use super::{DocumentPer, Reader, Record};
use crate::decode::range_in;
use crate::limits::{DOCUMENT_BYTES, PART_SENTENCES, SENTENCE_TOKENS};
use crate::{Fault, split_path};

/// A longer sentence is taken for a file that does not mark its sentences.
pub(crate) const LONGEST_WHOLE: usize = 1_000;

pub(crate) type Spans = Vec<(Range<usize>, LabelId)>;

/// One sentence of a tokenised file. A layer that the file does not give is `None`.
#[derive(Debug, Default)]
pub(crate) struct Row<'a> {
    pub line: usize,
    /// None is blank, or starts or ends with white space.
    pub words: Vec<&'a str>,
    /// The sentence as written, which gives the spacing if the words can be found in it.
    pub text: Option<&'a str>,
    pub pos: Option<Vec<Option<LabelId>>>,
    pub chunks: Option<Spans>,
    pub entities: Option<Spans>,
    /// A sentence with a class is a document of its own.
    pub class: Option<LabelId>,
    pub starts_paragraph: bool,
    pub conllu: Option<Arc<str>>,
}

#[derive(Debug, Default)]
pub(crate) struct Assembler {
    record: Record,
    line: usize,
    /// What the document is called, and how many parts have been cut from it.
    name: String,
    parts: usize,
}

impl Assembler {
    /// Starts a document that the file marks.
    pub fn start(&mut self, reader: &mut Reader, name: &str) -> Result<(), Fault> {
        self.finish(reader)?;
        self.name = name.to_owned();
        self.record.marked = true;
        Ok(())
    }

    pub fn add(&mut self, reader: &mut Reader, mut row: Row) -> Result<(), Fault> {
        if row.words.is_empty() {
            return Ok(());
        }
        let cuts = cuts(&row)?;
        let stands_alone = self.make_way(reader, &row)?;
        let tokens = append(&mut self.record.text, &row);
        if cuts.len() > 2 {
            reader.note(row.line, &t!("read-sentence-cut"));
            // Its rows fit none of the pieces, and every edit would write them all again.
            let comments = |lines: Arc<str>| {
                lines.split_inclusive('\n').take_while(|it| it.starts_with('#')).collect::<String>()
            };
            row.conllu = row.conllu.take().map(|lines| comments(lines).trim_end().into());
        }
        for spans in [&mut row.chunks, &mut row.entities].into_iter().flatten() {
            spans.sort_by_key(|(tokens, _)| tokens.start);
        }
        for &[start, end] in cuts.array_windows() {
            let mut sentence = Sentence::new(tokens[start..end].iter().copied());
            if let Some(pos) = row.pos.as_ref().map(|pos| &pos[start..end])
                && pos.iter().any(Option::is_some)
            {
                sentence.set_pos(pos.iter().copied(), Origin::Import);
                sentence.status[Layer::Pos] = reader.gold();
            }
            for (layer, spans) in [(Layer::Chunk, &row.chunks), (Layer::Entity, &row.entities)] {
                let Some(spans) = spans else { continue };
                let [first, last] =
                    [start, end].map(|at| spans.partition_point(|(tokens, _)| tokens.start < at));
                let own = spans[first..last]
                    .iter()
                    .map(|(tokens, label)| (tokens.start - start..tokens.end - start, *label));
                sentence.set_spans(layer, own, Origin::Import);
                sentence.status[layer] = reader.gold();
            }
            sentence.conllu = row.conllu.take();
            self.record.sentences.push(sentence);
        }
        if stands_alone { self.finish(reader) } else { Ok(()) }
    }

    /// Adds a sentence of this text, which `make` makes when it is told where that starts.
    pub fn add_whole(
        &mut self,
        reader: &mut Reader,
        line: usize,
        text: &str,
        make: impl FnOnce(Offset) -> Sentence,
    ) -> Result<(), Fault> {
        let stands_alone = self.make_way(reader, &Row { line, ..Row::default() })?;
        self.record.sentences.push(make(Offset::of(&self.record.text)));
        self.record.text.push_str(text);
        if stands_alone { self.finish(reader) } else { Ok(()) }
    }

    /// Starts a new document or line for a row, and says whether it is a document by itself.
    fn make_way(&mut self, reader: &mut Reader, row: &Row) -> Result<bool, Fault> {
        let is_long = self.record.text.len() > DOCUMENT_BYTES / 2
            || (!self.record.marked && self.record.sentences.len() >= PART_SENTENCES);
        let stands_alone = row.class.is_some() || reader.options.document_per != DocumentPer::File;
        if stands_alone {
            self.start(reader, "")?;
        } else if is_long {
            self.flush(reader, true)?;
        }
        if self.record.sentences.is_empty() {
            self.line = row.line;
            self.record.class = row.class;
        } else {
            self.record.text.push_str(if row.starts_paragraph { "\n\n" } else { "\n" });
        }
        Ok(stands_alone)
    }

    pub fn finish(&mut self, reader: &mut Reader) -> Result<(), Fault> {
        self.flush(reader, false)?;
        self.name.clear();
        self.parts = 0;
        Ok(())
    }

    fn flush(&mut self, reader: &mut Reader, goes_on: bool) -> Result<(), Fault> {
        let mut record = mem::take(&mut self.record);
        if record.sentences.is_empty() {
            return Ok(());
        }
        self.parts += 1;
        let unnamed = self.name.is_empty();
        let name = if unnamed { split_path(&reader.taken.file).1 } else { &self.name };
        if goes_on || self.parts > 1 {
            record.name = t!("read-part-name", part = self.parts, name);
        } else if !(unnamed && record.marked) {
            record.name = name.to_owned();
        }
        let pushed = reader.push(self.line, record);
        reader.settle(self.line, pushed)
    }
}

/// Where a row's sentences start and end. No span is cut.
fn cuts(row: &Row) -> Result<Vec<usize>, Fault> {
    let len = row.words.len();
    if len <= LONGEST_WHOLE {
        return Ok(vec![0, len]);
    }
    let mut reach = vec![0; len];
    for (tokens, _) in [&row.chunks, &row.entities].into_iter().flatten().flatten() {
        reach[tokens.start] = reach[tokens.start].max(tokens.end);
    }
    let (mut cuts, mut covered, mut start) = (vec![0], 0, 0);
    for (end, word) in (1..).zip(&row.words) {
        covered = reach[end - 1].max(covered);
        if end - start > SENTENCE_TOKENS {
            return Err(Fault::new(t!("read-span-too-long", limit = SENTENCE_TOKENS)));
        }
        let stops = matches!(*word, "." | "!" | "?" | "。") || end - start >= LONGEST_WHOLE;
        if end == len || (stops && covered <= end) {
            cuts.push(end);
            start = end;
        }
    }
    Ok(cuts)
}

/// Appends a row's text, and gives the ranges of its words.
fn append(text: &mut String, row: &Row) -> Vec<TextRange> {
    if let Some(written) = row.text.map(str::trim)
        && let Some(ranges) = find_words(written, &row.words, text.len())
    {
        text.push_str(written);
        return ranges;
    }
    let unspaced = |word: &str| word.bytes().next() > Some(0x7f) && word.starts_with(is_unspaced);
    let is_unspaced_text =
        2 * row.words.iter().filter(|word| unspaced(word)).count() > row.words.len();
    let mut ranges = Vec::with_capacity(row.words.len());
    for (index, word) in row.words.iter().enumerate() {
        if index > 0 && !(is_unspaced_text && (unspaced(word) || unspaced(row.words[index - 1]))) {
            text.push(' ');
        }
        // In WebAssembly, copying a few bytes at once costs a call out to the browser.
        word.chars().for_each(|c| text.push(c));
        ranges.push(text_range(text.len() - word.len()..text.len()));
    }
    ranges
}

/// Whether a text is some words and white space.
pub(crate) fn spells(text: &str, words: &[&str]) -> bool {
    find_words(text, words, 0).is_some()
}

/// The words' ranges, moved on by `shift`, if they and white space are all that the text has.
fn find_words(text: &str, words: &[&str], shift: usize) -> Option<Vec<TextRange>> {
    let mut rest = text;
    let mut ranges = Vec::with_capacity(words.len());
    for word in words {
        rest = rest.trim_start().strip_prefix(word)?;
        let end = shift + range_in(text, rest).start;
        ranges.push(text_range(end - word.len()..end));
    }
    rest.is_empty().then_some(ranges)
}

/// Chinese and Japanese characters and punctuation, which are written with no spaces between.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff9d}' | '\u{20000}'..='\u{323af}')
}
