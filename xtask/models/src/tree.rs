//! Penn Treebank brackets.

use anyhow::{Context, Result, bail};

#[derive(Debug)]
pub enum Tree<'a> {
    Leaf { tag: &'a str, word: &'a str },
    Phrase { label: &'a str, children: Vec<Tree<'a>> },
}

impl<'a> Tree<'a> {
    /// The tag or label, without function tags and indexes: `NP` for `NP-SBJ-1`.
    pub fn category(&self) -> &'a str {
        let (Self::Leaf { tag: name, .. } | Self::Phrase { label: name, .. }) = *self;
        if name.starts_with('-') { name } else { name.split(['-', '=']).next().unwrap_or(name) }
    }
}

pub fn parse(text: &str) -> Result<Vec<Tree<'_>>> {
    let mut open: Vec<(&str, Vec<Tree>)> = vec![("", Vec::new())];
    for piece in text.split('(').skip(1) {
        let mut closes = piece.matches(')').count();
        let mut names = piece.split(')').next().unwrap_or_default().split_whitespace();
        match (names.next().unwrap_or_default(), names.next()) {
            (tag, Some(word)) if closes > 0 => {
                closes -= 1;
                open.last_mut().context("no open bracket")?.1.push(Tree::Leaf { tag, word });
            }
            (label, _) => open.push((label, Vec::new())),
        }
        for _ in 0..closes {
            let (label, children) = open.pop().context("no open bracket")?;
            open.last_mut()
                .context("a closing bracket too many")?
                .1
                .push(Tree::Phrase { label, children });
        }
    }
    match (open.pop(), open.is_empty()) {
        (Some((_, trees)), true) => Ok(trees),
        _ => bail!("a bracket is never closed"),
    }
}
