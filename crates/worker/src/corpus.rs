//! The jobs that go through a whole project.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Result, anyhow};
use tagloom_doc::{Document, DocumentId, Entry, Project};
use tagloom_engine::export::Exporter;
use tagloom_engine::messages::{CountWords, Export, Exported, Lease, Search, Source};
use tagloom_engine::search::Found;
use tagloom_explore::Counter;
use tagloom_formats::stored::{self, Records, Writes};
use tagloom_store::StoreError;

use crate::Task;

/// Documents are read this many tokens at a time, so memory does not grow with the project.
const BATCH_TOKENS: u32 = 200_000;

pub fn unreadable(error: impl Into<StoreError>) -> anyhow::Error {
    anyhow!(t!("job-project-unreadable", error = error.into()))
}

/// A project with no document in memory, and the records that it was read from.
pub async fn outline(source: &Source) -> Result<(Project, Records)> {
    let records = tagloom_store::read(source, &stored::outline_keys()).await.map_err(unreadable)?;
    Ok((stored::read_project(&records).map_err(unreadable)?.value, records))
}

/// The project's new stamp, or else the writes that storage refused, for the page to try again.
///
/// # Errors
/// If another tab has written the project.
pub async fn commit(lease: &Lease, writes: Writes) -> Result<Result<String, Writes>, StoreError> {
    match tagloom_store::commit(lease, &writes).await {
        Err(error @ StoreError::Conflict) => Err(error),
        stored => Ok(stored.map_err(|_| writes)),
    }
}

/// Visits the wanted documents in order, and says how many sentences were in damaged records.
pub async fn visit(
    source: &Source,
    project: &Project,
    wanted: impl Fn(&Entry) -> bool,
    visit: impl FnMut(DocumentId, &Entry, &Document) -> ControlFlow<()>,
) -> Result<usize> {
    visit_where(source, project, |_, entry| wanted(entry), visit).await
}

/// [`visit`] for documents that are wanted by their ids too.
pub async fn visit_where(
    source: &Source,
    project: &Project,
    wanted: impl Fn(DocumentId, &Entry) -> bool,
    mut visit: impl FnMut(DocumentId, &Entry, &Document) -> ControlFlow<()>,
) -> Result<usize> {
    let entries: Vec<_> = project.entries().collect();
    let (mut tokens, mut lost) = (0, 0);
    let batches = entries.split_inclusive(|(_, entry)| {
        tokens = if tokens < BATCH_TOKENS { tokens } else { 0 } + entry.tally.tokens;
        tokens >= BATCH_TOKENS
    });
    for batch in batches {
        let batch: Vec<_> = batch.iter().filter(|(id, entry)| wanted(*id, entry)).collect();
        let (Some(first), Some(last)) = (batch.first(), batch.last()) else { continue };
        let records = tagloom_store::read(source, &stored::document_keys(first.0, last.0))
            .await
            .map_err(unreadable)?;
        for &(id, entry) in batch {
            let document = stored::read_document(&records, id, project.labels())
                .ok()
                .map(|opened| opened.value);
            lost += (entry.tally.sentences as usize)
                .saturating_sub(document.as_ref().map_or(0, |read| read.sentences().len()));
            if document.is_some_and(|document| visit(id, entry, &document).is_break()) {
                return Ok(lost);
            }
        }
    }
    Ok(lost)
}

/// Visits every document in order, telling the page how far `step` has come.
pub async fn visit_all(
    source: &Source,
    project: &Project,
    (task, step): (&Task, &str),
    mut each: impl FnMut(DocumentId, &Entry, &Document),
) -> Result<usize> {
    let mut tokens = 0;
    let visited = visit(
        source,
        project,
        |_| true,
        |id, entry, document| {
            each(id, entry, document);
            tokens += entry.tally.tokens;
            task.progress(step, Some(tokens as f32 / project.total().tokens as f32));
            Continue(())
        },
    );
    visited.await
}

pub async fn export(Export { source, options }: Export, task: &Task) -> Result<Exported> {
    let (project, _) = outline(&source).await?;
    let mut exporter = Exporter::new(options, project.labels());
    let step = t!("job-exporting");
    let lost = visit_all(&source, &project, (task, &step), |_, entry, document| {
        exporter.add(&entry.details, document);
    });
    let lost = lost.await?;
    let exported = exporter.finish(project.name());
    match &exported.files[..] {
        [] => {}
        [file] => task.set_output(&file.bytes)?,
        _ => task.set_output(&exported.zipped())?,
    }
    Ok(Exported {
        start: exported.start(),
        files: exported.files.len(),
        report: exported.report,
        lost,
    })
}

pub async fn count_words(
    CountWords { source, filter, top }: CountWords,
) -> Result<Vec<(String, u32)>> {
    let (project, _) = outline(&source).await?;
    let mut counter = Counter::default();
    let counted = visit(
        &source,
        &project,
        |_| true,
        |_, entry, document| {
            counter.add(&entry.details, document);
            Continue(())
        },
    );
    counted.await?;
    Ok(counter.commonest(&filter, top))
}

pub async fn search(Search { source, query }: Search) -> Result<Found> {
    let (project, _) = outline(&source).await?;
    let mut found = Found::default();
    let searched = visit(
        &source,
        &project,
        |entry| query.may_match(&entry.tally),
        |id, _, document| {
            query.search(id, document, &mut found);
            if found.cut_short { Break(()) } else { Continue(()) }
        },
    );
    searched.await?;
    Ok(found)
}
