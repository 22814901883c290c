//! From files to stored documents, all or nothing.

use std::cell::RefCell;

use anyhow::{Result, anyhow, ensure};
use tagloom_doc::{Details, Document, Labels};
use tagloom_engine::import::{self, File, Options, Staged, limits};
use tagloom_engine::messages::{Import, Imported, Preview, Previewed};
use tagloom_formats::stored;

use crate::{Task, corpus, models, read_file};

const PROJECT_TOKENS: usize = 25_000_000;
const PROJECT_DOCUMENTS: usize = 250_000;

thread_local! {
    /// The last preview: its ticket, the project's labels at the time, and what it read.
    static PREVIEWED: RefCell<Option<(u32, Labels, Staged)>> = const { RefCell::new(None) };
}

async fn stage(
    files: &[web_sys::File],
    options: &Options,
    labels: &Labels,
    task: &Task,
) -> Result<Staged> {
    // Before any is read, since reading is what would take the time and the memory.
    let bytes = files.iter().map(|file| file.size()).sum::<f64>() as usize;
    ensure!(
        bytes <= limits::IMPORT_BYTES,
        t!("job-import-too-large", limit = limits::IMPORT_BYTES / limits::MEGABYTE)
    );
    tagloom_store::make_room(bytes);
    let files = files.iter().map(|file| Ok(File::new(file.name(), read_file(file)?)));
    let mut progress = |share| task.progress(&t!("job-reading"), Some(share));
    let mut staged = Staged::read(files.collect::<Result<_>>()?, options, labels, &mut progress);
    staged.segment(&models::load(staged.dictionaries(), Some(task)).await?, &mut progress);
    Ok(staged)
}

/// Some files' documents as they are, with no suggestions, for no project.
pub async fn documents(
    files: &[web_sys::File],
    labels: &mut Labels,
    task: &Task,
) -> Result<Vec<(Details, Document)>> {
    let staged = stage(files, &Options::default(), labels, task).await?;
    Ok(staged.finish(labels, None, &mut |_| {})?.documents)
}

pub async fn preview(Preview { labels, options }: Preview, task: &Task) -> Result<Previewed> {
    PREVIEWED.take();
    let staged = stage(&task.files, &options, &labels, task).await?;
    // Random, so that a worker that was restarted does not give out an earlier one's.
    let ticket = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    let previewed =
        Previewed { glimpses: staged.glimpses(), report: staged.report.clone(), ticket };
    PREVIEWED.set(Some((ticket, labels, staged)));
    Ok(previewed)
}

pub async fn run(request: Import, task: &Task) -> Result<Imported> {
    let Import { source, options, suggest, ticket } = request;
    let (mut project, outline) = corpus::outline(&source).await?;
    let mut labels = Labels::clone(project.labels());
    let kept = PREVIEWED.take().filter(|(own, then, _)| Some(*own) == ticket && *then == labels);
    let mut staged = match kept {
        Some((_, _, staged)) => staged,
        None => stage(&task.files, &options, &labels, task).await?,
    };
    if options.skip_bad {
        staged.skip_bad();
    }
    let report = &staged.report;
    ensure!(
        project.total().tokens as usize + report.tokens <= PROJECT_TOKENS
            && project.catalogue().len() + report.documents <= PROJECT_DOCUMENTS,
        t!("job-project-full", tokens = PROJECT_TOKENS, documents = PROJECT_DOCUMENTS)
    );

    let languages = report.languages.iter().filter(|_| suggest && report.can_go_on());
    let pipelines = models::pipelines(languages.map(String::as_str), task).await?;
    let import::Imported { documents, report, .. } =
        staged.finish(&mut labels, suggest.then_some(&pipelines), &mut |share| {
            task.progress(&t!("job-analysing"), Some(share))
        })?;

    task.progress(&t!("job-saving"), None);
    let mut writes = source.unsaved;
    writes.extend(stored::add_documents(&mut project, &outline, labels, documents));
    let stored = corpus::commit(&source.lease, writes).await;
    let stored = stored.map_err(|error| anyhow!(t!("job-nothing-added", error)))?;
    Ok(Imported { report, stored })
}

/// Reads a file and suggests what it lacks, for no project.
pub async fn analyse(file: File, labels: &mut Labels, task: &Task) -> Result<import::Imported> {
    let mut staged = Staged::read(vec![file], &Options::default(), labels, &mut |_| {});
    staged.segment(&models::load(staged.dictionaries(), Some(task)).await?, &mut |_| {});
    let languages = staged.report.languages.iter().map(String::as_str);
    let pipelines = models::pipelines(languages, task).await?;
    Ok(staged.finish(labels, Some(&pipelines), &mut |_| {})?)
}
