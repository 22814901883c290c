//! The right column: the model, the commonest words, a likely slip, and the label in hand.

use tagloom_doc::{LabelId, Layer};
use yew::prelude::*;

use crate::app::{State, use_app};
use crate::explore::use_frequent_words;
use crate::route::Route;
use crate::wording::number;

const WORDS: usize = 5;

#[component]
pub fn SidePanel() -> Html {
    let app = use_app();
    let frequent = use_frequent_words(WORDS);
    let state = app.state();
    let words = frequent.iter();
    let most = words.clone().next().map(|word| word.1);
    let labels = state.editor().labels();
    html! {
        <aside class="side-panel" aria-label={t!("annotate-about")}>
            <crate::learning::ModelPanel />
            if let Some(most) = most {
                <h2>{ t!("annotate-frequent") }</h2>
                <a class="panel bars" href={Route::Explore.href()} title={t!("annotate-frequent-link")}>
                    { for words.map(|(word, count)| html! {
                        <>
                            <span class="clip">{ word }</span>
                            <span><i style={format!("--share:{:.2}", f64::from(*count) / f64::from(most))} />{ number(count) }</span>
                        </>
                    }) }
                </a>
            }
            <crate::review::SecondLook key={state.session.id()} />
            if let Some(label) = selected_label(&state).or(state.editor().armed()).map(|id| &labels[id]) {
                <h2>{ t!("annotate-guideline") }</h2>
                <p class="panel" style={format!("--hue:{}", label.hue)}>
                    <strong><span class="swatch" />{ &label.name }</strong>
                    <span dir="auto">{ if label.guideline.is_empty() { t!("annotate-no-guideline") } else { label.guideline.clone() } }</span>
                </p>
            }
            if let Some(armed) = state.editor().armed() {
                <h2 class="mouse-only">{ t!("keys-mouse") }</h2>
                <p class="panel mouse-only">{ t!("annotate-armed", label = labels.name(armed)) }<kbd>{ "Esc" }</kbd>{ t!("annotate-after-escape") }</p>
            }
        </aside>
    }
}

fn selected_label(state: &State) -> Option<LabelId> {
    let (sentence, place) = (state.editor().sentence().ok()?, state.editor().place());
    let head = place.selection.head;
    match place.layer {
        Layer::Pos => sentence.tokens()[head].pos.map(|pos| pos.label),
        Layer::Relation => {
            let pair = place.selection.entity_pair(&sentence)?;
            sentence.relations().iter().find(|it| (it.from, it.to) == pair).map(|it| it.label)
        }
        layer => {
            Some(sentence.token_spans(layer).rfind(|it| it.tokens.contains(&head))?.span.label)
        }
    }
}
