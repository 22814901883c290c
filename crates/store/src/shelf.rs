//! The list of projects, and their bin.

use std::ops::Range;

use js_sys::Array;
use tagloom_formats::stored::{self, Damage, HEAD_KEY, Writes};

use crate::database::{Mode, Transaction, result};
use crate::{StoreError, commit, guarded, key_range, open};

/// A record that only a project in the bin has. It sorts right before the head.
const BINNED_KEY: &str = "gone";

fn summary_keys() -> Range<String> {
    BINNED_KEY.to_owned()..format!("{HEAD_KEY}0")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectSummary {
    pub id: String,
    pub name: Result<String, Damage>,
    pub binned: bool,
}

/// The stored projects, oldest first.
pub async fn projects() -> Result<Vec<ProjectSummary>, StoreError> {
    let ids = Transaction::begin(Mode::Read).await?.projects.get_all_keys()?;
    let mut projects = Vec::new();
    for id in Array::from(&result(&ids).await?).iter().filter_map(|id| id.as_string()) {
        let (records, _) = open(&id, &summary_keys()).await?;
        let name = stored::read_head(&records).map(|head| head.0);
        projects.push(ProjectSummary { id, name, binned: records.contains_key(BINNED_KEY) });
    }
    Ok(projects)
}

/// Moves a project to the bin, or back out of it.
pub async fn set_binned(project: &str, binned: bool) -> Result<(), StoreError> {
    let (_, lease) = open(project, &summary_keys()).await?;
    if lease.seen.is_none() {
        return Err(StoreError::Conflict);
    }
    let mut writes = Writes::default();
    if binned {
        writes.put(BINNED_KEY.to_owned(), Vec::new());
    } else {
        writes.clear(BINNED_KEY.to_owned()..HEAD_KEY.to_owned());
    }
    commit(&lease, &writes).await.map(drop)
}

/// Deletes a project for good, unless another tab has taken it back out of the bin.
pub async fn delete_binned(project: &str) -> Result<(), StoreError> {
    let (records, lease) = open(project, &summary_keys()).await?;
    if !records.contains_key(BINNED_KEY) {
        return Ok(());
    }
    guarded(&lease, async |transaction| {
        transaction.projects.delete(&project.into())?;
        transaction.records.delete(&key_range(project, &stored::all_keys())?).map(drop)
    })
    .await
}
