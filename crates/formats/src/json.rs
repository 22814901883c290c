//! What the JSON formats share: finding the records, their text and their class.

pub(crate) mod doccano;
pub(crate) mod hugging_face;
pub(crate) mod label_studio;
pub(crate) mod prodigy;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use crate::decode::{line_of, lines, range_in};
use crate::limits::ROWS;
use crate::problem::quoted;
use crate::read::Draft;
use crate::write::Page;
use crate::{Choice, Fault, Format, Reader};

type Object = Map<String, Value>;

/// How many records are looked at to tell a dialect or its keys.
const SAMPLE_RECORDS: usize = 200;

/// A file's records as text, each with its line: JSON lines, one array, or objects in a row.
struct Records<'a>(Vec<(usize, &'a str)>);

impl<'a> Records<'a> {
    fn new(text: &'a str) -> Result<Self, Fault> {
        let records = Self::find(text)?;
        if records.0.len() > ROWS { Err(Fault::too_many_rows()) } else { Ok(records) }
    }

    fn find(text: &'a str) -> Result<Self, Fault> {
        let filled =
            lines(text).map(|(number, line)| (number, line.trim_start_matches('\u{feff}')));
        let filled = filled.filter(|(_, line)| !line.trim().is_empty());
        let is_record = |line: &str| line.starts_with(['{', '[']) && parse_raw(line).is_ok();
        let mut start = filled.clone().take(5).map(|(_, line)| line.trim_end());
        let is_one_line = filled.clone().nth(1).is_none();
        if !is_one_line && !matches!(start.clone().next(), Some("[" | "{")) && start.any(is_record)
        {
            return Ok(Self(filled.take(ROWS + 1).collect()));
        }
        let values = Deserializer::from_str(text).into_iter::<&RawValue>().take(ROWS + 1);
        let mut values =
            values.collect::<Result<Vec<_>, _>>().map_err(|error| invalid(&error, 1))?;
        if let [only] = values[..] {
            values = inner_records(only).unwrap_or(values);
        }
        let (mut line, mut counted) = (1, 0);
        let records = values.into_iter().take(ROWS + 1).map(|value| {
            let start = range_in(text, value.get()).start;
            line += line_of(&text[counted..], start - counted) - 1;
            counted = start;
            (line, value.get())
        });
        Ok(Self(records.collect()))
    }

    fn objects(&self) -> impl Iterator<Item = (usize, Result<Object, Fault>)> {
        self.0.iter().map(|&(line, record)| (line, object(record, line)))
    }

    fn sample(&self) -> impl Iterator<Item = Object> {
        self.objects().take(SAMPLE_RECORDS).filter_map(|(_, object)| object.ok())
    }

    /// Reads each record, and lists those that fail as bad.
    fn each(
        &self,
        reader: &mut Reader,
        mut read: impl FnMut(&mut Reader, usize, Object) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for (line, object) in self.objects() {
            let done = object.and_then(|object| read(reader, line, object));
            reader.settle(line, done)?;
        }
        Ok(())
    }
}

fn parse_raw(text: &str) -> serde_json::Result<&RawValue> {
    serde_json::from_str(text)
}

/// The items of an array, or of an object that only wraps one, as in `{"rows": [...]}`.
fn inner_records(value: &RawValue) -> Option<Vec<&RawValue>> {
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        let is_pair =
            matches!(items[..], [a, b] if a.get().starts_with('"') && b.get().starts_with('{'));
        return (!is_pair).then_some(items);
    }
    let keys: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
    let is_record =
        keys.contains_key("text") || keys.get("data").is_some_and(|it| it.get().starts_with('{'));
    let wrappers =
        ["data", "rows", "records", "items", "documents", "examples", "tasks", "annotations"];
    let items = wrappers.iter().find_map(|&key| serde_json::from_str(keys.get(key)?.get()).ok());
    items.filter(|_| !is_record)
}

/// A record as an object. A string is its text, and so is the first of spaCy's `[text, {...}]`.
fn object(record: &str, line: usize) -> Result<Object, Fault> {
    let record = record.trim_end().trim_end_matches(',');
    let (text, mut object) =
        match serde_json::from_str(record).map_err(|error| invalid(&error, line))? {
            Value::Object(object) => return Ok(object),
            text @ Value::String(_) => (text, Object::new()),
            Value::Array(items) => match <[Value; 2]>::try_from(items) {
                Ok([text @ Value::String(_), Value::Object(object)]) => (text, object),
                _ => return Err(Fault::new(t!("read-json-list"))),
            },
            other => return Err(Fault::new(t!("read-json-not-object", other))),
        };
    object.insert("text".into(), text);
    Ok(object)
}

fn invalid(error: &serde_json::Error, first_line: usize) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Fault::new(t!("read-json-invalid", column = error.column().to_string(), cause))
        .at(first_line + error.line().saturating_sub(1))
}

