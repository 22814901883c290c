//! Undo and redo. A large step is applied a part at a time, so that the page can pause between.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use crate::{DocumentId, Edit, Project};

const MAX_STEPS: usize = 10_000;
/// How many edits make a part, which takes about a millisecond.
pub const PART_EDITS: usize = 128;

/// The edits that undo or redo one action, and where the user was on either side of it.
struct Step<Place> {
    edits: Vec<Edit>,
    before: Place,
    after: Place,
}

/// Gives the edits of a part, by its number, for the project as the earlier parts left it.
type Part = Box<dyn FnMut(&Project, usize) -> Vec<Edit>>;

enum Kind {
    New,
    Undo,
    Redo,
}

struct Midway<Place> {
    /// It has the inverses so far, in the order that their edits were applied.
    step: Step<Place>,
    kind: Kind,
    left: Range<usize>,
    part: Part,
}

/// A project's history. `Place` is whatever the editor needs to go back to, such as a selection.
///
/// Performing, undoing and redoing apply a step's first part, and [`Self::go_on`] each of the rest.
pub struct History<Place> {
    done: VecDeque<Step<Place>>,
    undone: Vec<Step<Place>>,
    midway: Option<Midway<Place>>,
    spliced: BTreeSet<DocumentId>,
}

impl<Place> Default for History<Place> {
    fn default() -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), midway: None, spliced: BTreeSet::new() }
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
        self.perform_parts(project, in_parts(edits), before, after);
    }

    /// [`Self::perform`] for edits that are made only when their part's turn comes.
    pub fn perform_parts(
        &mut self,
        project: &mut Project,
        parts: (usize, Part),
        before: Place,
        after: Place,
    ) {
        self.finish(project);
        self.start(project, parts, [before, after], Kind::New);
    }

    /// Undoes the last step, and says where the user was before it.
    pub fn undo(&mut self, project: &mut Project) -> Option<Place> {
        self.finish(project);
        let Step { edits, before, after } = self.done.pop_back()?;
        self.start(project, in_parts(edits), [before.clone(), after], Kind::Undo);
        Some(before)
    }

    /// Redoes the last undone step, and says where the user was after it.
    pub fn redo(&mut self, project: &mut Project) -> Option<Place> {
        self.finish(project);
        let Step { edits, before, after } = self.undone.pop()?;
        self.start(project, in_parts(edits), [before, after.clone()], Kind::Redo);
        Some(after)
    }

    pub fn is_midway(&self) -> bool {
        self.midway.is_some()
    }

    /// Applies the next part of a step. After the last, it says where the step leaves the user.
    pub fn go_on(&mut self, project: &mut Project) -> Option<Place> {
        let Midway { step, left, part, .. } = self.midway.as_mut()?;
        let edits = left.next().map(|number| part(project, number)).unwrap_or_default();
        for edit in &edits {
            if let Edit::Splice(id, _) = edit {
                self.spliced.insert(*id);
            }
        }
        step.edits.extend(project.apply(edits).into_iter().rev());

        let Midway { mut step, kind, .. } = self.midway.take_if(|it| it.left.is_empty())?;
        step.edits.reverse();
        let place = if matches!(kind, Kind::Undo) { &step.before } else { &step.after }.clone();
        match kind {
            _ if step.edits.is_empty() => {}
            Kind::Undo => self.undone.push(step),
            Kind::Redo => self.done.push_back(step),
            Kind::New => {
                self.done.drain(..self.done.len().saturating_sub(MAX_STEPS - 1));
                self.done.push_back(step);
                self.undone.clear();
            }
        }
        Some(place)
    }

    fn start(
        &mut self,
        project: &mut Project,
        (count, part): (usize, Part),
        [before, after]: [Place; 2],
        kind: Kind,
    ) {
        let step = Step { edits: Vec::new(), before, after };
        self.midway = Some(Midway { step, kind, left: 0..count, part });
        self.go_on(project);
    }

    fn finish(&mut self, project: &mut Project) {
        while self.is_midway() {
            self.go_on(project);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Where the user was on either side of each step.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let steps = self.done.iter_mut().chain(&mut self.undone);
        steps.flat_map(|step| [&mut step.before, &mut step.after])
    }

    /// Whether a document has to stay in memory for its edits to be finished or undone.
    pub fn needs(&self, id: DocumentId) -> bool {
        self.is_midway() || self.spliced.contains(&id)
    }
}

fn in_parts(edits: Vec<Edit>) -> (usize, Part) {
    let (count, mut edits) = (edits.len().div_ceil(PART_EDITS), edits.into_iter());
    (count, Box::new(move |_, _| edits.by_ref().take(PART_EDITS).collect()))
}
