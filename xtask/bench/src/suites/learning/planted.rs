//! How many of the likeliest mistakes are ones that were planted.

use std::collections::BTreeSet;

use anyhow::Result;
use tagloom_doc::{LabelId, Labels, Layer};
use tagloom_engine::Pipelines;
use tagloom_engine::live::Passage;
use tagloom_engine::review;

use super::{english, gold, row};
use crate::bench::Bench;
use crate::table::Table;

const CORRUPTED: f64 = 0.05;
const LOOKED_AT: usize = 100;

pub fn mistakes(bench: &Bench) -> Result<Table> {
    let read = |split: &str| bench.data(&format!("uner-english-ewt/en_ewt-ud-{split}.iob2.gz"));
    let train =
        read("train")?.replace("B-OTH", "O").replace("I-OTH", "O").replace("\tB-O\t", "\tO\t");
    let (built_in, none) = (english(bench)?, Pipelines::default());
    let mut rows = vec![row(
        "UNER EWT, 5% of spans corrupted",
        ["Sentences", "Planted", "Of the first 100 flagged", "Target"],
    )];
    // The built-in entity model was trained on the training file, and so knows its right answers.
    for (name, text, pipelines, target) in [
        ("Training file", &train, &built_in, "80"),
        ("The same, with no built-in model", &train, &none, ""),
    ] {
        let mut labels = Labels::built_in();
        let mut passages = gold(text, &mut labels)?;
        let planted = corrupt(&mut passages);
        let found = review::mistakes(
            &passages,
            (&labels, Layer::Entity),
            pipelines,
            &BTreeSet::new(),
            &mut |_| {},
        );
        let mut seen = BTreeSet::new();
        let flagged = found.iter().map(|it| (it.excerpt.document.0, it.excerpt.sentence));
        let hits =
            flagged.filter(|&it| seen.insert(it)).take(LOOKED_AT).filter(|it| planted.contains(it));
        let counts = [passages.len(), planted.len(), hits.count()].map(|count| count.to_string());
        rows.push(row(name, counts.into_iter().chain([target.to_owned()])));
    }
    Ok(Table::of(rows))
}

/// Drops, retypes or moves an edge of some spans, and gives the sentences that it changed.
fn corrupt(passages: &mut [Passage]) -> BTreeSet<(u32, usize)> {
    let types: BTreeSet<LabelId> =
        passages.iter().flat_map(|it| &it.spans).map(|it| it.1).collect();
    let (mut random, mut planted) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    for passage in passages {
        for index in (0..passage.spans.len()).rev() {
            if random.f64() >= CORRUPTED {
                continue;
            }
            planted.insert((passage.at.document.0, passage.index));
            let limit =
                passage.spans.get(index + 1).map_or(passage.tokens.len(), |next| next.0.start);
            let (tokens, label) = &mut passage.spans[index];
            match random.u8(..3) {
                0 => {
                    *label = *types
                        .iter()
                        .filter(|&it| it != label)
                        .nth(random.usize(..types.len() - 1))
                        .expect("another type")
                }
                1 if tokens.end < limit && (tokens.len() == 1 || random.bool()) => tokens.end += 1,
                1 if tokens.len() > 1 => tokens.start += 1,
                _ => drop(passage.spans.remove(index)),
            }
        }
    }
    planted
}
