//! Chunk grammars, a long word list and a relation pattern, against NLTK.

use std::collections::BTreeSet;

use anyhow::Result;
use xshell::cmd;

use super::figure;
use crate::bench::Bench;
use crate::table::Table;

const ENTRIES: usize = 100_000;
const ONE_RULE: &str = "NP: {<DT>?<JJ.*>*<NN.*>+}";
const EVERY_KIND: &str =
    "NP: {<.*>+}\n}<VB.*|IN|TO|MD|CC|,|\\.>+{\n<NN.*>}{<DT>\n<CD>{}<NN.*>\n<MD>{<VB>}";
const CASCADE: &str = "NP: {<DT|JJ|NN.*>+}\nPP: {<IN><NP>}\nVP: {<VB.*><NP|PP|S>+}\nS: {<NP><VP>}";

pub fn run(bench: &Bench) -> Result<Table> {
    let (tagged, entities) =
        (bench.data("conll2000/train.txt.gz")?, bench.data("conll2002/esp.train.gz")?);
    let contests = [
        ("A grammar of one rule", "Grammar", ONE_RULE, 1),
        ("Each kind of rule", "Grammar", EVERY_KIND, 1),
        ("Four stages, two loops", "Grammar", CASCADE, 2),
        (
            "A list of 100,000 phrases",
            "Words",
            &phrases(&(bench.data("conll2000/test.txt.gz")? + &entities)),
            1,
        ),
        ("A relation pattern", "Relations", r#"in: ORG ".*\b(de|en)\b" LOC"#, 1),
    ];
    let files = [
        bench.file("tagged.conll", &tagged)?,
        bench.file("entities.conll", &entities)?,
        bench.file("rules.json", &serde_json::to_string(&contests)?)?,
    ];
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/rules.py").args(&files);
    let [browser, native] = bench.ours("rules", &files)?;
    let outcomes =
        bench.race([peer.env("PYTHONPATH", bench.pip(&["nltk==3.8.1"])?), browser, native])?;

    let mut table = Table::new("Rules", "NLTK");
    for (name, kind, ..) in contests {
        let targets = (kind != "Words").then_some([20.0, 20.0]);
        table.speed(
            name,
            figure(&outcomes, name),
            |seconds| format!("{:.1} ms", seconds * 1e3),
            targets,
        );
        table.row(
            "  its matches",
            figure(&outcomes, &format!("{name} found")),
            |count| count.to_string(),
            "",
        );
    }
    Ok(table)
}

/// The first distinct runs of two and three words in a CoNLL file, a line each.
fn phrases(corpus: &str) -> String {
    let words: Vec<_> =
        corpus.lines().map(|row| row.split(' ').next().unwrap_or_default()).collect();
    let runs = words.windows(3).flat_map(|run| [&run[..2], run]);
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    let mut seen = BTreeSet::new();
    let distinct = runs.filter(|&run| run.iter().all(is_word) && seen.insert(run));
    distinct.take(ENTRIES).map(|run| run.join(" ") + "\n").collect()
}
