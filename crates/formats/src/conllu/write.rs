//! Writes CoNLL-U, over the lines that a sentence was read from where they still fit it.

use std::fmt::Write;

use tagloom_doc::iob::{Scheme, Tag};
use tagloom_doc::{LabelId, Layer, Sentence};

use super::{Block, FORM, MISC, UPOS, XPOS, is_word, keys};
use crate::Loss;
use crate::conll::comment;
use crate::write::{Page, Rows};

const LEMMA: usize = FORM + 1;
const UNIVERSAL_TAGS: [&str; 17] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
];

/// `written` counts the file's sentences, which gives new ones their ids.
pub(crate) fn write(page: &mut Page, written: &mut usize) {
    let excerpt = page.excerpt;
    for (index, sentence) in excerpt.sentences.iter().enumerate() {
        *written += 1;
        let block = sentence.conllu.as_deref().and_then(|source| Block::parse(source).ok());
        let words = sentence.words(excerpt.document_text);
        match block {
            Some(block) if block.words().map(|word| word[FORM].trim()).eq(words) => {
                rewrite(page, sentence, &block)
            }
            block => {
                page.losses.add(Loss::Columns, usize::from(block.is_some()));
                let comments = block.map(|block| block.comments).unwrap_or_default();
                let kept = comments.into_iter().filter(|line| comment(line).0 != "text");
                let mut heading: String = kept.flat_map(|line| [line, "\n"]).collect();
                if heading.is_empty()
                    && index == 0
                    && excerpt.starts_document
                    && page.options.document_marks
                {
                    let _ = writeln!(heading, "# newdoc id = {}", one_line(excerpt.name));
                }
                if !heading.contains("sent_id") {
                    let _ = writeln!(heading, "# sent_id = {written}");
                }
                page.out.push_str(&heading);
                write_new(page, sentence);
            }
        }
        page.out.push('\n');
    }
}

fn one_line(text: &str) -> String {
    text.split(crate::write::is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A word's MISC item for a layer, which it has only inside a span.
fn tag_item(page: &mut Page, layer: Layer, tag: Tag<LabelId>) -> Option<String> {
    let Tag::Inside(prefix, label) = tag else { return None };
    let name = page.name(label);
    page.losses.add(Loss::LabelRespelt, usize::from(name.contains(['|', '='])));
    Some(format!("{}={}{}", keys(layer)[0], prefix.as_str(), name.replace(['|', '='], "_")))
}

fn push_row(page: &mut Page, cells: &[&str], misc: &[String]) {
    page.out.extend(cells.iter().flat_map(|&cell| [cell, "\t"]));
    page.out.extend([if misc.is_empty() { "_" } else { "" }, &misc.join("|"), "\n"]);
}

/// UPOS takes only the universal tags.
fn column_for(page: &Page, pos: &[Option<LabelId>]) -> usize {
    let is_universal = |&label| UNIVERSAL_TAGS.contains(&page.labels.name(label));
    if pos.iter().flatten().all(is_universal) { UPOS } else { XPOS }
}

fn write_new<'a>(page: &mut Page<'a>, sentence: &'a Sentence) {
    let text = page.excerpt.document_text;
    let _ = writeln!(page.out, "# text = {}", one_line(&text[sentence.range()]));
    let rows = page.rows(sentence);
    let pos: Vec<_> =
        rows.pos().into_iter().map(|pos| pos.filter(|_| page.has(Layer::Pos))).collect();
    let column = column_for(page, &pos);
    let tags = [Layer::Chunk, Layer::Entity]
        .map(|layer| (layer, page.has(layer).then(|| page.tags(&rows, layer)).flatten()));
    for (index, word) in rows.words.iter().enumerate() {
        let mut misc = Vec::new();
        for (layer, tags) in &tags {
            misc.extend(tags.as_ref().and_then(|tags| tag_item(page, *layer, tags[index])));
        }
        let end = word.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).wrapping_add(word.len());
        if text.get(end..).is_some_and(|after| after.starts_with(|c: char| !c.is_whitespace())) {
            misc.push("SpaceAfter=No".to_owned());
        }
        // Forms belong to whole tokens, and a token with spaces in it has several rows.
        let token = sentence.tokens().get(index);
        let token =
            token.filter(|_| sentence.has_forms() && rows.words.len() == sentence.tokens().len());
        misc.extend(token.and_then(|_| sentence.reading(index)).map(|it| format!("Reading={it}")));
        let (id, tag) = ((index + 1).to_string(), pos[index].map(|label| page.name(label)));
        let mut cells = ["_"; MISC];
        (cells[0], cells[FORM]) = (&id, word);
        cells[LEMMA] = token.map_or("_", |token| sentence.base_form(token.range).unwrap_or(word));
        cells[column] = tag.as_deref().unwrap_or("_");
        push_row(page, &cells, &misc);
    }
}

/// Changes only what differs from the block, or was not chosen for export.
fn rewrite(page: &mut Page, sentence: &Sentence, block: &Block) {
    page.out.extend(block.comments.iter().flat_map(|&line| [line, "\n"]));
    let rows = Rows::whole(page.excerpt.document_text, sentence);
    let mut changed = Vec::new();
    for layer in [Layer::Chunk, Layer::Entity] {
        let mut was = block.spans(layer).unwrap_or_default();
        let now =
            sentence.token_spans(layer).map(|it| (it.tokens, page.labels.name(it.span.label)));
        let mut now: Vec<_> = now.filter(|_| page.has(layer)).collect();
        for spans in [&mut was, &mut now] {
            spans.sort_by_key(|(tokens, label)| (tokens.start, tokens.end, *label));
            spans.dedup();
        }
        // The default scheme leaves a file's own alone.
        if was != now || page.options.scheme != Scheme::default() {
            changed.push((layer, page.has(layer).then(|| page.tags(&rows, layer)).flatten()));
        }
    }
    let pos = rows.pos();
    let is_as_read = block
        .words()
        .zip(&pos)
        .all(|(word, pos)| pos.map_or("_", |it| page.labels.name(it)) == word[UPOS]);
    let column = match block.pos_column() {
        UPOS if !is_as_read => column_for(page, &pos),
        column => column,
    };
    let mut index = 0;
    for row in &block.rows {
        let mut cells = *row;
        let mut misc: Vec<_> =
            row[MISC].split('|').filter(|&item| item != "_").map(str::to_owned).collect();
        let tag;
        if is_word(row) {
            tag = pos[index].filter(|_| page.has(Layer::Pos)).map(|label| page.name(label));
            cells[column] = tag.as_deref().unwrap_or("_");
            for (layer, tags) in &changed {
                misc.retain(|item| {
                    !item.split_once('=').is_some_and(|(key, _)| keys(*layer).contains(&key))
                });
                misc.extend(tags.as_ref().and_then(|tags| tag_item(page, *layer, tags[index])));
            }
            index += 1;
        }
        push_row(page, &cells[..MISC], &misc);
    }
}
