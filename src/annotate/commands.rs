//! The editor's commands, each declared once for the keys, the menus and the list of keys.

use tagloom_doc::Layer;
use tagloom_editor::Direction::{self, Back, Forward};
use tagloom_editor::{Edge, Editor, Outcome, Selection};
use tagloom_i18n::Message;
use yew::prelude::*;

use super::{Mode, dialogs, help};
use crate::app::App;
use crate::components::MenuItem;
use crate::export::ExportDialog;
use crate::route::Route;

pub struct Command {
    /// Values of `KeyboardEvent.key`, after `Shift+` where that is held. Letters are upper case.
    pub keys: &'static [&'static str],
    pub name: Message,
    pub run: fn(&App),
}

const fn command(keys: &'static [&'static str], name: Message, run: fn(&App)) -> Command {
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
}

pub fn menu_items(app: &App, commands: &[Command]) -> Html {
    let items = commands.iter().map(|command| html! {
        <MenuItem on_pick={app.on(command.run)} shortcut={command.key_cap().map(AttrValue::from)}>{ command.name.text() }</MenuItem>
    });
    items.collect()
}

pub const MOVING: &[Command] = &[
    command(&["ArrowLeft"], message!("keys-previous-word"), |app| arrow(app, Back, true)),
    command(&["ArrowRight"], message!("keys-next-word"), |app| arrow(app, Forward, true)),
    command(&["ArrowUp"], message!("keys-previous-sentence"), |app| arrow(app, Back, false)),
    command(&["ArrowDown"], message!("keys-next-sentence"), |app| arrow(app, Forward, false)),
    command(&["Shift+ArrowLeft", "Shift+ArrowUp"], message!("keys-extend-back"), |app| {
        act(app, |editor| editor.extend(Back))
    }),
    command(&["Shift+ArrowRight", "Shift+ArrowDown"], message!("keys-extend-forward"), |app| {
        act(app, |editor| editor.extend(Forward))
    }),
    command(&["Home"], message!("keys-first-word"), |app| {
        app.edit(|editor| editor.select(Selection::token(0)))
    }),
    command(&["End"], message!("keys-last-word"), |app| {
        app.edit(|editor| editor.select(Selection::token(usize::MAX - 1)))
    }),
    command(&["F"], message!("keys-jump"), show_hints),
    command(&["N"], message!("keys-next-suggestion"), |app| {
        act(app, |editor| editor.step_suggestion(Forward))
    }),
    command(&["P"], message!("keys-previous-suggestion"), |app| {
        act(app, |editor| editor.step_suggestion(Back))
    }),
    command(&["C"], message!("keys-next-layer"), |app| cycle_layer(app, &Layer::ALL, Forward)),
    command(&["Shift+C"], message!("keys-previous-layer"), |app| {
        cycle_layer(app, &Layer::ALL, Back)
    }),
    command(&["/"], message!("keys-search"), |app| app.go(Route::Documents)),
];

pub const LABELLING: &[Command] = &[
    command(&["L"], message!("keys-find-label"), dialogs::pick_label),
    command(&["Backspace", "Delete", "O"], message!("keys-clear"), |app| act(app, Editor::clear)),
    command(&["T", "F2"], message!("keys-type-tag"), |app| type_tag(app, 0, "")),
    command(&["Q"], message!("keys-start-left"), |app| {
        act(app, |editor| editor.move_edge(Edge::Start, Back))
    }),
    command(&["W"], message!("keys-start-right"), |app| {
        act(app, |editor| editor.move_edge(Edge::Start, Forward))
    }),
    command(&["E"], message!("keys-end-left"), |app| {
        act(app, |editor| editor.move_edge(Edge::End, Back))
    }),
    command(&["R"], message!("keys-end-right"), |app| {
        act(app, |editor| editor.move_edge(Edge::End, Forward))
    }),
    command(&["Escape"], message!("keys-disarm"), |app| app.edit(|editor| editor.arm(None))),
    command(&["Enter"], message!("keys-confirm"), confirm),
];

pub const SENTENCE: &[Command] = &[
    command(&["A"], message!("keys-label-everywhere"), crate::learning::review_occurrences),
    command(&["X"], message!("keys-split-word"), dialogs::split_token),
    command(&["M"], message!("keys-merge-words"), |app| act(app, Editor::merge_tokens)),
    command(&["Shift+X"], message!("keys-split-sentence"), |app| act(app, Editor::split_sentence)),
    command(&["Shift+M"], message!("keys-merge-sentences"), |app| {
        act(app, Editor::merge_sentences)
    }),
    command(&["K"], message!("wordnet-look-up-selection"), crate::explore::look_up_selection),
    command(&["S"], message!("keys-skip"), |app| act(app, Editor::toggle_skipped)),
    command(&["G"], message!("keys-flag"), dialogs::flag),
    command(&["U"], message!("keys-unconfirm"), |app| act(app, Editor::unconfirm)),
];

pub const DOCUMENT: &[Command] = &[
    command(&["["], message!("keys-previous-document"), |app| {
        app.edit(|editor| editor.step_document(Back))
    }),
    command(&["]"], message!("keys-next-document"), |app| {
        app.edit(|editor| editor.step_document(Forward))
    }),
    command(&["D"], message!("keys-class"), dialogs::pick_open_class),
    command(&[], message!("keys-confirm-all"), |app| {
        bulk(app, |count| t!("keys-confirmed", count), Editor::confirm_all)
    }),
    command(&[], message!("keys-drop-suggestions"), |app| {
        bulk(app, |count| t!("keys-suggestions-removed", count), Editor::drop_suggestions)
    }),
    command(&[], message!("learning-download"), App::download_model),
    command(&["V"], message!("keys-table"), |app| {
        app.change_settings(|settings| settings.table ^= true)
    }),
    command(&["?"], message!("keys-help"), help::show),
];

pub const GROUPS: [(Message, &[Command]); 4] = [
    (message!("keys-moving"), MOVING),
    (message!("keys-labelling"), LABELLING),
    (message!("keys-boundaries"), SENTENCE),
    (message!("keys-document"), DOCUMENT),
];

fn act(app: &App, action: impl FnOnce(&mut Editor) -> Outcome) {
    app.try_edit(action);
}

fn bulk(app: &App, done: fn(usize) -> String, action: fn(&mut Editor) -> Outcome<usize>) {
    match app.try_edit(action) {
        Some(0) => app.inform(t!("keys-nothing-changed")),
        Some(count) => app.offer_undo(done(count)),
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
        app.offer(t!("keys-last-confirmed"), t!("keys-export"), export);
    }
}
