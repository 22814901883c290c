//! The open project, and reading its documents as the editor comes to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use tagloom_doc::{DocumentId, Labels, Layer, Project};
use tagloom_editor::{Advice, Editor, Outcome, Place};
use tagloom_engine::messages::{Lease, Progress, Source};
use tagloom_formats::stored::{self, Damage, Kept, Opened, Writes};
use tagloom_store::{Pace, StoreError};

use super::saving::{SaveState, Saver};
use super::settings;
use crate::app::App;
use crate::explore::Exploring;
use crate::learning::Learning;
use crate::review::Desk;

pub struct Session {
    pub editor: Editor,
    pub saver: Saver,
    pub exploring: Exploring,
    pub learning: Learning,
    pub desk: Desk,
    /// The small values that the project keeps. `App::keep` changes them.
    pub kept: Kept,
    pub models: crate::models::Desk,
    /// The records that could not be read, by key. Nothing writes over them.
    pub damage: BTreeMap<String, Damage>,
    /// The documents that could not be opened, and why.
    pub unreadable: BTreeMap<DocumentId, String>,
    loading: BTreeSet<DocumentId>,
    /// Changes whenever the project's words may have.
    pub words_revision: String,
    /// Changes whenever the project's documents or labels have.
    pub revision: String,
    /// The documents are being rewritten, so an edit now would be of what is out of date.
    pub is_held: bool,
    /// What the parts so far of a large action have changed. It is saved whole or not at all.
    midway: Writes,
    /// The revision that the last job made, and the file that takes it back.
    pub(super) last_job: Option<(String, web_sys::File)>,
}

impl Session {
    /// A project that is not stored until something is put in it.
    pub fn fresh(name: Option<String>) -> Self {
        let name = name.unwrap_or_else(|| t!("storage-unnamed-project"));
        let project = Project::new(name.clone(), Labels::built_in());
        let saver = Saver::fresh(tagloom_store::new_lease(), stored::write_new_project(name));
        Self::new(Opened { value: project, damage: Vec::new() }, saver, Place::default())
    }

    pub(super) fn stored(mut project: Opened<Project>, kept: Kept, lease: Lease) -> Self {
        let place = settings::place(&lease.project);
        project.damage.extend(kept.damage());
        Self { kept, ..Self::new(project, Saver::stored(lease), place) }
    }

    fn new(project: Opened<Project>, saver: Saver, place: Place) -> Self {
        Self {
            editor: Editor::new(project.value, place),
            saver,
            exploring: Exploring::default(),
            learning: Learning::default(),
            desk: Desk::default(),
            kept: Kept::default(),
            models: Default::default(),
            damage: project.damage.into_iter().map(|damage| (damage.key.clone(), damage)).collect(),
            unreadable: BTreeMap::new(),
            loading: BTreeSet::new(),
            words_revision: tagloom_store::nonce(),
            revision: tagloom_store::nonce(),
            is_held: false,
            midway: Writes::default(),
            last_job: None,
        }
    }

    pub fn id(&self) -> &str {
        &self.saver.lease.project
    }

    /// The file that takes back the last job, while nothing has changed since.
    pub fn job_to_undo(&self) -> Option<&web_sys::File> {
        self.last_job.as_ref().filter(|job| job.0 == self.revision).map(|job| &job.1)
    }

    pub fn source(&self) -> Source {
        Source { lease: self.saver.lease.clone(), unsaved: self.saver.unsaved() }
    }

    /// Runs an action and queues the records that it changed.
    pub fn edit<T>(&mut self, action: impl FnOnce(&mut Editor) -> Outcome<T>) -> Result<T, String> {
        self.check_current()?;
        if self.is_held {
            return Err(t!("storage-busy"));
        }
        self.act(action)?.map_err(|refusal| refusal.to_string())
    }

    /// Runs an action, or a part of a large one.
    pub(super) fn act<T>(&mut self, action: impl FnOnce(&mut Editor) -> T) -> Result<T, String> {
        let bookmark = |editor: &Editor| Place { selection: Default::default(), ..editor.place() };
        let (place, tokens) = (bookmark(&self.editor), self.editor.project().total().tokens);
        let confirmed = self.editor.project().total().confirmed;
        let outcome = action(&mut self.editor);
        let changes = self.editor.take_changes();
        self.learning.note(self.editor.project(), &changes, confirmed);
        self.midway.extend(stored::write_changes(self.editor.project(), &changes));
        if self.editor.project().total().tokens != tokens {
            self.words_revision = tagloom_store::nonce();
        }
        if bookmark(&self.editor) != place {
            settings::remember_place(self.id(), self.editor.place());
        }
        if self.editor.is_midway() {
            return Ok(outcome);
        }
        let writes = std::mem::take(&mut self.midway);
        if let Err(refusal) = self.check_undamaged(&writes) {
            self.editor.undo();
            while self.editor.is_midway() {
                self.editor.go_on();
            }
            self.editor.take_changes();
            return Err(refusal);
        }
        self.queue_edit(writes);
        Ok(outcome)
    }

    fn queue_edit(&mut self, writes: Writes) {
        if !writes.is_empty() {
            self.revision = tagloom_store::nonce();
            self.saver.queue(writes);
        }
    }

