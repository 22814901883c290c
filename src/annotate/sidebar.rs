//! The left column: layers, labels and progress.

use tagloom_doc::{LabelId, LabelKind, Labels, Layer, Overlap, built_in};
use yew::prelude::*;

use super::label_editor::LabelEditor;
use super::{Shared, dialogs};
use crate::app::{App, State, use_app};
use crate::components::Prompt;
use crate::wording::{layer_name, number};

/// Labels with a key are always listed. Others are, up to this many in all, if they are in use.
const LISTED_LABELS: usize = 14;

#[component]
pub fn Sidebar() -> Html {
    let app = use_app();
    let list_all = use_state(|| false);
    let state = app.state();
    let (editor, place) = (state.editor(), state.editor().place());
    let shown = (state.session.revision.clone(), Shared(editor.labels().clone()), editor.armed());
    let of = (*list_all, list_all.setter(), shown, place.document, place.layer);
    app.still(of, |app, of| sidebar(app, of.0, of.1.clone()))
}

fn sidebar(app: &App, lists_all: bool, list_all: UseStateSetter<bool>) -> Html {
    let state = app.state();
    let (editor, active) = (state.editor(), state.editor().place().layer);
    let layers = Layer::ALL.map(|layer| html! {
        <button aria-pressed={(layer == active).to_string()} onclick={app.on(move |app| app.edit(|editor| editor.set_layer(layer)))}>
            { layer_name(layer) }
        </button>
    });
    let uses = editor.project().total().uses(editor.labels());
    let keyed: Vec<_> =
        (1..=9).filter_map(|key| Some((editor.label_of_digit(key)?, Some(key)))).collect();
    let mut labels: Vec<_> = editor.labels().active(active).map(|(id, _)| (id, None)).collect();
    let count = labels.len();
    labels.retain(|&(id, _)| {
        let is_wanted = editor.suits(id) && (!built_in::contains(id) || uses[id.index()] > 0);
        (lists_all || is_wanted) && keyed.iter().all(|other| other.0 != id)
    });
    labels.sort_by_key(|&(id, _)| (!editor.suits(id), built_in::contains(id)));
    labels.splice(..0, keyed);
    if !lists_all {
        labels.truncate(LISTED_LABELS);
    }
    let toggle = move |_| list_all.set(!lists_all);
    let row = |id: LabelId, digit: Option<u8>, armed| {
        html! {
            <LabelRow key={id.index()} app={app.clone()} {id} labels={Shared(editor.labels().clone())} {digit} uses={uses[id.index()]} {armed} />
        }
    };
    let classes: Vec<_> = editor.labels().active(LabelKind::Class).map(|(id, _)| id).collect();
    let class = editor.entry().and_then(|entry| editor.labels().resolve(entry.details.class?));
    html! {
        <aside class="sidebar" aria-label={t!("annotate-sidebar")}>
            <h2>{ t!("common-layer") }</h2>
            <div class="layers">{ for layers }</div>
            <h2>{ t!("annotate-labels") }</h2>
            <div class="labels">
                <ul>{ for labels.iter().map(|&(id, digit)| row(id, digit, editor.armed() == Some(id))) }</ul>
                if lists_all || labels.len() < count {
                    <button class="link" onclick={toggle}>
                        { if lists_all { t!("annotate-show-fewer") } else { t!("annotate-show-more", count = count - labels.len()) } }
                    </button>
                }
                if count > 2 * LISTED_LABELS {
                    <button class="link" onclick={app.on(dialogs::pick_label)}>{ t!("annotate-find-label") }</button>
                }
                <button class="link" onclick={app.on(new_label)}>{ t!("annotate-add-label") }</button>
            </div>
            if !classes.is_empty() {
                <h2>{ t!("annotate-document-class") }</h2>
                <div class="labels"><ul>{ for classes.iter().map(|&id| row(id, None, class == Some(id))) }</ul></div>
                if let Some(id) = editor.entry().and_then(|entry| editor.labels().resolve(entry.details.suggested_class?)) {
                    <p class="muted">{ t!("models-suggested-class", name = editor.labels().name(id)) }</p>
                }
            }
            { progress(&state) }
        </aside>
    }
}

#[derive(Properties, PartialEq)]
struct RowProps {
    app: App,
    id: LabelId,
    labels: Shared<Labels>,
    digit: Option<u8>,
    uses: u32,
    armed: bool,
}

#[component]
fn LabelRow(props: &RowProps) -> Html {
    let (app, id, label) = (&props.app, props.id, &props.labels[props.id]);
    let is_class = label.kind == LabelKind::Class;
    let apply = app.on(move |app| {
        if is_class {
            app.edit(|editor| editor.classify(&[editor.place().document], Some(id)));
        } else {
            app.try_edit(|editor| editor.label(id, Overlap::Correct));
        }
    });
    let edit = app.on(move |app| app.open_dialog(html! { <LabelEditor {id} /> }));
    html! {
        <li style={format!("--hue:{}", label.hue)}>
            <button aria-pressed={props.armed.to_string()} title={label.guideline.clone()} onclick={apply}>
                <kbd class={classes!(props.digit.is_none().then_some("none"))}>{ for props.digit }</kbd>
                <span class="swatch" />
                <span class={classes!("clip", "grow", built_in::is_ipadic(id).then_some("from-start"))}>{ &label.name }</span>
                if !is_class {
                    <span class="count">{ number(props.uses) }</span>
                }
            </button>
            <button class="icon" aria-label={t!("annotate-edit-named", name = label.name)} title={t!("annotate-edit")} onclick={edit}>{ "✎" }</button>
        </li>
    }
}

fn new_label(app: &App) {
    let on_submit = app.editing(|editor, name: String| {
        let label = editor.add_label(editor.place().layer.into(), &name)?;
        editor.arm(Some(label));
        Ok(())
    });
    super::focus_sentences();
    app.open_dialog(
        html! { <Prompt title={t!("annotate-new-label")} field={t!("common-name")} action={t!("annotate-add-label-action")} {on_submit} /> },
    );
}

fn progress(state: &State) -> Html {
    let (total, layer) = (state.editor().project().total(), state.editor().place().layer);
    let (confirmed, sentences) = (total.confirmed[layer], total.sentences - total.skipped);
    html! {
        <div class="progress">
            <h2>{ t!("common-progress") }</h2>
            <progress aria-label={t!("common-sentences-confirmed")} value={confirmed.to_string()} max={sentences.max(1).to_string()} />
            <p>
                { t!("annotate-progress", count = sentences, confirmed) }
                if total.skipped > 0 {
                    { t!("annotate-progress-skipped", count = total.skipped) }
                }
            </p>
            // In a narrow window the style sheet swaps the sentences for the side panel.
            <label class="button about">{ t!("learning-title") }<input class="unseen" type="checkbox" /></label>
        </div>
    }
}
