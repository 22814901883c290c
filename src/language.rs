//! The language of the interface: the user's choice, or else the browser's.

use gloo::utils::{document, document_element, window};
use tagloom_i18n::Language;

use crate::app::App;
use crate::storage::{self, SaveState, Session};

/// Settles the language, and words the parts of the page that Yew does not draw.
pub fn start() {
    let preferred = window().navigator().languages();
    let mut tags =
        storage::language().into_iter().chain(preferred.iter().filter_map(|tag| tag.as_string()));
    apply(tags.find_map(|tag| Language::from_tag(&tag)).unwrap_or_default());
}

fn apply(language: Language) {
    language.choose();
    let _ = document_element().set_attribute("lang", language.tag());
    if let Some(fault) = document().get_element_by_id("fault") {
        fault.set_text_content(Some(&t!("shell-fault")));
    }
}

impl App {
    pub fn choose_language(&self, language: Language) {
        storage::remember_language(language.tag());
        apply(language);
        self.update(|state| {
            state.notice = None;
            // A project with nothing in it yet takes its name and guidelines in the new language.
            if state.session.saver.state == SaveState::Fresh {
                state.session = Session::fresh(None);
            }
        });
    }
}
