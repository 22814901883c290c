//! `tagloom train`

mod options;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use tagloom_doc::{LabelKind, Labels, Layer};
use tagloom_engine::import::Imported;
use tagloom_engine::trained::{Algorithm, Error, Progress, Summary, Trained, train};

use crate::input::Input;
use crate::output::Sink;
use crate::{models, names, say};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    options: options::Options,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<()> {
    let settings = args.options.settings()?;
    let mut inputs = args.input.paths()?;
    inputs.extend(args.options.paths());
    // Before the work, so that a bad path wastes none.
    let mut sink = Sink::create(Some(&args.output), &inputs)?;
    let mut labels = Labels::built_in();
    let Imported { documents, report, .. } = args.input.import(&mut labels)?;
    // Other models turn to a language's built-in tagger only for parts of speech that they lack.
    let builds_on_them = settings.algorithm == Algorithm::Live
        || (settings.layer().is_some_and(Layer::has_spans) && report.confirmed[Layer::Pos] == 0);
    let pipelines = models::with_english(
        report.languages.iter().map(String::as_str).filter(|_| builds_on_them),
    )?;

    // It shows only on a terminal.
    let style = ProgressStyle::with_template("Training {bar:30} {percent:>3}% {elapsed} {msg}")?;
    let (bar, mut passes) = (ProgressBar::new(1000).with_style(style), String::new());
    let mut show = |progress: Progress| {
        if progress.iterations > 0 {
            bar.set_message(format!("pass {}, loss {:.1}", progress.iterations, progress.loss));
            passes = format!(", {} passes, loss {:.1}", progress.iterations, progress.loss);
        }
        bar.set_position((progress.fraction * 1000.0) as u64);
    };
    let trained = train(&documents, &labels, &settings, &pipelines, &mut show);
    bar.finish_and_clear();
    let Trained { model, summary } = trained.map_err(|error| explain(error, settings.target))?;

    sink.write(&model.to_bytes())?;
    sink.commit()?;
    tell(summary, settings.target, &passes);
    Ok(())
}

/// Adds the remedy to an error of training or scoring.
pub fn explain(error: Error, target: LabelKind) -> anyhow::Error {
    let name = names::target_name(target);
    match error {
        Error::NothingConfirmed => anyhow!(
            "The input has no confirmed {name} layer. If a CoNLL file's columns were misread, name them with --columns, as in word,{name}."
        ),
        Error::NoClasses => {
            anyhow!("{error} Say where the classes are with --class-from or --class-column.")
        }
        other => other.into(),
    }
}

fn tell(summary: Summary, target: LabelKind, passes: &str) {
    let (unit, why) = match target {
        LabelKind::Class => ("documents", "they have no class".to_owned()),
        layer => {
            let name = names::target_name(layer);
            ("sentences", format!("skipped, or their {name} layer is not confirmed"))
        }
    };
    for (count, what) in [
        (summary.left_out, &*format!("{unit} left out: {why}.")),
        (summary.nested_spans, "spans left out: they lie in or across another."),
        (
            summary.predicted_pos,
            "sentences have no parts of speech, so a built-in tagger gave them some.",
        ),
    ] {
        if count > 0 {
            say("note", &format!("{count} {what}"));
        }
    }
    say("trained", &format!("{} {unit}, {} tokens{passes}", summary.examples, summary.tokens));
}
