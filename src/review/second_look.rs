//! Beside the editor: the one phrase that is most clearly labelled in two ways.

use tagloom_doc::Layer;
use tagloom_engine::review::{FindMistakes, Finding, Labelled, Reason};
use yew::prelude::*;

use super::mistakes::{dismissed, toggle_dismissed};
use crate::app::{App, use_app};
use crate::learning::{SEARCHED_TOKENS, use_at_pause};
use crate::worker::use_answer;

#[component]
pub fn SecondLook() -> Html {
    let app = use_app();
    let (revision, total, layer) = {
        let state = app.state();
        let (editor, total) = (state.editor(), state.editor().project().total());
        (state.session.revision.clone(), (total.tokens, total.confirmed), editor.place().layer)
    };
    let is_wanted = layer == Layer::Entity && total.0 <= SEARCHED_TOKENS && total.1[layer] > 0;
    let question = use_at_pause(is_wanted.then(|| (revision, dismissed(&app.state()))));
    let answer = use_answer(question, |source, question| {
        let dismissed = question.as_ref()?.1.clone();
        Some(FindMistakes { source, layer: Layer::Entity, dismissed, phrases_only: true })
    });
    // The last finding stays while the worker looks again. Review reports what goes wrong.
    let shown = use_mut_ref(|| None);
    if let Some(answer) = answer.as_deref() {
        shown.replace(answer.as_ref().ok().and_then(|(found, _)| found.findings.first().cloned()));
    }
    let shown = shown.borrow();
    shown.as_ref().filter(|_| is_wanted).map(|finding| panel(&app, finding)).unwrap_or_default()
}

fn panel(app: &App, finding: &Finding) -> Html {
    let Reason::Phrase { usual: count, all } = finding.reason else { return Html::default() };
    let state = app.state();
    let name = |spans: &[Labelled]| match spans.first() {
        Some(span) => state.editor().labels().name(span.label).to_owned(),
        None => t!("review-unlabelled"),
    };
    let (excerpt, id) = (finding.excerpt.clone(), finding.id());
    let (usual, odd) = (name(&finding.proposed), name(&finding.labelled));
    html! {
        <>
            <h2>{ t!("review-second-look") }</h2>
            <section class="panel second-look">
                <p>{ t!("review-odd-phrase", text = excerpt.marked, usual, count, all, odd) }</p>
                <button class="link" onclick={app.on(move |app| app.open_excerpt(&excerpt, None))}>{ t!("review-show") }</button>
                <button class="link" onclick={app.on(move |app| toggle_dismissed(app, id))}>{ t!("review-is-right") }</button>
            </section>
        </>
    }
}
