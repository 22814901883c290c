//! Reads WebAnno TSV 3. The part-of-speech and chunk layers are ours of those names; every other
//! layer of spans gives entities.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tagloom_doc::{LabelId, Layer, Origin, Sentence, TextRange, text_range};

use super::{resembles, unescape};
use crate::decode::lines;
use crate::limits::DOCUMENT_BYTES;
use crate::offsets::Ruler;
use crate::problem::quoted;
use crate::read::{Draft, Given, Trust};
use crate::{Choice, Fault, OffsetUnit, Reader, Record};

/// DKPro's layers that describe words, and are no entities.
const WORD_LAYERS: [&str; 5] = ["Lemma", "Stem", "MorphologicalFeatures", "SurfaceForm", "Token"];

/// A layer that the header declares and that we read.
struct Declared<'a> {
    layer: Layer,
    /// Its full type, or for relations that of the layer that they join.
    base: &'a str,
    /// The label of annotations that have no value.
    name: &'a str,
    label_column: usize,
    last_column: usize,
}

struct Row<'a> {
    line: usize,
    id: &'a str,
    range: Range<usize>,
    word: &'a str,
    cells: Vec<&'a str>,
}

impl Row<'_> {
    fn is_token(&self) -> bool {
        !self.id.contains('.')
    }

    /// The stacked values of a column, each with what its `[...]` has.
    fn values(&self, column: usize) -> Vec<(&str, Option<&str>)> {
        let cell = self.cells.get(column).copied().filter(|&cell| !matches!(cell, "_" | ""));
        let mut values = Vec::new();
        let Some(cell) = cell else { return values };
        let (mut start, mut bracket, mut escaped) = (0, None, false);
        for (at, c) in cell.char_indices().chain([(cell.len(), '|')]) {
            match c {
                _ if std::mem::take(&mut escaped) && at < cell.len() => {}
                '\\' => escaped = true,
                '[' => bracket = Some(at),
                '|' => {
                    let tie = bracket
                        .take()
                        .and_then(|open| Some((open, cell[open + 1..at].strip_suffix(']')?)));
                    values.push((
                        &cell[start..tie.map_or(at, |(open, _)| open)],
                        tie.map(|(_, id)| id),
                    ));
                    start = at + 1;
                }
                _ => {}
            }
        }
        values
    }
}

/// A sentence's `#Text=` and its rows.
#[derive(Default)]
struct Block<'a> {
    text: Option<String>,
    rows: Vec<Row<'a>>,
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    if !resembles(text) {
        let message = t!("read-webanno-signature");
        return Err(Fault::new(message).at(1).mended_by(Choice::Format));
    }
    let declared = header(reader, text);
    let blocks = blocks(text)?;
    // Gaps are filled with spaces, so offsets alone could make a huge text of a small file.
    let text = rebuild(&blocks, DOCUMENT_BYTES.min(text.len().saturating_mul(64)))?;
    let ruler = Ruler::new(&text, OffsetUnit::Utf16);
    let locate =
        |range: &Range<usize>| Some(text_range(ruler.byte(range.start)?..ruler.byte(range.end)?));
    let sentences = blocks.iter().filter_map(|block| {
        let tokens =
            block.rows.iter().filter(|row| row.is_token()).filter_map(|row| locate(&row.range));
        let tokens =
            tokens.filter_map(|token| crate::read::trimmed(&text, token.into())).map(text_range);
        let tokens: Vec<_> = tokens.collect();
        (!tokens.is_empty()).then(|| Sentence::new(tokens))
    });
    let rows: Vec<_> = blocks.iter().flat_map(|block| &block.rows).collect();

    let mut draft =
        Draft { sentences: Some(sentences.collect()), unit: OffsetUnit::Utf16, ..Draft::default() };
    let mut others = Vec::new();
    for layer in declared.iter().filter(|it| it.layer != Layer::Relation) {
        let (spans, places) = spans(&rows, layer);
        if layer.layer != Layer::Entity {
            let mut located = Vec::new();
            for span in spans {
                let label = reader.label(layer.layer, &span.label)?;
                located.extend(locate(&span.fragments[0]).map(|range| (range, label)));
            }
            others.push((layer.layer, located));
            continue;
        }
        let before = draft.spans.len();
        draft.spans.extend(spans);
        for relations in
            declared.iter().filter(|it| it.layer == Layer::Relation && it.base == layer.base)
        {
            let links = links(&rows, relations, &places)?.into_iter();
            draft.links.extend(links.map(|(from, to, label)| (before + from, before + to, label)));
        }
    }
    // A project declares its layers in every document, annotated or not.
    if declared.iter().any(|it| it.layer == Layer::Entity) {
        draft.entities = if draft.spans.is_empty() { reader.trust_empty() } else { Trust::Gold };
    }
    if declared.iter().any(|it| it.layer == Layer::Relation) {
        draft.relations = draft.entities;
    }
    draft.text = text.clone();
    let Some(mut record) = reader.realise(1, draft)? else { return Ok(()) };
    for (layer, spans) in others {
        add_layer(reader, &mut record, layer, spans);
    }
    reader.push(1, record)
}

