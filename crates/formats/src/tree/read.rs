//! Reads bracketed trees. Phrase types become chunks, which nest, and other labels entities.

use std::borrow::Cow;
use std::ops::Range;

use tagloom_doc::{Layer, built_in};

use crate::conll::tags::is_phrase;
use crate::decode::{lines, sample};
use crate::limits::NESTING;
use crate::problem::quoted;
use crate::read::{Assembler, Row};
use crate::tagged::split_tag;
use crate::{Fault, Reader};

/// A tree as written.
#[derive(Default)]
pub(super) struct Parsed<'a> {
    line: usize,
    pub leaves: Vec<&'a str>,
    /// In the order that they close, so the root is last.
    pub nodes: Vec<Bracket<'a>>,
}

pub(super) struct Bracket<'a> {
    pub label: &'a str,
    pub leaves: Range<usize>,
    has_phrases: bool,
}

impl Bracket<'_> {
    fn is_preterminal(&self) -> bool {
        !self.has_phrases && self.leaves.len() == 1
    }
}

/// The brackets and words of a line.
fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().flat_map(|run| run.split_inclusive(['(', ')'])).flat_map(|piece| {
        let (word, bracket) = piece.split_at(piece.trim_end_matches(['(', ')']).len());
        [word, bracket].into_iter().filter(|item| !item.is_empty())
    })
}

/// Gives each tree, or why it cannot be read. After a fault, reading goes on at the next bracket
/// that starts a line. A bracket with nothing in it gets `filler` as its leaf.
pub(super) fn parse<'a, E>(
    text: &'a str,
    filler: Option<&'a str>,
    mut each: impl FnMut(Result<Parsed<'a>, Fault>) -> Result<(), E>,
) -> Result<(), E> {
    let mut tree = Parsed::default();
    let mut open: Vec<Bracket> = Vec::new();
    let (mut lost, mut wants_label) = (false, false);
    let unclosed = |line| Fault::new(t!("read-tree-unclosed")).at(line);
    for (number, line) in lines(text) {
        if line.starts_with('(') {
            // Inside a tree, only a line after a lone root's bracket starts with no indent.
            if !open.is_empty() && !tree.leaves.is_empty() && starts_tree(line) {
                each(Err(unclosed(tree.line)))?;
                open.clear();
            }
            lost = false;
        }
        if open.is_empty() && (line.starts_with("*x*") || line.starts_with('#')) {
            continue;
        }
        for item in items(line) {
            let fault = match (item, open.len()) {
                _ if lost => break,
                ("(", depth) if depth > NESTING => Some(t!("read-tree-deep", nesting = NESTING)),
                ("(", _) => {
                    match open.last_mut() {
                        Some(parent) => parent.has_phrases = true,
                        None => tree = Parsed { line: number, ..Parsed::default() },
                    }
                    let at = tree.leaves.len();
                    open.push(Bracket { label: "", leaves: at..at, has_phrases: false });
                    None
                }
                (_, 0) => Some(t!("read-tree-outside", item = quoted(item))),
                (")", depth) => {
                    let is_empty = open[depth - 1].leaves.start == tree.leaves.len();
                    tree.leaves.extend(filler.filter(|_| is_empty));
                    let end = tree.leaves.len();
                    tree.nodes.extend(
                        open.pop().map(|node| Bracket { leaves: node.leaves.start..end, ..node }),
                    );
                    if depth == 1 {
                        each(Ok(std::mem::take(&mut tree)))?;
                    }
                    None
                }
                (label, depth) if wants_label => {
                    open[depth - 1].label = label;
                    None
                }
                (word, _) => {
                    tree.leaves.push(word);
                    None
                }
            };
            wants_label = item == "(";
            if let Some(message) = fault {
                each(Err(Fault::new(message).at(number)))?;
                open.clear();
                lost = true;
            }
        }
    }
    if open.is_empty() { Ok(()) } else { each(Err(unclosed(tree.line))) }
}

fn starts_tree(line: &str) -> bool {
    matches!(items(line).nth(1), Some("(" | "S" | "ROOT" | "TOP"))
}

pub(crate) fn resembles(sample: &str) -> bool {
    let first =
        sample.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("*x*"));
    first.is_some_and(|line| line.starts_with('(') && starts_tree(line))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaves {
    /// `(NN dog)`
    Penn,
    /// `dog/NN`
    Slashed,
    Bare,
}

