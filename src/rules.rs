//! The Rules screen: a rule on the left, and on the right what it finds, as it is typed.

mod code;
mod drawing;
mod findings;
mod kinds;
mod results;
mod shelf;
mod sources;
mod viewer;
mod words;
mod workbench;

use tagloom_engine::rules::messages::KeyedRule;
use tagloom_engine::rules::{Kind, Rule, Show, View};
use tagloom_i18n::Language;
use yew::prelude::*;

pub use self::words::add_to_word_list;
use crate::app::{App, State, use_app};
use crate::components::Tabs;
use crate::wording::named;

/// What the screen remembers while the user is on another.
#[derive(Clone, PartialEq)]
pub struct Desk {
    /// `None` for the tree viewer.
    kind: Option<Kind>,
    /// The rule of each kind that was chosen last.
    names: [String; kinds::ALL.len()],
    /// `None` until the user chooses.
    texts: Option<sources::Texts>,
    /// Counts the user's tries after a failure, each of which asks the worker again.
    attempts: u32,
    view: View,
    typed: Option<String>,
    trees: Option<String>,
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            kind: Some(Kind::Grammar),
            names: Default::default(),
            texts: None,
            attempts: 0,
            view: first_view(Some(Kind::Grammar)),
            typed: None,
            trees: None,
        }
    }
}

impl Desk {
    fn open(&mut self, kind: Kind, name: String) {
        (self.kind, self.names[kind as usize], self.view) =
            (Some(kind), name, first_view(Some(kind)));
    }
}

fn first_view(kind: Option<Kind>) -> View {
    View {
        show: if kind == Some(Kind::Grammar) { Show::Trees } else { Show::Matches },
        ..View::default()
    }
}

/// A callback that changes the desk.
fn arranging<T>(app: &App, change: impl Fn(&mut Desk, T) + 'static) -> Callback<T> {
    app.on_event(move |app, value| app.update(|state| change(&mut state.rules, value)))
}

/// The language of the examples: that of the open document, or else the interface's.
fn language(state: &State) -> Language {
    match state.editor().entry() {
        Some(entry) => {
            entry.details.language.as_deref().and_then(Language::from_tag).unwrap_or_default()
        }
        None => Language::current(),
    }
}

/// The names of the project's rules of one kind.
fn names(state: &State, kind: Kind) -> Vec<String> {
    let (keys, prefix) = (state.session.kept.names::<Rule>(), kind.key(""));
    keys.filter_map(|key| key.strip_prefix(&prefix)).map(str::to_owned).collect()
}

/// The rule that is open, and its name. Where there is none it is an example, which is kept once
/// it is changed.
fn open_rule(state: &State, kind: Kind) -> (String, KeyedRule) {
    let read = |name: String| {
        let key = kind.key(&name);
        Some((name, KeyedRule { rule: state.session.kept.get(&key)?, key }))
    };
    let chosen = std::iter::once(state.rules.names[kind as usize].clone());
    chosen.chain(names(state, kind)).find_map(read).unwrap_or_else(|| {
        let name = t!("rules-example");
        let example =
            KeyedRule { key: kind.key(&name), rule: kinds::example(kind, language(state)) };
        (name, example)
    })
}

/// Changes the open rule and saves it.
fn edit(app: &App, kind: Kind, change: impl FnOnce(&mut Rule)) {
    let (_, KeyedRule { key, mut rule }) = open_rule(&app.state(), kind);
    change(&mut rule);
    app.keep(&key, &rule);
}

#[component]
pub fn Rules() -> Html {
    let (app, analysed) = (use_app(), sources::use_analysed());
    let state = app.state();
    let tabs = named(kinds::ALL.map(Some).into_iter().chain([None]), |kind| {
        kind.map_or_else(|| t!("rules-viewer"), kinds::name)
    });
    let on_change = arranging(&app, |desk, kind| (desk.kind, desk.view) = (kind, first_view(kind)));
    html! {
        <main class="rules">
            <h1 class="unseen">{ t!("rules-title") }</h1>
            <Tabs<Option<Kind>> label={t!("rules-title")} {tabs} value={state.rules.kind} {on_change}>
                if let Some(kind) = state.rules.kind {
                    <workbench::Workbench key={kind as usize} {kind} {analysed} />
                } else {
                    <viewer::Viewer />
                }
            </Tabs<Option<Kind>>>
        </main>
    }
}
