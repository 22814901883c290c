//! An axis: how its values are written, and where they fall.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::wording::number;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Count,
    /// From 0 to 1, shown as a percentage.
    Share,
    /// With so many digits after the point.
    Decimal(u8),
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            _ if !value.is_finite() => String::new(),
            Self::Count if value < 0.0 => format!("-{}", Self::Count.show(-value)),
            Self::Count => number(value.round() as u64),
            Self::Share => format!("{:.1}%", value * 100.0),
            Self::Decimal(digits) => format!("{value:.*}", usize::from(digits)),
        }
    }

    /// With no more digits than it needs.
    fn show_tick(self, value: f64) -> String {
        let short = |value: f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
        match self {
            Self::Count => self.show(value),
            Self::Share => short(value * 100.0) + "%",
            Self::Decimal(_) => short(value),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Axis {
    pub title: String,
    pub unit: Unit,
    /// For values of 1 and more.
    pub logarithmic: bool,
    /// Values that it reaches whatever the data, such as 0 and 1 for a score.
    pub covers: Vec<f64>,
}

impl Axis {
    /// An axis that fits its data.
    pub fn new(title: impl Into<String>, unit: Unit) -> Self {
        Self { title: title.into(), unit, ..Self::default() }
    }

    /// Whole numbers from zero.
    pub fn count(title: impl Into<String>) -> Self {
        Self { covers: vec![0.0], ..Self::new(title, Unit::Count) }
    }

    /// From 0% to 100%.
    pub fn share(title: impl Into<String>) -> Self {
        Self { covers: vec![0.0, 1.0], ..Self::new(title, Unit::Share) }
    }

    /// Lays some values out from one pixel to another.
    pub(super) fn scale(&self, values: &[f64], pixels: Range<i32>) -> Scale<'_> {
        let values = values.iter().chain(&self.covers).map(|&value| self.warp(value));
        let (low, high) = values
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let range = match high - low {
            ..0.0 => 0.0..1.0,
            // plotters never finishes choosing ticks for a range within rounding of nothing.
            ..1e-6 => low..low + 1.0,
            _ => low..high,
        };
        Scale { axis: self, range: range.into(), pixels }
    }

    fn warp(&self, value: f64) -> f64 {
        if self.logarithmic { value.log10() } else { value }
    }
}

pub(super) struct Scale<'a> {
    axis: &'a Axis,
    range: RangedCoordf64,
    pub pixels: Range<i32>,
}

impl Scale<'_> {
    pub fn at(&self, value: f64) -> i32 {
        self.range.map(&self.axis.warp(value), (self.pixels.start, self.pixels.end))
    }

    /// The place and text of round values, about `gap` pixels apart or more.
    pub fn ticks(&self, gap: i32) -> Vec<(i32, String)> {
        let Axis { unit, logarithmic, .. } = *self.axis;
        let room = ((self.pixels.end - self.pixels.start).abs() / gap + 1).max(3);
        let ticks = self.range.key_points(room as usize).into_iter();
        let is_whole = |tick: &f64| (tick - tick.round()).abs() < 1e-9;
        let ticks = ticks.filter(|tick| is_whole(tick) || (unit != Unit::Count && !logarithmic));
        let values = ticks.map(|tick| if logarithmic { 10f64.powf(tick) } else { tick });
        values.map(|value| (self.at(value), unit.show_tick(value))).collect()
    }
}
