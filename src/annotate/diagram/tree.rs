//! Drawing the tree over each line. The bar under `S` runs on from one line to the next.

use std::ops::Range;

use tagloom_doc::{Layer, Node, Tree};

use super::svg::{Look, PILL_HEIGHT, Shapes};
use super::{Diagram, GUTTER, Line};
use crate::annotate::Shown;
use crate::components::text::Font;

/// From a phrase's top to the top of the phrases under it.
const LEVEL: f64 = 40.0;
/// From the lowest phrases to the words.
const FAN: f64 = 26.0;
const STEM: f64 = 11.0;
const BAND: f64 = 28.0;
const TAG_LINE: f64 = 14.0;

/// An SVG for each line, or none if the tree is hidden.
pub fn tree(shown: &Shown, diagram: &Diagram) -> Vec<String> {
    let Some(tree) = &diagram.tree else { return Vec::new() };
    let svgs = diagram.lines.iter().map(|line| {
        let mut shapes = Shapes::new(shown.is_right_to_left());
        let height = draw(&mut shapes, shown, tree, line, 0.0);
        shapes.into_svg(&t!("annotate-tree-of-sentence"), line.width(), height)
    });
    svgs.collect()
}

/// The whole tree with its words and their parts of speech, as one file.
pub fn standalone_tree(shown: &Shown, diagram: &Diagram) -> String {
    let mut shapes = Shapes::new(shown.is_right_to_left());
    shapes.background();
    let mut y = 20.0;
    for line in &diagram.lines {
        if let Some(tree) = &diagram.tree {
            y = draw(&mut shapes, shown, tree, line, y);
        }
        let mut depth = 1;
        for token in line.tokens.clone() {
            let x = line.centre(&(token..token + 1));
            shapes.text(x, y + 20.0, Font::Word, shown.word(token));
            let pos = diagram.rows.iter().find(|row| row.layer == Layer::Pos);
            let pos = pos.filter(|_| shown.sentence.tokens()[token].pos.is_some());
            for (level, text) in
                pos.into_iter().flat_map(|row| row.cells[token].lines()).enumerate()
            {
                shapes.text(x, y + 40.0 + TAG_LINE * level as f64, Font::Tag, text);
                depth = depth.max(level + 1);
            }
        }
        y += 50.0 + TAG_LINE * depth as f64;
    }
    let width = diagram.lines.iter().map(Line::width).fold(0.0, f64::max);
    shapes.into_svg(&t!("annotate-tree-of-sentence"), width + GUTTER, y)
}

/// Draws one line's part of the tree from `top` down, and says where it ends.
fn draw(shapes: &mut Shapes, shown: &Shown, tree: &Tree, line: &Line, top: f64) -> f64 {
    let on_line = |node: &&Node| line.clip(&node.tokens).is_some();
    let (is_first, is_last) =
        (line.tokens.start == 0, line.tokens.end == shown.sentence.tokens().len());
    let bar = top + if is_first { PILL_HEIGHT + STEM } else { 0.0 };
    let levels = tree.children.iter().filter(on_line).map(Node::height).max().unwrap_or(0) as f64;
    let words = bar + STEM + (levels * LEVEL - (LEVEL - PILL_HEIGHT) + FAN).max(0.0);
    let painter = Painter { shown, line, words };

    let children = painter.phrase(shapes, &tree.children, &line.tokens);
    let (mut left, mut right) = (children[0].0, children[children.len() - 1].0);
    let stems: String = children.iter().map(|(x, y)| format!("M{x} {bar}V{y}")).collect();
    if is_first {
        let x = f64::midpoint(left, right).round();
        shapes.path(&format!("M{x} {}V{bar}", top + PILL_HEIGHT));
        shapes.pill(x, top, "S", Look::default());
    } else {
        left = GUTTER - 20.0;
    }
    if !is_last {
        right = line.width();
    }
    shapes.path(&format!("M{left} {bar}H{right}{stems}"));

    let mut bottom = words;
    for (band, tokens) in
        tree.bands.iter().filter_map(|band| Some((band, line.clip(&band.tokens)?)))
    {
        let (left, right, y) =
            (line.left(tokens.start) + 3.0, line.left(tokens.end) - 3.0, bottom + 14.0);
        let look = painter.look(band);
        shapes.group(look, "", |shapes| {
            shapes.path(&format!("M{left} {}V{y}H{right}v8", y + 8.0));
            shapes.pill(
                line.centre(&tokens),
                bottom + 3.0,
                shown.labels.name(band.span.label),
                look,
            );
        });
        bottom += BAND;
    }
    bottom
}

struct Painter<'a> {
    shown: &'a Shown,
    line: &'a Line,
    /// Where the lines down to the words end.
    words: f64,
}

impl Painter<'_> {
    /// Draws the phrases among some tokens, and gives the top of each phrase and loose word.
    fn phrase(
        &self,
        shapes: &mut Shapes,
        nodes: &[Node],
        tokens: &Range<usize>,
    ) -> Vec<(f64, f64)> {
        let mut tops = Vec::new();
        let mut token = tokens.start;
        while token < tokens.end {
            let node = nodes.iter().find(|node| node.tokens.contains(&token));
            let own = token..node.map_or(token + 1, |node| node.tokens.end.min(tokens.end));
            let x = self.line.centre(&own);
            tops.push((x, node.map_or(self.words, |node| self.node(shapes, node, &own, x))));
            token = own.end;
        }
        tops
    }

    /// Draws the part of a phrase that is on these tokens, and says where its top is.
    fn node(&self, shapes: &mut Shapes, node: &Node, tokens: &Range<usize>, x: f64) -> f64 {
        let bottom = self.words - FAN - (node.height() - 1) as f64 * LEVEL;
        let children = self.phrase(shapes, &node.children, tokens);
        // A line to a word bends at its own level, so that it does not run through other phrases.
        let bend = bottom + if node.children.is_empty() { FAN } else { LEVEL - PILL_HEIGHT };
        let edges: String = children
            .iter()
            .map(|(to_x, to_y)| format!("M{x} {bottom}L{to_x} {bend}V{to_y}"))
            .collect();
        shapes.path(&edges);
        let look = self.look(node);
        shapes.group(look, "", |shapes| {
            shapes.pill(x, bottom - PILL_HEIGHT, self.shown.labels.name(node.span.label), look)
        });
        bottom - PILL_HEIGHT
    }

    fn look(&self, node: &Node) -> Look {
        Look {
            hue: (node.layer == Layer::Entity).then(|| self.shown.labels[node.span.label].hue),
            suggested: self.shown.sentence.is_suggestion(node.layer, node.span.origin),
            selected: false,
        }
    }
}
