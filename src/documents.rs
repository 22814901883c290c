//! The Documents screen: a project's documents and their progress, search, the bin and the projects.

mod bin;
mod list;
pub mod projects;
mod search;

use tagloom_engine::search::{Query, Scope};
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::{Select, dom};
use crate::route::Route;

#[component]
pub fn Documents() -> Html {
    let app = use_app();
    let (query, field) = (use_state(Query::default), use_node_ref());
    use_effect_with(field.clone(), |field| field.cast().iter().for_each(dom::focus));
    let state = app.state();
    let (project, has_documents) = (state.editor().project(), state.editor().entry().is_some());
    let set_text = {
        let query = query.clone();
        move |event: InputEvent| query.set(Query { text: dom::value(&event), ..*query })
    };
    let set_scope = {
        let query = query.clone();
        move |scope| query.set(Query { scope, ..(*query).clone() })
    };
    let scopes = [
        (Scope::All, t!("documents-all")),
        (Scope::Flagged, t!("documents-flagged")),
        (Scope::Skipped, t!("documents-skipped")),
    ];
    let size = [
        t!("common-documents", count = project.entries().count()),
        t!("common-sentences", count = project.total().sentences),
        t!("common-tokens", count = project.total().tokens),
    ];
    html! {
        <div class="documents">
            <main>
                <div class="toolbar">
                    <h1 class="clip" dir="auto">{ project.name() }</h1>
                    { crate::import::pickers(&app, t!("documents-import-files"), t!("documents-import-folder")) }
                    <a class="button primary" href={Route::Start.href()}>{ t!("common-add-text") }</a>
                </div>
                if has_documents {
                    <p class="muted">{ size.join(" · ") }</p>
                    <div class="search" role="search">
                        <input ref={field} type="search" dir="auto" aria-label={t!("documents-search")} placeholder={t!("documents-search-placeholder")}
                            value={query.text.clone()} oninput={set_text} />
                        <Select<Scope> label={t!("documents-look-in")} value={query.scope} on_change={set_scope} options={scopes.to_vec()} />
                    </div>
                    if query.scope == Scope::All {
                        <list::DocumentList key={state.session.id()} name={query.text.trim().to_lowercase()} />
                    }
                    if query.scope != Scope::All || !query.text.trim().is_empty() {
                        <search::Hits query={(*query).clone()} />
                    }
                } else {
                    <p class="empty muted">{ t!("documents-empty") }</p>
                }
            </main>
            <aside aria-label={t!("documents-aside")}>
                <projects::Projects />
                <bin::Bin />
            </aside>
        </div>
    }
}

/// Opens a sentence in the editor.
fn annotate(app: &App, document: tagloom_doc::DocumentId, sentence: usize) {
    app.edit(|editor| editor.open(document, sentence));
    app.go(Route::Annotate);
}
