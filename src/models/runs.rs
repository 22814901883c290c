//! Every model side by side, in a table and a chart.

use std::rc::Rc;

use tagloom_doc::Layer;
use tagloom_engine::trained::Report;
use yew::prelude::*;

use super::names;
use super::shelf::{self, Kept};
use crate::app::App;
use crate::components::chart::{Axis, Bars, Chart, Mark, Series};

/// Two decimals, since methods often differ by less than a point.
pub fn percent(share: f64) -> String {
    format!("{:.2}", share * 100.0)
}

fn figures(report: &Report) -> [f64; 4] {
    [report.accuracy(), report.total.precision(), report.total.recall(), report.total.f1()]
}

fn headings() -> [String; 4] {
    [t!("models-accuracy"), t!("models-precision"), t!("models-recall"), t!("models-f1")]
}

pub fn view(app: &App, kept: &[Rc<Kept>], open: &Kept) -> Html {
    let row = |model: &Rc<Kept>| {
        let (card, key) = (&model.card, model.key.clone());
        let figures =
            card.run.report.as_ref().map(|report| figures(report).map(percent)).unwrap_or_default();
        let seconds = card.seconds.map(|seconds| {
            t!("models-seconds", seconds = format!("{:.2}", f64::max(seconds, 0.01)))
        });
        html! {
            <tr>
                <th scope="row">
                    <button class="link" dir="auto" aria-pressed={(key == open.key).to_string()} onclick={app.on(move |app| shelf::open(app, &key))}>{ &card.name }</button>
                    <small class="muted">{ names::run(&card.run) }</small>
                </th>
                { for figures.into_iter().chain([seconds.unwrap_or_default()]).map(|text| html! { <td class="number">{ text }</td> }) }
            </tr>
        }
    };
    html! {
        <>
            <div class="panel sheet runs">
                <table aria-label={t!("models-title")}>
                    <thead><tr>
                        <th scope="col">{ t!("models-model") }</th>
                        { for headings().into_iter().chain([t!("models-time")]).map(|text| html! { <th scope="col" class="number">{ text }</th> }) }
                    </tr></thead>
                    <tbody>{ for kept.iter().map(row) }</tbody>
                </table>
            </div>
            { chart(app, kept, open) }
        </>
    }
}

/// The scores of the models that learned what the open one did.
fn chart(app: &App, kept: &[Rc<Kept>], open: &Kept) -> Html {
    let settings = &open.card.run.settings;
    let is_rival = |model: &&Rc<Kept>| {
        let own = &model.card.run.settings;
        (own.target, own.is_universal()) == (settings.target, settings.is_universal())
    };
    let scored = kept.iter().filter(is_rival);
    let scored: Vec<_> =
        scored.filter_map(|it| Some((it, figures(it.card.run.report.as_ref()?)))).collect();
    if scored.len() < 2 {
        return Html::default();
    }
    let column = if settings.layer().is_some_and(Layer::has_spans) { 3 } else { 0 };
    let name = headings()[column].clone();
    let plot = Bars {
        heading: t!("models-model"),
        labels: scored.iter().map(|(model, _)| model.card.name.clone()).collect(),
        series: vec![Series::new(&name, scored.iter().map(|(_, figures)| figures[column]))],
        axis: Axis::share(&name),
        ..Bars::default()
    };
    let keys: Vec<_> = scored.iter().map(|(model, _)| model.key.clone()).collect();
    let on_pick = app.on_event(move |app, mark: Mark| shelf::open(app, &keys[mark.index]));
    let title = t!("common-named", name = names::target(settings.target), value = name);
    html! { <Chart title={title.clone()} {plot} {on_pick}>{ title }</Chart> }
}
