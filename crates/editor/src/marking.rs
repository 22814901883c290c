//! Labelling many places, in any documents, as one step of undo.

use std::collections::BTreeMap;

use tagloom_doc::{Document, DocumentId, Edit, Mark, PART_EDITS, Project, Sentence};

use crate::Editor;

impl Editor {
    /// Keeps a document in memory for an action that follows at once. Unlike [`Self::load`], it
    /// lets go of no other.
    pub fn hold(&mut self, id: DocumentId, document: Document) {
        self.project.load(id, document);
    }

    /// Applies each sentence's marks in order. `changed` hears how many sentences each part of the
    /// step changes. Marks in documents that are not in memory are ignored.
    pub fn mark(&mut self, marks: &[Mark], changed: impl Fn(usize) + 'static) {
        let placed = marks.iter().filter_map(|&mark| {
            let document = self.project.document(mark.document)?;
            Some((
                (mark.document, document.sentences_before(mark.range.end()).checked_sub(1)?),
                mark,
            ))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|&(sentence, _)| sentence);
        let count = placed.chunk_by(|a, b| a.0 == b.0).count().div_ceil(PART_EDITS);
        let mut done = 0;
        let part = move |project: &Project, _| {
            let mut new = BTreeMap::<DocumentId, Vec<(usize, Sentence)>>::new();
            let document = |id| project.document(id).expect("the history keeps it in memory");
            for marks in placed[done..].chunk_by(|a, b| a.0 == b.0).take(PART_EDITS) {
                done += marks.len();
                let (id, index) = marks[0].0;
                let before = document(id).sentence(index, project.labels());
                let mut after = Sentence::clone(&before);
                marks.iter().for_each(|(_, mark)| mark.apply(&mut after, document(id).text()));
                new.entry(id).or_default().extend((after != *before).then_some((index, after)));
            }
            changed(new.values().map(Vec::len).sum());
            let edits = new.into_iter().flat_map(|(id, sentences)| {
                document(id).rewrite_each(sentences).into_iter().map(move |it| Edit::Splice(id, it))
            });
            edits.collect()
        };
        self.history.perform_parts(
            &mut self.project,
            (count, Box::new(part)),
            self.place,
            self.place,
        );
        self.settle();
    }
}
