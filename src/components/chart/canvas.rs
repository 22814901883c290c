//! The shapes that charts are made of. Only this file draws with plotters, so that its generic
//! code is compiled once.
//!
//! Charts are drawn in the light theme, so that a saved file stands alone. In the page the style
//! sheet maps these colours to the current theme's.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
pub(super) use plotters::style::text_anchor::HPos;
use plotters::style::text_anchor::{Pos, VPos};
use unicode_segmentation::UnicodeSegmentation;
use yew::AttrValue;

use super::Mark;
use super::axis::Scale;
use crate::components::text::{Font, SANS, printable};

const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
pub(super) const INK: RGBColor = RGBColor(0x2b, 0x30, 0x40);
pub(super) const MUTED: RGBColor = RGBColor(0x5f, 0x66, 0x76);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe5, 0xe1);
pub(super) const TINT: RGBColor = RGBColor(0xd5, 0xda, 0xf7);
/// These can be seen on both themes' paper.
const SERIES: [RGBColor; 6] = [
    RGBColor(0x7b, 0x88, 0xe4),
    RGBColor(0xe0, 0x8e, 0x3c),
    RGBColor(0x3f, 0xa8, 0x8a),
    RGBColor(0xd1, 0x66, 0x99),
    RGBColor(0x8b, 0x93, 0xa3),
    RGBColor(0xa8, 0x9b, 0x2c),
];

/// The height of a line of text.
pub(super) const LINE: i32 = 20;
/// plotters' SVG back end divides a font's size by this.
const FONT_SCALE: f64 = 1.24;
/// No label is measured beyond this.
const MAX_LABEL_GRAPHEMES: usize = 60;

pub(super) type Pixel = (i32, i32);

pub(super) fn colour(series: usize) -> RGBColor {
    SERIES[series % SERIES.len()]
}

/// Where a mark is, and what is said of it.
pub(super) struct Spot {
    pub x: Range<i32>,
    pub y: Range<i32>,
    pub mark: Mark,
    pub text: String,
}

pub(super) struct Drawing {
    pub svg: AttrValue,
    pub width: i32,
    pub spots: Vec<Spot>,
}

pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub spots: Vec<Spot>,
}

