//! What each of a user's actions does to a project: selection, labelling, boundaries and history.
//!
//! The page turns keys and gestures into calls on [`Editor`] and draws the result. Each call that
//! changes the project is one step of undo.

#[macro_use]
extern crate tagloom_i18n;

mod advice;
mod annotation;
mod boundaries;
mod bulk;
pub mod completion;
mod digits;
pub mod hints;
mod marking;
mod navigation;
mod organising;
mod selection;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::{
    Changes, Document, DocumentId, Edit, Entry, History, LabelId, Labels, Layer, NameError, Offset,
    PerLayer, Project, Sentence, SentenceAt, built_in,
};

pub use advice::Advice;
pub use annotation::Edge;
pub use navigation::Direction;
pub use selection::{Focus, Selection};

/// Where the user is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub document: DocumentId,
    pub sentence: usize,
    pub layer: Layer,
    #[serde(skip)]
    pub selection: Selection,
}

/// Why an action did nothing, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", t!("refusal-nothing-open"))]
    NothingOpen,
    #[error("{}", t!("refusal-no-span"))]
    NoSpan,
    #[error("{}", t!("refusal-no-entity-pair"))]
    NoEntityPair,
    #[error("{}", t!("refusal-not-inside-token"))]
    NotInsideToken,
    #[error("{}", t!("refusal-last-token"))]
    LastToken,
    #[error("{}", t!("refusal-first-token"))]
    FirstToken,
    #[error("{}", t!("refusal-last-sentence"))]
    LastSentence,
    #[error("{}", t!("refusal-too-long", count = boundaries::MAX_MERGED_TOKENS))]
    TooLong,
    #[error("{}", t!("refusal-no-suggestion"))]
    NoSuggestion,
    #[error("{}", t!("refusal-empty-name"))]
    EmptyName,
    #[error(transparent)]
    Name(#[from] NameError),
}

pub type Outcome<T = ()> = Result<T, Refusal>;

pub struct Editor {
    project: Project,
    history: History<Place>,
    place: Place,
    /// The label that a drag or a double click applies.
    armed: PerLayer<Option<LabelId>>,
    /// The sentence that the model would have the user do next.
    queued: Option<SentenceAt>,
}

