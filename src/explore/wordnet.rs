//! WordNet: in its tab, and in a dialog for the word that is selected in the editor.

use tagloom_engine::messages::LookUp;
use tagloom_explore::{Filter, Form, Pattern};
use tagloom_wordnet::{Part, Reading, Sense, Synset};
use yew::prelude::*;

use super::asking::failure;
use super::controls::{adjust, advice, pick, set, text_field, with_fields};
use super::state;
use crate::app::{App, use_app};
use crate::components::Dialog;
use crate::worker::use_answer;

/// More related words than this are folded away.
const SHOWN_LINKS: usize = 12;

pub fn look_up_selection(app: &App) {
    let selected = {
        let state = app.state();
        let editor = state.editor();
        let Some((document, sentence)) = editor.document().zip(editor.sentence().ok()) else {
            return;
        };
        document.text()[sentence.range_of(editor.place().selection.tokens())].to_owned()
    };
    adjust(app, |now| now.look_up = selected);
    app.open_dialog(
        html! { <Dialog title="WordNet" class="wordnet"><WordNet links_to_text=false /></Dialog> },
    );
}

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    /// Whether each word offers its sentences.
    pub links_to_text: bool,
}

#[component]
pub(super) fn WordNet(props: &Props) -> Html {
    let app = use_app();
    let (typed, attempt) = (app.state().session.exploring.look_up.clone(), use_state(|| 0));
    let word = typed.trim().to_owned();
    let answer = use_answer((word.clone(), *attempt), |_, (word, _)| {
        (!word.is_empty()).then(|| LookUp { word: word.clone() })
    });
    // The last answer stays while the next is fetched.
    let shown = use_mut_ref(Html::default);
    let look_up = set(&app, |now, word| now.look_up = word);
    let is_busy = answer.is_none() && !word.is_empty();
    let body = match answer.as_deref() {
        _ if word.is_empty() => advice(t!("wordnet-advice")),
        None => shown.take(),
        Some(Err(error)) => {
            failure(error.to_string(), Some(Callback::from(move |_| attempt.set(*attempt + 1))))
        }
        Some(Ok((readings, _))) if readings.is_empty() => advice(t!("wordnet-unknown", word)),
        Some(Ok((readings, _))) => {
            let senses: usize = readings.iter().map(|reading| reading.senses.len()).sum();
            html! {
                <>
                    <p class="muted" role="status">{ t!("wordnet-senses", count = senses) }</p>
                    { for readings.iter().map(|own| reading(&app, own, &look_up, props.links_to_text)) }
                </>
            }
        }
    };
    _ = shown.replace(body.clone());
    let body = html! {
        <>
            <div class="asking" aria-busy={is_busy.to_string()}><div>{ body }</div></div>
            <p class="muted"><a href="packs/wordnet.NOTICE.txt" target="_blank">{ t!("wordnet-credit") }</a></p>
        </>
    };
    with_fields([text_field(t!("wordnet-look-up"), &typed, String::new(), look_up)], body)
}

fn reading(app: &App, reading: &Reading, look_up: &Callback<String>, links_to_text: bool) -> Html {
    let part = match reading.part {
        Part::Noun => t!("wordnet-noun"),
        Part::Verb => t!("wordnet-verb"),
        Part::Adjective => t!("wordnet-adjective"),
        Part::Adverb => t!("wordnet-adverb"),
    };
    let base = reading.base.clone();
    let show_sentences = app.on(move |app| {
        let filter =
            Filter { form: Form::Lemma, match_case: false, ..state::filter(&app.state().session) };
        pick(app, &base, &filter, Pattern::Phrase(base.clone()).into());
    });
    html! {
        <section class="panel senses">
            <header>
                <h2 class="grow"><span lang="en">{ &reading.base }</span>{ " " }<span class="muted">{ part }</span></h2>
                if links_to_text { <button onclick={show_sentences}>{ t!("wordnet-in-the-text") }</button> }
            </header>
            <ol>{ for reading.senses.iter().map(|own| sense(app, own, look_up)) }</ol>
        </section>
    }
}

fn sense(app: &App, sense: &Sense, look_up: &Callback<String>) -> Html {
    let link = |word: &String| {
        let target = word.clone();
        html! { <button class="link" lang="en" onclick={look_up.reform(move |_| target.clone())}>{ word }</button> }
    };
    // `listed` is what goes to a word list, if these can.
    let row = |name: String, words: Vec<&String>, listed: Option<&[Synset]>| {
        let (first, rest) = words.split_at(words.len().min(SHOWN_LINKS));
        let add = listed.map(|synsets| {
            let words: Vec<String> = synsets.iter().flat_map(|synset| synset.words.clone()).collect();
            let onclick = app.on(move |app| crate::rules::add_to_word_list(app, words.clone()));
            html! { <button class="add" aria-label={t!("wordnet-add-named", name)} {onclick}>{ t!("wordnet-add") }</button> }
        });
        html! {
            if !words.is_empty() {
                <dt class="muted">{ name }</dt>
                <dd>
                    { for first.iter().copied().map(link) }
                    { for add }
                    if !rest.is_empty() {
                        <details><summary>{ t!("wordnet-more", count = rest.len()) }</summary>{ for rest.iter().copied().map(link) }</details>
                    }
                </dd>
            }
        }
    };
    let related = |name, synsets: &[Synset], is_listable: bool| {
        row(
            name,
            synsets.iter().flat_map(|synset| synset.words.first()).collect(),
            is_listable.then_some(synsets),
        )
    };
    html! {
        <li>
            <p lang="en">{ &sense.definition }{ " " }<small class="muted">{ format!("{} · {}", sense.synset.name, sense.topic) }</small></p>
            { for sense.examples.iter().map(|example| html! { <p class="muted" lang="en"><q>{ example }</q></p> }) }
            <dl>
                { row(t!("wordnet-synonyms"), sense.synset.words.iter().collect(), Some(std::slice::from_ref(&sense.synset))) }
                { related(t!("wordnet-antonyms"), &sense.antonyms, false) }
                { related(t!("wordnet-hypernyms"), &sense.hypernyms, false) }
                { related(t!("wordnet-instance-of"), &sense.instance_of, false) }
                { related(t!("wordnet-hyponyms"), &sense.hyponyms, true) }
                { related(t!("wordnet-instances"), &sense.instances, true) }
            </dl>
        </li>
    }
}
