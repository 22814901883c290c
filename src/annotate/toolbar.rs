//! The row over the sentences: the document's name, the place in it, and the view.

use tagloom_doc::Tree;
use tagloom_doc::iob::Scheme;
use tagloom_editor::{Editor, Selection};
use yew::prelude::*;

use super::diagram::{self, Diagram};
use super::{Shown, commands};
use crate::app::{App, use_app};
use crate::components::{Menu, MenuItem, dom, download};
use crate::storage::TreeMode;
use crate::wording::number;

/// Where a saved tree wraps, in pixels.
const SAVED_WIDTH: f64 = 1600.0;

#[component]
pub fn Toolbar() -> Html {
    let app = use_app();
    let state = app.state();
    let editor = state.editor();
    let Some(entry) = editor.entry() else { return Html::default() };
    let go_to = app.on_event(|app, event: Event| {
        let sentence =
            dom::value(&event).trim().parse().unwrap_or(app.state().editor().place().sentence + 1);
        app.edit(|editor| editor.go_to(sentence.saturating_sub(1), Selection::default()));
        super::focus_sentences();
    });
    let items = |items: fn(&App) -> Html| {
        let app = app.clone();
        Callback::from(move |()| items(&app))
    };
    html! {
        <div class="toolbar">
            <h1 class="clip" dir="auto" title={entry.details.name.clone()}>{ &entry.details.name }</h1>
            <label class="place">
                <input type="text" inputmode="numeric" aria-label="Go to sentence" value={(editor.place().sentence + 1).to_string()} onchange={go_to} />
                { format!("of {}", number(entry.tally.sentences)) }
            </label>
            <button class="icon" aria-label="Undo" title="Undo (Ctrl+Z)" disabled={!editor.can_undo()} onclick={app.on(|app| app.edit(Editor::undo))}>{ "↶" }</button>
            <button class="icon" aria-label="Redo" title="Redo (Ctrl+Shift+Z)" disabled={!editor.can_redo()} onclick={app.on(|app| app.edit(Editor::redo))}>{ "↷" }</button>
            <Menu label={html! { "Tree" }} class="right" items={items(tree_items)} />
            <Menu label={html! { "View" }} class="right" items={items(view_items)} />
            <Menu label={html! { "Actions" }} class="right" items={items(|app| commands::DOCUMENT.iter().map(|command| command.menu_item(app)).collect())} />
        </div>
    }
}

fn tree_items(app: &App) -> Html {
    let modes = [
        (TreeMode::Chunks, "Chunks"),
        (TreeMode::Entities, "Entities"),
        (TreeMode::Both, "Both"),
        (TreeMode::Hidden, "No tree"),
    ];
    let modes = modes.map(|(mode, name)| html! {
        <MenuItem checked={app.state().settings.tree == mode} on_pick={app.on(move |app| app.change_settings(|settings| settings.tree = mode))}>{ name }</MenuItem>
    });
    let saves = [
        (Saved::Svg, "Save as SVG"),
        (Saved::Png, "Save as PNG"),
        (Saved::Brackets, "Save as bracketed text"),
    ];
    html! {
        <>
            { for modes }
            <hr />
            { for saves.map(|(kind, name)| html! { <MenuItem on_pick={app.on(move |app| save_tree(app, kind))}>{ name }</MenuItem> }) }
        </>
    }
}

fn view_items(app: &App) -> Html {
    let now = app.state().settings;
    let views = [(false, "Text"), (true, "Table")].map(|(table, name)| html! {
        <MenuItem checked={now.table == table} on_pick={app.on(move |app| app.change_settings(|settings| settings.table = table))}>{ name }</MenuItem>
    });
    let schemes = Scheme::LOSSLESS.map(|scheme| html! {
        <MenuItem checked={now.scheme == scheme} on_pick={app.on(move |app| app.change_settings(|settings| settings.scheme = scheme))}>{ scheme.name() }</MenuItem>
    });
    html! { <>{ for views }<hr />{ for schemes }</> }
}

#[derive(Clone, Copy)]
enum Saved {
    Svg,
    Png,
    Brackets,
}

fn save_tree(app: &App, kind: Saved) {
    let Some(shown) = Shown::open(&app.state()) else { return };
    let settings = app.state().settings;
    let mode = if settings.tree == TreeMode::Hidden { TreeMode::default() } else { settings.tree };
    let name = format!("tree {}", shown.index + 1);
    let svg = || {
        diagram::standalone_tree(&shown, &Diagram::new(&shown, settings.scheme, mode, SAVED_WIDTH))
    };
    match kind {
        Saved::Svg => download::save_svg(&name, &svg()),
        Saved::Png => {
            let svg = svg();
            app.spawn(async move |_| download::save_png(&name, &svg).await);
        }
        Saved::Brackets => {
            let tree = Tree::new(&shown.sentence, mode.layers());
            download::save_text(
                &name,
                &(tagloom_formats::bracketed(&shown.text, &shown.sentence, &tree, &shown.labels)
                    + "\n"),
            );
            if !tree.bands.is_empty() {
                app.inform(format!(
                    "Brackets cannot hold spans that cross a phrase, so {} left out.",
                    if tree.bands.len() == 1 { "one was" } else { "some were" }
                ));
            }
        }
    }
}
