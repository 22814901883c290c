//! A decision tree that asks, at each node, the question that leaves the fewest errors.

mod growing;

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::feature::Fact;
use super::values::Values;
use crate::Label;
use crate::tables::UNKNOWN;

pub const MAX_DEPTH: u32 = 100;
/// How many of a question's answers are shown, and about how many nodes in all.
const SHOWN_ANSWERS: usize = 6;
const SHOWN_NODES: usize = 400;

/// The root comes first, and every node before its children.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Tree(Vec<Node>);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Node {
    /// The value that leads here, or [`UNKNOWN`] for the lack of the flag that its sibling has.
    answer: u32,
    label: Label,
    items: u32,
    correct: u32,
    /// In order of answer.
    children: Range<u32>,
}

/// A node of a tree, for drawing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// What leads here. The root has none.
    pub answer: Option<Fact>,
    /// The commonest label of the training items that came here.
    pub label: String,
    pub items: u32,
    pub correct: u32,
    /// The largest first.
    pub children: Vec<Branch>,
    /// How many more children it has.
    pub hidden: usize,
}

impl Tree {
    pub fn is_valid(&self, values: usize, labels: usize) -> bool {
        let is_value = |node: &Node| (node.answer as usize) < values;
        let is_valid = |(index, node): (usize, &Node)| {
            let children = node.children.start as usize..node.children.end as usize;
            usize::from(node.label) < labels
                && index < children.start
                && self.0.get(children).is_some_and(|children| match children {
                    [yes, Node { answer: UNKNOWN, .. }] => is_value(yes),
                    _ => children.iter().all(is_value),
                })
        };
        !self.0.is_empty() && self.0.iter().enumerate().all(is_valid)
    }

    fn children(&self, node: &Node) -> &[Node] {
        &self.0[node.children.start as usize..node.children.end as usize]
    }

    /// The label of the last node that a row reaches, and its share of that node.
    pub fn decide(&self, row: &[u32]) -> (Label, f64) {
        let mut node = &self.0[0];
        loop {
            let child = match self.children(node) {
                [] => None,
                [yes, no @ Node { answer: UNKNOWN, .. }] => {
                    Some(if row.contains(&yes.answer) { yes } else { no })
                }
                children => row.iter().find_map(|value| {
                    Some(&children[children.binary_search_by_key(value, |it| it.answer).ok()?])
                }),
            };
            match child {
                Some(child) => node = child,
                None => {
                    return (node.label, f64::from(node.correct) / f64::from(node.items.max(1)));
                }
            }
        }
    }

    /// The tree to a depth, or to less if that would be too much to draw.
    pub fn top(&self, values: &Values, names: &[String], depth: usize) -> Branch {
        let (mut level, mut shown, mut fits) = (vec![&self.0[0]], 1, 0);
        while fits < depth.min(MAX_DEPTH as usize) {
            level = level.into_iter().flat_map(|node| self.largest(node)).collect();
            shown += level.len();
            if shown > SHOWN_NODES {
                break;
            }
            fits += 1;
        }
        self.branch(&self.0[0], None, values, names, fits)
    }

    fn largest(&self, node: &Node) -> Vec<&Node> {
        let mut children: Vec<_> = self.children(node).iter().collect();
        children.sort_by_key(|child| Reverse(child.items));
        children.truncate(SHOWN_ANSWERS);
        children
    }

    fn branch(
        &self,
        node: &Node,
        answer: Option<Fact>,
        values: &Values,
        names: &[String],
        depth: usize,
    ) -> Branch {
        let all = self.children(node);
        let shown = if depth == 0 { Vec::new() } else { self.largest(node) };
        let children = shown.iter().map(|child| {
            let holds = child.answer != UNKNOWN;
            let fact = values.fact(if holds { child.answer } else { all[0].answer }, holds);
            self.branch(child, Some(fact), values, names, depth - 1)
        });
        Branch {
            answer,
            label: names[usize::from(node.label)].clone(),
            items: node.items,
            correct: node.correct,
            children: children.collect(),
            hidden: all.len() - shown.len(),
        }
    }
}
