//! Words, tags and chunks from a phrase tree, by the conventions of CoNLL-2000
//! (Tjong Kim Sang and Buchholz, 2000).
//!
//! A chunk is a phrase's own words, with the modifiers that stand before its head. What follows the head is chunked
//! apart.

use crate::example::{Chunk, Example, Word};
use crate::tree::Tree;
use crate::types::chunk_label;

pub fn example(tree: Tree) -> Option<Example> {
    let mut chunker = Chunker::default();
    chunker.phrase(&prune(tree)?, None);
    let chunks = chunker.chunks();
    Some(Example { words: chunker.words, chunks: Some(chunks), entities: None })
}

/// Drops traces and markup, and the phrases that they leave empty.
fn prune(tree: Tree) -> Option<Tree> {
    match tree {
        Tree::Leaf { tag: "CODE" | "-LSB-" | "-RSB-" | "-LRB-" | "-RRB-", word } => match word {
            "-LRB-" => Some(Tree::Leaf { tag: "-LRB-", word: "(" }),
            "-RRB-" => Some(Tree::Leaf { tag: "-RRB-", word: ")" }),
            "<bracket>" | "-LSB-" | "[" => Some(Tree::Leaf { tag: "-LRB-", word: "[" }),
            "<$$bracket>" | "-RSB-" | "]" => Some(Tree::Leaf { tag: "-RRB-", word: "]" }),
            _ => None,
        },
        Tree::Leaf { tag: "-NONE-" | "SU", .. } => None,
        Tree::Leaf { .. } => Some(tree),
        Tree::Phrase { label, children } => {
            let children: Vec<Tree> = children.into_iter().filter_map(prune).collect();
            (!children.is_empty()).then_some(Tree::Phrase { label, children })
        }
    }
}

/// The phrase that a word is chunked with.
#[derive(Clone, Copy, PartialEq)]
struct Owner {
    id: usize,
    label: &'static str,
}

#[derive(Default)]
struct Chunker {
    words: Vec<Word>,
    owners: Vec<Option<Owner>>,
    phrases: usize,
    in_quotation: bool,
}

impl Chunker {
    /// Visits a phrase, whose own words go to `host` if there is one.
    fn phrase(&mut self, tree: &Tree, host: Option<Owner>) {
        let Tree::Phrase { children, .. } = tree else {
            return;
        };
        let category = base_category(tree);
        self.phrases += 1;
        let owner = host.or(chunk_label(category).map(|label| Owner { id: self.phrases, label }));
        let head = children.iter().rposition(|child| is_head(category, child));
        for (index, child) in children.iter().enumerate() {
            match child {
                Tree::Leaf { word, .. } => {
                    // A conjunction between two phrases belongs to neither.
                    let joins_phrases =
                        child.category() == "CC" && head.is_none() && host.is_none();
                    self.word(
                        word,
                        child.category(),
                        category,
                        owner.filter(|_| !joins_phrases || category == "VP"),
                    );
                }
                Tree::Phrase { .. } => {
                    let continues_chunk = self.owners.last() == Some(&owner);
                    let joins = match (category, base_category(child)) {
                        ("VP", _) => joins_verbs(children, index, continues_chunk),
                        ("S", "VP") => host.is_some(),
                        ("S", "ADVP") => host.is_some() && index == 0,
                        _ if host.is_some_and(|host| host.label == "NP") => !is_clause_or_pp(child),
                        ("NP", _) => is_premodifier(children, index),
                        ("ADJP" | "ADVP", "ADVP" | "ADJP" | "QP") => {
                            head.is_some() || host.is_some() || is_flat_coordination(children)
                        }
                        ("SBAR", "ADVP") => head.is_some_and(|head| head == index + 1),
                        _ => false,
                    };
                    self.phrase(child, owner.filter(|_| joins));
                }
            }
        }
    }

