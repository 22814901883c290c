//! Finding what a backtracking matcher such as Python's would, in linear time.
//!
//! A pattern becomes steps, of which none leads back to itself without taking a token. Where the
//! best match from a step and a position ends then depends only on later positions, and on
//! earlier steps at the same one. So one pass from the last token to the first fills a table of
//! those ends, and every match is read from the table.

use std::ops::Range;

use super::{Edge, Node};
use crate::Problem;

/// Counted repeats are written out, so a short pattern can ask for any number of steps.
const MAX_STEPS: usize = 4000;
const NO_MATCH: u32 = u32::MAX;

type StepId = usize;
const FAIL: StepId = 0;
const ACCEPT: StepId = 1;

#[derive(Clone, Copy, Debug)]
enum Step {
    Fail,
    Accept,
    Token {
        test: usize,
        next: StepId,
    },
    /// The first, or else the second.
    Either(StepId, StepId),
    Edge(Edge, StepId),
    Ahead {
        body: StepId,
        is_wanted: bool,
        next: StepId,
    },
    /// Goes on from where the body's best match ends.
    After {
        body: StepId,
        next: Fork,
    },
}

/// Where to go on: `fresh` while no token has been taken, and `moved` once one has. That is how a
/// repeat stops after an empty round, and how a search passes over empty matches.
#[derive(Clone, Copy, Debug)]
struct Fork {
    fresh: StepId,
    moved: StepId,
}

impl Fork {
    fn both(step: StepId) -> Self {
        Self { fresh: step, moved: step }
    }
}

/// Patterns that must match one after another.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The steps that can be reached, each after those that it needs at the same position.
    steps: Vec<(StepId, Step)>,
    width: usize,
    parts: Vec<Fork>,
}

/// Whether some tokens start the sentence, and whether they end it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edges {
    pub starts: bool,
    pub ends: bool,
}

impl Program {
    pub fn new(parts: &[Node], at: &Range<usize>) -> Result<Self, Problem> {
        let mut builder = Builder { steps: vec![Step::Fail, Step::Accept], fuel: 4 * MAX_STEPS };
        let mut entries: Vec<Fork> = Vec::new();
        for part in parts.iter().rev() {
            let next = match entries.last() {
                None => Fork { fresh: FAIL, moved: ACCEPT },
                // A part ends where the rest can match.
                Some(&rest) => {
                    builder.each(rest, |body| Step::Ahead { body, is_wanted: true, next: ACCEPT })
                }
            };
            let entry = builder.emit(part, next);
            entries
                .push(entry.ok_or_else(|| Problem::error(at.clone(), t!("patterns-too-large")))?);
        }
        entries.reverse();
        Ok(Self { steps: builder.in_order(entries[0]), width: builder.steps.len(), parts: entries })
    }

    /// Matches everywhere in `length` tokens. `passes` is given a test and a position.
    pub fn run<'a>(
        &'a self,
        table: &'a mut Vec<u32>,
        length: usize,
        edges: Edges,
        mut passes: impl FnMut(usize, usize) -> bool,
    ) -> Matches<'a> {
        let width = self.width;
        if table.len() < (length + 1) * width {
            table.resize((length + 1) * width, NO_MATCH);
        }
        for position in (0..=length).rev() {
            let row = position * width;
            for &(id, step) in &self.steps {
                let only_if = |holds: bool, cell: usize| if holds { table[cell] } else { NO_MATCH };
                table[row + id] = match step {
                    Step::Token { test, next } => {
                        only_if(position < length && passes(test, position), row + width + next)
                    }
                    Step::Either(first, second) => match table[row + first] {
                        NO_MATCH => table[row + second],
                        end => end,
                    },
                    Step::Accept => position as u32,
                    Step::Fail => NO_MATCH,
                    Step::Edge(edge, next) => {
                        let is_there = match edge {
                            Edge::SentenceStart => position == 0 && edges.starts,
                            Edge::SentenceEnd => position == length && edges.ends,
                            Edge::RunEnd => position == length,
                        };
                        only_if(is_there, row + next)
                    }
                    Step::Ahead { body, is_wanted, next } => {
                        only_if((table[row + body] != NO_MATCH) == is_wanted, row + next)
                    }
                    Step::After { body, next } => match table[row + body] {
                        NO_MATCH => NO_MATCH,
                        end if end as usize == position => table[row + next.fresh],
                        end => table[end as usize * width + next.moved],
                    },
                };
            }
        }
        Matches { program: self, table, length }
    }
}

pub(crate) struct Matches<'a> {
    program: &'a Program,
    table: &'a [u32],
    length: usize,
}

impl Matches<'_> {
    fn end(&self, step: StepId, position: usize) -> Option<usize> {
        let end = self.table[position * self.program.width + step];
        (end != NO_MATCH).then_some(end as usize)
    }

    /// Where the best match from a position ends. It may be empty.
    pub fn best(&self, position: usize) -> Option<usize> {
        self.end(self.program.parts[0].moved, position)
    }

    /// Where the best match that takes a token ends.
    pub fn best_not_empty(&self, position: usize) -> Option<usize> {
        self.end(self.program.parts[0].fresh, position)
    }

    /// Goes through matches from left to right, and gives the tokens of each one's middle part,
    /// where it has any.
    pub fn each(&self, mut found: impl FnMut(Range<usize>)) {
        let parts = &self.program.parts;
        let mut start = 0;
        while start < self.length {
            let mut position = start;
            for (index, part) in parts.iter().enumerate() {
                let entry = if position == start { part.fresh } else { part.moved };
                let Some(end) = self.end(entry, position) else { break };
                if index == parts.len() / 2 && position < end {
                    found(position..end);
                }
                position = end;
            }
            start = position.max(start + 1);
        }
    }
}

