//! The dialog in which a project's stop lists are edited.

use std::collections::BTreeSet;

use tagloom_explore::{Answer, DEFAULT_LANGUAGE, Page, Question, StopList};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::asking::{Ask, asking};
use super::controls::choice;
use crate::app::{App, use_app};
use crate::components::Dialog;

pub(super) fn edit(app: &App) {
    let languages: Vec<String> = {
        let (state, mut codes) = (app.state(), BTreeSet::new());
        for (_, entry) in state.editor().project().entries() {
            codes.insert(entry.details.language.as_deref().unwrap_or(DEFAULT_LANGUAGE));
        }
        codes.into_iter().map(str::to_owned).collect()
    };
    app.open_dialog(html! { <StopLists {languages} /> });
}

#[derive(Properties, PartialEq)]
struct Props {
    languages: Vec<String>,
}

#[component]
fn StopLists(Props { languages }: &Props) -> Html {
    let app = use_app();
    let (language, field) = (use_state(|| languages[0].clone()), use_node_ref());
    let options = languages.iter().map(|code| (code.clone(), crate::text_language::name(code)));
    let choose = language.setter();
    let filter = super::state::filter(&app.state().session);
    let ask = Ask {
        filter,
        question: Question::StopWords { language: (*language).clone() },
        page: Page::top(0),
    };
    let chosen = (*language).clone();
    let form = asking(ask, move |screen, ask, answer| {
        let Answer::Words(built_in) = answer else { return Html::default() };
        let own = ask.filter.stop_lists.iter().find(|list| list.0 == chosen);
        let words = own.map_or(built_in, |(_, list)| &list.0).join(" ");
        let (language, text) = (chosen.clone(), field.clone());
        let save = screen.app.on(move |app| {
            let typed =
                text.cast::<HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default();
            let words = typed.split(|c: char| c.is_whitespace() || c == ',' || c == '、');
            let list = StopList(words.filter(|word| !word.is_empty()).map(str::to_owned).collect());
            if app.keep(&language, &list) {
                app.close_dialog();
            }
        });
        let (built_in, text) = (built_in.join(" "), field.clone());
        let restore = move |_| {
            text.cast::<HtmlTextAreaElement>().iter().for_each(|text| text.set_value(&built_in))
        };
        html! {
            <>
                <textarea key={chosen.clone()} ref={&field} aria-label={t!("explore-stop-list")} rows="12" dir="auto" spellcheck="false" defaultvalue={words} />
                <div key="actions" class="actions">
                    <button onclick={restore}>{ t!("explore-restore-stop-list") }</button>
                    <button class="primary" onclick={save}>{ t!("common-save") }</button>
                </div>
            </>
        }
    });
    html! {
        <Dialog title={t!("explore-stop-list")} class="stop-list">
            <p class="muted">{ t!("explore-stop-list-advice") }</p>
            { choice(t!("explore-language"), options, &language, Callback::from(move |code| choose.set(code))) }
            { form }
        </Dialog>
    }
}
