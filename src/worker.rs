//! The page's side of a worker: starting it, asking it, and ending it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use futures_channel::oneshot;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::Array;
use tagloom_engine::messages::{Job, Progress, Reply, Request, Source};
use tagloom_i18n::Language;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File, MessageEvent, WorkerOptions, WorkerType};
use yew::prelude::*;

use crate::app::{App, Notice, use_app};

const IDLE_MS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobError {
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    NotDownloaded(String),
    #[error("{}", t!("shell-cancelled"))]
    Cancelled,
    #[error("{}", t!("shell-worker-crashed"))]
    Crashed,
}

/// A job's answer, and the file that it made.
pub type Answer<R> = (<R as Request>::Answer, Option<Blob>);

struct Pending {
    progress: Callback<Progress>,
    done: oneshot::Sender<Result<Array, JobError>>,
}

struct Running {
    worker: web_sys::Worker,
    /// Messages wait here until the worker is listening.
    held: Option<Vec<Array>>,
    pending: BTreeMap<u32, Pending>,
    next_id: u32,
    idle: Option<Timeout>,
    _listeners: [EventListener; 2],
}

/// Starts on first use, and again after it crashes or is stopped.
#[derive(Clone, Default)]
pub struct Worker {
    running: Rc<RefCell<Option<Running>>>,
    stops_when_idle: bool,
}

impl Worker {
    /// A worker that keeps nothing between jobs, and so gives its memory back when it has none.
    pub fn transient() -> Self {
        Self { stops_when_idle: true, ..Self::default() }
    }

    pub async fn ask<R: Request>(&self, request: R) -> Result<R::Answer, JobError> {
        Ok(self.run(request, &[], Callback::noop()).await?.0)
    }

    /// Files cross as handles, so the page never reads them.
    pub async fn run<R: Request>(
        &self,
        request: R,
        files: &[File],
        progress: Callback<Progress>,
    ) -> Result<Answer<R>, JobError> {
        let (done, finished) = oneshot::channel();
        self.post(&request.into(), files, Pending { progress, done })
            .map_err(|_| JobError::Crashed)?;
        let message = finished.await.map_err(|_| JobError::Cancelled)??;
        let answer =
            serde_wasm_bindgen::from_value(message.get(2)).map_err(|_| JobError::Crashed)?;
        Ok((answer, message.get(3).dyn_into().ok()))
    }

    /// Ends the worker, which also frees its memory, and fails its jobs.
    pub fn stop(&self, why: &JobError) {
        let Some(running) = self.running.take() else { return };
        running.worker.terminate();
        for pending in running.pending.into_values() {
            let _ = pending.done.send(Err(why.clone()));
        }
    }

    fn post(&self, job: &Job, files: &[File], pending: Pending) -> Result<(), JsValue> {
        let mut slot = self.running.borrow_mut();
        let running = match &mut *slot {
            Some(running) => running,
            None => slot.insert(self.start()?),
        };
        running.idle = None;
        running.next_id += 1;
        let files: Array = files.iter().collect();
        let (job, language) = (serde_wasm_bindgen::to_value(job)?, Language::current().tag());
        let message = Array::of4(&running.next_id.into(), &job, &files, &language.into());
        running.pending.insert(running.next_id, pending);
        match &mut running.held {
            Some(held) => held.push(message),
            None => running.worker.post_message(&message)?,
        }
        Ok(())
    }

