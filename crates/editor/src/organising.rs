//! Changes to labels, documents and the project itself.

use tagloom_doc::{Details, DocumentId, Edit, History, Label, LabelId, LabelKind};

use crate::{Editor, Outcome, Refusal};

impl Editor {
    pub fn add_label(&mut self, kind: LabelKind, name: &str) -> Outcome<LabelId> {
        let (id, edits) = self.project.add_label(kind, name)?;
        self.perform(edits, self.place);
        Ok(id)
    }

    pub fn change_label(&mut self, id: LabelId, label: Label) -> Outcome {
        self.perform(self.project.change_label(id, label)?, self.place);
        Ok(())
    }

    /// Merges a label into another, or deletes it, in every document.
    pub fn retire_label(&mut self, id: LabelId, merge_into: Option<LabelId>) {
        self.perform(vec![self.project.retire_label(id, merge_into)], self.place);
    }

    /// Records that some labels do not occur in the sentences confirmed before they were added.
    pub fn declare_absent_earlier(&mut self, labels: &[LabelId]) {
        let declare =
            |&id| Edit::SetLabel(id, Label { absent_earlier: true, ..self.labels()[id].clone() });
        self.perform(labels.iter().map(declare).collect(), self.place);
    }

    pub fn rename_project(&mut self, name: &str) -> Outcome {
        let name = checked(name)?;
        if name != self.project.name() {
            self.perform(vec![Edit::Rename(name)], self.place);
        }
        Ok(())
    }

    pub fn rename_document(&mut self, id: DocumentId, name: &str) -> Outcome {
        let name = checked(name)?;
        self.change_details(&[id], |details| details.name.clone_from(&name));
        Ok(())
    }

    pub fn classify(&mut self, ids: &[DocumentId], class: Option<LabelId>) {
        self.change_details(ids, |details| {
            (details.class, details.suggested_class) = (class, None)
        });
    }

    /// Gives those of some documents that have a suggested class that class.
    pub fn accept_classes(&mut self, ids: &[DocumentId]) {
        self.change_details(ids, |details| {
            details.class = details.suggested_class.take().or(details.class)
        });
    }

    /// Moves documents to the bin, or back out of it.
    pub fn set_binned(&mut self, ids: &[DocumentId], binned: bool) {
        self.change_details(ids, |details| details.binned = binned);
    }

    /// Deletes up to so many of the documents in the bin for good, and says which. History goes
    /// too, since it may lead back to them.
    pub fn empty_bin(&mut self, most: usize) -> Vec<DocumentId> {
        self.history = History::default();
        self.project.empty_bin(most)
    }

    fn change_details(&mut self, ids: &[DocumentId], change: impl Fn(&mut Details)) {
        let edits = ids.iter().filter_map(|&id| {
            let before = &self.project.catalogue().get(&id)?.details;
            let mut after = before.clone();
            change(&mut after);
            (after != *before).then_some(Edit::SetDetails(id, after))
        });
        self.perform(edits.collect(), self.place);
    }
}

fn checked(name: &str) -> Outcome<String> {
    Some(name.trim()).filter(|name| !name.is_empty()).map(str::to_owned).ok_or(Refusal::EmptyName)
}
