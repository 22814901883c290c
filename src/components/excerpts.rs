//! A list of pieces of sentences, each of which opens in the editor.

use tagloom_doc::{Excerpt, Layer};
use tagloom_editor::Selection;
use yew::prelude::*;

use super::text::printable;
use crate::app::{App, use_app};
use crate::route::Route;

/// A search can mark whole sentences, and fifty of the longest would hold up the page.
const MARKED_CHARS: usize = 300;

#[derive(Clone, Default, PartialEq)]
pub struct ExcerptRow {
    pub excerpt: Excerpt,
    /// Shows the marked words in a label's colour.
    pub hue: Option<u16>,
    /// A cell before the sentence, such as a tick box.
    pub lead: Html,
    /// Follows the document's name. It is inside the button, so it must hold no control.
    pub note: Html,
    /// A cell after the sentence, such as buttons.
    pub trail: Html,
}

impl From<Excerpt> for ExcerptRow {
    fn from(excerpt: Excerpt) -> Self {
        Self { excerpt, ..Self::default() }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// All of them are drawn, so give a few hundred at most.
    pub rows: Vec<ExcerptRow>,
    /// The layer that the editor opens on.
    #[prop_or_default]
    pub layer: Option<Layer>,
    /// A line each, with the marked words under one another, as in a concordance.
    #[prop_or_default]
    pub aligned: bool,
    /// The sentences are not this project's, so they open nowhere.
    #[prop_or_default]
    pub is_inert: bool,
}

#[component]
pub fn Excerpts(&Props { ref rows, layer, aligned, is_inert }: &Props) -> Html {
    let app = use_app();
    let state = app.state();
    let item = |row: &ExcerptRow| {
        let excerpt = row.excerpt.clone();
        let entry = state.editor().project().catalogue().get(&excerpt.document);
        let name = entry.map_or("", |entry| &entry.details.name);
        let number = excerpt.sentence + 1;
        let place = if is_inert {
            t!("annotate-sentence", number)
        } else {
            t!("chart-excerpt-place", name, number)
        };
        // A line break in the text would break an aligned row.
        let Excerpt { before, marked, after, .. } = &row.excerpt;
        let [before, marked, after] = [before, marked, after].map(|text| printable(text));
        let marked = match marked.char_indices().nth(MARKED_CHARS) {
            Some((end, _)) => format!("{}…", &marked[..end]),
            None => marked,
        };
        html! {
            <li>
                { row.lead.clone() }
                <button class="excerpt" disabled={is_inert} title={aligned.then(|| place.clone())} onclick={app.on(move |app| app.open_excerpt(&excerpt, layer))}>
                    <span dir="auto">
                        <span><span>{ before }</span></span>
                        <b style={row.hue.map(|hue| format!("--hue:{hue}"))}>{ marked }</b>
                        <span>{ after }</span>
                    </span>
                    <small class="muted"><span>{ place }</span>{ row.note.clone() }</small>
                </button>
                { row.trail.clone() }
            </li>
        }
    };
    html! { <ul class={classes!("excerpts", aligned.then_some("aligned"))}>{ for rows.iter().map(item) }</ul> }
}

impl App {
    /// Goes to the editor, with the marked words selected.
    pub fn open_excerpt(&self, excerpt: &Excerpt, layer: Option<Layer>) {
        self.edit(|editor| {
            layer.into_iter().for_each(|layer| editor.set_layer(layer));
            editor.open(excerpt.document, excerpt.sentence);
            editor.select(Selection::of(excerpt.tokens.clone()));
        });
        self.go(Route::Annotate);
    }
}