impl Editor {
    pub fn new(project: Project, place: Place) -> Self {
        let mut editor = Self {
            project,
            history: History::default(),
            place,
            armed: PerLayer::default(),
            queued: None,
        };
        editor.settle();
        editor
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn labels(&self) -> &Arc<Labels> {
        self.project.labels()
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// The open document's entry. `None` in a project with no documents.
    pub fn entry(&self) -> Option<&Entry> {
        self.project.catalogue().get(&self.place.document).filter(|entry| !entry.details.binned)
    }

    /// The open document, once it is in memory.
    pub fn document(&self) -> Option<&Document> {
        self.entry().and(self.project.document(self.place.document))
    }

    /// The open sentence as the user sees it.
    pub fn sentence(&self) -> Outcome<Arc<Sentence>> {
        let document =
            self.document().filter(|document| self.place.sentence < document.sentences().len());
        Ok(document.ok_or(Refusal::NothingOpen)?.sentence(self.place.sentence, self.labels()))
    }

    /// Whether a label belongs in the open document, as another language's parts of speech do not.
    pub fn suits(&self, label: LabelId) -> bool {
        built_in::suits(label, self.entry().and_then(|entry| entry.details.language.as_deref()))
    }

    pub fn armed(&self) -> Option<LabelId> {
        self.armed[self.place.layer].and_then(|label| self.labels().resolve(label))
    }

    pub fn arm(&mut self, label: Option<LabelId>) {
        self.armed[self.place.layer] = label;
    }

    /// The documents to read from storage: the open one, then its neighbours, so that moving on
    /// never waits.
    pub fn wanted(&self) -> impl Iterator<Item = DocumentId> {
        self.nearby().into_iter().flatten().filter(|&id| self.project.document(id).is_none())
    }

    /// Takes in a document that was read from storage, and lets go of those no longer needed.
    pub fn load(&mut self, id: DocumentId, document: Document) {
        self.project.load(id, document);
        let nearby = self.nearby();
        self.project.unload_unless(|id| nearby.contains(&Some(id)) || self.history.needs(id));
        self.settle();
    }

    /// [`Self::relist`] after an import, whose labels get what keys can be spared.
    pub fn admit(&mut self, now: Project) {
        let known = self.labels().iter().count();
        self.relist(now);
        self.pass_on_idle_keys(known);
    }

    /// See [`Project::relist`].
    pub fn relist(&mut self, now: Project) {
        self.project.relist(now);
        self.settle();
    }

    /// See [`Project::refresh`]. Where sentences were cut anew, each place keeps to its text.
    pub fn refresh(&mut self, documents: Vec<(DocumentId, Document)>) {
        let new: BTreeMap<_, _> = documents.iter().map(|(id, document)| (*id, document)).collect();
        let moved = |place: &Place| {
            let old = self.project.document(place.document)?.sentences().get(place.sentence)?;
            let after_start = old.range().start() + Offset::new(1);
            new.get(&place.document)?.sentences_before(after_start).checked_sub(1)
        };
        for place in self.history.places_mut().chain([&mut self.place]) {
            place.sentence = moved(place).unwrap_or(place.sentence);
        }
        self.project.refresh(documents);
        self.settle();
    }

    /// What has to be saved since the last call.
    pub fn take_changes(&mut self) -> Changes {
        self.project.take_changes()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.place = self.history.undo(&mut self.project).unwrap_or(self.place);
        self.settle();
    }

    pub fn redo(&mut self) {
        self.place = self.history.redo(&mut self.project).unwrap_or(self.place);
        self.settle();
    }

    /// Whether the last action was too large to do at once, and waits for [`Self::go_on`].
    pub fn is_midway(&self) -> bool {
        self.history.is_midway()
    }

    pub fn go_on(&mut self) {
        self.place = self.history.go_on(&mut self.project).unwrap_or(self.place);
        self.settle();
    }

    /// Applies edits as one step of undo, and moves to `after`.
    fn perform(&mut self, edits: Vec<Edit>, after: Place) {
        self.history.perform(&mut self.project, edits, self.place, after);
        self.place = after;
        self.settle();
    }

    /// The edits that put some sentences in the place of others in the open document.
    fn rewrite(&self, replaced: Range<usize>, sentences: Vec<Sentence>) -> Vec<Edit> {
        let splices = self.document().map(|document| document.rewrite(replaced, sentences));
        splices
            .into_iter()
            .flatten()
            .map(|splice| Edit::Splice(self.place.document, splice))
            .collect()
    }

    /// Changes the open sentence, and where the user is, as one step.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Sentence, &mut Place, &str) -> Outcome,
    ) -> Outcome {
        let before = self.sentence()?;
        let mut sentence = Sentence::clone(&before);
        let mut after = self.place;
        change(&mut sentence, &mut after, self.document().ok_or(Refusal::NothingOpen)?.text())?;
        let index = self.place.sentence;
        let edits = if sentence == *before {
            Vec::new()
        } else {
            self.rewrite(index..index + 1, vec![sentence])
        };
        self.perform(edits, after);
        Ok(())
    }

    fn nearby(&self) -> [Option<DocumentId>; 4] {
        let open = self.entry().map(|_| self.place.document);
        let queued = self
            .queued
            .map(|at| at.document)
            .filter(|id| self.project.catalogue().contains_key(id));
        [open, self.neighbour(Direction::Forward), self.neighbour(Direction::Back), queued]
    }

    /// Moves a place that no longer exists to the nearest that does.
    fn settle(&mut self) {
        if self.entry().is_none()
            && let Some(document) =
                self.neighbour(Direction::Forward).or(self.neighbour(Direction::Back))
        {
            self.place = Place { document, layer: self.place.layer, ..Place::default() };
        }
        if let Some(last) =
            self.document().and_then(|document| document.sentences().len().checked_sub(1))
        {
            self.place.sentence = self.place.sentence.min(last);
        }
        if let Ok(sentence) = self.sentence() {
            self.place.selection = self.place.selection.within(&sentence);
        }
    }
}
