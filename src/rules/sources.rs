//! What rules are tried on: the project, the sample or typed text.

use tagloom_engine::rules::messages::{MakeScratch, Scratch};
use tagloom_i18n::Language;
use yew::prelude::*;

use super::code::Code;
use super::{arranging, language};
use crate::app::{App, State, use_app};
use crate::components::Select;
use crate::wording::named;
use crate::worker::use_answer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Texts {
    Project,
    Sample,
    Typed,
}

pub fn texts(state: &State) -> Texts {
    match state.rules.texts {
        None | Some(Texts::Project) if state.editor().entry().is_none() => Texts::Sample,
        chosen => chosen.unwrap_or(Texts::Project),
    }
}

fn typed(state: &State) -> String {
    let example = match language(state) {
        Language::English => {
            "Ines Varga works for Daesin Heavy Industries in Busan, which sold an old ship on Monday."
        }
        Language::Japanese => "横浜に本社を置く青葉海運株式会社は、2019年3月に古い貨物船を売った。",
    };
    state.rules.typed.as_deref().unwrap_or(example).to_owned()
}

/// `None` while the text is being analysed, and `Ok(None)` for the project's own.
pub type Analysed = Option<Result<Option<Scratch>, String>>;

#[hook]
pub fn use_analysed() -> Analysed {
    let app = use_app();
    let state = app.state();
    let wanted = match texts(&state) {
        Texts::Project => None,
        Texts::Sample => Some(MakeScratch::Sample { language: language(&state).tag().to_owned() }),
        Texts::Typed => Some(MakeScratch::Typed(typed(&state))),
    };
    let is_project = wanted.is_none();
    let made = use_answer((wanted, state.rules.attempts), |_, (wanted, _)| wanted.clone());
    if is_project {
        return Some(Ok(None));
    }
    Some(made.as_deref()?.as_ref().map(|made| Some(made.0.clone())).map_err(ToString::to_string))
}

/// `beside` follows the choice, on its line.
pub fn chooser(app: &App, beside: Html) -> Html {
    let state = app.state();
    let sources = [Texts::Project, Texts::Sample, Texts::Typed].into_iter();
    let sources = sources.skip(usize::from(state.editor().entry().is_none()));
    let options = named(sources, |texts| match texts {
        Texts::Project => t!("rules-on-project"),
        Texts::Sample => t!("rules-on-sample"),
        Texts::Typed => t!("rules-on-typed"),
    });
    html! {
        <>
            <div class="row">
                <Select<Texts> label={t!("rules-try-on")} {options} value={texts(&state)}
                    on_change={arranging(app, |desk, texts| (desk.texts, desk.view.page) = (Some(texts), 0))} />
                { beside }
            </div>
            if texts(&state) == Texts::Typed {
                <Code label={t!("rules-on-typed")} text={typed(&state)} on_input={arranging(app, |desk, text| desk.typed = Some(text))} />
                <p class="muted small">{ t!("rules-typed-advice") }</p>
            }
        </>
    }
}
