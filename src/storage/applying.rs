//! Running a job that suggests over the whole project, and taking in what it stored.

use tagloom_doc::Labels;
use tagloom_engine::messages::{Applied, Progress, Request, Target};
use tagloom_formats::stored::{self, Writes};
use tagloom_store::StoreError;

use crate::app::{App, Notice};
use crate::worker::JobError;

impl App {
    /// Runs the job behind a progress dialog with Cancel, says what it did, and offers to take it
    /// back. The user's own steps of undo stay as they are.
    pub fn apply<R: Request<Answer = Applied>>(&self, request: impl FnOnce(Target) -> R + 'static) {
        self.run_applying(request, None, Self::report_job);
    }

    /// [`Self::apply`] for a job with its own message of success, and whose downloads may be tried again.
    pub fn apply_saying<R: Request<Answer = Applied>>(
        &self,
        request: impl Fn(Target) -> R + Clone + 'static,
        done: String,
    ) {
        self.run_applying(request.clone(), Some(done.clone()), move |app, error| {
            app.report_or_retry(error, move |app| app.apply_saying(request.clone(), done.clone()));
        });
    }

    fn run_applying<R: Request<Answer = Applied>>(
        &self,
        request: impl FnOnce(Target) -> R + 'static,
        done: Option<String>,
        failed: impl FnOnce(&Self, &JobError) + 'static,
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
            match app.run_task(&t!("job-applying"), request(target), &[]).await {
                Ok((Applied { stored, undo, sentences, documents }, _)) => {
                    app.take_in(stored).await?;
                    let text = match (sentences, documents) {
                        (0, 0) => t!("storage-nothing-suggested"),
                        (0, _) => t!(
                            "storage-suggested",
                            amount = t!("common-documents", count = documents)
                        ),
                        _ => t!(
                            "storage-suggested",
                            amount = t!("common-sentences", count = sentences)
                        ),
                    };
                    app.offer_to_take_back(done.unwrap_or(text), undo);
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
        let lease = self.state().session.saver.lease.clone();
        if tagloom_store::is_outdated(&lease).await == Ok(false) {
            return self.take_in(None).await;
        }
        // Another tab has written, or storage is out of reach. Either way the job wrote nothing.
        self.update(|state| state.session.is_held = false);
        self.follow_storage();
        Ok(())
    }

    fn offer_to_take_back(&self, text: String, undo: Option<Writes>) {
        let revision = self.state().session.revision.clone();
        let take_back = |undo: Writes| {
            self.on(move |app| {
                if app.state().session.revision != revision {
                    return app.inform(t!("storage-cannot-undo"));
                }
                let undo = undo.clone();
                app.spawn(async |app| app.take_in(Some(Err(undo))).await);
            })
        };
        let action = undo.map(|undo| (t!("common-undo"), take_back(undo)));
        self.notify(Notice { text, is_error: false, action });
    }

    async fn take_in(&self, stored: Option<Result<String, Writes>>) -> Result<(), String> {
        self.update(|state| {
            state.session.is_held = true;
            state.task = Some(Progress { step: t!("storage-opening"), fraction: None });
        });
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
        let source = self.state().session.source();
        let outline = tagloom_store::read(&source, &stored::outline_keys()).await?;
        let now = stored::read_project(&outline)?.value;
        let loaded: Vec<_> = self.state().editor().project().loaded().map(|(id, _)| id).collect();
        let mut documents = Vec::new();
        for id in loaded {
            documents
                .push((id, tagloom_store::read_document(&source, id, now.labels()).await?.value));
        }
        self.update(|state| {
            let (labels, entries) = (Labels::clone(now.labels()), now.catalogue().clone());
            state.session.editor.refresh(labels, entries, documents);
            state.session.revision = tagloom_store::nonce();
            state.session.saver.stale = stored::Stale::everything();
        });
        Ok(())
    }
}