// Drawing into a string cannot fail, so the results below are dropped.
impl Canvas<'_> {
    pub fn paint(width: i32, height: i32, draw: &dyn Fn(&mut Canvas)) -> Drawing {
        let mut svg = String::new();
        let size = (width.max(1) as u32, height.max(1) as u32);
        let spots = {
            let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            let mut canvas = Canvas { area, spots: Vec::new() };
            canvas.rectangle(0..width, 0..height, PAPER, 1.0);
            draw(&mut canvas);
            let _ = canvas.area.present();
            canvas.spots
        };
        Drawing { svg: svg.into(), width, spots }
    }

    pub fn rectangle(&self, x: Range<i32>, y: Range<i32>, colour: RGBColor, opacity: f64) {
        let corners = [(x.start, y.start), (x.end, y.end)];
        let _ = self.area.draw(&Rectangle::new(corners, colour.mix(opacity).filled()));
    }

    pub fn path(&self, points: Vec<Pixel>, colour: RGBColor, width: u32) {
        let _ = self.area.draw(&PathElement::new(points, colour.stroke_width(width)));
    }

    pub fn polygon(&self, corners: Vec<Pixel>, colour: RGBColor) {
        let _ = self.area.draw(&Polygon::new(corners, colour.filled()));
    }

    pub fn disc(&self, centre: Pixel, radius: i32, colour: RGBColor) {
        let _ = self.area.draw(&Circle::new(centre, radius, colour.filled()));
    }

    /// A series' point. Each has a shape as well as a colour.
    pub fn dot(&self, (x, y): Pixel, series: usize) {
        let shape = |reach: i32, colour: RGBColor| match series % 2 {
            0 => self.disc((x, y), reach + 1, colour),
            _ => self.rectangle(x - reach..x + reach, y - reach..y + reach, colour, 1.0),
        };
        shape(3, colour(series));
        if series % 4 >= 2 {
            shape(1, PAPER);
        }
    }

    /// Text whose middle is at the pixel's height.
    pub fn text(&self, text: &str, at: Pixel, side: HPos, colour: RGBColor) {
        self.write(text, at, side, colour, FontTransform::None);
    }

    /// Text that reads upwards, or downwards in the scripts that are written in columns.
    pub fn upright_text(&self, text: &str, at: Pixel, side: HPos, colour: RGBColor) {
        let stands =
            |c: char| matches!(c, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{d7a3}' | '々');
        if !text.contains(stands) {
            return self.write(text, at, side, colour, FontTransform::Rotate270);
        }
        let length: i32 = text.graphemes(true).map(text_width).sum();
        let mut y = match side {
            HPos::Left => at.1 - length,
            HPos::Center => at.1 - length / 2,
            HPos::Right => at.1,
        };
        for letter in text.graphemes(true) {
            let turn = if letter.starts_with(stands) {
                FontTransform::None
            } else {
                FontTransform::Rotate90
            };
            self.write(letter, (at.0, y + text_width(letter) / 2), HPos::Center, colour, turn);
            y += text_width(letter);
        }
    }

    fn write(&self, text: &str, at: Pixel, side: HPos, colour: RGBColor, turn: FontTransform) {
        let font = (SANS, f64::from(Font::Chart.style().1) * FONT_SCALE).into_font();
        let style = font.transform(turn).color(&colour).pos(Pos::new(side, VPos::Center));
        let _ = self.area.draw_text(&printable(text), &style, at);
    }

    /// Grid lines across `y`, with their values below.
    pub fn x_ticks(&self, scale: &Scale, y: Range<i32>) {
        for (x, text) in scale.ticks(90) {
            self.path(vec![(x, y.start), (x, y.end)], GRID, 1);
            self.text(&text, (x, y.end + 14), HPos::Center, MUTED);
        }
    }

    /// An axis's title, centred under it.
    pub fn x_title(&self, title: &str, x: &Range<i32>, y: i32) {
        self.text(title, ((x.start + x.end) / 2, y), HPos::Center, MUTED);
    }

    pub fn legend(&self, legend: &Legend) {
        for (series, (name, (x, y))) in legend.entries.iter().enumerate() {
            self.dot((x + 5, *y), series);
            self.text(name, (x + 16, *y), HPos::Left, INK);
        }
    }
}

/// The names of several series, in as many lines as they need. A lone series has none.
pub(super) struct Legend {
    entries: Vec<(String, Pixel)>,
    pub height: i32,
}

impl Legend {
    pub fn new(names: &[&str], width: i32) -> Self {
        let (mut entries, mut x, mut height) = (Vec::new(), 0, 0);
        for name in names.iter().filter(|_| names.len() > 1) {
            let name = fitted(name, width - 20);
            if height == 0 || x + text_width(&name) + 16 > width {
                (x, height) = (0, height + LINE);
            }
            let next = x + text_width(&name) + 34;
            entries.push((name, (x, height - LINE / 2)));
            x = next;
        }
        Self { height: if entries.is_empty() { 0 } else { height + 8 }, entries }
    }
}

pub(super) fn text_width(text: &str) -> i32 {
    Font::Chart.width(text).ceil() as i32
}

pub(super) fn widest(texts: &[String]) -> i32 {
    texts.iter().map(|text| text_width(text)).max().unwrap_or(0)
}

/// As much of a label as fits in some pixels. Its mark's text has all of it.
pub(super) fn fitted(label: &str, room: i32) -> String {
    let mut kept: Vec<&str> = label.graphemes(true).take(MAX_LABEL_GRAPHEMES).collect();
    loop {
        let start = kept.concat();
        let shown = if start.len() < label.len() { start + "…" } else { start };
        if kept.len() <= 1 || text_width(&shown) <= room {
            return shown;
        }
        kept.pop();
    }
}

pub(super) fn all_fitted(labels: &[String], room: i32) -> Vec<String> {
    labels.iter().map(|label| fitted(label, room)).collect()
}
