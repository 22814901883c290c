//! What the three models know of a word before they see its sentence.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use tagloom_learn::Lexicon;

use crate::corpus::{Corpus, Data, Split};

const COLUMNS: [&str; 6] = ["k64", "k256", "k1024", "k4096", "capitals", "tags"];
/// Rarer words get no tags, since the models would learn to trust tags that came from the training sentence itself.
const MIN_TAGGED: u32 = 5;

#[derive(Default)]
struct Facts {
    clusters: [String; 4],
    /// Counted away from the start of a sentence.
    seen: u32,
    capitalised: u32,
    /// Counted where the word is in lower case.
    tags: BTreeMap<&'static str, u32>,
}

impl Facts {
    /// How often it is capitalised, in fifths.
    fn capitals(&self) -> String {
        match self.seen {
            0 | 1 => String::new(),
            seen => (5 * (4 * self.capitalised + 1) / (4 * seen + 2)).to_string(),
        }
    }

    /// Its commonest part of speech, and the next if that has a twentieth of its uses.
    fn usual_tags(&self) -> String {
        let total: u32 = self.tags.values().sum();
        let mut tags: Vec<_> = self
            .tags
            .iter()
            .filter(|&(_, count)| total >= MIN_TAGGED && count * 20 >= total)
            .collect();
        tags.sort_by_key(|&(_, count)| Reverse(count));
        tags.iter().take(2).map(|(tag, _)| **tag).collect::<Vec<_>>().join(" ")
    }
}

/// The lexicon file.
pub fn build(data: &Data) -> Result<Vec<u8>> {
    let mut words: FxHashMap<String, Facts> = FxHashMap::default();
    for line in data.text("word-clusters/english.tsv.gz")?.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let clusters: &[&str; 4] =
            cells.last_chunk().context("a row of word-clusters is too short")?;
        words.entry(cells[0].into()).or_default().clusters = clusters.map(String::from);
    }
    let mut count_capitals = |sentence: &mut dyn Iterator<Item = &str>| {
        for word in sentence.skip(1) {
            if let Some(facts) = words.get_mut(&word.to_lowercase()) {
                facts.seen += 1;
                facts.capitalised += u32::from(word.starts_with(char::is_uppercase));
            }
        }
    };
    // Short lines are titles and headings.
    let pages = data.archive("raw-wikipedia/wiki.tar.gz")?;
    for paragraph in pages
        .values()
        .flat_map(|file| file.lines())
        .filter(|line| line.len() > 80 && !line.starts_with('<'))
    {
        for tokens in tagloom_text::segment(paragraph) {
            count_capitals(&mut tokens.iter().map(|&token| &paragraph[token]));
        }
    }
    let mut tagged = Vec::new();
    for corpus in [Corpus::SilverNews, Corpus::SilverSpeeches, Corpus::MascTrees] {
        tagged.extend(corpus.read(data, Split::Train)?);
    }
    tagged.iter().for_each(|example| count_capitals(&mut example.texts().into_iter()));
    tagged.extend(Corpus::SilverWikipedia.read(data, Split::Train)?);
    for word in tagged.iter().flat_map(|example| &example.words) {
        if let Some(tag) = word.pos.filter(|_| !word.text.contains(char::is_uppercase)) {
            *words.entry(word.text.clone()).or_default().tags.entry(tag).or_default() += 1;
        }
    }
    let mut rows: Vec<(String, Vec<String>)> = Vec::new();
    for (word, facts) in words {
        let row = [&facts.clusters[..], &[facts.capitals(), facts.usual_tags()]].concat();
        if row.iter().any(|cell| !cell.is_empty()) {
            rows.push((word, row));
        }
    }
    rows.sort_unstable();
    Ok(Lexicon::encode(&COLUMNS, rows)?)
}
