//! Writes WebAnno TSV 3.3, in the layers that INCEpTION has built in.

use std::fmt::Write;

use tagloom_doc::Layer;

use super::{SIGNATURE, escape};
use crate::OffsetUnit;
use crate::write::{Listed, Page};

const POS: &str = "de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS";
const CHUNK: &str = "de.tudarmstadt.ukp.dkpro.core.api.syntax.type.chunk.Chunk";
const ENTITY: &str = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity";

/// A column's stacked values, for each token.
type Column = Vec<Vec<String>>;

pub(crate) fn write(page: &mut Page) {
    let (text, sentences) = (page.excerpt.document_text, page.excerpt.sentences);
    let rows = (1..).zip(sentences).flat_map(|(number, sentence)| {
        (1..=sentence.tokens().len()).map(move |token| format!("{number}-{token}"))
    });
    let rows: Vec<_> = rows.collect();
    let _ = writeln!(page.out, "{SIGNATURE}.3");
    let columns = columns(page, &rows);
    page.out.push('\n');

    let measure = page.measure(OffsetUnit::Utf16);
    let mut rows = rows.iter().enumerate();
    for sentence in sentences {
        page.out.push('\n');
        for line in text[sentence.range()].split('\n') {
            let _ = writeln!(page.out, "#Text={}", escape(line, false));
        }
        for (token, (index, id)) in sentence.tokens().iter().zip(&mut rows) {
            let (range, word) = (measure.of(token.range), escape(&text[token.range], true));
            let _ = write!(page.out, "{id}\t{}-{}\t{word}\t", range.start, range.end);
            for values in columns.iter().map(|column| &column[index]) {
                page.out.extend([
                    if values.is_empty() { "_" } else { "" },
                    &values.join("|"),
                    "\t",
                ]);
            }
            page.out.push('\n');
        }
    }
}

/// Declares each layer in the header, and gives its columns.
fn columns(page: &mut Page, rows: &[String]) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut last_id = 0;
    if page.has(Layer::Pos) {
        let _ = writeln!(page.out, "#T_SP={POS}|PosValue");
        let tokens = page.excerpt.sentences.iter().flat_map(|sentence| sentence.tokens());
        let tags =
            tokens.map(|token| token.pos.map(|pos| escape(page.labels.name(pos.label), true)));
        columns.push(tags.map(Vec::from_iter).collect());
    }
    if page.has(Layer::Chunk) {
        let _ = writeln!(page.out, "#T_SP={CHUNK}|chunkValue");
        columns.push(span_column(&page.spans(Some(Layer::Chunk)), rows.len(), &mut last_id).0);
    }
    if !page.has(Layer::Entity) {
        return columns;
    }
    let _ = writeln!(page.out, "#T_SP={ENTITY}|value");
    let entities = page.spans(Some(Layer::Entity));
    let (column, ids) = span_column(&entities, rows.len(), &mut last_id);
    columns.push(column);
    if page.has(Layer::Relation) {
        let _ = writeln!(page.out, "#T_RL=webanno.custom.Relation|value|BT_{ENTITY}");
        let [mut labels, mut sources] = [(); 2].map(|()| vec![Vec::new(); rows.len()]);
        for relation in page.relations(&entities) {
            let [from, to] = [relation.from, relation.to].map(|end| entities[end].tokens.start);
            labels[to].push(escape(relation.label, true));
            sources[to].push(match (ids[relation.from], ids[relation.to]) {
                (0, 0) => rows[from].clone(),
                (source, target) => format!("{}[{source}_{target}]", rows[from]),
            });
        }
        columns.extend([labels, sources]);
    }
    columns
}

/// The column, and each span's id. A span that has one token to itself needs none, and gets 0.
fn span_column(spans: &[Listed], tokens: usize, last_id: &mut usize) -> (Column, Vec<usize>) {
    let mut depths = vec![0; tokens];
    spans.iter().flat_map(|span| span.tokens.clone()).for_each(|token| depths[token] += 1);
    let mut column = vec![Vec::new(); tokens];
    let mut ids = Vec::new();
    for span in spans {
        let mut value = escape(span.label, true);
        if depths[span.tokens.clone()] == [1] {
            ids.push(0);
        } else {
            *last_id += 1;
            ids.push(*last_id);
            let _ = write!(value, "[{last_id}]");
        }
        column[span.tokens.clone()].iter_mut().for_each(|values| values.push(value.clone()));
    }
    (column, ids)
}
