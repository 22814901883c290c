//! The first screen: one box for text, a place to drop files, and samples.

use tagloom_engine::messages::LoadModels;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::use_app;
use crate::components::dom;
use crate::import;
use crate::route::Route;

const SAMPLES: [(&str, &str); 3] = [
    ("Shipping news", include_str!("../assets/samples/shipping-news.txt")),
    ("A short biography", include_str!("../assets/samples/biography.txt")),
    ("Support messages", include_str!("../assets/samples/support-messages.txt")),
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
        <button onclick={app.on(move |app| import::text(app, name, &text.into()))}>{ name }</button>
    });
    let state = app.state();
    html! {
        <main class="page start">
            if state.editor().entry().is_some() {
                <h1>{ format!("Add text to {}", state.editor().project().name()) }</h1>
            } else {
                <h1>{ "Turn text into training data" }</h1>
            }
            <p class="lead">{ "Tagloom tags your text, and you correct the tags. Nothing leaves this browser." }</p>
            <textarea ref={text_box} aria-label="Text to analyse" placeholder="Paste or type some text" dir="auto" spellcheck="false"  />
            <div class="actions">
                <span class="muted"><kbd>{ "Ctrl" }</kbd>{ " " }<kbd>{ "Enter" }</kbd></span>
                <button class="primary" onclick={analyse.reform(drop)}>{ "Analyse" }</button>
            </div>
            <div class="drop-zone">
                <span>{ "Or drop documents, a table, a labelled corpus or a backup here." }</span>
                { import::pickers(&app, "Choose") }
            </div>
            <div class="samples"><span class="muted">{ "Or try a sample:" }</span>{ for samples }</div>
        </main>
    }
}

#[derive(Properties, PartialEq)]
pub struct NoDocumentsProps {
    /// What the screen does with documents, as a verb.
    pub purpose: AttrValue,
}

/// What a screen shows in a project with no documents.
#[component]
pub fn NoDocuments(props: &NoDocumentsProps) -> Html {
    html! {
        <main class="page empty">
            <h1>{ format!("Nothing to {} yet", props.purpose) }</h1>
            <p class="muted">{ "Paste some text, drop a file or open a sample." }</p>
            <a class="button primary" href={Route::Start.href()}>{ "Add text" }</a>
        </main>
    }
}
