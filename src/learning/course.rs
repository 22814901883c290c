//! What one layer's model has been told, and so what to ask it next.

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use tagloom_doc::{Changes, Labels, Layer, Project, Sentence, SentenceAt};
use tagloom_editor::Editor;
use tagloom_engine::live::{Choose, Consult, Curve, Passage};
use tagloom_engine::messages::Progress;

use crate::annotate::Mode;
use crate::app::State;

/// Past this many changes at once, the worker reads them from storage and the page does not.
const MOST_CHANGES: usize = 200;
/// Moving about asks for more once one of this many sentences ahead has had no advice.
const NEAR: usize = 12;

#[derive(Default)]
pub(super) struct Course {
    /// The labels and the count of confirmed sentences that it was last sent.
    told: Option<(Arc<Labels>, u32)>,
    changed: BTreeSet<SentenceAt>,
    /// The sentences that have had the advice of the model as it is now.
    pub advised: BTreeSet<SentenceAt>,
    /// The open sentence and the queued one when it was last asked to choose.
    pub chosen_for: Option<(SentenceAt, Option<SentenceAt>)>,
    pub wants_file: bool,
    pub curve: Option<Rc<Curve>>,
    pub progress: Option<Progress>,
    /// It is not asked again until the user confirms something, or says so.
    pub failure: Option<String>,
}

impl Course {
    pub fn note(&mut self, project: &Project, changes: &Changes, layer: Layer, before: u32) {
        let is_count_new = project.total().confirmed[layer] != before;
        self.failure.take_if(|_| is_count_new);
        for &(document, start) in &changes.sentences {
            let at = SentenceAt { document, start };
            let matters = |(_, now): (_, &Arc<Sentence>)| now.status[layer].is_confirmed();
            if self.told.is_some()
                && self.changed.len() <= MOST_CHANGES
                && (is_count_new || project.sentence_at(at).is_none_or(matters))
            {
                self.changed.insert(at);
            }
        }
    }

    pub fn fail(&mut self, why: String) {
        *self = Self { failure: Some(why), curve: self.curve.take(), ..Self::default() };
    }
}

pub(super) struct Question {
    pub request: Consult,
    /// The wanted sentences as they were when it was asked.
    pub seen: Vec<(SentenceAt, Arc<Sentence>)>,
}

impl Question {
    /// What to ask now, if anything. It then counts as asked.
    pub fn due(state: &mut State) -> Option<Self> {
        let (editor, learning) = (&state.session.editor, &mut state.session.learning);
        let (project, layer, open) = (editor.project(), editor.place().layer, editor.open_at()?);
        let (course, confirmed) = (&mut learning.courses[layer], project.total().confirmed[layer]);
        let is_useful_first = state.settings.useful_first;
        // Until something is confirmed, the built-in suggestions stand.
        let is_needed = confirmed > 0 || course.told.is_some() || is_useful_first;
        let is_busy =
            state.is_consulting || state.task.is_some() || matches!(state.mode, Mode::Drag(_));
        if !is_needed || is_busy || course.failure.is_some() || layer == Layer::Relation {
            return None;
        }

        let told = course.told.as_ref();
        let has_labels = told.is_some_and(|told| Arc::ptr_eq(&told.0, project.labels()));
        // Corrections to a confirmed sentence are sent together, once the user leaves it.
        let has_left_changes = course.changed.iter().any(|&at| at != open);
        let is_stale =
            !has_labels || told.is_some_and(|told| told.1 != confirmed) || has_left_changes;
        if is_stale {
            course.advised.clear();
        }
        let ahead = if learning.has_acted && (confirmed > 0 || told.is_some_and(|told| told.1 > 0))
        {
            editor.ahead()
        } else {
            Vec::new()
        };
        let near =
            ahead.iter().take(NEAR).copied().chain(editor.queued().filter(|at| ahead.contains(at)));
        let lacks_advice = near.into_iter().any(|at| !course.advised.contains(&at));
        let is_queued_loading =
            editor.queued().is_some_and(|at| editor.wanted().any(|id| id == at.document));
        let needs_choice = is_useful_first
            && editor.queued_place().is_none()
            && !is_queued_loading
            && course.chosen_for != Some((open, editor.queued()));
        if !(is_stale || lacks_advice || needs_choice || course.wants_file) {
            return None;
        }

        let mut changed = mem::take(&mut course.changed);
        if !changed.is_empty() {
            course.advised.clear();
        }
        if told.is_none() && confirmed as usize <= MOST_CHANGES {
            // If these are all, the worker need not read a long document for a few sentences.
            changed = confirmed_in_memory(project, layer).collect();
        }
        let changed = ((told.is_some() || !changed.is_empty()) && changed.len() <= MOST_CHANGES)
            .then(|| {
                let now = |at| (at, passage(editor, at).filter(|it| it.confirmed.is_some()));
                changed.into_iter().map(now).collect()
            });
        let fresh = ahead.into_iter().filter(|&at| course.advised.insert(at));
        let seen: Vec<_> =
            fresh.filter_map(|at| Some((at, Arc::clone(project.sentence_at(at)?.1)))).collect();
        let choose = passage(editor, open).filter(|_| needs_choice).map(|passage| {
            course.chosen_for = Some((open, editor.queued()));
            let remaining =
                project.total().sentences.saturating_sub(project.total().skipped + confirmed);
            Choose { open: passage, documents: project.catalogue().len(), remaining }
        });
        course.told = Some((Arc::clone(project.labels()), confirmed));
        let download = mem::take(&mut course.wants_file);
        state.is_consulting = true;
        let request = Consult {
            source: state.session.source(),
            layer,
            labels: (!has_labels).then(|| Labels::clone(project.labels())),
            confirmed,
            changed,
            wanted: seen.iter().filter_map(|&(at, _)| passage(editor, at)).collect(),
            choose,
            download,
        };
        Some(Self { request, seen })
    }
}

fn confirmed_in_memory(project: &Project, layer: Layer) -> impl Iterator<Item = SentenceAt> {
    project.loaded().flat_map(move |(document, loaded)| {
        let confirmed = loaded.sentences().iter().filter(move |it| it.status[layer].is_confirmed());
        confirmed.map(move |it| SentenceAt { document, start: it.range().start() })
    })
}

/// A sentence's open layer, unless it is gone or in the bin.
fn passage(editor: &Editor, at: SentenceAt) -> Option<Passage> {
    let project = editor.project();
    let details = &project.catalogue().get(&at.document).filter(|it| !it.details.binned)?.details;
    let source = (at.document, details, project.document(at.document)?);
    Some(Passage::new(source, project.sentence_at(at)?.0, project.labels(), editor.place().layer))
}
