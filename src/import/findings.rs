//! What an import would bring, and what stands in its way.

use tagloom_doc::Layer;
use tagloom_engine::import::{Glimpse, Problem, Problems, Report};
use yew::prelude::*;

use crate::wording::{self, layer_name};

/// How many new labels are named.
const LABELS_LISTED: usize = 12;

pub fn summary(report: &Report) -> Html {
    if !report.can_go_on() {
        return html! { <div class="summary" role="status"><p><strong>{ t!("import-nothing") }</strong></p></div> };
    }
    let size = [
        t!("common-documents", count = report.documents),
        t!("common-sentences", count = report.sentences),
        t!("common-tokens", count = report.tokens),
    ];
    let layers = Layer::ALL.into_iter().filter_map(|layer| {
        let (confirmed, suggested) = (report.confirmed[layer], report.suggested[layer]);
        let blank = report.sentences - confirmed - suggested;
        let states = [
            (confirmed, t!("import-confirmed", count = confirmed)),
            (suggested, t!("import-suggested", count = suggested)),
            (blank, t!("import-blank", count = blank)),
        ];
        let states =
            wording::list(states.into_iter().filter(|state| state.0 > 0).map(|state| state.1));
        (confirmed + suggested > 0).then(
            || html! { <li>{ t!("common-named", name = layer_name(layer), value = states) }</li> },
        )
    });
    let formats = report
        .taken
        .iter()
        .map(|taken| t!("import-format-files", format = taken.format.title(), count = taken.files));
    let mut labels = wording::list(report.new_labels.iter().take(LABELS_LISTED));
    if report.new_labels.len() > LABELS_LISTED {
        labels = t!("import-and-more", labels, count = report.new_labels.len() - LABELS_LISTED);
    }
    html! {
        <div class="summary" role="status">
            <p><strong>{ size.join(" · ") }</strong></p>
            <ul>
                if report.taken.iter().map(|taken| taken.files).sum::<usize>() > 1 {
                    <li>{ t!("import-from", formats = wording::list(formats)) }</li>
                }
                { for layers }
                if report.classified > 0 { <li>{ t!("import-classes", count = report.classified) }</li> }
                if !labels.is_empty() { <li>{ t!("import-new-labels", labels) }</li> }
            </ul>
        </div>
    }
}

fn list(problems: &[Problem]) -> Html {
    html! { <ul>{ for problems.iter().map(|problem| html! { <li>{ problem.to_string() }</li> }) }</ul> }
}

pub fn errors(problems: &Problems) -> Html {
    let unlisted = problems.bad.saturating_sub(problems.errors.len());
    html! {
        if !problems.errors.is_empty() {
            <section class="problems bad" role="alert" tabindex="0" aria-label={t!("import-problems")}>
                if problems.bad > 0 { <h3>{ t!("import-bad-records", count = problems.bad) }</h3> }
                { list(&problems.errors) }
                if unlisted > 0 { <p>{ t!("import-unlisted", count = unlisted) }</p> }
            </section>
        }
    }
}

pub fn notes(problems: &Problems) -> Html {
    html! {
        if !problems.notes.is_empty() {
            <section class="problems" tabindex="0" aria-label={t!("import-notes")}><h3>{ t!("import-worth-knowing") }</h3>{ list(&problems.notes) }</section>
        }
    }
}

pub fn sentences(glimpses: &[Glimpse]) -> Html {
    let documents = glimpses.chunk_by(|_, next| !next.starts_document).map(|sentences| {
        html! {
            <li>
                <p class="muted clip" dir="auto">
                    { &sentences[0].document }
                    if let Some(class) = &sentences[0].class { { " · " }<strong>{ class }</strong> }
                </p>
                { for sentences.iter().map(sentence) }
            </li>
        }
    });
    html! { if !glimpses.is_empty() { <ul class="glimpses" aria-label={t!("common-preview")}>{ for documents }</ul> } }
}

fn sentence(glimpse: &Glimpse) -> Html {
    let suggested = (!glimpse.is_confirmed).then_some("suggested");
    let pieces = glimpse.pieces.iter().map(|(text, label)| match label {
        Some((name, hue)) => html! {
            <mark class={classes!(suggested)} style={format!("--hue: {hue}")}>{ text }<small>{ name }</small></mark>
        },
        None => Html::from(text),
    });
    html! { <div class="sentence"><p dir="auto">{ for pieces }</p></div> }
}
