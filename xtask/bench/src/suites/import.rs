//! Reading CoNLL, and the way from a dropped file to its sentences on the screen.

use anyhow::Result;
use xshell::cmd;

use super::{as_seconds, figure};
use crate::bench::Bench;
use crate::table::Table;

const SENTENCES: usize = 10_000;

pub fn run(bench: &Bench) -> Result<Table> {
    let corpus = bench.data("conll2000/train.txt.gz")? + &bench.data("conll2000/test.txt.gz")?;
    let rows: String = corpus.split_inclusive("\n\n").take(SENTENCES).collect();
    let file = bench.file("sentences.conll", &rows)?;

    let nltk = bench.pip(&["nltk==3.8.1"])?;
    let peer =
        cmd!(bench.sh, "python3 xtask/bench/peers/reading.py {file}").env("PYTHONPATH", nltk);
    let [browser, native] = bench.ours("reading", std::slice::from_ref(&file))?;
    let outcomes = bench.race([peer, browser, native])?;

    let url = bench.site()?;
    let [page] = bench.race([cmd!(bench.sh, "node xtask/bench/drop.mjs {url} {file}")])?;
    let in_page = |name: &str| [None, page.figures.get(name).copied(), None];

    let milliseconds = |seconds: f64| format!("{:.1} ms", seconds * 1e3);
    let mut table = Table::new("Importing CoNLL", "NLTK");
    table.speed(
        "Read 10,000 sentences",
        figure(&outcomes, "read"),
        milliseconds,
        Some([10.0, 10.0]),
    );
    table.row("A MB of those 3", figure(&outcomes, "read a MB"), milliseconds, "");
    table.row("A MB of 10", figure(&outcomes, "10 a MB"), milliseconds, "");
    table.row("A MB of 100", figure(&outcomes, "100 a MB"), milliseconds, "the same");
    table.row("From their drop to the preview", in_page("preview"), as_seconds, "");
    table.row("From their drop to tagged rows", in_page("rows"), as_seconds, "under 1 s");
    table.row("The same, in processor time of all Chromium", in_page("processor"), as_seconds, "");
    Ok(table)
}
