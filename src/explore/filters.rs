//! The filters that every view shares.

use tagloom_doc::{LabelId, LabelKind, Layer};
use tagloom_explore::{Documents, Filter, Form, Tag, UNIVERSAL_TAGS};
use yew::prelude::*;

use super::controls::{Screen, choice, set, text_field};
use super::state::View;
use super::stop_list;
use crate::wording::row_name;

pub(super) fn view(screen: &Screen) -> Html {
    let Screen { app, project, filter, now } = screen;
    let labels = project.labels();
    let uses = project.total().uses(labels);
    let in_use = |layer: Layer, chosen: Option<LabelId>| {
        let uses = &uses;
        labels.active(layer).filter(move |&(id, _)| uses[id.index()] > 0 || Some(id) == chosen)
    };
    let forms = [
        (Form::Written, t!("explore-as-written")),
        (Form::Lemma, t!("explore-lemmas")),
        (Form::Stem, t!("explore-stems")),
    ];
    let own_tag = if let Some(Tag::Own(tag)) = filter.tag { Some(tag) } else { None };
    let mut tags = vec![(None, t!("explore-any"))];
    tags.extend(
        UNIVERSAL_TAGS
            .map(|tag| (Some(Tag::Universal(tag.to_owned())), t!("explore-universal-tag", tag))),
    );
    tags.extend(
        in_use(Layer::Pos, own_tag).map(|(id, tag)| (Some(Tag::Own(id)), tag.name.clone())),
    );
    let mut spans = vec![(None, t!("explore-anywhere"))];
    for layer in [Layer::Entity, Layer::Chunk] {
        let named = |name: &str| t!("common-named", name = row_name(layer), value = name);
        spans.extend(in_use(layer, filter.label).map(|(id, label)| (Some(id), named(&label.name))));
    }
    let is_changed = now.filter != Filter::default() || now.form.is_some();
    let reset = set(app, |now, _: MouseEvent| (now.filter, now.form) = (Filter::default(), None));
    html! {
        <aside class={classes!("filters", (now.view == View::WordNet).then_some("idle"))} aria-label={t!("explore-filters")}>
            <h2>{ t!("explore-filters") }</h2>
            { documents(screen) }
            { choice(t!("explore-form"), forms, &filter.form, set(app, |now, form| now.form = Some(form))) }
            { choice(t!("explore-tag"), tags, &filter.tag, set(app, |now, tag| now.filter.tag = tag)) }
            { choice(t!("explore-inside"), spans, &filter.label, set(app, |now, label| now.filter.label = label)) }
            { screen.check(t!("explore-match-case"), filter.match_case, |now, on| now.filter.match_case = on) }
            { screen.check(t!("explore-punctuation"), filter.punctuation, |now, on| now.filter.punctuation = on) }
            { screen.check(t!("explore-stop-words"), filter.stop_words, |now, on| now.filter.stop_words = on) }
            <button class="link" onclick={app.on(stop_list::edit)}>{ t!("explore-edit-stop-list") }</button>
            if is_changed {
                <button class="link" onclick={reset}>{ t!("explore-reset") }</button>
            }
        </aside>
    }
}

fn documents(Screen { app, project, filter, .. }: &Screen) -> Html {
    let open = app.state().editor().place().document;
    let open_name = project.catalogue().get(&open).map_or("", |entry| &entry.details.name);
    let part = if let Documents::Named(part) = &filter.documents { Some(part) } else { None };
    let mut options = vec![
        (Documents::All, t!("explore-all-documents")),
        (Documents::One(open), t!("explore-open-document", name = open_name)),
        (Documents::Named(part.cloned().unwrap_or_default()), t!("explore-named-documents")),
    ];
    options.extend(project.labels().active(LabelKind::Class).map(|(id, class)| {
        (Documents::Class(id), t!("common-named", name = t!("common-class"), value = class.name))
    }));
    let set_part = set(app, |now, part| now.filter.documents = Documents::Named(part));
    html! {
        <>
            { choice(t!("explore-documents"), options, &filter.documents, set(app, |now, which| now.filter.documents = which)) }
            if let Some(part) = part { { text_field(t!("explore-name-holds"), part, String::new(), set_part) } }
        </>
    }
}
