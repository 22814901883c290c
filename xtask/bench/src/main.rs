//! Measures Tagloom, natively and in Chromium, beside its peers. Run it with `cargo xtask bench`.
//!
//! Every contestant is a process of its own, on one thread, that prints an `Outcome` as JSON.
//! Times are that thread's processor time, which other work on the machine disturbs least. To
//! add a suite, write a function in `suites/` that returns a table, and list it in [`SUITES`].

mod bench;
mod suites;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use cpu_time::ThreadTime;

use crate::bench::Bench;
use crate::table::Table;

type Suite = fn(&Bench) -> Result<Table>;

const SUITES: &[(&str, Suite)] = &[
    ("chunking", suites::crf::chunking),
    ("spanish", suites::crf::spanish),
    ("mecab", suites::japanese::mecab),
    ("ginza", suites::japanese::ginza),
    ("taggers", suites::classic::taggers),
    ("classifiers", suites::classic::classifiers),
    ("import", suites::import::run),
    ("wink", suites::pipeline::wink),
    ("spacy", suites::pipeline::spacy),
    ("nltk", suites::pipeline::nltk),
    ("rules", suites::rules::run),
    ("effort", suites::learning::effort),
    ("order", suites::learning::order),
    ("mistakes", suites::learning::mistakes),
    ("learning", suites::learning::delay),
    ("editor", suites::editor::editor),
    ("editor-tenfold", suites::editor::tenfold),
    ("explore", suites::explore::million),
    ("explore-tenfold", suites::explore::tenfold),
    ("extremes", suites::extremes::run),
];

/// Measures Tagloom beside its peers, and prints tables in Markdown.
#[derive(Parser)]
#[command(name = "cargo xtask bench", bin_name = "cargo xtask bench")]
struct Args {
    /// The suites to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
    suites: Vec<String>,
    /// How many turns each contestant takes. Its best counts
    #[arg(long, default_value = "3")]
    rounds: std::num::NonZero<usize>,
    /// Where peers are installed
    #[arg(long, env = "TAGLOOM_CACHE")]
    cache: PathBuf,
    /// Be the native contestant: a job's name, then its files
    #[arg(long, hide = true, num_args = 1..)]
    work: Vec<String>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some((job, paths)) = args.work.split_first() {
        return work(job, paths);
    }
    let bench = Bench::new(args.cache, args.rounds.get())?;
    let mut failed = Vec::new();
    for &(name, suite) in SUITES {
        if args.suites.is_empty() || args.suites.iter().any(|wanted| wanted == name) {
            eprintln!("\n==> Suite: {name}");
            match suite(&bench) {
                Ok(table) => println!("\n{table}"),
                Err(error) => failed.push(format!("{name}: {error:#}")),
            }
        }
    }
    ensure!(failed.is_empty(), "these suites were skipped\n{}", failed.join("\n"));
    Ok(())
}

fn work(job: &str, paths: &[String]) -> Result<()> {
    let files = paths.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let start = ThreadTime::now();
    let mut outcome = tagloom_bench_work::run(job, &files, &|| start.elapsed().as_secs_f64())?;
    outcome.figures.extend(peak_memory().map(|bytes| ("memory".to_owned(), bytes)));
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}

/// Known only on Linux.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0)
}
