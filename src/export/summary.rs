//! What an export will hold, what it leaves out, and why.

use tagloom_engine::export::{Counts, Options, SPLIT_NAMES, Split, Unconfirmed};
use tagloom_engine::messages::Exported;
use yew::prelude::*;

use crate::app::App;
use crate::wording::{either, layer_name, list};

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
        t!("export-fate-unset", states = unchecked)
    } else {
        t!("export-fate-out", states = unchecked)
    };
    let parts = SPLIT_NAMES.iter().zip(report.split).map(|(name, (documents, sentences))| {
        html! { <li>{ t!("export-part", documents = t!("common-documents", count = documents), sentences = t!("common-sentences", count = sentences), name) }</li> }
    });
    let is_short = |split: &Split| {
        split.shares.iter().zip(report.split).any(|(&share, dealt)| share > 0 && dealt.0 == 0)
    };
    let added = report.input[main].added_labels.clone();
    let declare = t!("export-declare-absent", labels = either(&added));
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
                <p><strong>{ t!("export-nothing") }</strong>{ t!("export-nothing-advice") }</p>
            } else {
                <p><strong>{ t!("export-count", count = report.sentences) }</strong></p>
                <ul>{ for layers.map(|layer| html! { <li>{ t!("common-named", name = layer_name(layer), value = states(&report.written[layer])) }</li> }) }</ul>
            }
            if let Some(split) = options.split.filter(|_| report.sentences > 0) {
                <ul>{ for parts }</ul>
                if is_short(&split) { <p class="flag">{ t!("export-too-few") }</p> }
            }
            if !unchecked.is_empty() { <p>{ fate }</p> }
            if options.layer.is_some() && report.input[main].outdated > 0 { <button onclick={declare_absent}>{ declare }</button> }
            if report.skipped > 0 { <p>{ t!("export-skipped", count = report.skipped) }</p> }
            if *lost > 0 { <p class="error">{ t!("export-damaged", count = lost) }</p> }
            { for report.losses.messages().map(|loss| html! { <p class="flag">{ loss }</p> }) }
        </>
    }
}

/// `3 confirmed, 2 only suggestions`
fn states(counts: &Counts) -> String {
    let Counts { confirmed, outdated, edited, suggested, blank, added_labels } = counts;
    let states = [
        (confirmed, t!("export-confirmed", confirmed)),
        (outdated, t!("export-outdated", outdated, labels = either(added_labels))),
        (edited, t!("export-edited", edited)),
        (suggested, t!("export-suggested", suggested)),
        (blank, t!("export-blank", blank)),
    ];
    list(states.into_iter().filter(|state| *state.0 > 0).map(|state| state.1))
}
