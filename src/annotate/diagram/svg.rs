//! The shapes that trees and arcs are made of.
//!
//! Shapes carry the light theme's colours as attributes, so a saved file stands alone. In the page
//! the style sheet overrides them by class.

use std::fmt::Write;

use crate::components::text::{Font, printable};

pub const PILL_HEIGHT: f64 = 22.0;

pub fn pill_width(text: &str) -> f64 {
    (Font::Pill.width(text) + 18.0).ceil()
}

/// How a label looks.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub hue: Option<u16>,
    pub suggested: bool,
    pub selected: bool,
}

/// SVG elements as text. All of the user's text passes through [`Self::text`], which escapes it.
#[derive(Default)]
pub struct Shapes {
    markup: String,
    /// Lines, and solid and dashed pills, that have no look of their own. Each kind is one path,
    /// since an element costs the browser far more than a longer outline does.
    lines: String,
    pills: [String; 2],
    in_group: bool,
    has_background: bool,
    is_mirrored: bool,
}

impl Shapes {
    /// Mirrored shapes are laid out from the left, and drawn from the right.
    pub fn new(is_mirrored: bool) -> Self {
        Self { is_mirrored, ..Self::default() }
    }

    pub fn path(&mut self, data: &str) {
        if self.in_group {
            self.markup += &line_element(data);
        } else {
            self.lines += data;
        }
    }

    /// Text centred on `x`, with its baseline at `y`.
    pub fn text(&mut self, x: f64, y: f64, font: Font, text: &str) {
        let font = if font == Font::Pill { String::new() } else { font_attributes(font) };
        // Text is turned back, so that only its place is mirrored.
        let (x, turn) =
            if self.is_mirrored { (-x, r#" transform="scale(-1 1)""#) } else { (x, "") };
        let _ = write!(self.markup, r#"<text x="{x}" y="{y}"{turn}{font}>"#);
        self.markup.push_str(
            &printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        );
        self.markup.push_str("</text>");
    }

    /// A label in a rounded box that is centred on `x`, with its top at `y`.
    pub fn pill(&mut self, x: f64, y: f64, text: &str, look: Look) {
        let width = pill_width(text);
        let (left, across, down) =
            (x - (width / 2.0).floor() + 6.0, width - 12.0, PILL_HEIGHT - 12.0);
        let outline = format!(
            "M{left} {y}h{across}q6 0 6 6v{down}q0 6-6 6h-{across}q-6 0-6-6v-{down}q0-6 6-6z"
        );
        if self.in_group {
            self.markup += &pill_element(&outline, look);
        } else {
            self.pills[usize::from(look.suggested)] += &outline;
        }
        self.text(x, y + 15.0, Font::Pill, text);
    }

    /// Shapes that share a look. `attributes` must hold none of the user's text.
    pub fn group(&mut self, look: Look, attributes: &str, draw: impl FnOnce(&mut Self)) {
        if look.hue.is_none() && !look.selected && attributes.is_empty() {
            return draw(self);
        }
        let classes = [
            (look.hue.is_some(), "hued"),
            (look.suggested, "suggested"),
            (look.selected, "selected"),
        ];
        let classes: Vec<_> =
            classes.into_iter().filter_map(|(applies, class)| applies.then_some(class)).collect();
        let hue = look.hue.map(|hue| format!(r#" style="--hue:{hue}""#)).unwrap_or_default();
        let _ = write!(self.markup, r#"<g class="{}"{hue} {attributes}>"#, classes.join(" "));
        let was_in_group = std::mem::replace(&mut self.in_group, true);
        draw(self);
        self.in_group = was_in_group;
        self.markup.push_str("</g>");
    }

    pub fn background(&mut self) {
        self.has_background = true;
    }

    /// Half a pixel over, so that lines one pixel wide are sharp.
    pub fn into_svg(self, name: &str, width: f64, height: f64) -> String {
        let mut markup = line_element(&self.lines);
        for (outlines, suggested) in self.pills.iter().zip([false, true]) {
            if !outlines.is_empty() {
                markup += &pill_element(outlines, Look { suggested, ..Look::default() });
            }
        }
        markup += &self.markup;
        if self.is_mirrored {
            markup = format!(r#"<g transform="matrix(-1 0 0 1 {} 0)">{markup}</g>"#, width - 1.0);
        }
        if self.has_background {
            markup
                .insert_str(0, r##"<rect x="-1" y="-1" width="101%" height="101%" fill="#fff"/>"##);
        }
        let font = font_attributes(Font::Pill);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="diagram" role="img" aria-label="{name}" width="{width}" height="{height}" viewBox="-0.5 -0.5 {width} {height}" text-anchor="middle" fill="#2b3040"{font}>{markup}</svg>"##
        )
    }
}

fn font_attributes(font: Font) -> String {
    let (weight, size, family) = font.style();
    format!(r#" font-family="{family}" font-size="{size}" font-weight="{weight}""#)
}

fn line_element(data: &str) -> String {
    format!(r##"<path d="{data}" fill="none" stroke="#aeb3bf"/>"##)
}

fn pill_element(outline: &str, look: Look) -> String {
    let (fill, stroke) =
        if look.hue.is_some() { ("#e6e9fb", "#8490e4") } else { ("#f1f2f6", "#c9ccd6") };
    let dashes = if look.suggested { r#" stroke-dasharray="3 2""# } else { "" };
    format!(r#"<path class="pill" d="{outline}" fill="{fill}" stroke="{stroke}"{dashes}/>"#)
}
