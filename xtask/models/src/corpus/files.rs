//! The folder of corpora, and the column layout that most of them share.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use tagloom_doc::iob::{self, Tag};

use crate::example::Word;

pub struct Data(pub PathBuf);

impl Data {
    fn open(&self, name: &str) -> Result<Box<dyn Read>> {
        let path = self.0.join(name);
        let file = File::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(if name.ends_with(".gz") { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
    }

    pub fn text(&self, name: &str) -> Result<String> {
        io::read_to_string(self.open(name)?).with_context(|| format!("cannot read {name}"))
    }

    /// The text of an archive's files, by file name.
    pub fn archive(&self, name: &str) -> Result<BTreeMap<String, String>> {
        let mut files = BTreeMap::new();
        for entry in tar::Archive::new(self.open(name)?).entries()? {
            let mut entry = entry.with_context(|| format!("cannot read {name}"))?;
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            if let Some(file_name) = entry.path()?.file_name().filter(|_| !bytes.is_empty()) {
                files.insert(
                    file_name.to_string_lossy().into(),
                    String::from_utf8_lossy(&bytes).into(),
                );
            }
        }
        Ok(files)
    }
}

/// One sentence of a column file.
#[derive(Default)]
pub struct Block<'a> {
    comments: Vec<&'a str>,
    pub rows: Vec<Vec<&'a str>>,
}

/// Columns are parted by tabs, or failing those by spaces. A comment starts with `# ` and a word in lower case.
pub fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut lines = text.lines();
    std::iter::from_fn(move || {
        let mut block = Block::default();
        for line in lines.by_ref() {
            match line.strip_prefix("# ").filter(|rest| rest.starts_with(char::is_lowercase)) {
                Some(comment) => block.comments.push(comment),
                None if line.trim().is_empty() && block.rows.is_empty() => {}
                None if line.trim().is_empty() => break,
                None => block
                    .rows
                    .push(line.split(if line.contains('\t') { '\t' } else { ' ' }).collect()),
            }
        }
        (!block.rows.is_empty()).then_some(block)
    })
}

impl<'a> Block<'a> {
    /// The value of `# key = value`, which is empty for a bare `# key`.
    pub fn comment(&self, key: &str) -> Option<&'a str> {
        self.comments.iter().find_map(|comment| {
            let (name, value) = comment.split_once(" = ").unwrap_or((comment, ""));
            (name.strip_suffix(" id").unwrap_or(name) == key).then_some(value)
        })
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.get(index).copied().unwrap_or_default())
    }

    /// The words, spaced as in the `# text` comment if there is one.
    pub fn words(&self, word_column: usize, pos_column: Option<usize>) -> Vec<Word> {
        let mut rest = self.comment("text").unwrap_or_default();
        let words = self.column(word_column).zip(&self.rows).map(|(text, row)| {
            let after = rest.trim_start().strip_prefix(text);
            rest = after.unwrap_or(rest);
            let glued = after.is_some_and(|after| after.starts_with(|c: char| !c.is_whitespace()));
            Word { glued, ..Word::new(text, pos_column.and_then(|index| row.get(index).copied())) }
        });
        words.collect()
    }
}

/// The spans of IOB tags. What is no tag reads as `O`.
pub fn spans<'a>(tags: impl Iterator<Item = &'a str>) -> Vec<(Range<usize>, &'a str)> {
    iob::decode(tags.map(|tag| Tag::parse(tag).unwrap_or(Tag::Outside)))
}
