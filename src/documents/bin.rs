//! The bin: deleted documents and projects stay here until the user empties it.

use yew::prelude::*;

use super::projects;
use crate::app::{App, use_app};
use crate::components::Dialog;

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
                <button class="link" aria-label={t!("documents-restore-named", name)} onclick={restore}>{ t!("documents-restore") }</button>
            </li>
        }
    };
    let binned_projects = projects.iter().map(|project| {
        let (id, name) = (
            project.id.clone(),
            project.name.clone().unwrap_or_else(|_| t!("documents-unreadable")),
        );
        item(
            t!("documents-binned-project", name),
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
            t!("documents-more", count = rest.len()),
            app.on(move |app| app.edit(|editor| editor.set_binned(&rest, false))),
        )
    });
    let warning = t!(
        "documents-empty-warning",
        documents = t!("common-documents", count = documents.len()),
        projects = t!("documents-project-count", count = projects.len())
    );
    html! {
        <>
            <h2>{ t!("documents-bin") }</h2>
            <ul class="bin">{ for binned_projects }{ for binned_documents }{ for rest }</ul>
            <button class="danger" onclick={app.on(move |app| confirm_emptying(app, &warning))}>{ t!("documents-empty-bin") }</button>
        </>
    }
}

fn confirm_emptying(app: &App, warning: &str) {
    let empty = app.on(|app| {
        app.close_dialog();
        app.spawn(App::empty_bin);
    });
    app.open_dialog(html! {
        <Dialog title={t!("documents-empty-question")}>
            <p>{ warning }</p>
            <div class="actions">
                <button onclick={app.on(App::close_dialog)}>{ t!("documents-keep") }</button>
                <button class="danger" onclick={empty}>{ t!("documents-delete-for-good") }</button>
            </div>
        </Dialog>
    });
}
