//! The panel that a click on a bar, cell, point or row opens.

use web_sys::Element;
use yew::prelude::*;

use super::concordance;
use super::controls::{Screen, adjust};
use super::state::Picked;
use crate::app::use_app;
use crate::components::dom;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub picked: Picked,
}

/// It takes the focus, and gives it back when it is closed.
#[component]
pub(super) fn Sentences(Props { picked }: &Props) -> Html {
    let app = use_app();
    let (node, opener) = (use_node_ref(), use_mut_ref(|| None));
    let openings = app.state().session.exploring.openings;
    use_effect_with(openings, {
        let (node, opener) = (node.clone(), opener.clone());
        move |_| {
            opener.replace(gloo::utils::document().active_element());
            node.cast::<Element>().iter().for_each(dom::focus);
        }
    });
    let close = app.on_event(move |app, ()| {
        opener.take().iter().for_each(dom::focus);
        adjust(app, |now| now.picked = None);
    });
    let onkeydown = {
        let close = close.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                close.emit(());
            }
        }
    };
    let state = app.state();
    html! {
        <aside ref={node} class="picked" aria-label={t!("explore-sentences")} tabindex="-1" {onkeydown}>
            <header>
                <h2 class="clip" dir="auto">{ &picked.name }</h2>
                <button class="icon" aria-label={t!("common-close")} onclick={close.reform(drop)}>{ "×" }</button>
            </header>
            { concordance::hits(&Screen::new(&app, &state), picked.filter.clone(), picked.search.clone(), false) }
        </aside>
    }
}
