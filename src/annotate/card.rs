//! The open sentence: its tree or arcs, its words, and its rows of tags.

use std::rc::Rc;

use tagloom_doc::{Layer, Status};
use tagloom_editor::Focus;
use yew::prelude::*;

use super::cell::{Context, TagRow};
use super::diagram::{self, Diagram, GUTTER, Line};
use super::{Mode, Shown, commands};
use crate::app::{State, use_app};
use crate::components::{Menu, dom};
use crate::wording::{layer_name, row_name};

thread_local! {
    /// Each sentence has a card of its own, and a new one should not be laid out twice.
    static LAST_WIDTH: std::cell::Cell<f64> = const { std::cell::Cell::new(900.0) };
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
}

#[component]
pub fn Card(Props { shown }: &Props) -> Html {
    let app = use_app();
    let node = use_node_ref();
    let measured = dom::use_width(&node, LAST_WIDTH.get());
    use_effect_with(measured, {
        let app = app.clone();
        move |&width| {
            // Wrapping at another width has moved the selection.
            if LAST_WIDTH.replace(width) != width {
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
    let drawn = use_memo(
        (shown.clone(), state.settings.scheme, state.settings.tree, arcs, measured),
        |(shown, scheme, tree, arcs, width)| {
            let diagram = Diagram::new(shown, *scheme, *tree, *width);
            let above = match (arcs, state.editor().document()) {
                (Some(selected), Some(document)) => {
                    diagram::arcs(shown, document, &diagram, *selected)
                }
                _ => diagram::tree(shown, &diagram),
            };
            let above: Vec<Rc<str>> = above.into_iter().map(Into::into).collect();
            (diagram, above)
        },
    );
    let (diagram, above) = &*drawn;
    let context = Context { shown, layer, selection, mode: Some(&state.mode) };
    let lines = diagram.lines.iter().enumerate().map(|(index, line)| {
        html! {
            <div class="line">
                if let Some(svg) = above.get(index) {
                    { Html::from_html_unchecked(Rc::clone(svg).into()) }
                }
                { grid(context, line, &diagram.rows) }
            </div>
        }
    });
    let is_confirmed = shown.sentence.is_checked(layer, &shown.labels) && !shown.sentence.skipped;
    let items = Callback::from({
        let app = app.clone();
        move |()| commands::SENTENCE.iter().map(|command| command.menu_item(&app)).collect()
    });
    html! {
        <section class="card" aria-label={format!("Sentence {}", shown.index + 1)}>
            <div ref={node} class={classes!("lines", matches!(state.mode, Mode::Drag(_)).then_some("dragging"))}>{ for lines }</div>
            <footer>
                <p class="status" role="status">{ status(&state, shown) }</p>
                <Menu label={html! { "More" }} class="right" {items} />
                <button class={classes!((!is_confirmed).then_some("primary"))} onclick={app.on(commands::confirm)}
                    title={format!("Confirm its {} and move on", layer_name(layer).to_lowercase())}>
                    { "Confirm sentence" }<span aria-hidden="true">{ "⏎" }</span>
                </button>
            </footer>
        </section>
    }
}

/// One line's words, the boxes around them, and their tags.
fn grid(context: Context, line: &Line, rows: &[TagRow]) -> Html {
    let widths: String = line
        .tokens
        .clone()
        .map(|token| format!(" {}px", line.right(token) - line.left(token)))
        .collect();
    let tags = rows.iter().map(|row| html! {
        <div role="row">
            <div class="row-name" role="rowheader">{ if row.tier == 0 { row_name(row.layer) } else { "↳ nested" } }</div>
            { for line.tokens.clone().map(|token| context.tag(row, token)) }
        </div>
    });
    html! {
        <div class="grid" style={format!("--columns:{GUTTER}px{widths}")}>
            <div class="boxes">{ boxes(context, line) }</div>
            <div role="table" aria-label="Words and tags">
                <div role="row">
                    <div role="rowheader"><span class="unseen">{ "Word" }</span></div>
                    { for line.tokens.clone().map(|token| context.word(token)) }
                </div>
                { for tags }
            </div>
        </div>
    }
}

fn boxes(Context { shown, layer, .. }: Context, line: &Line) -> Html {
    let boxed = if layer == Layer::Chunk { layer } else { Layer::Entity };
    let tiers = shown.sentence.tiers(boxed);
    let spans = tiers
        .iter()
        .enumerate()
        .flat_map(|(tier, spans)| spans.iter().map(move |span| (tier, span)));
    let boxes = spans.filter_map(|(tier, span)| {
        let tokens = line.clip(&span.tokens)?;
        let (first, last) = (span.tokens.start, span.tokens.end - 1);
        let index = shown.sentence.spans(boxed).iter().position(|other| other.id == span.span.id)?;
        let handle = |side: &'static str, token: usize, anchor: usize| {
            (layer == boxed && tokens.contains(&token)).then(|| html! {
                <span class={classes!("handle", side)} data-span={index.to_string()} data-token={token.to_string()} data-anchor={anchor.to_string()} />
            })
        };
        let class = classes!(
            "box",
            shown.sentence.is_suggestion(boxed, span.span.origin).then_some("suggested"),
            (!tokens.contains(&first)).then_some("cut-start"),
            (!tokens.contains(&last)).then_some("cut-end"),
        );
        let (left, right) = (line.left(tokens.start), line.right(tokens.end - 1));
        let style = format!("{};--tier:{};--left:{left}px;--width:{}px", shown.hue(span.span.label), tier.min(3), right - left);
        Some(html! { <div {class} {style}>{ for handle("start", first, last) }{ for handle("end", last, first) }</div> })
    });
    boxes.collect()
}

/// What the user should know of this sentence, or do next.
fn status(state: &State, shown: &Shown) -> Html {
    let (sentence, layer) = (&shown.sentence, state.editor().place().layer);
    let text = match (&state.mode, sentence.status[layer]) {
        (Mode::Hints { first: None, .. }, _) => "Type the hint of the first word.".to_owned(),
        (Mode::Hints { .. }, _) => {
            "Type the hint of the last word, or a label's key for this word alone.".to_owned()
        }
        _ if sentence.skipped => "Skipped: it is left out of exports.".to_owned(),
        (_, Status::Confirmed(at)) => {
            let unknown: Vec<_> =
                shown.labels.unknown_at(layer, at).map(|label| shown.labels.name(label)).collect();
            if unknown.is_empty() {
                "✓ Confirmed.".to_owned()
            } else {
                format!(
                    "Confirmed before {} existed. Check it, and confirm again.",
                    unknown.join(", ")
                )
            }
        }
        _ if layer == Layer::Relation => {
            "Select from one entity to another, then choose a label.".to_owned()
        }
        (_, Status::Edited) => "Edited, not confirmed yet.".to_owned(),
        (_, Status::Suggested) => "These are suggestions. Correct any, then confirm.".to_owned(),
        (_, Status::Blank) => "Select words, then choose a label.".to_owned(),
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
