//! Label Studio's JSON, and its JSON_MIN.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Keys, Object, Records, first_class, items, not_a_span, number, push_json, scalar};
use crate::read::{Draft, Given, Trust};
use crate::write::Page;
use crate::{Fault, OffsetUnit, Reader};

/// The label of a relation that was drawn without one.
const UNTYPED: &str = "related";
/// What JSON_MIN says of the annotation, among the task's own fields.
const MIN_KEYS: [&str; 5] = ["annotator", "annotation_id", "created_at", "updated_at", "lead_time"];

pub(super) fn resembles(task: &Object) -> bool {
    task.get("data").is_some_and(Value::is_object)
        || task.contains_key("annotation_id")
        || min_spans(task).is_some()
}

fn min_spans(task: &Object) -> Option<(&String, &Value)> {
    let is_span = |value: &Value| value.get("start").is_some() && value.get("labels").is_some();
    task.iter().find(|(_, value)| value.get(0).is_some_and(is_span))
}

/// The task's own fields. JSON_MIN has them at the top.
fn take_data(task: &mut Object) -> Option<Object> {
    task.get_mut("data")?.as_object_mut().map(std::mem::take)
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let records = Records::new(text)?;
    let sample = records.sample().map(|mut task| {
        take_data(&mut task).unwrap_or_else(|| {
            let spans = min_spans(&task).map(|(key, _)| key.clone());
            task.retain(|key, _| Some(key) != spans.as_ref() && !MIN_KEYS.contains(&key.as_str()));
            task
        })
    });
    let keys = Keys::choose(reader, sample, &[])?;
    let mut drafts = Vec::new();
    records.each(reader, |reader, line, task| {
        drafts.push((line, draft(reader, line, &keys, task)?));
        Ok(())
    })?;

    // An annotation with no spans says "none here" only in a project that has spans.
    let has = |test: fn(&Draft) -> bool| drafts.iter().any(|(_, draft)| test(draft));
    let has_spans = has(|it| !it.spans.is_empty()) || !has(|it| it.class.is_some());
    let has_links = has(|it| !it.links.is_empty());
    for (line, mut draft) in drafts {
        draft.entities = if has_spans { draft.entities } else { Trust::Absent };
        draft.relations = if has_links { draft.entities } else { Trust::Absent };
        draft.unit = reader.unit_by_quotes(line, &draft);
        let pushed = reader.push_draft(line, draft);
        reader.settle(line, pushed)?;
    }
    Ok(())
}

fn draft(reader: &mut Reader, line: usize, keys: &Keys, mut task: Object) -> Result<Draft, Fault> {
    let Some(mut data) = take_data(&mut task) else {
        let mut draft = keys.draft(&mut task)?;
        for value in items(min_spans(&task).map(|(_, spans)| spans)) {
            add_spans(&mut draft, value)?;
        }
        let is_annotated = task.get("annotation_id").and_then(number).is_some();
        draft.entities =
            if is_annotated || !draft.spans.is_empty() { Trust::Gold } else { Trust::Absent };
        return Ok(draft);
    };
    let mut draft = keys.draft(&mut data)?;
    let annotations = items(task.get("annotations").or(task.get("completions")));
    let mut done: Vec<_> = annotations
        .iter()
        .filter(|it| it["was_cancelled"] != true && it["skipped"] != true)
        .collect();
    done.sort_by_key(|annotation| annotation["ground_truth"] != true);
    if done.len() < annotations.len() {
        reader.note(line, &t!("read-cancelled"));
    }
    if done.len() > 1 {
        reader.note(line, &t!("read-several-annotations"));
    }
    let prediction = items(task.get("predictions")).iter().find(|it| it.is_object());
    let (work, trust) = match (done.first(), prediction) {
        (Some(&annotation), _) => (annotation, Trust::Gold),
        (None, Some(prediction)) => (prediction, Trust::Suggested),
        (None, None) => return Ok(draft),
    };
    draft.entities = trust;

    let results = items(work.get("result"));
    let mut places = FxHashMap::default();
    for result in results {
        match result["type"].as_str() {
            Some("labels") => {
                places.insert(scalar(&result["id"]), draft.spans.len());
                add_spans(&mut draft, &result["value"])?;
            }
            Some("choices") if trust == Trust::Gold && result["value"].get("start").is_none() => {
                let class = first_class(reader, line, items(result["value"].get("choices")));
                draft.class = class.or(draft.class);
            }
            Some("relation") => {}
            _ => reader.note(line, &t!("read-other-result")),
        }
    }
    for result in results.iter().filter(|result| result["type"] == "relation") {
        let [Some(&from), Some(&to)] =
            ["from_id", "to_id"].map(|key| places.get(&scalar(&result[key])))
        else {
            reader.note(line, &t!("read-relation-dangling"));
            continue;
        };
        let ends = match result["direction"].as_str() {
            Some("left") => &[(to, from)][..],
            Some("bi") => &[(from, to), (to, from)],
            _ => &[(from, to)],
        };
        let mut labels: Vec<_> = items(result.get("labels")).iter().filter_map(scalar).collect();
        labels.resize(labels.len().max(1), UNTYPED.to_owned());
        for label in labels {
            draft.links.extend(ends.iter().map(|&(from, to)| (from, to, label.clone())));
        }
    }
    Ok(draft)
}

