//! Text for drawings: its fonts, its width, and the characters that SVG can hold.

use std::cell::RefCell;
use std::collections::HashMap;

use web_sys::CanvasRenderingContext2d;

use super::download;

/// These match `--sans` and `--mono` in the style sheet.
pub const SANS: &str = "Inter, system-ui, sans-serif";
const MONO: &str = "ui-monospace, Menlo, Consolas, monospace";
const MAX_REMEMBERED_WIDTHS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    Word,
    Tag,
    Pill,
    Chart,
}

thread_local! {
    static RULER: CanvasRenderingContext2d = download::canvas().1;
    static WIDTHS: RefCell<HashMap<(Font, String), f64>> = RefCell::default();
}

impl Font {
    /// Weight, size and family.
    pub fn style(self) -> (u16, u8, &'static str) {
        match self {
            Self::Word => (400, 17, SANS),
            Self::Tag => (700, 11, MONO),
            Self::Pill => (600, 12, SANS),
            Self::Chart => (400, 13, SANS),
        }
    }

    /// Measured on a canvas, which needs no layout.
    pub fn width(self, text: &str) -> f64 {
        WIDTHS.with_borrow_mut(|widths| {
            if widths.len() > MAX_REMEMBERED_WIDTHS {
                widths.clear();
            }
            *widths.entry((self, text.to_owned())).or_insert_with(|| {
                let (weight, size, family) = self.style();
                RULER.with(|ruler| {
                    ruler.set_font(&format!("{weight} {size}px {family}"));
                    ruler.measure_text(text).map_or(0.0, |metrics| metrics.width())
                })
            })
        })
    }
}

/// Replaces the characters that XML has no way to write. It escapes nothing.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
