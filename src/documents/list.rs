//! The list of documents, and what can be done to one or to many.

use std::collections::BTreeSet;
use std::rc::Rc;

use tagloom_doc::DocumentId;
use yew::prelude::*;

use crate::annotate::{pick_class, pick_language};
use crate::app::{App, use_app};
use crate::components::{Checkbox, Prompt, VirtualList};
use crate::text_language;
use crate::wording::{layer_name, number};

/// The height of a row, as the style sheet makes it.
const ROW_HEIGHT: f64 = 46.0;

type Ticked = UseStateHandle<Rc<BTreeSet<DocumentId>>>;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// In lower case. Only documents whose names hold it are listed.
    pub name: String,
}

#[component]
pub fn DocumentList(Props { name }: &Props) -> Html {
    let app = use_app();
    let ticked: Ticked = use_state(Rc::default);
    let state = app.state();
    let listed = use_memo((name.clone(), state.actions), |(name, _)| {
        let entries = state.editor().project().entries();
        entries
            .filter(|(_, entry)| name.is_empty() || holds(&entry.details.name, name))
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
    });
    if listed.is_empty() {
        return Html::default();
    }
    let chosen: Rc<[DocumentId]> =
        ticked.iter().copied().filter(|id| listed.binary_search(id).is_ok()).collect();
    let tick_all = {
        let (ticked, listed) = (ticked.clone(), Rc::clone(&listed));
        move |on| {
            ticked.set(Rc::new(if on { listed.iter().copied().collect() } else { BTreeSet::new() }))
        }
    };
    let for_chosen = |action: fn(&App, &[DocumentId])| {
        let chosen = Rc::clone(&chosen);
        app.on(move |app| action(app, &chosen))
    };
    let rows = Callback::from({
        let (app, listed, ticked) = (app.clone(), Rc::clone(&listed), ticked.clone());
        move |index: usize| row(&app, listed[index], &ticked)
    });
    let style = (!name.is_empty())
        .then(|| format!("flex:none;height:{}px", ROW_HEIGHT * listed.len().min(4) as f64 + 48.0));
    html! {
        <section class="panel document-list" aria-label={t!("shell-documents")} {style}>
            <header>
                <Checkbox checked={chosen.len() == listed.len()} on_change={tick_all}>
                    { if chosen.is_empty() { t!("documents-select-all") } else { t!("documents-selected", count = chosen.len()) } }
                </Checkbox>
                if !chosen.is_empty() {
                    <button onclick={for_chosen(|app, chosen| pick_class(app, chosen.to_vec()))}>{ t!("documents-set-class") }</button>
                    <button onclick={for_chosen(|app, chosen| pick_language(app, chosen.to_vec()))}>{ t!("language-set-button") }</button>
                    if chosen.iter().any(|id| state.editor().project().catalogue()[id].details.suggested_class.is_some()) {
                        <button onclick={for_chosen(|app, chosen| app.edit(|editor| editor.accept_classes(chosen)))}>{ t!("models-accept-classes") }</button>
                    }
                    <button class="danger" onclick={for_chosen(delete)}>{ t!("common-delete") }</button>
                }
                <span class="muted">{ t!("documents-layer-confirmed", layer = layer_name(state.editor().place().layer)) }</span>
            </header>
            <VirtualList key={name.clone()} count={listed.len()} row={rows} min_height={|_| ROW_HEIGHT} mean_height={ROW_HEIGHT} />
        </section>
    }
}

/// Whether a name holds some lower-case text, in any case. Most need no lower-case copy.
fn holds(name: &str, wanted: &str) -> bool {
    if !name.is_ascii() {
        return name.to_lowercase().contains(wanted);
    }
    name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
}

fn row(app: &App, id: DocumentId, ticked: &Ticked) -> Html {
    let state = app.state();
    let (editor, place) = (state.editor(), state.editor().place());
    let Some(entry) = editor.project().catalogue().get(&id) else { return Html::default() };
    let (name, tally) = (&entry.details.name, &entry.tally);
    let (confirmed, sentences) = (tally.confirmed[place.layer], tally.sentences - tally.skipped);
    let [class, suggested] = [entry.details.class, entry.details.suggested_class]
        .map(|class| Some(&editor.labels()[editor.labels().resolve(class?)?]));
    let tick = {
        let ticked = ticked.clone();
        move |on| {
            let mut ids = BTreeSet::clone(&ticked);
            if on {
                ids.insert(id)
            } else {
                ids.remove(&id)
            };
            ticked.set(Rc::new(ids));
        }
    };
    let sentence = if id == place.document { place.sentence } else { 0 };
    html! {
        <div class="document">
            <Checkbox checked={ticked.contains(&id)} on_change={tick}><span class="unseen">{ t!("documents-select", name) }</span></Checkbox>
            <button class="link clip" dir="auto" onclick={app.on(move |app| super::annotate(app, id, sentence))}>{ name }</button>
            if let Some(class) = class {
                <span class="chip clip" style={format!("--hue:{}", class.hue)}>{ &class.name }</span>
            }
            if let Some(class) = suggested {
                <button class="chip" style={format!("--hue:{}", class.hue)} title={t!("models-accept-class", name = class.name)}
                    aria-label={t!("models-accept-class", name = class.name)} onclick={app.on(move |app| app.edit(|editor| editor.accept_classes(&[id])))}>
                    <span class="clip">{ format!("{}?", class.name) }</span>
                </button>
            }
            if tally.flagged > 0 {
                <span class="flag" title={t!("documents-flagged-sentences")}>{ format!("⚑ {}", number(tally.flagged)) }</span>
            }
            <span class="muted language">{ text_language::name(entry.details.language.as_deref().unwrap_or(text_language::OTHER)) }</span>
            <span class="muted count">{ t!("documents-share", confirmed, sentences) }</span>
            <progress aria-label={t!("common-sentences-confirmed")} value={confirmed.to_string()} max={sentences.max(1).to_string()} />
            <button class="icon" aria-label={t!("documents-rename-named", name)} title={t!("common-rename")} onclick={app.on(move |app| rename(app, id))}>{ "✎" }</button>
            <button class="icon" aria-label={t!("documents-delete-named", name)} title={t!("common-delete")} onclick={app.on(move |app| delete(app, &[id]))}>{ "✕" }</button>
        </div>
    }
}

fn rename(app: &App, id: DocumentId) {
    let initial = app.state().editor().project().catalogue()[&id].details.name.clone();
    let on_submit = app.editing(move |editor, name: String| editor.rename_document(id, &name));
    app.open_dialog(html! { <Prompt title={t!("documents-rename")} field={t!("common-name")} action={t!("common-rename")} {initial} {on_submit} /> });
}

fn delete(app: &App, ids: &[DocumentId]) {
    app.edit(|editor| editor.set_binned(ids, true));
    app.offer_undo(t!("documents-binned", count = ids.len()));
}
