//! Analysing a document again, after its language has been corrected.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use tagloom_doc::{Document, Layer, Offset, Origin, Sentence, SpanId, TextRange};
use tagloom_text::Segmenter;

use crate::Tagger;

/// What [`Document::rewrite_parts`] needs to make a document of another language.
///
/// A sentence gets new tokens only if nobody has touched it, and it is still as `before` made it. The
/// others keep theirs, and get new suggestions in the layers that nobody has worked on.
pub fn relanguage(
    document: &Document,
    [before, after]: [&Segmenter; 2],
    mut tagger: Option<&mut (dyn Tagger + Send + 'static)>,
    mut passed: impl FnMut(&Sentence),
) -> Vec<(Range<usize>, Vec<Sentence>)> {
    let text = document.text();
    // The built-in patterns' relations go with the entities that they join.
    let relations = document.sentences().iter().flat_map(|sentence| {
        let is_checked = sentence.status[Layer::Relation].is_persons_work();
        sentence.relations().iter().filter(move |link| is_checked || link.origin != Origin::Model)
    });
    let related: BTreeSet<SpanId> = relations.flat_map(|link| [link.from, link.to]).collect();
    let made: HashMap<Offset, Vec<TextRange>> =
        before.segment(text).into_iter().map(|tokens| (tokens[0].start(), tokens)).collect();
    let is_untouched = |sentence: &Sentence| {
        let is_as_made = |tokens: &Vec<TextRange>| {
            let mut made = Sentence::new(tokens.iter().copied());
            for span in sentence.spans(Layer::Entity) {
                made.isolate(text, span.range);
            }
            made.tokens().iter().map(|it| it.range).eq(sentence.tokens().iter().map(|it| it.range))
        };
        open_layers(sentence, &related).len() == Layer::COLUMNS.len()
            && !sentence.status[Layer::Relation].is_persons_work()
            && !(sentence.skipped || sentence.flag.is_some() || sentence.conllu.is_some())
            && made.get(&sentence.range().start()).is_some_and(is_as_made)
    };

    let sentences: Vec<_> =
        document.sentences().iter().map(|it| (&**it, is_untouched(it))).collect();
    let (mut parts, mut start) = (Vec::new(), 0);
    for run in sentences.chunk_by(|a, b| a.1 && b.1) {
        let (first, is_untouched) = run[0];
        let mut new = vec![first.clone()];
        if is_untouched {
            let range = first.range().cover(run[run.len() - 1].0.range());
            let shift = range.start();
            let tokens = after.segment(&text[range]).into_iter();
            new = tokens.map(|it| Sentence::new(it.into_iter().map(|it| it + shift))).collect();
        }
        for sentence in &mut new {
            let open = open_layers(sentence, &related);
            open.iter().for_each(|&layer| sentence.blank(layer));
            sentence.set_forms(Vec::new());
            if let Some(tagger) = &mut tagger {
                crate::import::tag(*tagger, text, sentence, &open, is_untouched);
            }
            passed(sentence);
        }
        if !new.iter().eq(run.iter().map(|old| old.0)) {
            parts.push((start..start + run.len(), new));
        }
        start += run.len();
    }
    parts
}

/// The layers that hold nothing from a person or a file, and nothing that a relation needs.
fn open_layers(sentence: &Sentence, related: &BTreeSet<SpanId>) -> Vec<Layer> {
    let is_open = |&layer: &Layer| {
        let mut pos =
            sentence.tokens().iter().filter_map(|it| it.pos).filter(|_| layer == Layer::Pos);
        let mut spans = sentence.spans(layer).iter();
        !sentence.status[layer].is_persons_work()
            && pos.all(|pos| pos.origin != Origin::Import)
            && spans.all(|span| span.origin != Origin::Import && !related.contains(&span.id))
    };
    Layer::COLUMNS.into_iter().filter(is_open).collect()
}
