//! A CSV table of spans and relations that is safe to open in a spreadsheet.

use tagloom_doc::Layer;

use crate::write::{Listed, Page};
use crate::{OffsetUnit, Sheet};

const HEADER: [&str; 13] = [
    "document",
    "class",
    "kind",
    "label",
    "text",
    "start",
    "end",
    "to_label",
    "to_text",
    "to_start",
    "to_end",
    "confirmed",
    "sentence",
];

pub(crate) struct Table {
    sheet: Sheet,
    /// How far into the current document offsets have been counted: in bytes, and in code points.
    counted: (usize, usize),
}

impl Default for Table {
    fn default() -> Self {
        let mut table = Self { sheet: Sheet::default(), counted: (0, 0) };
        table.push(HEADER);
        table
    }
}

impl Table {
    /// Offsets count code points from the start of the document.
    pub fn add(&mut self, page: &mut Page) {
        let (excerpt, measure) = (page.excerpt, page.measure(OffsetUnit::CodePoints));
        let (text, start) = (excerpt.document_text, usize::from(excerpt.range.start()));
        let (bytes, points) = if excerpt.starts_document { (0, 0) } else { self.counted };
        let before = points + text.get(bytes..start).map_or(0, |skipped| skipped.chars().count());
        self.counted = (start, before);

        let describe = |it: &Listed| {
            let range = measure.of(it.span.range);
            let [start, end] = [range.start, range.end].map(|at| (before + at).to_string());
            [it.label.to_owned(), text[it.span.range].to_owned(), start, end]
        };
        let class = page.class().unwrap_or_default();
        let mut push =
            |kind, label: Option<&str>, layer: Layer, from: &Listed, to: Option<&Listed>| {
                let ([own, words, start, end], to) =
                    (describe(from), to.map(describe).unwrap_or_default());
                let confirmed =
                    if from.sentence.status[layer].is_confirmed() { "yes" } else { "no" };
                let sentence = Sheet::context(text, from.sentence.range(), from.span.range);
                let (label, [to_label, to_text, to_start, to_end]) = (label.unwrap_or(&own), &to);
                self.push([
                    excerpt.name,
                    class,
                    kind,
                    label,
                    &words,
                    &start,
                    &end,
                    to_label,
                    to_text,
                    to_start,
                    to_end,
                    confirmed,
                    sentence,
                ]);
            };
        for (layer, kind) in [(Layer::Chunk, "chunk"), (Layer::Entity, "entity")] {
            let spans = page.spans(page.has(layer).then_some(layer));
            spans.iter().for_each(|span| push(kind, None, layer, span, None));
            if layer == Layer::Entity {
                for it in page.relations(&spans) {
                    push(
                        "relation",
                        Some(it.label),
                        Layer::Relation,
                        &spans[it.from],
                        Some(&spans[it.to]),
                    );
                }
            }
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.sheet.into_bytes()
    }

    fn push(&mut self, cells: [&str; HEADER.len()]) {
        self.sheet.row(&cells, &[]);
    }
}
