//! What an export will hold, what it leaves out, and why.

use tagloom_engine::export::{Counts, Options, SPLIT_NAMES, Split, Unconfirmed};
use tagloom_engine::messages::Exported;
use yew::prelude::*;

use crate::app::App;
use crate::wording::{counted, layer_name, number};

pub fn summary(app: &App, options: &Options, exported: &Exported) -> Html {
    let Exported { report, lost, .. } = exported;
    let main = options.layer.unwrap_or_default();
    let chosen: Vec<_> = options.layer.into_iter().chain(options.other_layers.clone()).collect();
    let layers = options.format.held(&chosen).into_iter();
    let unchecked = match options.layer.filter(|_| options.unconfirmed != Unconfirmed::Include) {
        Some(main) => states(&Counts { confirmed: 0, ..report.input[main].clone() }),
        None => String::new(),
    };
    let fate = if options.unconfirmed == Unconfirmed::Unset {
        "Marked as not annotated"
    } else {
        "Left out"
    };
    let parts = SPLIT_NAMES.iter().zip(report.split).map(|(name, (documents, sentences))| {
        html! { <li>{ format!("{name}: {}, {}", counted(documents, "document"), counted(sentences, "sentence")) }</li> }
    });
    let is_short = |split: &Split| {
        split.shares.iter().zip(report.split).any(|(&share, dealt)| share > 0 && dealt.0 == 0)
    };
    let added = report.input[main].added_labels.clone();
    let declare = format!("{} does not occur in them", added.join(" or "));
    let declare_absent = app.on(move |app| {
        app.edit(|editor| {
            editor.declare_absent_earlier(
                &added
                    .iter()
                    .filter_map(|name| editor.labels().find(main, name))
                    .collect::<Vec<_>>(),
            )
        });
    });
    html! {
        <>
            if report.sentences == 0 {
                <p><strong>{ "Nothing to export yet." }</strong>{ " Confirm a sentence with Enter, or include unconfirmed sentences." }</p>
            } else {
                <p><strong>{ format!("{} will be exported.", counted(report.sentences, "sentence")) }</strong></p>
                <ul>{ for layers.map(|layer| html! { <li>{ format!("{}: {}", layer_name(layer), states(&report.written[layer])) }</li> }) }</ul>
            }
            if let Some(split) = options.split.filter(|_| report.sentences > 0) {
                <ul>{ for parts }</ul>
                if is_short(&split) { <p class="flag">{ "A split keeps each document whole, and there are too few to fill every set." }</p> }
            }
            if !unchecked.is_empty() { <p>{ format!("{fate}: {unchecked}.") }</p> }
            if options.layer.is_some() && report.input[main].outdated > 0 { <button onclick={declare_absent}>{ declare }</button> }
            if report.skipped > 0 { <p>{ format!("Left out as skipped: {}.", number(report.skipped)) }</p> }
            if *lost > 0 { <p class="error">{ format!("Left out because their records are damaged: {}.", counted(lost, "sentence")) }</p> }
            { for report.losses.messages().map(|loss| html! { <p class="flag">{ loss }</p> }) }
        </>
    }
}

/// `3 confirmed, 2 only suggestions`
fn states(counts: &Counts) -> String {
    let outdated = format!("confirmed before {} was added", counts.added_labels.join(" or "));
    let states = [
        (counts.confirmed, "confirmed"),
        (counts.outdated, &outdated),
        (counts.edited, "edited but not confirmed"),
        (counts.suggested, "with only suggestions"),
        (counts.blank, "not annotated"),
    ];
    let states = states
        .into_iter()
        .filter(|state| state.0 > 0)
        .map(|(count, state)| format!("{} {state}", number(count)));
    states.collect::<Vec<_>>().join(", ")
}
