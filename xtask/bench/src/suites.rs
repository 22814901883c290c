//! The suites, and how they show their figures.

pub mod classic;
pub mod crf;
pub mod editor;
pub mod explore;
pub mod extremes;
pub mod import;
pub mod japanese;
pub mod learning;
pub mod pipeline;
pub mod rules;

use tagloom_bench_work::Outcome;

use crate::table::Table;

fn figure(outcomes: &[Outcome; 3], name: &str) -> [Option<f64>; 3] {
    outcomes.each_ref().map(|outcome| outcome.figures.get(name).copied())
}

fn as_seconds(seconds: f64) -> String {
    format!("{seconds:.2} s")
}

/// Shows a time as thousands of tokens a second.
fn as_rate(tokens: usize) -> impl Fn(f64) -> String {
    move |seconds| format!("{:.0}k/s", tokens as f64 / seconds / 1e3)
}

fn add_memory(table: &mut Table, outcomes: &[Outcome; 3]) {
    table.row(
        "Peak memory",
        figure(outcomes, "memory"),
        |bytes| format!("{:.0} MB", bytes / 1e6),
        "",
    );
}
