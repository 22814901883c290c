//! The keys: the main ones in a bar, and all of them in a dialog.

use tagloom_i18n::Message;
use yew::prelude::*;

use super::commands::GROUPS;
use crate::app::App;
use crate::components::Dialog;

const MAIN_KEYS: [(&[&str], Message); 7] = [
    (&["←", "→"], message!("keys-bar-move")),
    (&["⇧"], message!("keys-bar-extend")),
    (&["F"], message!("keys-bar-jump")),
    (&["1–9"], message!("keys-bar-label")),
    (&["⌫"], message!("keys-bar-outside")),
    (&["⏎"], message!("keys-bar-confirm")),
    (&["Ctrl Z"], message!("keys-bar-undo")),
];

/// What is not in the table of commands, because it is no single key.
fn others() -> [(String, Vec<(String, Message)>); 2] {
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
    [
        (t!("keys-history"), keys.map(|(cap, name)| (cap.to_owned(), name)).to_vec()),
        (t!("keys-mouse"), mouse),
    ]
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub app: App,
}

#[component]
pub fn KeyBar(Props { app }: &Props) -> Html {
    let keys = MAIN_KEYS.map(|(caps, name)| {
        html! {
            <span>{ for caps.iter().map(|cap| html! { <kbd>{ *cap }</kbd> }) }{ name.text() }</span>
        }
    });
    html! {
        <footer class="key-bar">
            { for keys }
            <button class="quiet" onclick={app.on(show)}><kbd>{ "?" }</kbd>{ t!("keys-bar-all") }</button>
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
