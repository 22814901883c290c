//! Drawing any tree over its words.

use std::ops::Range;

use tagloom_formats::Outline;

use crate::annotate::svg::{Look, PILL_HEIGHT, Shapes, pill_width};
use crate::components::text::Font;

/// From a phrase's top to the top of the phrases under it.
const LEVEL: f64 = 40.0;
const STEM: f64 = LEVEL - PILL_HEIGHT;
const MARGIN: f64 = 8.0;
const WRONG_HUE: u16 = 25;
const NEW_HUE: u16 = 265;

pub struct Drawing<'a> {
    pub outline: &'a Outline,
    /// Places among the outline's phrases.
    pub wrong: &'a [usize],
    pub new: &'a [usize],
    /// A width to wrap at, between the root's children. They then hang from a bar.
    pub room: Option<f64>,
}

/// A phrase or a word.
struct Branch {
    phrase: Option<usize>,
    leaves: Range<usize>,
    children: Vec<Branch>,
    width: f64,
    /// A word's is 0.
    height: usize,
}

impl Drawing<'_> {
    /// One that is for a file has a background.
    pub fn svg(&self, is_for_file: bool) -> String {
        let mut shapes = Shapes::default();
        if is_for_file {
            shapes.background();
        }
        let root = self.branch(&mut 0, 0);
        let has_tags = self.outline.leaves.iter().any(|(_, tag)| !tag.is_empty());
        let words_height = if has_tags { 44.0 } else { 28.0 };
        let (width, bottom) = match self.room {
            Some(room) => self.wrapped(&mut shapes, &root, room - 2.0 * MARGIN, words_height),
            None => {
                let words = MARGIN + root.height as f64 * LEVEL;
                self.draw(&mut shapes, &root, MARGIN, words);
                (root.width, words + words_height + MARGIN)
            }
        };
        shapes.into_svg(&t!("rules-tree"), width + 2.0 * MARGIN, bottom)
    }

    fn label(&self, phrase: usize) -> String {
        let label = &self.outline.phrases[phrase].1;
        if self.wrong.contains(&phrase) { format!("{label} ✗") } else { label.clone() }
    }

    /// The next phrase if it starts at `leaf`, and else that word.
    fn branch(&self, next: &mut usize, leaf: usize) -> Branch {
        let Some((leaves, _)) = self.outline.phrases.get(*next).filter(|it| it.0.start == leaf)
        else {
            let (word, tag) = &self.outline.leaves[leaf];
            let width = (Font::Word.width(word).max(Font::Tag.width(tag)) + 12.0).ceil();
            return Branch {
                phrase: None,
                leaves: leaf..leaf + 1,
                children: Vec::new(),
                width,
                height: 0,
            };
        };
        let phrase = std::mem::replace(next, *next + 1);
        let (mut children, mut leaf) = (Vec::new(), leaf);
        while leaf < leaves.end {
            let child = self.branch(next, leaf);
            leaf = child.leaves.end;
            children.push(child);
        }
        Branch {
            phrase: Some(phrase),
            leaves: leaves.clone(),
            width: width(&children).max(pill_width(&self.label(phrase)) + 6.0),
            height: 1 + height(&children),
            children,
        }
    }

    /// Draws a branch from `left` on, with its words under `words`, and gives its top.
    fn draw(&self, shapes: &mut Shapes, branch: &Branch, left: f64, words: f64) -> (f64, f64) {
        let Some(phrase) = branch.phrase else {
            let (x, (word, tag)) =
                ((left + branch.width / 2.0).round(), &self.outline.leaves[branch.leaves.start]);
            shapes.text(x, words + 19.0, Font::Word, word);
            if !tag.is_empty() {
                shapes.text(x, words + 36.0, Font::Tag, tag);
            }
            return (x, words);
        };
        let spare = branch.width - width(&branch.children);
        let tops = self.draw_all(shapes, &branch.children, left + spare / 2.0, words);
        let x = f64::midpoint(tops[0].0, tops[tops.len() - 1].0).round();
        let (top, bend) =
            (words - branch.height as f64 * LEVEL, words - (branch.height - 1) as f64 * LEVEL);
        // A line bends at the level below, so that it does not run through other phrases.
        let line =
            |(to_x, to_y): &(f64, f64)| format!("M{x} {}L{to_x} {bend}V{to_y}", top + PILL_HEIGHT);
        shapes.path(&tops.iter().map(line).collect::<String>());
        let is_new = self.new.contains(&phrase);
        let hue = self.wrong.contains(&phrase).then_some(WRONG_HUE).or(is_new.then_some(NEW_HUE));
        let look = Look { hue, selected: is_new, ..Look::default() };
        shapes.group(look, "", |shapes| shapes.pill(x, top, &self.label(phrase), look));
        (x, top)
    }

    fn draw_all(
        &self,
        shapes: &mut Shapes,
        branches: &[Branch],
        mut left: f64,
        words: f64,
    ) -> Vec<(f64, f64)> {
        let draw = |branch: &Branch| {
            left += branch.width;
            self.draw(shapes, branch, left - branch.width, words)
        };
        branches.iter().map(draw).collect()
    }

    /// Draws the root's children in lines, and gives the width and the bottom.
    fn wrapped(
        &self,
        shapes: &mut Shapes,
        root: &Branch,
        room: f64,
        words_height: f64,
    ) -> (f64, f64) {
        let (mut rest, mut bar, mut widest) = (&root.children[..], LEVEL - MARGIN, 0.0_f64);
        while !rest.is_empty() {
            let is_first = rest.len() == root.children.len();
            let count = (1..=rest.len()).take_while(|&count| width(&rest[..count]) <= room).count();
            let line;
            (line, rest) = rest.split_at(count.max(1));
            let words = bar + STEM / 2.0 + height(line) as f64 * LEVEL;
            let tops = self.draw_all(shapes, line, MARGIN, words);
            let left = if is_first { tops[0].0 } else { 0.0 };
            let right =
                if rest.is_empty() { tops[tops.len() - 1].0 } else { 2.0 * MARGIN + width(line) };
            let stems: String = tops.iter().map(|(x, y)| format!("M{x} {bar}V{y}")).collect();
            shapes.path(&format!("M{left} {bar}H{right}{stems}"));
            if is_first {
                let x = f64::midpoint(left, right).round();
                shapes.path(&format!("M{x} {PILL_HEIGHT}V{bar}"));
                shapes.pill(x, 0.0, &self.label(0), Look::default());
            }
            (bar, widest) = (words + words_height + MARGIN, widest.max(width(line)));
        }
        (widest, bar - MARGIN)
    }
}

fn width(branches: &[Branch]) -> f64 {
    branches.iter().map(|branch| branch.width).sum()
}

fn height(branches: &[Branch]) -> usize {
    branches.iter().map(|branch| branch.height).max().unwrap_or(0)
}
