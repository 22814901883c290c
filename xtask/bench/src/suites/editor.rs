//! The editor at scale, in Chromium. `editor.mjs` drives the built site.

use anyhow::Result;
use xshell::cmd;

use super::pipeline::halves;
use crate::bench::Bench;
use crate::table::Table;

pub fn editor(bench: &Bench) -> Result<Table> {
    run(bench, &["200", "50k", "1m", "10k-docs"])
}

pub fn tenfold(bench: &Bench) -> Result<Table> {
    run(bench, &["10m", "100k-docs"])
}

fn run(bench: &Bench, cases: &[&str]) -> Result<Table> {
    let text = bench.file("news.txt", &halves(bench)?.concat().join("\n\n"))?;
    let url = bench.site()?;
    let rows = cmd!(bench.sh, "node xtask/bench/editor.mjs {url} {text} {cases...}").read()?;
    Ok(Table::of(serde_json::from_str(&rows)?))
}
