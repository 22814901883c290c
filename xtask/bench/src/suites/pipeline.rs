//! Raw news text to sentences, tokens, parts of speech and entities.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Cmd, cmd};

use super::{add_memory, as_rate, as_seconds, figure};
use crate::bench::Bench;
use crate::table::Table;

pub fn wink(bench: &Bench) -> Result<Table> {
    let modules = bench.npm(&["wink-nlp@2.4.0", "wink-eng-lite-web-model@1.8.1"])?;
    let peer = cmd!(bench.sh, "node xtask/bench/peers/wink.mjs {modules}");
    run(bench, "wink-nlp in Node", peer, Some([2.0, 3.0]))
}

pub fn spacy(bench: &Bench) -> Result<Table> {
    // spaCy imports click, but its package does not ask for it.
    let environment =
        bench.conda(&["python=3.11", "spacy=3.8", "click", "spacy-model-en_core_web_sm=3.8.0"])?;
    run(bench, "spaCy, small model", python(bench, &environment, "spacy"), None)
}

pub fn nltk(bench: &Bench) -> Result<Table> {
    let environment =
        bench.conda(&["python=3.11", "nltk=3.8.1", "numpy", "nltk_data=2022.05.27"])?;
    run(bench, "NLTK", python(bench, &environment, "nltk"), None)
}

fn python<'a>(bench: &'a Bench, environment: &Path, library: &str) -> Cmd<'a> {
    bench.sh.cmd(environment.join("bin/python")).args(["xtask/bench/peers/pipelines.py", library])
}

/// Wikinews articles, dealt alternately into two halves.
pub(super) fn halves(bench: &Bench) -> Result<[Vec<String>; 2]> {
    let mut halves = [Vec::new(), Vec::new()];
    for year in [2019, 2020] {
        let table = bench.data(&format!("raw-wikinews/wikinews_{year}.csv.gz"))?;
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let column =
            reader.headers()?.iter().position(|name| name == "text").context("no text column")?;
        for (index, record) in reader.records().enumerate() {
            halves[index % 2].push(record?[column].to_owned());
        }
    }
    Ok(halves)
}

fn run(bench: &Bench, name: &str, peer: Cmd, targets: Option<[f64; 2]>) -> Result<Table> {
    let halves = halves(bench)?;
    let text = bench.file("halves.json", &serde_json::to_string(&halves)?)?;
    let peer = peer.arg(&text);
    let [browser, native] = bench.ours("pipeline", &["assets/models/english.pack".into(), text])?;
    let outcomes = bench.race([peer, browser, native])?;

    // Tokenisers differ, so every rate counts our tokens.
    let count = |text: &String| tagloom_text::segment(text).flatten().count();
    let [first, second] = halves.map(|half| half.iter().map(count).sum());
    let mut table = Table::new("Raw text to entities", name);
    table.row("Load the models", figure(&outcomes, "load"), as_seconds, "");
    table.speed("First text after loading", figure(&outcomes, "first"), as_rate(first), None);
    table.speed(
        "Further text, not seen before",
        figure(&outcomes, "unseen"),
        as_rate(second),
        targets,
    );
    table.speed("The same text again", figure(&outcomes, "seen"), as_rate(second), targets);
    add_memory(&mut table, &outcomes);
    Ok(table)
}