pub(super) fn guess_leaves(sample: &str) -> Leaves {
    let (mut leaves, mut slashed, mut alone) = (0, 0, 0);
    let Ok(()) = parse::<std::convert::Infallible>(sample, None, |tree| {
        if let Ok(tree) = tree {
            leaves += tree.leaves.len();
            slashed +=
                tree.leaves.iter().filter(|leaf| leaf.len() > 1 && leaf.contains('/')).count();
            let is_tag = |label| !is_phrase(label) && built_in::id(Layer::Entity, label).is_none();
            alone += tree
                .nodes
                .iter()
                .filter(|node| node.is_preterminal() && is_tag(node.label))
                .count();
        }
        Ok(())
    });
    match () {
        () if 2 * slashed > leaves => Leaves::Slashed,
        () if 10 * alone >= 8 * leaves => Leaves::Penn,
        () => Leaves::Bare,
    }
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let leaves = guess_leaves(sample(text));
    let mut assembler = Assembler::default();
    let mut layers = [false; 2];
    let mut trees = Vec::new();
    parse(text, None, |tree| match tree {
        Ok(tree) => {
            for node in phrases(&tree, leaves) {
                layers[usize::from(kind(node.label, leaves).0 == Layer::Entity)] = true;
            }
            trees.push(tree);
            Ok(())
        }
        Err(fault) => reader.settle(1, Err(fault)),
    })?;
    for tree in trees {
        let added = add(reader, &mut assembler, &tree, leaves, layers);
        reader.settle(tree.line, added)?;
    }
    assembler.finish(reader)
}

/// The nodes that are neither a part of speech nor the sentence itself.
fn phrases<'t, 'a>(tree: &'t Parsed<'a>, leaves: Leaves) -> impl Iterator<Item = &'t Bracket<'a>> {
    let wrapped = tree.nodes.last().is_some_and(|root| matches!(root.label, "" | "ROOT" | "TOP"));
    let inner = &tree.nodes[..tree.nodes.len().saturating_sub(1)];
    let is_sentence = |node: &Bracket| {
        wrapped && node.leaves.len() == tree.leaves.len() && node.label.starts_with('S')
    };
    let inner = &inner[..inner.len() - usize::from(inner.last().is_some_and(is_sentence))];
    inner.iter().filter(move |node| {
        !(node.label.is_empty() || (leaves == Leaves::Penn && node.is_preterminal()))
    })
}

/// A node's layer and name. The treebank's function tags and indexes are dropped.
fn kind(label: &str, leaves: Leaves) -> (Layer, &str) {
    let base = label.split(['-', '=']).next().filter(|base| !base.is_empty()).unwrap_or(label);
    if is_phrase(base) || (leaves == Leaves::Penn && built_in::id(Layer::Entity, label).is_none()) {
        (Layer::Chunk, base)
    } else {
        (Layer::Entity, label)
    }
}

fn add(
    reader: &mut Reader,
    assembler: &mut Assembler,
    tree: &Parsed,
    leaves: Leaves,
    [has_chunks, has_entities]: [bool; 2],
) -> Result<(), Fault> {
    let mut items: Vec<_> = match leaves {
        Leaves::Slashed => tree.leaves.iter().map(|leaf| split_tag(leaf, '/')).collect(),
        Leaves::Penn | Leaves::Bare => tree.leaves.iter().map(|&leaf| (leaf, None)).collect(),
    };
    for node in tree.nodes.iter().filter(|node| leaves == Leaves::Penn && node.is_preterminal()) {
        items[node.leaves.start].1 = Some(node.label).filter(|label| !label.is_empty());
    }
    let (mut words, mut pos, mut kept_before) = (Vec::new(), Vec::new(), Vec::new());
    for (word, tag) in items {
        kept_before.push(words.len());
        if matches!(tag, Some("-NONE-" | "CODE")) {
            reader.note(tree.line, &t!("read-tree-trace"));
        } else {
            words.push(unescape(word, leaves));
            pos.push(tag.map(|tag| reader.label(Layer::Pos, tag)).transpose()?);
        }
    }
    kept_before.push(words.len());

    let (mut chunks, mut entities) = (Vec::new(), Vec::new());
    for node in phrases(tree, leaves) {
        let tokens = kept_before[node.leaves.start]..kept_before[node.leaves.end];
        let (layer, name) = kind(node.label, leaves);
        if name != node.label {
            reader.note(tree.line, &t!("read-tree-function"));
        }
        if !tokens.is_empty() {
            let spans = if layer == Layer::Chunk { &mut chunks } else { &mut entities };
            spans.push((tokens, reader.label(layer, name)?));
        }
    }
    let row = Row {
        line: tree.line,
        words: words.iter().map(AsRef::as_ref).collect(),
        pos: Some(pos),
        chunks: has_chunks.then_some(chunks),
        entities: has_entities.then_some(entities),
        ..Row::default()
    };
    assembler.add(reader, row)
}

fn unescape(word: &str, leaves: Leaves) -> Cow<'_, str> {
    const PENN: [(&str, &str); 7] = [
        ("-LRB-", "("),
        ("-RRB-", ")"),
        ("-LSB-", "["),
        ("-RSB-", "]"),
        ("-LCB-", "{"),
        ("-RCB-", "}"),
        ("\\/", "/"),
    ];
    let escapes = if leaves == Leaves::Penn { &PENN[..] } else { &PENN[..2] };
    if !word.contains(['-', '\\']) {
        return word.into();
    }
    escapes.iter().fold(word.to_owned(), |word, (escape, plain)| word.replace(escape, plain)).into()
}
