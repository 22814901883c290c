//! The open model: what can be done with it, and its four views.

use std::rc::Rc;

use tagloom_engine::trained::jobs::ApplyModel;
use yew::prelude::*;

use super::confusions::Confusions;
use super::insight::Learned;
use super::shelf::{self, Kept};
use super::trial::TrialBox;
use super::{Draft, remember, scores};
use crate::app::App;
use crate::components::Tabs;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Scores,
    Confusions,
    Learned,
    Trial,
}

#[derive(Properties)]
pub struct Props {
    pub model: Rc<Kept>,
}

/// By address, since a report is long.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.model, &other.model)
    }
}

pub fn view(app: &App, model: &Rc<Kept>) -> Html {
    let act = |action: fn(&App, &Kept)| {
        let model = Rc::clone(model);
        app.on(move |app| action(app, &model))
    };
    let tabs = vec![
        (Tab::Scores, t!("models-scores")),
        (Tab::Confusions, t!("models-confusions")),
        (Tab::Learned, t!("models-learned")),
        (Tab::Trial, t!("models-trial")),
    ];
    let (tab, run, key) = (app.state().session.models.tab, &model.card.run, model.key.clone());
    let shown = match (tab, &run.report) {
        (Tab::Scores | Tab::Confusions, None) => {
            html! { <p class="muted">{ t!("models-not-scored") }</p> }
        }
        (Tab::Scores, Some(report)) => scores::view(run, report),
        (Tab::Confusions, Some(_)) => html! { <Confusions model={Rc::clone(model)} /> },
        (Tab::Learned, _) => html! { <Learned {key} model={Rc::clone(model)} /> },
        (Tab::Trial, _) => html! { <TrialBox {key} model={Rc::clone(model)} /> },
    };
    html! {
        <section class="panel model" aria-label={model.card.name.clone()}>
            <header>
                <h2 class="grow" dir="auto">{ &model.card.name }</h2>
                if run.training.is_none() {
                    <button onclick={act(shelf::score)}>{ t!("models-score") }</button>
                }
                <button onclick={act(reuse)}>{ t!("models-reuse") }</button>
                <button onclick={act(shelf::rename)}>{ t!("common-rename") }</button>
                <button onclick={act(shelf::save)}>{ t!("models-download") }</button>
                <button class="danger" onclick={act(shelf::delete)}>{ t!("common-delete") }</button>
                <button class="primary" title={t!("models-apply-about")} onclick={act(apply)}>{ t!("models-apply") }</button>
            </header>
            <Tabs<Tab> label={model.card.name.clone()} {tabs} value={tab} on_change={remember(app, |desk, tab| desk.tab = tab)}>{ shown }</Tabs<Tab>>
        </section>
    }
}

fn apply(app: &App, model: &Kept) {
    let key = model.key.clone();
    app.apply(move |target| ApplyModel { target, key });
}

/// Puts the model's settings in the form.
fn reuse(app: &App, model: &Kept) {
    let run = &model.card.run;
    let split = run.training.map_or(Draft::new(run.settings.target).split, |(split, _)| split);
    app.update(|state| {
        state.session.models.draft = Some(Draft { settings: run.settings.clone(), split })
    });
}
