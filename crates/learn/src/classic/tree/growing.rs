//! Growing a tree. A node takes time in proportion to the values that its items have, whatever
//! the numbers of labels and of features.

use std::cmp::Reverse;

use super::{MAX_DEPTH, Node, Tree};
use crate::Error;
use crate::classic::table::Table;
use crate::classic::values::Values;
use crate::tables::{Histogram, UNKNOWN};

/// The answers to a question that was put to this many items or fewer are leaves.
const SUPPORT_CUTOFF: usize = 10;
/// So is a node whose labels have no more than this many bits of entropy.
const ENTROPY_CUTOFF: f64 = 0.05;

/// A tie goes to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Feature(usize),
    Flag(u32),
}

/// What a node's items say of one value.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// The size of the commonest label among the items that have it.
    with: u32,
    /// The same among the others, of the labels that were seen with it.
    without: u32,
    /// How many of the node's labels, from the commonest on, were all seen with it.
    leading: u32,
}

/// The working memory of training.
struct Grower<'a> {
    table: &'a Table<'a>,
    owners: Vec<usize>,
    is_flags: Vec<bool>,
    histogram: Histogram,
    evidence: Vec<Evidence>,
    /// The values that have any.
    seen: Vec<u32>,
    /// A node's items and their answers, and for each answer where its next item goes.
    items: Vec<u32>,
    answers: Vec<u32>,
    next: Vec<u32>,
}

impl Grower<'_> {
    /// The question that gets the most items right, if that is more than the commonest label does.
    /// `by_label` has the commonest first.
    fn choose(&mut self, by_label: &[&[u32]]) -> Option<Question> {
        for (items, rank) in by_label.iter().zip(0..) {
            self.table.count(items, &mut self.histogram);
            for (value, count) in self.histogram.drain() {
                let evidence = &mut self.evidence[value as usize];
                if evidence.with == 0 {
                    self.seen.push(value);
                }
                evidence.with = evidence.with.max(count);
                evidence.without = evidence.without.max(items.len() as u32 - count);
                evidence.leading += u32::from(evidence.leading == rank);
            }
        }
        let size = |rank: u32| by_label.get(rank as usize).map_or(0, |items| items.len() as u32);
        let (mut by_feature, mut best) = (vec![0; self.is_flags.len()], None);
        for value in self.seen.drain(..) {
            let Evidence { with, without, leading } =
                std::mem::take(&mut self.evidence[value as usize]);
            let feature = self.owners[value as usize];
            if self.is_flags[feature] {
                let right = with + without.max(size(leading));
                best = best.max(Some((right, Reverse(Question::Flag(value)))));
            } else {
                by_feature[feature] += with;
            }
        }
        let features = by_feature.into_iter().zip((0..).map(|it| Reverse(Question::Feature(it))));
        let (right, Reverse(question)) = features.chain(best).max()?;
        (right > size(0)).then_some(question)
    }

    /// Sorts items by their answers, keeping them in order of label. Gives each answer, and how
    /// many items have it.
    fn part(&mut self, question: Question, items: &mut [u32]) -> Vec<(u32, u32)> {
        let lack = self.owners.len() as u32;
        items.clone_into(&mut self.items);
        self.answers.clear();
        self.answers.extend(items.iter().map(|&item| {
            let row = self.table.row(item);
            let answer = match question {
                Question::Flag(flag) => row.contains(&flag).then_some(flag),
                Question::Feature(feature) => {
                    row.iter().copied().find(|&value| self.owners[value as usize] == feature)
                }
            };
            answer.unwrap_or(lack)
        }));
        self.histogram.add(&self.answers);
        let (mut parts, mut start) = (Vec::from_iter(self.histogram.drain()), 0);
        parts.sort_unstable();
        for (answer, count) in &mut parts {
            self.next[*answer as usize] = start;
            start += *count;
            *answer = if *answer == lack { UNKNOWN } else { *answer };
        }
        for (&item, &answer) in self.items.iter().zip(&self.answers) {
            let next = &mut self.next[answer as usize];
            items[*next as usize] = item;
            *next += 1;
        }
        parts
    }
}

fn entropy(by_label: &[&[u32]], total: usize) -> f64 {
    let shares = by_label.iter().map(|items| items.len() as f64 / total as f64);
    shares.map(|share| -share * libm::log2(share)).sum()
}

impl Tree {
    pub fn grow(table: &Table, values: &Values, max_depth: u32) -> Result<Self, Error> {
        Error::require((1..=MAX_DEPTH).contains(&max_depth), message!("training-must-depth"))?;
        let mut grower = Grower {
            table,
            owners: values.owners(),
            is_flags: values.features.iter().map(|feature| feature.is_flags()).collect(),
            histogram: Histogram::new(values.count() + 1),
            evidence: vec![Evidence::default(); values.count()],
            seen: Vec::new(),
            items: Vec::new(),
            answers: Vec::new(),
            next: vec![0; values.count() + 1],
        };
        let gold = |item: &u32| table.gold[*item as usize];
        let (mut nodes, mut all) = (vec![Node::default()], table.by_label().into_members());
        // Each node to finish, its items in order of label, and how many more questions it may ask.
        let mut pending = vec![(0, &mut all[..], max_depth)];
        while let Some((index, mut items, depth)) = pending.pop() {
            let (size, first_child) = (items.len(), nodes.len() as u32);
            let (mut by_label, mut rest) = (Vec::new(), &*items);
            while let Some(label) = rest.first().map(gold) {
                by_label.extend(rest.split_off(..rest.partition_point(|it| gold(it) == label)));
            }
            by_label.sort_by_key(|alike| Reverse(alike.len()));
            let (label, correct) = (gold(&by_label[0][0]), by_label[0].len() as u32);
            if depth > 0
                && by_label.len() > 1
                && (index == 0 || entropy(&by_label, size) > ENTROPY_CUTOFF)
                && let Some(question) = grower.choose(&by_label)
            {
                let depth = if size > SUPPORT_CUTOFF { depth - 1 } else { 0 };
                for (answer, count) in grower.part(question, items) {
                    let own;
                    (own, items) = items.split_at_mut(count as usize);
                    pending.push((nodes.len(), own, depth));
                    nodes.push(Node { answer, ..Node::default() });
                }
            }
            let (answer, children) = (nodes[index].answer, first_child..nodes.len() as u32);
            nodes[index] = Node { answer, label, items: size as u32, correct, children };
        }
        Ok(Self(nodes))
    }
}
