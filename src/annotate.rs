//! The Annotate screen: a document's sentences, with the open one drawn as a tree over its tags.

mod card;
mod cell;
mod commands;
mod diagram;
mod dialogs;
mod gestures;
mod help;
mod keys;
mod label_editor;
mod sentence_row;
mod side_panel;
mod sidebar;
mod table;
mod tag_field;
mod toolbar;

use std::sync::Arc;

use tagloom_doc::Labels;
use tagloom_editor::Selection;
use yew::prelude::*;

pub use self::diagram::svg;
pub use self::dialogs::{pick_class, pick_language};
use self::gestures::{Drag, Gestures};
use crate::app::{App, State, use_app};
use crate::components::{Reveal, VirtualList, dom};
use crate::start::NoDocuments;

/// What the keyboard, the mouse or a finger is in the middle of.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Normal,
    /// Letter hints are on the words.
    Hints {
        typed: String,
        first: Option<usize>,
    },
    /// The selected token's cell, in this row of the active layer, is a field.
    Cell {
        tier: usize,
        initial: String,
    },
    Drag(Drag),
    /// The next click or tap extends the selection, as if Shift were held.
    Extending,
}

/// A shared value that is compared by address, so that deciding whether to redraw costs nothing.
pub struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// What it takes to draw one sentence.
#[derive(Clone, PartialEq)]
struct Shown {
    index: usize,
    text: Shared<str>,
    sentence: Shared<tagloom_doc::Sentence>,
    labels: Shared<Labels>,
    /// It decides which forms of Han characters a font draws.
    language: Option<AttrValue>,
}

impl Shown {
    fn new(state: &State, index: usize) -> Option<Self> {
        let (document, labels) = (state.editor().document()?, state.editor().labels());
        (index < document.sentences().len()).then(|| Self {
            index,
            text: Shared(Arc::clone(document.text())),
            sentence: Shared(document.sentence(index, labels)),
            labels: Shared(Arc::clone(labels)),
            language: language(state),
        })
    }

    fn open(state: &State) -> Option<Self> {
        Self::new(state, state.editor().place().sentence)
    }

    fn word(&self, token: usize) -> &str {
        &self.text[self.sentence.tokens()[token].range]
    }

    fn is_right_to_left(&self) -> bool {
        crate::text_language::is_right_to_left(&self.text[self.sentence.range()])
    }

    /// The value of a `dir` attribute.
    fn direction(&self) -> &'static str {
        if self.is_right_to_left() { "rtl" } else { "ltr" }
    }

    fn hue(&self, label: tagloom_doc::LabelId) -> String {
        format!("--hue:{}", self.labels[label].hue)
    }
}

/// The open document's language.
fn language(state: &State) -> Option<AttrValue> {
    state.editor().entry()?.details.language.clone().map(AttrValue::from)
}

/// What to show as selected in a sentence: a drag under way, or else the editor's selection.
fn selection_in(state: &State, sentence: usize) -> Option<Selection> {
    match &state.mode {
        Mode::Drag(drag)
            if drag.sentence == sentence && state.editor().place().sentence != sentence =>
        {
            Some(drag.selection)
        }
        Mode::Drag(drag) if drag.moved => (drag.sentence == sentence).then_some(drag.selection),
        _ => {
            (state.editor().place().sentence == sentence).then(|| state.editor().place().selection)
        }
    }
}

/// Gives the keyboard back to the sentences, so that Enter confirms and presses no button.
fn focus_sentences() {
    gloo::utils::document().get_element_by_id("sentences").iter().for_each(dom::focus);
}

