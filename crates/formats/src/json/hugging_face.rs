//! Hugging Face's JSONL for token classification: `tokens` and `ner_tags`, a sentence a line.

use serde::Serialize;
use serde_json::Value;
use tagloom_doc::{LabelKind, Layer, built_in};

use super::{Object, Records, number, push_line, scalar};
use crate::conll::tags::{self, Style};
use crate::problem::quoted;
use crate::read::{Assembler, Row};
use crate::write::{Page, Rows};
use crate::{Choice, ClassFrom, Fault, Reader};

const WORD_KEYS: [&str; 2] = ["tokens", "words"];
/// The last two may hold parts of speech instead.
const ENTITY_KEYS: [&str; 5] = ["ner_tags", "ner", "ner_labels", "tags", "labels"];
const CHUNK_KEYS: [&str; 1] = ["chunk_tags"];
const POS_KEYS: [&str; 3] = ["pos_tags", "xpos", "upos"];

fn list<'a>(record: &'a Object, keys: &[&'static str]) -> Option<(&'static str, &'a [Value])> {
    keys.iter().find_map(|&key| Some((key, record.get(key)?.as_array()?.as_slice())))
}

pub(super) fn resembles(record: &Object) -> bool {
    list(record, &WORD_KEYS).is_some_and(|(_, words)| words.first().is_some_and(Value::is_string))
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let records = Records::new(text)?;
    let sample: Vec<_> = records.sample().collect();
    let tags = sample.iter().flat_map(|record| {
        let cells = list(record, &ENTITY_KEYS).map_or(&[][..], |(_, cells)| cells);
        cells.iter().filter_map(Value::as_str).chain(["O"])
    });
    let guessed = tags::guess_scheme(tags);
    let style = Style { bare: guessed.is_none(), scheme: reader.options.scheme.or(guessed) };
    reader.taken.scheme = style.scheme;
    let cells = sample.iter().filter_map(|record| list(record, &ENTITY_KEYS)).flat_map(|it| it.1);
    let is_pos = guessed.is_none()
        && cells.clone().all(|cell| cell != "O" && number(cell).is_none())
        && cells.clone().any(|cell| cell.as_str().is_some_and(is_pos_tag));
    let (entity_keys, vague_keys) = ENTITY_KEYS.split_at(if is_pos { 3 } else { 5 });
    let pos_keys = [&POS_KEYS[..], vague_keys].concat();
    let class_key = match &reader.options.class_from {
        Some(ClassFrom::Field(key)) => Some(key.as_str()),
        Some(_) => None,
        None => Some("label"),
    };
    let known =
        [&WORD_KEYS[..], &ENTITY_KEYS, &CHUNK_KEYS, &POS_KEYS, &["id"], class_key.as_slice()]
            .concat();
    let keys = sample.first().into_iter().flat_map(Object::keys).map(String::as_str);
    reader.note_unread(keys.filter(|key| !known.contains(key)));

    let mut assembler = Assembler::default();
    records.each(reader, |reader, line, record| {
        let class = class_key.and_then(|key| scalar(record.get(key)?));
        let class = class.map(|name| reader.label(LabelKind::Class, &name)).transpose()?;
        let row = row(reader, line, &record, style, [entity_keys, &pos_keys])?;
        assembler.add(reader, Row { class, ..row })
    })?;
    assembler.finish(reader)
}

fn is_pos_tag(tag: &str) -> bool {
    matches!(tag, "NOUN" | "VERB") || built_in::id(Layer::Pos, tag).is_some()
}

fn row<'a>(
    reader: &mut Reader,
    line: usize,
    record: &'a Object,
    style: Style,
    [entity_keys, pos_keys]: [&[&'static str]; 2],
) -> Result<Row<'a>, Fault> {
    let words =
        list(record, &WORD_KEYS).and_then(|(_, words)| words.iter().map(Value::as_str).collect());
    let all: Vec<&str> = words.ok_or_else(|| Fault::new(t!("read-hf-no-tokens")))?;
    let kept: Vec<_> = (0..all.len()).filter(|&index| !all[index].trim().is_empty()).collect();
    if kept.len() < all.len() || all.is_empty() {
        reader.note(line, &t!("read-hf-blank"));
    }
    let names = &reader.options.tag_names;
    let cells = |reader: &mut Reader, keys: &[&'static str], layer| {
        let Some((key, cells)) = list(record, keys) else { return Ok(None) };
        if cells.len() != all.len() {
            let (tags, words) = (cells.len(), all.len());
            return Err(Fault::new(t!("read-hf-lengths", key = quoted(key), words, tags)));
        }
        if layer != Layer::Entity && cells.iter().any(Value::is_number) {
            reader.note(line, &t!("read-hf-numbers", key = quoted(key)));
            return Ok(None);
        }
        let cell = |&index: &usize| match &cells[index] {
            Value::String(tag) if layer != Layer::Entity || tag.parse::<u32>().is_err() => {
                Ok(tag.clone())
            }
            Value::Null => Ok(String::new()),
            other => number(other).and_then(|at| names.get(at).cloned()).ok_or_else(|| {
                let message = t!("read-hf-tag-names", other);
                Fault::new(message).mended_by(Choice::TagNames)
            }),
        };
        kept.iter().map(cell).collect::<Result<Vec<_>, _>>().map(Some)
    };
    let spans = |reader: &mut Reader, keys: &[&'static str], layer| {
        let Some(cells) = cells(reader, keys, layer)? else { return Ok(None) };
        tags::spans(reader, layer, cells.iter().map(|cell| (line, cell.as_str())), style).map(Some)
    };
    let (entities, chunks) =
        (spans(reader, entity_keys, Layer::Entity)?, spans(reader, &CHUNK_KEYS, Layer::Chunk)?);
    let pos = cells(reader, pos_keys, Layer::Pos)?.map(|tags| {
        let label =
            |tag: &String| (!tag.is_empty()).then(|| reader.label(Layer::Pos, tag)).transpose();
        tags.iter().map(label).collect()
    });
    let words = kept.iter().map(|&index| all[index].trim()).collect();
    let text = record.get("text").and_then(Value::as_str);
    Ok(Row { line, words, text, entities, chunks, pos: pos.transpose()?, ..Row::default() })
}

/// A layer that is not written has no key, and one that a sentence does not have is `null`.
#[derive(Serialize)]
struct Line<'a> {
    tokens: &'a [&'a str],
    #[serde(skip_serializing_if = "Option::is_none")]
    pos_tags: Option<Vec<Option<&'a str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chunk_tags: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ner_tags: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

pub(crate) fn write(page: &mut Page) {
    let labels = page.labels;
    for sentence in page.excerpt.sentences {
        let rows = Rows::whole(page.excerpt.document_text, sentence);
        let [chunk_tags, ner_tags] = [Layer::Chunk, Layer::Entity].map(|layer| {
            page.has(layer).then(|| {
                let tags = page.tags(&rows, layer)?.into_iter();
                Some(tags.map(|tag| tag.map(|label| labels.name(label)).to_string()).collect())
            })
        });
        let pos = rows.pos().into_iter().map(|pos| pos.map(|label| labels.name(label)));
        let pos_tags = page.has(Layer::Pos).then(|| pos.collect());
        push_line(
            page,
            &Line { tokens: &rows.words, pos_tags, chunk_tags, ner_tags, label: page.class() },
        );
    }
}
