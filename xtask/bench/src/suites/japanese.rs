//! Japanese morphology against MeCab, and the whole pipeline against GiNZA.

use anyhow::Result;
use xshell::cmd;

use super::{add_memory, as_rate, as_seconds, figure};
use crate::bench::Bench;
use crate::table::Table;

const IPADIC: &str = "target/packs/ipadic.pack";
const SENTENCES_A_DOCUMENT: usize = 10;

/// The sentences of one of UD Japanese GSD's files, and how many tokens it gives them.
fn sentences(bench: &Bench, split: &str) -> Result<(Vec<String>, usize)> {
    let rows = bench.data(&format!("ja-gsd-ne/{split}.bio.gz"))?;
    let words =
        |sentence: &str| sentence.lines().filter_map(|row| row.split('\t').next()).collect();
    let sentences = rows.split_terminator("\n\n").map(words).collect();
    Ok((sentences, rows.lines().filter(|row| !row.is_empty()).count()))
}

pub fn mecab(bench: &Bench) -> Result<Table> {
    let packages = bench.pip(&["mecab-python3==1.0.10", "ipadic==1.0.0"])?;
    let (sentences, tokens) = sentences(bench, "train")?;
    let text = bench.file("sentences.txt", &sentences.join("\n"))?;
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/morphology.py {text}");
    let [browser, native] = bench.ours("morphology", &[IPADIC.into(), text.clone()])?;
    let outcomes = bench.race([peer.env("PYTHONPATH", packages), browser, native])?;

    let (mut table, targets) = (Table::new("Japanese morphology", "MeCab"), Some([1.0, 1.0]));
    table.row("Load the dictionary", figure(&outcomes, "load"), as_seconds, "");
    table.speed("Words and parts of speech", figure(&outcomes, "words"), as_rate(tokens), targets);
    table.speed(
        "With base forms and readings",
        figure(&outcomes, "forms"),
        as_rate(tokens),
        targets,
    );
    add_memory(&mut table, &outcomes);
    Ok(table)
}

pub fn ginza(bench: &Bench) -> Result<Table> {
    // spaCy imports click, but its package does not ask for it.
    let packages = bench.pip(&["ginza==5.3.0", "ja_ginza==5.3.0", "click"])?;
    let [(first, first_tokens), (second, tokens)] =
        [sentences(bench, "dev")?, sentences(bench, "test")?];
    let documents = |half: Vec<String>| {
        half.chunks(SENTENCES_A_DOCUMENT).map(|it| it.join("\n")).collect::<Vec<_>>()
    };
    let text =
        bench.file("japanese.json", &serde_json::to_string(&[first, second].map(documents))?)?;
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/pipelines.py ginza {text}");
    let files = [IPADIC.into(), "assets/models/japanese.pack".into(), text.clone()];
    let [browser, native] = bench.ours("japanese", &files)?;
    let outcomes = bench.race([peer.env("PYTHONPATH", packages), browser, native])?;

    let (mut table, targets) =
        (Table::new("Japanese text to entities", "GiNZA"), Some([20.0, 20.0]));
    table.row("Load the models", figure(&outcomes, "load"), as_seconds, "");
    table.speed(
        "First text after loading",
        figure(&outcomes, "first"),
        as_rate(first_tokens),
        None,
    );
    table.speed(
        "Further text, not seen before",
        figure(&outcomes, "unseen"),
        as_rate(tokens),
        targets,
    );
    add_memory(&mut table, &outcomes);
    Ok(table)
}
