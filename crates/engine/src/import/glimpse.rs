//! A few sentences of an import, so that the user can see that it was read rightly.

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Labels, Layer, Sentence, Span, TextRange};
use tagloom_formats::Record;

const SENTENCES: usize = 6;
/// So that several documents show.
const SENTENCES_A_DOCUMENT: usize = 2;
const TOKENS: usize = 40;
const PIECE_CHARS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glimpse {
    pub document: String,
    /// It is the first that is shown of its document.
    pub starts_document: bool,
    pub class: Option<String>,
    pub is_confirmed: bool,
    /// The sentence's text in pieces, each with its label's name and hue if it has one.
    pub pieces: Vec<(String, Option<(String, u16)>)>,
}

/// The first sentences that have annotation, or failing those the first.
pub(super) fn glimpses(records: &[Record], labels: &Labels) -> Vec<Glimpse> {
    let each = SENTENCES_A_DOCUMENT.max(SENTENCES.div_ceil(records.len().max(1)));
    let first = |layer: Option<Layer>| {
        let sentences = records.iter().flat_map(|record| {
            let sentences = record.sentences.iter();
            let annotated = sentences.filter(|it| layer.is_none() || !marks(it, layer).is_empty());
            annotated.take(each).enumerate().map(move |(index, sentence)| Glimpse {
                starts_document: index == 0,
                ..glimpse(record, sentence, layer, labels)
            })
        });
        sentences.take(SENTENCES).collect::<Vec<_>>()
    };
    let layers = [Some(Layer::Entity), Some(Layer::Chunk), Some(Layer::Pos), None];
    layers.into_iter().map(first).find(|found| !found.is_empty()).unwrap_or_default()
}

fn marks(sentence: &Sentence, layer: Option<Layer>) -> Vec<(TextRange, LabelId)> {
    match layer {
        Some(Layer::Pos) => {
            sentence.tokens().iter().filter_map(|it| Some((it.range, it.pos?.label))).collect()
        }
        Some(layer) => {
            let pieces = |span: &Span| {
                let label = span.label;
                sentence.fragments(span).into_iter().map(move |piece| (piece, label))
            };
            let mut marks: Vec<_> = sentence.spans(layer).iter().flat_map(pieces).collect();
            marks.sort_by_key(|mark| mark.0.start());
            marks
        }
        None => Vec::new(),
    }
}

fn glimpse(record: &Record, sentence: &Sentence, layer: Option<Layer>, labels: &Labels) -> Glimpse {
    let shown = sentence.range_of(0..sentence.tokens().len().min(TOKENS));
    let text = |range: TextRange| record.text[range].chars().take(PIECE_CHARS).collect();
    let (mut pieces, mut end) = (Vec::new(), shown.start());
    for (range, label) in marks(sentence, layer) {
        if end <= range.start() && range.start() < shown.end() {
            pieces.push((text(TextRange::new(end, range.start())), None));
            pieces.push((text(range), Some((labels[label].name.clone(), labels[label].hue))));
            end = range.end();
        }
    }
    pieces.push((text(TextRange::new(end, shown.end().max(end))), None));
    if shown.end().max(end) < sentence.range().end() {
        pieces.push((" …".to_owned(), None));
    }
    Glimpse {
        document: record.name.clone(),
        starts_document: false,
        class: record.class.map(|class| labels.name(class).to_owned()),
        is_confirmed: layer.is_some_and(|layer| sentence.status[layer].is_confirmed()),
        pieces,
    }
}
