//! The projects in this browser, and their backups.

use tagloom_editor::Refusal;
use yew::prelude::*;

use crate::app::{App, Notice, use_app};
use crate::components::{FilePicker, Prompt};
use crate::route::Route;

#[component]
pub fn Projects() -> Html {
    let app = use_app();
    let state = app.state();
    let projects = state.projects.iter().filter(|project| !project.binned).map(|project| {
        let is_open = project.id == state.session.id();
        let name = if is_open { state.editor().project().name() } else { project.name.as_deref().unwrap_or("Unreadable project") };
        let on = |action: fn(&App, String)| {
            let id = project.id.clone();
            app.on(move |app| action(app, id.clone()))
        };
        html! {
            <li>
                <button class="clip" dir="auto" aria-pressed={is_open.to_string()} onclick={on(open)}>{ name }</button>
                if is_open {
                    <button class="icon" aria-label="Rename this project" title="Rename" onclick={app.on(rename)}>{ "✎" }</button>
                }
                <button class="icon" aria-label={format!("Delete the project {name}")} title="Delete" onclick={on(delete)}>{ "✕" }</button>
            </li>
        }
    });
    let restore = app.on_event(|app, files: Vec<web_sys::File>| {
        files.into_iter().take(1).for_each(|file| app.restore(file))
    });
    html! {
        <>
            <h2>{ "Projects" }</h2>
            <ul class="projects">{ for projects }</ul>
            <button class="link" onclick={app.on(create)}>{ "+ New project" }</button>
            <h2>{ "Backup" }</h2>
            <p class="muted">{ "Your work is only in this browser. A backup is one file with every project." }</p>
            <div class="stack">
                <button onclick={app.on(App::back_up_everything)}>{ "Back up everything" }</button>
                <button onclick={app.on(App::download_project)}>{ "Download this project" }</button>
                <FilePicker on_pick={restore}>{ "Restore from a file" }</FilePicker>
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
    app.open_dialog(html! { <Prompt title="Rename the project" field="Name" action="Rename" {initial} {on_submit} /> });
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
        html! { <Prompt title="New project" field="Name" action="Create" {on_submit} /> },
    );
}

fn delete(app: &App, id: String) {
    app.spawn(async move |app| {
        let was_open = app.state().session.id() == id;
        app.set_project_binned(&id, true).await?;
        let undo = app.on(move |app| restore(app, id.clone(), was_open));
        app.notify(Notice {
            text: "Moved the project to the bin.".to_owned(),
            is_error: false,
            action: Some(("Undo", undo)),
        });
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
