//! A decision tree, drawn from left to right so that its questions read across.

use tagloom_engine::trained::Branch;
use yew::prelude::*;

use super::names;
use crate::annotate::svg::{Look, PILL_HEIGHT, Shapes, pill_width};
use crate::components::download;
use crate::components::text::Font;

const ROW: f64 = 34.0;
const GAP: f64 = 14.0;
/// Of the label on a node that asks nothing more.
const LEAF_HUE: u16 = 265;

fn caption(node: &Branch) -> String {
    let (label, correct, items) = (&node.label, node.correct, node.items);
    let own = t!("models-node", label, correct, items);
    if node.children.is_empty() && node.hidden > 0 { own + " …" } else { own }
}

#[derive(Default)]
struct Painter {
    shapes: Shapes,
    rows: f64,
    width: f64,
}

impl Painter {
    /// Draws a node that starts at `x`, level with the first of its children.
    fn node(&mut self, node: &Branch, x: f64) {
        let (caption, y) = (caption(node), self.rows * ROW + ROW / 2.0);
        let right = x + pill_width(&caption);
        let look = Look {
            hue: (node.children.len() + node.hidden == 0).then_some(LEAF_HUE),
            ..Look::default()
        };
        let middle = x + (pill_width(&caption) / 2.0).floor();
        self.shapes
            .group(look, "", |shapes| shapes.pill(middle, y - PILL_HEIGHT / 2.0, &caption, look));
        self.width = self.width.max(right);
        if node.children.is_empty() {
            self.rows += 1.0;
            return;
        }
        let mut answers: Vec<_> =
            node.children.iter().flat_map(|it| &it.answer).map(names::fact).collect();
        answers.extend((node.hidden > 0).then(|| t!("models-more-answers", count = node.hidden)));
        let room =
            answers.iter().map(|answer| Font::Chart.width(answer)).fold(0.0, f64::max).ceil();
        let (fork, end) = (right + GAP, right + room + 2.0 * GAP);
        self.width = self.width.max(end);
        for (index, answer) in answers.iter().enumerate() {
            let level = self.rows * ROW + ROW / 2.0;
            self.shapes.path(&format!("M{right} {y}H{fork}V{level}H{end}"));
            self.shapes.text(f64::midpoint(fork, end), level - 4.0, Font::Chart, answer);
            match node.children.get(index) {
                Some(child) => self.node(child, end),
                None => self.rows += 1.0,
            }
        }
    }
}

fn draw(root: &Branch, is_file: bool) -> String {
    let mut painter = Painter::default();
    if is_file {
        painter.shapes.background();
    }
    painter.node(root, 0.0);
    painter.shapes.into_svg(&t!("models-tree"), painter.width + 2.0, painter.rows * ROW)
}

pub fn view(root: &Branch, name: &str) -> Html {
    let (saved, name) = (root.clone(), name.to_owned());
    html! {
        <>
            <div class="sheet" tabindex="0" role="group" aria-label={t!("models-tree")}>{ Html::from_html_unchecked(draw(root, false).into()) }</div>
            <div class="actions">
                <span class="muted grow">{ t!("models-tree-help") }</span>
                <button onclick={move |_| download::save_svg(&name, &draw(&saved, true))}>{ t!("common-save-svg") }</button>
            </div>
        </>
    }
}
