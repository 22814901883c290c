//! What a model has learned.

use tagloom_engine::trained::jobs::InspectModel;
use tagloom_engine::trained::{Algorithm, Informative, Insight, LearnedRule, Weight};
use yew::prelude::*;

use super::detail::Props;
use super::fields::{count, table};
use super::{answered, names, tree, use_last};
use crate::components::Select;
use crate::components::chart::{Axis, Bars, Chart, Series, Unit};
use crate::wording::{named, number};
use crate::worker::use_answer;

#[component]
pub fn Learned(Props { model }: &Props) -> Html {
    let algorithm = model.card.run.settings.algorithm;
    let (depth, tag) = (use_state(|| 3), use_state(|| None::<String>));
    let question = (model.key.clone(), *depth, (*tag).clone());
    let answer = use_answer(question, |source, (key, depth, tag)| {
        Some(InspectModel { source, key: key.clone(), depth: *depth as usize, tag: tag.clone() })
    });
    let answer = use_last(answer);
    let shown = answered(answer.as_deref(), |(insight, tags)| match insight {
        Insight::Stages(stages) => {
            let rows = stages.iter().map(|&(stage, size)| vec![names::stage(stage), number(size)]);
            explained(
                t!("models-stages-about"),
                &[t!("models-stage"), t!("models-answers")],
                1,
                rows.collect(),
            )
        }
        Insight::Rules(rules) => {
            let row = |(LearnedRule { text, fixed, broken }, place): (&_, usize)| {
                vec![format!("{place}. {text}"), number(fixed), number(broken)]
            };
            let headings = [t!("models-rule"), t!("models-fixed"), t!("models-broken")];
            explained(
                t!("models-rules-about"),
                &headings,
                1,
                rules.iter().zip(1..).map(row).collect(),
            )
        }
        Insight::Informative(features) => {
            let row = |Informative { fact, high, low, ratio }: &_| {
                vec![names::fact(fact), format!("{high} : {low}"), format!("{ratio:.1} : 1")]
            };
            let headings = [t!("models-feature"), t!("models-labels"), t!("models-ratio")];
            explained(
                t!("models-informative-about"),
                &headings,
                2,
                features.iter().map(row).collect(),
            )
        }
        Insight::Tree(root) => tree::view(root, &model.card.name),
        Insight::Weights { .. } if algorithm == Algorithm::Live => {
            html! { <p class="muted">{ t!("models-no-weights") }</p> }
        }
        Insight::Weights { features, transitions } => {
            let choices = [None].into_iter().chain(tags.iter().cloned().map(Some));
            let options = named(choices, |tag| tag.unwrap_or_else(|| t!("models-all-tags")));
            let feature = |it: &Weight| match &*it.value {
                "" => format!("{} → {}", it.template, it.tag),
                value => format!("{} = {value} → {}", it.template, it.tag),
            };
            let setter = tag.setter();
            html! {
                <>
                    <div class="row"><Select<Option<String>> label={t!("models-label")} {options} value={(*tag).clone()} on_change={move |tag| setter.set(tag)} /></div>
                    { weights(t!("models-weights"), features, &feature) }
                    { weights(t!("models-transitions"), transitions, &|it| format!("{} → {}", it.value, it.tag)) }
                </>
            }
        }
    });
    let setter = depth.setter();
    html! {
        <>
            if algorithm == Algorithm::DecisionTree {
                <div class="row">{ count(t!("models-depth"), *depth, 1..=30, Callback::from(move |depth| setter.set(depth))) }</div>
            }
            { shown }
        </>
    }
}

fn explained(about: String, headings: &[String], numbers: usize, rows: Vec<Vec<String>>) -> Html {
    if rows.is_empty() {
        return html! { <p class="muted">{ t!("models-nothing-learned") }</p> };
    }
    html! { <><p class="muted">{ about }</p>{ table(headings, numbers, rows) }</> }
}

fn weights(title: String, shown: &[Weight], name: &dyn Fn(&Weight) -> String) -> Html {
    if shown.is_empty() {
        return Html::default();
    }
    let plot = Bars {
        heading: t!("models-feature"),
        labels: shown.iter().map(name).collect(),
        axis: Axis::new(t!("models-weight"), Unit::Decimal(2)),
        series: vec![Series::new(t!("models-weight"), shown.iter().map(|it| f64::from(it.weight)))],
        ..Bars::default()
    };
    html! { <><h3>{ title.clone() }</h3><Chart {title} {plot} /></> }
}
