//! Likely mistakes, to fix or dismiss one after another.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Layer, Project};
use tagloom_engine::review::{FindMistakes, Finding, FindingId, Labelled, Mistakes, Reason};
use tagloom_formats::stored::Keepable;
use yew::prelude::*;

use super::chips;
use super::queue::{Queue, choice};
use crate::app::{App, State, use_app};
use crate::components::ExcerptRow;
use crate::route::Route;

#[derive(Default)]
pub(super) struct Search {
    /// The layer, and how many confirmed sentences and labels it had, when it was last searched.
    of: Option<(Layer, u32, usize)>,
    found: Option<Rc<Mistakes>>,
    cursor: usize,
}

/// The findings that the user has said are no mistake.
#[derive(Default, Serialize, Deserialize)]
struct Dismissed(Vec<FindingId>);

impl Keepable for Dismissed {
    const KIND: &str = "dismissed";
}

pub(super) fn dismissed(state: &State) -> Vec<FindingId> {
    state.session.kept.get::<Dismissed>("").unwrap_or_default().0
}

pub(super) fn toggle_dismissed(app: &App, finding: FindingId) {
    let mut all = dismissed(&app.state());
    if all.extract_if(.., |id| *id == finding).count() == 0 {
        all.push(finding);
    }
    app.keep("", &Dismissed(all));
}

fn subject(state: &State) -> (Layer, u32, usize) {
    let (project, layer) = (state.editor().project(), state.session.desk.layer);
    (layer, project.total().confirmed[layer], project.labels().active(layer).count())
}

