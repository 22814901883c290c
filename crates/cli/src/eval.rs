//! `tagloom eval`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tagloom_doc::{LabelKind, Labels, Layer};
use tagloom_engine::trained::{Counts, Report, score};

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
    let model = models::load(&args.model)?;
    let pipelines = models::with_english(model.language())?;
    if model.classifier(&mut labels).is_none() {
        model.compile(&mut labels, &pipelines)?;
    }
    let imported = args.input.import(&mut labels)?;
    if model.needs_pos_column() && imported.report.confirmed[Layer::Pos] == 0 {
        say("note", models::NEEDS_POS);
    }
    let target = model.settings().target;
    let report = score(&model, &imported.documents, &labels, &pipelines)
        .map_err(|error| train::explain(error, target))?;
    let text = if args.json { as_json(target, &report) } else { as_table(target, &report)? };
    sink.write(text.as_bytes())?;
    sink.commit()
}

fn has_spans(target: LabelKind) -> bool {
    matches!(target, LabelKind::Layer(layer) if layer.has_spans())
}

fn as_json(target: LabelKind, report: &Report) -> String {
    let describe = |counts: Counts| {
        let Counts { correct, predicted, gold } = counts;
        json!({
            "precision": counts.precision(), "recall": counts.recall(), "f1": counts.f1(),
            "correct": correct, "predicted": predicted, "gold": gold,
        })
    };
    let total = report.total;
    let mut json = if has_spans(target) {
        describe(total)
    } else {
        json!({ "accuracy": report.accuracy(), "correct": total.correct, "gold": total.gold })
    };
    json["layer"] = names::target_name(target).into();
    json["labels"] =
        report.labels.iter().map(|(name, counts)| (name, describe(*counts))).collect::<Value>();
    format!("{json}\n")
}

fn as_table(target: LabelKind, report: &Report) -> Result<String> {
    let (rows, all) = (&report.labels, ("all".to_owned(), report.total));
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold("label".len(), usize::max);
    let mut table = format!("{:width$}  precision  recall      F1     gold\n", "label");
    for (name, counts) in rows.iter().chain(has_spans(target).then_some(&all)) {
        let [precision, recall, f1] =
            [counts.precision(), counts.recall(), counts.f1()].map(|it| it * 100.0);
        writeln!(
            table,
            "{name:width$}  {precision:9.2}  {recall:6.2}  {f1:6.2}  {:7}",
            counts.gold
        )?;
    }
    if !has_spans(target) {
        let unit = if target == LabelKind::Class { "documents" } else { "tokens" };
        writeln!(
            table,
            "accuracy {:.2}% of {} {unit}",
            report.accuracy() * 100.0,
            report.total.gold
        )?;
    }
    Ok(table)
}
