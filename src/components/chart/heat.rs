//! A grid of values, each shown by the depth of its colour.

use super::canvas::{
    Canvas, Drawing, GRID, HPos, INK, LINE, MUTED, Spot, all_fitted, colour, text_width, widest,
};
use super::{Axis, Mark, Table};

/// How many shades the key has, and how wide each is.
const KEY_STEPS: i32 = 10;
const KEY_STEP: i32 = 12;

#[derive(Clone, Default, PartialEq)]
pub struct Heat {
    /// What the rows are, such as "Word".
    pub heading: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// By row. None is negative.
    pub values: Vec<Vec<f64>>,
    /// What the values are. A logarithmic one keeps a few large values from hiding the rest.
    pub axis: Axis,
}

impl Heat {
    pub(super) fn draw(&self, width: i32, _compact: bool) -> Drawing {
        let rows = all_fitted(&self.rows, (width / 4).min(200));
        let columns = all_fitted(&self.columns, 130);
        let (left, top) = (widest(&rows) + 12, widest(&columns) + 12);
        let wide = ((width - left - 2) / columns.len().max(1) as i32).clamp(1, 52);
        let tall = wide.clamp(16, 32);
        let (right, bottom) = (left + wide * columns.len() as i32, top + tall * rows.len() as i32);
        let most = self.values.iter().flatten().copied().fold(0.0, f64::max);
        let warp = |value: f64| if self.axis.logarithmic { value.ln_1p() } else { value };
        let depth = |share: f64| 0.1 + 0.65 * share;
        Canvas::paint(width, bottom + LINE + 16, &|canvas| {
            let every = ((12 + wide) / wide) as usize;
            for (x, name) in (left..).step_by(wide as usize).zip(&columns).step_by(every) {
                canvas.upright_text(name, (x + wide / 2, top - 8), HPos::Left, INK);
                canvas.path(vec![(x, top), (x, bottom)], GRID, 1);
            }
            canvas.path(vec![(right, top), (right, bottom), (left, bottom)], GRID, 1);
            for (series, (name, values)) in rows.iter().zip(&self.values).enumerate() {
                let y = top + tall * series as i32;
                canvas.text(name, (left - 8, y + tall / 2), HPos::Right, INK);
                canvas.path(vec![(left, y), (right, y)], GRID, 1);
                for (index, (&value, column)) in values.iter().zip(&self.columns).enumerate() {
                    let (x, shown) = (left + wide * index as i32, self.axis.unit.show(value));
                    if value > 0.0 {
                        let opacity = depth(warp(value) / warp(most));
                        canvas.rectangle(x..x + wide, y..y + tall, colour(0), opacity);
                        if text_width(&shown) + 3 <= wide {
                            canvas.text(&shown, (x + wide / 2, y + tall / 2), HPos::Center, INK);
                        }
                    }
                    let value = t!("common-named", name = self.axis.title, value = shown);
                    let text = format!("{} × {column}\n{value}", self.rows[series]);
                    let mark = Mark { series, index };
                    canvas.spots.push(Spot { x: x..x + wide, y: y..y + tall, mark, text });
                }
            }
            let (start, y) = (text_width(&self.axis.title) + 24, bottom + LINE);
            canvas.text(&self.axis.title, (0, y), HPos::Left, MUTED);
            canvas.text("0", (start - 4, y), HPos::Right, MUTED);
            for step in 0..KEY_STEPS {
                let (x, share) =
                    (start + step * KEY_STEP, f64::from(step) / f64::from(KEY_STEPS - 1));
                canvas.rectangle(x..x + KEY_STEP, y - 5..y + 5, colour(0), depth(share));
            }
            let end = (start + KEY_STEPS * KEY_STEP + 4, y);
            canvas.text(&self.axis.unit.show(most), end, HPos::Left, MUTED);
        })
    }

    pub(super) fn table(&self) -> Table {
        let rows = self.rows.iter().zip(&self.values);
        Table {
            headings: [&self.heading].into_iter().chain(&self.columns).cloned().collect(),
            units: vec![self.axis.unit; self.columns.len()],
            rows: rows.map(|(name, values)| (vec![name.clone()], values.clone())).collect(),
        }
    }
}
