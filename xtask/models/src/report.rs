//! The tables of scores.

use anyhow::Result;
use tagloom_doc::Layer;
use tagloom_engine::English;

use crate::augment::{Style, restyle};
use crate::corpus::{self, Corpus, Data, Split};
use crate::score::{self, Measure, Tally};
use crate::types::Types;

/// What is measured, on which corpus, and in what style if it is rewritten first.
type Row = (Measure, Corpus, Option<Style>);

const BOTH: [Row; 10] = [
    (Measure::Pos, Corpus::Ewt, None),
    (Measure::Pos, Corpus::Gum, None),
    (Measure::Pos, Corpus::Gum, Some(Style::Lower)),
    (Measure::Pos, Corpus::Gum, Some(Style::Headline)),
    (Measure::Chunks, Corpus::Conll2000, None),
    (Measure::ThreeTypes, Corpus::Uner, None),
    (Measure::ThreeTypes, Corpus::Uner, Some(Style::Lower)),
    (Measure::ThreeTypes, Corpus::Uner, Some(Style::Upper)),
    (Measure::ThreeTypes, Corpus::Wnut, None),
    (Measure::ThreeTypes, Corpus::BroadTwitter, None),
];
const DEV: [Row; 10] = [
    (Measure::Pos, Corpus::MascTrees, None),
    (Measure::Pos, Corpus::SilverNews, None),
    (Measure::Chunks, Corpus::MascTrees, None),
    (Measure::ThreeTypes, Corpus::ReDocRed, None),
    (Measure::ThreeTypes, Corpus::MascEntities, None),
    (Measure::ThreeTypes, Corpus::LitBank, None),
    (Measure::ThreeTypes, Corpus::SilverWikipedia, None),
    (Measure::AllTypes, Corpus::SilverWikipedia, None),
    (Measure::AllTypes, Corpus::SilverNews, None),
    (Measure::AllTypes, Corpus::SilverNews, Some(Style::Headline)),
];
const TEST: [Row; 5] = [
    (Measure::ThreeTypes, Corpus::WikiNeural, None),
    (Measure::ThreeTypes, Corpus::Ieer, None),
    (Measure::Entities(Types::of(&["DATE", "TIME"])), Corpus::Ieer, None),
    (Measure::Entities(Types::of(&["MONEY"])), Corpus::Ieer, None),
    (Measure::Entities(Types::of(&["PERCENT"])), Corpus::Ieer, None),
];

/// Prints every score on one split, or those of one layer.
pub fn print(english: &English, data: &Data, split: Split, only: Option<Layer>) -> Result<()> {
    println!("{:<52} precision  recall  F1 or accuracy", format!("{split:?}"));
    if only.is_none() {
        for corpus in [Corpus::Ewt, Corpus::Gum] {
            print_row(
                &format!("sentence ends: {corpus:?}"),
                score::sentence_ends(&corpus::paragraphs(data, corpus, split)?),
            );
        }
    }
    let mut rows = [&BOTH[..], if split == Split::Test { &TEST } else { &DEV }].concat();
    rows.retain(|(measure, ..)| only.is_none_or(|layer| layer == measure.layer()));
    rows.sort_by_key(|(measure, ..)| measure.layer() as usize);
    let mut tagger = english.tagger();
    for (measure, corpus, style) in rows {
        let mut gold = corpus.read(data, split)?;
        let mut name = format!("{measure}: {corpus:?}");
        if let Some(style) = style {
            gold = gold.iter().map(|example| restyle(example, style)).collect();
            name += &format!(", as {style:?}");
        }
        print_row(&name, measure.tally(&mut tagger, &gold));
    }
    Ok(())
}

fn print_row(name: &str, tally: Tally) {
    println!("{name:<52} {:9.2} {:7.2} {:6.2}", tally.precision(), tally.recall(), tally.f1());
}
