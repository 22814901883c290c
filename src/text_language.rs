//! The languages of documents: their names, and the direction of their text.

use js_sys::Array;
use js_sys::Intl::{DisplayNames, DisplayNamesOptions, DisplayNamesType};
use tagloom_doc::DocumentId;
use tagloom_engine::messages::SetLanguage;
use tagloom_i18n::Language;

use crate::app::App;

/// For a language that is not listed.
pub const OTHER: &str = "und";

/// Those that can be chosen, as ISO 639 codes. The two with built-in taggers come first.
const CODES: &str = "en ja af am ar az be bg bn ca cs cy da de el eo es et fa fi fr gu he hi hr hu \
    hy id it ka km kn ko la lo lt lv mk ml mr my ne nl no or pa pl pt ro ru si sk sl sr sv ta te th \
    tl tr uk ur uz vi zh zu";

/// The browser's name for a language, in the language of the interface.
pub fn name(code: &str) -> String {
    // It would throw on anything else.
    let is_code = matches!(code.len(), 2 | 3) && code.bytes().all(|it| it.is_ascii_lowercase());
    if code == OTHER || !is_code {
        return t!("language-other");
    }
    let options = DisplayNamesOptions::new();
    options.set_type(DisplayNamesType::Language);
    let names = DisplayNames::new(&Array::of1(&Language::current().tag().into()), &options);
    names.of(code).map_or_else(|| code.to_owned(), String::from)
}

/// Each language's code and name, in the order of a list.
pub fn all() -> Vec<(&'static str, String)> {
    let mut all: Vec<_> = CODES.split(' ').chain([OTHER]).map(|code| (code, name(code))).collect();
    let last = all.len() - 1;
    all[2..last].sort_by(|a, b| a.1.cmp(&b.1));
    all
}

/// Has the worker analyse documents again as another language.
pub fn set(app: &App, documents: Vec<DocumentId>, code: &'static str) {
    let done = t!("language-set", language = name(code));
    app.apply_saying(
        move |target| SetLanguage { target, documents: documents.clone(), language: code.into() },
        done,
    );
}

/// Whether most of a text's letters run from right to left. Its first may be a foreign name's.
pub fn is_right_to_left(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic());
    let votes = letters.map(|letter| match letter {
        // These scripts leave out most vowels, so a letter counts for more.
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}' => 2,
        _ => -1,
    });
    votes.sum::<i64>() > 0
}