pub(crate) fn resembles(sample: &str) -> bool {
    let start = sample.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let key = start.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Which tool's JSON a file is.
pub(crate) fn dialect(text: &str) -> Format {
    let Ok(records) = Records::new(text) else { return Format::Json };
    let of_record = |record: Object| match &record {
        record if label_studio::resembles(record) => Some(Format::LabelStudio),
        record if hugging_face::resembles(record) => Some(Format::HuggingFace),
        record if prodigy::resembles(record) => Some(Format::Prodigy),
        record => doccano::resembles(record).then_some(Format::Doccano),
    };
    records.sample().find_map(of_record).unwrap_or(Format::Json)
}

/// The keys that hold the text and the class.
struct Keys {
    text: String,
    class: Option<String>,
}

impl Keys {
    /// `known` are the other keys that the format's reader deals with.
    fn choose(
        reader: &mut Reader,
        sample: impl Iterator<Item = Object>,
        known: &[&str],
    ) -> Result<Self, Fault> {
        let mut lengths: BTreeMap<String, Option<usize>> = BTreeMap::new();
        for (key, value) in sample.flatten().filter(|(_, value)| is_filled(value)) {
            let length = lengths.entry(key).or_default();
            if scalar(&value).is_some() {
                *length.get_or_insert(0) += value.as_str().map_or(0, str::len);
            }
        }
        let mut fields: Vec<_> =
            lengths.iter().filter_map(|(key, &length)| Some((key.clone(), length?))).collect();
        if lengths.is_empty() {
            // Then each record's own fault says more.
            fields.push(("text".to_owned(), 0));
        }
        if fields.is_empty() {
            return Err(Fault::new(t!("read-json-no-keys")));
        }
        let (text, class) = reader.choose_fields(&fields)?;
        let keys =
            Self { text: fields[text].0.clone(), class: class.map(|at| fields[at].0.clone()) };
        let is_read = |key: &str| {
            key == keys.text
                || Some(key) == keys.class.as_deref()
                || known.contains(&key)
                || NAME_KEYS.contains(&key)
        };
        reader.note_unread(lengths.keys().map(String::as_str).filter(|key| !is_read(key)));
        Ok(keys)
    }

    /// A draft with the record's text, name and class.
    fn draft(&self, record: &mut Object) -> Result<Draft, Fault> {
        let text = match record.remove(&self.text) {
            Some(Value::String(text)) => text,
            Some(Value::Number(number)) => number.to_string(),
            _ => {
                let message = t!("read-json-no-text", key = quoted(&self.text));
                return Err(Fault::new(message).mended_by(Choice::TextField));
            }
        };
        let name = NAME_KEYS.iter().find_map(|&key| record.get(key)?.as_str());
        Ok(Draft {
            name: name.unwrap_or_default().chars().take(120).collect(),
            class: self.class.as_ref().and_then(|key| scalar(record.get(key)?)),
            text,
            marked: true,
            ..Draft::default()
        })
    }
}

const NAME_KEYS: [&str; 3] = ["title", "name", "id"];

fn is_filled(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(keys) => !keys.is_empty(),
        _ => true,
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The items of a list. Anything else has none.
fn items(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// A whole number, also as `4.0` or `"4"`, which is what pandas and spreadsheets make of one.
fn number(value: &Value) -> Option<usize> {
    let float = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (float >= 0.0 && float.fract() == 0.0).then_some(float as usize)
}

fn not_a_span(value: &Value) -> Fault {
    let value = quoted(&value.to_string());
    Fault::new(t!("read-json-not-span", value))
}

/// The first of a record's classes, unless the user chose to take classes from elsewhere.
fn first_class<'v>(
    reader: &mut Reader,
    line: usize,
    classes: impl IntoIterator<Item = &'v Value>,
) -> Option<String> {
    let mut names = classes.into_iter().filter_map(Value::as_str);
    let first = names.next().filter(|_| reader.options.class_from.is_none())?;
    if names.next().is_some() {
        reader.note(line, &t!("read-one-class"));
    }
    Some(first.to_owned())
}

fn push_json(page: &mut Page, record: &impl Serialize) {
    let json = serde_json::to_string(record).expect("strings, numbers and lists are JSON");
    // Python's `splitlines` ends a line at these, and JSON allows them raw.
    let mut rest = json.as_str();
    while let Some((at, c)) =
        rest.char_indices().find(|(_, c)| matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}'))
    {
        page.out.extend([&rest[..at], &format!("\\u{:04x}", u32::from(c))]);
        rest = &rest[at + c.len_utf8()..];
    }
    page.out.push_str(rest);
}

fn push_line(page: &mut Page, record: &impl Serialize) {
    push_json(page, record);
    page.out.push('\n');
}
