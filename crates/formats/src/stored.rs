//! A project as keyed records, in browser storage and in a project file alike.
//!
//! | Key | Holds |
//! |---|---|
//! | `head` | the name and the labels |
//! | `kept/KIND/NAME`, `bulk/KIND/NAME` | a small or a large [`Keepable`] value |
//! | `list/PAGE` | the catalogue entries of 128 documents |
//! | `doc/ID/text` | a document's text, written once |
//! | `doc/ID/BLOCK` | the sentences that start in one 4 KiB stretch of that text |
//!
//! Blocks go by text offset, not by sentence number, so splitting a sentence renumbers no block.

pub mod archive;
mod kept;
mod opening;
mod record;
mod stale;
mod writes;

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::ops::Range;
use std::sync::Arc;

use tagloom_doc::{Changes, Document, DocumentId, Entry, Labels, Offset, Project, Sentence};

pub use self::kept::{Keepable, Kept};
pub use self::opening::{Opened, Opening};
pub use self::record::{Cause, Damage, FORMAT_VERSION};
use self::record::{decode, encode};
pub use self::stale::{Block, Stale};
pub use self::writes::{Records, Writes};

pub const HEAD_KEY: &str = "head";
const PAGE_DOCUMENTS: u32 = 128;
const BLOCK_BYTES: u32 = 4096;

/// Every key that a project can have.
pub fn all_keys() -> Range<String> {
    String::new().."\u{ffff}".to_owned()
}

/// The keys that [`read_project`] and [`Kept::from_outline`] need. No document's key is among them.
pub fn outline_keys() -> Range<String> {
    HEAD_KEY.to_owned().."list0".to_owned()
}

/// The keys of the documents from `first` to `last`.
pub fn document_keys(first: DocumentId, last: DocumentId) -> Range<String> {
    // `0` is the character after `/`.
    format!("doc/{:08x}/", first.0)..format!("doc/{:08x}0", last.0)
}

/// The keys of just these documents, in a range for each run of them.
pub fn keys_of_documents(ids: &[DocumentId]) -> Vec<Range<String>> {
    let runs = ids.chunk_by(|a, b| a.0 + 1 == b.0);
    runs.map(|run| document_keys(run[0], run[run.len() - 1])).collect()
}

fn page_key(page: u32) -> String {
    format!("list/{page:08x}")
}

fn text_key(id: DocumentId) -> String {
    format!("doc/{:08x}/text", id.0)
}

fn block_key(id: DocumentId, block: u32) -> String {
    format!("doc/{:08x}/{block:05x}", id.0)
}

fn block_of(start: Offset) -> u32 {
    u32::from(start) / BLOCK_BYTES
}

/// A project's name and labels.
pub fn read_head(records: &Records) -> Result<(String, Labels), Damage> {
    let (name, labels): (String, Labels) = decode(HEAD_KEY, records.get(HEAD_KEY))?;
    if labels.is_sound() { Ok((name, labels)) } else { Err(Damage::corrupt(HEAD_KEY)) }
}

/// A project with no document in memory.
pub fn read_project(records: &Records) -> Result<Opened<Project>, Damage> {
    open_project(records).map(Opening::finish)
}

/// [`read_project`], a page of the catalogue at a time.
pub fn open_project(records: &Records) -> Result<Opening<'_, Project>, Damage> {
    let (name, labels) = read_head(records)?;
    Ok(Opening::new(Project::new(name, labels), pages(records), |project, key, bytes| {
        decode::<Vec<(DocumentId, Entry)>>(key, Some(bytes)).map(|page| project.list(page))
    }))
}

fn pages(records: &Records) -> btree_map::Range<'_, String, Vec<u8>> {
    records.range(page_key(0)..outline_keys().end)
}

/// A document, less the sentences of any block that cannot be read.
pub fn read_document(
    records: &Records,
    id: DocumentId,
    labels: &Labels,
) -> Result<Opened<Document>, Damage> {
    open_document(records, id, labels).map(Opening::finish)
}

/// [`read_document`], a block at a time.
pub fn open_document<'r>(
    records: &'r Records,
    id: DocumentId,
    labels: &'r Labels,
) -> Result<Opening<'r, Document>, Damage> {
    let key = text_key(id);
    let text: &str = decode(&key, records.get(&key))?;
    let blocks = records.range(block_key(id, 0)..key);
    Ok(Opening::new(Document::new(text, Vec::new()), blocks, move |document, key, bytes| {
        let previous = document.sentences().last().map(Arc::as_ref);
        read_block(key, bytes, previous, text, labels).map(|block| document.append(block))
    }))
}