    fn word(&mut self, text: &str, tag: &str, parent: &str, owner: Option<Owner>) {
        let tag = match tag {
            "TO" if matches!(parent, "PP" | "QP" | "ADJP") => "IN",
            "\"" | "'" => {
                self.in_quotation = !self.in_quotation;
                if self.in_quotation { "``" } else { "''" }
            }
            _ => tag,
        };
        let mut word = Word::new(text, Some(tag));
        word.glued = tag == "HYPH";
        if let Some(previous) = self.words.last_mut() {
            previous.glued |= word.glued;
        }
        self.words.push(word);
        self.owners.push(owner);
    }

    fn chunks(&self) -> Vec<Chunk> {
        let is_outside = |word: &Word| {
            matches!(
                word.pos,
                Some("," | "." | ":" | "``" | "''" | "-LRB-" | "-RRB-" | "HYPH" | "NFP" | "CC")
            )
        };
        let mut owners = self.owners.clone();
        // A possessive mark opens the chunk of what is possessed.
        for at in 0..owners.len() {
            if self.words[at].pos == Some("POS") {
                let label = "NP";
                let next = owners.get(at + 1).copied().flatten().filter(|next| next.label == label);
                let id = self.phrases + 1 + at;
                let end = at
                    + 1
                    + owners[at + 1..]
                        .iter()
                        .take_while(|&&owner| next.is_some() && owner == next)
                        .count();
                owners[at..end].fill(Some(Owner { id, label }));
            }
        }
        let mut chunks = Vec::new();
        let mut start = 0;
        for run in owners.chunk_by(|a, b| a == b) {
            let mut words = start..start + run.len();
            start = words.end;
            let Some(Owner { label, .. }) = run[0] else {
                continue;
            };
            let is_trimmed =
                |word: &&Word| is_outside(word) && !(word.pos == Some("CC") && label == "CONJP");
            words.start += self.words[words.clone()].iter().take_while(is_trimmed).count();
            words.end -= self.words[words.clone()].iter().rev().take_while(is_trimmed).count();
            // A negation with no verb after it is outside: `[VP is] not [ADJP ill]`.
            words.end -= usize::from(
                label == "VP" && words.len() > 1 && self.words[words.end - 1].pos == Some("RB"),
            );
            if !words.is_empty() {
                chunks.push(Chunk { words, label });
            }
        }
        chunks
    }
}

fn base_category<'a>(tree: &Tree<'a>) -> &'a str {
    match tree.category() {
        "WHNP" | "NML" | "NX" | "NAC" => "NP",
        "WHADVP" => "ADVP",
        "WHADJP" => "ADJP",
        "WHPP" => "PP",
        category => category,
    }
}

/// Whether `child` is a word that could head a phrase of this category.
fn is_head(category: &str, child: &Tree) -> bool {
    let tag = child.category();
    match child {
        Tree::Phrase { .. } => false,
        Tree::Leaf { .. } if category == "VP" => {
            tag.starts_with("VB") || matches!(tag, "MD" | "TO")
        }
        Tree::Leaf { .. } if category == "CONJP" => true,
        Tree::Leaf { .. } => {
            tag.starts_with(|c: char| c.is_alphabetic() || c == '$')
                && !matches!(tag, "CC" | "HYPH" | "SYM" | "NFP")
        }
    }
}

fn is_clause_or_pp(tree: &Tree) -> bool {
    matches!(base_category(tree), "SBAR" | "PRN")
}

/// Whether a phrase inside a noun phrase is part of its chunk.
fn is_premodifier(siblings: &[Tree], index: usize) -> bool {
    let child = &siblings[index];
    let is_noun_level =
        |tree: &Tree| is_head("NP", tree) || matches!(tree.category(), "NML" | "NX" | "QP");
    let has_full_np_before = siblings[..index]
        .iter()
        .any(|tree| matches!(tree.category(), "NP" | "WHNP") && !is_possessor(tree));
    match child.category() {
        "QP" | "NML" | "NX" | "NAC" => true,
        "NP" | "WHNP" => !is_possessor(child) && is_flat_coordination(siblings),
        "SBAR" | "PP" | "PRN" | "REF" => false,
        _ => {
            siblings[index + 1..].iter().any(is_noun_level)
                || (!has_full_np_before
                    && base_category(child) == "ADJP"
                    && !siblings[..index].iter().any(|tree| tree.category().starts_with("NN")))
        }
    }
}

