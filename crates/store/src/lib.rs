//! Projects in IndexedDB, for the page and its worker.
//!
//! The `records` store maps `PROJECT/KEY` to the bytes that [`tagloom_formats::stored`] defines.
//! The `projects` store maps each project to a stamp that every write replaces. A write goes
//! through only if the stamp is the one that its [`Lease`] last saw, so no tab overwrites another.

#[macro_use]
extern crate tagloom_i18n;

mod database;
mod memory;
mod pace;
mod shelf;

use std::ops::Range;
use std::slice;

use js_sys::{Array, Uint8Array};
use tagloom_doc::{Document, DocumentId, Labels, Project};
use tagloom_engine::messages::{Lease, Source};
use tagloom_formats::stored::{self, Damage, Keepable, Kept, Opened, Opening, Records, Writes};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, IdbKeyRange, IdbRequest};

use crate::database::{Mode, Transaction, result};
pub use crate::memory::make_room;
pub use crate::pace::Pace;
pub use crate::shelf::{ProjectSummary, delete_binned, projects, set_binned};

/// How many documents are asked for at once.
const DOCUMENTS_AT_ONCE: usize = 100;
/// How many writes, or how many bytes of them, are sent before other events get a turn.
const WRITES_AT_ONCE: usize = 100;
const BYTES_AT_ONCE: usize = 2 << 20;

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
    open_ranges(project, slice::from_ref(keys)).await
}

async fn open_ranges(
    project: &str,
    ranges: &[Range<String>],
) -> Result<(Records, Lease), StoreError> {
    let transaction = Transaction::begin(Mode::Read).await?;
    let stamp = transaction.projects.get(&project.into())?;
    let mut requests = Vec::new();
    for keys in ranges {
        let (range, store) = (key_range(project, keys)?, &transaction.records);
        requests.push([store.get_all_keys_with_key(&range)?, store.get_all_with_key(&range)?]);
    }
    // Requests finish in order, so the others are done when the last one is.
    let mut pace = Pace::start();
    result(requests.last().map_or(&stamp, |[_, values]| values)).await?;

    let mut records = Vec::new();
    for [names, values] in requests {
        let values = Array::from(&values.result()?).into_iter();
        let values: Vec<_> = values.map(|it| it.dyn_into::<Uint8Array>().ok()).collect();
        make_room(values.iter().flatten().map(|it| it.length() as usize).sum());
        for (name, value) in Array::from(&names.result()?).into_iter().zip(values) {
            pace.keep().await;
            let key = name.as_string().and_then(|it| Some(it.split_once('/')?.1.to_owned()));
            records.extend(key.map(|key| (key, value.map(|it| it.to_vec()).unwrap_or_default())));
        }
    }
    let lease =
        Lease { project: project.to_owned(), writer: nonce(), seen: stamp.result()?.as_string() };
    Ok((records.into_iter().collect(), lease))
}

/// Some of a project's records as the user sees them, with the writes that are not stored yet.
pub async fn read(source: &Source, keys: &Range<String>) -> Result<Records, StoreError> {
    read_ranges(source, slice::from_ref(keys)).await
}

async fn read_ranges(source: &Source, ranges: &[Range<String>]) -> Result<Records, StoreError> {
    let mut records = match source.lease.seen {
        Some(_) => open_ranges(&source.lease.project, ranges).await?.0,
        None => Records::new(),
    };
    for keys in ranges.iter().filter(|_| !source.unsaved.is_empty()) {
        // Apart, since what is cleared of one range must not take back what was put in another.
        let mut own = records.extract_if(keys.clone(), |_, _| true).collect();
        source.unsaved.overlay(keys, &mut own);
        records.extend(own);
    }
    Ok(records)
}

/// [`stored::read_project`], with pauses for other events.
pub async fn read_project(outline: &Records) -> Result<Opened<Project>, StoreError> {
    Ok(finish(stored::open_project(outline)?, &mut Pace::start()).await)
}

pub async fn read_document(
    source: &Source,
    id: DocumentId,
    labels: &Labels,
) -> Result<Opened<Document>, StoreError> {
    Ok(read_documents(source, &[id], labels).await?.remove(0))
}

/// A document for each id. Ids that are in order are read quickest.
pub async fn read_documents(
    source: &Source,
    ids: &[DocumentId],
    labels: &Labels,
) -> Result<Vec<Opened<Document>>, StoreError> {
    let mut documents = Vec::new();
    for ids in ids.chunks(DOCUMENTS_AT_ONCE) {
        let ranges = stored::keys_of_documents(ids);
        let (mut pace, records) = (Pace::start(), read_ranges(source, &ranges).await?);
        for &id in ids {
            pace.keep().await;
            documents.push(finish(stored::open_document(&records, id, labels)?, &mut pace).await);
        }
    }
    Ok(documents)
}

async fn finish<T>(mut opening: Opening<'_, T>, pace: &mut Pace) -> Opened<T> {
    while opening.go_on() {
        pace.keep().await;
    }
    opening.finish()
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
    guarded(lease, async |transaction| send(transaction, lease, writes).await).await
}

/// Stores several new projects, all or none.
pub async fn create_all(projects: &[(Lease, Writes)]) -> Result<(), StoreError> {
    let transaction = Transaction::begin(Mode::Write).await?;
    for (lease, writes) in projects {
        send(&transaction, lease, writes).await?;
    }
    Ok(transaction.commit().await?)
}

/// Many writes go in batches. A timer would end the transaction, so the pause after each is a wait
/// for the batch before it, which also keeps storage busy.
async fn send(
    transaction: &Transaction,
    lease: &Lease,
    writes: &Writes,
) -> Result<String, JsValue> {
    let (project, store) = (&lease.project, &transaction.records);
    let stamp = format!("{}:{}", lease.writer, nonce());
    transaction.projects.put_with_key(&stamp.as_str().into(), &project.as_str().into())?;
    let deletes =
        writes.cleared().iter().map(|keys| Ok((store.delete(&key_range(project, keys)?)?, 0)));
    let puts = writes.records().map(|(key, bytes)| {
        Ok((store.put_with_key(&Uint8Array::from(bytes), &full_key(project, key))?, bytes.len()))
    });
    let (mut last_batch, mut count, mut bytes) = (None, 0, 0);
    for sent in deletes.chain(puts) {
        let sent: Result<(IdbRequest, usize), JsValue> = sent;
        let (request, size) = sent?;
        (count, bytes) = (count + 1, bytes + size);
        if count == WRITES_AT_ONCE || bytes >= BYTES_AT_ONCE {
            (count, bytes) = (0, 0);
            if let Some(earlier) = last_batch.replace(request) {
                result(&earlier).await?;
            }
        }
    }
    Ok(stamp)
}

/// The writes are sent before the stamp comes back, which keeps the time in which closing the
/// page could lose them short. A wrong stamp rolls them back.
async fn guarded<T>(
    lease: &Lease,
    write: impl AsyncFnOnce(&Transaction) -> Result<T, JsValue>,
) -> Result<T, StoreError> {
    let transaction = Transaction::begin(Mode::Write).await?;
    let stamp = transaction.projects.get(&lease.project.as_str().into())?;
    let written = write(&transaction).await?;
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
