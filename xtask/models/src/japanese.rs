//! Trains and scores the built-in Japanese models.

mod corpora;
mod score;
mod train;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use tagloom_doc::Layer;
use tagloom_engine::japanese::Models;
use tagloom_engine::pipelines::inflate;
use tagloom_engine::{Pack, Pipelines};

use crate::corpus::{Data, Split};
use crate::in_checkout;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Step {
    /// Train without the sets kept for tuning, and print the scores on them. Writes nothing
    Tune,
    /// Train on all but the test sets, and write the pack
    Train,
    /// Print the pack's scores on the test sets, which are for reporting only
    Test,
}

pub fn run(step: Step, data: &Data, recipes: &Path, only: Option<Layer>) -> Result<()> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let path = in_checkout("assets").join(Pack::Japanese.path());
    let mut pipelines = Pipelines::default();
    pipelines.load(Pack::Ipadic, &read(&in_checkout("target").join(Pack::Ipadic.path()))?)?;
    if step == Step::Test {
        pipelines.load(Pack::Japanese, &read(&path)?)?;
        return score::print(&pipelines, data, Split::Test);
    }

    let splits = if step == Step::Tune { &[Split::Train][..] } else { &[Split::Train, Split::Dev] };
    let dictionary = pipelines.ipadic().context("no dictionary")?;
    let model = |layer, name: &str| -> Result<Vec<u8>> {
        if only.is_some_and(|only| only != layer) {
            let old = inflate(&read(&path)?)?;
            let old: Models = postcard::from_bytes(&old)?;
            return Ok(if layer == Layer::Chunk { old.phrases } else { old.entities }.to_vec());
        }
        eprint!("{name}: ");
        let recipe = recipes.join(format!("japanese-{name}.toml"));
        train::model(layer, &recipe, dictionary, data, splits)
    };
    let (phrases, entities) = (model(Layer::Chunk, "phrases")?, model(Layer::Entity, "entities")?);
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&postcard::to_stdvec(&Models { phrases: &phrases, entities: &entities })?)?;
    let pack = encoder.finish()?;
    eprintln!("{} bytes", pack.len());
    if step == Step::Train {
        return fs::write(&path, pack).with_context(|| format!("cannot write {}", path.display()));
    }
    pipelines.load(Pack::Japanese, &pack)?;
    score::print(&pipelines, data, Split::Dev)
}
