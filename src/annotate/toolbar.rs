//! The row over the sentences: the document's name, the place in it, and the view.

use tagloom_doc::iob::Scheme;
use tagloom_doc::{Details, DocumentId, Tree};
use tagloom_editor::{Editor, Selection};
use yew::prelude::*;

use super::diagram::{self, Diagram};
use super::{Shown, commands};
use crate::app::{App, use_app};
use crate::components::{Menu, MenuItem, dom, download};
use crate::storage::{Settings, TreeMode};
use crate::text_language;
use crate::wording::named;

/// Where a saved tree wraps, in pixels.
const SAVED_WIDTH: f64 = 1600.0;

#[component]
pub fn Toolbar() -> Html {
    let app = use_app();
    let state = app.state();
    let editor = state.editor();
    let Some(entry) = editor.entry() else { return Html::default() };
    let named = (editor.place().document, entry.details.clone());
    let place = (editor.place().sentence, entry.tally.sentences);
    let steps = (editor.can_undo() || state.session.job_to_undo().is_some(), editor.can_redo());
    html! {
        <div class="toolbar">
            { app.still(named, title) }
            <label class="place">
                <input type="text" inputmode="numeric" aria-label={t!("annotate-go-to")} value={(place.0 + 1).to_string()} onchange={app.on_event(go_to)} />
                { t!("annotate-of", count = place.1) }
            </label>
            { app.still(steps, history) }
            { app.still(state.settings.useful_first, menus) }
        </div>
    }
}

fn title(app: &App, &(document, ref details): &(DocumentId, Details)) -> Html {
    let language = text_language::name(details.language.as_deref().unwrap_or(text_language::OTHER));
    let change = app.on(move |app| super::pick_language(app, vec![document]));
    html! {
        <>
            <h1 class="clip" dir="auto" title={details.name.clone()}>{ &details.name }</h1>
            <button class="link language" title={t!("language-change", language)} aria-label={t!("language-change", language)} onclick={change}>{ &language }</button>
        </>
    }
}

fn go_to(app: &App, event: Event) {
    let open = app.state().editor().place().sentence + 1;
    let number = dom::value(&event).trim().parse().unwrap_or(open);
    app.edit(|editor| editor.go_to(number.saturating_sub(1), Selection::default()));
    super::focus_sentences();
}

fn history(app: &App, &(can_undo, can_redo): &(bool, bool)) -> Html {
    html! {
        <>
            <button class="icon" aria-label={t!("common-undo")} title={t!("annotate-undo-title")} disabled={!can_undo} onclick={app.on(App::undo)}>{ "↶" }</button>
            <button class="icon" aria-label={t!("annotate-redo")} title={t!("annotate-redo-title")} disabled={!can_redo} onclick={app.on(|app| app.edit(Editor::redo))}>{ "↷" }</button>
        </>
    }
}

fn menus(app: &App, &useful_first: &bool) -> Html {
    let menu = |label: Html, items: fn(&App) -> Html| {
        let app = app.clone();
        html! { <Menu {label} class="right" items={move |()| items(&app)} /> }
    };
    let order = html! { <><span class="unseen">{ t!("learning-order") }{ " " }</span>{ order_name(useful_first) }</> };
    html! {
        <div class="menus">
            { menu(order, order_items) }
            { menu(t!("annotate-tree").into(), tree_items) }
            { menu(t!("annotate-view").into(), view_items) }
            { menu(t!("annotate-actions").into(), |app| commands::menu_items(app, commands::DOCUMENT)) }
        </div>
    }
}

fn order_name(useful_first: bool) -> String {
    if useful_first { t!("learning-useful-first") } else { t!("learning-reading-order") }
}

fn order_items(app: &App) -> Html {
    let items = [false, true].map(|useful_first| html! {
        <MenuItem checked={app.state().settings.useful_first == useful_first} on_pick={app.on(move |app| app.set_order(useful_first))}>{ order_name(useful_first) }</MenuItem>
    });
    items.into_iter().collect()
}

/// A menu's items for the values of one setting.
fn setting<T: Copy + PartialEq + 'static>(
    app: &App,
    field: fn(&mut Settings) -> &mut T,
    values: impl IntoIterator<Item = (T, String)>,
) -> Html {
    let now = *field(&mut { app.state().settings });
    let items = values.into_iter().map(|(value, name)| html! {
        <MenuItem checked={value == now} on_pick={app.on(move |app| app.change_settings(|settings| *field(settings) = value))}>{ name }</MenuItem>
    });
    items.collect()
}

fn tree_items(app: &App) -> Html {
    let modes = [
        (TreeMode::Chunks, t!("common-chunks")),
        (TreeMode::Entities, t!("common-entities")),
        (TreeMode::Both, t!("annotate-both")),
        (TreeMode::Hidden, t!("annotate-no-tree")),
    ];
    let saves = [
        (Saved::Svg, t!("common-save-svg")),
        (Saved::Png, t!("common-save-png")),
        (Saved::Brackets, t!("annotate-save-brackets")),
    ];
    html! {
        <>
            { setting(app, |it| &mut it.tree, modes) }
            <hr />
            { for saves.map(|(kind, name)| html! { <MenuItem on_pick={app.on(move |app| save_tree(app, kind))}>{ name }</MenuItem> }) }
        </>
    }
}

fn view_items(app: &App) -> Html {
    html! {
        <>
            { setting(app, |it| &mut it.table, [(false, t!("annotate-text")), (true, t!("annotate-table"))]) }
            <hr />
            { setting(app, |it| &mut it.one_row, [(false, t!("annotate-all-rows")), (true, t!("annotate-one-row"))]) }
            <hr />
            { setting(app, |it| &mut it.scheme, named(Scheme::LOSSLESS, Scheme::name)) }
        </>
    }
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
        diagram::standalone_tree(
            &shown,
            &Diagram::new(&shown, settings.scheme, mode, None, SAVED_WIDTH),
        )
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
