//! A page of what a rule found or missed, as trees or as a table.

use tagloom_doc::{Excerpt, Layer};
use tagloom_engine::rules::{Finding, Sketch, Trial, Verdict};
use yew::prelude::*;

use super::drawing::Drawing;
use crate::app::App;
use crate::components::text::printable;

/// What the style sheet puts on both sides of a tree together.
const TREE_PADDING: f64 = 30.0;

/// Rows link to the editor, on `layer`, if they are of the project.
pub fn list(app: &App, trial: &Trial, layer: Option<Layer>, width: f64) -> Html {
    let link = |excerpt: &Excerpt| {
        let (state, excerpt) = (app.state(), excerpt.clone());
        let entry = layer.and(state.editor().project().catalogue().get(&excerpt.document));
        let Some(entry) = entry else { return Html::default() };
        let text = t!("rules-sentence", name = entry.details.name, number = excerpt.sentence + 1);
        html! { <button class="link place" title={text.clone()} onclick={app.on(move |app| app.open_excerpt(&excerpt, layer))}>{ text }</button> }
    };
    let tree = |sketch: &Sketch| {
        let Sketch { outline, wrong, new, .. } = sketch;
        let svg = Drawing { outline, wrong, new, room: Some(width - TREE_PADDING) }.svg(false);
        let missed = sketch.missed.iter().map(|missed| {
            html! {
                <span>{ chip(missed) }{ " " }{ &missed.excerpt.marked }</span>
            }
        });
        html! {
            <li class="panel">
                <div class="tree">{ Html::from_html_unchecked(svg.into()) }</div>
                if !sketch.missed.is_empty() {
                    <p class="missed"><span class="flag">{ t!("rules-missed") }</span>{ for missed }</p>
                }
                { link(&sketch.place) }
            </li>
        }
    };
    let row = |finding: &Finding| {
        let Excerpt { before, marked, after, .. } = &finding.excerpt;
        let [before, marked, after] = [before, marked, after].map(|text| printable(text));
        let end = |side: usize| {
            finding
                .ends
                .as_ref()
                .map(|ends| html! { <td class="end" dir="auto">{ &ends[side] }</td> })
        };
        html! {
            <tr>
                { for end(0) }
                <td class="label">{ chip(finding) }{ verdict(finding.verdict) }</td>
                { for end(1) }
                <td>
                    <p dir="auto">{ before }<b>{ marked }</b>{ after }</p>
                    if !finding.tags.is_empty() { <code>{ &finding.tags }</code> }
                    { link(&finding.excerpt) }
                </td>
            </tr>
        }
    };
    let headings = match trial.findings.first() {
        None => return html! { <ul class="trees">{ for trial.sketches.iter().map(tree) }</ul> },
        Some(Finding { ends: None, .. }) => vec![t!("rules-label")],
        Some(_) => vec![t!("rules-subject"), t!("common-relation"), t!("rules-object")],
    };
    let headings = headings.into_iter().chain([t!("rules-context")]);
    html! {
        <table class="panel findings">
            <thead><tr>{ for headings.map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr></thead>
            <tbody>{ for trial.findings.iter().map(row) }</tbody>
        </table>
    }
}

fn chip(finding: &Finding) -> Html {
    html! { <span class="chip" style={format!("--hue:{}", finding.hue)}>{ &finding.label }</span> }
}

fn verdict(verdict: Verdict) -> Html {
    let (class, text) = match verdict {
        Verdict::Unchecked => return Html::default(),
        Verdict::Right => ("right", t!("rules-is-right")),
        Verdict::Wrong => ("error", t!("rules-is-wrong")),
        Verdict::Missed => ("flag", t!("rules-missed")),
    };
    html! { <small {class}>{ text }</small> }
}
