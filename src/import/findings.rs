//! What an import would bring, and what stands in its way.

use tagloom_doc::Layer;
use tagloom_engine::import::{Glimpse, Problem, Problems, Report};
use yew::prelude::*;

use crate::wording::{counted, layer_name, number};

/// How many new labels are named.
const LABELS_LISTED: usize = 12;

pub fn summary(report: &Report) -> Html {
    if !report.can_go_on() {
        return html! { <div class="summary" role="status"><p><strong>{ "Nothing can be imported as it is read now." }</strong></p></div> };
    }
    let size =
        [(report.documents, "document"), (report.sentences, "sentence"), (report.tokens, "token")];
    let layers = Layer::ALL.into_iter().filter_map(|layer| {
        let (confirmed, suggested) = (report.confirmed[layer], report.suggested[layer]);
        let states = [
            (confirmed, "confirmed"),
            (suggested, "with suggestions"),
            (report.sentences - confirmed - suggested, "not annotated"),
        ];
        let states = states
            .iter()
            .filter(|state| state.0 > 0)
            .map(|(count, state)| format!("{} {state}", counted(count, "sentence")));
        let states = states.collect::<Vec<_>>().join(", ");
        (confirmed + suggested > 0)
            .then(|| html! { <li>{ format!("{}: {states}", layer_name(layer)) }</li> })
    });
    let formats = report
        .taken
        .iter()
        .map(|taken| format!("{} ({})", taken.format.title(), counted(taken.files, "file")));
    let mut labels = report.new_labels[..report.new_labels.len().min(LABELS_LISTED)].join(", ");
    if report.new_labels.len() > LABELS_LISTED {
        labels += &format!(" and {} more", number(report.new_labels.len() - LABELS_LISTED));
    }
    html! {
        <div class="summary" role="status">
            <p><strong>{ size.map(|(count, noun)| counted(count, noun)).join(" · ") }</strong></p>
            <ul>
                if report.taken.iter().map(|taken| taken.files).sum::<usize>() > 1 {
                    <li>{ format!("From: {}", formats.collect::<Vec<_>>().join(", ")) }</li>
                }
                { for layers }
                if report.classified > 0 { <li>{ format!("Classes: {}", counted(report.classified, "document")) }</li> }
                if !labels.is_empty() { <li>{ format!("New labels: {labels}") }</li> }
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
            <section class="problems bad" role="alert" tabindex="0" aria-label="Problems">
                if problems.bad > 0 { <h3>{ format!("{} cannot be read", counted(problems.bad, "record")) }</h3> }
                { list(&problems.errors) }
                if unlisted > 0 { <p>{ format!("And {} more.", number(unlisted)) }</p> }
            </section>
        }
    }
}

pub fn notes(problems: &Problems) -> Html {
    html! {
        if !problems.notes.is_empty() {
            <section class="problems" tabindex="0" aria-label="Notes"><h3>{ "Worth knowing" }</h3>{ list(&problems.notes) }</section>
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
    html! { if !glimpses.is_empty() { <ul class="glimpses" aria-label="Preview">{ for documents }</ul> } }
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
