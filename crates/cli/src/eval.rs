//! `tagloom eval`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tagloom_doc::{Labels, Layer};
use tagloom_engine::trained::{Counts, evaluate};

use crate::input::Input;
use crate::output::Sink;
use crate::{models, names, say, train};

#[derive(clap::Args)]
pub struct Args {
    /// A model from `tagloom train`
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    /// Write JSON, with scores from 0 to 1
    #[arg(long)]
    json: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<()> {
    let mut inputs = args.input.paths()?;
    inputs.push(args.model.clone());
    let mut sink = Sink::create(args.output.as_deref(), &inputs)?;
    // The model's labels come first, so that the input vouches for their absence too.
    let mut labels = Labels::built_in();
    let (model, compiled) = models::load(&args.model, &mut labels, &models::english()?)?;
    let (layer, mut tagger) = (model.layer(), compiled.tagger(None));
    let imported = args.input.import(&mut labels)?;
    if model.needs_pos_column() && imported.report.confirmed[Layer::Pos] == 0 {
        say("note", models::NEEDS_POS);
    }
    let scores = evaluate(&mut tagger, &imported.documents, &labels, layer)
        .map_err(|error| train::explain(error, layer))?;

    let mut rows: Vec<_> =
        scores.by_label.iter().map(|(&label, &counts)| (labels.name(label), counts)).collect();
    rows.sort_by_key(|&(name, _)| name);
    let report = if args.json {
        as_json(layer, &rows, scores.total())
    } else {
        as_table(layer, &rows, scores.total())?
    };
    sink.write(report.as_bytes())?;
    sink.commit()
}

fn as_json(layer: Layer, rows: &[(&str, Counts)], total: Counts) -> String {
    let describe = |counts: Counts| {
        let Counts { correct, predicted, gold } = counts;
        json!({
            "precision": counts.precision(), "recall": counts.recall(), "f1": counts.f1(),
            "correct": correct, "predicted": predicted, "gold": gold,
        })
    };
    let mut report = match layer {
        Layer::Pos => {
            json!({ "accuracy": total.recall(), "correct": total.correct, "gold": total.gold })
        }
        _ => describe(total),
    };
    report["layer"] = names::layer_name(layer).into();
    report["labels"] =
        rows.iter().map(|&(name, counts)| (name, describe(counts))).collect::<Value>();
    format!("{report}\n")
}

fn as_table(layer: Layer, rows: &[(&str, Counts)], total: Counts) -> Result<String> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold("label".len(), usize::max);
    let mut table = format!("{:width$}  precision  recall      F1     gold\n", "label");
    for (name, counts) in rows.iter().chain(layer.has_spans().then_some(&("all", total))) {
        let [precision, recall, f1] =
            [counts.precision(), counts.recall(), counts.f1()].map(|it| it * 100.0);
        writeln!(
            table,
            "{name:width$}  {precision:9.2}  {recall:6.2}  {f1:6.2}  {:7}",
            counts.gold
        )?;
    }
    if layer == Layer::Pos {
        writeln!(table, "accuracy {:.2}% of {} tokens", total.recall() * 100.0, total.gold)?;
    }
    Ok(table)
}
