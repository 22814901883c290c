//! A decision tree that asks, at each node, the question that leaves the fewest errors.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::commonest;
use super::feature::{Fact, Values};
use super::table::{Table, Tally};
use crate::vocabulary::UNKNOWN;
use crate::{Error, Label};

pub const MAX_DEPTH: u32 = 100;
/// The answers to a question that was put to this many items or fewer are leaves.
const SUPPORT_CUTOFF: usize = 10;
/// So is a node whose labels have no more than this many bits of entropy.
const ENTROPY_CUTOFF: f64 = 0.05;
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

#[derive(Clone, Copy)]
enum Question {
    Feature(usize),
    Flag(u32),
}

/// The working memory of training.
struct Chooser<'a> {
    table: &'a Table<'a>,
    owners: Vec<usize>,
    is_flags: Vec<bool>,
    in_node: Tally,
    in_label: Tally,
    /// For each value, the size of the commonest label among the items with it, and without it.
    best: Vec<[u32; 2]>,
}

impl Chooser<'_> {
    /// The question that gets more of `items` right than `correct`, and the most. They are in
    /// order of label.
    fn choose(&mut self, items: &[u32], correct: u32) -> Option<Question> {
        let Self { table, owners, is_flags, in_node, in_label, best } = self;
        in_node.count(table, items);
        in_node.seen.sort_unstable();
        in_node.seen.iter().for_each(|&value| best[value as usize] = [0; 2]);
        let (flags, others): (Vec<u32>, Vec<u32>) =
            in_node.seen.iter().partition(|&&value| is_flags[owners[value as usize]]);
        for alike in items.chunk_by(|&a, &b| table.gold[a as usize] == table.gold[b as usize]) {
            in_label.count(table, alike);
            for value in in_label.seen.iter().map(|&value| value as usize) {
                best[value][0] = best[value][0].max(in_label.counts[value]);
            }
            for flag in flags.iter().map(|&flag| flag as usize) {
                best[flag][1] = best[flag][1].max(alike.len() as u32 - in_label.counts[flag]);
            }
        }
        let mut by_feature = vec![0; is_flags.len()];
        others.iter().for_each(|&it| by_feature[owners[it as usize]] += best[it as usize][0]);
        let features = by_feature.into_iter().zip((0..).map(Question::Feature));
        let flags = flags.iter().map(|&it| (best[it as usize].iter().sum(), Question::Flag(it)));
        let better = features.chain(flags).filter(|&(right, _)| right > correct);
        better.min_by_key(|&(right, _)| Reverse(right)).map(|(_, question)| question)
    }

    fn answer(&self, question: Question, item: u32) -> u32 {
        let answers = |&value: &u32| match question {
            Question::Feature(feature) => self.owners[value as usize] == feature,
            Question::Flag(flag) => value == flag,
        };
        self.table.row(item).iter().copied().find(answers).unwrap_or(UNKNOWN)
    }
}

fn entropy(counts: &[u32], total: usize) -> f64 {
    let shares = counts.iter().filter(|&&count| count > 0).map(|&it| f64::from(it) / total as f64);
    shares.map(|share| -share * libm::log2(share)).sum()
}

impl Tree {
    pub fn grow(table: &Table, values: &Values, max_depth: u32) -> Result<Self, Error> {
        Error::require((1..=MAX_DEPTH).contains(&max_depth), "the depth", "from 1 to 100")?;
        let mut chooser = Chooser {
            table,
            owners: values.owners(),
            is_flags: values.features.iter().map(|feature| feature.is_flags()).collect(),
            in_node: Tally::new(values),
            in_label: Tally::new(values),
            best: vec![[0; 2]; values.count()],
        };
        let (mut nodes, mut counts) = (vec![Node::default()], vec![0; table.labels]);
        // Each node to finish, its items, and how many more questions may be asked.
        let mut pending =
            vec![(0, table.by_label().iter().collect::<Vec<_>>().concat(), max_depth)];
        while let Some((index, items, depth)) = pending.pop() {
            counts.fill(0);
            items.iter().for_each(|&item| counts[usize::from(table.gold[item as usize])] += 1);
            let label = commonest(&counts);
            let correct = counts[usize::from(label)];
            let first_child = nodes.len() as u32;
            let is_mixed = index == 0 || entropy(&counts, items.len()) > ENTROPY_CUTOFF;
            if depth > 0
                && is_mixed
                && let Some(question) = chooser.choose(&items, correct)
            {
                let depth = if items.len() > SUPPORT_CUTOFF { depth - 1 } else { 0 };
                let mut answered: Vec<_> =
                    items.iter().map(|&item| (chooser.answer(question, item), item)).collect();
                // A stable sort, which keeps each child's items in order of label.
                answered.sort_by_key(|&(answer, _)| answer);
                for alike in answered.chunk_by(|a, b| a.0 == b.0) {
                    pending.push((nodes.len(), alike.iter().map(|it| it.1).collect(), depth));
                    nodes.push(Node { answer: alike[0].0, ..Node::default() });
                }
            }
            let (answer, children) = (nodes[index].answer, first_child..nodes.len() as u32);
            nodes[index] = Node { answer, label, items: items.len() as u32, correct, children };
        }
        Ok(Self(nodes))
    }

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
