//! Bars that lie on their side, so that labels of any length and script read across.

use super::canvas::{
    Canvas, Drawing, HPos, INK, LINE, Legend, MUTED, Spot, TINT, all_fitted, colour, widest,
};
use super::{Axis, Mark, Table};

#[derive(Clone, Default, PartialEq)]
pub struct Bars {
    /// What the labels are, such as "Word".
    pub heading: String,
    pub labels: Vec<String>,
    pub axis: Axis,
    /// Each label has a bar from each series. Values may be negative.
    pub series: Vec<Series>,
    /// Each bar starts where the one above it ended.
    pub cumulative: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

impl Series {
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }
}

impl Bars {
    /// Where a bar ends.
    fn end(&self, Mark { series, index }: Mark) -> f64 {
        let first = if self.cumulative { 0 } else { index };
        self.series[series].values.get(first..=index).map_or(f64::NAN, |own| own.iter().sum())
    }

    fn marks(&self, index: usize) -> impl Iterator<Item = Mark> + use<> {
        (0..self.series.len()).map(move |series| Mark { series, index })
    }

    pub(super) fn draw(&self, width: i32, compact: bool) -> Drawing {
        let names: Vec<&str> = self.series.iter().map(|series| &*series.name).collect();
        let legend = Legend::new(&names, width);
        let marks: Vec<Mark> = (0..self.labels.len()).flat_map(|index| self.marks(index)).collect();
        let mut ends: Vec<f64> = marks.iter().map(|&mark| self.end(mark)).collect();
        let values: Vec<String> = ends.iter().map(|&end| self.axis.unit.show(end)).collect();
        ends.push(0.0);
        let labels = all_fitted(&self.labels, (width * 2 / 5).min(320));
        let left = widest(&labels) + 12;
        let scale = self.axis.scale(&ends, left..width - widest(&values) - 12);

        let (bar, gap) = (16, if compact { 6 } else { 10 });
        let row = bar * names.len() as i32 + gap;
        let bottom = legend.height + row * labels.len() as i32;
        let height = bottom + if compact { 0 } else { 2 * LINE + 6 };
        Canvas::paint(width, height, &|canvas| {
            canvas.legend(&legend);
            if !compact {
                canvas.x_ticks(&scale, legend.height..bottom);
                canvas.x_title(&self.axis.title, &scale.pixels, height - LINE / 2);
            }
            for ((&mark, &end), value) in marks.iter().zip(&ends).zip(&values) {
                let Mark { series, index } = mark;
                let row_top = legend.height + row * index as i32;
                if series == 0 {
                    canvas.text(&labels[index], (left - 8, row_top + row / 2), HPos::Right, INK);
                }
                if !end.is_finite() {
                    continue;
                }
                let top = row_top + gap / 2 + bar * series as i32;
                let start = end - self.series[series].values[index];
                let [zero, start, end] = [0.0, start, end].map(|value| scale.at(value));
                if zero < start {
                    canvas.rectangle(zero..start, top..top + bar - 1, TINT, 1.0);
                }
                canvas.rectangle(start..end, top..top + bar - 1, colour(series), 1.0);
                canvas.text(value, (end.max(zero) + 6, top + bar / 2), HPos::Left, MUTED);
                let (label, name) = (&self.labels[index], names[series]);
                let text = format!("{label}\n{}", t!("common-named", name, value));
                canvas.spots.push(Spot { x: 0..width, y: top - 2..top + bar + 1, mark, text });
            }
        })
    }

    pub(super) fn table(&self) -> Table {
        let names = self.series.iter().map(|series| series.name.clone());
        let rows = self.labels.iter().enumerate().map(|(index, label)| {
            (vec![label.clone()], self.marks(index).map(|mark| self.end(mark)).collect())
        });
        Table {
            headings: [self.heading.clone()].into_iter().chain(names).collect(),
            units: vec![self.axis.unit; self.series.len()],
            rows: rows.collect(),
        }
    }
}
