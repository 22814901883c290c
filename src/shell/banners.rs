//! What the user has to know about the safety of their work, or an update, for as long as it is so.

use gloo::utils::window;
use tagloom_store::StoreError;
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::dom;
use crate::storage::SaveState;

/// About half an hour of labelling.
const EDITS_BEFORE_BACKUP: u32 = 300;

#[component]
pub fn Banners() -> Html {
    let app = use_app();
    let is_updated = use_state(|| false);
    let set_updated = is_updated.setter();
    // static/scripts/page.js says so once the service worker has all of a newer build.
    dom::use_window_event::<Event>("tagloom-updated", (move |_| set_updated.set(true)).into());
    let state = app.state();
    let failure = match &state.session.saver.state {
        SaveState::Failed(error) => Some(error),
        _ => None,
    };
    let heads = state
        .projects
        .iter()
        .filter(|project| !project.binned)
        .filter_map(|project| project.name.as_ref().err());
    let damage: Vec<_> = state.session.damage.values().chain(heads).collect();
    html! {
        <div class="banners">
            if let Some(error) = failure {
                <div class="banner bad" role="alert">
                    <p>
                        <strong>{ t!("shell-unsaved") }</strong>{ t!("shell-unsaved-because", error) }
                        if *error != StoreError::Conflict { { t!("shell-retrying") } }
                    </p>
                    <button onclick={app.on(App::download_project)}>{ t!("shell-download-work") }</button>
                    if *error == StoreError::Conflict {
                        <button onclick={app.on(|app| app.spawn(App::reload_project))}>{ t!("shell-discard") }</button>
                    } else {
                        <button onclick={app.on(App::retry_saving)}>{ t!("shell-try-now") }</button>
                    }
                </div>
            }
            if let Some(first) = damage.first() {
                <div class="banner" role="alert">
                    <p>
                        <strong>{ t!("shell-damaged", count = damage.len()) }</strong>
                        { t!("shell-damaged-because", first) }
                    </p>
                </div>
            }
            if state.settings.edits_at_risk >= EDITS_BEFORE_BACKUP && failure.is_none() {
                <div class="banner" role="status">
                    <p>{ t!("shell-at-risk", count = state.settings.edits_at_risk) }</p>
                    <button onclick={app.on(App::back_up_everything)}>{ t!("shell-back-up-now") }</button>
                    <button onclick={app.on(|app| app.change_settings(|settings| settings.edits_at_risk = 0))}>{ t!("shell-later") }</button>
                </div>
            }
            if *is_updated && failure.is_none() {
                <div class="banner" role="status">
                    <p>{ t!("shell-updated") }</p>
                    <button onclick={app.on(|app| app.spawn(reload_when_saved))}>{ t!("shell-reload") }</button>
                    <button onclick={move |_| is_updated.set(false)}>{ t!("shell-later") }</button>
                </div>
            }
        </div>
    }
}

async fn reload_when_saved(app: &App) -> Result<(), String> {
    app.finish_saving().await;
    if !app.state().session.saver.has_unsaved_work() {
        let _ = window().location().reload();
    }
    Ok(())
}
