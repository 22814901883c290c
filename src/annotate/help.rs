//! The keys: the main ones in a bar, whose buttons stand in for a keyboard, and all in a dialog.

use tagloom_editor::Editor;
use tagloom_i18n::Message;
use yew::prelude::*;

use super::commands::{self, GROUPS};
use super::{Mode, dialogs};
use crate::app::App;
use crate::components::Dialog;

/// What is not in the table of commands, because it is no single key.
fn others() -> [(String, Vec<(String, Message)>); 3] {
    let keys = [
        ("1–9", message!("keys-digit")),
        ("Shift 1–9", message!("keys-nest")),
        ("Tab", message!("keys-tab")),
        ("Ctrl Z", message!("common-undo")),
        ("Ctrl Shift Z", message!("annotate-redo")),
    ];
    let mouse = vec![
        (t!("keys-click"), message!("keys-click-does")),
        (t!("keys-drag"), message!("keys-drag-does")),
        (t!("keys-double-click"), message!("keys-double-click-does")),
        (t!("keys-drag-edge"), message!("keys-drag-edge-does")),
        (t!("keys-alt-drag"), message!("keys-alt-drag-does")),
    ];
    let touch = vec![
        (t!("keys-tap"), message!("keys-click-does")),
        (t!("keys-swipe"), message!("keys-swipe-does")),
        (t!("keys-extend-tap"), message!("keys-extend-tap-does")),
    ];
    [
        (t!("keys-history"), keys.map(|(cap, name)| (cap.to_owned(), name)).to_vec()),
        (t!("keys-mouse"), mouse),
        (t!("keys-touch"), touch),
    ]
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub app: App,
    pub is_extending: bool,
}

#[component]
pub fn KeyBar(&Props { ref app, is_extending }: &Props) -> Html {
    let button = |cap: &'static str, name: String, run: fn(&App), class: &'static str| {
        html! {
            <button {class} onclick={app.on(run)}><kbd>{ cap }</kbd>{ name }</button>
        }
    };
    let extend = app.on(move |app| {
        app.update(|state| state.mode = if is_extending { Mode::Normal } else { Mode::Extending })
    });
    html! {
        <footer class="key-bar">
            <span><kbd>{ "←" }</kbd><kbd>{ "→" }</kbd>{ t!("keys-bar-move") }</span>
            <button aria-pressed={is_extending.to_string()} onclick={extend}><kbd>{ "⇧" }</kbd>{ t!("keys-bar-extend") }</button>
            <span><kbd>{ "F" }</kbd>{ t!("keys-bar-jump") }</span>
            { button("1–9", t!("keys-bar-label"), dialogs::pick_label, "") }
            { button("⌫", t!("keys-bar-outside"), |app| _ = app.try_edit(Editor::clear), "") }
            { button("⏎", t!("keys-bar-confirm"), commands::confirm, "confirm") }
            { button("Ctrl Z", t!("keys-bar-undo"), App::undo, "") }
            { button("?", t!("keys-bar-all"), show, "all") }
        </footer>
    }
}

pub fn show(app: &App) {
    let section = |title: String, keys: Vec<(String, Message)>| {
        html! {
            <section>
                <h3>{ title }</h3>
                <dl>{ for keys.into_iter().map(|(cap, name)| html! { <><dt><kbd>{ cap }</kbd></dt><dd>{ name.text() }</dd></> }) }</dl>
            </section>
        }
    };
    let commands = GROUPS.map(|(title, group)| {
        section(
            title.text(),
            group.iter().filter_map(|command| Some((command.key_cap()?, command.name))).collect(),
        )
    });
    let others = others().map(|(title, keys)| section(title, keys));
    app.open_dialog(html! { <Dialog title={t!("keys-title")} class="keys"><div>{ for commands }{ for others }</div></Dialog> });
}
