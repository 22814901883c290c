//! Labelling many places, in any documents, as one step of undo.

use std::collections::BTreeMap;

use tagloom_doc::{Document, DocumentId, Edit, Mark, Sentence};

use crate::Editor;

impl Editor {
    /// Keeps a document in memory for an action that follows at once. Unlike [`Self::load`], it
    /// lets go of no other.
    pub fn hold(&mut self, id: DocumentId, document: Document) {
        self.project.load(id, document);
    }

    /// Applies marks in order, and says how many sentences changed. Those in documents that are
    /// not in memory are ignored.
    pub fn mark(&mut self, marks: &[Mark]) -> usize {
        let mut changed: BTreeMap<DocumentId, BTreeMap<usize, Sentence>> = BTreeMap::new();
        for mark in marks {
            let Some(document) = self.project.document(mark.document) else { continue };
            let Some(index) = document.sentences_before(mark.range.end()).checked_sub(1) else {
                continue;
            };
            let sentence = changed
                .entry(mark.document)
                .or_default()
                .entry(index)
                .or_insert_with(|| Sentence::clone(&document.sentence(index, self.labels())));
            mark.apply(sentence, document.text());
        }
        let (mut edits, mut count) = (Vec::new(), 0);
        for (id, mut sentences) in changed {
            let Some(document) = self.project.document(id) else { continue };
            sentences.retain(|&index, new| *new != *document.sentence(index, self.labels()));
            count += sentences.len();
            let splices = document.rewrite_each(sentences.into_iter().collect());
            edits.extend(splices.into_iter().map(|splice| Edit::Splice(id, splice)));
        }
        self.perform(edits, self.place);
        count
    }
}
