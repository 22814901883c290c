//! Prodigy's JSONL. Only what a person accepted is gold.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;
use tagloom_doc::Layer;

use super::{Keys, Object, Records, first_class, items, not_a_span, number, push_line, scalar};
use crate::offsets::Ruler;
use crate::read::{Given, Trust};
use crate::write::Page;
use crate::{Fault, OffsetUnit, Reader};

const KNOWN: [&str; 10] = [
    "spans",
    "tokens",
    "relations",
    "answer",
    "accept",
    "options",
    "_input_hash",
    "_task_hash",
    "_view_id",
    "_timestamp",
];

pub(super) fn resembles(record: &Object) -> bool {
    let answer = record.get("answer").and_then(Value::as_str);
    matches!(answer, Some("accept" | "reject" | "ignore"))
        || record.contains_key("spans")
        || items(record.get("tokens")).first().is_some_and(Value::is_object)
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let records = Records::new(text)?;
    let keys = Keys::choose(reader, records.sample(), &KNOWN)?;
    records.each(reader, |reader, line, record| read_record(reader, line, &keys, record))
}

fn offsets(value: &Value) -> Option<Range<usize>> {
    Some(number(value.get("start")?)?..number(value.get("end")?)?)
}

fn read_record(
    reader: &mut Reader,
    line: usize,
    keys: &Keys,
    mut record: Object,
) -> Result<(), Fault> {
    let mut draft = keys.draft(&mut record)?;
    let [answer, view] = ["answer", "_view_id"].map(|key| record.get(key).and_then(Value::as_str));
    draft.class = first_class(reader, line, items(record.get("accept"))).or(draft.class);
    if answer.is_some_and(|answer| answer != "accept") {
        reader.note(line, &t!("read-rejected"));
        draft.class = None;
    }

    let tokens: Option<Vec<_>> = items(record.get("tokens")).iter().map(offsets).collect();
    let tokens = tokens.unwrap_or_default();
    let token = |value: &Value| tokens.get(number(value)?);
    for value in items(record.get("spans")) {
        let by_tokens =
            || Some(token(&value["token_start"])?.start..token(&value["token_end"])?.end);
        let span = offsets(value).or_else(by_tokens).zip(scalar(&value["label"]));
        let (range, label) = span.ok_or_else(|| not_a_span(value))?;
        let quote = value["text"].as_str().map(str::to_owned);
        draft.spans.push(Given { quote, ..Given::new(range, label) });
    }
    let mut by_range = FxHashMap::default();
    let mut by_edge = FxHashMap::default();
    for (index, span) in draft.spans.iter().enumerate() {
        let range = &span.fragments[0];
        by_range.insert((range.clone(), span.label.clone()), index);
        by_edge.extend([((true, range.start), index), ((false, range.end), index)]);
    }
    for relation in items(record.get("relations")) {
        let ends = [("head", "head_span"), ("child", "child_span")].map(|(index, span)| {
            let exact = offsets(&relation[span]).zip(scalar(&relation[span]["label"]));
            exact.and_then(|key| by_range.get(&key)).or_else(|| {
                let token = token(&relation[index])?;
                by_edge.get(&(false, token.end)).or(by_edge.get(&(true, token.start)))
            })
        });
        match (ends, scalar(&relation["label"])) {
            ([Some(&from), Some(&to)], Some(label)) => draft.links.push((from, to, label)),
            _ => reader.note(line, &t!("read-relation-dangling")),
        }
    }

    // In the `ner` view a person says yes to one span, and nothing of the rest of the text.
    let trust = if answer == Some("accept") && view != Some("ner") {
        Trust::Gold
    } else {
        Trust::Suggested
    };
    let has_spans =
        record.contains_key("spans") || matches!(view, Some("ner_manual" | "spans_manual"));
    if has_spans && (trust == Trust::Gold || !draft.spans.is_empty()) {
        draft.entities = trust;
        draft.relations = if record.contains_key("relations") { trust } else { Trust::Absent };
    }
    draft.unit = reader.unit_by_quotes(line, &draft);
    if !tokens.is_empty() {
        let ruler = Ruler::new(&draft.text, draft.unit);
        let bytes: Option<Vec<_>> =
            tokens.iter().map(|it| Some(ruler.byte(it.start)?..ruler.byte(it.end)?)).collect();
        draft.sentences = bytes.and_then(|bytes| reader.sentences_of(&draft.text, &bytes));
        if draft.sentences.is_none() {
            reader.note(line, &t!("read-retokenised"));
        }
    }
    reader.push_draft(line, draft)
}

#[derive(Serialize)]
struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spans: Option<&'a [Span<'a>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relations: Option<Vec<Relation<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accept: Option<[&'a str; 1]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a str>,
}

#[derive(Serialize)]
struct Token<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    id: usize,
    ws: bool,
}

#[derive(Serialize)]
struct Span<'a> {
    start: usize,
    end: usize,
    token_start: usize,
    /// Inclusive.
    token_end: usize,
    label: &'a str,
}

#[derive(Serialize)]
struct Relation<'a> {
    head: usize,
    child: usize,
    head_span: &'a Span<'a>,
    child_span: &'a Span<'a>,
    label: &'a str,
}

/// Only confirmed work gets an answer.
pub(crate) fn write(page: &mut Page) {
    let (excerpt, layer) = (page.excerpt, page.span_layer());
    let measure = page.measure(OffsetUnit::CodePoints);
    let tokens = excerpt.sentences.iter().flat_map(|sentence| sentence.tokens()).zip(0..).map(
        |(token, id)| {
            let Range { start, end } = measure.of(token.range);
            let after =
                &excerpt.document_text[usize::from(token.range.end())..excerpt.range.end().into()];
            Token {
                text: &excerpt.document_text[token.range],
                start,
                end,
                id,
                ws: after.starts_with(char::is_whitespace),
            }
        },
    );
    let listed = page.spans(layer);
    let spans = listed.iter().map(|it| {
        let Range { start, end } = measure.of(it.span.range);
        Span {
            start,
            end,
            token_start: it.tokens.start,
            token_end: it.tokens.end - 1,
            label: it.label,
        }
    });
    let spans: Vec<_> = spans.collect();
    let relations = page.relations(&listed).into_iter().map(|it| {
        let (head_span, child_span) = (&spans[it.from], &spans[it.to]);
        Relation {
            head: head_span.token_end,
            child: child_span.token_end,
            head_span,
            child_span,
            label: it.label,
        }
    });
    let is_annotated = page.is_annotated();
    let line = Line {
        text: excerpt.text(),
        tokens: tokens.collect(),
        spans: is_annotated.then_some(&spans),
        relations: (is_annotated && page.has(Layer::Relation)).then(|| relations.collect()),
        accept: page.class().map(|class| [class]),
        answer: (excerpt.checked && (is_annotated || excerpt.class.is_some())).then_some("accept"),
    };
    push_line(page, &line);
}
