//! Scores any tagger against confirmed sentences.

use std::ops::Range;

use tagloom_doc::{Details, Document, LabelId, Labels, Layer, Sentence};
use tagloom_learn::Scores;

use super::training::{Confirmed, confirmed};
use super::{Error, pos_of};
use crate::Tagger;

/// The tagger gets the tokens and every other layer. Of nested spans the outermost count, and a
/// part of speech counts as a span of one token.
pub fn evaluate(
    tagger: &mut dyn Tagger,
    documents: &[(Details, Document)],
    labels: &Labels,
    layer: Layer,
) -> Result<Scores<LabelId>, Error> {
    let mut scores = Scores::default();
    for Confirmed { text, sentence, when, .. } in confirmed(documents, labels, layer)? {
        let mut tagged = Sentence::clone(&sentence);
        tagged.blank(layer);
        tagger.tag(text, &mut tagged, &[layer]);
        let mut predicted = spans(&tagged, layer);
        // Where nobody looked, a prediction is neither right nor wrong.
        predicted.retain(|(tokens, label)| match layer {
            Layer::Pos => sentence.tokens()[tokens.start].pos.is_some(),
            _ => labels.unknown_at(layer, when).all(|unknown| unknown != *label),
        });
        scores.add(spans(&sentence, layer), predicted);
    }
    Ok(scores)
}

fn spans(sentence: &Sentence, layer: Layer) -> Vec<(Range<usize>, LabelId)> {
    if layer == Layer::Pos {
        return pos_of(sentence)
            .enumerate()
            .filter_map(|(token, pos)| Some((token..token + 1, pos?)))
            .collect();
    }
    let outermost = sentence.tiers(layer).swap_remove(0);
    outermost.into_iter().map(|span| (span.tokens, span.span.label)).collect()
}
