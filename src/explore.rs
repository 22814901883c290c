//! The Explore screen: the project's commonest words.

use std::rc::Rc;

use tagloom_engine::messages::{CountWords, Frequencies, WordList};
use yew::prelude::*;

use crate::app::use_app;
use crate::components::chart::{Axis, Bars, Chart, Series};
use crate::components::{Checkbox, dom};
use crate::start::NoDocuments;
use crate::wording::{counted, number};

const DEFAULT_TOP: usize = 20;
const MAX_TOP: usize = 200;

/// The project's word counts, from the worker. They are kept until its words change, and the last
/// ones are shown while it counts again.
#[hook]
pub fn use_frequencies() -> Option<Result<Rc<Frequencies>, String>> {
    let app = use_app();
    let (project, revision) = {
        let session = &app.state().session;
        (session.id().to_owned(), session.words_revision.clone())
    };
    use_effect_with(revision, {
        let (app, project) = (app.clone(), project.clone());
        move |revision| {
            let revision = revision.clone();
            let is_current =
                |counted: &Counted| counted.revision == revision && counted.result.is_ok();
            if app.state().frequencies.as_ref().is_some_and(is_current) {
                return;
            }
            app.spawn(async move |app| {
                let source = app.state().session.source();
                let result = app
                    .queries()
                    .ask(CountWords { source, top: MAX_TOP })
                    .await
                    .map(Rc::new)
                    .map_err(|error| error.to_string());
                if app.state().session.words_revision == revision {
                    app.update(|state| {
                        state.frequencies = Some(Counted { project, revision, result })
                    });
                }
                Ok(())
            });
        }
    });
    let state = app.state();
    state
        .frequencies
        .as_ref()
        .filter(|counted| counted.project == project)
        .map(|counted| counted.result.clone())
}

pub struct Counted {
    project: String,
    revision: String,
    result: Result<Rc<Frequencies>, String>,
}

#[component]
pub fn Explore() -> Html {
    let app = use_app();
    let frequencies = use_frequencies();
    let (typed_top, cumulative, stop_words) =
        (use_state(|| DEFAULT_TOP.to_string()), use_state(|| false), use_state(|| false));
    if app.state().editor().entry().is_none() {
        return html! { <NoDocuments title="Nothing to explore yet" /> };
    }
    let top = typed_top.trim().parse().unwrap_or(DEFAULT_TOP).clamp(1, MAX_TOP);
    let set = |flag: &UseStateHandle<bool>| {
        let flag = flag.setter();
        move |on| flag.set(on)
    };
    let set_top = typed_top.setter();
    let body = match &frequencies {
        None => html! { <p class="empty muted">{ t!("common-counting") }</p> },
        Some(Err(error)) => html! { <p class="empty error" role="alert">{ error }</p> },
        Some(Ok(counted)) => {
            let list = if *stop_words { &counted.all } else { &counted.without_stop_words };
            let words = WordList { top: list.top.iter().take(top).cloned().collect(), ..*list };
            html! { <Plot {words} cumulative={*cumulative} /> }
        }
    };
    html! {
        <main class="page explore">
            <h1>{ "Word frequencies" }</h1>
            <div class="controls">
                <label>{ "Top " }
                    <input type="number" min="1" max={MAX_TOP.to_string()} value={(*typed_top).clone()} oninput={move |event: InputEvent| set_top.set(dom::value(&event))} />
                </label>
                <Checkbox checked={*cumulative} on_change={set(&cumulative)}>{ "Cumulative" }</Checkbox>
                <Checkbox checked={*stop_words} on_change={set(&stop_words)}>{ "Include stop words" }</Checkbox>
            </div>
            { body }
        </main>
    }
}

#[derive(Properties, PartialEq)]
struct PlotProps {
    words: WordList,
    cumulative: bool,
}

#[component]
fn Plot(PlotProps { words, cumulative }: &PlotProps) -> Html {
    let bars = Bars {
        heading: "Word".to_owned(),
        labels: words.top.iter().map(|word| word.0.clone()).collect(),
        axis: Axis::count(if *cumulative { "Cumulative count" } else { "Count" }),
        series: vec![Series::new("Count", words.top.iter().map(|word| f64::from(word.1)))],
        cumulative: *cumulative,
    };
    html! {
        <Chart title="Word frequencies" plot={bars}>
            { format!("{}, {} of them different. Case and punctuation are ignored.", counted(words.occurrences, "word"), number(words.distinct)) }
        </Chart>
    }
}
