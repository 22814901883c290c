//! The projects in this browser, and their backups.

use tagloom_editor::Refusal;
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::{FilePicker, Prompt};
use crate::route::Route;

#[component]
pub fn Projects() -> Html {
    let app = use_app();
    let state = app.state();
    let projects = state.projects.iter().filter(|project| !project.binned).map(|project| {
        let is_open = project.id == state.session.id();
        let stored = || project.name.clone().unwrap_or_else(|_| t!("documents-unreadable-project"));
        let name = if is_open { state.editor().project().name().to_owned() } else { stored() };
        let on = |action: fn(&App, String)| {
            let id = project.id.clone();
            app.on(move |app| action(app, id.clone()))
        };
        html! {
            <li>
                <button class="clip" dir="auto" aria-pressed={is_open.to_string()} onclick={on(open)}>{ &name }</button>
                if is_open {
                    <button class="icon" aria-label={t!("shell-rename-project")} title={t!("common-rename")} onclick={app.on(rename)}>{ "✎" }</button>
                }
                <button class="icon" aria-label={t!("documents-delete-project", name)} title={t!("common-delete")} onclick={on(delete)}>{ "✕" }</button>
            </li>
        }
    });
    let restore = app.on_event(|app, files: Vec<web_sys::File>| {
        files.into_iter().take(1).for_each(|file| app.restore(file))
    });
    html! {
        <>
            <h2>{ t!("documents-projects") }</h2>
            <ul class="projects">{ for projects }</ul>
            <button class="link" onclick={app.on(create)}>{ t!("documents-add-project") }</button>
            <h2>{ t!("documents-backup") }</h2>
            <p class="muted">{ t!("documents-backup-advice") }</p>
            <div class="stack">
                <button onclick={app.on(App::back_up_everything)}>{ t!("shell-back-up") }</button>
                <button onclick={app.on(App::download_project)}>{ t!("documents-download-project") }</button>
                <FilePicker on_pick={restore}>{ t!("documents-restore-file") }</FilePicker>
            </div>
        </>
    }
}

pub fn open(app: &App, id: String) {
    if id != app.state().session.id() {
        app.spawn(async move |app| app.open_project(&id).await);
    }
}

pub fn rename(app: &App) {
    let initial = app.state().editor().project().name().to_owned();
    let on_submit = app.editing(|editor, name: String| editor.rename_project(&name));
    app.open_dialog(html! { <Prompt title={t!("documents-rename-project")} field={t!("common-name")} action={t!("common-rename")} {initial} {on_submit} /> });
}

pub fn create(app: &App) {
    let on_submit = Callback::from({
        let app = app.clone();
        move |name: String| {
            if name.trim().is_empty() {
                return Err(Refusal::EmptyName.to_string());
            }
            app.spawn(async move |app| {
                app.create_project(name.trim().to_owned()).await?;
                app.go(Route::Start);
                Ok(())
            });
            Ok(())
        }
    });
    app.open_dialog(
        html! { <Prompt title={t!("shell-new-project")} field={t!("common-name")} action={t!("documents-create")} {on_submit} /> },
    );
}

fn delete(app: &App, id: String) {
    app.spawn(async move |app| {
        let was_open = app.state().session.id() == id;
        app.set_project_binned(&id, true).await?;
        let undo = app.on(move |app| restore(app, id.clone(), was_open));
        app.offer(t!("documents-project-binned"), t!("common-undo"), undo);
        Ok(())
    });
}

/// Takes a project back out of the bin.
pub(super) fn restore(app: &App, id: String, and_open: bool) {
    app.spawn(async move |app| {
        app.set_project_binned(&id, false).await?;
        if and_open { app.open_project(&id).await } else { Ok(()) }
    });
}
