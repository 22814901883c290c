//! The options of every command that writes annotated text.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelId, Labels, Layer};
use tagloom_engine::export::{self, Exported, Format, OffsetUnit, Split, Unconfirmed};

use crate::{names, output, say};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Writing {
    /// A file, a folder or a .zip to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The layers to write, the main one first [default: all that there are]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = names::layer())]
    pub layers: Option<Vec<Layer>>,
    /// Write only these labels of their layers
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    labels: Vec<String>,
    /// The tag scheme
    #[arg(long, default_value = "iob2", ignore_case = true, value_parser = names::scheme())]
    scheme: Scheme,
    /// What doccano's offsets count. doccano itself wants utf-16
    #[arg(long, value_name = "UNIT", default_value = "code-points", value_parser = names::offsets())]
    offsets: OffsetUnit,
    /// Deal the documents into train, dev and test files, as in 80,10,10
    #[arg(long, value_name = "SHARES", requires = "output", value_parser = shares)]
    split: Option<[u32; 3]>,
    /// The seed of the split
    #[arg(long, value_name = "N", default_value_t = 1, requires = "split")]
    seed: u32,
}

fn shares(text: &str) -> Result<[u32; 3], &'static str> {
    let shares: Result<Vec<u32>, _> = text.split([',', '/', ':']).map(str::parse).collect();
    match shares.as_deref() {
        Ok(&[train @ 1..=1000, dev @ ..=1000, test @ ..=1000]) => Ok([train, dev, test]),
        _ => Err("give three whole numbers, as in 80,10,10"),
    }
}

impl Writing {
    /// `layers` are those to write if the user named none.
    pub fn options(
        &self,
        format: Format,
        layers: &[Layer],
        unconfirmed: Unconfirmed,
        labels: &Labels,
    ) -> Result<export::Options> {
        let layers = self.layers.as_deref().unwrap_or(layers);
        Ok(export::Options {
            format,
            layer: format.held(layers).first().copied(),
            other_layers: layers.to_vec(),
            unconfirmed,
            without_labels: self.labels_left_out(labels)?,
            scheme: self.scheme,
            offsets: self.offsets,
            document_marks: false,
            split: self.split.map(|shares| Split { shares, seed: self.seed }),
        })
    }

    fn labels_left_out(&self, labels: &Labels) -> Result<Vec<LabelId>> {
        let mut left_out = Vec::new();
        for name in &self.labels {
            let (_, named) = labels
                .iter()
                .find(|(_, label)| label.name == *name)
                .with_context(|| format!("There is no label called {name}."))?;
            let others =
                labels.active(named.kind).filter(|(_, it)| !self.labels.contains(&it.name));
            left_out.extend(others.map(|(id, _)| id));
        }
        Ok(left_out)
    }

    /// Writes the files, and says what the format could not hold.
    pub fn deliver(&self, exported: Exported, inputs: &[PathBuf]) -> Result<()> {
        let report = exported.report.clone();
        let (files, path) = match &self.output {
            Some(path) if output::is_zip(path) => {
                (vec![export::File::new("", exported.zipped())], Some(path.clone()))
            }
            // A split goes into a folder even when it has one file.
            Some(path) if self.split.is_some() => (exported.files, Some(path.join(""))),
            path => (exported.files, path.clone()),
        };
        output::write_files(&files, path.as_deref(), inputs)?;
        report.losses.messages().for_each(|message| say("note", &message));
        if self.split.is_some() {
            let [train, dev, test] = report.split.map(|(documents, _)| documents);
            say("note", &format!("Documents in train, dev and test: {train}, {dev} and {test}."));
        }
        Ok(())
    }
}

/// What to call a file that is written into a folder: the first input's name.
pub fn stem(inputs: &[PathBuf]) -> String {
    let first = inputs.first().filter(|&path| path != Path::new("-"));
    first
        .and_then(|path| path.file_stem())
        .map_or("tagloom".into(), |stem| stem.to_string_lossy().into())
}
