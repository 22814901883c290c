//! Scores the Japanese pipeline from raw text, by exactly matching spans.

use std::ops::Range;

use anyhow::{Context, Result};
use tagloom_doc::{Labels, Layer, Sentence};
use tagloom_engine::Pipelines;
use tagloom_learn::Scores;

use super::corpora::{Corpus, Example};
use crate::corpus::{Data, Split};

#[derive(Default)]
struct Tally {
    entities: Scores<String>,
    /// People, organisations and places alone, which is what the corpora agree on.
    three_types: Scores<&'static str>,
    phrases: Scores<()>,
}

pub fn print(pipelines: &Pipelines, data: &Data, split: Split) -> Result<()> {
    for corpus in Corpus::ALL {
        let Tally { entities, three_types, phrases } =
            tally(pipelines, &corpus.read(data, split)?)?;
        let mut rows = vec![("people, organisations, places", three_types.total())];
        if corpus == Corpus::Gsd {
            rows.extend([("entities", entities.total()), ("phrases", phrases.total())]);
        }
        for (measure, counts) in rows {
            let [precision, recall, f1] =
                [counts.precision(), counts.recall(), counts.f1()].map(|it| 100.0 * it);
            println!(
                "{:10} {measure:30} P {precision:.1}  R {recall:.1}  F1 {f1:.2}",
                format!("{corpus:?}")
            );
        }
    }
    Ok(())
}

fn tally(pipelines: &Pipelines, examples: &[Example]) -> Result<Tally> {
    let (segmenter, labels) = (pipelines.segmenter("ja"), Labels::built_in());
    let mut tagger = pipelines.tagger(Some("ja")).context("no tagger")?;
    let mut tally = Tally::default();
    for Example { text, mentions, phrases } in examples {
        let mut sentences: Vec<_> =
            segmenter.segment(text).into_iter().map(Sentence::new).collect();
        sentences.iter_mut().for_each(|it| tagger.tag_untokenised(text, it, &Layer::COLUMNS));
        let found = |layer| {
            let spans = sentences.iter().flat_map(move |sentence| sentence.spans(layer));
            spans.map(|span| (Range::<usize>::from(span.range), labels.name(span.label)))
        };
        let gold =
            || mentions.iter().filter(|it| !it.is_vague).map(|it| (it.range.clone(), &*it.types));
        let owned = |(range, name): (_, &str)| (range, name.to_owned());
        tally.entities.add(gold().map(owned), found(Layer::Entity).map(owned));

        let is_decided = |(range, _): &(Range<usize>, _)| {
            !mentions.iter().any(|it| it.is_vague && tagloom_live::overlap(&it.range, range))
        };
        let decided = found(Layer::Entity).filter(is_decided);
        tally.three_types.add(gold().filter_map(coarse), decided.filter_map(coarse));

        if !phrases.is_empty() {
            let ends = phrases[1..].iter().copied().chain([text.len()]);
            let gold =
                phrases.iter().zip(ends).map(|(&start, end)| start..text[..end].trim_end().len());
            tally.phrases.add(gold.map(|it| (it, ())), found(Layer::Chunk).map(|it| (it.0, ())));
        }
    }
    Ok(tally)
}

/// GSD counts political parties as `NORP`, with peoples and faiths, which this leaves out.
fn coarse((range, types): (Range<usize>, &str)) -> Option<(Range<usize>, &'static str)> {
    let name = match types.split(' ').next()? {
        "PERSON" => "person",
        "ORG" => "organisation",
        "GPE" | "LOC" | "FAC" => "place",
        _ => return None,
    };
    Some((range, name))
}

#[cfg(test)]
mod tests {
    use tagloom_engine::Pack;

    use super::*;

    #[test]
    fn the_shipped_pack_keeps_its_accuracy() {
        let Some(data) = tagloom_testkit::shared("data").map(Data) else { return };
        let mut pipelines = Pipelines::default();
        for &pack in Pack::for_tags("ja") {
            pipelines.load(pack, &tagloom_testkit::pack(pack.path())).unwrap();
        }
        let tally = tally(&pipelines, &Corpus::Gsd.read(&data, Split::Test).unwrap()).unwrap();
        let (entities, phrases) = (tally.entities.total().f1(), tally.phrases.total().f1());
        assert!(entities >= 0.75 && phrases >= 0.9, "{entities}, {phrases}");
    }
}