fn header<'a>(reader: &mut Reader, text: &'a str) -> Vec<Declared<'a>> {
    let mut declared: Vec<Declared> = Vec::new();
    let mut column = 0;
    let head = lines(text).take_while(|(_, line)| !line.starts_with("#Text=")).take(200);
    for (number, line) in head {
        let Some((kind, layer)) =
            line.trim_end().strip_prefix("#T_").and_then(|it| it.split_once('='))
        else {
            continue;
        };
        let (full, features) = layer.split_once('|').unwrap_or((layer, ""));
        let (name, features) =
            (full.rsplit('.').next().unwrap_or(full), features.split('|').collect::<Vec<_>>());
        let is_label = |feature: &&str| ["value", "PosValue", "chunkValue"].contains(feature);
        let label_column = column + features.iter().position(is_label).unwrap_or(0);
        column += features.len();
        let joined = features.last().and_then(|feature| feature.strip_prefix("BT_"));
        let joins_entities =
            declared.iter().any(|it| it.layer == Layer::Entity && Some(it.base) == joined);
        let layer = match (kind, name) {
            ("SP", "POS") => Layer::Pos,
            ("SP", "Chunk") => Layer::Chunk,
            ("SP", _) if !WORD_LAYERS.contains(&name) => Layer::Entity,
            ("RL", _) if joins_entities => Layer::Relation,
            _ => {
                reader.note(number, &t!("read-webanno-layer", name = quoted(name)));
                continue;
            }
        };
        if features.len() > 1 + usize::from(layer == Layer::Relation) {
            reader.note(number, &t!("read-webanno-features", name = quoted(name)));
        }
        declared.push(Declared {
            layer,
            base: joined.unwrap_or(full),
            name,
            label_column,
            last_column: column - 1,
        });
    }
    declared
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>, Fault> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    for (number, line) in lines(text).chain([(0, "")]) {
        let written = line.strip_prefix("#Text=");
        if (written.is_some() || line.trim().is_empty()) && !block.rows.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        match (written, &mut block.text) {
            (Some(line), Some(text)) => text.extend(["\n", &unescape(line)]),
            (Some(line), None) => block.text = Some(unescape(line)),
            (None, _) if line.starts_with('#') || line.trim().is_empty() => {}
            (None, _) => block.rows.push(row(number, line).ok_or_else(|| {
                Fault::new(t!("read-webanno-row", line = quoted(line))).at(number)
            })?),
        }
    }
    Ok(blocks)
}

fn row(line: usize, text: &str) -> Option<Row<'_>> {
    let mut cells = text.split('\t').map(|cell| cell.trim_matches(' '));
    let (id, (start, end), word) = (cells.next()?, cells.next()?.split_once('-')?, cells.next()?);
    let range = start.parse().ok()?..end.parse().ok()?;
    (range.start <= range.end).then(|| Row { line, id, range, word, cells: cells.collect() })
}

