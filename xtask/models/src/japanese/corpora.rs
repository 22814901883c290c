//! The three open Japanese corpora, as running text with spans in Tagloom's entity types.

use std::ops::Range;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::corpus::files::{Block, blocks, spans};
use crate::corpus::{Data, Split};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Corpus {
    Gsd,
    Stockmark,
    Wikipedia,
}

#[derive(Clone, Default)]
pub struct Example {
    pub text: String,
    pub mentions: Vec<Mention>,
    /// Where each phrase starts. Empty if the corpus does not say.
    pub phrases: Vec<usize>,
}

#[derive(Clone)]
pub struct Mention {
    pub range: Range<usize>,
    /// It has one of these, which are parted by spaces, the likeliest first.
    pub types: String,
    /// Its edges are not to be trusted, and it may be no entity at all.
    pub is_vague: bool,
}

const PLACES: &str = "GPE LOC FAC";
const WORKS: &str = "PRODUCT WORK_OF_ART LAW";

impl Corpus {
    pub const ALL: [Self; 3] = [Self::Gsd, Self::Stockmark, Self::Wikipedia];

    /// What the models know the corpus's conventions by.
    pub fn style(self) -> &'static str {
        [tagloom_engine::japanese::GSD, "stockmark", "wikipedia"][self as usize]
    }

    /// The types that the corpus does not label, which text outside every mention may yet have.
    pub fn unlabelled(self) -> &'static str {
        match self {
            Self::Gsd => "",
            Self::Stockmark => {
                "DATE TIME MONEY PERCENT QUANTITY ORDINAL CARDINAL NORP LANGUAGE LAW TITLE_AFFIX MOVEMENT"
            }
            Self::Wikipedia => {
                "DATE TIME QUANTITY ORDINAL CARDINAL NORP EVENT TITLE_AFFIX MOVEMENT"
            }
        }
    }

    pub fn read(self, data: &Data, split: Split) -> Result<Vec<Example>> {
        let mut examples = match self {
            Self::Gsd => return gsd(data, split),
            Self::Stockmark => stockmark(data, split)?,
            Self::Wikipedia => wikipedia(data, split)?,
        };
        // These two mark the place in 日本人 and 日本語, where GSD marks the whole word.
        for Example { text, mentions, .. } in examples.iter_mut().filter(|_| split == Split::Train)
        {
            for mention in mentions.iter_mut().filter(|mention| mention.types == PLACES) {
                if text[mention.range.end..].starts_with(['人', '語', '系']) {
                    (mention.types, mention.is_vague) = ("NORP LANGUAGE GPE".into(), true);
                }
            }
        }
        Ok(examples)
    }
}

/// Only its dev and test sets have phrases, so half of the dev set trains. The set for tuning has
/// the other half, and a sixth of the training set.
fn gsd(data: &Data, split: Split) -> Result<Vec<Example>> {
    let name = if split == Split::Test { "test" } else { "dev" };
    let file = data.text(&format!("ja-gsd-ne/ja_gsd-ud-{name}.ne.conllu.gz"))?;
    let parsed = blocks(&file).map(|block| gsd_sentence(&block));
    if split == Split::Test {
        return parsed.collect();
    }
    let file = data.text("ja-gsd-ne/train.bio.gz")?;
    let plain = blocks(&file).map(|block| {
        let text: String = block.column(0).collect();
        Ok(Example {
            mentions: gsd_mentions(&find(&text, block.column(0))?, block.column(1)),
            text,
            phrases: Vec::new(),
        })
    });
    let wanted =
        |every| move |&(index, _): &(usize, _)| (index % every == 0) == (split == Split::Dev);
    let examples = parsed.enumerate().filter(wanted(2)).chain(plain.enumerate().filter(wanted(6)));
    examples.map(|(_, example)| example).collect()
}

fn gsd_sentence(block: &Block) -> Result<Example> {
    let text = block.comment("text").context("a sentence has no text")?.to_owned();
    let words = find(&text, block.column(1))?;
    let item = |key| {
        block
            .column(9)
            .map(move |misc| misc.split('|').find_map(|it| it.strip_prefix(key)).unwrap_or("O"))
    };
    let starts = words.iter().zip(item("BunsetuBILabel=")).filter(|(_, tag)| *tag == "B");
    let phrases = starts.map(|(word, _)| word.start).collect();
    Ok(Example { mentions: gsd_mentions(&words, item("NE=")), phrases, text })
}

