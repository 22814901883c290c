//! Corpora of named entities. Each labels only some of our types, often more coarsely.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::files::{Block, blocks, spans};
use super::treebanks::masc_holds;
use super::{Data, Split, silver};
use crate::example::{Entities, Example, Mention, Word};
use crate::types::Types;

const NOT_CORE: Types = Types::ALL.without(Types::CORE);
const NORP: Types = Types::of(&["NORP"]);

/// What the corpora's type names mean. Any other marks no mention.
fn mention(words: Range<usize>, name: &str) -> Option<Mention> {
    let types = match name {
        "PER" | "person" => Types::PERSON,
        "ORG" | "org" | "corporation" => Types::ORG,
        "group" => Types::ORG.or(NORP),
        "LOC" | "GPE" | "FAC" | "location" => Types::PLACES,
        "product" => Types::of(&["PRODUCT"]),
        "creative-work" => Types::of(&["WORK_OF_ART"]),
        "MISC" => return Some(Mention { words, types: Types::MISC, vague: true }),
        _ => return None,
    };
    Some(Mention::exact(words, types))
}

/// Of mentions that overlap, the first and outermost is kept.
fn example(words: Vec<Word>, mut mentions: Vec<Mention>, unlabelled: Types) -> Example {
    mentions.sort_by_key(|mention| (mention.words.start, Reverse(mention.words.end)));
    mentions.dedup_by(|later, kept| later.words.start < kept.words.end);
    Example { words, chunks: None, entities: Some(Entities { mentions, unlabelled }) }
}

fn from_columns(
    block: &Block,
    word_column: usize,
    tag_column: usize,
    unlabelled: Types,
) -> Example {
    let mentions = spans(block.column(tag_column))
        .into_iter()
        .filter_map(|(words, name)| mention(words, name));
    example(block.words(word_column, None), mentions.collect(), unlabelled)
}

pub fn uner(data: &Data, split: Split) -> Result<Vec<Example>> {
    let text = data.text(&format!("uner-english-ewt/en_ewt-ud-{}.iob2.gz", split.name()))?;
    let mut examples: Vec<Example> =
        blocks(&text).map(|block| from_columns(&block, 1, 2, NOT_CORE)).collect();
    if split == Split::Train {
        silver::complete(data, &mut examples)?;
    }
    Ok(examples)
}

pub fn wikineural(data: &Data) -> Result<Vec<Example>> {
    let text = data.text("wikineural-en/test.conllu.gz")?;
    Ok(blocks(&text).take(2000).map(|block| from_columns(&block, 1, 2, Types::NUMBERS)).collect())
}

pub fn masc(data: &Data, split: Split) -> Result<Vec<Example>> {
    /// Genres in which many names are unmarked.
    const PATCHY: [&str; 4] = ["spoken/", "written/jokes", "written/twitter", "written/technical"];
    let text = data.text("masc/masc-ne.tsv.gz")?;
    let mut document = "";
    let held = blocks(&text).filter(|block| {
        document = block.comment("newdoc").unwrap_or(document);
        !PATCHY.iter().any(|genre| document.starts_with(genre))
            && masc_holds(document.rsplit('/').next().unwrap_or(document), split)
    });
    Ok(held.map(|block| from_columns(&block, 0, 2, NOT_CORE)).collect())
}

pub fn wnut(data: &Data, split: Split) -> Result<Vec<Example>> {
    let files = ["wnut17train.conll", "emerging.dev.conll", "emerging.test.annotated"];
    let text = data.text(&format!("wnut17/{}.gz", files[split as usize]))?;
    let unlabelled = NOT_CORE.without(Types::of(&["PRODUCT", "WORK_OF_ART"]));
    Ok(blocks(&text).map(|block| without_handles(from_columns(&block, 0, 1, unlabelled))).collect())
}

pub fn broad_twitter(data: &Data, split: Split) -> Result<Vec<Example>> {
    let text = data.text(&format!("broad-twitter/btc.{}.gz", split.name()))?;
    Ok(blocks(&text).map(|block| without_handles(from_columns(&block, 0, 1, NOT_CORE))).collect())
}

/// The corpora of tweets disagree on whether `@name` and `#name` are entities, so we leave that open.
fn without_handles(mut tweet: Example) -> Example {
    let mut mentions = tweet.mentions().to_vec();
    mentions.retain(|mention| !tweet.words[mention.words.start].text.starts_with(['@', '#']));
    for (at, word) in
        tweet.words.iter().enumerate().filter(|(_, word)| word.text.starts_with(['@', '#']))
    {
        let words = at..tweet.words.len().min(at + 1 + usize::from(word.text.len() == 1));
        mentions.push(Mention { words, types: Types::NAMES, vague: true });
    }
    example(
        tweet.words,
        mentions,
        tweet.entities.take().map_or(NOT_CORE, |entities| entities.unlabelled),
    )
}

