//! A suite's results, as a Markdown table with a column for each contestant.

use std::fmt;

/// The columns of our two contestants, which come after the peers'.
const OURS: [&str; 2] = ["Tagloom in Chromium", "Tagloom native"];

pub struct Table {
    /// The heading comes first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &str, peer: &str) -> Self {
        let heading = [title, peer].into_iter().chain(OURS).chain(["Target"]);
        Self { rows: vec![heading.map(str::to_owned).collect()] }
    }

    /// A table with no peer. The first row is the heading.
    pub fn of(rows: Vec<Vec<String>>) -> Self {
        Self { rows }
    }

    /// A row of any figure, for the peer and then for ours. One that was not measured is blank.
    pub fn row(
        &mut self,
        name: &str,
        figures: [Option<f64>; 3],
        show: impl Fn(f64) -> String,
        target: &str,
    ) {
        self.push(name, figures.map(|figure| figure.map(&show).unwrap_or_default()), target);
    }

    /// A row of times, with how many times as fast as the peer ours are, and how many they should be.
    pub fn speed(
        &mut self,
        name: &str,
        seconds: [Option<f64>; 3],
        show: impl Fn(f64) -> String,
        targets: Option<[f64; 2]>,
    ) {
        let mut cells = seconds.map(|seconds| seconds.map(&show).unwrap_or_default());
        for (index, (cell, ours)) in cells.iter_mut().zip(seconds).skip(1).enumerate() {
            if let Some(ratio) = seconds[0].zip(ours).map(|(peer, ours)| peer / ours) {
                let short = if targets.is_some_and(|targets| ratio < targets[index]) {
                    ", short"
                } else {
                    ""
                };
                *cell += &format!(" ({ratio:.1}x{short})");
            }
        }
        self.push(
            name,
            cells,
            &targets.map(|[browser, native]| format!("{browser}x; {native}x")).unwrap_or_default(),
        );
    }

    fn push(&mut self, name: &str, cells: [String; 3], target: &str) {
        self.rows
            .push([name.to_owned()].into_iter().chain(cells).chain([target.to_owned()]).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width =
            |column: usize| self.rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            row.iter().zip(&widths).try_for_each(|(cell, width)| write!(f, "| {cell:width$} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
