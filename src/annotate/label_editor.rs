//! The dialog that renames, recolours, keys, describes, merges and deletes a label.

use tagloom_doc::{Label, LabelId};
use yew::prelude::*;

use crate::app::use_app;
use crate::components::{Dialog, Select, dom};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: LabelId,
}

#[component]
pub fn LabelEditor(&Props { id }: &Props) -> Html {
    let app = use_app();
    let state = app.state();
    let labels = state.editor().labels();
    let draft = use_state(|| labels[id].clone());
    let (merge_into, error) = (use_state(|| None), use_state(|| None));
    let field = |change: fn(&mut Label, String)| {
        let draft = draft.clone();
        move |event: InputEvent| {
            let mut label = (*draft).clone();
            change(&mut label, dom::value(&event));
            draft.set(label);
        }
    };
    let set_key = {
        let draft = draft.clone();
        move |key| draft.set(Label { key, ..(*draft).clone() })
    };
    let keys = (1..=9).map(|key| {
        let holder = labels.with_key(draft.kind, key).filter(|&other| other != id);
        (
            Some(key),
            holder.map_or(key.to_string(), |other| {
                t!("annotate-key-taken", label = labels.name(other), key)
            }),
        )
    });
    let others = labels
        .active(draft.kind)
        .filter(|other| other.0 != id)
        .map(|(other, label)| (Some(other), label.name.clone()));
    let onsubmit = {
        let save = app.editing(move |editor, label| editor.change_label(id, label));
        let (draft, error) = (draft.clone(), error.clone());
        app.on_event(move |app, event: SubmitEvent| {
            event.prevent_default();
            save.emit((*draft).clone())
                .map_or_else(|why| error.set(Some(why)), |()| app.close_dialog());
        })
    };
    let retire = |into: Option<LabelId>| {
        let (name, uses) =
            (labels.name(id), state.editor().project().total().uses(labels)[id.index()]);
        let done = match into {
            Some(other) => t!("annotate-merged", other = labels.name(other), name),
            None => t!("annotate-label-deleted", count = uses, name),
        };
        app.on(move |app| {
            app.close_dialog();
            app.edit(|editor| editor.retire_label(id, into));
            app.offer_undo(&done);
        })
    };
    html! {
        <Dialog title={t!("annotate-label-title", name = labels.name(id))}>
            <form {onsubmit}>
                <label class="field">{ t!("common-name") }
                    <input type="text" dir="auto" value={draft.name.clone()} oninput={field(|label, name| label.name = name)} />
                </label>
                <label class="field">{ t!("annotate-guideline") }
                    <input type="text" dir="auto" maxlength="200" placeholder={t!("annotate-guideline-placeholder")}
                        value={draft.guideline.clone()} oninput={field(|label, guideline| label.guideline = guideline)} />
                </label>
                <div class="row">
                    <label class="field grow" style={format!("--hue:{}", draft.hue)}>{ t!("annotate-colour") }
                        <input class="hue" type="range" min="0" max="355" step="5" value={draft.hue.to_string()}
                            oninput={field(|label, hue| label.hue = hue.parse().unwrap_or(label.hue))} />
                    </label>
                    <Select<Option<u8>> label={t!("annotate-key")} value={draft.key} on_change={set_key}
                        options={[(None, t!("common-none"))].into_iter().chain(keys).collect::<Vec<_>>()} />
                </div>
                if let Some(error) = &*error {
                    <p class="error" role="alert">{ error }</p>
                }
                <div class="actions"><button type="submit" class="primary">{ t!("common-save") }</button></div>
            </form>
            <div class="row divided">
                <Select<Option<LabelId>> label={t!("annotate-merge-into")} value={*merge_into} on_change={let into = merge_into.clone(); move |label| into.set(label)}
                    options={[(None, t!("annotate-choose-label"))].into_iter().chain(others).collect::<Vec<_>>()} />
                <button disabled={merge_into.is_none()} onclick={retire(*merge_into)}>{ t!("annotate-merge") }</button>
                <span class="grow" />
                <button class="danger" onclick={retire(None)}>{ t!("annotate-delete-label") }</button>
            </div>
        </Dialog>
    }
}
