//! The open sentence: its tree or arcs, its words, and its rows of tags.

mod line;

use std::sync::Arc;

use tagloom_doc::{Layer, Status};
use tagloom_editor::Focus;
use yew::prelude::*;

use self::line::CardLine;
use super::diagram::{self, Diagram};
use super::{Mode, Shared, Shown, commands};
use crate::app::{App, State, use_app};
use crate::components::{Menu, dom};
use crate::wording::{layer_name, list};

/// Used for the one render before the card has been measured.
const GUESSED_WIDTH: f64 = 900.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
}

#[component]
pub fn Card(Props { shown }: &Props) -> Html {
    let app = use_app();
    let node = use_node_ref();
    let measured = dom::use_width(&node, GUESSED_WIDTH);
    let wrapped_at = use_mut_ref(|| measured);
    use_effect_with(measured, {
        let app = app.clone();
        move |&width| {
            // Wrapping at another width has moved the selection.
            if wrapped_at.replace(width) != width {
                app.update(|state| state.actions += 1);
            }
        }
    });
    let state = app.state();
    let layer = state.editor().place().layer;
    let selection = super::selection_in(&state, shown.index);
    let arcs = (layer == Layer::Relation).then(|| {
        selection.and_then(|selection| match selection.focus {
            Focus::Relation { from, to } => Some((from, to)),
            _ => None,
        })
    });
    let only = state.settings.one_row.then_some(layer);
    let drawn = use_memo(
        (shown.clone(), state.settings.scheme, state.settings.tree, only, arcs, measured),
        |(shown, scheme, tree, only, arcs, width)| {
            let diagram = Diagram::new(shown, *scheme, *tree, *only, *width);
            let above = match (arcs, state.editor().document()) {
                (Some(selected), Some(document)) => {
                    diagram::arcs(shown, document, &diagram, *selected)
                }
                _ => diagram::tree(shown, &diagram),
            };
            (Shared(Arc::new(diagram)), above.into_iter().map(AttrValue::from).collect::<Vec<_>>())
        },
    );
    let (diagram, above) = &*drawn;
    // A drag shows only as the selection.
    let mode = if matches!(state.mode, Mode::Drag(_)) { &Mode::Normal } else { &state.mode };
    let lines = diagram.lines.iter().enumerate().map(|(index, line)| {
        let selection = selection.filter(|selection| line.clip(&selection.tokens()).is_some());
        html! {
            <CardLine key={index} shown={shown.clone()} diagram={diagram.clone()} {index} above={above.get(index).cloned()} {layer} {selection} mode={mode.clone()} />
        }
    });
    let is_confirmed = shown.sentence.is_checked(layer, &shown.labels) && !shown.sentence.skipped;
    html! {
        <section class="card" aria-label={t!("annotate-sentence", number = (shown.index + 1).to_string())}>
            <div ref={node} dir={shown.direction()}>{ for lines }</div>
            if layer == Layer::Entity && !shown.sentence.relations().is_empty() {
                <p class="relations" dir="auto">{ super::sentence_row::relations(shown) }</p>
            }
            <footer>
                <crate::learning::Offer><p class="status" role="status">{ status(&state, shown) }</p></crate::learning::Offer>
                { app.still((layer, is_confirmed), buttons) }
            </footer>
        </section>
    }
}

fn buttons(app: &App, &(layer, is_confirmed): &(Layer, bool)) -> Html {
    let items = Callback::from({
        let app = app.clone();
        move |()| commands::menu_items(&app, commands::SENTENCE)
    });
    html! {
        <>
            <Menu label={html! { t!("annotate-more") }} class="right" {items} />
            <button class={classes!((!is_confirmed).then_some("primary"))} onclick={app.on(commands::confirm)}
                title={t!("annotate-confirm-title", layer = layer_name(layer).to_lowercase())}>
                { t!("annotate-confirm") }<span aria-hidden="true">{ "⏎" }</span>
            </button>
        </>
    }
}

/// What the user should know of this sentence, or do next.
fn status(state: &State, shown: &Shown) -> Html {
    let (sentence, layer) = (&shown.sentence, state.editor().place().layer);
    let text = match (&state.mode, sentence.status[layer]) {
        (Mode::Hints { first: None, .. }, _) => t!("annotate-first-hint"),
        (Mode::Hints { .. }, _) => t!("annotate-last-hint"),
        (Mode::Extending, _) => t!("annotate-extending"),
        _ if sentence.skipped => t!("annotate-is-skipped"),
        (_, Status::Confirmed(at)) => {
            let unknown: Vec<_> =
                shown.labels.unknown_at(layer, at).map(|label| shown.labels.name(label)).collect();
            if unknown.is_empty() {
                t!("annotate-is-confirmed")
            } else {
                t!("annotate-is-outdated", labels = list(unknown))
            }
        }
        _ if layer == Layer::Relation => t!("annotate-relation-advice"),
        (_, Status::Edited | Status::Marked) => t!("annotate-is-edited"),
        (_, Status::Suggested) => t!("annotate-is-suggested"),
        (_, Status::Blank) => t!("annotate-is-blank"),
    };
    html! {
        <>
            { text }
            if let Some(note) = &sentence.flag {
                <span class="note" dir="auto">{ format!("⚑ {note}") }</span>
            }
        </>
    }
}
