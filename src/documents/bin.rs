//! The bin: deleted documents and projects stay here until the user empties it.

use yew::prelude::*;

use super::projects;
use crate::app::{App, use_app};
use crate::components::Dialog;
use crate::wording::counted;

const LISTED_DOCUMENTS: usize = 8;

#[component]
pub fn Bin() -> Html {
    let app = use_app();
    let state = app.state();
    let catalogue = state.editor().project().catalogue();
    let documents: Vec<_> =
        catalogue.iter().filter(|(_, entry)| entry.details.binned).map(|(&id, _)| id).collect();
    let projects: Vec<_> = state.projects.iter().filter(|project| project.binned).collect();
    if documents.is_empty() && projects.is_empty() {
        return Html::default();
    }
    let item = |name: String, restore: Callback<MouseEvent>| {
        html! {
            <li>
                <span class="clip" dir="auto">{ &name }</span>
                <button class="link" aria-label={format!("Restore {name}")} onclick={restore}>{ "Restore" }</button>
            </li>
        }
    };
    let binned_projects = projects.iter().map(|project| {
        let (id, name) = (project.id.clone(), project.name.as_deref().unwrap_or("Unreadable"));
        item(
            format!("{name} (project)"),
            app.on(move |app| projects::restore(app, id.clone(), false)),
        )
    });
    let binned_documents = documents.iter().take(LISTED_DOCUMENTS).map(|&id| {
        item(
            catalogue[&id].details.name.clone(),
            app.on(move |app| app.edit(|editor| editor.set_binned(&[id], false))),
        )
    });
    let rest = documents.get(LISTED_DOCUMENTS..).unwrap_or_default().to_vec();
    let rest = (!rest.is_empty()).then(|| {
        item(
            counted(rest.len(), "more document"),
            app.on(move |app| app.edit(|editor| editor.set_binned(&rest, false))),
        )
    });
    let contents = format!(
        "{} and {}",
        counted(documents.len(), "document"),
        counted(projects.len(), "project")
    );
    html! {
        <>
            <h2>{ "Bin" }</h2>
            <ul class="bin">{ for binned_projects }{ for binned_documents }{ for rest }</ul>
            <button class="danger" onclick={app.on(move |app| confirm_emptying(app, &contents))}>{ "Empty the bin" }</button>
        </>
    }
}

fn confirm_emptying(app: &App, contents: &str) {
    let empty = app.on(|app| {
        app.close_dialog();
        app.spawn(App::empty_bin);
    });
    app.open_dialog(html! {
        <Dialog title="Empty the bin?">
            <p>{ format!("This deletes {contents} for good, and cannot be undone.") }</p>
            <div class="actions">
                <button onclick={app.on(App::close_dialog)}>{ "Keep them" }</button>
                <button class="danger" onclick={empty}>{ "Delete for good" }</button>
            </div>
        </Dialog>
    });
}
