//! `tagloom tag` with a model that classifies documents.

use std::fmt::Write;

use anyhow::Result;
use tagloom_doc::Labels;
use tagloom_engine::export::{Exporter, Format, Unconfirmed};
use tagloom_engine::trained::DocumentClassifier;

use crate::input::Input;
use crate::output::Sink;
use crate::writing::{Writing, stem};

/// Writes the documents with their classes. Where the format has no place for those, it writes a
/// line for each: its name, class and probability.
pub fn run(
    mut classifier: DocumentClassifier,
    mut labels: Labels,
    format: Format,
    input: &Input,
    writing: &Writing,
) -> Result<()> {
    let (paths, documents) = (input.paths()?, input.import(&mut labels)?.documents);
    if format.holds_classes() {
        let options = writing.options(format, &[], Unconfirmed::Include, &labels)?;
        let mut exporter = Exporter::new(options, &labels);
        for (mut details, document) in documents {
            details.class = Some(classifier.classify(&document).0);
            exporter.add(&details, &document);
        }
        return writing.deliver(exporter.finish(&stem(&paths)), &paths);
    }
    let (mut sink, mut lines) = (Sink::create(writing.output.as_deref(), &paths)?, String::new());
    for (details, document) in &documents {
        let (class, probability) = classifier.classify(document);
        let name = details.name.replace(char::is_control, " ");
        writeln!(lines, "{name}\t{}\t{probability:.4}", labels.name(class))?;
    }
    sink.write(lines.as_bytes())?;
    sink.commit()
}
