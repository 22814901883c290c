//! A tree exactly as it is written, with every label and any chain of single children.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::escape;
use super::read::{Leaves, guess_leaves, parse};
use crate::Fault;
use crate::decode::sample;
use crate::tagged::split_tag;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// Words and their tags, which may be empty.
    pub leaves: Vec<(String, String)>,
    /// Leaves and labels. Each phrase comes before those inside it, so the root is the first.
    pub phrases: Vec<(Range<usize>, String)>,
}

impl Outline {
    /// Each tree of a text in round or square brackets, or why it cannot be read.
    pub fn read_all(text: &str) -> Vec<Result<Self, Fault>> {
        let is_square = text.trim_start().starts_with('[');
        let text = if is_square { &text.replace('[', "(").replace(']', ")") } else { text };
        let is_slashed = guess_leaves(sample(text)) == Leaves::Slashed;
        let leaf = |leaf: &&str| {
            let (word, tag) = if is_slashed { split_tag(leaf, '/') } else { (*leaf, None) };
            (word.to_owned(), tag.unwrap_or_default().to_owned())
        };
        let mut outlines = Vec::new();
        let Ok(()) = parse::<Infallible>(text, Some(""), |tree| {
            outlines.push(tree.map(|tree| {
                let nodes = tree.nodes.iter().rev();
                let mut phrases: Vec<_> =
                    nodes.map(|it| (it.leaves.clone(), it.label.to_owned())).collect();
                phrases.sort_by_key(|(leaves, _)| (leaves.start, Reverse(leaves.end)));
                // The treebank puts each tree in a bracket with no label.
                if matches!(&phrases[..], [root, only, ..] if root.1.is_empty() && root.0 == only.0)
                {
                    phrases.remove(0);
                }
                Self { leaves: tree.leaves.iter().map(leaf).collect(), phrases }
            }));
            Ok(())
        });
        outlines
    }

    /// On one line, as NLTK prints it.
    pub fn bracketed(&self) -> String {
        let (mut out, mut open) = (String::new(), Vec::new());
        let mut phrases = self.phrases.iter().peekable();
        for (index, (word, tag)) in self.leaves.iter().enumerate() {
            while let Some((leaves, label)) = phrases.next_if(|phrase| phrase.0.start == index) {
                out.extend([if out.is_empty() { "(" } else { " (" }, &escape(label)]);
                open.push(leaves.end);
            }
            out.extend([" ", &escape(word)]);
            if !tag.is_empty() {
                out.extend(["/", &escape(tag).replace('/', "|")]);
            }
            while open.pop_if(|end| *end == index + 1).is_some() {
                out.push(')');
            }
        }
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let shown = |tree: Result<Outline, Fault>| {
            tree.map_or_else(
                |fault| format!("line {}", fault.line.unwrap()),
                |tree| tree.bracketed(),
            )
        };
        Outline::read_all(text).into_iter().map(shown).collect()
    }

    #[test]
    fn trees_are_read_as_written() {
        let chain = "(S (B (A (A dog/NN))) ran/VBD)";
        assert_eq!(read(chain), [chain]);
        assert_eq!(read("( (S (NP-SBJ (PRP I))\n  (VP)) )"), ["(S (NP-SBJ (PRP I)) (VP ))"]);
        assert_eq!(read("[S [NP 猫] [VP 寝る]]"), ["(S (NP 猫) (VP 寝る))"]);
        assert_eq!(read("(S (NP a)\n(S b)"), ["line 1", "(S b)"]);
    }
}
