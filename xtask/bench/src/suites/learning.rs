//! The model that learns as the user works: effort, accuracy, order, likely mistakes and delay.

mod planted;

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result};
use tagloom_bench_work::conll;
use tagloom_doc::iob::{self, Scheme};
use tagloom_doc::{Details, Document, Labels, Layer};
use tagloom_engine::import::{File, Options, import};
use tagloom_engine::live::Passage;
use tagloom_engine::live::replay::{self, Order, Replay};
use tagloom_engine::trained::{self, Algorithm, Settings};
use tagloom_engine::{Pack, Pipelines};
use xshell::cmd;

pub use self::planted::mistakes;
use super::pipeline::halves;
use crate::bench::Bench;
use crate::table::Table;

const DOMAINS: [&str; 5] = ["ai", "literature", "music", "politics", "science"];
const REPLAYED: usize = 400;
/// The tokens that a user has read when the orders are compared.
const BUDGETS: [usize; 2] = [2000, 5000];
const SEEDS: u64 = 3;

fn english(bench: &Bench) -> Result<Pipelines> {
    let mut pipelines = Pipelines::default();
    pipelines.load(Pack::English, &bench.sh.read_binary_file("assets/models/english.pack")?)?;
    Ok(pipelines)
}

fn documents(name: &str, text: &str, labels: &mut Labels) -> Result<Vec<(Details, Document)>> {
    let files = vec![File::new(name, text.as_bytes().to_vec())];
    Ok(import(files, &Options::default(), labels, None, &mut |_| {})?.documents)
}

fn gold(text: &str, labels: &mut Labels) -> Result<Vec<Passage>> {
    Ok(replay::gold(&documents("gold.conll", text, labels)?, labels, Layer::Entity))
}

fn first_sentences(text: &str, count: usize) -> String {
    text.split_inclusive("\n\n").take(count).collect()
}

/// Each file's text, by a name such as `ai/dev`.
fn crossner(bench: &Bench) -> Result<BTreeMap<String, String>> {
    let packed = bench.sh.read_binary_file("../shared/data/crossner/ner_data.tar.gz");
    let packed = packed.context("the benchmark needs the corpora in ../shared")?;
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(&packed[..])).entries()? {
        let (mut entry, mut text) = (entry?, String::new());
        entry.read_to_string(&mut text)?;
        let path = entry.path()?.to_string_lossy().into_owned();
        files
            .insert(path.trim_start_matches("ner_data/").trim_end_matches(".txt").to_owned(), text);
    }
    Ok(files)
}

