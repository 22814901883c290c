//! One rule: its text and settings, beside its trial.

use std::rc::Rc;

use tagloom_doc::Layer;
use tagloom_engine::rules::messages::{ApplyRule, KeyedRule, TryRule};
use tagloom_engine::rules::{Kind, Rule, Trial};
use yew::prelude::*;

use super::code::Code;
use super::results::Results;
use super::sources::{self, Analysed};
use super::{arranging, edit, kinds, open_rule, shelf, words};
use crate::app::{App, use_app};
use crate::components::{Checkbox, Select, dom};
use crate::wording::named;
use crate::worker::{JobError, use_answer};

const MAX_LOOPS: u32 = 9;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub kind: Kind,
    pub analysed: Analysed,
}

#[component]
pub fn Workbench(&Props { kind, ref analysed }: &Props) -> Html {
    let app = use_app();
    let state = app.state();
    let ((name, open), view) = (open_rule(&state, kind), state.rules.view);
    let ready = analysed.clone().and_then(Result::ok);
    let question =
        (ready.clone(), state.session.revision.clone(), open.clone(), view, state.rules.attempts);
    let answer = use_answer(question, |source, question| {
        let (ready, revision, rule, view, _) = question.clone();
        Some(TryRule { source, revision, scratch: ready?, rule, view })
    });

    // While the user types, the last answer stays, and so does the last that had no error.
    let memory = use_mut_ref(|| (Rc::<Trial>::default(), None));
    if let Some(Ok((trial, _))) = answer.as_deref() {
        let (mut memory, trial) = (memory.borrow_mut(), Rc::new(trial.clone()));
        if !trial.has_error() {
            memory.1 = Some((Rc::clone(&trial), view));
        }
        memory.0 = trial;
    }
    let (latest, sound) = memory.borrow().clone();
    let failure = match (analysed, answer.as_deref()) {
        (Some(Err(why)), _) => Some(why.clone()),
        (_, Some(Err(error))) => Some(error.to_string()),
        _ => None,
    };

    let KeyedRule { key, rule } = &open;
    let current =
        view.step.and_then(|step| latest.rules.iter().cycle().nth(step.checked_sub(1)?).cloned());
    let apply = app.on(move |app| {
        let (_, rule) = open_rule(&app.state(), kind);
        app.apply(|target| ApplyRule { target, rule });
    });
    let has_documents = state.editor().entry().is_some();
    let is_busy = answer.is_none() && failure.is_none();
    let is_stale = latest.has_error();
    let stale =
        html! { if is_stale && sound.is_some() { <p class="error">{ t!("rules-stale") }</p> } };
    html! {
        <div class="workbench">
            <section aria-label={kinds::name(kind)} onpaste={(kind == Kind::Words).then(|| app.on_event(words::paste))}>
                if kind != Kind::Untyped { { shelf::shelf(&app, kind, &name) } }
                <p class="muted">{ kinds::advice(kind) }</p>
                if kind == Kind::Untyped {
                    { for latest.problems.iter().map(|problem| html! { <p class="error">{ &problem.message }</p> }) }
                } else {
                    <Code label={t!("rules-text")} text={rule.text.clone()} problems={latest.problems.clone()} {current}
                        on_input={app.on_event(move |app, text| set_text(app, kind, text))} />
                }
                <div class="row settings">
                    { settings(&app, rule) }
                    <button class="primary" disabled={!has_documents || is_stale} onclick={apply}>{ t!("rules-apply") }</button>
                </div>
                <p class="muted small">{ if has_documents { t!("rules-apply-advice") } else { t!("rules-apply-needs-text") } }</p>
                if kind == Kind::Words { <words::More list={key.clone()} count={rule.more_words} /> }
                { kinds::syntax(kind) }
            </section>
            <section aria-label={t!("common-preview")} aria-busy={is_busy.to_string()}>
                if is_busy {
                    <div class="panel trying">
                        <label class="field grow">{ t!("rules-trying") }<progress /></label>
                        <button onclick={app.on(|app| app.queries().stop(&JobError::Cancelled))}>{ t!("common-cancel") }</button>
                    </div>
                }
                { sources::chooser(&app, stale) }
                if let Some(failure) = failure {
                    <p class="error" role="alert">{ failure }</p>
                    <div><button onclick={arranging(&app, |desk, _| desk.attempts += 1)}>{ t!("rules-try-again") }</button></div>
                } else if let Some((trial, view)) = sound {
                    <Results {trial} {view} rule={open.clone()} scratch={ready.flatten()} {is_stale} />
                } else if is_stale {
                    <p class="muted">{ t!("rules-mend-first") }</p>
                }
            </section>
        </div>
    }
}

fn set_text(app: &App, kind: Kind, text: String) {
    if kind == Kind::Words && !words::fits_box(&text) {
        let (_, mut open) = open_rule(&app.state(), kind);
        open.rule.text.clear();
        words::add(app, open, &text);
    } else {
        edit(app, kind, |rule| rule.text = text);
    }
    app.update(|state| state.rules.view.step = None);
}

fn settings(app: &App, rule: &Rule) -> Html {
    fn editing<T: 'static>(app: &App, kind: Kind, set: fn(&mut Rule, T)) -> Callback<T> {
        app.on_event(move |app, value| edit(app, kind, |rule| set(rule, value)))
    }
    let kind = rule.kind;
    html! {
        <>
            if kind == Kind::Grammar {
                <Select<u32> label={t!("rules-loops")} options={named(1..=MAX_LOOPS, |count| count)} value={rule.loops}
                    on_change={editing(app, kind, |rule, loops| rule.loops = loops)} />
            }
            if kind.layer() == Layer::Entity {
                { label_field(app, rule.label.clone(), editing(app, kind, |rule, label| rule.label = label)) }
            }
            if !matches!(kind, Kind::Grammar | Kind::Untyped) {
                <Checkbox checked={rule.ignore_case} on_change={editing(app, kind, |rule, is_on| rule.ignore_case = is_on)}>
                    { t!("rules-ignore-case") }
                </Checkbox>
            }
        </>
    }
}

/// A field for an entity label, which offers the project's and takes a new one.
pub fn label_field(app: &App, value: String, on_input: Callback<String>) -> Html {
    let state = app.state();
    let labels = state.editor().labels().active(Layer::Entity);
    html! {
        <label class="field">
            { t!("rules-label") }
            <input type="text" list="entity-labels" required=true pattern=".*\\S.*" maxlength="64" size="14" autocomplete="off" {value}
                oninput={on_input.reform(|event: InputEvent| dom::value(&event))} />
            <datalist id="entity-labels">{ for labels.map(|(_, label)| html! { <option value={label.name.clone()} /> }) }</datalist>
        </label>
    }
}
