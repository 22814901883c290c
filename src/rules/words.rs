//! Adding to word lists, and the part of a long list that is not in its text box.

use std::collections::HashSet;

use js_sys::Reflect;
use tagloom_engine::rules::messages::{KeyedRule, ReadWords};
use tagloom_engine::rules::{Kind, MoreWords, Rule};
use tagloom_formats::limits::{MEGABYTE, WORD_LIST_BYTES};
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, File};
use yew::prelude::*;

use super::{names, open_rule};
use crate::app::{App, use_app};
use crate::components::{Dialog, FilePicker, Select, dom};
use crate::route::Route;
use crate::wording::named;

/// A text box is slow to type in with many more lines than this.
const BOX_LINES: usize = 1000;
const MAX_SHOWN: usize = 30;

pub fn fits_box(text: &str) -> bool {
    text.lines().nth(BOX_LINES).is_none()
}

/// Adds the entries that a list does not have, and says how many they were.
pub fn add(app: &App, KeyedRule { key, mut rule }: KeyedRule, entries: &str) -> Option<usize> {
    let mut more: MoreWords = app.state().session.kept.get(&key).unwrap_or_default();
    let mut known: HashSet<&str> = rule.text.lines().chain(more.0.lines()).map(str::trim).collect();
    let new =
        entries.lines().map(str::trim).filter(|entry| !entry.is_empty() && known.insert(entry));
    let new: String = new.flat_map(|entry| [entry, "\n"]).collect();
    let count = new.lines().count();
    if more.0.len() + new.len() > WORD_LIST_BYTES {
        app.report(t!("patterns-list-too-large", limit = WORD_LIST_BYTES / MEGABYTE));
        return None;
    }
    if rule.text.lines().count() + count <= BOX_LINES {
        rule.text = rule.text.lines().flat_map(|line| [line, "\n"]).chain([&*new]).collect();
        return app.keep(&key, &rule).then_some(count);
    }
    more.0 += &new;
    keep(app, &key, rule, &more).then_some(count)
}

fn keep(app: &App, key: &str, rule: Rule, more: &MoreWords) -> bool {
    app.change_kept(|writes| {
        writes.keep(key, &Rule { more_words: more.0.lines().count(), ..rule });
        writes.keep(key, more);
    })
}

fn add_to_open_list(app: &App, entries: &str) {
    let (name, open) = open_rule(&app.state(), Kind::Words);
    add(app, open, entries)
        .into_iter()
        .for_each(|count| app.inform(t!("rules-added", count, name)));
}

/// Takes a long paste straight into the list, since the browser would take seconds to lay it out.
pub fn paste(app: &App, event: Event) {
    let data =
        Reflect::get(&event, &"clipboardData".into()).and_then(JsCast::dyn_into::<DataTransfer>);
    if let Ok(text) = data.and_then(|data| data.get_data("text/plain"))
        && !fits_box(&text)
    {
        event.prevent_default();
        add_to_open_list(app, &text);
    }
}

