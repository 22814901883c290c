//! `word/TAG`, a sentence a line. Also reads `word_TAG`, the Penn Treebank's `[ chunks ]`,
//! and tags that mark entities.

use std::borrow::Cow;

use tagloom_doc::{LabelId, Layer};

use crate::conll::tags::{self, Style};
use crate::decode::{lines, sample};
use crate::problem::quoted;
use crate::read::{Assembler, Row};
use crate::write::Page;
use crate::{Choice, Fault, Loss, Reader};

/// The word and the tag, which follows the last separator.
pub(crate) fn split_tag(item: &str, separator: char) -> (&str, Option<&str>) {
    match item.rsplit_once(separator) {
        Some((word, tag)) if !word.is_empty() => (word, Some(tag).filter(|tag| !tag.is_empty())),
        _ => (item, None),
    }
}

fn is_markup(item: &str) -> bool {
    matches!(item, "[" | "]") || (item.len() > 3 && item.bytes().all(|byte| byte == b'='))
}

/// The separator that more of the items have, and what share of them has it.
fn separator(sample: &str) -> (char, f32) {
    let items = sample.split_whitespace().filter(|item| !is_markup(item));
    let has_tag = |item, separator| {
        let (word, tag) = split_tag(item, separator);
        tag.is_some_and(|tag| {
            tag.chars().nth(24).is_none() && (tag.len() <= 6 || !word.contains("//"))
        })
    };
    let [slashes, lows] =
        ['/', '_'].map(|mark| items.clone().filter(|item| has_tag(item, mark)).count());
    let share = slashes.max(lows) as f32 / items.count().max(1) as f32;
    (if slashes >= lows { '/' } else { '_' }, share)
}

pub(crate) fn resembles(sample: &str) -> bool {
    separator(sample).1 >= 0.9
        && sample.lines().any(|line| line.split_whitespace().nth(1).is_some())
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let (separator, share) = separator(sample(text));
    if share == 0.0 && !text.contains('/') {
        let first = quoted(text.split_whitespace().next().unwrap_or_default());
        let message = t!("read-no-tags", first);
        return Err(Fault::new(message).at(1).mended_by(Choice::Format));
    }
    // In the treebank's files a sentence runs over many lines, up to a full stop and a blank line.
    let treebank =
        sample(text).lines().any(|line| line.starts_with("[ ") && line.trim_end().ends_with(" ]"));
    let cells = sample(text)
        .split_whitespace()
        .map(|item| split_tag(item, separator).1.unwrap_or_default());
    let spans = tags::guess_spans(cells, reader.options.scheme);
    reader.taken.scheme = spans.and_then(|(_, style)| style.scheme);
    let mut assembler = Assembler::default();
    let (mut items, mut first, mut was_chunk) = (Vec::new(), 1, false);
    for (number, line) in lines(text).chain([(0, "")]) {
        if items.is_empty() {
            first = number;
        }
        let is_rule = treebank && line.starts_with("====");
        items.extend(line.split_whitespace().filter(|_| !is_rule));
        let is_blank = line.trim().is_empty();
        if !treebank || is_rule || number == 0 || (is_blank && !was_chunk) {
            let row = spans.map(|spans| span_row(reader, first, &items, separator, spans));
            let read = match row {
                Some(row) => row.and_then(|row| assembler.add(reader, row)),
                None => add(reader, &mut assembler, first, &items, separator, treebank),
            };
            reader.settle(first, read)?;
            items.clear();
        }
        was_chunk = line.trim_end().ends_with(']');
    }
    assembler.finish(reader)
}

/// A sentence whose tags mark spans, as in `Mia/B-PER ran/O`.
fn span_row<'a>(
    reader: &mut Reader,
    line: usize,
    items: &[&'a str],
    separator: char,
    (layer, style): (Layer, Style),
) -> Result<Row<'a>, Fault> {
    let pairs = items.iter().map(|item| split_tag(item, separator));
    let cells = pairs.clone().map(|(_, tag)| (line, tag.unwrap_or_default()));
    let spans = Some(tags::spans(reader, layer, cells, style)?);
    let (chunks, entities) = if layer == Layer::Chunk { (spans, None) } else { (None, spans) };
    Ok(Row {
        line,
        words: pairs.map(|(word, _)| word).collect(),
        chunks,
        entities,
        ..Row::default()
    })
}

fn add(
    reader: &mut Reader,
    assembler: &mut Assembler,
    line: usize,
    items: &[&str],
    separator: char,
    treebank: bool,
) -> Result<(), Fault> {
    let mut words: Vec<Cow<str>> = Vec::with_capacity(items.len());
    let mut pos: Vec<Option<LabelId>> = Vec::with_capacity(items.len());
    let (mut chunks, mut open) = (Vec::new(), None);
    for &item in items {
        match item {
            "[" if treebank => open = Some(words.len()),
            "]" if treebank => {
                if let Some(start) = open.take().filter(|&start| start < words.len()) {
                    chunks.push((start..words.len(), reader.label(Layer::Chunk, "NP")?));
                }
            }
            _ => {
                let (word, tag) = split_tag(item, separator);
                if tag.is_none() {
                    reader.note(line, &t!("read-word-untagged"));
                }
                words.push(if treebank { word.replace("\\/", "/").into() } else { word.into() });
                pos.push(tag.map(|tag| reader.label(Layer::Pos, tag)).transpose()?);
            }
        }
    }
    let words = words.iter().map(AsRef::as_ref).collect();
    let chunks = treebank.then_some(chunks);
    assembler.add(reader, Row { line, words, pos: Some(pos), chunks, ..Row::default() })
}

/// With no parts of speech to write, this gives a sentence's words a line.
pub(crate) fn write(page: &mut Page) {
    let separator = if page.has(Layer::Pos) { "/" } else { "" };
    for sentence in page.excerpt.sentences {
        let rows = page.rows(sentence);
        for (index, (word, pos)) in rows.words.iter().zip(rows.pos()).enumerate() {
            page.out.extend([if index == 0 { "" } else { " " }, word, separator]);
            if let Some(label) = pos.filter(|_| page.has(Layer::Pos)) {
                let name = page.name(label);
                page.losses.add(Loss::LabelRespelt, usize::from(name.contains('/')));
                page.out.push_str(&name.replace('/', "|"));
            }
        }
        page.out.push('\n');
    }
}
