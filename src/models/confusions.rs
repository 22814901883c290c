//! The confusion matrix, whose cells open their sentences.

use tagloom_engine::trained::Confusion;
use tagloom_engine::trained::jobs::ReadPlaces;
use yew::prelude::*;

use super::detail::Props;
use super::{answered, names, remember};
use crate::app::use_app;
use crate::components::chart::{Axis, Chart, Heat, Mark};
use crate::components::{ExcerptRow, Excerpts};
use crate::wording::number;
use crate::worker::use_answer;

type Side = Option<String>;

#[component]
pub fn Confusions(Props { model }: &Props) -> Html {
    let app = use_app();
    let run = &model.card.run;
    let report = run.report.as_ref().expect("only a scored model has this view");
    let cells = &report.confusions;
    let find = |gold: &Side, predicted: &Side| {
        cells.iter().find(|cell| cell.gold == *gold && cell.predicted == *predicted)
    };
    let mistakes = report.commonest_mistakes();
    let picked = app.state().session.models.cell.clone();
    let open =
        picked.and_then(|[gold, predicted]| find(&gold, &predicted)).or(mistakes.first().copied());
    let excerpts = use_answer(open.map(|cell| cell.places.clone()), |source, places| {
        Some(ReadPlaces { source, places: places.clone()? })
    });

    let pick = remember(&app, |desk, cell| desk.cell = Some(cell));
    let (drawn, all) = (report.most_confused(), report.labels.len());
    let limit = (all > drawn.len()).then(|| t!("models-matrix-limit", count = drawn.len(), all));
    let has_none = cells.iter().any(|cell| cell.gold.is_none() || cell.predicted.is_none());
    let named = drawn.into_iter().map(|name| Some(name.to_owned()));
    let labels: Vec<Side> = has_none.then_some(None).into_iter().chain(named).collect();
    let count = |gold, predicted| find(gold, predicted).map_or(0.0, |cell| cell.count as f64);
    let plot = Heat {
        heading: t!("models-label"),
        rows: labels.iter().map(names::label).collect(),
        columns: labels.iter().map(names::label).collect(),
        values: labels
            .iter()
            .map(|gold| labels.iter().map(|it| count(gold, it)).collect())
            .collect(),
        axis: Axis { logarithmic: true, ..Axis::count(t!("models-support")) },
    };
    let on_pick =
        pick.reform(move |Mark { series, index }| [labels[series].clone(), labels[index].clone()]);
    let wording = |cell: &Confusion| {
        t!(
            "models-taken-for",
            gold = names::label(&cell.gold),
            predicted = names::label(&cell.predicted)
        )
    };
    let mistake = |&cell: &&Confusion| {
        let sides = [cell.gold.clone(), cell.predicted.clone()];
        html! {
            <button aria-pressed={(open == Some(cell)).to_string()} onclick={pick.reform(move |_| sides.clone())}>
                { wording(cell) }<span class="muted">{ number(cell.count) }</span>
            </button>
        }
    };
    html! {
        <>
            <Chart title={t!("models-confusions")} {plot} {on_pick}>{ t!("models-matrix-about") }{ " " }{ for limit }</Chart>
            <div class="mistakes" role="group" aria-label={t!("models-mistakes")}>{ for mistakes.iter().map(mistake) }</div>
            if let Some(cell) = open {
                <h3>{ t!("models-cell", cell = wording(cell), shown = cell.places.len(), count = cell.count) }</h3>
                { answered(excerpts.as_deref(), |excerpts| html! {
                    <Excerpts rows={excerpts.iter().cloned().map(ExcerptRow::from).collect::<Vec<_>>()} layer={run.settings.layer()} />
                }) }
            }
        </>
    }
}
