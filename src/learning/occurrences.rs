//! Giving the selected span's label to the same words elsewhere in the project.

use tagloom_doc::{LabelId, Layer, Origin};
use tagloom_editor::{Editor, Refusal};
use tagloom_engine::messages::Source;
use tagloom_engine::review::{FindPlaces, Wanted};
use yew::prelude::*;

use super::{SEARCHED_TOKENS, use_at_pause};
use crate::app::{App, use_app};
use crate::components::Dialog;
use crate::review::PlaceList;
use crate::worker::use_answer;

#[derive(Clone, PartialEq, Properties)]
struct Phrase {
    text: String,
    layer: Layer,
    label: LabelId,
}

impl Phrase {
    /// The selected span, or the selected word's part of speech, and who put it there.
    fn selected(editor: &Editor) -> Option<(Self, Origin)> {
        let (sentence, place) = (editor.sentence().ok()?, editor.place());
        let all = sentence.annotation(place.layer);
        let (tokens, label, origin) =
            all.into_iter().rfind(|it| it.0 == place.selection.tokens())?;
        let text = editor.document()?.text()[sentence.range_of(tokens)].to_owned();
        Some((Self { text, layer: place.layer, label }, origin))
    }

    fn request(&self, source: Source) -> FindPlaces {
        let Self { text, layer, label } = self.clone();
        FindPlaces { source, layer, label, wanted: Wanted::Occurrences(text) }
    }
}

pub fn review_occurrences(app: &App) {
    let selected = Phrase::selected(app.state().editor());
    match selected {
        Some((phrase, _)) => app.open_dialog(html! { <Occurrences ..phrase /> }),
        None => app.inform(Refusal::NoSpan),
    }
}

#[derive(Properties, PartialEq)]
pub struct OfferProps {
    /// What is shown while there is nothing to offer.
    pub children: Html,
}

/// Offers the other occurrences of an entity that the user has labelled.
#[component]
pub fn Offer(props: &OfferProps) -> Html {
    let app = use_app();
    let (phrase, is_counted, changes) = {
        let state = app.state();
        let (editor, total) = (state.editor(), state.editor().project().total());
        let selected =
            (editor.place().layer == Layer::Entity).then(|| Phrase::selected(editor)).flatten();
        let phrase = selected.filter(|(_, origin)| *origin == Origin::Person).map(|it| it.0);
        (phrase, total.tokens <= SEARCHED_TOKENS, state.session.revision.clone())
    };
    let counted = phrase.clone().filter(|_| is_counted).map(|phrase| (phrase, changes));
    let counted = use_at_pause(counted.clone()).filter(|held| Some(held) == counted.as_ref());
    let answer = use_answer(counted, |source, counted| Some(counted.as_ref()?.0.request(source)));
    let found = answer.as_deref().and_then(|answer| answer.as_ref().ok());
    let count =
        found.map_or(0, |(found, _)| found.places.iter().filter(|it| !it.is_decided).count());
    let Some(Phrase { text, .. }) = phrase.filter(|_| count > 0 || !is_counted) else {
        return props.children.clone();
    };
    html! {
        <p class="status offer" role="status">
            <span class="clip" dir="auto">{ if is_counted { t!("learning-occurs", text, count) } else { t!("learning-may-occur", text) } }</span>
            <button onclick={app.on(review_occurrences)}>{ t!("learning-review-all") }<kbd>{ "A" }</kbd></button>
        </p>
    }
}

#[component]
fn Occurrences(phrase: &Phrase) -> Html {
    let app = use_app();
    let answer = use_answer(phrase.clone(), |source, phrase| Some(phrase.request(source)));
    let name = app.state().editor().labels().name(phrase.label).to_owned();
    let body = match answer.as_deref() {
        None => html! { <p class="muted" role="status">{ t!("documents-searching") }</p> },
        Some(Err(error)) => html! { <p class="error" role="alert">{ error.to_string() }</p> },
        Some(Ok((found, _))) if found.places.is_empty() => {
            html! { <p role="status">{ t!("learning-no-others") }</p> }
        }
        Some(Ok((found, _))) => html! {
            <PlaceList found={std::rc::Rc::new(found.clone())} layer={phrase.layer} label={Some(phrase.label)} spares_decided=true />
        },
    };
    html! { <Dialog title={t!("learning-label-as", text = phrase.text, label = name)} class="places">{ body }</Dialog> }
}
