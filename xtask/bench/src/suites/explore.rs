//! The corpus index beside NLTK and SciPy, and the Explore screen, which `explore.mjs` drives.

use std::io;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::{add_memory, figure};
use crate::bench::Bench;
use crate::table::Table;

pub fn million(bench: &Bench) -> Result<Table> {
    run(bench, 1_000_000, true)
}

pub fn tenfold(bench: &Bench) -> Result<Table> {
    run(bench, 10_000_000, false)
}

/// The Wikipedia pages that have more than a title.
fn pages(bench: &Bench) -> Result<Vec<String>> {
    let (archive, mut pages) = (bench.data("raw-wikipedia/wiki.tar.gz")?, Vec::new());
    for file in tar::Archive::new(archive.as_bytes()).entries()? {
        for page in io::read_to_string(file?)?.split("</doc>") {
            let paragraphs: Vec<_> = page.lines().filter(|line| !line.is_empty()).skip(2).collect();
            pages.extend((!paragraphs.is_empty()).then(|| paragraphs.join("\n\n")));
        }
    }
    Ok(pages)
}

fn run(bench: &Bench, size: usize, has_targets: bool) -> Result<Table> {
    let (mut documents, mut sentences, mut tokens) = (Vec::new(), Vec::new(), 0);
    for text in pages(bench)?.iter().cycle() {
        if tokens >= size {
            break;
        }
        documents.push(serde_json::json!({ "text": text }).to_string());
        for sentence in tagloom_text::segment(text) {
            let words: Vec<&str> = sentence.into_iter().map(|token| &text[token]).collect();
            tokens += words.len();
            sentences.push(words.join(" "));
        }
    }
    let texts = bench.file("pages.jsonl", &documents.join("\n"))?;
    let sentences = bench.file("sentences.txt", &sentences.join("\n"))?;

    let packages = bench.pip(&["nltk==3.8.1", "numpy==2.2.6", "scipy==1.15.3"])?;
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/counting.py {sentences}")
        .env("PYTHONPATH", packages);
    let [browser, native] =
        bench.ours("explore", &["assets/models/english.pack".into(), texts.clone()])?;
    let outcomes = bench.race([peer, browser, native])?;
    for name in ["tokens", "words", "pairs"] {
        let sizes = figure(&outcomes, name);
        ensure!(sizes == [sizes[0]; 3], "the contestants' {name} differ: {sizes:?}");
    }

    let milliseconds = |seconds: f64| format!("{:.0} ms", seconds * 1e3);
    let times = |ratio: f64| has_targets.then_some([ratio; 2]);
    let under = |limit| if has_targets { limit } else { "" };
    let mut table =
        Table::new(&format!("Exploring {} million tokens", size / 1_000_000), "NLTK, SciPy");
    table.speed(
        "Index the tokens and count",
        figure(&outcomes, "index and count"),
        milliseconds,
        times(5.0),
    );
    table.speed("Count in the index", figure(&outcomes, "count"), milliseconds, times(5.0));
    table.speed("Window-5 matrix", figure(&outcomes, "matrix"), milliseconds, times(2.0));
    table.row(
        "That matrix and its word map",
        figure(&outcomes, "map"),
        milliseconds,
        under("under 3 s"),
    );
    table.row("Words", figure(&outcomes, "words"), |words| format!("{:.0}k", words / 1e3), "");
    table.row("Pairs", figure(&outcomes, "pairs"), |pairs| format!("{:.1}M", pairs / 1e6), "");
    add_memory(&mut table, &outcomes);

    let url = bench.site()?;
    let printed = cmd!(bench.sh, "node xtask/bench/explore.mjs {url} {texts}").read()?;
    for (name, target, wall, processor) in
        serde_json::from_str::<Vec<(String, String, f64, f64)>>(&printed)?
    {
        let show = |_| format!("{} ({})", milliseconds(wall), milliseconds(processor));
        table.row(
            &format!("In the page: {name}"),
            [None, Some(wall), None],
            show,
            if has_targets { &target } else { "" },
        );
    }
    Ok(table)
}
