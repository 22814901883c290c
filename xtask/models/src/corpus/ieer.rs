//! The NIST 1999 newswire, whose entities are inline markup in running text.

use std::ops::Range;

use anyhow::Result;
use tagloom_live::overlap;

use super::Data;
use crate::example::{Entities, Example, Mention, Word};
use crate::types::Types;

pub fn read(data: &Data) -> Result<Vec<Example>> {
    let files = data.archive("ieer/ieer.tar.gz")?;
    let stories = files.values().flat_map(|file| file.split("<TEXT>").skip(1));
    let paragraphs = stories
        .filter_map(|story| story.split("</TEXT>").next())
        .flat_map(|story| story.split("\n\t"));
    Ok(paragraphs.flat_map(sentences).collect())
}

fn sentences(paragraph: &str) -> Vec<Example> {
    let (text, marked) = without_markup(paragraph);
    let examples = tagloom_text::segment(&text).map(|tokens| {
        let tokens: Vec<Range<usize>> = tokens.into_iter().map(Range::from).collect();
        let mentions = marked.iter().filter_map(|(bytes, types)| {
            let first = tokens.iter().position(|token| overlap(token, bytes))?;
            Some(Mention::exact(
                first..tokens.iter().rposition(|token| overlap(token, bytes))? + 1,
                *types,
            ))
        });
        let entities = Some(Entities { mentions: mentions.collect(), unlabelled: Types::MISC });
        Example {
            entities,
            ..Example::of(tokens.into_iter().map(|token| Word::new(&text[token], None)).collect())
        }
    });
    examples.collect()
}

/// The plain text, and the bytes and type of each entity in it.
fn without_markup(paragraph: &str) -> (String, Vec<(Range<usize>, Types)>) {
    let mut text = String::new();
    let mut marked = Vec::new();
    let mut open = None;
    for piece in paragraph.replace('\n', " ").split('<') {
        let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
        if tag.starts_with("b_") {
            let name = tag.split("type=\"").nth(1).and_then(|rest| rest.split('"').next());
            open = name.map(|name| (text.len(), types(name)));
        } else if let Some((start, types)) = open.take() {
            marked.push((start..text.len(), types));
        }
        text += &after.replace("&AMP;", "&");
    }
    (text, marked)
}

fn types(name: &str) -> Types {
    match name {
        "ORGANIZATION" => Types::ORG,
        "LOCATION" => Types::PLACES,
        // OntoNotes counts a duration as a date, unless it is shorter than a day.
        "DURATION" => Types::of(&["DATE", "TIME"]),
        "MEASURE" => Types::of(&["QUANTITY"]),
        _ => Types::of(&[name]),
    }
}
