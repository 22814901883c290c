//! Drawing relations as arcs over each line. An arc that leaves a line runs to its edge.

use tagloom_doc::{Document, Layer, Relation, SpanId, TextRange};

use super::svg::{Look, PILL_HEIGHT, Shapes, pill_width};
use super::{Diagram, GUTTER, Line};
use crate::annotate::Shown;

const LEVEL: f64 = 28.0;
const CORNER: f64 = 6.0;
/// Arcs leave an entity this far to one side of its centre, and arrive as far to the other.
const SPREAD: f64 = 5.0;
const MAX_QUOTED_CHARS: usize = 24;

/// Where an end of an arc is, for one line.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Before,
    At(f64),
    After,
}

struct Arc<'a> {
    index: usize,
    relation: &'a Relation,
    ends: [End; 2],
    xs: [f64; 2],
    text: String,
}

impl Arc<'_> {
    fn middle(&self) -> f64 {
        f64::midpoint(self.xs[0], self.xs[1]).round().max(pill_width(&self.text) / 2.0)
    }

    /// What it covers, its label included.
    fn extent(&self) -> (f64, f64) {
        let half = ((self.xs[1] - self.xs[0]).abs()).max(pill_width(&self.text)) / 2.0;
        (self.middle() - half, self.middle() + half)
    }
}

/// An SVG for each line.
pub fn arcs(
    shown: &Shown,
    document: &Document,
    diagram: &Diagram,
    selected: Option<(SpanId, SpanId)>,
) -> Vec<String> {
    let svgs = diagram.lines.iter().map(|line| {
        let relations = shown.sentence.relations().iter().enumerate();
        let mut arcs: Vec<_> = relations
            .filter_map(|(index, relation)| arc(shown, document, line, index, relation))
            .collect();
        arcs.sort_by(|a, b| (a.xs[1] - a.xs[0]).abs().total_cmp(&(b.xs[1] - b.xs[0]).abs()));
        // Each arc goes over every shorter one that it overlaps.
        let mut levels: Vec<usize> = Vec::new();
        for arc in &arcs {
            let (left, right) = arc.extent();
            let under = arcs
                .iter()
                .zip(&levels)
                .filter(|(other, _)| other.extent().0 <= right && left <= other.extent().1);
            levels.push(under.map(|(_, level)| level + 1).max().unwrap_or(1));
        }
        let height =
            levels.iter().max().map_or(0.0, |&top| top as f64 * LEVEL + PILL_HEIGHT / 2.0 + 2.0);
        let mut shapes = Shapes::new(shown.is_right_to_left());
        for (arc, level) in arcs.iter().zip(levels).rev() {
            let look = Look {
                hue: Some(shown.labels[arc.relation.label].hue),
                suggested: shown.sentence.is_suggestion(Layer::Relation, arc.relation.origin),
                selected: selected == Some((arc.relation.from, arc.relation.to)),
            };
            let y = height - level as f64 * LEVEL;
            shapes.group(look, &format!(r#"data-relation="{}""#, arc.index), |shapes| {
                shapes.path(&outline(arc, y, height - 2.0));
                shapes.pill(arc.middle(), y - PILL_HEIGHT / 2.0, &arc.text, look);
            });
        }
        shapes.into_svg(&t!("common-relations"), line.width(), height)
    });
    svgs.collect()
}

/// The part of a relation that is over one line, if any is.
fn arc<'a>(
    shown: &Shown,
    document: &Document,
    line: &Line,
    index: usize,
    relation: &'a Relation,
) -> Option<Arc<'a>> {
    let from = shown.sentence.entity(relation.from)?;
    let elsewhere =
        || document.entity(relation.to).filter(|span| shown.labels.resolve(span.label).is_some());
    let to = shown.sentence.entity(relation.to).or_else(elsewhere)?;
    let locate = |range: TextRange| {
        let own = shown.sentence.range_of(line.tokens.clone());
        match line.clip(&shown.sentence.tokens_in(range)) {
            Some(tokens) if own.contains(range.start()) => End::At(line.centre(&tokens)),
            _ if range.start() < own.start() => End::Before,
            _ => End::After,
        }
    };
    let ends = [locate(from.range), locate(to.range)];
    if matches!(ends, [End::Before, End::Before] | [End::After, End::After]) {
        return None;
    }
    let mut xs = ends.map(|end| match end {
        End::Before => GUTTER - 20.0,
        End::At(x) => x,
        End::After => line.width() + 12.0,
    });
    let spread = SPREAD.copysign(xs[1] - xs[0]);
    xs = [xs[0] + spread, xs[1] - spread];
    let mut text = shown.labels.name(relation.label).to_owned();
    if shown.sentence.entity(relation.to).is_none() {
        text = format!(
            "{text} → {}",
            shown.text[to.range].chars().take(MAX_QUOTED_CHARS).collect::<String>()
        );
    }
    Some(Arc { index, relation, ends, xs, text })
}

/// Up from one end, across at `y`, and down to an arrowhead at the other.
fn outline(arc: &Arc, y: f64, bottom: f64) -> String {
    let [from, to] = arc.xs;
    let turn = CORNER.copysign(to - from);
    let start = match arc.ends[0] {
        End::At(_) => format!("M{from} {bottom}V{}Q{from} {y} {} {y}", y + CORNER, from + turn),
        _ => format!("M{from} {y}"),
    };
    match arc.ends[1] {
        End::At(_) => {
            format!("{start}H{}Q{to} {y} {to} {}V{bottom}m-4 -6l4 6l4 -6", to - turn, y + CORNER)
        }
        _ => format!("{start}H{to}"),
    }
}