    /// Puts in the live model's suggestions. They are no action of the user's, and no step of undo.
    pub fn advise(&mut self, layer: Layer, advice: &[Advice]) {
        // They wait for the next edit where they would keep a job from being undone.
        if self.check_current().is_ok() && !self.is_held && self.job_to_undo().is_none() {
            self.editor.take_advice(layer, advice);
            let changes = self.editor.take_changes();
            self.queue_edit(stored::write_changes(self.editor.project(), &changes));
        }
    }

    pub(super) fn note_damage(&mut self, damage: Vec<Damage>) {
        self.damage.extend(damage.into_iter().map(|damage| (damage.key.clone(), damage)));
    }

    /// Queues changes to the kept values.
    pub(super) fn keep(&mut self, writes: Writes) -> Result<(), String> {
        self.check_current()?;
        self.check_undamaged(&writes)?;
        self.kept.update(&writes);
        self.saver.queue(writes);
        Ok(())
    }

    fn check_current(&self) -> Result<(), String> {
        if self.saver.state == SaveState::Outdated {
            return Err(t!("storage-reloading"));
        }
        Ok(())
    }

    fn check_undamaged(&self, writes: &Writes) -> Result<(), String> {
        if writes.records().any(|(key, _)| self.damage.contains_key(key)) {
            return Err(t!("storage-would-overwrite"));
        }
        Ok(())
    }
}

impl App {
    pub fn after_edit(&self) {
        if self.state().editor().is_midway() {
            return self.finish_in_slices();
        }
        if self.state().session.saver.has_unsent() {
            self.change_settings(|settings| settings.edits_at_risk += 1);
            self.save();
        }
        self.load_documents();
    }

    /// Does the rest of a large action. If that takes more than a moment, it goes on behind a
    /// dialog until it is saved, since until then each further edit would write all of it again.
    fn finish_in_slices(&self) {
        self.update_quietly(|state| state.session.is_held = true);
        self.spawn(async |app| {
            let (mut pace, mut is_long, mut outcome) = (Pace::start(), false, Ok(()));
            let mut notice = None;
            while app.state().editor().is_midway() {
                if pace.is_due() && !std::mem::replace(&mut is_long, true) {
                    // The action's message and its Undo would time out behind the dialog.
                    notice = app.update_quietly(|state| state.notice.take());
                    app.show_wait(Some(t!("storage-changing")));
                }
                pace.keep().await;
                outcome = app.update_quietly(|state| state.session.act(Editor::go_on));
            }
            pace.keep().await;
            app.after_edit();
            if is_long {
                app.finish_saving().await;
                app.show_wait(None);
            }
            app.update(|state| state.session.is_held = false);
            notice.into_iter().for_each(|notice| app.notify(notice));
            outcome
        });
    }

    /// Shows or takes away the dialog of work whose progress is not known.
    pub(super) fn show_wait(&self, step: Option<String>) {
        self.update(|state| state.task = step.map(|step| Progress { step, fraction: None }));
    }

    /// Changes the session that a lease belongs to, if it is still the open one.
    pub(super) fn update_session(&self, lease: &Lease, change: impl FnOnce(&mut Session)) {
        self.update(|state| {
            if state.session.saver.lease.writer == lease.writer {
                change(&mut state.session);
            }
        });
    }

    pub fn load_documents(&self) {
        let is_new = |session: &Session, id| {
            !session.loading.contains(&id) && !session.unreadable.contains_key(&id)
        };
        let wanted: Vec<_> = self
            .state()
            .editor()
            .wanted()
            .filter(|&id| is_new(&self.state().session, id))
            .collect();
        for id in wanted {
            let (source, labels) = self.update(|state| {
                state.session.loading.insert(id);
                (state.session.source(), Arc::clone(state.editor().labels()))
            });
            self.spawn(async move |app| {
                let read = tagloom_store::read_document(&source, id, &labels).await;
                app.update_session(&source.lease, |session| {
                    session.loading.remove(&id);
                    match read {
                        Ok(Opened { value, damage }) => {
                            session.note_damage(damage);
                            session.editor.load(id, value);
                        }
                        Err(error) => drop(session.unreadable.insert(id, error.to_string())),
                    }
                });
                Ok(())
            });
        }
    }

    /// Takes in what an import wrote, or was refused, and opens its first document. Says how many
    /// documents it added.
    pub async fn adopt_import(&self, stored: Result<String, Writes>) -> Result<usize, String> {
        // Until the new documents are listed here, an edit would save a catalogue without them.
        self.show_wait(Some(t!("storage-opening")));
        self.update(|state| state.session.saver.adopt(stored));
        self.note_stored();
        let now = self.read_outline().await;
        self.show_wait(None);
        let now = now.map_err(|error| t!("storage-added-but", error))?;
        let last = self.state().editor().project().catalogue().keys().next_back().copied();
        let mut added = now.catalogue().range((last.map_or(Unbounded, Excluded), Unbounded));
        let (count, first) = (added.clone().count(), added.next().map(|(&id, _)| id));
        self.edit(|editor| {
            editor.admit(now);
            if let Some(first) = first {
                editor.open(first, 0);
            }
        });
        self.update(|state| state.session.revision = tagloom_store::nonce());
        Ok(count)
    }

    /// The open project's labels and catalogue, as they are stored or about to be.
    pub(super) async fn read_outline(&self) -> Result<Project, StoreError> {
        let source = self.state().session.source();
        let outline = tagloom_store::read(&source, &stored::outline_keys()).await?;
        Ok(tagloom_store::read_project(&outline).await?.value)
    }
}