struct Builder {
    steps: Vec<Step>,
    fuel: usize,
}

impl Builder {
    fn push(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// A step before each side of a fork.
    fn each(&mut self, next: Fork, step: impl Fn(StepId) -> Step) -> Fork {
        let moved = self.push(step(next.moved));
        Fork {
            fresh: if next.fresh == next.moved { moved } else { self.push(step(next.fresh)) },
            moved,
        }
    }

    /// Adds the steps that match a node and then go on to `next`. `None` if they are too many.
    fn emit(&mut self, node: &Node, next: Fork) -> Option<Fork> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.steps.len() < MAX_STEPS)?;
        Some(match node {
            &Node::Token(test) => Fork::both(self.push(Step::Token { test, next: next.moved })),
            Node::Sequence(nodes) => {
                nodes.iter().rev().try_fold(next, |next, node| self.emit(node, next))?
            }
            Node::Choice(options) => {
                let (first, second) =
                    (self.emit(&options[0], next)?, self.emit(&options[1], next)?);
                let moved = self.push(Step::Either(first.moved, second.moved));
                if (first.fresh, second.fresh) == (first.moved, second.moved) {
                    return Some(Fork::both(moved));
                }
                Fork { fresh: self.push(Step::Either(first.fresh, second.fresh)), moved }
            }
            &Node::Edge(edge) => self.each(next, |next| Step::Edge(edge, next)),
            &Node::Ahead { ref body, is_wanted } => {
                let body = self.emit(body, Fork::both(ACCEPT))?.moved;
                self.each(next, |next| Step::Ahead { body, is_wanted, next })
            }
            Node::Possessive(body) => {
                let body = self.emit(body, Fork::both(ACCEPT))?.moved;
                self.each(next, |fresh| Step::After { body, next: Fork { fresh, ..next } })
            }
            &Node::Repeat { ref body, min, max, is_lazy } => {
                self.repeat(body, min, max, is_lazy, next)?
            }
        })
    }

    fn repeat(
        &mut self,
        body: &Node,
        mut min: usize,
        max: Option<usize>,
        is_lazy: bool,
        exit: Fork,
    ) -> Option<Fork> {
        let either = |round, exit| {
            if is_lazy { Step::Either(exit, round) } else { Step::Either(round, exit) }
        };
        // One more round or none. A round that takes no token is the last.
        let optional = |builder: &mut Self, again: StepId| {
            let round = builder.emit(body, Fork { fresh: exit.moved, moved: again })?.fresh;
            let moved = builder.push(either(round, exit.moved));
            if exit.fresh == exit.moved {
                return Some((round, Fork::both(moved)));
            }
            let first_round = match body.can_be_empty() {
                true => builder.emit(body, Fork { fresh: exit.fresh, moved: again })?.fresh,
                false => round,
            };
            Some((round, Fork { fresh: builder.push(either(first_round, exit.fresh)), moved }))
        };
        let rest = match max {
            Some(max) => {
                (min..max).try_fold(exit, |rest, _| Some(optional(self, rest.moved)?.1))?
            }
            None => {
                let head = self.push(Step::Fail);
                let (round, entry) = optional(self, head)?;
                self.steps[head] = self.steps[entry.moved];
                // Entering the loop's own round, so that nested `+` does not double at each level.
                if min > 0 && !body.can_be_empty() {
                    min -= 1;
                    Fork::both(round)
                } else {
                    Fork {
                        fresh: if entry.fresh == entry.moved { head } else { entry.fresh },
                        moved: head,
                    }
                }
            }
        };
        (0..min).try_fold(rest, |rest, _| self.emit(body, rest))
    }

    /// The steps that can be reached from an entry, each after those that it reads in its own row.
    fn in_order(&self, entry: Fork) -> Vec<(StepId, Step)> {
        let (mut order, mut is_placed) = (Vec::new(), vec![false; self.steps.len()]);
        let (mut path, mut later) = (Vec::new(), vec![entry.fresh, entry.moved]);
        while let Some(id) = path.pop().or_else(|| later.pop()) {
            let (same_row, later_row) = match self.steps[id] {
                Step::Fail | Step::Accept => ([None; 2], None),
                Step::Token { next, .. } => ([None; 2], Some(next)),
                Step::Edge(_, next) => ([Some(next), None], None),
                Step::Either(body, next) | Step::Ahead { body, next, .. } => {
                    ([Some(body), Some(next)], None)
                }
                Step::After { body, next } => ([Some(body), Some(next.fresh)], Some(next.moved)),
            };
            if let Some(needed) = same_row.into_iter().flatten().find(|&other| !is_placed[other]) {
                path.extend([id, needed]);
            } else if !std::mem::replace(&mut is_placed[id], true) {
                order.push((id, self.steps[id]));
                later.extend(later_row);
            }
        }
        order
    }
}