fn search(app: &App) {
    let of = subject(&app.state());
    app.change_desk(|desk| desk.mistakes = Search { of: Some(of), ..Search::default() });
    app.spawn(async move |app| {
        let (source, dismissed) = (app.state().session.source(), dismissed(&app.state()));
        let request = FindMistakes { source, layer: of.0, dismissed, phrases_only: false };
        match app.run_task(&t!("review-searching"), request, &[]).await {
            Ok((found, _)) => app.change_desk(|desk| {
                desk.mistakes.found = (desk.mistakes.of == Some(of)).then(|| Rc::new(found));
            }),
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

/// Whether its place has been changed since, here or in the editor. A document that was edited is
/// still in memory, for undo.
fn is_changed(finding: &Finding, project: &Project) -> bool {
    let Some(document) = project.document(finding.excerpt.document) else { return false };
    let index = document.sentences_before(finding.region.end()).saturating_sub(1);
    let sentence = document.sentence(index, project.labels());
    let all = sentence.annotation(finding.layer).into_iter();
    let now: Vec<_> = all.map(|(tokens, label, _)| (sentence.range_of(tokens), label)).collect();
    let is_there = |span: &Labelled| now.contains(&(span.range, span.label));
    let is_covered =
        now.iter().any(|it| it.0.intersect(finding.region).is_some_and(|it| !it.is_empty()));
    if finding.labelled.is_empty() { is_covered } else { !finding.labelled.iter().all(is_there) }
}

/// Does what a key does to one finding. False for any other key.
fn act(app: &App, found: &Mistakes, index: usize, key: &str) -> bool {
    let finding = &found.findings[index];
    match key {
        "F" if is_changed(finding, app.state().editor().project()) => {}
        "F" => {
            let marks = finding.marks();
            app.spawn(async move |app| app.edit_across(marks).await.map(drop));
        }
        "D" => toggle_dismissed(app, finding.id()),
        "E" => app.open_excerpt(&finding.excerpt, Some(finding.layer)),
        _ => return false,
    }
    let next = if key == "E" { index } else { (index + 1).min(found.findings.len() - 1) };
    app.change_desk(|desk| desk.mistakes.cursor = next);
    true
}

#[component]
pub fn LikelyMistakes() -> Html {
    let app = use_app();
    let of = subject(&app.state());
    use_effect_with(of, {
        let app = app.clone();
        move |&of| {
            if of.1 > 0 && app.state().session.desk.mistakes.of != Some(of) {
                search(&app);
            }
        }
    });
    let state = app.state();
    let own = &state.session.desk.mistakes;
    if of.1 == 0 {
        return html! { <p class="empty">{ t!("review-nothing-confirmed") }{ " " }<a href={Route::Annotate.href()}>{ t!("review-go-annotate") }</a></p> };
    }
    let Some(found) = own.found.clone().filter(|_| own.of == Some(of)) else {
        return html! { <p class="empty"><button class="primary" disabled={state.task.is_some()} onclick={app.on(search)}>{ t!("review-search") }</button></p> };
    };
    let dismissed = dismissed(&state);
    let row = Callback::from({
        let (app, found) = (app.clone(), Rc::clone(&found));
        move |index: usize| {
            row(&app, &found, index, dismissed.contains(&found.findings[index].id()))
        }
    });
    let on_key = Callback::from({
        let (app, found, cursor) = (app.clone(), Rc::clone(&found), own.cursor);
        move |key: String| act(&app, &found, cursor, &key)
    });
    let count = found.findings.len();
    html! {
        <>
            <div class="actions">
                <p class="grow" role="status">
                    { t!("review-found", count, sentences = t!("common-sentences", count = found.sentences)) }
                    if count > 0 { <span class="muted">{ " " }{ t!("review-mistake-keys") }</span> }
                </p>
                <button onclick={app.on(search)}>{ t!("review-search-again") }</button>
            </div>
            { for found.late.iter().map(|&(label, earlier)| late_label(&app, &found, label, earlier)) }
            if count > 0 {
                <Queue {count} cursor={own.cursor} {row} {on_key} layer={Some(of.0)}
                    on_cursor={app.on_event(|app, cursor| app.change_desk(|desk| desk.mistakes.cursor = cursor))} />
            }
        </>
    }
}

fn row(app: &App, found: &Rc<Mistakes>, index: usize, is_dismissed: bool) -> ExcerptRow {
    let (state, finding) = (app.state(), &found.findings[index]);
    let labels = state.editor().labels();
    let why = match finding.reason {
        Reason::Model => t!("review-model-disagrees"),
        Reason::Phrase { usual, all } => t!("review-phrase-differs", usual, all),
        Reason::Late => t!("review-label-is-newer"),
    };
    let button = |name: String, key: &'static str, is_chosen| {
        let found = Rc::clone(found);
        choice(html! { name }, key, is_chosen, app.on(move |app| _ = act(app, &found, index, key)))
    };
    ExcerptRow {
        hue: finding.labelled.first().map(|span| labels[span.label].hue),
        note: html! { <span>{ why }</span> },
        trail: html! {
            <div class="verdict">
                <p>{ chips(&finding.labelled, labels) }<span class="muted">{ " → " }</span>{ chips(&finding.proposed, labels) }</p>
                if is_changed(finding, state.editor().project()) {
                    <span class="done">{ t!("review-fixed") }</span>
                } else {
                    { button(t!("review-fix"), "F", false) }
                    { button(if is_dismissed { t!("review-dismissed") } else { t!("review-dismiss") }, "D", is_dismissed) }
                }
            </div>
        },
        ..finding.excerpt.clone().into()
    }
}

fn late_label(app: &App, found: &Mistakes, id: LabelId, earlier: usize) -> Html {
    let label = app.state().editor().labels()[id].clone();
    if label.absent_earlier {
        return Html::default();
    }
    let is_own =
        |it: &&Finding| it.reason == Reason::Late && it.proposed.iter().any(|it| it.label == id);
    let count = found.findings.iter().filter(is_own).count();
    let declare = app.on(move |app| {
        app.edit(|editor| editor.declare_absent_earlier(&[id]));
        app.offer_undo(t!("review-declared"));
    });
    html! {
        <div class="panel late actions">
            <p class="grow">{ t!("review-late", label = label.name, sentences = t!("common-sentences", count = earlier), count) }</p>
            <button onclick={declare}>{ t!("review-nowhere-else") }</button>
        </div>
    }
}