fn is_possessor(tree: &Tree) -> bool {
    matches!(tree, Tree::Phrase { children, .. } if children.last().is_some_and(|last| last.category() == "POS"))
}

/// Whether the phrases are single words joined by a conjunction, which the first Penn Treebank left flat.
fn is_flat_coordination(siblings: &[Tree]) -> bool {
    siblings.iter().any(|tree| tree.category() == "CC")
        && siblings.iter().all(|tree| match tree {
            Tree::Leaf { tag, .. } => matches!(*tag, "CC" | ","),
            Tree::Phrase { children, .. } => {
                matches!(children[..], [Tree::Leaf { tag, .. }] if !tag.starts_with("PRP"))
            }
        })
}

/// Whether a phrase inside a verb phrase is part of its chunk: `will not soon want to leave` is one.
fn joins_verbs(siblings: &[Tree], index: usize, continues_chunk: bool) -> bool {
    let is_verbal = |tree: &Tree| tree.category() == "VP" || is_head("VP", tree);
    match &siblings[index] {
        child if child.category() == "VP" => continues_chunk || index == 0,
        child if child.category() == "ADVP" => {
            siblings[index + 1..]
                .iter()
                .find(|tree| tree.category() != "ADVP")
                .is_some_and(is_verbal)
                && (continues_chunk || index == 0)
        }
        Tree::Phrase { label, children } if siblings[index].category() == "S" => {
            let has_no_subject = children
                .iter()
                .find(|tree| tree.category() != "ADVP")
                .is_some_and(|tree| tree.category() == "VP");
            continues_chunk
                && has_no_subject
                && index > 0
                && is_head("VP", &siblings[index - 1])
                && !label.contains("-ADV")
        }
        Tree::Leaf { .. } | Tree::Phrase { .. } => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(brackets: &str, expected: &str) {
        let example = example(crate::tree::parse(brackets).unwrap().remove(0)).unwrap();
        let mut words: Vec<String> = example.words.iter().map(|word| word.text.clone()).collect();
        for Chunk { words: range, label } in example.chunks.unwrap() {
            words[range.start].insert_str(0, &format!("[{label} "));
            words[range.end - 1].push(']');
        }
        assert_eq!(words.join(" "), expected);
    }

    #[test]
    fn verbs_chain_through_adverbs_and_empty_subjects() {
        check(
            "(S (NP-SBJ (PRP We)) (VP (MD may) (ADVP (RB soon)) (VP (VB want) (S (NP-SBJ (-NONE- *)) \
             (VP (TO to) (VP (VB sail) (PRT (RP off))))))) (. .))",
            "[NP We] [VP may soon want to sail] [PRT off] .",
        );
    }

    #[test]
    fn noun_chunks_stop_at_the_head_and_start_at_a_possessive() {
        check(
            "(NP (NP (NP (NNP Mia) (POS 's)) (ADJP (RB very) (JJ old)) (NN map)) (PP (IN of) (NP (NNP Oslo))))",
            "[NP Mia] [NP 's very old map] [PP of] [NP Oslo]",
        );
    }

    #[test]
    fn conjunctions_between_phrases_are_outside() {
        check(
            "(SBAR (IN if) (S (NP (NP (DT a) (NN cat)) (CC or) (NP (DT a) (NN dog))) (VP (VBZ is) (ADJP (JJ ill)))))",
            "[SBAR if] [NP a cat] or [NP a dog] [VP is] [ADJP ill]",
        );
    }
}
