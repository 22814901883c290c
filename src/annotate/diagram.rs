//! Where the open sentence's words go: a column each, wrapped into lines that keep phrases whole.

mod arcs;
pub mod svg;
mod tree;

use std::ops::Range;

use tagloom_doc::iob::Scheme;
use tagloom_doc::{Layer, Node, Tree};

pub use self::arcs::arcs;
pub use self::tree::{standalone_tree, tree};
use super::Shown;
use super::cell::{self, FormRow, TagRow};
use crate::components::text::Font;
use crate::storage::TreeMode;

/// The width of the rows' names.
pub const GUTTER: f64 = 60.0;
const MIN_COLUMN: f64 = 30.0;

pub struct Diagram {
    pub lines: Vec<Line>,
    pub rows: Vec<TagRow>,
    pub forms: Vec<FormRow>,
    /// `None` where the user has hidden it.
    tree: Option<Tree>,
}

pub struct Line {
    pub tokens: Range<usize>,
    /// Where each column starts, and the last one ends.
    edges: Vec<f64>,
}

impl Line {
    pub fn left(&self, token: usize) -> f64 {
        self.edges[token - self.tokens.start]
    }

    pub fn right(&self, token: usize) -> f64 {
        self.left(token + 1)
    }

    /// Those of some tokens that are on this line.
    pub fn clip(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        Some(tokens.start.max(self.tokens.start)..tokens.end.min(self.tokens.end))
            .filter(|tokens| !tokens.is_empty())
    }

    fn centre(&self, tokens: &Range<usize>) -> f64 {
        f64::midpoint(self.left(tokens.start), self.left(tokens.end)).round()
    }

    fn width(&self) -> f64 {
        self.left(self.tokens.end)
    }
}

impl Diagram {
    /// With `only`, the tags of other layers are left out.
    pub fn new(
        shown: &Shown,
        scheme: Scheme,
        mode: TreeMode,
        only: Option<Layer>,
        width: f64,
    ) -> Self {
        let only = only.map(|layer| if layer == Layer::Relation { Layer::Entity } else { layer });
        let is_shown = |layer: &Layer| only.is_none_or(|only| only == *layer);
        let layers = [Layer::Entity, Layer::Chunk, Layer::Pos].into_iter().filter(is_shown);
        let rows: Vec<_> = layers.flat_map(|layer| cell::rows(shown, layer, scheme)).collect();
        let tree = (mode != TreeMode::Hidden).then(|| Tree::new(&shown.sentence, mode.layers()));
        let forms = if is_shown(&Layer::Pos) { cell::form_rows(shown) } else { Vec::new() };
        let room = (width - GUTTER).max(MIN_COLUMN);
        let mut columns: Vec<f64> = (0..shown.sentence.tokens().len())
            .map(|token| {
                let tags = rows.iter().map(|row| &row.cells[token]).flat_map(cell::Cell::lines);
                let tags = tags.chain(forms.iter().map(|row| &*row.cells[token]));
                let tags = tags.map(|text| Font::Tag.width(text) + 10.0);
                tags.fold(Font::Word.width(shown.word(token)) + 14.0, f64::max)
                    .max(MIN_COLUMN)
                    .ceil()
                    .min(room)
            })
            .collect();
        if let Some(tree) = &tree {
            make_room_for_labels(shown, &tree.children, &mut columns, room);
        }
        Self { lines: wrap(&columns, &break_costs(shown), room), rows, forms, tree }
    }
}

/// Widens the columns under any phrase whose label is wider than they are.
fn make_room_for_labels(shown: &Shown, nodes: &[Node], columns: &mut [f64], room: f64) {
    for node in nodes {
        make_room_for_labels(shown, &node.children, columns, room);
        let own = &mut columns[node.tokens.clone()];
        let needed = svg::pill_width(shown.labels.name(node.span.label)).min(room) + 4.0;
        let extra = ((needed - own.iter().sum::<f64>()) / own.len() as f64).ceil().max(0.0);
        own.iter_mut().for_each(|column| *column += extra);
    }
}

/// For each token, how bad it is to start a line with it: how many phrases that would cut.
fn break_costs(shown: &Shown) -> Vec<u32> {
    let tokens = shown.sentence.tokens();
    let mut costs = vec![0; tokens.len()];
    for span in [Layer::Chunk, Layer::Entity]
        .into_iter()
        .flat_map(|layer| shown.sentence.token_spans(layer))
    {
        costs[span.tokens.start + 1..span.tokens.end].iter_mut().for_each(|cost| *cost += 1);
    }
    // Punctuation and clitics should stay with the word that they touch.
    for (pair, cost) in tokens.windows(2).zip(&mut costs[1..]) {
        *cost += u32::from(pair[0].range.end() == pair[1].range.start());
    }
    costs
}

/// Fills each line, then takes the cheapest break in its latter half.
fn wrap(columns: &[f64], costs: &[u32], room: f64) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < columns.len() {
        let rights = columns[start..].iter().scan(GUTTER, |edge, column| {
            *edge += column;
            Some(*edge)
        });
        let fitting =
            rights.enumerate().take_while(|&(index, right)| index == 0 || right <= GUTTER + room);
        let mut edges: Vec<f64> =
            std::iter::once(GUTTER).chain(fitting.map(|(_, right)| right)).collect();
        let most = edges.len() - 1;
        let cost = |&count: &usize| costs.get(start + count).copied().unwrap_or(0);
        let count = (most.div_ceil(2)..=most).rev().min_by_key(cost).unwrap_or(most);
        edges.truncate(count + 1);
        lines.push(Line { tokens: start..start + count, edges });
        start += count;
    }
    lines
}
