//! Running a job that suggests over the whole project, and taking in what it stored.

use js_sys::Array;
use tagloom_engine::messages::{Applied, Request, TakeBack, Target};
use tagloom_formats::stored::{self, Writes};
use tagloom_store::StoreError;
use web_sys::{Blob, File};

use crate::app::{App, Notice};
use crate::worker::JobError;

impl App {
    /// Runs the job behind a progress dialog with Cancel, says what it did, and offers to take it
    /// back. The user's own steps of undo stay as they are.
    pub fn apply<R: Request<Answer = Applied>>(&self, request: impl FnOnce(Target) -> R + 'static) {
        self.run_applying(request, None, Self::report_job, |app, applied, undo| {
            app.offer_to_take_back(describe(applied), undo);
        });
    }

    /// [`Self::apply`] for a job with its own message of success, and whose downloads may be tried again.
    pub fn apply_saying<R: Request<Answer = Applied>>(
        &self,
        request: impl Fn(Target) -> R + Clone + 'static,
        done: String,
    ) {
        let again = (request.clone(), done.clone());
        let failed = move |app: &Self, error: &JobError| {
            app.report_or_retry(error, move |app| {
                app.apply_saying(again.0.clone(), again.1.clone())
            });
        };
        self.run_applying(request, None, failed, |app, _, undo| app.offer_to_take_back(done, undo));
    }

    /// `done` is given the file that takes the job back, if there is one.
    fn run_applying<R: Request<Answer = Applied>>(
        &self,
        request: impl FnOnce(Target) -> R + 'static,
        file: Option<File>,
        failed: impl FnOnce(&Self, &JobError) + 'static,
        done: impl FnOnce(&Self, &Applied, Option<Blob>) + 'static,
    ) {
        self.spawn(async move |app| {
            app.finish_saving().await;
            if app.state().task.is_some() {
                return Ok(());
            }
            let target = app.update(|state| {
                state.notice = None;
                state.session.is_held = true;
                let loaded = state.editor().project().loaded();
                let last_spans = loaded.map(|(id, document)| (id, document.last_span())).collect();
                Target { source: state.session.source(), last_spans }
            });
            match app.run_task(&t!("job-applying"), request(target), file.as_slice()).await {
                Ok((mut applied, undo)) => {
                    app.take_in(applied.stored.take()).await?;
                    done(app, &applied, undo);
                }
                Err(error) => {
                    app.catch_up().await?;
                    failed(app, &error);
                }
            }
            Ok(())
        });
    }

    /// Follows a job that failed or was cancelled, which may have committed in the moment before.
    pub async fn catch_up(&self) -> Result<(), String> {
        self.show_wait(Some(t!("storage-opening")));
        let lease = self.state().session.saver.lease.clone();
        if tagloom_store::is_outdated(&lease).await == Ok(false) {
            return self.take_in(None).await;
        }
        // Another tab has written, or storage is out of reach. Either way the job wrote nothing.
        self.update(|state| (state.session.is_held, state.task) = (false, None));
        self.follow_storage();
        Ok(())
    }

    fn offer_to_take_back(&self, text: String, undo: Option<Blob>) {
        let undo = undo.and_then(|it| File::new_with_blob_sequence(&Array::of1(&it), "undo").ok());
        let take_back = self.on(|app| {
            if !app.take_back() {
                app.inform(t!("storage-cannot-undo"));
            }
        });
        let action = undo.is_some().then(|| (t!("common-undo"), take_back));
        self.update(|state| {
            let session = &mut state.session;
            session.last_job = undo.map(|undo| (session.revision.clone(), undo));
        });
        self.notify(Notice { text, is_error: false, action });
    }

    /// Undoes the last job, if nothing has changed since. False if something has.
    pub fn take_back(&self) -> bool {
        let Some(undo) = self.state().session.job_to_undo().cloned() else { return false };
        let done = |app: &Self, _: &Applied, _| app.inform(t!("storage-taken-back"));
        self.run_applying(TakeBack, Some(undo), Self::report_job, done);
        true
    }

    /// Undoes the last thing that the user did, whether a job or an edit.
    pub fn undo(&self) {
        if !self.take_back() {
            self.edit(tagloom_editor::Editor::undo);
        }
    }

    async fn take_in(&self, stored: Option<Result<String, Writes>>) -> Result<(), String> {
        self.update(|state| state.session.is_held = true);
        self.show_wait(Some(t!("storage-opening")));
        if let Some(stored) = stored {
            self.update(|state| state.session.saver.adopt(stored));
            self.note_stored();
        }
        let outcome = self.read_again().await;
        self.update(|state| {
            state.task = None;
            // An edit of what could not be read again would save a mix of old and new.
            state.session.is_held = outcome.is_err();
        });
        self.after_edit();
        outcome.map_err(|error| t!("storage-reload", error))
    }

    /// Reads the labels, the catalogue and the documents that are in memory.
    async fn read_again(&self) -> Result<(), StoreError> {
        let (now, source) = (self.read_outline().await?, self.state().session.source());
        let loaded: Vec<_> = self.state().editor().project().loaded().map(|(id, _)| id).collect();
        let documents = tagloom_store::read_documents(&source, &loaded, now.labels()).await?;
        let documents = loaded.into_iter().zip(documents).map(|(id, it)| (id, it.value)).collect();
        self.update(|state| {
            state.session.editor.relist(now);
            state.session.editor.refresh(documents);
            state.session.revision = tagloom_store::nonce();
            state.session.saver.stale = stored::Stale::everything();
        });
        Ok(())
    }
}

fn describe(&Applied { sentences, documents, .. }: &Applied) -> String {
    match (sentences, documents) {
        (0, 0) => t!("storage-nothing-suggested"),
        (0, _) => t!("storage-suggested", amount = t!("common-documents", count = documents)),
        _ => t!("storage-suggested", amount = t!("common-sentences", count = sentences)),
    }
}
