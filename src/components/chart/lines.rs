//! Points on two axes: joined into lines, or loose and named.

use std::ops::Range;

use super::axis::Scale;
use super::canvas::{
    Canvas, Drawing, GRID, HPos, INK, LINE, Legend, MUTED, Pixel, Spot, TINT, all_fitted, colour,
    fitted, text_width, widest,
};
use super::{Axis, Mark, Table};

/// The widest that a point's name is drawn, in pixels.
const NAME_ROOM: i32 = 130;

#[derive(Clone, Default, PartialEq)]
pub struct Lines {
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    /// Names for the values 0, 1, 2… of `x`, drawn in their place.
    pub categories: Vec<String>,
    /// The points are not joined, and have their names beside them where there is room.
    pub scattered: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Line {
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// May be empty.
    pub name: String,
}

impl Line {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(x, y)| Point { x, y, name: String::new() });
        Self { name: name.into(), points: points.collect() }
    }
}

impl Lines {
    fn points(&self) -> impl Iterator<Item = (&Line, &Point)> {
        self.lines.iter().flat_map(|line| line.points.iter().map(move |point| (line, point)))
    }

    pub(super) fn draw(&self, width: i32, compact: bool) -> Drawing {
        let names: Vec<&str> = self.lines.iter().map(|line| &*line.name).collect();
        let legend = Legend::new(&names, width);
        let (xs, ys): (Vec<f64>, Vec<f64>) = self.points().map(|(_, at)| (at.x, at.y)).unzip();
        let categories = all_fitted(&self.categories, NAME_ROOM);
        let title_room = if compact { 0 } else { LINE + 4 };
        let tall = match (compact, self.scattered) {
            (true, _) => 70,
            (false, false) => (width / 2).clamp(180, 300),
            (false, true) => (width * 2 / 3).clamp(320, 560),
        };
        let (top, bottom) = (legend.height + 10, legend.height + 10 + tall);
        let height = bottom + widest(&categories).max(LINE - 6) + 10 + title_room;
        let y = self.y.scale(&ys, bottom..top);
        let (y_ticks, y_texts): (Vec<i32>, Vec<String>) = y.ticks(45).into_iter().unzip();
        let left = title_room + widest(&y_texts) + 10;
        let x = self.x.scale(&xs, left + 8..width - if compact { 14 } else { 28 });
        Canvas::paint(width, height, &|canvas| {
            canvas.legend(&legend);
            for (&at, text) in y_ticks.iter().zip(&y_texts) {
                canvas.path(vec![(left, at), (width, at)], GRID, 1);
                canvas.text(text, (left - 6, at), HPos::Right, MUTED);
            }
            if categories.is_empty() {
                canvas.x_ticks(&x, top..bottom);
            }
            let mut free = i32::MIN;
            for (index, name) in categories.iter().enumerate() {
                let at = x.at(index as f64);
                if at >= free {
                    canvas.upright_text(name, (at, bottom + 8), HPos::Right, INK);
                    free = at + 13;
                }
            }
            if !compact {
                canvas.x_title(&self.x.title, &x.pixels, height - LINE / 2);
                let middle = (LINE / 2, (top + bottom) / 2);
                canvas.upright_text(&self.y.title, middle, HPos::Center, MUTED);
            }
            self.draw_points(canvas, &x, &y, compact);
            if self.scattered {
                self.scatter(canvas, left - 1..width);
            }
        })
    }

    fn draw_points(&self, canvas: &mut Canvas, x: &Scale, y: &Scale, compact: bool) {
        for (series, line) in self.lines.iter().enumerate() {
            let points = line.points.iter().enumerate();
            let points = points.filter(|(_, point)| point.x.is_finite() && point.y.is_finite());
            let pixel = |point: &Point| -> Pixel { (x.at(point.x), y.at(point.y)) };
            if !self.scattered {
                let pixels = points.clone().map(|(_, point)| pixel(point));
                canvas.path(pixels.collect(), colour(series), 2);
            }
            let count = line.points.len();
            let is_sparse = !compact && count * 8 < x.pixels.len();
            for (index, point) in points {
                let (x, y) = pixel(point);
                if !self.scattered && (is_sparse || index + 1 == count) {
                    canvas.dot((x, y), series);
                }
                let (mark, text) = (Mark { series, index }, self.describe(line, point));
                canvas.spots.push(Spot { x: x - 7..x + 7, y: y - 7..y + 7, mark, text });
            }
        }
    }

    /// Earlier points choose first. One whose name would cover another is left pale, with no name.
    fn scatter(&self, canvas: &Canvas, room: Range<i32>) {
        let (mut taken, mut named) = (Vec::<(Range<i32>, i32)>::new(), Vec::new());
        for Spot { x, y, mark, .. } in &canvas.spots {
            let name = fitted(&self.lines[mark.series].points[mark.index].name, NAME_ROOM);
            let (wide, centre) =
                (text_width(&name), ((x.start + x.end) / 2, (y.start + y.end) / 2));
            let is_free = |(_, place): &(i32, Range<i32>)| {
                let covers = |(other, at): &(Range<i32>, i32)| {
                    (at - centre.1).abs() < 13 && other.start < place.end && place.start < other.end
                };
                room.start <= place.start && place.end <= room.end && !taken.iter().any(covers)
            };
            let sides = [(x.end, x.start..x.end + wide), (x.start - wide, x.start - wide..x.end)];
            match sides.into_iter().find(is_free) {
                Some((start, place)) => {
                    taken.push((place, centre.1));
                    named.push((name, start, centre, mark.series));
                }
                None => canvas.disc(centre, 3, TINT),
            }
        }
        for (name, start, centre, series) in named {
            canvas.dot(centre, series);
            canvas.text(&name, (start, centre.1), HPos::Left, INK);
        }
    }

    fn name<'a>(&'a self, point: &'a Point) -> &'a str {
        self.categories.get(point.x as usize).unwrap_or(&point.name)
    }

    fn describe(&self, line: &Line, point: &Point) -> String {
        let value = |axis: &Axis, value| {
            t!("common-named", name = axis.title, value = axis.unit.show(value))
        };
        let parts = [
            self.name(point).to_owned(),
            if self.lines.len() > 1 { line.name.clone() } else { String::new() },
            if self.categories.is_empty() { value(&self.x, point.x) } else { String::new() },
            value(&self.y, point.y),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn table(&self) -> Table {
        let is_named = self.points().any(|(_, point)| !self.name(point).is_empty());
        let texts = |line: &str, name: &str| -> Vec<String> {
            let columns = [(self.lines.len() > 1, line), (is_named, name)].into_iter();
            columns.filter(|column| column.0).map(|column| column.1.to_owned()).collect()
        };
        // A category's name stands for its value of `x`.
        let skipped = usize::from(!self.categories.is_empty());
        let mut headings = texts(
            &t!("chart-series"),
            &if skipped == 1 { self.x.title.clone() } else { t!("common-name") },
        );
        let axes = &[&self.x, &self.y][skipped..];
        headings.extend(axes.iter().map(|axis| axis.title.clone()));
        let rows = self.points().map(|(line, point)| {
            (texts(&line.name, self.name(point)), [point.x, point.y][skipped..].to_vec())
        });
        Table { headings, units: axes.iter().map(|axis| axis.unit).collect(), rows: rows.collect() }
    }
}