fn row(name: &str, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [name.to_owned()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

/// Unaided, with CRFsuite in the loop, and with Tagloom.
fn actions(bench: &Bench, text: &str, pipelines: &Pipelines) -> Result<[usize; 3]> {
    let mut labels = Labels::built_in();
    let gold = gold(&first_sentences(text, REPLAYED), &mut labels)?;
    let mut rows = String::new();
    for Passage { text, tokens, given_pos, spans, .. } in &gold {
        let spans = spans.iter().map(|(tokens, label)| (tokens.clone(), labels.name(*label)));
        for (index, tag) in iob::encode(spans, tokens.len(), Scheme::Iob2).into_iter().enumerate() {
            let pos = given_pos.get(index).map_or("-", |&(_, pos)| labels.name(pos));
            rows += &format!("{} {pos} {tag}\n", &text[tokens[index]]);
        }
        rows.push('\n');
    }
    let file = bench.file("replay.txt", &rows)?;
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/replay.py {file}");
    let printed = peer.env("PYTHONPATH", bench.pip(&["python-crfsuite==0.9.12"])?).read()?;
    let peer: tagloom_bench_work::Outcome = serde_json::from_str(&printed)?;
    let sentences = conll::sentences(&rows);
    let peer = sentences.iter().zip(&peer.tags).map(|(rows, tags)| {
        let gold = conll::spans(rows.iter().map(|row| row[2]));
        replay::actions(&gold, &conll::spans(tags.iter().map(String::as_str)))
    });
    let turns = Replay::new((&gold, &labels), Layer::Entity, (Order::Reading, 0), pipelines);
    let (unaided, ours) =
        turns.fold((0, 0), |sums, turn| (sums.0 + turn.unaided, sums.1 + turn.actions));
    Ok([unaided, peer.sum(), ours])
}

pub fn effort(bench: &Bench) -> Result<Table> {
    let (files, pipelines) = (crossner(bench)?, english(bench)?);
    let mut rows = vec![row(
        "Actions for 400 sentences",
        ["Unaided", "CRFsuite", "Tagloom", "F1 from the training file"],
    )];
    let (mut sums, mut scores) = ([0; 3], 0.0);
    for domain in DOMAINS {
        let [train, test] = ["train", "test"].map(|split| &files[&format!("{domain}/{split}")]);
        let counts = actions(bench, test, &pipelines)?;
        sums = [0, 1, 2].map(|index| sums[index] + counts[index]);
        let mut labels = Labels::built_in();
        let train = documents("train.conll", train, &mut labels)?;
        let settings = Settings::new(Layer::Entity, Algorithm::Live);
        let model = trained::train(&train, &labels, &settings, &pipelines, &mut |_| {})?.model;
        let test = documents("test.conll", test, &mut labels)?;
        let score = trained::score(&model, &test, &labels, &pipelines)?.total.f1() * 100.0;
        scores += score / DOMAINS.len() as f64;
        rows.push(
            [row(&format!("CrossNER {domain}"), counts), vec![format!("{score:.1}")]].concat(),
        );
    }
    rows.push([row("CrossNER, all", sums), vec![format!("{scores:.1}")]].concat());
    rows.push(row("Target", ["", "", "7600", "60"]));
    for (name, file) in [
        ("Chinese (UNER GSD test)", "uner-chinese-gsd/zh_gsd-ud-test.iob2.gz"),
        ("Korean (KLUE dev)", "ko-klue-ner/klue-ner-v1.1_dev.tsv.gz"),
        ("Spanish (CoNLL-2002 testb)", "conll2002/esp.testb.gz"),
    ] {
        rows.push(
            [row(name, actions(bench, &bench.data(file)?, &pipelines)?), vec![String::new()]]
                .concat(),
        );
    }
    Ok(Table::of(rows))
}

/// Labels from each domain's dev file in each order, and scores on its test file.
pub fn order(bench: &Bench) -> Result<Table> {
    let (files, pipelines) = (crossner(bench)?, english(bench)?);
    let headings =
        BUDGETS.iter().flat_map(|it| [format!("F1 after {it} tokens"), "Actions".to_owned()]);
    let mut rows = vec![row("Mean over CrossNER", headings)];
    for (name, order) in [("Random order", Order::Random), ("Most useful next", Order::Useful)] {
        let mut means = [[0.0; 2]; BUDGETS.len()];
        for domain in DOMAINS {
            let mut labels = Labels::built_in();
            let [pool, test] =
                ["dev", "test"].map(|it| gold(&files[&format!("{domain}/{it}")], &mut labels));
            let (pool, test, share) = (pool?, test?, 1.0 / (DOMAINS.len() as f64 * SEEDS as f64));
            for seed in 0..SEEDS {
                let mut replay =
                    Replay::new((&pool, &labels), Layer::Entity, (order, seed), &pipelines);
                let (mut tokens, mut actions) = (0, 0);
                for (budget, [score, spent]) in BUDGETS.into_iter().zip(&mut means) {
                    while tokens < budget {
                        let turn = replay.next().context("a dev file is too short")?;
                        (tokens, actions) = (tokens + turn.tokens, actions + turn.actions);
                    }
                    *score += replay.score(&test).f1() * 100.0 * share;
                    *spent += actions as f64 * share;
                }
            }
        }
        rows.push(row(
            name,
            means.iter().flat_map(|[score, spent]| [format!("{score:.1}"), format!("{spent:.0}")]),
        ));
    }
    Ok(Table::of(rows))
}

/// From Enter to refreshed suggestions, in the page.
pub fn delay(bench: &Bench) -> Result<Table> {
    let url = bench.site()?;
    let text = bench.file("news.txt", &halves(bench)?[0][..3].join("\n\n"))?;
    let entities = bench.data("uner-english-ewt/en_ewt-ud-train.iob2.gz")?;
    let chunks = bench.data("conll2000/train.txt.gz")? + &bench.data("conll2000/test.txt.gz")?;
    let mut rows = vec![row(
        "From Enter to new suggestions",
        ["Median", "Slowest of 20", "Target", "Catching up"],
    )];
    for (layer, corpus) in
        [("Entities", &entities), ("Chunks", &chunks), ("Parts of speech", &chunks)]
    {
        for (count, target) in [(500, "100 ms"), (10_000, "1000 ms")] {
            let file = bench.file("confirmed.conll", &first_sentences(corpus, count))?;
            let [page] = bench.race([cmd!(
                bench.sh,
                "node xtask/bench/learning.mjs {url} {layer} {file} {text}"
            )])?;
            let time = |name: &str| format!("{:.0} ms", page.figures[name] * 1e3);
            let catching_up = format!("{:.1} s", page.figures["caughtUp"]);
            rows.push(row(
                &format!("{layer}, {count} confirmed"),
                [time("median"), time("slowest"), target.to_owned(), catching_up],
            ));
        }
    }
    Ok(Table::of(rows))
}
