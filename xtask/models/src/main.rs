//! `cargo xtask models`: trains the built-in models from the corpora, and scores them.

mod augment;
mod chunking;
mod corpus;
mod example;
mod gold;
mod japanese;
mod lexicon;
mod recipe;
mod rename;
mod report;
mod retokenise;
mod score;
#[cfg(test)]
mod targets;
mod train;
mod tree;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, ValueEnum};
use tagloom_doc::Layer;
use tagloom_engine::English;
use tagloom_engine::english::Pack;

use corpus::{Data, Split};

/// Trains the built-in English models (the default), or scores them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask models")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder of corpora
    #[arg(long, global = true, default_value_os_t = in_checkout("../shared/data"))]
    data: PathBuf,
    /// The pack to write or to score
    #[arg(long, global = true, default_value_os_t = in_checkout("assets/models/english.pack"))]
    pack: PathBuf,
    /// Train or score this model alone. Training keeps the rest of the pack
    #[arg(long, global = true)]
    only: Option<Model>,
    /// The folder of recipes to train by
    #[arg(long, global = true, default_value_os_t = in_checkout("xtask/models/recipes"))]
    recipes: PathBuf,
}

#[derive(Subcommand)]
enum Command {
    /// Print the scores on the sets kept for tuning
    Score {
        /// Use the test sets instead, which are for reporting only
        #[arg(long)]
        test: bool,
    },
    /// Work on the Japanese models instead
    Japanese { step: japanese::Step },
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    Pos,
    Chunks,
    Entities,
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")).join(path)
}

fn main() -> Result<()> {
    let Arguments { command, data, pack, only, recipes } = Arguments::parse();
    anyhow::ensure!(
        data.is_dir(),
        "no corpora in {}: see docs/models.md, and --data",
        data.display()
    );
    let data = Data(data);
    let only = only.map(|model| [Layer::Pos, Layer::Chunk, Layer::Entity][model as usize]);
    if let Some(Command::Japanese { step }) = command {
        return japanese::run(step, &data, &recipes, only);
    }
    let read_pack = || fs::read(&pack).with_context(|| format!("cannot read {}", pack.display()));
    if command.is_none() {
        let mut buffer = Vec::new();
        let retrain = match only {
            Some(layer) => Some((layer, Pack::read(&read_pack()?, &mut buffer)?)),
            None => None,
        };
        let bytes = train::pack(&data, &recipes, retrain)?;
        fs::write(&pack, &bytes).with_context(|| format!("cannot write {}", pack.display()))?;
        eprintln!("wrote {} bytes to {}", bytes.len(), pack.display());
    }
    let split = if matches!(command, Some(Command::Score { test: true })) {
        Split::Test
    } else {
        Split::Dev
    };
    report::print(&English::from_pack(&read_pack()?)?, &data, split, only)
}
