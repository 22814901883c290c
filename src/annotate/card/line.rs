//! One line of the open sentence. It is drawn again only when something on it changes.

use gloo::events::EventListener;
use js_sys::Reflect;
use tagloom_doc::Layer;
use tagloom_editor::Selection;
use yew::prelude::*;

use crate::annotate::cell::{Context, TagCell};
use crate::annotate::diagram::{Diagram, GUTTER, Line};
use crate::annotate::{Mode, Shared, Shown};
use crate::app::App;
use crate::components::dom::by_place;
use crate::wording::row_name;

/// In a sentence with more tokens, a line is empty until it comes near the viewport.
const MANY_TOKENS: usize = 120;
/// So many lines are there at once, whatever the sentence's length.
const FIRST_LINES: usize = 4;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
    pub diagram: Shared<Diagram>,
    pub index: usize,
    /// The SVG over it.
    pub above: Option<AttrValue>,
    pub layer: Layer,
    /// `None` if it is all on other lines.
    pub selection: Option<Selection>,
    pub mode: Mode,
}

#[component]
pub fn CardLine(props: &Props) -> Html {
    let Props { shown, diagram, layer, selection, mode, .. } = props;
    let app = use_context::<App>().expect("the root provides the app");
    let node = use_node_ref();
    let is_near = use_is_near(&node);
    let has_cursor =
        selection.is_some_and(|it| diagram.lines[props.index].tokens.contains(&it.head));
    let is_lazy =
        shown.sentence.tokens().len() > MANY_TOKENS && props.index >= FIRST_LINES && !has_cursor;
    if is_lazy && !is_near {
        return html! { <div ref={node} class="line lazy" /> };
    }
    let context = Context { shown, layer: *layer, selection: *selection, mode: Some(mode) };
    let line = &diagram.lines[props.index];
    let widths: String = line
        .tokens
        .clone()
        .map(|token| format!(" {}px", line.right(token) - line.left(token)))
        .collect();
    let columns = AttrValue::from(format!("grid-template-columns:{GUTTER}px{widths}"));
    let tags = diagram.rows.iter().map(|row| html! {
        <div role="row" style={&columns}>
            <div class="row-name" role="rowheader">{ if row.tier == 0 { row_name(row.layer) } else { t!("annotate-nested") } }</div>
            { app.still(Vec::from_iter(line.tokens.clone().map(|token| context.tag(row, token))), |_, cells| by_place(cells.iter().map(TagCell::view))) }
        </div>
    });
    let forms = diagram.forms.iter();
    let forms = forms.filter(|row| line.tokens.clone().any(|token| !row.cells[token].is_empty()));
    let forms = forms.map(|row| html! {
        <div role="row" style={&columns}>
            <div class="row-name" role="rowheader">{ &row.name }</div>
            { by_place(line.tokens.clone().map(|token| html! { <div class="form clip" role="cell" lang={shown.language.clone()} data-token={token.to_string()}>{ &row.cells[token] }</div> })) }
        </div>
    });
    html! {
        <div ref={node} class={classes!("line", is_lazy.then_some("lazy"))}>
            if let Some(svg) = &props.above {
                { Html::from_html_unchecked(svg.clone()) }
            }
            <div class="grid">
                <div>{ boxes(context, line) }</div>
                <div role="table" aria-label={t!("annotate-words-and-tags")}>
                    <div class="words" role="row" style={&columns}>
                        <div role="rowheader" aria-label={t!("common-word")} />
                        { by_place(line.tokens.clone().map(|token| context.word(token))) }
                    </div>
                    { by_place(tags.chain(forms)) }
                </div>
            </div>
        </div>
    }
}

/// Whether the browser wants the contents of an element that has `content-visibility: auto`.
#[hook]
fn use_is_near(node: &NodeRef) -> bool {
    let is_near = use_state_eq(|| false);
    let set = is_near.setter();
    use_effect_with(node.clone(), |node| {
        let listener = node.get().map(|node| {
            EventListener::new(&node, "contentvisibilityautostatechange", move |event| {
                set.set(Reflect::get(event, &"skipped".into()).is_ok_and(|it| it.is_falsy()));
            })
        });
        move || drop(listener)
    });
    *is_near
}

fn boxes(Context { shown, layer, selection, .. }: Context, line: &Line) -> Html {
    let (sentence, boxed) =
        (&shown.sentence, if layer == Layer::Chunk { layer } else { Layer::Entity });
    let tiers = sentence.tiers(boxed);
    let spans = tiers.iter().enumerate().flat_map(|(tier, spans)| {
        spans.iter().filter(|span| line.clip(&span.tokens).is_some()).map(move |span| (tier, span))
    });
    let pieces = spans.flat_map(|(tier, span)| {
        sentence.fragments(&span.span).into_iter().map(move |piece| (tier, span, piece))
    });
    let boxes = pieces.filter_map(|(tier, span, piece)| {
        let tokens = line.clip(&sentence.tokens_in(piece))?;
        let (first, last) = (span.tokens.start, span.tokens.end - 1);
        let index = sentence.spans(boxed).iter().position(|other| other.id == span.span.id)?;
        let handle = |side: &'static str, token: usize, anchor: usize| {
            (layer == boxed && tokens.contains(&token)).then(|| html! {
                <span class={classes!("handle", side)} data-span={index.to_string()} data-token={token.to_string()} data-anchor={anchor.to_string()} />
            })
        };
        let class = classes!(
            "box",
            sentence.is_suggestion(boxed, span.span.origin).then_some("suggested"),
            selection.is_some_and(|it| it.tokens() == span.tokens).then_some("held"),
            (!tokens.contains(&first)).then_some("cut-start"),
            (!tokens.contains(&last)).then_some("cut-end"),
        );
        let (left, right) = (line.left(tokens.start), line.right(tokens.end - 1));
        let style = format!("{};--tier:{};--left:{left}px;--width:{}px", shown.hue(span.span.label), tier.min(3), right - left);
        Some(html! { <div {class} {style}>{ for handle("start", first, last) }{ for handle("end", last, first) }</div> })
    });
    boxes.collect()
}
