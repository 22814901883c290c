//! What the user has to know about the safety of their work, for as long as it is so.

use tagloom_store::StoreError;
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::storage::SaveState;
use crate::wording::{counted, number};

/// About half an hour of labelling.
const EDITS_BEFORE_BACKUP: u32 = 300;

#[component]
pub fn Banners() -> Html {
    let app = use_app();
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
                        <strong>{ "Your latest work is only in this tab" }</strong>{ format!(", because {error}. ") }
                        if *error != StoreError::Conflict { { "Tagloom keeps trying." } }
                    </p>
                    <button onclick={app.on(App::download_project)}>{ "Download my work" }</button>
                    if *error == StoreError::Conflict {
                        <button onclick={app.on(|app| app.spawn(App::reload_project))}>{ "Discard it and load the latest" }</button>
                    } else {
                        <button onclick={app.on(App::retry_saving)}>{ "Try now" }</button>
                    }
                </div>
            }
            if let Some(first) = damage.first() {
                <div class="banner" role="alert">
                    <p>
                        <strong>{ format!("{} cannot be read", counted(damage.len(), "stored record")) }</strong>
                        { format!(": {first}. It has been left untouched, and everything else is here.") }
                    </p>
                </div>
            }
            if state.settings.edits_at_risk >= EDITS_BEFORE_BACKUP && failure.is_none() {
                <div class="banner" role="status">
                    <p>{ format!("{} edits are not in any backup, and a browser may clear its storage without asking.", number(state.settings.edits_at_risk)) }</p>
                    <button onclick={app.on(App::back_up_everything)}>{ "Back up now" }</button>
                    <button onclick={app.on(|app| app.change_settings(|settings| settings.edits_at_risk = 0))}>{ "Later" }</button>
                </div>
            }
        </div>
    }
}