fn read_block(
    key: &str,
    bytes: &Vec<u8>,
    previous: Option<&Sentence>,
    text: &str,
    labels: &Labels,
) -> Result<Vec<Sentence>, Damage> {
    let block: Vec<Sentence> = decode(key, Some(bytes))?;
    let is_sound = block.iter().all(|sentence| sentence.is_sound(text, labels))
        && previous
            .into_iter()
            .chain(&block)
            .is_sorted_by(|a, b| a.range().end() <= b.range().start());
    if is_sound { Ok(block) } else { Err(Damage::corrupt(key)) }
}

/// The records that some changes to a project touch, and no others.
pub fn write_changes(project: &Project, changes: &Changes) -> Writes {
    let mut writes = Writes::default();
    if changes.head {
        writes.put(HEAD_KEY.to_owned(), encode(&(project.name(), project.labels())));
    }
    for page in changes.entries.iter().map(|id| id.0 / PAGE_DOCUMENTS).collect::<BTreeSet<_>>() {
        let first = page * PAGE_DOCUMENTS;
        let entries: Vec<_> = project
            .catalogue()
            .range(DocumentId(first)..=DocumentId(first + (PAGE_DOCUMENTS - 1)))
            .collect();
        writes.put(page_key(page), encode(&entries));
    }
    let gone = changes.entries.iter().filter(|id| !project.catalogue().contains_key(id));
    keys_of_documents(&gone.copied().collect::<Vec<_>>())
        .into_iter()
        .for_each(|it| writes.clear(it));
    writes.extend(write_sentences(changes, |id| project.document(id)));
    writes
}

/// The blocks of sentences that some changes touch, as the given documents have them.
pub fn write_sentences<'d>(
    changes: &Changes,
    document: impl Fn(DocumentId) -> Option<&'d Document>,
) -> Writes {
    let mut writes = Writes::default();
    for (id, block) in
        changes.sentences.iter().map(|&(id, start)| (id, block_of(start))).collect::<BTreeSet<_>>()
    {
        if let Some(document) = document(id) {
            let [first, end] = [block, block + 1]
                .map(|block| document.sentences_before((block * BLOCK_BYTES).into()));
            writes.put(block_key(id, block), encode(&document.sentences()[first..end]));
        }
    }
    writes
}

/// Every record that can be made from what is in memory.
pub fn write_loaded(project: &Project) -> Writes {
    let entries = project.catalogue().keys().copied().collect();
    let mut writes = write_changes(project, &Changes { head: true, entries, ..Changes::default() });
    for &id in project.catalogue().keys() {
        if let Some(document) = project.document(id) {
            writes.clear(document_keys(id, id));
            put_document(&mut writes, id, document);
        }
    }
    writes
}

fn put_document(writes: &mut Writes, id: DocumentId, document: &Document) {
    writes.put(text_key(id), encode(document.text()));
    let block = |sentence: &Arc<Sentence>| block_of(sentence.range().start());
    for sentences in document.sentences().chunk_by(|a, b| block(a) == block(b)) {
        writes.put(block_key(id, block(&sentences[0])), encode(sentences));
    }
}

/// The records of a project with no documents.
pub fn write_new_project(name: String) -> Writes {
    write_changes(
        &Project::new(name, Labels::built_in()),
        &Changes { head: true, ..Changes::default() },
    )
}

/// Adds documents to a project that was read from `outline`, and gives the records to write.
/// `labels` are the project's own, with any that the documents added.
pub fn add_documents(
    project: &mut Project,
    outline: &Records,
    labels: Labels,
    documents: impl IntoIterator<Item = (tagloom_doc::Details, Document)>,
) -> Writes {
    let mut writes = Writes::default();
    let mut entries = BTreeMap::new();
    for ((details, document), id) in
        documents.into_iter().zip((first_free_id(project, outline)..).map(DocumentId))
    {
        put_document(&mut writes, id, &document);
        entries.insert(id, Entry::new(details, &document));
    }
    let changes =
        Changes { head: true, entries: entries.keys().copied().collect(), ..Changes::default() };
    project.admit(labels, entries);
    writes.extend(write_changes(project, &changes));
    writes
}

/// The id after every document's, those of a page that cannot be read included.
fn first_free_id(project: &Project, outline: &Records) -> u32 {
    let after_listed = project.catalogue().last_key_value().map_or(0, |(id, _)| id.0 + 1);
    let unreadable = pages(outline)
        .rfind(|(key, bytes)| decode::<Vec<(DocumentId, Entry)>>(key, Some(bytes)).is_err());
    let page =
        unreadable.and_then(|(key, _)| u32::from_str_radix(key.rsplit('/').next()?, 16).ok());
    after_listed.max(page.map_or(0, |page| page.saturating_add(1).saturating_mul(PAGE_DOCUMENTS)))
}