/// The text, with every token at its offsets. The file does not have what lies between sentences.
fn rebuild(blocks: &[Block], longest: usize) -> Result<String, Fault> {
    let (mut text, mut length) = (String::new(), 0);
    for block in blocks {
        let tokens: Vec<_> = block.rows.iter().filter(|row| row.is_token()).collect();
        let written = block.text.as_deref().unwrap_or_default().trim_start();
        let ruler = Ruler::new(written, OffsetUnit::Utf16);
        for (index, row) in tokens.iter().enumerate() {
            let Range { start, end } = row.range;
            let fits = |word: &String| word.encode_utf16().count() == end - start;
            let word = [unescape(row.word), row.word.to_owned()].into_iter().find(fits);
            let Some(word) = word.filter(|_| length <= start && end <= longest) else {
                let word = quoted(row.word);
                return Err(Fault::new(t!(
                    "read-webanno-offsets",
                    range = format!("{start}-{end}"),
                    word
                ))
                .at(row.line));
            };
            let in_written = |at: usize| ruler.byte(at.checked_sub(tokens[0].range.start)?);
            let gap =
                in_written(length).zip(in_written(start)).map(|(from, to)| &written[from..to]);
            match gap.filter(|gap| index > 0 && gap.trim().is_empty()) {
                Some(gap) => text.push_str(gap),
                None => {
                    let breaks = if index == 0 && length > 0 && start - length > 1 { 2 } else { 0 };
                    text.extend((0..start - length).map(|at| if at < breaks { '\n' } else { ' ' }));
                }
            }
            text.push_str(&word);
            length = end;
        }
    }
    Ok(text)
}

/// Finds a span by its `[id]`, or by its row if it has none.
type Places<'a> = FxHashMap<Result<&'a str, &'a str>, usize>;

fn spans<'a>(rows: &[&'a Row], layer: &Declared) -> (Vec<Given>, Places<'a>) {
    let (mut spans, mut places) = (Vec::<Given>::new(), Places::default());
    for row in rows {
        for (value, id) in row.values(layer.label_column) {
            if let Some(&place) = id.and_then(|id| places.get(&Ok(id))) {
                let range = &mut spans[place].fragments[0];
                *range = range.start.min(row.range.start)..range.end.max(row.range.end);
                continue;
            }
            places.insert(id.ok_or(row.id), spans.len());
            let span = Given::new(row.range.clone(), label(value, layer));
            spans.push(Given { line: Some(row.line), ..span });
        }
    }
    (spans, places)
}

fn label(value: &str, layer: &Declared) -> String {
    if matches!(value, "*" | "") { layer.name.to_owned() } else { unescape(value) }
}

/// A relation is on its target's row, as `1-3[2_5]`: the source's row, and both ends' ids or 0.
fn links(
    rows: &[&Row],
    layer: &Declared,
    places: &Places,
) -> Result<Vec<(usize, usize, String)>, Fault> {
    let mut links = Vec::new();
    for row in rows {
        let has_labels = layer.label_column != layer.last_column;
        let labels = if has_labels { row.values(layer.label_column) } else { Vec::new() };
        for (index, (source, ids)) in row.values(layer.last_column).into_iter().enumerate() {
            let (from, to) = ids.and_then(|ids| ids.split_once('_')).unwrap_or(("0", "0"));
            let [from, to] = [(from, source), (to, row.id)]
                .map(|(id, row)| places.get(&if id == "0" { Err(row) } else { Ok(id) }));
            let (Some(&from), Some(&to)) = (from, to) else {
                return Err(
                    Fault::new(t!("read-webanno-relation", source = quoted(source))).at(row.line)
                );
            };
            links.push((from, to, label(labels.get(index).map_or("*", |it| it.0), layer)));
        }
    }
    Ok(links)
}

/// Gives the sentences that have any of some parts of speech or chunks that layer.
fn add_layer(
    reader: &mut Reader,
    record: &mut Record,
    layer: Layer,
    mut spans: Vec<(TextRange, LabelId)>,
) {
    spans.sort_by_key(|(range, _)| range.start());
    let (mut rest, is_annotated) = (&spans[..], !spans.is_empty());
    for sentence in &mut record.sentences {
        let own;
        (own, rest) = rest
            .split_at(rest.partition_point(|(range, _)| range.start() < sentence.range().end()));
        let own = own.iter().map(|&(range, label)| (sentence.tokens_in(range), label));
        let own: Vec<_> = own.filter(|(tokens, _)| !tokens.is_empty()).collect();
        if layer == Layer::Chunk && is_annotated {
            sentence.set_spans(layer, own, Origin::Import);
        } else if !own.is_empty() {
            let mut tags = vec![None; sentence.tokens().len()];
            own.into_iter().for_each(|(tokens, label)| tags[tokens].fill(Some(label)));
            sentence.set_pos(tags, Origin::Import);
        } else {
            continue;
        }
        sentence.status[layer] = reader.gold();
    }
}
