//! The frame around every screen, and what listens to the window as a whole.

mod banners;
mod header;
pub mod later;
mod overlays;

use std::cell::Cell;

use gloo::utils::document;
use tagloom_editor::Editor;
use tagloom_i18n::Language;
use web_sys::BeforeUnloadEvent;
use yew::prelude::*;

use crate::annotate;
use crate::app::{App, Revision, use_app};
use crate::components::dom;
use crate::route::Route;
use crate::start::Start;

#[component]
pub fn Root() -> Html {
    let revision = use_state(|| Revision(0));
    let app = use_memo((), |()| {
        let (set, count) = (revision.setter(), Cell::new(0));
        App::new(Callback::from(move |()| {
            count.set(count.get() + 1);
            set.set(Revision(count.get()));
            dom::draw_before_next_event();
        }))
    });
    html! {
        <ContextProvider<App> context={App::clone(&app)}>
            <ContextProvider<Revision> context={*revision}><Shell /></ContextProvider<Revision>>
        </ContextProvider<App>>
    }
}

#[component]
fn Shell() -> Html {
    let app = use_app();
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            if crate::storage::last_project().is_some() {
                later::fetch_editor();
            }
            app.spawn(App::open_last_project);
            let listeners = app.watch_other_tabs();
            move || drop(listeners)
        }
    });
    dom::use_window_event::<Event>(
        "hashchange",
        app.on(|app| app.update(|state| state.route = Route::current())),
    );
    dom::use_window_event("keydown", app.on_event(undo_or_redo));
    dom::use_window_event("click", Callback::from(|event| annotate::release_button(&event)));
    dom::use_window_event(
        "beforeunload",
        app.on_event(|app, event: BeforeUnloadEvent| {
            if app.state().session.saver.has_unsaved_work() {
                event.prevent_default();
            }
        }),
    );
    // For the components that keep what is typed in a state of their own.
    dom::use_window_event::<Event>("input", Callback::from(|_| dom::draw_before_next_event()));
    crate::import::use_file_drops();

    let state = app.state();
    let title = format!("{} · Tagloom", state.screen().name());
    use_effect_with(title, |title| document().set_title(title));
    if !state.ready {
        return Html::default();
    }
    // A new key words everything anew, which the first screen does without losing its text.
    let language = if state.screen() == Route::Start { "" } else { Language::current().tag() };
    let screen = match state.screen() {
        Route::Start => html! { <Start /> },
        route => html! { <later::Later {route} /> },
    };
    html! {
        <>
            <header::Header />
            <banners::Banners />
            <>{ for [html! { <key={language}>{ screen }</> }] }</>
            <div>{ for state.dialog.clone() }</div>
            <overlays::Task />
            <overlays::Toast />
        </>
    }
}

fn undo_or_redo(app: &App, event: KeyboardEvent) {
    let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    if !is_shortcut || app.state().task.is_some() || dom::is_for_a_control(&event) {
        return;
    }
    // An edit that was undone from one of these screens would change nothing in sight.
    let hides_edits = matches!(app.state().screen(), Route::Start | Route::Rules | Route::Models);
    let step: fn(&App) = match (dom::latin_key(&event).to_lowercase().as_str(), event.shift_key()) {
        ("z", false) if hides_edits => |app| _ = app.take_back(),
        ("z", false) => App::undo,
        ("z" | "y", _) if !hides_edits => |app| app.edit(Editor::redo),
        _ => return,
    };
    event.prevent_default();
    app.update(|state| state.mode = annotate::Mode::Normal);
    step(app);
}
