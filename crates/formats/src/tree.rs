//! Bracketed trees: NLTK's `(S (NP the/DT dog/NN) ran/VBD)`, and the Penn Treebank's.

mod outline;
mod read;

use std::borrow::Cow;
use std::ops::Range;

use tagloom_doc::{Labels, Layer, Node, Sentence, Tree};

pub use self::outline::Outline;
pub(crate) use self::read::{read, resembles};
use crate::Loss;
use crate::write::{Page, pieces};

/// A sentence's tree on one line, as NLTK prints it. The tree's bands are left out.
pub fn bracketed(text: &str, sentence: &Sentence, tree: &Tree, labels: &Labels) -> String {
    let mut out = String::new();
    Printer { text, sentence, labels, pos: true, out: &mut out }.sentence(tree);
    out
}

pub(crate) fn write(page: &mut Page) {
    let layers: Vec<_> =
        [Layer::Chunk, Layer::Entity].into_iter().filter(|&layer| page.has(layer)).collect();
    let (text, labels, pos) = (page.excerpt.document_text, page.labels, page.has(Layer::Pos));
    for sentence in page.excerpt.sentences {
        let tree = Tree::new(sentence, &layers);
        page.losses.add(Loss::Crossing, tree.bands.len());
        page.rows(sentence);
        Printer { text, sentence, labels, pos, out: page.out }.sentence(&tree);
        page.out.push('\n');
    }
}

struct Printer<'a> {
    text: &'a str,
    sentence: &'a Sentence,
    labels: &'a Labels,
    pos: bool,
    out: &'a mut String,
}

impl Printer<'_> {
    fn sentence(&mut self, tree: &Tree) {
        self.pos &= self.sentence.tokens().iter().any(|token| token.pos.is_some());
        self.phrase("S", 0..self.sentence.tokens().len(), &tree.children);
    }

    fn phrase(&mut self, label: &str, tokens: Range<usize>, children: &[Node]) {
        self.out.extend(["(", &escape(label)]);
        let mut next = tokens.start;
        for child in children {
            self.leaves(next..child.tokens.start);
            self.out.push(' ');
            self.phrase(self.labels.name(child.span.label), child.tokens.clone(), &child.children);
            next = child.tokens.end;
        }
        self.leaves(next..tokens.end);
        self.out.push(')');
    }

    fn leaves(&mut self, tokens: Range<usize>) {
        for token in &self.sentence.tokens()[tokens] {
            for word in pieces(&self.text[token.range]) {
                self.out.extend([" ", &escape(word)]);
                if self.pos {
                    let tag = token.pos.map_or("", |pos| self.labels.name(pos.label));
                    self.out.extend(["/", &escape(tag).replace('/', "|")]);
                }
            }
        }
    }
}

fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(|c: char| c == '(' || c == ')' || c.is_whitespace()) {
        return text.into();
    }
    text.replace('(', "-LRB-").replace(')', "-RRB-").replace(char::is_whitespace, "_").into()
}
