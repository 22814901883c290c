//! The whole document as a table, a token a row, in the order of a CoNLL file's columns.

use tagloom_doc::Layer;
use tagloom_doc::iob::Scheme;
use tagloom_editor::Selection;
use yew::prelude::*;

use super::cell::{self, Context};
use super::{Mode, Shown, sentence_row};
use crate::wording::row_name;

/// The height of a sentence's rows, as the style sheet makes them.
pub fn height(tokens: f64) -> f64 {
    26.0 * tokens + 13.0
}

#[component]
pub fn Heading() -> Html {
    html! {
        <div class="table-heading">
            <span>{ t!("common-word") }</span>
            { for Layer::COLUMNS.map(|layer| html! { <span>{ row_name(layer) }</span> }) }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
    pub layer: Layer,
    pub scheme: Scheme,
    pub selection: Option<Selection>,
    pub mode: Option<Mode>,
}

#[component]
pub fn Rows(props: &Props) -> Html {
    let Props { shown, layer, scheme, selection, mode } = props;
    let context = Context { shown, layer: *layer, selection: *selection, mode: mode.as_ref() };
    let columns: Vec<_> =
        Layer::COLUMNS.into_iter().flat_map(|layer| cell::rows(shown, layer, *scheme)).collect();
    let rows = (0..shown.sentence.tokens().len()).map(|token| html! {
        <div role="row">{ context.word(token) }{ for columns.iter().map(|column| context.tag(column, token).view()) }</div>
    });
    html! {
        <div class={classes!("table-sentence", mode.as_ref().map(|_| "open"), shown.sentence.skipped.then_some("skipped"))}>
            { sentence_row::margin(shown, *layer) }
            <div role="table" aria-label={t!("annotate-sentence", number = (shown.index + 1).to_string())}>{ for rows }</div>
        </div>
    }
}