fn read_files(app: &App, files: Vec<File>) {
    app.spawn(async move |app| {
        match app.run_task(&t!("job-reading"), ReadWords, &files).await {
            Ok((entries, _)) => add_to_open_list(app, &entries),
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

/// Removes one of the entries outside the box, or all of them.
fn remove(app: &App, entry: Option<&str>) {
    let (_, KeyedRule { key, rule }) = open_rule(&app.state(), Kind::Words);
    let old: MoreWords = app.state().session.kept.get(&key).unwrap_or_default();
    let rest = old.0.lines().filter(|&line| entry.is_some_and(|entry| entry != line));
    let rest = MoreWords(rest.flat_map(|line| [line, "\n"]).collect());
    if keep(app, &key, rule, &rest) && entry.is_none() {
        let undo = app.on(move |app| {
            let rule = app.state().session.kept.get(&key);
            rule.and_then(|rule| add(app, KeyedRule { key: key.clone(), rule }, &old.0));
        });
        app.offer(t!("rules-removed"), t!("common-undo"), undo);
    }
}

#[derive(Properties, PartialEq)]
pub struct MoreProps {
    /// The list's key.
    pub list: String,
    pub count: usize,
}

#[component]
pub fn More(&MoreProps { ref list, count }: &MoreProps) -> Html {
    let (app, query) = (use_app(), use_state(String::new));
    let shown = use_memo((list.clone(), count, query.to_lowercase()), |(list, _, query)| {
        let more: MoreWords = app.state().session.kept.get(list).unwrap_or_default();
        let found = more.0.lines().filter(|entry| entry.to_lowercase().contains(query.trim()));
        found.take(MAX_SHOWN).map(str::to_owned).collect::<Vec<_>>()
    });
    let item = |entry: &String| {
        let removed = entry.clone();
        html! {
            <li>
                <span class="clip" dir="auto">{ entry }</span>
                <button class="icon" aria-label={t!("rules-remove", entry)} onclick={app.on(move |app| remove(app, Some(&removed)))}>{ "×" }</button>
            </li>
        }
    };
    html! {
        <>
            <div class="row"><FilePicker on_pick={app.on_event(read_files)}>{ t!("rules-add-file") }</FilePicker></div>
            if count > 0 {
                <section class="more-words">
                    <div class="row">
                        <label class="field grow">
                            { t!("rules-more-entries", count) }
                            <input type="search" placeholder={t!("rules-find-entry")} value={(*query).clone()}
                                oninput={move |event: InputEvent| query.set(dom::value(&event))} />
                        </label>
                        <button onclick={app.on(|app| remove(app, None))}>{ t!("rules-remove-all") }</button>
                    </div>
                    <ul>{ for shown.iter().map(item) }</ul>
                </section>
            }
        </>
    }
}

/// Asks which word list some words or phrases should join, and adds them.
pub fn add_to_word_list(app: &App, words: Vec<String>) {
    app.open_dialog(html! { <ChooseList {words} /> });
}

#[derive(Properties, PartialEq)]
struct ChooseProps {
    words: Vec<String>,
}

#[component]
fn ChooseList(ChooseProps { words }: &ChooseProps) -> Html {
    let app = use_app();
    let lists = names(&app.state(), Kind::Words);
    let (chosen, label) = (use_state(|| lists.first().cloned()), use_state(String::new));
    let onsubmit = app.on_event({
        let (entries, chosen, label) =
            (words.join("\n"), (*chosen).clone(), label.trim().to_owned());
        move |app, event: SubmitEvent| {
            event.prevent_default();
            // A new list is named after its label.
            let name = chosen.clone().unwrap_or_else(|| label.clone());
            let key = Kind::Words.key(&name);
            let new = || Rule { ignore_case: true, ..Rule::new(Kind::Words, &label, "") };
            let rule = app.state().session.kept.get(&key).unwrap_or_else(new);
            let Some(count) = add(app, KeyedRule { key, rule }, &entries) else { return };
            app.close_dialog();
            let text = t!("rules-added", count, name);
            let open = app.on(move |app| {
                app.update(|state| state.rules.open(Kind::Words, name.clone()));
                app.go(Route::Rules);
            });
            app.offer(text, t!("rules-open-list"), open);
        }
    });
    let options = named(lists.into_iter().map(Some).chain([None]), |name| {
        name.unwrap_or_else(|| t!("rules-new-list"))
    });
    html! {
        <Dialog title={t!("rules-add-title", count = words.len())}>
            <form {onsubmit}>
                if options.len() > 1 {
                    <Select<Option<String>> label={t!("rules-list")} {options} value={(*chosen).clone()}
                        on_change={let chosen = chosen.clone(); move |name| chosen.set(name)} />
                }
                if chosen.is_none() {
                    { super::workbench::label_field(&app, (*label).clone(), Callback::from(move |text| label.set(text))) }
                }
                <div class="actions"><button type="submit" class="primary">{ t!("rules-add") }</button></div>
            </form>
        </Dialog>
    }
}
