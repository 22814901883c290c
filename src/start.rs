//! The first screen: one box for text, a place to drop files, and samples.

use tagloom_engine::messages::LoadModels;
use tagloom_i18n::Message;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::use_app;
use crate::components::dom;
use crate::import;
use crate::route::Route;
use crate::shell::later;

const SAMPLES: [(Message, &str); 4] = [
    (message!("start-sample-news"), include_str!("../assets/samples/shipping-news.txt")),
    (message!("start-sample-biography"), include_str!("../assets/samples/biography.txt")),
    (message!("start-sample-support"), include_str!("../assets/samples/support-messages.txt")),
    (message!("start-sample-japanese"), include_str!("../assets/samples/japanese-news.txt")),
];

#[component]
pub fn Start() -> Html {
    let app = use_app();
    let text_box = use_node_ref();
    use_effect_with(text_box.clone(), {
        let app = app.clone();
        move |text_box| {
            text_box.cast().iter().for_each(dom::focus);
            // While the user finds their text. A failure is reported if it happens again when it matters.
            app.spawn(async |app| {
                let _ = app.jobs().ask(LoadModels).await;
                later::fetch_editor();
                Ok(())
            });
        }
    });
    let analyse = app.on({
        let text_box = text_box.clone();
        move |app| {
            text_box
                .cast::<HtmlTextAreaElement>()
                .iter()
                .for_each(|text_box| import::pasted(app, text_box))
        }
    });
    dom::use_window_event(
        "keydown",
        Callback::from({
            let analyse = analyse.clone();
            move |event: KeyboardEvent| {
                if event.key() == "Enter"
                    && (event.ctrl_key() || event.meta_key())
                    && !dom::is_composing(&event)
                {
                    event.prevent_default();
                    analyse.emit(());
                }
            }
        }),
    );
    let samples = SAMPLES.map(|(name, text)| html! {
        <button onclick={app.on(move |app| import::text(app, &name.text(), &text.into()))}>{ name.text() }</button>
    });
    let state = app.state();
    html! {
        <main class="page start">
            if state.editor().entry().is_some() {
                <h1>{ t!("start-add-to", project = state.editor().project().name()) }</h1>
            } else {
                <h1>{ t!("start-heading") }</h1>
            }
            <p class="lead">{ t!("start-lead") }</p>
            <textarea ref={text_box} onpaste={app.on_event(|app, event| import::long_paste(app, &event))} aria-label={t!("start-text")} placeholder={t!("start-placeholder")} dir="auto" spellcheck="false"  />
            <div class="actions">
                <span class="muted"><kbd>{ "Ctrl" }</kbd>{ " " }<kbd>{ "Enter" }</kbd></span>
                <button class="primary" onclick={analyse.reform(drop)}>{ t!("start-analyse") }</button>
            </div>
            <div class="drop-zone">
                <span>{ t!("start-drop") }</span>
                { import::pickers(&app, t!("start-choose-files"), t!("start-choose-folder")) }
            </div>
            <div class="samples"><span class="muted">{ t!("start-samples") }</span>{ for samples }</div>
        </main>
    }
}

#[derive(Properties, PartialEq)]
pub struct NoDocumentsProps {
    /// Such as "Nothing to annotate yet".
    pub title: AttrValue,
}

/// What a screen shows in a project with no documents.
#[component]
pub fn NoDocuments(props: &NoDocumentsProps) -> Html {
    html! {
        <main class="page empty">
            <h1>{ &props.title }</h1>
            <p class="muted">{ t!("start-empty-advice") }</p>
            <a class="button primary" href={Route::Start.href()}>{ t!("common-add-text") }</a>
        </main>
    }
}
