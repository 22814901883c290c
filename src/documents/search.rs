//! The sentences that a search finds.

use tagloom_engine::messages::Search;
use tagloom_engine::search::{Hit, MAX_HITS, Query};
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::wording::{counted, number};
use crate::worker::use_answer;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub query: Query,
}

#[component]
pub fn Hits(Props { query }: &Props) -> Html {
    let app = use_app();
    let answer = use_answer((query.clone(), app.state().actions), |source, (query, _)| {
        Some(Search { source, query: query.clone() })
    });
    let (heading, hits) = match answer.as_deref() {
        None => ("Searching…".to_owned(), &[][..]),
        Some(Err(error)) => (error.to_string(), &[][..]),
        Some(Ok((found, _))) if found.cut_short => {
            (format!("The first {MAX_HITS} sentences that match"), &found.hits[..])
        }
        Some(Ok((found, _))) => {
            (format!("{} found", counted(found.hits.len(), "sentence")), &found.hits[..])
        }
    };
    html! {
        <section class="panel hits" aria-label="Sentences found">
            <p class="muted" role="status">{ heading }</p>
            <ul>{ for hits.iter().map(|found| hit(&app, found)) }</ul>
        </section>
    }
}

fn hit(app: &App, hit: &Hit) -> Html {
    let (document, sentence) = (hit.document, hit.sentence);
    let state = app.state();
    let name =
        state.editor().project().catalogue().get(&document).map_or("", |entry| &entry.details.name);
    html! {
        <li>
            <button onclick={app.on(move |app| super::annotate(app, document, sentence))}>
                <span dir="auto">{ &hit.before }<b>{ &hit.matched }</b>{ &hit.after }</span>
                <small class="muted">
                    { format!("{name} · sentence {}", number(sentence + 1)) }
                    if let Some(note) = &hit.note { <span class="flag">{ format!(" ⚑ {note}") }</span> }
                </small>
            </button>
        </li>
    }
}