/// Re-DocRED has only a dev and a test file. The test file trains.
pub fn re_docred(data: &Data, split: Split) -> Result<Vec<Example>> {
    #[derive(Deserialize)]
    struct Document {
        sents: Vec<Vec<String>>,
        #[serde(rename = "vertexSet")]
        entities: Vec<Vec<Vertex>>,
    }
    #[derive(Deserialize)]
    struct Vertex {
        r#type: String,
        pos: [usize; 2],
        sent_id: usize,
    }
    let file = if split == Split::Train {
        "re-docred/test_revised.json.gz"
    } else {
        "re-docred/dev_revised.json.gz"
    };
    let documents: Vec<Document> = serde_json::from_str(&data.text(file)?).context(file)?;
    let mut examples = Vec::new();
    for document in &documents {
        for (index, sentence) in document.sents.iter().enumerate() {
            let vertices =
                document.entities.iter().flatten().filter(|vertex| vertex.sent_id == index);
            let mentions =
                vertices.filter_map(|vertex| mention(vertex.pos[0]..vertex.pos[1], &vertex.r#type));
            // It calls `German` a place and `Democratic` an organisation.
            let mentions = mentions.map(|mention| match mention.types {
                Types::PLACES | Types::ORG => {
                    Mention { types: mention.types.or(Types::of(&["NORP", "LANGUAGE"])), ..mention }
                }
                _ => mention,
            });
            let mut words: Vec<Word> = sentence.iter().map(|word| Word::new(word, None)).collect();
            for at in (1..words.len()).filter(|&at| sentence[at] == "-") {
                (words[at - 1].glued, words[at].glued) = (true, true);
            }
            if !sentence.iter().any(|word| word.trim().is_empty()) {
                examples.push(example(
                    words,
                    mentions.collect(),
                    Types::NUMBERS.or(Types::of(&["NORP", "LANGUAGE"])),
                ));
            }
        }
    }
    Ok(examples)
}

pub fn litbank(data: &Data, split: Split) -> Result<Vec<Example>> {
    let files = data.archive("litbank/coref-tsv.tar.gz")?;
    let books = files.iter().filter_map(|(name, text)| {
        Some((text, files.get(&format!("{}.ann", name.strip_suffix(".txt")?))?))
    });
    let mut examples = Vec::new();
    for (_, (text, annotations)) in books.enumerate().filter(|&(book, _)| split.holds(book)) {
        let mut mentions = vec![Vec::new(); text.lines().count()];
        for line in annotations.lines() {
            if let ["MENTION", _, sentence, first, last_sentence, last, _, name, "PROP"] =
                line.split('\t').collect::<Vec<_>>()[..]
                && sentence == last_sentence
            {
                let found = mentions
                    .get_mut(sentence.parse::<usize>()?)
                    .context("a mention outside its book")?;
                found.extend(mention(first.parse()?..last.parse::<usize>()? + 1, name));
            }
        }
        for (line, mut mentions) in text.lines().zip(mentions).filter(|(line, _)| !line.is_empty())
        {
            let words: Vec<Word> = line.split(' ').map(|word| Word::new(word, None)).collect();
            mentions.iter_mut().for_each(|mention| trim_to_name(mention, &words));
            // A name inside a longer description, such as `Mia 's aunt`, is marked twice. Others go unmarked.
            let is_marked = |at: usize| mentions.iter().any(|mention| mention.words.contains(&at));
            let unmarked = (1..words.len()).filter(|&at| {
                words[at].is_capitalised()
                    && !is_marked(at)
                    && words[at].text != "I"
                    && !words[at - 1].is_punctuation()
                    && !is_title(&words[at])
            });
            let unmarked: Vec<Mention> = unmarked
                .map(|at| Mention { words: at..at + 1, types: Types::NAMES, vague: true })
                .collect();
            mentions.extend(unmarked);
            examples.push(example(words, mentions, NOT_CORE));
        }
    }
    Ok(examples)
}

/// LitBank marks whole phrases (`poor old Mr. Lee`), where we mark names (`Lee`).
fn trim_to_name(mention: &mut Mention, words: &[Word]) {
    let is_person = mention.types == Types::PERSON;
    let is_extra = |word: &&Word| !word.is_capitalised() || (is_person && is_title(word));
    let extra = words[mention.words.clone()].iter().take_while(is_extra).count();
    if extra < mention.words.len() {
        mention.words.start += extra;
    }
    mention.vague =
        !words[mention.words.clone()].iter().all(|word| word.is_capitalised() && !is_title(word));
}

fn is_title(word: &Word) -> bool {
    const TITLES: &str = "mr mrs ms miss dr sir lady lord captain colonel major general professor aunt uncle madame \
                          monsieur master father king queen prince princess judge squire doctor old poor the";
    TITLES.split(' ').any(|title| title.eq_ignore_ascii_case(word.text.trim_end_matches('.')))
}
