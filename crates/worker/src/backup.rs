//! Making and restoring project files.

use anyhow::{Context, Result, anyhow, ensure};
use tagloom_doc::Edit;
use tagloom_engine::messages::BackUp;
use tagloom_formats::stored::{self, Records, Writes, all_keys, archive};
use tagloom_store::StoreError;

use crate::{Task, read_file};

pub async fn back_up(BackUp { source, others }: BackUp, task: &Task) -> Result<bool> {
    let mut projects = Vec::new();
    let mut is_whole = true;
    if let Some(source) = source {
        // Where storage has failed, what the page holds is still worth having.
        let mut records = tagloom_store::read(&source, &all_keys()).await.unwrap_or_default();
        source.unsaved.overlay(&all_keys(), &mut records);
        let project = stored::read_project(&records)
            .map_err(|_| anyhow!(t!("job-storage-unreadable")))?
            .value;
        is_whole = project
            .catalogue()
            .keys()
            .all(|&id| records.range(stored::document_keys(id, id)).next().is_some());
        projects.push(records);
    }
    for id in others {
        let read = tagloom_store::open(&id, &all_keys()).await;
        projects.push(read.map_err(|error| anyhow!(t!("job-no-backup", error)))?.0);
    }
    ensure!(!projects.is_empty(), t!("job-nothing-to-back-up"));
    let file =
        archive::write(&projects).map_err(|error| anyhow!(t!("job-backup-too-large", error)))?;
    task.set_output(&file)?;
    Ok(is_whole)
}

/// Every project comes in as a new one, so restoring never writes over work.
pub async fn restore(task: &Task) -> Result<Vec<String>> {
    let file = task.files.first().with_context(|| t!("job-no-file"))?;
    let refused =
        |why: &dyn std::fmt::Display| anyhow!(t!("job-not-restored", name = file.name(), why));
    ensure!(
        file.size() <= f64::from(archive::MAX_INFLATED_BYTES),
        refused(&archive::ArchiveError::TooLarge)
    );
    let projects = archive::read(&read_file(file)?).map_err(|error| refused(&error))?;
    let taken = project_names().await.map_err(|error| refused(&error))?;
    let projects: Vec<_> = projects
        .into_iter()
        .map(|records| (tagloom_store::new_lease(), renamed(records, &taken)))
        .collect();
    tagloom_store::create_all(&projects).await.map_err(|error| refused(&error))?;
    Ok(projects.into_iter().map(|(lease, _)| lease.project).collect())
}

async fn project_names() -> Result<Vec<String>, StoreError> {
    Ok(tagloom_store::projects()
        .await?
        .into_iter()
        .filter(|project| !project.binned)
        .filter_map(|project| project.name.ok())
        .collect())
}

/// Tells a restored project from one of the same name that is here already.
fn renamed(records: Records, taken: &[String]) -> Writes {
    let clash = stored::read_project(&records)
        .ok()
        .map(|opened| opened.value)
        .filter(|project| taken.iter().any(|name| name == project.name()));
    let mut writes = Writes::from(records);
    if let Some(mut project) = clash {
        project.apply(vec![Edit::Rename(t!("job-restored-name", name = project.name()))]);
        let changes = project.take_changes();
        writes.extend(stored::write_changes(&project, &changes));
    }
    writes
}
