//! The page's one piece of shared state, and the one way to change it.

use std::cell::{Ref, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use tagloom_editor::{Editor, Outcome};
use tagloom_engine::messages::Progress;
use yew::prelude::*;

use crate::annotate::Mode;
use crate::route::Route;
use crate::storage::{Session, Settings, Tabs};
use crate::worker::Worker;
use tagloom_store::ProjectSummary;

const NOTICE_MS: u32 = 7000;

pub struct State {
    /// False until storage has been looked at.
    pub ready: bool,
    /// `None` where the address names no screen.
    pub route: Option<Route>,
    pub session: Session,
    pub projects: Vec<ProjectSummary>,
    pub settings: Settings,
    pub mode: Mode,
    pub dialog: Option<Dialog>,
    /// A job that the user has to wait for.
    pub task: Option<Progress>,
    pub notice: Option<Notice>,
    /// The learner is asked one question at a time, so that no work queues up for it.
    pub is_consulting: bool,
    pub rules: crate::rules::Desk,
    /// Counts the user's actions, each of which should bring the selection into view.
    pub actions: u64,
}

impl State {
    pub fn editor(&self) -> &Editor {
        &self.session.editor
    }

    pub fn screen(&self) -> Route {
        self.route.unwrap_or(if self.editor().entry().is_some() {
            Route::Annotate
        } else {
            Route::Start
        })
    }
}

/// What a dialog holds. Each screen makes its own.
pub type Dialog = Html;

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    pub action: Option<(String, Callback<()>)>,
}

struct Shared {
    state: RefCell<State>,
    redraw: Callback<()>,
    redraw_save_state: RefCell<Callback<()>>,
    notice_timer: RefCell<Option<Timeout>>,
    tabs: Tabs,
    /// Imports, exports and backups, which Cancel ends by ending the worker.
    jobs: Worker,
    /// Searches and look-ups, which so never wait behind a job.
    queries: Worker,
    /// Keeps the corpus index.
    explorer: Worker,
    /// Holds the models that learn as the user works.
    learner: Worker,
}

#[derive(Clone)]
pub struct App(Rc<Shared>);

impl PartialEq for App {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Changes with every update, so that the components that read the state are drawn again.
#[derive(Clone, Copy, PartialEq)]
pub struct Revision(pub u64);

/// The app, for a component that reads its state. One that only acts takes it as a prop.
#[hook]
pub fn use_app() -> App {
    use_context::<Revision>();
    use_context::<App>().expect("the root provides the app")
}

impl App {
    pub fn new(redraw: Callback<()>) -> Self {
        let state = State {
            ready: false,
            route: Route::current(),
            session: Session::fresh(None),
            projects: Vec::new(),
            settings: Settings::load(),
            mode: Mode::default(),
            dialog: None,
            task: None,
            notice: None,
            is_consulting: false,
            rules: Default::default(),
            actions: 0,
        };
        Self(Rc::new(Shared {
            state: RefCell::new(state),
            redraw,
            redraw_save_state: RefCell::default(),
            notice_timer: RefCell::default(),
            tabs: Tabs::new(),
            jobs: Worker::default(),
            queries: Worker::transient(),
            explorer: Worker::default(),
            learner: Worker::default(),
        }))
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.0.state.borrow()
    }

    pub fn tabs(&self) -> &Tabs {
        &self.0.tabs
    }

    pub fn jobs(&self) -> &Worker {
        &self.0.jobs
    }

    pub fn queries(&self) -> &Worker {
        &self.0.queries
    }

    pub fn explorer(&self) -> &Worker {
        &self.0.explorer
    }

    pub fn learner(&self) -> &Worker {
        &self.0.learner
    }

    /// [`Self::update`] for what the page does not show.
    pub fn update_quietly<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.0.state.borrow_mut())
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = self.update_quietly(change);
        self.0.redraw.emit(());
        result
    }

    /// Draws only whether the work is saved, which is all that most commits change.
    pub fn redraw_save_state(&self) {
        self.0.redraw_save_state.borrow().emit(());
    }

    pub fn show_save_state_by(&self, redraw: Callback<()>) {
        self.0.redraw_save_state.replace(redraw);
    }

    /// Runs one of the editor's actions, and saves what it changed. If it refuses, the user is
    /// told why.
    pub fn try_edit<T>(&self, action: impl FnOnce(&mut Editor) -> Outcome<T>) -> Option<T> {
        self.run_edit(action).map_err(|refusal| self.inform(refusal)).ok()
    }

    /// [`Self::try_edit`] for a form, which shows a refusal itself.
    pub fn editing<T>(
        &self,
        action: impl Fn(&mut Editor, T) -> Outcome + 'static,
    ) -> Callback<T, Result<(), String>> {
        let app = self.clone();
        Callback::from(move |value| app.run_edit(|editor| action(editor, value)))
    }

    fn run_edit<T>(&self, action: impl FnOnce(&mut Editor) -> Outcome<T>) -> Result<T, String> {
        let outcome = self.update(|state| {
            state.actions += 1;
            if state.mode == Mode::Extending {
                state.mode = Mode::Normal;
            }
            // A notice's Undo would now undo something else.
            state.notice.take_if(|notice| !notice.is_error);
            state.session.edit(action)
        });
        self.after_edit();
        outcome
    }

    /// [`Self::try_edit`] for an action that never refuses.
    pub fn edit(&self, action: impl FnOnce(&mut Editor)) {
        self.try_edit(|editor| {
            action(editor);
            Ok(())
        });
    }

    /// A callback for any event, which it ignores.
    pub fn on<E>(&self, action: impl Fn(&Self) + 'static) -> Callback<E> {
        self.on_event(move |app, _| action(app))
    }

    pub fn on_event<E>(&self, action: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let app = self.clone();
        Callback::from(move |event| action(&app, event))
    }

    /// Runs something that waits, and reports its failure.
    pub fn spawn(&self, work: impl AsyncFnOnce(&Self) -> Result<(), String> + 'static) {
        let app = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Err(error) = work(&app).await {
                app.report(error);
            }
        });
    }

    pub fn go(&self, route: Route) {
        self.update(|state| state.route = Some(route));
        let _ = window().location().set_hash(route.href());
    }

    pub fn open_dialog(&self, dialog: Dialog) {
        self.update(|state| state.dialog = Some(dialog));
    }

    pub fn close_dialog(&self) {
        self.update(|state| state.dialog = None);
    }

    /// Shows a message that goes away by itself.
    pub fn inform(&self, text: impl Display) {
        self.notify(Notice { text: text.to_string(), is_error: false, action: None });
    }

    /// Says what the last edit did, with a button that undoes it.
    pub fn offer_undo(&self, text: impl Display) {
        self.offer(text, t!("common-undo"), self.on(|app| app.edit(Editor::undo)));
    }

    /// [`Self::inform`], with a button.
    pub fn offer(&self, text: impl Display, button: String, action: Callback<()>) {
        self.notify(Notice {
            text: text.to_string(),
            is_error: false,
            action: Some((button, action)),
        });
    }

    /// Shows an error until it is dismissed. Every failure reaches the screen this way, except
    /// those of saving, which have a banner.
    pub fn report(&self, error: impl Display) {
        self.notify(Notice { text: error.to_string(), is_error: true, action: None });
    }

    pub fn notify(&self, notice: Notice) {
        let dismiss = self.on(|app| app.update(|state| state.notice = None));
        self.0
            .notice_timer
            .replace((!notice.is_error).then(|| Timeout::new(NOTICE_MS, move || dismiss.emit(()))));
        self.update(|state| state.notice = Some(notice));
    }
}
