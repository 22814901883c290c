//! Making the export in a worker of its own, which another choice or closing the dialog ends.

use std::cell::Cell;
use std::rc::Rc;

use tagloom_engine::export::{Format, Options};
use tagloom_engine::messages::{Export, Progress};
use yew::prelude::*;

use crate::app::use_app;
use crate::worker::{Answer, JobError, Worker};

type Outcome = Rc<Result<Answer<Export>, JobError>>;

/// The export that these very options give, once it is made, and until then how far it has come.
#[hook]
pub fn use_export(options: &Options) -> (Option<Outcome>, f32) {
    let app = use_app();
    let worker = use_memo((), |()| Worker::transient());
    let (made, fraction) = (use_state(|| None), use_state(|| 0.0));
    let question = (options.clone(), app.state().actions);
    let (set_made, set_fraction) = (made.setter(), fraction.setter());
    use_effect_with(question.clone(), move |question| {
        // The project file is made when it is asked for, as a backup is.
        let is_running = Rc::new(Cell::new(question.0.format != Format::Project));
        if is_running.get() {
            let request =
                Export { source: app.state().session.source(), options: question.0.clone() };
            let (worker, is_running, question) =
                (Rc::clone(&worker), Rc::clone(&is_running), question.clone());
            set_fraction.set(0.0);
            let progress =
                Callback::from(move |it: Progress| set_fraction.set(it.fraction.unwrap_or(0.0)));
            wasm_bindgen_futures::spawn_local(async move {
                let outcome = worker.run(request, &[], progress).await;
                if is_running.replace(false) {
                    set_made.set(Some((question, Rc::new(outcome))));
                }
            });
        }
        move || {
            if is_running.replace(false) {
                worker.stop(&JobError::Cancelled);
            }
        }
    });
    (made.as_ref().filter(|made| made.0 == question).map(|made| Rc::clone(&made.1)), *fraction)
}
