//! A trial's score, and the controls over its list.

use std::rc::Rc;

use tagloom_engine::rules::messages::{ExportMatches, KeyedRule, Scratch};
use tagloom_engine::rules::{Kind, Show, Trial, View};
use tagloom_engine::trained::Counts;
use yew::prelude::*;

use super::sources::{Texts, texts};
use super::{arranging, findings};
use crate::app::{App, use_app};
use crate::components::{dom, download};
use crate::wording::number;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub trial: Rc<Trial>,
    /// The view that the trial is of.
    pub view: View,
    pub rule: KeyedRule,
    pub scratch: Option<Scratch>,
    /// The rule has had an error since.
    pub is_stale: bool,
}

#[component]
pub fn Results(&Props { ref trial, view, ref rule, ref scratch, is_stale }: &Props) -> Html {
    let (app, node) = (use_app(), use_node_ref());
    let width = dom::use_width(&node, 800.0);
    let (state, kind) = (app.state(), rule.rule.kind);
    let texts = texts(&state);
    let total = state.editor().project().total();
    let is_partial =
        texts == Texts::Project && trial.sentences < (total.sentences - total.skipped) as usize;

    let shows =
        [Show::Trees, Show::Matches, Show::Missed, Show::Wrong].into_iter().filter(|&show| {
            match show {
                Show::Trees => kind == Kind::Grammar,
                Show::Matches => true,
                _ => show == view.show || !trial.scores.is_empty(),
            }
        });
    let shows = shows.map(|show| {
        let name = match show {
            Show::Trees => t!("rules-trees"),
            Show::Matches => t!("rules-matches"),
            Show::Missed => t!("rules-missed"),
            Show::Wrong => t!("rules-wrong"),
        };
        let onclick = arranging(&app, move |desk, _| (desk.view.show, desk.view.page) = (show, 0));
        html! {
            <button aria-pressed={(show == view.show).to_string()} {onclick}>
                { name }{ " " }<span class="muted">{ number(trial.count(show)) }</span>
            </button>
        }
    });
    let export = app.on({
        let (rule, scratch) = (rule.clone(), scratch.clone());
        move |app| export(app, rule.clone(), scratch.clone())
    });
    html! {
        <div ref={node} class={classes!("trial", is_stale.then_some("stale"))}>
            if is_partial { <p class="muted">{ t!("rules-partial", count = trial.sentences) }</p> }
            if kind != Kind::Untyped { { score(trial, texts) } }
            <div class="row">
                <div class="switch grow">{ for shows }</div>
                <button disabled={trial.matches == 0 || is_stale} onclick={export}>{ t!("rules-export") }</button>
            </div>
            if kind == Kind::Grammar && !trial.rules.is_empty() {
                { stepper(&app, state.rules.view.step, trial.rules.len() * rule.rule.loops as usize) }
            }
            if trial.count(view.show) == 0 {
                <p class="panel empty muted">{ if view.show == Show::Matches { t!("rules-no-matches") } else { t!("common-none") } }</p>
            } else {
                { findings::list(&app, trial, (texts == Texts::Project).then_some(kind.layer()), width) }
            }
            { pager(&app, view, trial.count(view.show)) }
        </div>
    }
}

fn score(trial: &Trial, texts: Texts) -> Html {
    if trial.scores.is_empty() {
        let why = match texts {
            _ if trial.checked > 0 => t!("rules-score-no-labels"),
            Texts::Project => t!("rules-score-none"),
            _ => return Html::default(),
        };
        return html! { <p class="muted">{ why }</p> };
    }
    let row = |name: &str, counts: Counts| {
        let shares = [counts.precision(), counts.recall(), counts.f1()];
        // Whole numbers, which spares the page the code that prints floats.
        let cells = shares
            .map(|share| (share * 1000.0).round() as u32)
            .map(|it| format!("{}.{}", it / 10, it % 10));
        let cells = cells.into_iter().chain([counts.predicted, counts.gold].map(number));
        html! { <tr><th scope="row">{ name }</th>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
    };
    let headings = [
        t!("rules-label"),
        t!("rules-precision"),
        t!("rules-recall"),
        "F1".to_owned(),
        t!("rules-found"),
        t!("rules-wanted"),
    ];
    let count = trial.checked;
    html! {
        <table class="panel score">
            <caption>{ if texts == Texts::Sample { t!("rules-score-sample", count) } else { t!("rules-score", count) } }</caption>
            <thead><tr>{ for headings.map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr></thead>
            <tbody>
                { for trial.scores.iter().map(|(name, counts)| row(name, *counts)) }
                if trial.scores.len() > 1 { { row(&t!("rules-all"), trial.total()) } }
            </tbody>
        </table>
    }
}

/// Runs a grammar only as far as one of its rules.
fn stepper(app: &App, step: Option<usize>, count: usize) -> Html {
    let go = |step: Option<usize>| arranging(app, move |desk, _| desk.view.step = step);
    html! {
        <div class="row stepper">
            <button onclick={go(step.is_none().then_some(1))}>
                { if step.is_some() { t!("rules-run-all") } else { t!("rules-step-through") } }
            </button>
            if let Some(step) = step {
                <button disabled={step == 0} onclick={go(step.checked_sub(1))}>{ t!("rules-step-back") }</button>
                <button disabled={step >= count} onclick={go(Some(step + 1))}>{ t!("rules-step-on") }</button>
                <span role="status">{ t!("rules-step", step = step.min(count), count) }</span>
            }
        </div>
    }
}

fn pager(app: &App, view: View, count: usize) -> Html {
    let pages = count.div_ceil(view.show.rows()).max(1);
    let go = |page: usize| arranging(app, move |desk, _| desk.view.page = page.min(pages - 1));
    html! {
        if pages > 1 || view.page > 0 {
            <div class="actions">
                <span class="muted">{ t!("rules-page", page = view.page + 1, pages) }</span>
                <button disabled={view.page == 0} onclick={go(view.page.saturating_sub(1))}>{ t!("rules-previous") }</button>
                <button disabled={view.page + 1 >= pages} onclick={go(view.page + 1)}>{ t!("rules-next") }</button>
            </div>
        }
    }
}

fn export(app: &App, rule: KeyedRule, scratch: Option<Scratch>) {
    app.spawn(async move |app| {
        let (name, source) = (rule.key.clone(), app.state().session.source());
        match app
            .run_task(&t!("patterns-matching"), ExportMatches { source, scratch, rule }, &[])
            .await
        {
            Ok((_, file)) => file.iter().for_each(|file| download::save(&name, "csv", file)),
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}
