//! The confusion matrix, whose cells open their sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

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

const MAX_LABELS: usize = 16;
const MAX_MISTAKES: usize = 10;

type Side = Option<String>;

/// Those with the most mistakes, in order of name, and how many there are in all.
fn shown_labels(cells: &[Confusion]) -> (Vec<Side>, usize) {
    let mut mistakes: BTreeMap<&Side, usize> = BTreeMap::new();
    for Confusion { gold, predicted, count, .. } in cells {
        for side in [gold, predicted] {
            *mistakes.entry(side).or_default() += if gold == predicted { 0 } else { *count };
        }
    }
    let mut ranked: Vec<_> =
        mistakes.iter().map(|(&side, &count)| (Reverse(count), side)).collect();
    ranked.sort_unstable();
    ranked.truncate(MAX_LABELS);
    let is_shown = |side: &&&Side| ranked.iter().any(|(_, shown)| shown == *side);
    (mistakes.keys().filter(is_shown).map(|&side| side.clone()).collect(), mistakes.len())
}

#[component]
pub fn Confusions(Props { model }: &Props) -> Html {
    let app = use_app();
    let run = &model.card.run;
    let cells = run.report.as_ref().map_or(&[][..], |report| &report.confusions);
    let find = |gold: &Side, predicted: &Side| {
        cells.iter().find(|cell| cell.gold == *gold && cell.predicted == *predicted)
    };
    let mut mistakes: Vec<_> = cells.iter().filter(|cell| cell.gold != cell.predicted).collect();
    mistakes.sort_by_key(|cell| Reverse(cell.count));
    mistakes.truncate(MAX_MISTAKES);
    let picked = app.state().session.models.cell.clone();
    let open =
        picked.and_then(|[gold, predicted]| find(&gold, &predicted)).or(mistakes.first().copied());
    let excerpts = use_answer(open.map(|cell| cell.places.clone()), |source, places| {
        Some(ReadPlaces { source, places: places.clone()? })
    });

    let pick = remember(&app, |desk, cell| desk.cell = Some(cell));
    let (labels, all) = shown_labels(cells);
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
    let limit = (all > labels.len()).then(|| t!("models-matrix-limit", count = labels.len(), all));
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
