//! The right column: the model, the commonest words, a likely slip, and the label in hand.

use tagloom_doc::{LabelId, Labels, Layer};
use yew::prelude::*;

use super::Shared;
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
    let (labels, armed) = (Shared(state.editor().labels().clone()), state.editor().armed());
    html! {
        <aside class="side-panel" aria-label={t!("annotate-about")}>
            <crate::learning::ModelPanel />
            { app.still(frequent, |_, words| bars(words)) }
            <crate::review::SecondLook key={state.session.id()} />
            { app.still((labels, selected_label(&state).or(armed), armed), |_, of| label_in_hand(&of.0, of.1, of.2)) }
        </aside>
    }
}

fn bars(words: &[(String, u32)]) -> Html {
    let Some(&(_, most)) = words.first() else { return Html::default() };
    let bars = words.iter().map(|(word, count)| html! {
        <>
            <span class="clip">{ word }</span>
            <span><i style={format!("--share:{:.2}", f64::from(*count) / f64::from(most))} />{ number(count) }</span>
        </>
    });
    html! {
        <>
            <h2>{ t!("annotate-frequent") }</h2>
            <a class="panel bars" href={Route::Explore.href()} title={t!("annotate-frequent-link")}>{ for bars }</a>
        </>
    }
}

fn label_in_hand(labels: &Labels, shown: Option<LabelId>, armed: Option<LabelId>) -> Html {
    html! {
        <>
            if let Some(label) = shown.map(|id| &labels[id]) {
                <h2>{ t!("annotate-guideline") }</h2>
                <p class="panel" style={format!("--hue:{}", label.hue)}>
                    <strong><span class="swatch" />{ &label.name }</strong>
                    <span dir="auto">{ if label.guideline.is_empty() { t!("annotate-no-guideline") } else { label.guideline.clone() } }</span>
                </p>
            }
            if let Some(armed) = armed {
                <h2 class="mouse-only">{ t!("keys-mouse") }</h2>
                <p class="panel mouse-only">{ t!("annotate-armed", label = labels.name(armed)) }<kbd>{ "Esc" }</kbd>{ t!("annotate-after-escape") }</p>
            }
        </>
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
