//! `tagloom convert`

use anyhow::{Result, ensure};
use tagloom_doc::{Labels, Layer};
use tagloom_engine::export::{self, Exporter, Format, Unconfirmed};
use tagloom_engine::import::Imported;

use crate::input::Input;
use crate::writing::{Writing, stem};
use crate::{names, say};

#[derive(clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = names::format(Format::is_writable))]
    to: Format,
    /// Also write predictions and other work that nobody confirmed
    #[arg(long)]
    unconfirmed: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    writing: Writing,
}

pub fn run(args: &Args) -> Result<()> {
    let mut labels = Labels::built_in();
    let Imported { documents, report, .. } = args.input.import(&mut labels)?;

    let mut layers = Vec::new();
    for layer in Layer::ALL {
        let suggested = report.suggested[layer];
        if report.confirmed[layer] > 0 || (args.unconfirmed && suggested > 0) {
            layers.push(layer);
        } else if suggested > 0 && args.writing.layers.is_none() {
            let name = names::layer_name(layer);
            say(
                "note",
                &format!("The {name} layer is nowhere confirmed. --unconfirmed writes it."),
            );
        }
    }
    let unconfirmed = if args.unconfirmed { Unconfirmed::Include } else { Unconfirmed::Unset };
    let options = export::Options {
        document_marks: report.marks_documents,
        ..args.writing.options(args.to, &layers, unconfirmed, &labels)?
    };
    let main = options.layer.map_or("main", names::layer_name);
    let has_no_layer = options.layer.is_none();
    let mut exporter = Exporter::new(options, &labels);
    documents.into_iter().for_each(|(details, document)| exporter.add(&details, &document));
    let inputs = args.input.paths()?;
    let exported = exporter.finish(&stem(&inputs));

    let export::Report { sentences: written, skipped, .. } = exported.report;
    let advice = "--unconfirmed writes them, and --empty-is-checked trusts records with no spans";
    ensure!(written > 0, "No sentence's {main} layer is confirmed. {advice}.");
    let skipped = skipped.min(report.sentences - written);
    let (total, left_out) = (report.sentences, report.sentences - written - skipped);
    if left_out > 0 {
        let why = format!("their {main} layer is not confirmed");
        say("note", &format!("{left_out} of {total} sentences left out: {why}. {advice}."));
    }
    if args.to == Format::Brat && has_no_layer {
        say("note", "Nothing is annotated. The .ann files are empty, ready for work in brat.");
    }
    if skipped > 0 {
        say("note", &format!("{skipped} of {total} sentences left out: they were skipped."));
    }
    args.writing.deliver(exported, &inputs)
}
