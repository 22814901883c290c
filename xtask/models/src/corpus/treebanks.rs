//! Corpora of parts of speech and phrases.

use anyhow::Result;

use super::files::{blocks, spans};
use super::{Corpus, Data, Split};
use crate::example::{Chunk, Example};
use crate::types::chunk_label;
use crate::{chunking, tree};

fn conllu(data: &Data, corpus: Corpus, split: Split) -> Result<String> {
    if corpus == Corpus::Ewt {
        return data.text(&format!("ud-english-ewt/en_ewt-ud-{}.conllu.gz", split.name()));
    }
    Ok(gum_files(data, "gum/dep.tar.gz", split)?.join("\n"))
}

fn gum_files(data: &Data, archive: &str, split: Split) -> Result<Vec<String>> {
    let splits = data.text("gum/splits.md")?;
    let section = splits.split("## ").find(|section| section.lines().next() == Some(split.name()));
    let names: Vec<&str> = section.unwrap_or_default().split_whitespace().collect();
    let files = data.archive(archive)?.into_iter();
    Ok(files.filter(|(name, _)| names.contains(&stem(name))).map(|(_, text)| text).collect())
}

fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

/// The parts of speech of EWT or GUM.
pub fn dependencies(data: &Data, corpus: Corpus, split: Split) -> Result<Vec<Example>> {
    let text = conllu(data, corpus, split)?;
    let examples = blocks(&text).map(|mut block| {
        block.rows.retain(|row| !row[0].contains(['-', '.']));
        Example::of(block.words(1, Some(4)))
    });
    Ok(examples.collect())
}

/// The raw sentences of each paragraph of EWT or GUM.
pub fn paragraphs(data: &Data, corpus: Corpus, split: Split) -> Result<Vec<Vec<String>>> {
    let mut paragraphs: Vec<Vec<String>> = Vec::new();
    for block in blocks(&conllu(data, corpus, split)?) {
        let sentence = block.comment("text").unwrap_or_default().to_owned();
        match paragraphs.last_mut() {
            Some(last) if block.comment("newpar").or(block.comment("newdoc")).is_none() => {
                last.push(sentence)
            }
            _ => paragraphs.push(vec![sentence]),
        }
    }
    Ok(paragraphs)
}

fn chunked(files: impl IntoIterator<Item = String>) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for text in files {
        examples.extend(tree::parse(&text)?.into_iter().filter_map(chunking::example));
    }
    Ok(examples)
}

pub fn gum_trees(data: &Data, split: Split) -> Result<Vec<Example>> {
    chunked(gum_files(data, "gum/const.tar.gz", split)?)
}

pub fn masc_trees(data: &Data, split: Split) -> Result<Vec<Example>> {
    let files = data.archive("masc-treebank/trees.tar.gz")?.into_iter();
    chunked(files.filter(|(name, _)| masc_holds(stem(name), split)).map(|(_, text)| text))
}

/// Splits MASC by document name, so that its layers agree. The Wall Street Journal's files are in no split.
pub fn masc_holds(document: &str, split: Split) -> bool {
    !document.starts_with("wsj_") && split.holds(document.bytes().map(usize::from).sum())
}

/// The shared task's training file stands as the split for tuning: it checks the chunks derived from trees.
pub fn conll2000(data: &Data, split: Split) -> Result<Vec<Example>> {
    let text = data.text(if split == Split::Test {
        "conll2000/test.txt.gz"
    } else {
        "conll2000/train.txt.gz"
    })?;
    let examples = blocks(&text).map(|block| {
        let chunks = spans(block.column(2)).into_iter();
        let chunks =
            chunks.map(|(words, name)| Chunk { words, label: chunk_label(name).unwrap_or("UCP") });
        Example { chunks: Some(chunks.collect()), ..Example::of(block.words(0, None)) }
    });
    Ok(examples.collect())
}
