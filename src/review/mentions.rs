//! All mentions of a label, by phrase, to relabel together.

use std::rc::Rc;

use tagloom_doc::LabelId;
use tagloom_engine::review::{FindPlaces, Found, Phrase, Wanted};
use yew::prelude::*;

use super::PlaceList;
use crate::app::{App, use_app};
use crate::components::{Checkbox, Select, dom};
use crate::wording::number;
use crate::worker::use_answer;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Choice {
    label: Option<LabelId>,
    filter: String,
    open: Vec<String>,
    confirmed_only: bool,
}

fn choosing<T>(app: &App, change: impl Fn(&mut Choice, T) + 'static) -> Callback<T> {
    app.on_event(move |app, value| app.change_desk(|desk| change(&mut desk.mentions, value)))
}

#[component]
pub fn Mentions() -> Html {
    let app = use_app();
    let (layer, choice, used, revision) = {
        let state = app.state();
        let (project, desk) = (state.editor().project(), &state.session.desk);
        let uses = project.total().uses(project.labels());
        let used = project.labels().active(desk.layer).filter(|(id, _)| uses[id.index()] > 0);
        let used: Vec<_> = used
            .map(|(id, it)| (id, format!("{} ({})", it.name, number(uses[id.index()]))))
            .collect();
        (desk.layer, desk.mentions.clone(), used, state.session.revision.clone())
    };
    let label = used.iter().find(|it| Some(it.0) == choice.label).or(used.first()).map(|it| it.0);
    let answer = use_answer(
        (layer, label, choice.clone(), revision),
        |source, (layer, label, choice, _)| {
            let Choice { filter, open, confirmed_only, .. } = choice.clone();
            Some(FindPlaces {
                source,
                layer: *layer,
                label: (*label)?,
                wanted: Wanted::Mentions { filter, open, confirmed_only },
            })
        },
    );
    // The last phrases stay while the worker looks again, so that the list keeps its place.
    let (shown, target) = (use_mut_ref(Rc::<Found>::default), use_state(|| None));
    if let Some(Ok((found, _))) = answer.as_deref() {
        shown.replace_with(|shown| {
            if **shown == *found { Rc::clone(shown) } else { Rc::new(found.clone()) }
        });
    }
    let (Some(label), found) = (label, Rc::clone(&shown.borrow())) else {
        return html! { <p class="empty">{ t!("review-no-mentions") }</p> };
    };

    let state = app.state();
    let others = state.editor().labels().active(layer).filter(|(id, _)| *id != label);
    let mut targets: Vec<_> = others.map(|(id, it)| (Some(id), it.name.clone())).collect();
    targets.push((None, t!("review-no-label")));
    let chosen =
        target.filter(|chosen| targets.iter().any(|it| it.0 == *chosen)).unwrap_or(targets[0].0);
    let phrase = |Phrase { text, count }: &Phrase| {
        let own = text.clone();
        let on_change = choosing(&app, move |choice, on| {
            choice.open.retain(|text| *text != own);
            choice.open.extend(Some(own.clone()).filter(|_| on));
        });
        html! {
            <li key={text.as_str()}>
                <Checkbox checked={choice.open.contains(text)} {on_change}><bdi>{ text }</bdi></Checkbox>
                <span class="muted">{ number(count) }</span>
            </li>
        }
    };
    let places = match answer.as_deref() {
        None => html! { <p class="empty muted" role="status">{ t!("documents-searching") }</p> },
        Some(Err(error)) => html! { <p class="error" role="alert">{ error.to_string() }</p> },
        Some(Ok(_)) if found.places.is_empty() => {
            html! { <p class="empty muted">{ t!("review-tick-phrases") }</p> }
        }
        Some(Ok(_)) => html! {
            <PlaceList found={Rc::clone(&found)} {layer} label={chosen}>
                <Select<Option<LabelId>> label={t!("review-change-to")} options={targets} value={chosen} on_change={move |label| target.set(Some(label))} />
            </PlaceList>
        },
    };
    html! {
        <>
            <div class="row">
                <Select<LabelId> label={t!("review-label")} options={used} value={label}
                    on_change={choosing(&app, |choice, label| (choice.label, choice.open) = (Some(label), Vec::new()))} />
                <label class="field">{ t!("review-filter") }
                    <input type="search" dir="auto" value={choice.filter.clone()} oninput={choosing(&app, |choice, event: InputEvent| choice.filter = dom::value(&event))} />
                </label>
                <Checkbox checked={choice.confirmed_only} on_change={choosing(&app, |choice, on| choice.confirmed_only = on)}>{ t!("review-without-suggestions") }</Checkbox>
            </div>
            <div class="mentions">
                <section class="panel" aria-label={t!("review-phrases")}>
                    <ul>{ for found.phrases.iter().map(phrase) }</ul>
                    if found.distinct_phrases > found.phrases.len() {
                        <p class="muted">{ t!("review-more-phrases", count = found.distinct_phrases - found.phrases.len()) }</p>
                    }
                </section>
                <section aria-label={t!("review-mentions")}>{ places }</section>
            </div>
        </>
    }
}