    fn start(&self) -> Result<Running, JsValue> {
        // The page names the script, which is in the folder of its own build.
        let script = document().query_selector("meta[name=tagloom-worker]")?;
        let script = script.and_then(|meta| meta.get_attribute("content")).unwrap_or_default();
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(&script, &options)?;
        let listen = |name: &'static str, handle: fn(&Self, &web_sys::Event)| {
            let (running, stops_when_idle) = (Rc::downgrade(&self.running), self.stops_when_idle);
            EventListener::new_with_options(
                &worker,
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    if let Some(running) = Weak::upgrade(&running) {
                        handle(&Self { running, stops_when_idle }, event);
                    }
                },
            )
        };
        let listeners = [
            listen("message", |this, event| {
                this.receive(&Array::from(&event.unchecked_ref::<MessageEvent>().data()))
            }),
            listen("error", |this, event| {
                event.prevent_default();
                this.stop(&JobError::Crashed);
            }),
        ];
        Ok(Running {
            worker,
            held: Some(Vec::new()),
            pending: BTreeMap::new(),
            next_id: 0,
            idle: None,
            _listeners: listeners,
        })
    }

    fn receive(&self, message: &Array) {
        let id = message.get(0).as_f64().unwrap_or_default() as u32;
        let Ok(reply) = serde_wasm_bindgen::from_value(message.get(1)) else {
            return self.stop(&JobError::Crashed);
        };
        let mut slot = self.running.borrow_mut();
        let Some(running) = slot.as_mut() else { return };
        let result = match reply {
            Reply::Ready => {
                for message in running.held.take().into_iter().flatten() {
                    let _ = running.worker.post_message(&message);
                }
                return;
            }
            Reply::Progress(progress) => {
                return running
                    .pending
                    .get(&id)
                    .into_iter()
                    .for_each(|job| job.progress.emit(progress.clone()));
            }
            Reply::Done => Ok(message.clone()),
            Reply::Failed(why) => Err(JobError::Failed(why)),
            Reply::NotDownloaded(why) => Err(JobError::NotDownloaded(why)),
        };
        if let Some(pending) = running.pending.remove(&id) {
            let _ = pending.done.send(result);
        }
        if self.stops_when_idle && running.pending.is_empty() {
            let this = self.clone();
            running.idle = Some(Timeout::new(IDLE_MS, move || this.stop(&JobError::Cancelled)));
        }
    }
}

impl App {
    /// Runs a job behind a progress dialog with Cancel.
    pub async fn run_task<R: Request>(
        &self,
        step: &str,
        request: R,
        files: &[File],
    ) -> Result<Answer<R>, JobError> {
        self.run_task_on(self.jobs(), step, request, files).await
    }

    /// [`Self::run_task`] for a job that needs what another worker holds.
    pub async fn run_task_on<R: Request>(
        &self,
        worker: &Worker,
        step: &str,
        request: R,
        files: &[File],
    ) -> Result<Answer<R>, JobError> {
        self.update(|state| state.task = Some(Progress { step: step.to_owned(), fraction: None }));
        let progress =
            self.on_event(|app, progress| app.update(|state| state.task = Some(progress)));
        let answer = worker.run(request, files, progress).await;
        self.update(|state| state.task = None);
        answer
    }

    /// [`Self::report_job`], with a button that calls `retry` if a download failed.
    pub fn report_or_retry(&self, error: &JobError, retry: impl Fn(&Self) + 'static) {
        let JobError::NotDownloaded(text) = error else { return self.report_job(error) };
        let action = Some((t!("language-try-again"), self.on(retry)));
        self.notify(Notice { text: text.clone(), is_error: true, action });
    }

    /// The message for a job's failure. The user needs none for their own Cancel.
    pub fn report_job(&self, error: &JobError) {
        if *error != JobError::Cancelled {
            self.report(error);
        }
    }
}

/// The worker's answer about the open project, asked again whenever `question` changes. It is
/// `None` until that very question is answered, so it is never out of date.
#[hook]
pub fn use_answer<Q, R>(
    question: Q,
    request: fn(Source, &Q) -> Option<R>,
) -> Option<Rc<Result<Answer<R>, JobError>>>
where
    Q: Clone + PartialEq + 'static,
    R: Request + 'static,
{
    let app = use_app();
    let answered = use_state(|| None::<(Q, Rc<Result<Answer<R>, JobError>>)>);
    let is_asking = use_mut_ref(|| false);
    let answer = answered
        .as_ref()
        .filter(|answered| answered.0 == question)
        .map(|answered| Rc::clone(&answered.1));
    let is_answered = answer.is_some();
    // One at a time: questions that come and go meanwhile, as while typing, are never asked.
    use_effect(move || {
        if !is_answered
            && !*is_asking.borrow()
            && !app.state().session.is_held
            && let Some(request) = request(app.state().session.source(), &question)
        {
            is_asking.replace(true);
            app.spawn(async move |app| {
                let answer = app.queries().run(request, &[], Callback::noop()).await;
                is_asking.replace(false);
                answered.set(Some((question, Rc::new(answer))));
                Ok(())
            });
        }
    });
    answer
}
