//! Two people's files: their agreement, and their differences to settle into one set.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tagloom_doc::LabelId;
use tagloom_engine::review::{Compare, Compared, Merge, Verdict};
use tagloom_engine::trained::Counts;
use tagloom_formats::stored::Keepable;
use web_sys::File;
use yew::prelude::*;

use super::chips;
use super::queue::{Queue, choice};
use crate::app::{App, State, use_app};
use crate::components::{ExcerptRow, FilePicker};
use crate::route::Route;
use crate::wording::number;

const KEYS: [(&str, Verdict); 3] =
    [("1", Verdict::First), ("2", Verdict::Second), ("0", Verdict::Neither)];

#[derive(Default)]
pub(super) struct Files {
    sides: [Vec<File>; 2],
    compared: Option<(Compare, Rc<Compared>)>,
    cursor: usize,
}

/// Kept under the comparison's fingerprint, so that choosing the same files again goes on with them.
#[derive(Default, Serialize, Deserialize)]
struct Verdicts(Vec<Option<Verdict>>);

impl Keepable for Verdicts {
    const KIND: &str = "verdicts";
}

fn verdicts(state: &State, compared: &Compared) -> Vec<Option<Verdict>> {
    let mut verdicts =
        state.session.kept.get::<Verdicts>(&compared.fingerprint).unwrap_or_default().0;
    verdicts.resize(compared.agreement.differences.len(), None);
    verdicts
}

