//! Text that a large model labelled with parts of speech and all 18 entity types.

use anyhow::Result;
use tagloom_live::overlap;

use super::files::{Block, blocks, spans};
use super::{Data, Split};
use crate::example::{Entities, Example, Mention};
use crate::types::Types;

/// Sentences are held out in runs this long, so that few articles lie in two splits.
const RUN: usize = 250;

pub fn read(data: &Data, source: &str, split: Split) -> Result<Vec<Example>> {
    let text = data.text(&format!("silver-english/{source}.conllu.gz"))?;
    // Wikipedia is so large that one run in fifty is enough to tune on.
    let holds =
        |run: usize| split.holds(if source == "wikipedia" && run % 50 >= 10 { 0 } else { run });
    let examples = blocks(&text)
        .enumerate()
        .filter(|(index, _)| holds(index / RUN))
        .map(|(_, block)| example(&block));
    Ok(examples.filter(is_english_prose).collect())
}

fn example(block: &Block) -> Example {
    let mut words = block.words(1, Some(4));
    for (word, misc) in words.iter_mut().zip(block.column(9)) {
        word.glued = misc.contains("SpaceAfter=No");
    }
    let tags = block
        .column(9)
        .map(|misc| misc.split('|').find_map(|item| item.strip_prefix("NE=")).unwrap_or("O"));
    let mentions =
        spans(tags).into_iter().map(|(words, name)| Mention::exact(words, Types::of(&[name])));
    Example {
        words,
        chunks: None,
        entities: Some(Entities { mentions: mentions.collect(), unlabelled: Types::NONE }),
    }
}

/// Some interviews are in other languages, and some pages are leftover markup.
fn is_english_prose(example: &Example) -> bool {
    let foreign = example.words.iter().filter(|word| matches!(word.pos, None | Some("FW"))).count();
    foreign * 3 < example.words.len()
}

/// Completes the hand-made people, organisations and places of the web treebank's training text with the model's
/// other types, and with its choice among the kinds of place.
pub fn complete(data: &Data, gold: &mut [Example]) -> Result<()> {
    // The two differ in tokens and sentences, so they are aligned on their characters.
    let mut stream = String::new();
    let mut silver: Vec<Mention> = Vec::new();
    for block in blocks(&data.text("silver-english/ewt-train.conllu.gz")?) {
        let example = example(&block);
        let edges = edges(&example, stream.len());
        stream.extend(example.texts());
        let mentions = example.mentions().iter();
        silver.extend(mentions.map(|mention| Mention {
            words: edges[mention.words.start]..edges[mention.words.end],
            ..*mention
        }));
    }
    let mut cursor = 0;
    for example in gold {
        let text = example.texts().concat();
        let Some(skipped) =
            stream[cursor..stream.ceil_char_boundary(cursor + text.len() + 1000)].find(&text)
        else {
            continue;
        };
        let edges = edges(example, cursor + skipped);
        cursor += skipped + text.len();
        let nearby =
            silver[silver.partition_point(|mention| mention.words.start < edges[0])..].iter();
        let nearby =
            nearby.take_while(|mention| mention.words.start < cursor).filter_map(|mention| {
                let words = edges.binary_search(&mention.words.start).ok()?
                    ..edges.binary_search(&mention.words.end).ok()?;
                Some(Mention { words, ..*mention })
            });
        if let Some(entities) = &mut example.entities {
            merge(entities, nearby);
        }
    }
    Ok(())
}

/// Where each word starts, and the last ends, if they are written without spaces from `start`.
fn edges(example: &Example, start: usize) -> Vec<usize> {
    let mut edges = vec![start];
    edges.extend(example.words.iter().scan(start, |at, word| {
        *at += word.text.len();
        Some(*at)
    }));
    edges
}

fn merge(gold: &mut Entities, silver: impl Iterator<Item = Mention>) {
    for mention in silver {
        match gold.mentions.iter_mut().find(|known| overlap(&known.words, &mention.words)) {
            Some(known) if known.types.meets(mention.types) => known.types = mention.types,
            Some(_) => {}
            None if gold.unlabelled.meets(mention.types) => gold.mentions.push(mention),
            // The annotators saw no person, organisation or place, but it may be some other name.
            None => gold.mentions.push(Mention { types: Types::MISC, vague: true, ..mention }),
        }
    }
    gold.mentions.sort_by_key(|mention| mention.words.start);
    gold.unlabelled = Types::NONE;
}
