//! `tagloom train`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tagloom_doc::{Labels, Layer};
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::trained::{
    Algorithm, Error, FeatureSet, Features, Settings, Summary, Training,
};

use crate::input::{self, Input};
use crate::output::Sink;
use crate::{models, names, say};

const FEATURE_SETS: [(&str, FeatureSet); 3] = [
    ("default", FeatureSet::Default),
    ("chunking", FeatureSet::Chunking),
    ("tutorial", FeatureSet::Tutorial),
];

#[derive(clap::Args)]
pub struct Args {
    /// What to learn
    #[arg(long, value_parser = names::learned_layer())]
    layer: Layer,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// A CRF by stochastic gradient descent, a CRF by L-BFGS, or the averaged perceptron
    #[arg(long, default_value = "sgd", value_parser = names::algorithm())]
    algorithm: Algorithm,
    /// default, chunking, tutorial, or a file of templates such as w[-1]|w[0]
    #[arg(long, value_name = "SET", default_value = "default")]
    features: PathBuf,
    /// The L1 penalty, which makes the model smaller [default: 0]
    #[arg(long, value_name = "X")]
    c1: Option<f32>,
    /// The L2 penalty [default: 1 for crf, 0.05 for sgd]
    #[arg(long, value_name = "X")]
    c2: Option<f32>,
    /// Passes over the data [default: crf stops when it converges, the others make 10 to 40]
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// Ignore features that occur fewer times
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u32,
    /// Decides the order of the sentences
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<()> {
    let &Args { layer, algorithm, c1, c2, iterations, min_count, seed, .. } = args;
    ensure!(
        algorithm != Algorithm::Perceptron || c1.or(c2).is_none(),
        "The perceptron has no --c1 or --c2."
    );
    let settings = Settings {
        layer,
        algorithm,
        features: features(&args.features)?,
        c1,
        c2,
        iterations,
        min_count,
        seed,
    };
    let mut inputs = args.input.paths()?;
    inputs.push(args.features.clone());
    // Before the work, so that a bad path wastes none.
    let mut sink = Sink::create(Some(&args.output), &inputs)?;

    let mut labels = Labels::built_in();
    let documents = args.input.import(&mut labels)?.documents;
    let mut training = Training::new(&documents, &labels, &settings, &models::english()?)
        .map_err(|error| explain(error, layer))?;
    drop(documents);
    tell(training.summary(), layer);

    // It shows only on a terminal.
    let style = ProgressStyle::with_template("Training {bar:30} {percent:>3}% {elapsed} {msg}")?;
    let bar = ProgressBar::new(1000).with_style(style);
    let last = loop {
        let progress = training.step();
        if progress.iterations > 0 {
            bar.set_message(format!("pass {}, loss {:.1}", progress.iterations, progress.loss));
        }
        bar.set_position((progress.fraction * 1000.0) as u64);
        if progress.done {
            break progress;
        }
    };
    bar.finish_and_clear();

    let model = training.model();
    sink.write(&model.to_bytes())?;
    sink.commit()?;
    let Summary { sentences, tokens, .. } = training.summary();
    let result = format!(
        "{} passes, loss {:.1}, {} weights",
        last.iterations,
        last.loss,
        model.weight_count()
    );
    say("trained", &format!("{sentences} sentences, {tokens} tokens, {result}"));
    Ok(())
}

fn features(given: &Path) -> Result<Features> {
    if let Some(&(_, set)) = FEATURE_SETS.iter().find(|(name, _)| given == Path::new(name)) {
        return Ok(Features::Named(set));
    }
    let name = input::name(given);
    if !given.exists() {
        bail!(
            "--features takes {} or a file, and there is no file {name}.",
            FEATURE_SETS.map(|set| set.0).join(", ")
        );
    }
    let file = input::read_whole(name.clone(), input::open(given)?, IMPORT_BYTES)?;
    let source = io::read_to_string(&file.bytes[..]).context(name.clone())?;
    Ok(Features::Own(source.trim_start_matches('\u{feff}').parse().context(name)?))
}

/// Adds the remedy to an error of training or scoring.
pub fn explain(error: Error, layer: Layer) -> anyhow::Error {
    let name = names::layer_name(layer);
    match error {
        Error::NothingConfirmed => anyhow::anyhow!(
            "The input has no confirmed {name} layer. If a CoNLL file's columns were misread, name them with --columns, as in word,{name}."
        ),
        other => other.into(),
    }
}

fn tell(summary: Summary, layer: Layer) {
    let unconfirmed = format!(
        "sentences left out: skipped, or their {} layer is not confirmed.",
        names::layer_name(layer)
    );
    for (count, what) in [
        (summary.left_out, &*unconfirmed),
        (summary.nested_spans, "spans left out: they lie in or across another."),
        (
            summary.predicted_pos,
            "sentences have no parts of speech, so the built-in English tagger gave them some.",
        ),
    ] {
        if count > 0 {
            say("note", &format!("{count} {what}"));
        }
    }
}
