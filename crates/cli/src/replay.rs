//! `tagloom replay`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tagloom_doc::{Labels, Layer};
use tagloom_engine::live::replay::{self, Order, Replay, Turn};
use tagloom_engine::trained::Error;

use crate::input::Input;
use crate::output::Sink;
use crate::{models, names, train};

#[derive(clap::Args)]
pub struct Args {
    /// Write JSON, with each sentence's suggestions
    #[arg(long)]
    json: bool,
    /// The layer to label [default: entity, or else the first of chunk and pos that the file has]
    #[arg(long, value_parser = names::column_layer())]
    layer: Option<Layer>,
    /// The order to take the sentences in
    #[arg(long, default_value = "reading", value_parser = names::order())]
    order: Order,
    /// Decides a random order, and which sentences the model studies again
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<()> {
    let mut sink = Sink::create(args.output.as_deref(), &args.input.paths()?)?;
    let mut labels = Labels::built_in();
    let imported = args.input.import(&mut labels)?;
    let annotated = Layer::COLUMNS.into_iter().rfind(|&it| imported.report.confirmed[it] > 0);
    let layer = args.layer.or(annotated).unwrap_or_default();
    let gold = replay::gold(&imported.documents, &labels, layer);
    if gold.is_empty() {
        return Err(train::explain(Error::NothingConfirmed, layer.into()));
    }
    let pipelines = models::pipelines(imported.report.languages.iter().map(String::as_str))?;
    let mut turns: Vec<_> =
        Replay::new((&gold, &labels), layer, (args.order, args.seed), &pipelines).collect();
    turns.sort_by_key(|turn| turn.sentence);

    let sum = |count: fn(&Turn) -> usize| turns.iter().map(count).sum::<usize>();
    let (actions, unaided) = (sum(|turn| turn.actions), sum(|turn| turn.unaided));
    let report = if args.json {
        let spans = |turn: &Turn| -> Vec<_> {
            turn.suggested.iter().map(|(it, label)| json!([it.start, it.end, label])).collect()
        };
        let suggested: Vec<_> = turns.iter().map(spans).collect();
        let layer = names::layer_name(layer);
        json!({ "layer": layer, "sentences": turns.len(), "actions": actions, "unaided": unaided, "suggested": suggested })
            .to_string()
    } else {
        let share = 100.0 * actions as f64 / unaided.max(1) as f64;
        format!(
            "{} sentences: {actions} actions, {share:.1}% of the {unaided} with no suggestions",
            turns.len()
        )
    };
    sink.write((report + "\n").as_bytes())?;
    sink.commit()
}
