//! The sentences that a search finds.

use tagloom_engine::messages::Search;
use tagloom_engine::search::{Hit, MAX_HITS, Query};
use yew::prelude::*;

use crate::app::use_app;
use crate::components::{ExcerptRow, Excerpts};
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
        None => (t!("documents-searching"), &[][..]),
        Some(Err(error)) => (error.to_string(), &[][..]),
        Some(Ok((found, _))) if found.cut_short => {
            (t!("documents-first-hits", count = MAX_HITS), &found.hits[..])
        }
        Some(Ok((found, _))) => {
            (t!("documents-hit-count", count = found.hits.len()), &found.hits[..])
        }
    };
    html! {
        <section class="panel hits" aria-label={t!("documents-hits")}>
            <p class="muted" role="status">{ heading }</p>
            <Excerpts rows={hits.iter().map(row).collect::<Vec<_>>()} />
        </section>
    }
}

fn row(hit: &Hit) -> ExcerptRow {
    let note = hit.note.iter().map(|note| html! { <span class="flag">{ "⚑ " }{ note }</span> });
    ExcerptRow { note: note.collect(), ..hit.excerpt.clone().into() }
}
