//! What to train, how, and what to test it on.

use tagloom_doc::{LabelKind, Layer};
use tagloom_engine::trained::{
    Algorithm, Feature, FeatureSet, Features, MAX_DEPTH, MAX_RULES, Settings, SplitBy, Stage,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::fields::{Number, count, text_area};
use super::{Draft, Supply, TARGETS, names, remember, samples, shelf};
use crate::app::App;
use crate::components::{Checkbox, Select, dom};
use crate::wording::named;

/// From the simplest.
const ALGORITHMS: [Algorithm; 10] = [
    Algorithm::Chain,
    Algorithm::Brill,
    Algorithm::NaiveBayes,
    Algorithm::Consecutive,
    Algorithm::DecisionTree,
    Algorithm::Greedy,
    Algorithm::Sgd,
    Algorithm::Crf,
    Algorithm::Perceptron,
    Algorithm::Live,
];

struct Form<'a> {
    app: &'a App,
    draft: &'a Draft,
    settings: &'a Settings,
    supply: Supply,
}

pub fn view(app: &App, draft: &Draft, supply: Supply) -> Html {
    let form = Form { app, draft, settings: &draft.settings, supply };
    let Settings { target, algorithm, universal, .. } = draft.settings;
    let examples = supply.count(target);
    let able = ALGORITHMS.into_iter().filter(|algorithm| algorithm.can_learn(target));
    let onsubmit = app.on_event({
        let mut draft = draft.clone();
        // What is shown is what is trained, and the model records it.
        draft.settings.features = Features::Own(form.template_source());
        move |app, event: SubmitEvent| {
            event.prevent_default();
            shelf::train(app, draft.clone());
        }
    });
    html! {
        <form class="panel trainer" aria-label={t!("models-form")} {onsubmit}>
            <h2>{ t!("models-form") }</h2>
            <Select<LabelKind> label={t!("models-target")} options={named(TARGETS, names::target)} value={target}
                on_change={form.set(|draft, target| *draft = Draft::new(target))} />
            if examples > 0 {
                <p class="muted">{ t!("models-supply", amount = names::examples(target, examples)) }</p>
            } else {
                { samples::lack(app, target) }
            }
            if target == Layer::Pos.into() && algorithm != Algorithm::Live {
                <Checkbox checked={universal} on_change={form.set(|draft, on| draft.settings.universal = on)}>{ t!("models-universal") }</Checkbox>
            }
            <hr />
            <Select<Algorithm> label={t!("models-method")} options={named(able, |it| names::algorithm(it).0)} value={algorithm}
                on_change={form.set(|draft, algorithm| (draft.settings.algorithm, draft.settings.iterations) = (algorithm, None))} />
            <p class="muted">{ names::algorithm(algorithm).1 }</p>
            if algorithm.has_chain() { { form.chain() } }
            if algorithm.has_clues() { { form.clues() } }
            if algorithm.has_templates() { { form.templates() } }
            { form.numbers() }
            <hr />
            { form.split() }
            if let Some(error) = &app.state().session.models.error {
                <p class="error" role="alert">{ error }</p>
            }
            <button type="submit" class="primary" disabled={examples == 0}>{ t!("models-train") }</button>
        </form>
    }
}

