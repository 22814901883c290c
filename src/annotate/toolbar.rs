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
use crate::text_language;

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
    let language =
        text_language::name(entry.details.language.as_deref().unwrap_or(text_language::OTHER));
    let document = editor.place().document;
    let change_language = app.on(move |app| super::pick_language(app, vec![document]));
    let items = |items: fn(&App) -> Html| {
        let app = app.clone();
        Callback::from(move |()| items(&app))
    };
    html! {
        <div class="toolbar">
            <h1 class="clip" dir="auto" title={entry.details.name.clone()}>{ &entry.details.name }</h1>
            <button class="link language" title={t!("language-change", language)} aria-label={t!("language-change", language)} onclick={change_language}>{ &language }</button>
            <label class="place">
                <input type="text" inputmode="numeric" aria-label={t!("annotate-go-to")} value={(editor.place().sentence + 1).to_string()} onchange={go_to} />
                { t!("annotate-of", count = entry.tally.sentences) }
            </label>
            <button class="icon" aria-label={t!("common-undo")} title={t!("annotate-undo-title")} disabled={!editor.can_undo()} onclick={app.on(|app| app.edit(Editor::undo))}>{ "↶" }</button>
            <button class="icon" aria-label={t!("annotate-redo")} title={t!("annotate-redo-title")} disabled={!editor.can_redo()} onclick={app.on(|app| app.edit(Editor::redo))}>{ "↷" }</button>
            <Menu label={html! { t!("learning-order") }} class="right" items={items(order_items)} />
            <Menu label={html! { t!("annotate-tree") }} class="right" items={items(tree_items)} />
            <Menu label={html! { t!("annotate-view") }} class="right" items={items(view_items)} />
            <Menu label={html! { t!("annotate-actions") }} class="right" items={items(|app| commands::DOCUMENT.iter().map(|command| command.menu_item(app)).collect())} />
        </div>
    }
}

fn order_items(app: &App) -> Html {
    let orders = [(false, t!("learning-reading-order")), (true, t!("learning-useful-first"))];
    orders.into_iter().map(|(useful_first, name)| html! {
        <MenuItem checked={app.state().settings.useful_first == useful_first} on_pick={app.on(move |app| app.set_order(useful_first))}>{ name }</MenuItem>
    }).collect()
}

fn tree_items(app: &App) -> Html {
    let modes = [
        (TreeMode::Chunks, t!("common-chunks")),
        (TreeMode::Entities, t!("common-entities")),
        (TreeMode::Both, t!("annotate-both")),
        (TreeMode::Hidden, t!("annotate-no-tree")),
    ];
    let modes = modes.map(|(mode, name)| html! {
        <MenuItem checked={app.state().settings.tree == mode} on_pick={app.on(move |app| app.change_settings(|settings| settings.tree = mode))}>{ name }</MenuItem>
    });
    let saves = [
        (Saved::Svg, t!("common-save-svg")),
        (Saved::Png, t!("common-save-png")),
        (Saved::Brackets, t!("annotate-save-brackets")),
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
    let views = [(false, t!("annotate-text")), (true, t!("annotate-table"))].map(|(table, name)| html! {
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
                app.inform(t!("annotate-bands-left-out", count = tree.bands.len()));
            }
        }
    }
}
