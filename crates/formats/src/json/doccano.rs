//! doccano's JSONL in all its versions, and any other JSON that has a text a record.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;
use tagloom_doc::Layer;

use super::{Keys, Object, Records, first_class, items, not_a_span, number, push_line, scalar};
use crate::offsets::{Ruler, is_plain};
use crate::read::{Draft, Given, Trust};
use crate::write::Page;
use crate::{Choice, Fault, OffsetUnit, Reader};

const SPAN_KEYS: [&str; 4] = ["entities", "label", "labels", "annotations"];

pub(super) fn resembles(record: &Object) -> bool {
    SPAN_KEYS.iter().any(|&key| record.get(key).is_some_and(Value::is_array))
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let records = Records::new(text)?;
    let known = [&SPAN_KEYS[..], &["relations", "cats"]].concat();
    let keys = Keys::choose(reader, records.sample(), &known)?;
    let mut drafts = Vec::new();
    records.each(reader, |reader, line, record| {
        drafts.push((line, draft(reader, line, &keys, record)?));
        Ok(())
    })?;

    let settled = reader.options.offsets.or_else(|| unit_that_fits(&drafts));
    let unit = settled.unwrap_or_default();
    if drafts.iter().any(|(_, draft)| !draft.spans.is_empty()) {
        reader.taken.offsets = settled;
    }
    if reader.options.offsets.is_none() && unit != OffsetUnit::CodePoints {
        let message = t!("read-offsets-by-words", unit = unit.title());
        reader.note(None, &message);
    }
    for (line, draft) in drafts {
        let pushed = if settled.is_none() && depends_on_unit(&draft) {
            let message = t!("read-offsets-unsettled");
            Err(Fault::new(message).mended_by(Choice::Offsets))
        } else {
            reader.push_draft(line, Draft { unit, ..draft })
        };
        reader.settle(line, pushed)?;
    }
    Ok(())
}

/// The unit in which most spans start and end with words. `None` on a tie that matters.
fn unit_that_fits(drafts: &[(usize, Draft)]) -> Option<OffsetUnit> {
    use OffsetUnit::{CodePoints, Graphemes, Utf16};
    let drafts = drafts.iter().map(|(_, draft)| draft);
    let telling: Vec<_> = drafts.filter(|it| !it.spans.is_empty() && !is_plain(&it.text)).collect();
    let misfit = |unit| -> usize {
        telling.iter().map(|draft| Ruler::new(&draft.text, unit).misfit(&draft.spans)).sum()
    };
    let (points, utf16) = (misfit(CodePoints), misfit(Utf16));
    let best = points.min(utf16);
    match points.cmp(&utf16) {
        _ if best > 0 && 2 * misfit(Graphemes) < best => Some(Graphemes),
        std::cmp::Ordering::Greater => Some(Utf16),
        std::cmp::Ordering::Equal if telling.iter().any(|draft| depends_on_unit(draft)) => None,
        _ => Some(CodePoints),
    }
}

fn depends_on_unit(draft: &Draft) -> bool {
    let last = draft.spans.iter().flat_map(|span| &span.fragments).map(|range| range.end).max();
    draft.text.chars().take(last.unwrap_or(0)).any(|c| c.len_utf16() > 1)
}

fn draft(
    reader: &mut Reader,
    line: usize,
    keys: &Keys,
    mut record: Object,
) -> Result<Draft, Fault> {
    let mut draft = keys.draft(&mut record)?;
    let classes = ["cats", "label", "labels"].into_iter().flat_map(|key| items(record.get(key)));
    draft.class = draft.class.or(first_class(reader, line, classes));

    let lists = SPAN_KEYS.iter().filter_map(|&key| record.get(key)?.as_array());
    let mut lists = lists.filter(|list| !list.first().is_some_and(Value::is_string)).peekable();
    if lists.peek().is_none() {
        return Ok(draft);
    }
    let spans = lists.find(|list| !list.is_empty()).map_or(&[][..], Vec::as_slice);
    let mut places = FxHashMap::default();
    for value in spans {
        if value.get("user") != spans[0].get("user") {
            reader.note(line, &t!("read-several-annotators"));
            continue;
        }
        places.extend(value.get("id").and_then(scalar).map(|id| (id, draft.spans.len())));
        draft.spans.push(span(value).ok_or_else(|| not_a_span(value))?);
    }
    for relation in items(record.get("relations")) {
        let [from, to] = ["from_id", "to_id"].map(|key| places.get(&scalar(relation.get(key)?)?));
        let (Some(&from), Some(&to), Some(label)) =
            (from, to, field(relation, &["type", "label"]).and_then(scalar))
        else {
            return Err(Fault::new(t!("read-relation-incomplete")));
        };
        draft.links.push((from, to, label));
    }
    draft.entities = if spans.is_empty() { reader.trust_empty() } else { Trust::Gold };
    if record.contains_key("relations") {
        draft.relations = draft.entities;
    }
    Ok(draft)
}

fn field<'v>(value: &'v Value, keys: &[&str]) -> Option<&'v Value> {
    keys.iter().find_map(|key| value.get(key))
}

fn span(value: &Value) -> Option<Given> {
    let pair = value.get("span").unwrap_or(value);
    let start = field(value, &["start_offset", "start"]).or(pair.get(0))?;
    let end = field(value, &["end_offset", "end"]).or(pair.get(1))?;
    let label = field(value, &["label", "type", "entity", "tag"]).or(value.get(2))?;
    Some(Given::new(number(start)?..number(end)?, scalar(label)?))
}

#[derive(Serialize)]
struct Line<'a> {
    text: &'a str,
    /// Absent where nothing has annotated the text, since an empty list says "no entities".
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Label<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cats: Option<[&'a str; 1]>,
    #[serde(flatten)]
    linked: Option<Linked<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Label<'a> {
    Spans(Vec<(usize, usize, &'a str)>),
    Class([&'a str; 1]),
}

/// What doccano's relation projects read in place of `label`.
#[derive(Serialize)]
struct Linked<'a> {
    entities: Vec<Entity<'a>>,
    relations: Vec<Relation<'a>>,
}

#[derive(Serialize)]
struct Entity<'a> {
    id: usize,
    label: &'a str,
    start_offset: usize,
    end_offset: usize,
}

#[derive(Serialize)]
struct Relation<'a> {
    id: usize,
    from_id: usize,
    to_id: usize,
    r#type: &'a str,
}

pub(crate) fn write(page: &mut Page) {
    let measure = page.measure(page.options.offsets);
    let listed = page.spans(page.span_layer());
    let spans = listed.iter().map(|it| (measure.of(it.span.range), it.label));
    let spans: Vec<_> = spans.map(|(range, label)| (range.start, range.end, label)).collect();
    let linked = (page.has(Layer::Relation) && page.is_annotated()).then(|| Linked {
        entities: (0..)
            .zip(&spans)
            .map(|(id, &(start_offset, end_offset, label))| Entity {
                id,
                label,
                start_offset,
                end_offset,
            })
            .collect(),
        relations: (0..)
            .zip(page.relations(&listed))
            .map(|(id, it)| Relation { id, from_id: it.from, to_id: it.to, r#type: it.label })
            .collect(),
    });
    let (label, cats) = match page.class() {
        Some(class) if page.span_layer().is_none() => (Some(Label::Class([class])), None),
        class => (page.is_annotated().then_some(Label::Spans(spans)), class.map(|class| [class])),
    };
    push_line(page, &Line { text: page.excerpt.text(), label, cats, linked });
}
