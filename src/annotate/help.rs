//! The keys: the main ones in a bar, and all of them in a dialog.

use yew::prelude::*;

use super::commands::GROUPS;
use crate::app::App;
use crate::components::Dialog;

const MAIN_KEYS: [(&[&str], &str); 7] = [
    (&["←", "→"], "move"),
    (&["⇧"], "extend"),
    (&["F"], "jump to word"),
    (&["1–9"], "label"),
    (&["⌫"], "outside"),
    (&["⏎"], "confirm"),
    (&["Ctrl Z"], "undo"),
];

/// What is not in the table of commands, because it is no single key.
const OTHERS: [(&str, &[(&str, &str)]); 2] = [
    (
        "Labels and history",
        &[
            ("1–9", "Label the selection, or change a span's type"),
            ("Shift 1–9", "Nest an entity, keeping what it overlaps"),
            ("Tab", "In a tag: take it and go on to the next"),
            ("Ctrl Z", "Undo"),
            ("Ctrl Shift Z", "Redo"),
        ],
    ),
    (
        "Mouse",
        &[
            ("Click", "Select a span; again for the word. On a tag: type it"),
            ("Drag", "Select words, and apply the last label"),
            ("Double click", "The same, for one word"),
            ("Drag an edge", "Resize a span"),
            ("Alt drag", "Select by character; labelling splits the word"),
        ],
    ),
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub app: App,
}

#[component]
pub fn KeyBar(Props { app }: &Props) -> Html {
    let keys = MAIN_KEYS.map(|(caps, name)| {
        html! {
            <span>{ for caps.iter().map(|cap| html! { <kbd>{ *cap }</kbd> }) }{ name }</span>
        }
    });
    html! {
        <footer class="key-bar">
            { for keys }
            <button class="quiet" onclick={app.on(show)}><kbd>{ "?" }</kbd>{ "all keys" }</button>
        </footer>
    }
}

pub fn show(app: &App) {
    let section = |title: &str, keys: Vec<(String, &str)>| {
        html! {
            <section>
                <h3>{ title }</h3>
                <dl>{ for keys.into_iter().map(|(cap, name)| html! { <><dt><kbd>{ cap }</kbd></dt><dd>{ name }</dd></> }) }</dl>
            </section>
        }
    };
    let commands = GROUPS.map(|(title, group)| {
        section(
            title,
            group.iter().filter_map(|command| Some((command.key_cap()?, command.name))).collect(),
        )
    });
    let others = OTHERS.map(|(title, keys)| {
        section(title, keys.iter().map(|&(cap, name)| (cap.to_owned(), name)).collect())
    });
    app.open_dialog(html! { <Dialog title="Keys" class="keys"><div>{ for commands }{ for others }</div></Dialog> });
}
