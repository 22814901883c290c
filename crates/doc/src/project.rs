//! A project: its labels, a catalogue of its documents, and those of them that are in memory.

mod catalogue;
mod label_edits;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

pub use self::catalogue::{Details, DocumentId, Entry, SentenceAt, Tally};
use crate::{Document, Label, LabelId, Labels, Offset, Sentence, Splice};

/// A change to a project that can be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Rename(String),
    SetLabel(LabelId, Label),
    SetDetails(DocumentId, Details),
    Splice(DocumentId, Splice),
}

/// What has to be saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The name or the labels.
    pub head: bool,
    pub entries: BTreeSet<DocumentId>,
    /// Where each sentence that came or went starts.
    pub sentences: BTreeSet<(DocumentId, Offset)>,
}

#[derive(Clone, Debug)]
pub struct Project {
    name: String,
    labels: Arc<Labels>,
    catalogue: BTreeMap<DocumentId, Entry>,
    /// The sum over documents that are not in the bin.
    total: Tally,
    loaded: BTreeMap<DocumentId, Document>,
    changes: Changes,
}

impl Project {
    pub fn new(name: String, labels: Labels) -> Self {
        Self {
            name,
            labels: Arc::new(labels),
            catalogue: BTreeMap::new(),
            total: Tally::default(),
            loaded: BTreeMap::new(),
            changes: Changes::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new `Arc` whenever a label changes, so its address tells whether to redraw.
    pub fn labels(&self) -> &Arc<Labels> {
        &self.labels
    }

    /// Every document, those in the bin too, oldest first.
    pub fn catalogue(&self) -> &BTreeMap<DocumentId, Entry> {
        &self.catalogue
    }

    /// The documents that are not in the bin.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (DocumentId, &Entry)> {
        self.catalogue
            .iter()
            .filter(|(_, entry)| !entry.details.binned)
            .map(|(&id, entry)| (id, entry))
    }

    pub fn total(&self) -> &Tally {
        &self.total
    }

    /// A document, if it is in memory.
    pub fn document(&self, id: DocumentId) -> Option<&Document> {
        self.loaded.get(&id)
    }

    /// The documents that are in memory.
    pub fn loaded(&self) -> impl Iterator<Item = (DocumentId, &Document)> {
        self.loaded.iter().map(|(&id, document)| (id, document))
    }

    /// Takes the labels and the catalogue of the same project as a job left it.
    pub fn relist(&mut self, Self { labels, catalogue, total, .. }: Self) {
        (self.labels, self.catalogue, self.total) = (labels, catalogue, total);
    }

    /// Takes in the documents that are in memory as a job left them.
    pub fn refresh(&mut self, documents: Vec<(DocumentId, Document)>) {
        let old = mem::take(&mut self.loaded);
        for (id, mut document) in documents {
            old.get(&id).into_iter().for_each(|old| document.reserve_spans(old.last_span()));
            self.loaded.insert(id, document);
        }
    }

    /// A sentence as it is stored, and its place in its document, if that is in memory.
    pub fn sentence_at(&self, at: SentenceAt) -> Option<(usize, &Arc<Sentence>)> {
        let document = self.document(at.document)?;
        let index = document.sentences_before(at.start);
        let sentence = document.sentences().get(index)?;
        (sentence.range().start() == at.start).then_some((index, sentence))
    }

    /// Lists stored documents. `labels` are the project's own, with any that the documents added.
    pub fn admit(
        &mut self,
        labels: Labels,
        entries: impl IntoIterator<Item = (DocumentId, Entry)>,
    ) {
        self.labels = Arc::new(labels);
        self.list(entries);
    }

    /// Lists stored documents that have no new labels.
    pub fn list(&mut self, entries: impl IntoIterator<Item = (DocumentId, Entry)>) {
        for (id, entry) in entries {
            if !entry.details.binned {
                self.total.add(&entry.tally);
            }
            self.catalogue.insert(id, entry);
        }
    }

    /// Forgets up to so many of the documents in the bin, and says which. This cannot be undone.
    pub fn empty_bin(&mut self, most: usize) -> Vec<DocumentId> {
        let binned = self.catalogue.extract_if(.., |_, entry| entry.details.binned);
        let binned: Vec<_> = binned.take(most).map(|(id, _)| id).collect();
        self.loaded.retain(|id, _| self.catalogue.contains_key(id));
        self.changes.entries.extend(&binned);
        binned
    }

    /// Keeps a listed document in memory, unless it is there already.
    pub fn load(&mut self, id: DocumentId, document: Document) {
        self.loaded.entry(id).or_insert(document);
    }

    pub fn unload_unless(&mut self, keep: impl Fn(DocumentId) -> bool) {
        self.loaded.retain(|&id, _| keep(id));
    }

    /// Applies edits in order, and returns the edits that undo them.
    ///
    /// # Panics
    /// If an edit names a document that is not listed, or splices one that is not in memory.
    pub fn apply(&mut self, edits: Vec<Edit>) -> Vec<Edit> {
        let mut inverses: Vec<_> =
            edits.into_iter().filter_map(|edit| self.apply_one(edit)).collect();
        inverses.reverse();
        inverses
    }

    /// What changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        mem::take(&mut self.changes)
    }

    fn apply_one(&mut self, edit: Edit) -> Option<Edit> {
        Some(match edit {
            Edit::Rename(name) => {
                self.changes.head = true;
                Edit::Rename(mem::replace(&mut self.name, name))
            }
            Edit::SetLabel(id, label) => {
                self.changes.head = true;
                Edit::SetLabel(id, Arc::make_mut(&mut self.labels).replace(id, label))
            }
            Edit::SetDetails(id, details) => Edit::SetDetails(
                id,
                self.update_entry(id, |entry| mem::replace(&mut entry.details, details)),
            ),
            Edit::Splice(id, splice) => {
                let document = self.loaded.get_mut(&id).expect("an edited document is in memory");
                let inverse = document.apply(splice)?;
                let (came, went) = (
                    &document.sentences()[document.starting_in(inverse.range)],
                    &inverse.sentences,
                );
                self.changes
                    .sentences
                    .extend(came.iter().chain(went).map(|sentence| (id, sentence.range().start())));
                let (came, went) = (Tally::of(came), Tally::of(went));
                self.update_entry(id, |entry| {
                    entry.tally.add(&came);
                    entry.tally.subtract(&went);
                });
                Edit::Splice(id, inverse)
            }
        })
    }

    fn update_entry<T>(&mut self, id: DocumentId, update: impl FnOnce(&mut Entry) -> T) -> T {
        let entry = self.catalogue.get_mut(&id).expect("an edited document is listed");
        if !entry.details.binned {
            self.total.subtract(&entry.tally);
        }
        let result = update(entry);
        if !entry.details.binned {
            self.total.add(&entry.tally);
        }
        self.changes.entries.insert(id);
        result
    }
}
