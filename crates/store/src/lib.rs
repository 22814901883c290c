//! Projects in IndexedDB, for the page and its worker.
//!
//! The `records` store maps `PROJECT/KEY` to the bytes that [`tagloom_formats::stored`] defines.
//! The `projects` store maps each project to a stamp that every write replaces. A write goes
//! through only if the stamp is the one that its [`Lease`] last saw, so no tab overwrites another.

#[macro_use]
extern crate tagloom_i18n;

mod database;
mod memory;
mod shelf;

use std::ops::Range;

use js_sys::{Array, Uint8Array};
use tagloom_doc::{Document, DocumentId, Labels};
use tagloom_engine::messages::{Lease, Source};
use tagloom_formats::stored::{self, Damage, Keepable, Kept, Opened, Records, Writes};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, IdbKeyRange};

use crate::database::{Mode, Transaction, result};
pub use crate::memory::make_room;
pub use crate::shelf::{ProjectSummary, delete_binned, projects, set_binned};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("{}", t!("cause-full"))]
    Full,
    #[error("{}", t!("cause-conflict"))]
    Conflict,
    #[error("{}", t!("cause-unavailable", detail = .0))]
    Unavailable(String),
    #[error(transparent)]
    Damaged(#[from] Damage),
}

impl From<JsValue> for StoreError {
    fn from(error: JsValue) -> Self {
        database::forget_connection();
        match error.dyn_ref::<DomException>().map(DomException::name) {
            Some(name) if name == "QuotaExceededError" => Self::Full,
            name => Self::Unavailable(name.unwrap_or_else(|| t!("cause-blocked"))),
        }
    }
}

/// A lease on a project that has never been stored. Ids sort by age.
pub fn new_lease() -> Lease {
    Lease {
        project: format!("{:011x}-{}", js_sys::Date::now() as u64, nonce()),
        writer: nonce(),
        seen: None,
    }
}

pub fn nonce() -> String {
    format!("{:013x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

/// Some of a project's records, and a lease on the state that they are from.
pub async fn open(project: &str, keys: &Range<String>) -> Result<(Records, Lease), StoreError> {
    let transaction = Transaction::begin(Mode::Read).await?;
    let range = key_range(project, keys)?;
    let stamp = transaction.projects.get(&project.into())?;
    let names = transaction.records.get_all_keys_with_key(&range)?;
    // Requests finish in order, so the others are done when the last one is.
    let values = Array::from(&result(&transaction.records.get_all_with_key(&range)?).await?);
    let records =
        Array::from(&names.result()?).into_iter().zip(values).filter_map(|(name, value)| {
            let bytes = value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
            Some((name.as_string()?.split_once('/')?.1.to_owned(), bytes))
        });
    let lease =
        Lease { project: project.to_owned(), writer: nonce(), seen: stamp.result()?.as_string() };
    Ok((records.collect(), lease))
}

/// Some of a project's records as the user sees them, with the writes that are not stored yet.
pub async fn read(source: &Source, keys: &Range<String>) -> Result<Records, StoreError> {
    let mut records = match source.lease.seen {
        Some(_) => open(&source.lease.project, keys).await?.0,
        None => Records::new(),
    };
    source.unsaved.overlay(keys, &mut records);
    Ok(records)
}

pub async fn read_document(
    source: &Source,
    id: DocumentId,
    labels: &Labels,
) -> Result<Opened<Document>, StoreError> {
    let records = read(source, &stored::document_keys(id, id)).await?;
    make_room(records.values().map(Vec::len).sum());
    Ok(stored::read_document(&records, id, labels)?)
}

/// A kept value, small or large.
pub async fn read_kept<T: Keepable>(source: &Source, name: &str) -> Result<Option<T>, StoreError> {
    Ok(Kept::from(read(source, &T::keys_of(name)).await?).read(name)?)
}

/// Whether another writer changed the project since the lease was taken.
pub async fn is_outdated(lease: &Lease) -> Result<bool, StoreError> {
    let stamp =
        Transaction::begin(Mode::Read).await?.projects.get(&lease.project.as_str().into())?;
    Ok(!lease.allows(result(&stamp).await?.as_string().as_deref()))
}

/// Makes all the writes or none, and gives the new stamp once they are on disk.
pub async fn commit(lease: &Lease, writes: &Writes) -> Result<String, StoreError> {
    guarded(lease, |transaction| send(transaction, lease, writes)).await
}

/// Stores several new projects, all or none.
pub async fn create_all(projects: &[(Lease, Writes)]) -> Result<(), StoreError> {
    let transaction = Transaction::begin(Mode::Write).await?;
    for (lease, writes) in projects {
        send(&transaction, lease, writes)?;
    }
    Ok(transaction.commit().await?)
}

fn send(transaction: &Transaction, lease: &Lease, writes: &Writes) -> Result<String, JsValue> {
    let stamp = format!("{}:{}", lease.writer, nonce());
    transaction.projects.put_with_key(&stamp.as_str().into(), &lease.project.as_str().into())?;
    for keys in writes.cleared() {
        transaction.records.delete(&key_range(&lease.project, keys)?)?;
    }
    for (key, bytes) in writes.records() {
        transaction
            .records
            .put_with_key(&Uint8Array::from(bytes), &full_key(&lease.project, key))?;
    }
    Ok(stamp)
}

/// The writes are sent before the stamp comes back, which keeps the time in which closing the
/// page could lose them short. A wrong stamp rolls them back.
async fn guarded<T>(
    lease: &Lease,
    write: impl FnOnce(&Transaction) -> Result<T, JsValue>,
) -> Result<T, StoreError> {
    let transaction = Transaction::begin(Mode::Write).await?;
    let stamp = transaction.projects.get(&lease.project.as_str().into())?;
    let written = write(&transaction)?;
    if !lease.allows(result(&stamp).await?.as_string().as_deref()) {
        return Err(StoreError::Conflict);
    }
    transaction.commit().await?;
    Ok(written)
}

fn full_key(project: &str, key: &str) -> JsValue {
    format!("{project}/{key}").into()
}

fn key_range(project: &str, keys: &Range<String>) -> Result<JsValue, JsValue> {
    let [start, end] = [&keys.start, &keys.end].map(|key| full_key(project, key));
    IdbKeyRange::bound_with_lower_open_and_upper_open(&start, &end, false, true).map(Into::into)
}
