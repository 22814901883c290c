//! The model's learning curve, beside the editor.

use std::rc::Rc;

use tagloom_doc::{LabelId, Labels, Layer};
use tagloom_engine::live::{Curve, Series};
use yew::prelude::*;

use super::pause::use_at_pause;
use crate::annotate::Shared;
use crate::app::{App, use_app};
use crate::components::chart::{Axis, Chart, Line, Lines};

/// A rise in F1 smaller than this, from the middle of the curve to its end, is no rise.
const NOTABLE_GAIN: f32 = 0.015;
/// The weakest, so that the rest of the column stays in view.
const LISTED_LABELS: usize = 3;

#[component]
pub fn ModelPanel() -> Html {
    let app = use_app();
    let layer = app.state().editor().place().layer;
    let latest = app.state().session.learning.courses[layer].curve.clone();
    let learned = latest.as_ref().map_or(0, |curve| curve.sentences).to_string();
    // With its labels, which after a change of project may not be those of the open one.
    let labels = Shared(app.state().editor().labels().clone());
    let (drawn_layer, curve, labels) = use_at_pause((layer, latest, labels));
    let curve = curve.filter(|_| drawn_layer == layer);
    let state = app.state();
    if layer == Layer::Relation {
        return Html::default();
    }
    let course = &state.session.learning.courses[layer];
    let retry =
        app.on(move |app| app.update(|state| state.session.learning.courses[layer].failure = None));
    let body = match (&course.failure, &course.progress, &curve) {
        (Some(why), ..) => html! {
            <><p class="error" role="alert">{ why }</p><button onclick={retry}>{ t!("learning-retry") }</button></>
        },
        (_, Some(progress), _) => html! {
            <><p class="muted">{ &progress.step }</p><progress aria-label={progress.step.clone()} value={progress.fraction.map(|it| it.to_string())} /></>
        },
        (.., Some(curve)) if curve.sentences > 0 => html! {
            <Scores key={layer as usize} app={app.clone()} {layer} curve={Rc::clone(curve)} {labels} />
        },
        _ => html! { <p class="muted">{ t!("learning-empty") }</p> },
    };
    html! {
        <>
            <h2>{ t!("learning-title") }</h2>
            <section class="panel model" aria-label={t!("learning-title")} data-learned={learned}>{ body }</section>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    app: App,
    layer: Layer,
    curve: Rc<Curve>,
    labels: Shared<Labels>,
}

/// Apart from the panel, so that it is drawn again only when the model has learned.
#[component]
fn Scores(Props { app, layer, curve, labels }: &Props) -> Html {
    let picked = use_state(|| None::<LabelId>);
    let of_label = curve.by_label.iter().find(|(label, _)| Some(*label) == *picked);
    let (name, series) = of_label.map_or_else(
        || (t!("learning-all-labels"), &curve.all),
        |(label, series)| (labels.name(*label).to_owned(), series),
    );
    let measure = if *layer == Layer::Pos && of_label.is_none() {
        t!("learning-accuracy")
    } else {
        "F1".to_owned()
    };
    let points = series.0.iter().map(|&(sentences, score)| (sentences as f64, f64::from(score)));
    let plot = Lines {
        x: Axis::count(t!("learning-confirmed")),
        y: Axis::share(measure.clone()),
        lines: vec![Line::new(name.clone(), points)],
        ..Lines::default()
    };
    let row = |(label, series): &&(LabelId, Series)| {
        let (label, is_picked, pick) = (*label, Some(*label) == *picked, picked.setter());
        html! {
            <li>
                <button aria-pressed={is_picked.to_string()} style={format!("--hue:{}", labels[label].hue)}
                    onclick={move |_| pick.set((!is_picked).then_some(label))}>
                    <span class="swatch" /><span class="clip grow">{ labels.name(label) }</span>{ latest(series) }
                </button>
            </li>
        }
    };
    let mut weakest_first: Vec<_> = curve.by_label.iter().collect();
    weakest_first.sort_by_key(|(_, series)| percent(series).unwrap_or(u32::MAX));
    let (listed, rest) = weakest_first.split_at(LISTED_LABELS.min(weakest_first.len()));
    html! {
        <>
            <p><b>{ latest(series) }</b>{ " " }<span class="muted">{ t!("learning-score", measure, count = curve.window) }</span></p>
            if series.0.len() > 1 {
                <Chart title={t!("learning-curve", name)} {plot} compact=true />
            }
            <p class="muted">{ t!("learning-fair") }{ " " }{ match curve.gain() {
                None => t!("learning-early"),
                Some(gain) if gain > NOTABLE_GAIN => t!("learning-improving"),
                Some(_) => t!("learning-level"),
            } }</p>
            <ul>{ for listed.iter().map(row) }</ul>
            if !rest.is_empty() {
                <details><summary>{ t!("learning-more-labels", count = rest.len()) }</summary><ul>{ for rest.iter().map(row) }</ul></details>
            }
            <button class="link" onclick={app.on(App::download_model)}>{ t!("learning-download") }</button>
        </>
    }
}

/// The last score, out of 100.
fn percent(series: &Series) -> Option<u32> {
    series.0.last().map(|point| (point.1 * 100.0).round() as u32)
}

fn latest(series: &Series) -> String {
    percent(series).map_or_else(|| "–".to_owned(), |score| score.to_string())
}