impl Form<'_> {
    fn set<T>(&self, change: impl Fn(&mut Draft, T) + 'static) -> Callback<T> {
        let shown = self.draft.clone();
        remember(self.app, move |desk, value| {
            desk.error = None;
            change(desk.draft.get_or_insert_with(|| shown.clone()), value);
        })
    }

    fn chain(&self) -> Html {
        let chain = &self.settings.chain;
        let is_open =
            chain.stages.last() != Some(&Stage::Default) && chain.stages.len() < Stage::ALL.len();
        let places = chain.stages.iter().copied().map(Some).chain(is_open.then_some(None));
        let select = |(place, value): (usize, Option<Stage>)| {
            let choices = Stage::ALL.map(Some).into_iter().chain((place > 0).then_some(None));
            let options = named(choices, |it| it.map_or_else(|| t!("common-none"), names::stage));
            let label =
                if place == 0 { t!("models-first") } else { t!("models-backoff", number = place) };
            let on_change = self.set(move |draft, stage: Option<Stage>| {
                let stages = &mut draft.settings.chain.stages;
                stages.splice(place..stages.len().min(place + 1), stage);
                // Nothing behind the default tagger is ever asked.
                let last = stages.iter().position(|&stage| stage == Stage::Default);
                stages.truncate(last.map_or(usize::MAX, |last| last + 1));
            });
            html! { <Select<Option<Stage>> {label} {options} {value} {on_change} /> }
        };
        let oninput = self.set(|draft, event: InputEvent| {
            draft.settings.chain.default_tag =
                event.target_unchecked_into::<HtmlInputElement>().value();
        });
        html! {
            <>
                if self.settings.target != Layer::Pos.into() {
                    <p class="muted">{ t!("models-reads-pos") }</p>
                }
                <div class="pairs">
                    { dom::by_place(places.enumerate().map(select)) }
                    if chain.stages.contains(&Stage::Default) {
                        <label class="field">
                            <span>{ t!("models-default-tag") }</span>
                            <input type="text" maxlength="64" placeholder={t!("models-commonest")} value={chain.default_tag.clone()} {oninput} />
                        </label>
                    }
                    if chain.stages.contains(&Stage::Lookup) {
                        { count(t!("models-lookup-words"), chain.lookup_words, 1..=1_000_000, self.set(|draft, count| draft.settings.chain.lookup_words = count)) }
                    }
                </div>
                if chain.stages.contains(&Stage::Regexp) {
                    { text_area(t!("models-patterns"), chain.patterns.clone(), true, self.set(|draft, text| draft.settings.chain.patterns = text)) }
                }
            </>
        }
    }

    fn clues(&self) -> Html {
        use Feature::{Endings, Length, NextWord, Prefix, PreviousWord, Suffix, Word, Words};
        let letters = [Suffix(1), Suffix(2), Suffix(3), Prefix(1), Length];
        let others: &[Feature] = match self.settings.target {
            LabelKind::Class => &[Words(2000)],
            LabelKind::Layer(_) => &[Word, PreviousWord, NextWord, Endings(100)],
        };
        let chosen = self.settings.clues_for(self.supply.are_words);
        // Puts a feature in the place of any like it, or takes that away.
        let put = |like: Feature| {
            let mut rest = chosen.clone();
            rest.retain(|it| !it.is_like(like));
            self.set(move |draft, own: Option<Feature>| {
                draft.settings.clues = Some(rest.iter().copied().chain(own).collect());
            })
        };
        let tick = |&offered: &Feature| {
            html! {
                <Checkbox checked={chosen.iter().any(|it| it.is_like(offered))} on_change={put(offered).reform(move |on: bool| on.then_some(offered))}>
                    { names::feature(offered) }
                </Checkbox>
            }
        };
        let sizes = chosen.iter().filter_map(|&feature| {
            let (size, sized): (_, fn(u32) -> Feature) = match feature {
                Endings(size) => (size, Endings),
                Words(size) => (size, Words),
                _ => return None,
            };
            Some(count(
                t!("models-how-many"),
                size,
                1..=100_000,
                put(feature).reform(move |size| Some(sized(size))),
            ))
        });
        html! {
            <fieldset class="pairs">
                <legend class="muted">{ t!("models-features") }</legend>
                { for letters.iter().chain(others).map(tick) }
                <>{ for sizes }</>
            </fieldset>
        }
    }

    fn template_source(&self) -> String {
        self.settings.templates(self.supply.is_english, self.supply.has_pos)
    }

    fn templates(&self) -> Html {
        let mut options = vec![(Some(FeatureSet::Default), t!("models-set-default"))];
        if self.settings.target != Layer::Pos.into() {
            options.push((Some(FeatureSet::Chunking), t!("models-set-chunking")));
            options.push((Some(FeatureSet::Tutorial), t!("models-set-tutorial")));
        }
        options.push((None, t!("models-set-own")));
        let value =
            if let Features::Named(set) = self.settings.features { Some(set) } else { None };
        let source = self.template_source();
        let on_change = self.set(move |draft, set: Option<FeatureSet>| {
            draft.settings.features =
                set.map_or_else(|| Features::Own(source.clone()), Features::Named);
        });
        html! {
            <>
                <Select<Option<FeatureSet>> label={t!("models-features")} {options} {value} {on_change} />
                { text_area(t!("models-templates"), self.template_source(), true, self.set(|draft, text| draft.settings.features = Features::Own(text))) }
                <p class="muted">{ t!("models-templates-help") }</p>
            </>
        }
    }

    fn numbers(&self) -> Html {
        let &Settings { algorithm, iterations, c1, c2, max_rules, max_depth, .. } = self.settings;
        let penalty = |label: String,
                       value: Option<f32>,
                       field: fn(&mut Settings) -> &mut Option<f32>| {
            html! {
                <Number {label} value={value.map(f64::from)} range={0..=1_000_000} optional=true fractions=true
                    on_change={self.set(move |draft, value: Option<f64>| *field(&mut draft.settings) = value.map(|it| it as f32))} />
            }
        };
        html! {
            <div class="pairs">
                if algorithm == Algorithm::Brill {
                    { count(t!("models-max-rules"), max_rules, 0..=MAX_RULES, self.set(|draft, count| draft.settings.max_rules = count)) }
                }
                if algorithm == Algorithm::DecisionTree {
                    { count(t!("models-max-depth"), max_depth, 1..=MAX_DEPTH, self.set(|draft, count| draft.settings.max_depth = count)) }
                }
                if algorithm.has_templates() || algorithm == Algorithm::Greedy {
                    <Number label={t!("models-passes")} value={iterations.map(f64::from)} range={1..=10_000} optional=true
                        on_change={self.set(|draft, count: Option<f64>| draft.settings.iterations = count.map(|it| it as u32))} />
                }
                if matches!(algorithm, Algorithm::Sgd | Algorithm::Crf) {
                    { penalty(t!("models-penalty", name = "L1"), c1, |settings| &mut settings.c1) }
                    { penalty(t!("models-penalty", name = "L2"), c2, |settings| &mut settings.c2) }
                }
            </div>
        }
    }

    fn split(&self) -> Html {
        let split = self.draft.split;
        let options = vec![
            (SplitBy::Order, t!("models-split-order")),
            (SplitBy::Seed, t!("models-split-seed")),
            (SplitBy::Folds, t!("models-split-folds")),
            (SplitBy::Nothing, t!("models-split-nothing")),
        ];
        html! {
            <>
                <Select<SplitBy> label={t!("models-test-on")} {options} value={split.by} on_change={self.set(|draft, by| draft.split.by = by)} />
                <div class="pairs">
                    if matches!(split.by, SplitBy::Order | SplitBy::Seed) {
                        { count(t!("models-percent"), split.test_percent, 1..=99, self.set(|draft, percent| draft.split.test_percent = percent)) }
                    }
                    if split.by == SplitBy::Folds {
                        { count(t!("models-folds"), split.folds, 2..=20, self.set(|draft, folds| draft.split.folds = folds)) }
                    }
                    if matches!(split.by, SplitBy::Seed | SplitBy::Folds) {
                        { count(t!("models-seed"), self.settings.seed as u32, 0..=1_000_000, self.set(|draft, seed: u32| draft.settings.seed = seed.into())) }
                    }
                </div>
            </>
        }
    }
}
