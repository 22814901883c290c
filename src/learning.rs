//! The page's side of the model that learns as the user works: telling it what changed, and
//! putting in what it suggests.

mod course;
mod occurrences;
mod panel;
mod pause;

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use tagloom_doc::{Changes, Layer, PerLayer, Project, SentenceAt};
use tagloom_editor::{Advice, Selection};
use tagloom_engine::live::Counsel;
use yew::prelude::*;

use self::course::{Course, Question};
pub use self::occurrences::{Offer, review_occurrences};
pub use self::panel::ModelPanel;
pub use self::pause::use_at_pause;
use crate::annotate::Mode;
use crate::app::{App, State, use_app};
use crate::components::{dom, download};
use crate::wording::layer_name;

/// A larger project is not searched at each pause, but only when the user asks.
pub const SEARCHED_TOKENS: u32 = 200_000;

/// What the page knows of one opening of a project's models.
#[derive(Default)]
pub struct Learning {
    courses: PerLayer<Course>,
    /// Until the user does something here, nothing is written: two tabs would take turns for ever.
    has_acted: bool,
    /// The sentence that was open at the last key or click. It is not refreshed under the user's hands.
    touched: Option<SentenceAt>,
}

impl Learning {
    /// Hears of each of the user's actions, with how many sentences were confirmed before it.
    pub fn note(&mut self, project: &Project, changes: &Changes, before: PerLayer<u32>) {
        self.has_acted = true;
        for layer in Layer::COLUMNS {
            self.courses[layer].note(project, changes, layer, before[layer]);
        }
    }
}

/// Keeps the suggestions near the open sentence fresh while the editor is shown.
#[hook]
pub fn use_learning() {
    let app = use_app();
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            // Captured, to see which sentence is open before the event moves on to another.
            let listeners = ["keydown", "pointerdown", "mouseup"].map(|name| {
                let (app, options) = (app.clone(), EventListenerOptions::run_in_capture_phase());
                EventListener::new_with_options(&window(), name, options, move |_| {
                    app.update_quietly(|state| {
                        state.session.learning.touched = state.editor().open_at()
                    });
                })
            });
            move || drop(listeners)
        }
    });
    use_effect(move || app.consult());
}

impl App {
    fn consult(&self) {
        let Some(question) = self.update_quietly(Question::due) else { return };
        self.spawn(async move |app| {
            let Question { request, seen } = question;
            let (writer, layer) = (request.source.lease.writer.clone(), request.layer);
            let change = move |app: &App, change: &mut dyn FnMut(&mut State)| {
                app.update(|state| {
                    (state.session.saver.lease.writer == writer).then(|| change(state))
                });
            };
            let progress = app.on_event({
                let change = change.clone();
                move |app, progress| {
                    let mut progress = Some(progress);
                    change(app, &mut |state| {
                        state.session.learning.courses[layer].progress = progress.take()
                    });
                }
            });
            let chose = request.choose.is_some();
            let mut answer = Some(app.learner().run(request, &[], progress).await);
            // Changed and painted in one frame, so that no Enter can confirm what was never shown.
            dom::next_frame().await;
            app.update_quietly(|state| state.is_consulting = false);
            change(app, &mut |state| {
                let learning = &mut state.session.learning;
                learning.courses[layer].progress = None;
                match answer.take().expect("it is taken once") {
                    Err(error) => learning.courses[layer].fail(error.to_string()),
                    Ok((Counsel { suggestions, next, curve }, file)) => {
                        let course = &mut learning.courses[layer];
                        if course.curve.as_deref() != Some(&curve) {
                            course.curve = Some(Rc::new(curve));
                        }
                        if chose
                            && state.settings.useful_first
                            && state.editor().place().layer == layer
                        {
                            state.session.editor.queue(next);
                        }
                        let advice = seen.iter().cloned().zip(suggestions);
                        take_advice(
                            state,
                            layer,
                            advice.map(|((at, seen), spans)| Advice { at, seen, spans }),
                        );
                        let name =
                            format!("{} {}", state.editor().project().name(), layer_name(layer));
                        file.iter().for_each(|file| download::save(&name, "model", file));
                    }
                }
            });
            app.save();
            app.load_documents();
            Ok(())
        });
    }

    /// Switches between reading order and "most useful next".
    pub fn set_order(&self, useful_first: bool) {
        self.change_settings(|settings| settings.useful_first = useful_first);
        self.update(|state| {
            state.session.editor.queue(None);
            Layer::ALL
                .into_iter()
                .for_each(|it| state.session.learning.courses[it].chosen_for = None);
        });
    }

    /// Downloads the open layer's model, once it has caught up.
    pub fn download_model(&self) {
        let layer = self.state().editor().place().layer;
        if layer == Layer::Relation || self.state().editor().project().total().confirmed[layer] == 0
        {
            return self.inform(t!("learning-nothing-learned"));
        }
        self.update(|state| {
            let course = &mut state.session.learning.courses[layer];
            (course.wants_file, course.failure) = (true, None);
        });
    }
}

fn take_advice(state: &mut State, layer: Layer, advice: impl Iterator<Item = Advice>) {
    let editor = state.editor();
    let is_in_hand = state.session.learning.touched == editor.open_at()
        || editor.place().selection != Selection::default()
        || state.mode != Mode::Normal;
    let spared = editor.open_at().filter(|_| is_in_hand);
    let advice: Vec<_> = advice.filter(|advice| Some(advice.at) != spared).collect();
    // A drag may be in any sentence, and a job may be rewriting them all.
    if matches!(state.mode, Mode::Drag(_)) || state.task.is_some() {
        return state.session.learning.courses[layer].advised.clear();
    }
    state.session.advise(layer, &advice);
}
