//! The editor's commands, each declared once for the keys, the menus and the list of keys.

use tagloom_doc::Layer;
use tagloom_editor::Direction::{self, Back, Forward};
use tagloom_editor::{Edge, Editor, Outcome, Selection};
use yew::prelude::*;

use super::{Mode, dialogs, help};
use crate::app::{App, Notice};
use crate::components::MenuItem;
use crate::export::ExportDialog;
use crate::route::Route;
use crate::wording::counted;

pub struct Command {
    /// Values of `KeyboardEvent.key`, after `Shift+` where that is held. Letters are upper case.
    pub keys: &'static [&'static str],
    pub name: &'static str,
    pub run: fn(&App),
}

const fn command(keys: &'static [&'static str], name: &'static str, run: fn(&App)) -> Command {
    Command { keys, name, run }
}

impl Command {
    /// Its first key, as it is printed on a keyboard.
    pub fn key_cap(&self) -> Option<String> {
        let caps = [
            ("ArrowLeft", "←"),
            ("ArrowRight", "→"),
            ("ArrowUp", "↑"),
            ("ArrowDown", "↓"),
            ("Escape", "Esc"),
            ("+", " "),
        ];
        self.keys.first().map(|key| {
            caps.iter().fold((*key).to_owned(), |key, (name, cap)| key.replace(name, cap))
        })
    }

    pub fn menu_item(&'static self, app: &App) -> Html {
        html! { <MenuItem on_pick={app.on(self.run)} shortcut={self.key_cap().map(AttrValue::from)}>{ self.name }</MenuItem> }
    }
}

pub const MOVING: &[Command] = &[
    command(&["ArrowLeft"], "Previous word", |app| arrow(app, Back, true)),
    command(&["ArrowRight"], "Next word", |app| arrow(app, Forward, true)),
    command(&["ArrowUp"], "Previous sentence", |app| arrow(app, Back, false)),
    command(&["ArrowDown"], "Next sentence", |app| arrow(app, Forward, false)),
    command(&["Shift+ArrowLeft", "Shift+ArrowUp"], "Extend back", |app| {
        act(app, |editor| editor.extend(Back))
    }),
    command(&["Shift+ArrowRight", "Shift+ArrowDown"], "Extend forward", |app| {
        act(app, |editor| editor.extend(Forward))
    }),
    command(&["Home"], "First word", |app| app.edit(|editor| editor.select(Selection::token(0)))),
    command(&["End"], "Last word", |app| {
        app.edit(|editor| editor.select(Selection::token(usize::MAX - 1)))
    }),
    command(&["F"], "Jump: type the first word's hint, then the last's", show_hints),
    command(&["N"], "Next suggestion", |app| act(app, |editor| editor.step_suggestion(Forward))),
    command(&["P"], "Previous suggestion", |app| act(app, |editor| editor.step_suggestion(Back))),
    command(&["C"], "Next layer", |app| cycle_layer(app, &Layer::ALL, Forward)),
    command(&["Shift+C"], "Previous layer", |app| cycle_layer(app, &Layer::ALL, Back)),
    command(&["/"], "Search the project", |app| app.go(Route::Documents)),
];

pub const LABELLING: &[Command] = &[
    command(&["L"], "Find or add a label", dialogs::pick_label),
    command(&["Backspace", "Delete", "O"], "Outside: remove the label", |app| {
        act(app, Editor::clear)
    }),
    command(&["T", "F2"], "Type the word's tag (or start with B or I)", |app| type_tag(app, 0, "")),
    command(&["Q"], "Move the span's start left", |app| {
        act(app, |editor| editor.move_edge(Edge::Start, Back))
    }),
    command(&["W"], "Move its start right", |app| {
        act(app, |editor| editor.move_edge(Edge::Start, Forward))
    }),
    command(&["E"], "Move its end left", |app| {
        act(app, |editor| editor.move_edge(Edge::End, Back))
    }),
    command(&["R"], "Move its end right", |app| {
        act(app, |editor| editor.move_edge(Edge::End, Forward))
    }),
    command(&["Escape"], "Stop the mouse from applying the last label", |app| {
        app.edit(|editor| editor.arm(None))
    }),
    command(&["Enter"], "Confirm the layer and move on", confirm),
];

