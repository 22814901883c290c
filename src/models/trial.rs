//! A box that tries a model on typed text.

use tagloom_engine::trained::jobs::TryModel;
use tagloom_engine::trained::{TokenFeature, Trial};
use yew::prelude::*;

use super::detail::Props;
use super::fields::{table, text_area, use_limit};
use super::runs::percent;
use super::{answered, remember, use_last};
use crate::app::use_app;
use crate::worker::use_answer;

/// How many of a feature's highest weights are listed.
const WEIGHTS: usize = 3;
/// About how many tokens are drawn at a time.
const TOKENS: usize = 300;

#[component]
pub fn TrialBox(Props { model }: &Props) -> Html {
    let app = use_app();
    let settings = &model.card.run.settings;
    let text = app.state().session.models.text.clone();
    let chosen = use_state(|| None);
    let answer =
        use_answer((model.key.clone(), text.clone(), *chosen), |source, (key, text, chosen)| {
            Some(TryModel { source, key: key.clone(), text: text.clone(), chosen: *chosen })
        });
    let (answer, (limit, more)) = (use_last(answer), use_limit(TOKENS));
    let has_features = settings.algorithm.has_templates();
    let token = |place: (usize, usize), (word, tag): &(String, String)| {
        let (choose, tag) = (chosen.setter(), if tag.is_empty() { "–" } else { tag });
        let both = html! { <><span>{ word }</span><code>{ tag }</code></> };
        if !has_features {
            return html! { <span>{ both }</span> };
        }
        html! { <button aria-pressed={(*chosen == Some(place)).to_string()} onclick={move |_| choose.set(Some(place))}>{ both }</button> }
    };
    let shown = answered(answer.as_deref(), |trial| match trial {
        Trial::Classified(texts) if texts.is_empty() => Html::default(),
        Trial::Classified(texts) => {
            let row = |(text, class, probability): &(String, String, f64)| {
                vec![text.clone(), class.clone(), percent(*probability)]
            };
            table(
                &[t!("models-text"), t!("common-class"), t!("models-probability")],
                2,
                texts.iter().map(row).collect(),
            )
        }
        Trial::Tagged { sentences, features } => {
            let mut tokens = 0;
            let is_drawn = |own: &&Vec<_>| {
                tokens += own.len();
                tokens - own.len() < limit
            };
            let drawn: Vec<_> = sentences.iter().take_while(is_drawn).collect();
            html! {
                <>
                    for (sentence, tokens) in drawn.iter().enumerate() {
                        <p class="tagged" dir="auto">{ for tokens.iter().enumerate().map(|(at, it)| token((sentence, at), it)) }</p>
                    }
                    if drawn.len() < sentences.len() { { more } }
                    if !features.is_empty() {
                        { table(&[t!("models-template"), t!("models-value"), t!("models-highest-weights")], 3, features.iter().map(feature).collect()) }
                    } else if has_features && !sentences.is_empty() {
                        <p class="muted">{ t!("models-choose-token") }</p>
                    }
                </>
            }
        }
    });
    let label =
        if settings.layer().is_some() { t!("models-type-text") } else { t!("models-type-lines") };
    html! {
        <>
            { text_area(label, text, false, remember(&app, |desk, text| desk.text = text)) }
            { shown }
        </>
    }
}

fn feature(TokenFeature { template, value, weights }: &TokenFeature) -> Vec<String> {
    let highest = weights.iter().take(WEIGHTS).map(|(tag, weight)| format!("{tag} {weight:+.2}"));
    vec![template.clone(), value.clone(), highest.collect::<Vec<_>>().join(",  ")]
}
