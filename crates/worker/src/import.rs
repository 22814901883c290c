//! From files to stored documents, all or nothing.

use anyhow::{Result, bail, ensure};
use tagloom_doc::Labels;
use tagloom_engine::import::{self, File, limits};
use tagloom_engine::messages::{Import, Imported};
use tagloom_formats::stored;
use tagloom_store::StoreError;

use crate::{Task, corpus, models, read_file};

const PROJECT_TOKENS: usize = 25_000_000;
const PROJECT_DOCUMENTS: usize = 250_000;

pub async fn run(Import { source, options }: Import, task: &Task) -> Result<Imported> {
    // Before any is read, since reading is what would take the time and the memory.
    ensure!(
        task.files.iter().map(|file| file.size()).sum::<f64>() <= limits::IMPORT_BYTES as f64,
        "That is too large. One import can be at most {} MB.",
        limits::IMPORT_BYTES / limits::MEGABYTE
    );
    let files = task
        .files
        .iter()
        .map(|file| Ok(File::new(file.name(), read_file(file)?)))
        .collect::<Result<_>>()?;
    let (mut project, outline) = corpus::outline(&source).await?;

    task.progress("Loading the models", None);
    let english = models::english().await?;
    let mut labels = Labels::clone(project.labels());
    let mut progress = |share| task.progress("Analysing", Some(share));
    let import::Imported { documents, report } =
        import::import(files, &options, &mut labels, Some(&mut english.tagger()), &mut progress)?;
    ensure!(
        project.total().tokens as usize + report.tokens <= PROJECT_TOKENS
            && project.catalogue().len() + report.documents <= PROJECT_DOCUMENTS,
        "A project can hold {} million tokens and {} thousand documents. Start another project for these.",
        PROJECT_TOKENS / 1_000_000,
        PROJECT_DOCUMENTS / 1000
    );

    task.progress("Saving", None);
    let mut writes = source.unsaved;
    writes.extend(stored::add_documents(&mut project, &outline, labels, documents));
    let stored = match tagloom_store::commit(&source.lease, &writes).await {
        Ok(stamp) => Ok(stamp),
        Err(error @ StoreError::Conflict) => {
            bail!("Nothing was added, because {error}. Try again.")
        }
        Err(_) => Err(writes),
    };
    Ok(Imported { report, stored })
}
