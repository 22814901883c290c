//! The frequency chart, drawn with plotters.
//!
//! It is drawn in the light theme, so that a saved file stands alone. In the page the style sheet
//! maps these colours to the current theme's.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_segmentation::UnicodeSegmentation;

use crate::components::text::{Font, SANS, printable};
use crate::wording::number;

const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
const INK: RGBColor = RGBColor(0x2b, 0x30, 0x40);
const MUTED: RGBColor = RGBColor(0x5f, 0x66, 0x76);
const GRID: RGBColor = RGBColor(0xe4, 0xe5, 0xe1);
const BAR: RGBColor = RGBColor(0x7b, 0x88, 0xe4);
const EARLIER: RGBColor = RGBColor(0xd5, 0xda, 0xf7);

const ROW: u32 = 26;
const AXIS: u32 = 46;
const MAX_LABEL_GRAPHEMES: usize = 24;
/// plotters' SVG back end divides a font's size by this.
const FONT_SCALE: f64 = 1.24;

/// A bar a word. In a cumulative chart each bar starts where the one before it ended.
pub fn bars(words: &[(String, u32)], cumulative: bool, width: u32) -> Option<String> {
    let labels: Vec<String> = words.iter().map(|(word, _)| shortened(word)).collect();
    let spans: Vec<(u32, u32)> = words
        .iter()
        .scan(0, |total, &(_, count)| {
            let start = if cumulative { *total } else { 0 };
            *total += count;
            Some((start, start + count))
        })
        .collect();
    let (rows, most) = (words.len() as f64, spans.iter().map(|span| span.1).max()?);
    let label_room =
        labels.iter().map(|label| Font::Chart.width(label)).fold(0.0, f64::max) as u32 + 16;
    let font = |colour: &RGBColor| (SANS, 13.0 * FONT_SCALE).into_font().color(colour);

    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (width, ROW * words.len() as u32 + AXIS))
        .into_drawing_area();
    root.fill(&PAPER).ok()?;
    let mut chart = ChartBuilder::on(&root)
        .margin_left(label_room.min(width / 2))
        .margin_right(Font::Chart.width(&number(most)) as u32 + 16)
        .x_label_area_size(AXIS)
        .build_cartesian_2d(0..most, rows..0.0)
        .ok()?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        // Not 0, for which plotters never finishes choosing ticks.
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .axis_style(GRID)
        .x_labels((width as usize / 110).max(4))
        .x_label_formatter(&|count| number(count))
        .x_desc(if cumulative { "Cumulative count" } else { "Count" })
        .label_style(font(&MUTED))
        .draw()
        .ok()?;
    for (row, (label, &(start, end))) in labels.iter().zip(&spans).enumerate() {
        let [top, middle, bottom] = [0.2, 0.5, 0.8].map(|share| row as f64 + share);
        let pieces =
            [(0, start, EARLIER), (start, end, BAR)].into_iter().filter(|piece| piece.0 < piece.1);
        chart
            .draw_series(pieces.map(|(from, to, colour)| {
                Rectangle::new([(from, top), (to, bottom)], colour.filled())
            }))
            .ok()?;
        for (text, at, gap, side, colour) in
            [(label, 0, -8, HPos::Right, INK), (&number(end), end, 6, HPos::Left, MUTED)]
        {
            let (x, y) = chart.backend_coord(&(at, middle));
            root.draw_text(text, &font(&colour).pos(Pos::new(side, VPos::Center)), (x + gap, y))
                .ok()?;
        }
    }
    root.present().ok()?;
    drop((chart, root));
    Some(svg)
}

fn shortened(word: &str) -> String {
    let mut graphemes = word.graphemes(true);
    let start: String = graphemes.by_ref().take(MAX_LABEL_GRAPHEMES).collect();
    printable(&start) + if graphemes.next().is_some() { "…" } else { "" }
}
