//! The edits that add and change labels.

use std::sync::Arc;

use super::{Edit, Project};
use crate::{Label, LabelId, LabelKind, NameError, Standing, built_in};

impl Project {
    /// The id of a new label, and the edits that bring it into use. If every key is taken, it gets
    /// the last one that a built-in label has: a label of the user's own is about to be used.
    pub fn add_label(
        &mut self,
        kind: LabelKind,
        name: &str,
    ) -> Result<(LabelId, Vec<Edit>), NameError> {
        let mut label = self.labels.draft(kind, &self.labels.checked_name(kind, name, None)?);
        let built_in_keys = self.labels.active(kind).filter(|&(id, _)| built_in::contains(id));
        label.key = label.key.or(built_in_keys.filter_map(|(_, label)| label.key).max());
        label.hue = self.labels.loneliest_hue(kind).unwrap_or(label.hue);
        // It is born deleted, so that undoing its addition frees no id for another label to take.
        let id = Arc::make_mut(&mut self.labels)
            .push(Label { standing: Standing::Deleted, ..label.clone() });
        self.changes.head = true;
        Ok((id, self.change_label(id, label)?))
    }

    /// The edits that change a label. Another label that has its new key loses it.
    pub fn change_label(&self, id: LabelId, mut label: Label) -> Result<Vec<Edit>, NameError> {
        if label.name != self.labels.name(id) {
            label.name = self.labels.checked_name(label.kind, &label.name, Some(id))?;
        }
        let holder = label
            .key
            .and_then(|key| self.labels.with_key(label.kind, key))
            .filter(|&other| other != id);
        let freed = holder
            .map(|other| Edit::SetLabel(other, Label { key: None, ..self.labels[other].clone() }));
        let changed = (label != self.labels[id]).then_some(Edit::SetLabel(id, label));
        Ok(freed.into_iter().chain(changed).collect())
    }

    /// The edit that merges a label into another, or deletes it with its annotations.
    pub fn retire_label(&self, id: LabelId, merge_into: Option<LabelId>) -> Edit {
        let standing = merge_into.map_or(Standing::Deleted, Standing::MergedInto);
        Edit::SetLabel(id, Label { standing, ..self.labels[id].clone() })
    }
}
