//! The editor's small dialogs: choosing a label or a class, splitting a word, flagging a sentence.

use tagloom_doc::{DocumentId, LabelId, LabelKind, Offset, Overlap};
use tagloom_editor::{Editor, Outcome, completion};
use tagloom_engine::Pack;
use unicode_segmentation::UnicodeSegmentation;
use yew::prelude::*;

use super::Shown;
use crate::app::App;
use crate::components::{Choice, Combobox, Dialog, Prompt};
use crate::text_language;

/// More cuts than this are no use in a list.
const MAX_CUTS: usize = 100;
const CUT_CONTEXT_GRAPHEMES: usize = 20;

pub fn pick_label(app: &App) {
    let kind = app.state().editor().place().layer.into();
    let apply = |editor: &mut Editor, label| editor.label(label, Overlap::Correct);
    picker(app, t!("annotate-label-selection"), t!("annotate-label"), move |app, typed| {
        label_choices(app, kind, typed, apply)
    });
}

pub fn pick_open_class(app: &App) {
    let open = app.state().editor().place().document;
    pick_class(app, vec![open]);
}

pub fn pick_class(app: &App, documents: Vec<DocumentId>) {
    picker(app, t!("annotate-choose-class"), t!("common-class"), move |app, typed| {
        let (labelled, cleared) = (documents.clone(), documents.clone());
        let mut choices = label_choices(app, LabelKind::Class, typed, move |editor, class| {
            editor.classify(&labelled, Some(class));
            Ok(())
        });
        let clear = choice(app, &t!("annotate-no-class"), "", move |editor| {
            editor.classify(&cleared, None);
            Ok(())
        });
        choices.extend(typed.is_empty().then_some(clear));
        choices
    });
}

pub fn pick_language(app: &App, documents: Vec<DocumentId>) {
    let all = text_language::all();
    picker(app, t!("language-choose"), t!("language-field"), move |app, typed| {
        let typed = typed.to_lowercase();
        let mut found: Vec<_> =
            all.iter().filter(|it| it.0 == typed || it.1.to_lowercase().contains(&typed)).collect();
        found.sort_by_key(|it| (it.0 != typed, !it.1.to_lowercase().starts_with(&typed)));
        let choices = found.into_iter().map(|&(code, ref name)| {
            let documents = documents.clone();
            let on_pick = app.on(move |app| {
                app.close_dialog();
                text_language::set(app, documents.clone(), code);
            });
            let detail = (!Pack::for_tags(code).is_empty()).then(|| t!("language-has-models"));
            Choice { text: name.clone(), detail: detail.unwrap_or_default(), hue: None, on_pick }
        });
        choices.collect()
    });
}

pub fn split_token(app: &App) {
    let Some(shown) = Shown::open(&app.state()) else { return };
    let token = app.state().editor().place().selection.tokens().start;
    if shown.word(token).graphemes(true).nth(1).is_none() {
        return app.inform(t!("annotate-cannot-split"));
    }
    picker(app, t!("keys-split-word"), t!("annotate-first-part"), move |app, typed| {
        let (word, start) = (shown.word(token), shown.sentence.tokens()[token].range.start());
        let typed = typed.to_lowercase();
        let fits = word.to_lowercase().starts_with(&typed);
        let cuts = word
            .grapheme_indices(true)
            .map(|(at, _)| at)
            .filter(|&at| fits && at > 0 && at >= typed.len());
        let choices = cuts.take(MAX_CUTS).map(|at| {
            let from = word[..at]
                .grapheme_indices(true)
                .nth_back(CUT_CONTEXT_GRAPHEMES)
                .map_or(0, |(from, _)| from);
            let after: String = word[at..].graphemes(true).take(CUT_CONTEXT_GRAPHEMES).collect();
            choice(app, &format!("{} │ {after}", &word[from..at]), "", move |editor| {
                editor.split_token(start + Offset::new(at as u32))
            })
        });
        choices.collect()
    });
}

pub fn flag(app: &App) {
    let Ok(sentence) = app.state().editor().sentence() else { return };
    let on_submit =
        app.editing(|editor, note: String| editor.set_flag(Some(note.trim().to_owned())));
    let remove = app.on(|app| {
        app.close_dialog();
        app.try_edit(|editor| editor.set_flag(None));
    });
    app.open_dialog(html! {
        <Prompt title={t!("annotate-flag-sentence")} field={t!("annotate-note")} initial={sentence.flag.clone().unwrap_or_default()} action={t!("annotate-flag")} {on_submit}>
            if sentence.flag.is_some() {
                <button type="button" onclick={remove}>{ t!("annotate-unflag") }</button>
            }
        </Prompt>
    });
}

fn picker(
    app: &App,
    title: String,
    field: String,
    choices: impl Fn(&App, &str) -> Vec<Choice> + 'static,
) {
    let complete = Callback::from({
        let app = app.clone();
        move |typed: String| choices(&app, typed.trim())
    });
    let on_leave = app.on(App::close_dialog);
    app.open_dialog(html! {
        <Dialog {title} class="picker"><Combobox label={field.clone()} placeholder={field} {complete} {on_leave} /></Dialog>
    });
}

fn choice(
    app: &App,
    text: &str,
    detail: &str,
    action: impl Fn(&mut Editor) -> Outcome + 'static,
) -> Choice {
    let on_pick = app.on(move |app| {
        app.close_dialog();
        app.try_edit(&action);
    });
    Choice { text: text.to_owned(), detail: detail.to_owned(), hue: None, on_pick }
}

/// The labels that match, and last a new label of that name.
fn label_choices(
    app: &App,
    kind: LabelKind,
    typed: &str,
    apply: impl Fn(&mut Editor, LabelId) -> Outcome + Clone + 'static,
) -> Vec<Choice> {
    let state = app.state();
    let labels = state.editor().labels();
    let mut known = completion::labels(labels, kind, typed);
    known.sort_by_key(|&id| !state.editor().suits(id));
    let known = known.into_iter().map(|id| {
        let (label, apply) = (&labels[id], apply.clone());
        Choice {
            hue: Some(label.hue),
            ..choice(app, &label.name, &label.guideline, move |editor| apply(editor, id))
        }
    });
    let new = labels.checked_name(kind, typed, None).ok().map(|name| {
        let apply = apply.clone();
        choice(app, &name.clone(), &t!("annotate-as-new-label"), move |editor| {
            editor.add_label(kind, &name).and_then(|id| apply(editor, id))
        })
    });
    known.chain(new).collect()
}
