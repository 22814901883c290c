//! From a key to what it does.

use tagloom_doc::Overlap;
use tagloom_editor::Selection;
use tagloom_editor::hints::{self, Match};
use web_sys::KeyboardEvent;

use super::{Mode, Shown, commands};
use crate::app::App;
use crate::components::dom;

pub fn handle(app: &App, event: &KeyboardEvent) {
    // AltGr, which some layouts need for `/` or `?`, is reported as Ctrl and Alt together.
    let has_modifier = event.meta_key() || event.ctrl_key() != event.alt_key();
    let key = dom::latin_key(event);
    let presses_a_control =
        key == "Enter" && dom::closest(event, "button, a, summary, input").is_some();
    if event.default_prevented()
        || has_modifier
        || presses_a_control
        || dom::is_for_a_control(event)
        || app.state().task.is_some()
    {
        return;
    }
    if key == "Shift" || run(app, event, &key) {
        event.prevent_default();
    }
}

/// The key that does to a left-to-right sentence what this one is to do to its mirror image.
fn mirrored(name: String) -> String {
    let pairs = [
        ("ArrowLeft", "ArrowRight"),
        ("Shift+ArrowLeft", "Shift+ArrowRight"),
        ("Q", "R"),
        ("W", "E"),
    ];
    let mut pairs = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    pairs.find(|pair| pair.0 == name).map_or(name, |pair| pair.1.to_owned())
}

/// False if the key means nothing here.
fn run(app: &App, event: &KeyboardEvent, key: &str) -> bool {
    let letter = key.chars().next().filter(|c| key.len() == 1 && c.is_ascii_alphabetic());
    let mode = app.state().mode.clone();
    if mode != Mode::Normal {
        app.update(|state| state.mode = Mode::Normal);
    }
    match (mode, letter) {
        (Mode::Hints { typed, first }, Some(letter)) => {
            follow_hint(app, format!("{typed}{}", letter.to_ascii_lowercase()), first);
            return true;
        }
        // Enter ends a one-word selection here, and must not also confirm.
        (Mode::Hints { .. } | Mode::Drag(_), _) if matches!(key, "Escape" | "Enter") => {
            return true;
        }
        _ => {}
    }
    if let Some((digit, mode)) = digit(event, key) {
        apply_key(app, digit, mode);
        return true;
    }
    // Shift is part of a symbol such as `?`, but modifies a letter or a named key.
    let shift =
        if event.shift_key() && (letter.is_some() || key.len() > 1) { "Shift+" } else { "" };
    let name = letter.map_or_else(
        || format!("{shift}{key}"),
        |letter| format!("{shift}{}", letter.to_ascii_uppercase()),
    );
    let is_mirrored = !app.state().settings.table
        && Shown::open(&app.state()).is_some_and(|shown| shown.is_right_to_left());
    let name = if is_mirrored { mirrored(name) } else { name };
    if let Some(command) = commands::GROUPS
        .iter()
        .flat_map(|group| group.1)
        .find(|command| command.keys.contains(&name.as_str()))
    {
        // A held key should not confirm or skip sentences that nobody read.
        if !(event.repeat() && matches!(name.as_str(), "Enter" | "S")) {
            (command.run)(app);
        }
        return true;
    }
    let starts_a_tag = matches!(letter, Some('b' | 'B' | 'i' | 'I'))
        && app.state().editor().place().layer.has_spans();
    if starts_a_tag {
        commands::type_tag(app, 0, &key.to_uppercase());
    }
    starts_a_tag
}

/// The digit on the key, by its place where the layout gives it another character.
fn digit(event: &KeyboardEvent, key: &str) -> Option<(u8, Overlap)> {
    if let Ok(digit @ 1..=9) = key.parse() {
        return Some((digit, Overlap::Correct));
    }
    let digit = event.code().strip_prefix("Digit")?.parse().ok().filter(|&digit| digit > 0)?;
    Some((digit, if event.shift_key() { Overlap::Nest } else { Overlap::Correct }))
}

fn apply_key(app: &App, digit: u8, mode: Overlap) {
    let label = app.state().editor().label_of_digit(digit);
    match label {
        Some(label) => _ = app.try_edit(|editor| editor.label(label, mode)),
        None => app.inform(t!("keys-no-label", digit)),
    }
}

/// The first hint selects a word, and the second extends the selection to another.
fn follow_hint(app: &App, typed: String, first: Option<usize>) {
    let len = app.state().editor().sentence().map_or(0, |sentence| sentence.tokens().len());
    let mode = match hints::find(&typed, len) {
        Match::Partial => Mode::Hints { typed, first },
        Match::None => Mode::Hints { typed: String::new(), first },
        Match::Token(token) => {
            app.edit(|editor| editor.select(Selection::new(first.unwrap_or(token), token)));
            if first.is_some() {
                Mode::Normal
            } else {
                Mode::Hints { typed: String::new(), first: Some(token) }
            }
        }
    };
    app.update(|state| state.mode = mode);
}
