//! A long list to go through by keyboard, a page at a time.

use tagloom_doc::Layer;
use yew::prelude::*;

use crate::components::{ExcerptRow, Excerpts, dom};

const PAGE: usize = 25;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub count: usize,
    pub cursor: usize,
    pub on_cursor: Callback<usize>,
    pub row: Callback<usize, ExcerptRow>,
    /// Told of a letter or digit, in upper case. False if it means nothing.
    pub on_key: Callback<String, bool>,
    /// The layer that a row opens in, or `None` if its sentence is not in this project.
    pub layer: Option<Layer>,
}

#[component]
pub fn Queue(props: &Props) -> Html {
    let &Props { count, cursor, layer, .. } = props;
    // The window's listener is made once, and so has to look up the latest props.
    let latest = use_mut_ref(|| None);
    latest.replace(Some((count, cursor, props.on_cursor.clone(), props.on_key.clone())));
    dom::use_window_event(
        "keydown",
        Callback::from(move |event: KeyboardEvent| {
            let Some((count, cursor, on_cursor, on_key)) = latest.borrow().clone() else { return };
            if event.ctrl_key()
                || event.meta_key()
                || event.alt_key()
                || dom::is_for_a_control(&event)
            {
                return;
            }
            match dom::latin_key(&event).as_str() {
                "ArrowDown" => on_cursor.emit((cursor + 1).min(count - 1)),
                "ArrowUp" => on_cursor.emit(cursor.saturating_sub(1)),
                // A held key should not settle what nobody read.
                key if !event.repeat() && on_key.emit(key.to_uppercase()) => {}
                _ => return,
            }
            event.prevent_default();
        }),
    );
    use_effect_with(cursor, |&cursor| {
        let row = gloo::utils::document().query_selector(".queue li:has(.cursor)").ok().flatten();
        row.iter().filter(|_| cursor > 0).for_each(dom::scroll_into_view);
    });
    let page = cursor / PAGE * PAGE..(cursor / PAGE * PAGE + PAGE).min(count);
    let row = |index: usize| {
        let lead = html! { <span class={classes!("rank", (index == cursor).then_some("cursor"))} aria-current={(index == cursor).to_string()}>{ index + 1 }</span> };
        ExcerptRow { lead, ..props.row.emit(index) }
    };
    let turn = |to: usize| props.on_cursor.reform(move |_| to);
    html! {
        <div class="panel queue">
            <Excerpts rows={page.clone().map(row).collect::<Vec<_>>()} {layer} is_inert={layer.is_none()} />
            if count > PAGE {
                <div class="actions">
                    <span class="muted">{ t!("review-page", first = page.start + 1, last = page.end, count) }</span>
                    <button disabled={page.start == 0} onclick={turn(page.start.saturating_sub(PAGE))}>{ t!("review-previous") }</button>
                    <button disabled={page.end == count} onclick={turn(page.end)}>{ t!("review-next") }</button>
                </div>
            }
        </div>
    }
}

/// A row's button, with its key.
pub fn choice(
    name: Html,
    key: &'static str,
    is_chosen: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button aria-pressed={is_chosen.to_string()} aria-keyshortcuts={key} {onclick}>{ name }<kbd aria-hidden="true">{ key }</kbd></button> }
}