#[component]
pub fn Annotate() -> Html {
    let app = use_app();
    crate::learning::use_learning();
    let gestures = use_memo((), |()| Gestures::new(app.clone()));
    dom::use_window_event("keydown", app.on_event(|app, event| keys::handle(app, &event)));
    dom::use_window_event("mousemove", gestures.callback(Gestures::moved));
    dom::use_window_event("mouseup", gestures.callback(Gestures::released));
    dom::use_window_event("pointermove", gestures.for_finger(Gestures::moved));
    dom::use_window_event("pointerup", gestures.for_finger(Gestures::released));
    dom::use_window_event("pointercancel", gestures.for_finger(Gestures::scrolled));
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            focus_sentences();
            move || app.update(|state| state.mode = Mode::Normal)
        }
    });
    let state = app.state();
    if state.editor().entry().is_none() {
        return html! { <NoDocuments title={t!("annotate-nothing")} /> };
    }
    html! {
        <div class="annotate">
            <div class="columns-beside"><sidebar::Sidebar /><side_panel::SidePanel /></div>
            <main>
                <toolbar::Toolbar />
                <div id="sentences" tabindex="-1" role="group" aria-label={t!("annotate-sentences")} data-language={language(&state)}
                    onmousedown={gestures.callback(Gestures::pressed)} onpointerdown={gestures.for_finger(Gestures::touched)}>
                    { sentences(&app, &state, gestures.is_latest_action(&state)) }
                </div>
            </main>
            <help::KeyBar app={app.clone()} is_extending={state.mode == Mode::Extending} />
        </div>
    }
}

/// After a click on a button, gives the keyboard back to the sentences.
pub fn release_button(event: &MouseEvent) {
    let active = gloo::utils::document().active_element();
    let is_plain_button = |element: web_sys::Element| {
        element.matches("button:not(dialog *, [role=menu] *, [aria-expanded=true]), nav a")
            == Ok(true)
    };
    // A click made with the keyboard has a count of 0, and should leave the focus where it is.
    if event.detail() > 0 && active.is_some_and(is_plain_button) {
        focus_sentences();
    }
}

fn sentences(app: &App, state: &State, clicked: bool) -> Html {
    let place = state.editor().place();
    let Some(document) = state.editor().document() else {
        return match state.session.unreadable.get(&place.document) {
            Some(why) => {
                html! { <p class="empty" role="alert">{ t!("annotate-cannot-open", why) }</p> }
            }
            None => html! { <p class="empty muted">{ t!("annotate-opening") }</p> },
        };
    };
    let is_table = state.settings.table;
    let (row, min_height) = (app.clone(), app.clone());
    let row = Callback::from(move |index| {
        let state = row.state();
        let Some(shown) = Shown::new(&state, index) else { return Html::default() };
        let selection = selection_in(&state, index);
        let mode = (index == place.sentence).then(|| state.mode.clone());
        match mode {
            _ if is_table => {
                html! { <table::Rows {shown} layer={place.layer} scheme={state.settings.scheme} {selection} {mode} /> }
            }
            Some(_) => html! { <card::Card {shown} /> },
            None => html! { <sentence_row::SentenceRow {shown} layer={place.layer} {selection} /> },
        }
    });
    let widest = gloo::utils::window().inner_width().ok().and_then(|width| width.as_f64());
    let height = move |tokens: f64| match widest {
        _ if is_table => table::height(tokens),
        widest => sentence_row::least_height(tokens, widest.unwrap_or(f64::MAX)),
    };
    let min_height = Callback::from(move |index: usize| {
        let state = min_height.state();
        let sentence =
            state.editor().document().and_then(|document| document.sentences().get(index));
        height(sentence.map_or(0, |sentence| sentence.tokens().len()) as f64)
    });
    let count = document.sentences().len();
    let tokens = state.editor().entry().map_or(0, |entry| entry.tally.tokens);
    let reveal = Reveal { row: place.sentence, serial: state.actions, in_place: clicked };
    html! {
        <>
            if is_table { <table::Heading /> }
            <div class="fill">
                <VirtualList key={format!("{}/{}/{is_table}", state.session.id(), place.document.0)} {count} {row} {min_height}
                    mean_height={height(f64::from(tokens) / count.max(1) as f64)} reveal={Some(reveal)} />
            </div>
        </>
    }
}
