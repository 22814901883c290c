//! Templates regrouped so that evaluating them repeats no work.
//!
//! Templates that differ only by a shift, such as `w[-1]|w[0]` and `w[0]|w[1]`, form one
//! *pattern*. A pattern with its values filled in is an *attribute*. One look-up of an attribute
//! yields weights for several neighbouring tokens, one *slot* for each template, and these are
//! added to the sentence's matrix of scores as one stretch.
//!
//! A pattern that reads a single token is *local*: all such patterns can be summed once for each
//! word type. The others are *conjunctions*, and are looked up at every token.
//!
//! Model files list weights in the order of the patterns, so that order is part of their format.

use std::ops::Range;
use std::sync::Arc;

use super::property::Property;
use super::template::{Atom, Position, Template, Templates, index_of};
use crate::hash::{self, Key, Value};
use crate::{Error, Lexicon};

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub columns: Vec<ColumnPlan>,
    /// The conjunctions, then the local patterns.
    pub patterns: Vec<Pattern>,
    pub conjunctions: usize,
    /// How far outside the sentence a slot can fall. Matrices of scores have this many spare rows
    /// at each end, so that adding a stretch needs no clipping.
    pub margin: usize,
    lexicon_columns: Vec<String>,
    pub(super) joiners: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct ColumnPlan {
    pub name: String,
    /// Those that conjunctions read come first.
    pub(super) properties: Vec<Property>,
    /// How many properties conjunctions read.
    pub(super) shared: usize,
    /// The indices of the column's local patterns.
    pub locals: Vec<usize>,
    /// The rows that those patterns reach, counted like [`Pattern::rows`].
    pub rows: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    pub(super) seed: Key,
    pub reads: Vec<Read>,
    /// The rows of the score matrix that a match at token 0 reaches, margin included.
    pub rows: Range<usize>,
    /// How many tokens it spans, or `None` if some position is not a plain offset.
    pub(super) width: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Read {
    pub(super) position: Position,
    pub(super) column: usize,
    /// An index into the column's properties.
    pub property: usize,
}

impl Pattern {
    #[inline(always)]
    pub fn key(&self, values: impl IntoIterator<Item = Value>) -> Key {
        values.into_iter().fold(self.seed, hash::extend)
    }

    /// A local pattern's values, out of all the properties of a type.
    pub fn pick<'a>(&'a self, values: &'a [Value]) -> impl Iterator<Item = Value> + Clone + 'a {
        self.reads.iter().map(|read| values[read.property])
    }
}

/// Atoms moved so that the leftmost is at offset 0, and the consecutive tokens, counted from
/// there, that templates with those atoms describe.
struct Group {
    atoms: Vec<Atom>,
    targets: Range<i32>,
}

impl Group {
    fn is_local(&self) -> bool {
        let column = self.atoms[0].column;
        self.atoms.iter().all(|atom| atom.position == Position::Offset(0) && atom.column == column)
    }
}

fn offsets(atoms: &[Atom]) -> Option<Vec<i32>> {
    let offset = |atom: &Atom| match atom.position {
        Position::Offset(offset) => Some(offset),
        _ => None,
    };
    atoms.iter().map(offset).collect()
}

/// A template's atoms, moved so that the leftmost is at offset 0, and where its token is then.
pub(super) fn shifted(template: &Template) -> (Vec<Atom>, i32) {
    let mut atoms = template.atoms.clone();
    let offsets = offsets(&atoms).unwrap_or_default();
    let leftmost = offsets.iter().copied().min().unwrap_or(0);
    for (atom, offset) in atoms.iter_mut().zip(offsets) {
        atom.position = Position::Offset(offset - leftmost);
    }
    (atoms, -leftmost)
}

fn groups(templates: &Templates) -> Vec<Group> {
    let mut shifted: Vec<_> = templates.templates.iter().map(shifted).collect();
    shifted.iter_mut().for_each(|(atoms, _)| atoms.sort_unstable());
    shifted.sort_unstable();
    shifted.dedup();
    let mut groups: Vec<_> = shifted
        .chunk_by(|a, b| a.0 == b.0 && a.1 + 1 == b.1)
        .map(|run| Group {
            atoms: run[0].0.clone(),
            targets: run[0].1..run[0].1 + run.len() as i32,
        })
        .collect();
    groups.sort_by_key(Group::is_local);
    groups
}

impl Plan {
    pub fn new(templates: &Templates) -> Self {
        let groups = groups(templates);
        let reach = |group: &Group| (-group.targets.start).max(group.targets.end - 1);
        let margin = groups.iter().map(reach).max().unwrap_or(0);
        let named = |name: &String| ColumnPlan { name: name.clone(), ..ColumnPlan::default() };
        let mut plan = Self {
            columns: templates.columns.iter().map(named).collect(),
            patterns: Vec::new(),
            conjunctions: groups.iter().filter(|group| !group.is_local()).count(),
            margin: margin as usize,
            lexicon_columns: templates.lexicon_columns.clone(),
            joiners: templates.joiners.clone(),
        };
        for group in &groups {
            plan.add(
                group,
                (margin + group.targets.start) as usize..(margin + group.targets.end) as usize,
            );
        }
        plan
    }

    fn add(&mut self, group: &Group, rows: Range<usize>) {
        let index = self.patterns.len();
        let mut reads = Vec::new();
        for &Atom { position, column, property } in &group.atoms {
            let plan = &mut self.columns[column];
            reads.push(Read {
                position,
                column,
                property: index_of(&mut plan.properties, property),
            });
            if !group.is_local() {
                plan.shared = plan.properties.len();
            }
        }
        if group.is_local() {
            let column = &mut self.columns[group.atoms[0].column];
            let known = if column.locals.is_empty() { &rows } else { &column.rows };
            column.rows = known.start.min(rows.start)..known.end.max(rows.end);
            column.locals.push(index);
        }
        let rightmost = offsets(&group.atoms).and_then(|offsets| offsets.into_iter().max());
        let width = rightmost.map(|offset| offset as usize + 1);
        self.patterns.push(Pattern {
            seed: hash::extend(index as u64, u64::MAX),
            reads,
            rows,
            width,
        });
    }
}

/// A plan, with the lexicon that it reads.
#[derive(Debug, Clone)]
pub(crate) struct Reader {
    pub plan: Plan,
    /// With the lexicon's index for each column that the templates name.
    pub(super) lexicon: Option<(Arc<Lexicon>, Vec<usize>)>,
}

impl Reader {
    pub fn new(plan: Plan, lexicon: Option<Arc<Lexicon>>) -> Result<Self, Error> {
        let find = |name: &String| {
            let column = lexicon.as_ref().and_then(|lexicon| lexicon.find_column(name));
            column.ok_or_else(|| Error::MissingLexiconColumn(name.clone()))
        };
        let columns = plan.lexicon_columns.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let lexicon = lexicon.filter(|_| !columns.is_empty()).map(|lexicon| (lexicon, columns));
        Ok(Self { plan, lexicon })
    }

    pub fn lexicon_checksum(&self) -> Option<u32> {
        self.lexicon.as_ref().map(|(lexicon, _)| lexicon.checksum())
    }
}
