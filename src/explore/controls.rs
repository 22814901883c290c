//! What every view is drawn from, and the fields that change it.

use tagloom_doc::Project;
use tagloom_explore::{Filter, Search};
use yew::prelude::*;

use super::state::{self, Amount, Exploring, Picked, Ticks};
use crate::app::{App, State};
use crate::components::{Checkbox, Select, dom};

pub(super) struct Screen<'a> {
    pub app: &'a App,
    pub project: &'a Project,
    pub now: &'a Exploring,
    pub filter: Filter,
}

/// Changes what is asked, and so forgets the page, the ticks and the sentences of the last answer.
pub(super) fn set<T: 'static>(app: &App, change: fn(&mut Exploring, T)) -> Callback<T> {
    app.on_event(move |app, value| {
        adjust(app, |now| {
            (now.first_row, now.first_sentence, now.first_hit) = (0, 0, 0);
            (now.picked, now.ticks) = (None, Ticks::default());
            change(now, value);
        });
    })
}

pub(super) fn adjust(app: &App, change: impl FnOnce(&mut Exploring)) {
    app.update(|state| change(&mut state.session.exploring));
}

/// Shows the sentences of a mark.
pub(super) fn pick(app: &App, name: &str, filter: &Filter, search: Search) {
    let picked = Picked { name: name.to_owned(), filter: filter.clone(), search };
    adjust(app, |now| {
        (now.picked, now.first_hit, now.ticks) = (Some(picked), 0, Ticks::default());
        now.openings += 1;
    });
}

/// A `Select` that goes by position, so that one copy of its code serves every type.
pub(super) fn choice<T: Clone + PartialEq + 'static>(
    label: String,
    options: impl IntoIterator<Item = (T, String)>,
    value: &T,
    on_change: Callback<T>,
) -> Html {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let chosen = values.iter().position(|other| other == value);
    numbered_choice(
        label,
        names,
        chosen,
        on_change.reform(move |index: usize| values[index].clone()),
    )
}

fn numbered_choice(
    label: String,
    names: Vec<String>,
    chosen: Option<usize>,
    on_change: Callback<usize>,
) -> Html {
    let options: Vec<_> = names.into_iter().enumerate().collect();
    html! { <Select<usize> {label} {options} value={chosen.unwrap_or(usize::MAX)} {on_change} /> }
}

pub(super) fn text_field(
    label: String,
    value: &str,
    placeholder: String,
    on_input: Callback<String>,
) -> Html {
    html! {
        <label class="field wide">
            <span>{ label }</span>
            <input type="text" dir="auto" spellcheck="false" autocomplete="off" value={value.to_owned()} {placeholder}
                oninput={on_input.reform(|event: InputEvent| dom::value(&event))} />
        </label>
    }
}

pub(super) fn number_field(
    label: String,
    value: String,
    most: Option<usize>,
    placeholder: String,
    on_input: Callback<String>,
) -> Html {
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="number" min="1" max={most.map(|most| most.to_string())} {value} {placeholder}
                oninput={on_input.reform(|event: InputEvent| dom::value(&event))} />
        </label>
    }
}

pub(super) fn advice(text: String) -> Html {
    html! { <p class="empty muted panel">{ text }</p> }
}

/// A row of fields over a view's answer.
pub(super) fn with_fields(fields: impl IntoIterator<Item = Html>, body: Html) -> Html {
    html! { <><div class="row">{ dom::by_place(fields) }</div>{ body }</> }
}

impl<'a> Screen<'a> {
    pub fn new(app: &'a App, state: &'a State) -> Self {
        let (project, now) = (state.editor().project(), &state.session.exploring);
        Self { app, project, now, filter: state::filter(&state.session) }
    }

    pub fn check(&self, label: String, checked: bool, change: fn(&mut Exploring, bool)) -> Html {
        html! { <Checkbox {checked} on_change={set(self.app, change)}>{ label }</Checkbox> }
    }

    pub fn amount(
        &self,
        label: String,
        amount: Amount,
        typed: &Option<String>,
        change: fn(&mut Exploring, String),
    ) -> Html {
        let default = amount.default.to_string();
        number_field(
            label,
            typed.clone().unwrap_or(default.clone()),
            Some(amount.most),
            default,
            set(self.app, change),
        )
    }

    pub fn top(&self) -> Html {
        self.amount(t!("explore-top"), Amount::TOP, &self.now.top, |now, top| now.top = Some(top))
    }

    pub fn word(&self, placeholder: String) -> Html {
        text_field(
            t!("common-word"),
            &self.now.word,
            placeholder,
            set(self.app, |now, word| now.word = word),
        )
    }

    pub fn words(&self) -> Html {
        let on_input = set(self.app, |now, words| now.words = words);
        text_field(t!("explore-words"), &self.now.words, t!("explore-words-placeholder"), on_input)
    }
}
