//! The bar at the top: the project, the screens, whether the work is saved, and Export.

use std::cell::Cell;

use gloo::timers::callback::Timeout;
use tagloom_i18n::Language;
use yew::prelude::*;

use crate::app::{App, State, use_app};
use crate::components::{Menu, MenuItem};
use crate::documents::projects;
use crate::export::ExportDialog;
use crate::route::Route;
use crate::storage::SaveState;

/// "Saved" waits this long for a key's frame to join, so that it does not flicker between keys.
const SAVED_DELAY_MS: u32 = 150;

#[component]
pub fn Header() -> Html {
    let app = use_app();
    let of = {
        let state = app.state();
        let name = has_project(&state).then(|| state.editor().project().name().to_owned());
        (state.screen(), name, state.editor().entry().is_some(), Language::current())
    };
    app.still(of, |app, _| header(app))
}

fn has_project(state: &State) -> bool {
    state.session.saver.state != SaveState::Fresh || !state.projects.is_empty()
}

fn header(app: &App) -> Html {
    let state = app.state();
    let links = Route::SCREENS.map(|route| html! {
        <a href={route.href()} aria-current={(state.screen() == route).then_some("page")}>{ route.name() }</a>
    });
    let items = Callback::from({
        let app = app.clone();
        move |()| project_items(&app)
    });
    let languages = Callback::from({
        let app = app.clone();
        move |()| language_items(&app)
    });
    html! {
        <header class="top">
            <a class="brand" href={Route::Start.href()} title={t!("common-add-text")}>{ "Tagloom" }</a>
            if has_project(&state) {
                <Menu label={html! { <span dir="auto">{ state.editor().project().name() }</span> }} class="project" {items} />
            }
            <nav aria-label={t!("shell-screens")}>{ for links }</nav>
            <Saving />
            if state.editor().entry().is_some() {
                <button onclick={app.on(|app| app.open_dialog(html! { <ExportDialog /> }))}>{ t!("common-export") }</button>
            }
            <Menu label={html! { <><span aria-hidden="true">{ "Aあ" }</span><span class="unseen">{ t!("shell-language") }</span></> }} class="language right" items={languages} />
        </header>
    }
}

#[component]
fn Saving() -> Html {
    let (app, redraw) = (use_app(), use_force_update());
    use_effect_with(app.clone(), |app| {
        let timer = Cell::new(None);
        app.show_save_state_by(Callback::from(move |()| {
            let redraw = redraw.clone();
            timer.set(Some(Timeout::new(SAVED_DELAY_MS, move || redraw.force_update())));
        }))
    });
    let state = app.state();
    // Only the state after a commit has the word "saved" in it.
    let (class, saving) = match state.session.saver.state {
        SaveState::Fresh => ("", String::new()),
        SaveState::Saving => ("busy", t!("shell-saving")),
        SaveState::Saved => ("saved", t!("shell-saved")),
        SaveState::Failed(_) => ("failed", t!("shell-saving-failed")),
        SaveState::Outdated => ("busy", t!("shell-updating")),
    };
    html! {
        <span class={classes!("saving", class)} data-save-state={class}>
            { saving }
            if class == "saved" { <span class="wide-only">{ t!("shell-saved-where") }</span> }
        </span>
    }
}

fn language_items(app: &App) -> Html {
    let items = Language::ALL.map(|language| html! {
        <MenuItem checked={language == Language::current()} on_pick={app.on(move |app| app.choose_language(language))}>
            <span lang={language.tag()}>{ language.name() }</span>
        </MenuItem>
    });
    items.into_iter().collect()
}

fn project_items(app: &App) -> Html {
    let state = app.state();
    let listed = state.projects.iter().filter(|project| !project.binned).filter_map(|project| {
        let (id, is_open) = (project.id.clone(), project.id == state.session.id());
        let name = if is_open { state.editor().project().name() } else { project.name.as_ref().ok()? };
        Some(html! { <MenuItem checked={is_open} on_pick={app.on(move |app| projects::open(app, id.clone()))}>{ name }</MenuItem> })
    });
    html! {
        <>
            { for listed }
            <hr />
            <MenuItem on_pick={app.on(|app| app.go(Route::Start))}>{ t!("shell-add-to-project") }</MenuItem>
            <MenuItem on_pick={app.on(projects::rename)}>{ t!("shell-rename-project") }</MenuItem>
            <MenuItem on_pick={app.on(projects::create)}>{ t!("shell-new-project") }</MenuItem>
            <MenuItem on_pick={app.on(App::back_up_everything)}>{ t!("shell-back-up") }</MenuItem>
        </>
    }
}
