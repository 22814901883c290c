//! Undo and redo.

use std::collections::{BTreeSet, VecDeque};

use crate::{DocumentId, Edit, Project};

const MAX_STEPS: usize = 10_000;

/// The edits that undo or redo one action, and where the user was on either side of it.
#[derive(Clone, Debug)]
struct Step<Place> {
    edits: Vec<Edit>,
    before: Place,
    after: Place,
}

/// A project's history. `Place` is whatever the editor needs to go back to, such as a selection.
#[derive(Clone, Debug)]
pub struct History<Place> {
    done: VecDeque<Step<Place>>,
    undone: Vec<Step<Place>>,
    spliced: BTreeSet<DocumentId>,
}

impl<Place> Default for History<Place> {
    fn default() -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), spliced: BTreeSet::new() }
    }
}

impl<Place: Clone> History<Place> {
    /// Applies edits as one step. No edits make no step.
    pub fn perform(
        &mut self,
        project: &mut Project,
        edits: Vec<Edit>,
        before: Place,
        after: Place,
    ) {
        if edits.is_empty() {
            return;
        }
        for edit in &edits {
            if let Edit::Splice(id, _) = edit {
                self.spliced.insert(*id);
            }
        }
        if self.done.len() == MAX_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(Step { edits: project.apply(edits), before, after });
        self.undone.clear();
    }

    /// Undoes the last step, and says where the user was before it.
    pub fn undo(&mut self, project: &mut Project) -> Option<Place> {
        let step = self.done.pop_back()?;
        let place = step.before.clone();
        self.undone.push(Step { edits: project.apply(step.edits), ..step });
        Some(place)
    }

    /// Redoes the last undone step, and says where the user was after it.
    pub fn redo(&mut self, project: &mut Project) -> Option<Place> {
        let step = self.undone.pop()?;
        let place = step.after.clone();
        self.done.push_back(Step { edits: project.apply(step.edits), ..step });
        Some(place)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether a document has to stay in memory for its edits to be undone.
    pub fn needs(&self, id: DocumentId) -> bool {
        self.spliced.contains(&id)
    }
}