pub const SENTENCE: &[Command] = &[
    command(&["A"], "Label these words throughout the document", |app| {
        bulk(app, "Labelled them in", Editor::label_everywhere)
    }),
    command(&["X"], "Split the word", dialogs::split_token),
    command(&["M"], "Merge the words", |app| act(app, Editor::merge_tokens)),
    command(&["Shift+X"], "Start a new sentence here", |app| act(app, Editor::split_sentence)),
    command(&["Shift+M"], "Merge with the next sentence", |app| act(app, Editor::merge_sentences)),
    command(&["S"], "Skip the sentence, or take it back", |app| act(app, Editor::toggle_skipped)),
    command(&["G"], "Flag it, with a note", dialogs::flag),
    command(&["U"], "Unconfirm it", |app| act(app, Editor::unconfirm)),
];

pub const DOCUMENT: &[Command] = &[
    command(&["D"], "Set the document's class", dialogs::pick_open_class),
    command(&[], "Confirm this layer in the whole document", |app| {
        bulk(app, "Confirmed", Editor::confirm_all)
    }),
    command(&[], "Remove this layer's suggestions", |app| {
        bulk(app, "Removed the suggestions from", Editor::drop_suggestions)
    }),
    command(&["V"], "Switch between text and table", |app| {
        app.change_settings(|settings| settings.table ^= true)
    }),
    command(&["?"], "Show all keys", help::show),
];

pub const GROUPS: [(&str, &[Command]); 4] = [
    ("Moving", MOVING),
    ("Labelling", LABELLING),
    ("Words and sentences", SENTENCE),
    ("Document", DOCUMENT),
];

fn act(app: &App, action: impl FnOnce(&mut Editor) -> Outcome) {
    app.try_edit(action);
}

fn bulk(app: &App, done: &str, action: fn(&mut Editor) -> Outcome<usize>) {
    match app.try_edit(action) {
        Some(0) => app.inform("There was nothing to change."),
        Some(count) => app.offer_undo(format!("{done} {}.", counted(count, "sentence"))),
        None => {}
    }
}

/// Arrows go the way that things lie on screen, and in the table words run down and layers across.
fn arrow(app: &App, direction: Direction, is_horizontal: bool) {
    let is_table = app.state().settings.table;
    match (is_table, is_horizontal) {
        (false, true) => act(app, |editor| editor.step(direction)),
        (false, false) => app.edit(|editor| _ = editor.step_sentence(direction)),
        (true, true) => cycle_layer(app, &Layer::COLUMNS, direction),
        (true, false) => act(app, |editor| editor.step_through(direction)),
    }
}

fn cycle_layer(app: &App, layers: &[Layer], direction: Direction) {
    app.edit(|editor| {
        let here = layers.iter().position(|&layer| layer == editor.place().layer).unwrap_or(0);
        let step = if direction == Forward { 1 } else { layers.len() - 1 };
        editor.set_layer(layers[(here + step) % layers.len()]);
    });
}

fn show_hints(app: &App) {
    app.update(|state| state.mode = Mode::Hints { typed: String::new(), first: None });
}

/// Turns the selected token's cell into a field.
pub fn type_tag(app: &App, tier: usize, initial: &str) {
    let place = app.state().editor().place();
    if place.layer == Layer::Relation {
        return dialogs::pick_label(app);
    }
    app.edit(|editor| editor.select(Selection::token(place.selection.tokens().start)));
    app.update(|state| state.mode = Mode::Cell { tier, initial: initial.to_owned() });
}

pub fn confirm(app: &App) {
    if app.try_edit(Editor::confirm) == Some(false) {
        let export = app.on(|app| app.open_dialog(html! { <ExportDialog /> }));
        let text = "Confirmed. That was the last sentence.".to_owned();
        app.notify(Notice { text, is_error: false, action: Some(("Export it", export)) });
    }
}
