//! Choosing, adding, renaming and deleting a project's rules of one kind.

use tagloom_engine::rules::messages::KeyedRule;
use tagloom_engine::rules::{ENGLISH_RELATIONS, JAPANESE_RELATIONS, Kind, MoreWords, Rule};
use tagloom_i18n::Language;
use yew::prelude::*;

use super::{arranging, language, names, open_rule};
use crate::app::App;
use crate::components::{Menu, MenuItem, Prompt, Select, download};
use crate::wording::named;

pub fn shelf(app: &App, kind: Kind, name: &str) -> Html {
    let mut options = names(&app.state(), kind);
    let is_kept = options.iter().any(|other| other == name);
    options.extend((!is_kept).then(|| name.to_owned()));
    let items = Callback::from({
        let app = app.clone();
        move |()| {
            let item = |text: String, action: fn(&App, Kind)| {
                html! {
                    <MenuItem on_pick={app.on(move |app| action(app, kind))}>{ text }</MenuItem>
                }
            };
            html! {
                <>
                    { item(t!("common-rename"), rename) }
                    { item(t!("rules-download"), download) }
                    if kind == Kind::Relations { { item(t!("rules-copy-built-in"), copy_built_in) } }
                    if is_kept { { item(t!("common-delete"), delete) } }
                </>
            }
        }
    });
    html! {
        <div class="row shelf">
            <Select<String> label={t!("common-name")} options={named(options, |name| name)} value={name.to_owned()}
                on_change={arranging(app, move |desk, name| desk.open(kind, name))} />
            <button onclick={app.on(move |app| create(app, kind))}>{ t!("rules-new") }</button>
            <Menu label={html! { { t!("rules-more") } }} class="right" {items} />
        </div>
    }
}

/// A name as it will be kept, if no other rule of the kind has it.
pub fn free_name(app: &App, kind: Kind, typed: &str) -> Result<String, String> {
    match typed.trim() {
        "" => Err(t!("rules-name-empty")),
        name if names(&app.state(), kind).iter().any(|other| other == name) => {
            Err(t!("rules-name-taken", name))
        }
        name => Ok(name.to_owned()),
    }
}

fn ask_name(
    app: &App,
    kind: Kind,
    title: String,
    initial: String,
    keep: impl Fn(&App, &str) + 'static,
) {
    let on_submit = Callback::from({
        let (app, initial) = (app.clone(), initial.clone());
        move |typed: String| {
            if typed.is_empty() || typed != initial {
                let name = free_name(&app, kind, &typed)?;
                keep(&app, &kind.key(&name));
                app.update(|state| state.rules.open(kind, name));
            }
            Ok(())
        }
    });
    app.open_dialog(html! { <Prompt {title} field={t!("common-name")} {initial} action={t!("common-save")} {on_submit} /> });
}

fn create(app: &App, kind: Kind) {
    ask_name(app, kind, t!("rules-new-title"), String::new(), move |app, key| {
        let label = open_rule(&app.state(), kind).1.rule.label;
        app.keep(key, &Rule::new(kind, &label, ""));
    });
}

fn copy_built_in(app: &App, kind: Kind) {
    let is_japanese = language(&app.state()) == Language::Japanese;
    let rule =
        Rule::new(kind, "", if is_japanese { JAPANESE_RELATIONS } else { ENGLISH_RELATIONS });
    ask_name(app, kind, t!("rules-copy-built-in"), String::new(), move |app, key| {
        _ = app.keep(key, &rule)
    });
}

/// The open rule, with any entries that are kept beside it.
fn whole_rule(app: &App, kind: Kind) -> (String, KeyedRule, Option<MoreWords>) {
    let (name, open) = open_rule(&app.state(), kind);
    let more = app.state().session.kept.get(&open.key);
    (name, open, more)
}

/// Takes away the rule under one key, and keeps a rule under another.
fn replace(app: &App, old: Option<&str>, new: Option<(&str, &Rule, &Option<MoreWords>)>) -> bool {
    app.change_kept(|writes| {
        if let Some(key) = old {
            writes.discard::<Rule>(key);
            writes.discard::<MoreWords>(key);
        }
        if let Some((key, rule, more)) = new {
            writes.keep(key, rule);
            more.iter().for_each(|more| writes.keep(key, more));
        }
    })
}

fn rename(app: &App, kind: Kind) {
    let (name, open, more) = whole_rule(app, kind);
    ask_name(app, kind, t!("common-rename"), name, move |app, key| {
        replace(app, Some(&open.key), Some((key, &open.rule, &more)));
    });
}

fn delete(app: &App, kind: Kind) {
    let (name, open, more) = whole_rule(app, kind);
    if !replace(app, Some(&open.key), None) {
        return;
    }
    let (text, project) = (t!("rules-deleted", name), app.state().session.id().to_owned());
    let undo = app.on(move |app| {
        if app.state().session.id() == project {
            replace(app, None, Some((&open.key, &open.rule, &more)));
            app.update(|state| state.rules.open(kind, name.clone()));
        }
    });
    app.offer(text, t!("common-undo"), undo);
}

fn download(app: &App, kind: Kind) {
    let (name, open, more) = whole_rule(app, kind);
    let more = more.unwrap_or_default().0;
    let lines = open.rule.text.lines().chain(more.lines());
    download::save_text(&name, &lines.flat_map(|line| [line, "\n"]).collect::<String>());
}