/// Adds a span for each of a region's labels.
fn add_spans(draft: &mut Draft, value: &Value) -> Result<(), Fault> {
    let labels: Vec<_> = items(value.get("labels")).iter().filter_map(scalar).collect();
    let (Some(start), Some(end), false) =
        (number(&value["start"]), number(&value["end"]), labels.is_empty())
    else {
        return Err(not_a_span(value));
    };
    let quote = value["text"].as_str().filter(|quote| !quote.is_empty()).map(str::to_owned);
    let spans = labels.into_iter().map(|label| Given::new(start..end, label));
    draft.spans.extend(spans.map(|span| Given { quote: quote.clone(), ..span }));
    Ok(())
}

#[derive(Serialize)]
struct Task {
    data: Value,
    annotations: Vec<Value>,
    predictions: Vec<Value>,
}

/// Confirmed work is an annotation and other work a prediction. Unannotated text has neither.
pub(crate) fn write(page: &mut Page) {
    let (layer, measure) = (page.span_layer(), page.measure(OffsetUnit::CodePoints));
    let spans = page.spans(layer);
    let mut results = Vec::new();
    for (index, listed) in spans.iter().enumerate() {
        let (range, text) =
            (measure.of(listed.span.range), &page.excerpt.document_text[listed.span.range]);
        results.push(json!({
            "id": format!("s{index}"), "from_name": "label", "to_name": "text", "type": "labels",
            "value": { "start": range.start, "end": range.end, "text": text, "labels": [listed.label] },
        }));
    }
    for relation in page.relations(&spans) {
        results.push(json!({
            "from_id": format!("s{}", relation.from), "to_id": format!("s{}", relation.to),
            "type": "relation", "direction": "right", "labels": [relation.label],
        }));
    }

    let mut task = Task {
        data: json!({ "text": page.excerpt.text() }),
        annotations: Vec::new(),
        predictions: Vec::new(),
    };
    match page.class() {
        Some(class) if page.excerpt.checked => results.push(json!({
            "from_name": "class", "to_name": "text", "type": "choices", "value": { "choices": [class] },
        })),
        Some(class) => task.data["class"] = class.into(),
        None => {}
    }
    if page.is_annotated() || !results.is_empty() {
        let list = if page.excerpt.checked { &mut task.annotations } else { &mut task.predictions };
        list.push(json!({ "result": results }));
    }
    page.out.push_str(if page.out.is_empty() { "[\n" } else { ",\n" });
    push_json(page, &task);
}

pub(crate) fn closed(tasks: String) -> String {
    if tasks.is_empty() { "[]\n".to_owned() } else { tasks + "\n]\n" }
}
