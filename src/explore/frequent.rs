//! The few commonest words, for the editor's side panel.

use tagloom_engine::messages::CountWords;
use tagloom_explore::Filter;
use yew::prelude::*;

use super::controls::adjust;
use super::state::usual_filter;
use crate::app::use_app;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Frequent {
    /// The revision of the project's words, and the filter, that they were counted for.
    counted: (String, Filter),
    words: Vec<(String, u32)>,
}

/// The project's commonest words, less stop words, with their counts. The last ones stay while it
/// is counted again. This builds no index, so the editor alone holds no memory for one.
#[hook]
pub fn use_frequent_words(top: usize) -> Vec<(String, u32)> {
    let app = use_app();
    let revision = app.state().session.words_revision.clone();
    // Counting waits, so that it does not slow the opening of a document.
    let is_open = app.state().editor().document().is_some();
    use_effect_with((revision, is_open), {
        let app = app.clone();
        move |(revision, _)| {
            let counted = (revision.clone(), usual_filter(&app.state().session));
            if !is_open || app.state().session.exploring.frequent.counted == counted {
                return;
            }
            app.spawn(async move |app| {
                let (source, filter) = (app.state().session.source(), counted.1.clone());
                if let Ok(words) = app.queries().ask(CountWords { source, filter, top }).await
                    && app.state().session.words_revision == counted.0
                {
                    adjust(app, |now| now.frequent = Frequent { counted, words });
                }
                Ok(())
            });
        }
    });
    app.state().session.exploring.frequent.words.clone()
}