fn gsd_mentions<'a>(words: &[Range<usize>], tags: impl Iterator<Item = &'a str>) -> Vec<Mention> {
    let mention = |(at, name): (Range<usize>, &str)| Mention {
        range: words[at.start].start..words[at.end - 1].end,
        types: name.to_owned(),
        is_vague: false,
    };
    spans(tags).into_iter().map(mention).collect()
}

/// Where each of a text's words is.
fn find<'a>(text: &str, words: impl Iterator<Item = &'a str>) -> Result<Vec<Range<usize>>> {
    let mut end = 0;
    let ranges = words.map(|word| {
        let start = end + text[end..].find(word).with_context(|| format!("no {word} in {text}"))?;
        end = start + word.len();
        Ok(start..end)
    });
    ranges.collect()
}

/// It has no split, so a tenth of its articles are for tuning and a tenth for testing.
fn stockmark(data: &Data, split: Split) -> Result<Vec<Example>> {
    #[derive(Deserialize)]
    struct Record {
        curid: String,
        text: String,
        entities: Vec<Entity>,
    }
    #[derive(Deserialize)]
    struct Entity {
        span: [usize; 2],
        r#type: String,
    }
    let mut records: Vec<Record> =
        serde_json::from_str(&data.text("ja-stockmark-ner/ner.json.gz")?)?;
    records.retain(|record| match record.curid.chars().next_back() {
        Some('0') => split == Split::Test,
        Some('1') => split == Split::Dev,
        _ => split == Split::Train,
    });
    let examples = records.into_iter().map(|Record { text, entities, .. }| {
        let byte = |at| text.char_indices().nth(at).map_or(text.len(), |(byte, _)| byte);
        let mentions = entities.iter().map(|entity| {
            let types = match entity.r#type.as_str() {
                "人名" => "PERSON",
                "法人名" | "その他の組織名" => "ORG",
                "政治的組織名" => "ORG NORP GPE",
                "地名" => PLACES,
                "施設名" => "FAC ORG",
                "イベント名" => "EVENT",
                _ => WORKS,
            };
            let range = byte(entity.span[0])..byte(entity.span[1]);
            Mention { range, types: types.into(), is_vague: false }
        });
        Example { mentions: mentions.collect(), phrases: Vec::new(), text }
    });
    Ok(examples.collect())
}

fn wikipedia(data: &Data, split: Split) -> Result<Vec<Example>> {
    let files = data.archive("ja-wikipedia-annotated/knp.tar.gz")?;
    let list = match split {
        Split::Train => "train.id",
        Split::Dev => "dev.id",
        Split::Test => "test.id",
    };
    let articles = files[list].lines().filter_map(|id| files.get(&format!("{id}.knp")));
    let sentences = articles.flat_map(|article| article.split_terminator("EOS\n"));
    // What was in brackets stands apart, and is mostly the reading of the title.
    Ok(sentences.filter(|sentence| !sentence.contains("括弧始:")).map(knp_sentence).collect())
}

fn knp_sentence(lines: &str) -> Example {
    let mut example = Example::default();
    for line in lines.lines().skip(1) {
        let (word, rest) = line.split_once(' ').unwrap_or_default();
        if matches!(word, "*" | "+") && rest.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            example.phrases.extend((word == "*").then_some(example.text.len()));
            continue;
        }
        let range = example.text.len()..example.text.len() + word.len();
        example.text += word;
        let Some((name, place)) = rest.split_once("<NE:").and_then(|it| it.1.split_once(':'))
        else {
            continue;
        };
        match example.mentions.last_mut() {
            Some(open) if place.starts_with("middle") || place.starts_with("tail") => {
                open.range.end = range.end;
            }
            _ => {
                let (types, is_vague) = match name {
                    "ORGANIZATION" => ("ORG NORP EVENT", false),
                    "LOCATION" => (PLACES, false),
                    "ARTIFACT" => ("PRODUCT WORK_OF_ART LAW LANGUAGE", false),
                    "OPTIONAL" => ("ORG PERSON GPE LOC FAC PRODUCT WORK_OF_ART LAW LANGUAGE", true),
                    "DATE" | "TIME" => (name, !word.starts_with(char::is_numeric)),
                    _ => (name, false),
                };
                example.mentions.push(Mention { range, types: types.into(), is_vague });
            }
        }
    }
    example
}
