//! A model's precision, recall and F1 for each label.

use std::cmp::Reverse;

use tagloom_engine::trained::{Counts, Report, Run};
use yew::prelude::*;

use super::runs::percent;
use super::{fields, names};
use crate::wording::{list, number};

pub fn view(run: &Run, report: &Report) -> Html {
    let target = run.settings.target;
    let mut notes = Vec::new();
    if let Some((_, summary)) = run.training {
        let (amount, tokens) = (
            names::examples(target, summary.examples),
            t!("common-tokens", count = summary.tokens),
        );
        notes.push(t!("models-trained-on", amount, tokens));
        if summary.left_out > 0 {
            notes.push(t!("models-left-out", amount = names::examples(target, summary.left_out)));
        }
        if summary.nested_spans > 0 {
            notes.push(t!("models-nested", count = summary.nested_spans));
        }
    }
    let (right, count) = report.accuracy;
    let amount = if run.settings.layer().is_some() {
        t!("common-tokens", count)
    } else {
        t!("common-documents", count)
    };
    notes.push(t!("models-right", right, amount));
    if !run.folds.is_empty() {
        let scores: Vec<_> = run.folds.iter().copied().map(percent).collect();
        notes.push(t!("models-by-fold", scores = list(&scores)));
    }

    let mut labels: Vec<_> = report.labels.iter().collect();
    labels.sort_by_key(|(_, counts)| Reverse(counts.gold));
    let row = |(name, counts): &(String, Counts)| {
        let shares = [counts.precision(), counts.recall(), counts.f1()].map(percent);
        [name.clone()].into_iter().chain(shares).chain([number(counts.gold)]).collect()
    };
    let headings = [
        t!("models-label"),
        t!("models-precision"),
        t!("models-recall"),
        t!("models-f1"),
        t!("models-support"),
    ];
    html! {
        <>
            <p>{ notes.join(" ") }</p>
            { fields::table(&headings, 1, labels.into_iter().map(row).collect()) }
        </>
    }
}