fn compare(app: &App) {
    let (sides, layer) = {
        let desk = &app.state().session.desk;
        (desk.comparison.sides.clone(), desk.layer)
    };
    app.change_desk(|desk| desk.comparison.compared = None);
    if sides.iter().any(Vec::is_empty) {
        return;
    }
    app.spawn(async move |app| {
        let request = Compare { first_files: sides[0].len(), layer };
        match app.run_task(&t!("job-reading"), request, &sides.concat()).await {
            Ok((compared, _)) => {
                let cursor =
                    verdicts(&app.state(), &compared).iter().position(Option::is_none).unwrap_or(0);
                app.change_desk(|desk| {
                    desk.comparison =
                        Files { sides, compared: Some((request, Rc::new(compared))), cursor }
                });
            }
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

fn settle(app: &App, compared: &Compared, index: usize, verdict: Verdict) {
    let mut verdicts = verdicts(&app.state(), compared);
    let next = (index + 1).min(verdicts.len() - 1);
    verdicts[index] = Some(verdict);
    if app.keep(&compared.fingerprint, &Verdicts(verdicts)) {
        app.change_desk(|desk| desk.comparison.cursor = next);
    }
}

fn merge(app: &App) {
    app.spawn(async |app| {
        let (request, files) = {
            let state = app.state();
            let Files { sides, compared: Some((compare, compared)), .. } =
                &state.session.desk.comparison
            else {
                return Ok(());
            };
            (Merge { compare: *compare, verdicts: verdicts(&state, compared) }, sides.concat())
        };
        match app.run_task(&t!("job-saving"), request, &files).await {
            Ok((id, _)) => {
                app.open_project(&id).await?;
                app.go(Route::Documents);
                app.inform(t!("review-merge-done"));
            }
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

#[component]
pub fn Comparison() -> Html {
    let app = use_app();
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            let is_of_other_layer = {
                let desk = &app.state().session.desk;
                desk.comparison.compared.as_ref().is_some_and(|it| it.0.layer != desk.layer)
            };
            if is_of_other_layer {
                compare(&app);
            }
        }
    });
    let state = app.state();
    let own = &state.session.desk.comparison;
    let picker = |side: usize| {
        let on_pick = app.on_event(move |app, files| {
            app.change_desk(|desk| desk.comparison.sides[side] = files);
            compare(app);
        });
        let names: Vec<_> = own.sides[side].iter().map(File::name).collect();
        html! {
            <div class="panel side">
                <FilePicker {on_pick}>{ t!("review-choose-files", number = side + 1) }</FilePicker>
                <span class="clip muted" dir="auto">{ names.join(", ") }</span>
            </div>
        }
    };
    let body = match &own.compared {
        None => html! { <p class="empty muted">{ t!("review-compare-advice") }</p> },
        Some((_, compared)) if compared.agreement.sentences == 0 => html! {
            <p class="empty" role="alert">{ t!("review-nothing-shared", first = compared.agreement.alone[0], second = compared.agreement.alone[1]) }</p>
        },
        Some((_, compared)) => {
            html! { <>{ scores(compared) }{ differences(&app, compared, own.cursor) }</> }
        }
    };
    html! { <><div class="sides">{ picker(0) }{ picker(1) }</div>{ body }</> }
}

fn scores(Compared { agreement, labels, .. }: &Compared) -> Html {
    let percent = |counts: Counts| format!("{:.1}", counts.f1() * 100.0);
    let row = |&(label, counts): &(LabelId, Counts)| {
        let cells = [
            number(counts.gold),
            number(counts.predicted),
            number(counts.correct),
            percent(counts),
        ];
        html! { <tr><th scope="row">{ labels.name(label) }</th>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
    };
    let figures = [
        (t!("review-span-f1"), percent(agreement.spans)),
        (
            t!("review-kappa"),
            agreement.kappa.map_or_else(|| "–".to_owned(), |kappa| format!("{kappa:.3}")),
        ),
        (t!("review-shared"), number(agreement.sentences)),
        (t!("review-alone", number = 1), number(agreement.alone[0])),
        (t!("review-alone", number = 2), number(agreement.alone[1])),
    ];
    let headings = [
        t!("review-label"),
        t!("review-person", number = 1),
        t!("review-person", number = 2),
        t!("review-both"),
        "F1".to_owned(),
    ];
    html! {
        <section class="panel agreement">
            <dl>{ for figures.map(|(name, figure)| html! { <div><dt>{ name }</dt><dd>{ figure }</dd></div> }) }</dl>
            <details>
                <summary>{ t!("review-by-label") }</summary>
                <table>
                    <thead><tr>{ for headings.map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr></thead>
                    <tbody>{ for agreement.by_label.iter().map(row) }</tbody>
                </table>
            </details>
        </section>
    }
}

fn differences(app: &App, compared: &Rc<Compared>, cursor: usize) -> Html {
    let verdicts = verdicts(&app.state(), compared);
    let (count, settled) = (verdicts.len(), verdicts.iter().flatten().count());
    let row = Callback::from({
        let (app, compared) = (app.clone(), Rc::clone(compared));
        move |index: usize| {
            let difference = &compared.agreement.differences[index];
            let buttons = KEYS.into_iter().enumerate().map(|(side, (key, verdict))| {
                let spans = difference.sides.get(side);
                let name = spans.map_or_else(
                    || html! { t!("review-neither") },
                    |it| html! { <span>{ chips(it, &compared.labels) }</span> },
                );
                let compared = Rc::clone(&compared);
                choice(
                    name,
                    key,
                    verdicts[index] == Some(verdict),
                    app.on(move |app| settle(app, &compared, index, verdict)),
                )
            });
            ExcerptRow {
                trail: html! { <div class="verdict two">{ for buttons }</div> },
                ..difference.excerpt.clone().into()
            }
        }
    });
    let on_key = Callback::from({
        let (app, compared) = (app.clone(), Rc::clone(compared));
        move |key: String| {
            KEYS.iter()
                .find(|it| it.0 == key)
                .map(|it| settle(&app, &compared, cursor, it.1))
                .is_some()
        }
    });
    html! {
        <>
            <div class="actions">
                <p class="grow" role="status">
                    { t!("review-settled", settled, count = compared.differences) }
                    if settled < compared.differences { <span class="muted">{ " " }{ t!("review-settle-keys") }</span> }
                </p>
                <button class="primary" onclick={app.on(merge)}>{ t!("review-merge") }</button>
            </div>
            if count > 0 {
                <Queue {count} {cursor} {row} {on_key} layer={None}
                    on_cursor={app.on_event(|app, cursor| app.change_desk(|desk| desk.comparison.cursor = cursor))} />
            }
        </>
    }
}
