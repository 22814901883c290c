//! A dispersion plot: a strip for each thing, with a tick wherever it occurs.

use super::canvas::{Canvas, Drawing, GRID, HPos, INK, LINE, Spot, all_fitted, colour, widest};
use super::{Axis, Mark, Series, Table, Unit};

const STRIP: i32 = 34;

#[derive(Clone, Default, PartialEq)]
pub struct Strips {
    /// What the strips are, such as "Word".
    pub heading: String,
    /// How often each occurs in equal stretches of the axis.
    pub strips: Vec<Series>,
    pub axis: Axis,
    /// Where the axis ends.
    pub length: f64,
}

impl Strips {
    /// Each stretch that holds something, with where it starts and its count.
    fn ticks(&self) -> impl Iterator<Item = (Mark, f64, f64)> {
        self.strips.iter().enumerate().flat_map(move |(series, Series { values, .. })| {
            values.iter().enumerate().filter(|(_, count)| **count > 0.0).map(
                move |(index, &count)| {
                    let start = (self.length * index as f64 / values.len() as f64).ceil();
                    (Mark { series, index }, start, count)
                },
            )
        })
    }

    pub(super) fn draw(&self, width: i32, _compact: bool) -> Drawing {
        let names: Vec<String> = self.strips.iter().map(|strip| strip.name.clone()).collect();
        let labels = all_fitted(&names, (width / 4).min(200));
        let left = widest(&labels) + 12;
        let scale = self.axis.scale(&[0.0, self.length], left..width - 32);
        let bottom = STRIP * labels.len() as i32;
        let most = self.ticks().map(|tick| tick.2).fold(1.0, f64::max);
        Canvas::paint(width, bottom + 2 * LINE + 6, &|canvas| {
            canvas.x_ticks(&scale, 0..bottom);
            canvas.x_title(&self.axis.title, &scale.pixels, bottom + LINE + 16);
            for (y, label) in (STRIP / 2..).step_by(STRIP as usize).zip(&labels) {
                canvas.text(label, (left - 8, y), HPos::Right, INK);
                canvas.path(vec![(left, y), (scale.pixels.end, y)], GRID, 1);
            }
            // One shape a strip, since a thousand would hold up the page. It has no area between ticks.
            let mut shapes = vec![Vec::new(); labels.len()];
            for (mark, start, count) in self.ticks() {
                let (x, y) = (scale.at(start), STRIP * mark.series as i32 + STRIP / 2);
                let reach = 3 + (11.0 * (count / most).sqrt()) as i32;
                let (top, foot) = (y - reach, y + reach);
                shapes[mark.series].extend([
                    (x, y),
                    (x, top),
                    (x + 2, top),
                    (x + 2, foot),
                    (x, foot),
                    (x, y),
                ]);
                let text = [
                    names[mark.series].clone(),
                    t!("common-named", name = self.axis.title, value = self.axis.unit.show(start)),
                    t!("common-named", name = t!("chart-count"), value = Unit::Count.show(count)),
                ];
                let (x, y) = (x - 2..x + 4, y - STRIP / 2..y + STRIP / 2);
                canvas.spots.push(Spot { x, y, mark, text: text.join("\n") });
            }
            shapes.into_iter().for_each(|corners| canvas.polygon(corners, colour(0)));
        })
    }

    pub(super) fn table(&self) -> Table {
        let row = |(mark, start, count): (Mark, f64, f64)| {
            (vec![self.strips[mark.series].name.clone()], vec![start, count])
        };
        Table {
            headings: vec![self.heading.clone(), self.axis.title.clone(), t!("chart-count")],
            units: vec![self.axis.unit, Unit::Count],
            rows: self.ticks().map(row).collect(),
        }
    }
}
