//! The Export dialog. It always says what the file will hold, and never offers an empty one.

use tagloom_doc::Layer;
use tagloom_engine::export::{Counts, Options, Report, Unconfirmed};
use tagloom_engine::messages::Export;
use web_sys::Blob;
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::{Checkbox, Dialog, Select, download};
use crate::wording::{counted, layer_name, number};
use crate::worker::use_answer;

#[component]
pub fn ExportDialog() -> Html {
    let app = use_app();
    let options = use_state(|| {
        let active =
            Some(app.state().editor().place().layer).filter(|layer| Layer::COLUMNS.contains(layer));
        Options { layer: active.or(Some(Layer::Entity)), ..Options::default() }
    });
    let answer = use_answer(((*options).clone(), app.state().actions), |source, (options, _)| {
        Some(Export { source, options: options.clone() })
    });
    let main = options.layer.unwrap_or_default();
    let change = |change: fn(&mut Options, Layer, bool), layer: Layer| {
        let options = options.clone();
        Callback::from(move |on| {
            let mut changed = (*options).clone();
            change(&mut changed, layer, on);
            options.set(changed);
        })
    };
    let set_main = {
        let options = options.clone();
        move |layer| options.set(Options { layer: Some(layer), ..(*options).clone() })
    };
    let others = Layer::COLUMNS.into_iter().filter(|&layer| layer != main).map(|layer| html! {
        <Checkbox checked={options.other_layers.contains(&layer)} on_change={change(include_layer, layer)}>
            { format!("Add {}", layer_name(layer).to_lowercase()) }
        </Checkbox>
    });
    let (summary, file): (Html, Option<Blob>) = match answer.as_deref() {
        None => (html! { <p class="muted">{ "Counting…" }</p> }, None),
        Some(Err(error)) => (html! { <p class="error">{ error.to_string() }</p> }, None),
        Some(Ok(((report, lost), file))) => {
            (summary(&app, &options, report, *lost), file.clone().filter(|_| report.sentences > 0))
        }
    };
    let (is_empty, extension) = (file.is_none(), options.format.extension());
    let save = app.on(move |app| {
        let name = format!("{} {}", app.state().editor().project().name(), layer_name(main))
            .to_lowercase();
        file.iter().for_each(|file| download::save(&name, extension, file));
        app.close_dialog();
    });
    html! {
        <Dialog title="Export" class="export">
            <p class="muted">{ "CoNLL columns in IOB2, from every document of the project." }</p>
            <Select<Layer> label="Layer" value={main} on_change={set_main}
                options={Layer::COLUMNS.into_iter().rev().map(|layer| (layer, layer_name(layer).to_owned())).collect::<Vec<_>>()} />
            { for others }
            <Checkbox checked={options.unconfirmed == Unconfirmed::Include} on_change={change(include_unconfirmed, main)}>
                { "Include unconfirmed sentences" }
            </Checkbox>
            <div class="summary" role="status">{ summary }</div>
            <div class="actions"><button class="primary" disabled={is_empty} onclick={save}>{ "Download" }</button></div>
        </Dialog>
    }
}

fn include_layer(options: &mut Options, layer: Layer, on: bool) {
    options.other_layers.retain(|&other| other != layer);
    options.other_layers.extend(on.then_some(layer));
}

fn include_unconfirmed(options: &mut Options, _: Layer, on: bool) {
    options.unconfirmed = if on { Unconfirmed::Include } else { Unconfirmed::LeaveOut };
}

fn summary(app: &App, options: &Options, report: &Report, lost: usize) -> Html {
    let main = options.layer.unwrap_or_default();
    let layers = [main]
        .into_iter()
        .chain(options.other_layers.iter().copied().filter(|&layer| layer != main));
    let left_out = match options.unconfirmed {
        Unconfirmed::Include => String::new(),
        _ => states(&Counts { confirmed: 0, ..report.input[main].clone() }),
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
            if !left_out.is_empty() { <p>{ format!("Left out: {left_out}.") }</p> }
            if report.input[main].outdated > 0 { <button onclick={declare_absent}>{ declare }</button> }
            if report.skipped > 0 { <p>{ format!("Left out as skipped: {}.", number(report.skipped)) }</p> }
            if lost > 0 { <p class="error">{ format!("Left out because their records are damaged: {}.", counted(lost, "sentence")) }</p> }
            { for report.losses.messages().map(|loss| html! { <p>{ loss }</p> }) }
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
