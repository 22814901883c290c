//! The Explore screen: what is in the corpus, with a way from every figure back to its sentences.

mod asking;
mod concordance;
mod controls;
mod filters;
mod frequencies;
mod frequent;
mod pairs;
mod picked;
mod state;
mod stop_list;
mod table;
mod wordnet;

use yew::prelude::*;

use self::controls::{Screen, set};
pub use self::frequent::use_frequent_words;
pub use self::state::Exploring;
use self::state::View;
pub use self::wordnet::look_up_selection;
use crate::app::use_app;
use crate::components::Tabs;
use crate::route::Route;

/// The tabs, each with its views and their names.
fn tabs() -> [(String, Vec<(View, String)>); 4] {
    let frequencies = vec![
        (View::Counts, t!("explore-counts")),
        (View::WordTags, t!("explore-word-tags")),
        (View::Dispersion, t!("explore-dispersion")),
    ];
    let pairs = vec![
        (View::Matrix, t!("explore-matrix")),
        (View::Vocabulary, t!("explore-vocabulary")),
        (View::Collocations, t!("explore-collocations")),
        (View::Similar, t!("explore-similar")),
        (View::Map, t!("explore-map")),
    ];
    [
        (t!("explore-frequencies"), frequencies),
        (t!("explore-concordance"), vec![(View::Concordance, String::new())]),
        (t!("explore-cooccurrence"), pairs),
        ("WordNet".to_owned(), vec![(View::WordNet, String::new())]),
    ]
}

#[component]
pub fn Explore() -> Html {
    let app = use_app();
    let state = app.state();
    let screen = Screen::new(&app, &state);
    let (view, has_documents) = (screen.now.view, state.editor().entry().is_some());
    let show = set(&app, |now, view| (now.view, now.sort) = (view, None));
    let tabs = tabs();
    let open = tabs.iter().position(|tab| tab.1.iter().any(|own| own.0 == view)).unwrap_or(0);
    let names: Vec<_> = tabs.iter().map(|tab| tab.0.clone()).enumerate().collect();
    let firsts = tabs.each_ref().map(|tab| tab.1[0].0);
    let views = Some(&tabs[open].1).filter(|views| views.len() > 1);
    let view_buttons = views.into_iter().flatten().map(|&(own, ref name)| html! {
        <button aria-pressed={(own == view).to_string()} onclick={show.reform(move |_| own)}>{ name }</button>
    });
    let body = match view {
        View::WordNet => html! { <wordnet::WordNet links_to_text={has_documents} /> },
        _ if !has_documents => html! {
            <div class="empty">
                <h2>{ t!("explore-nothing") }</h2>
                <p class="muted">{ t!("start-empty-advice") }</p>
                <a class="button primary" href={Route::Start.href()}>{ t!("common-add-text") }</a>
            </div>
        },
        View::Counts => frequencies::counts(&screen),
        View::WordTags => frequencies::word_tags(&screen),
        View::Dispersion => frequencies::dispersion(&screen),
        View::Concordance => concordance::view(&screen),
        View::Matrix => pairs::matrix(&screen),
        View::Vocabulary => pairs::vocabulary(&screen),
        View::Collocations => pairs::collocations(&screen),
        View::Similar => pairs::similar(&screen),
        View::Map => pairs::map(&screen),
    };
    html! {
        <div class="explore">
            if has_documents { { filters::view(&screen) } }
            <main>
                <h1 class="unseen">{ Route::Explore.name() }</h1>
                <Tabs<usize> label={Route::Explore.name()} tabs={names} value={open} on_change={show.reform(move |tab: usize| firsts[tab])}>
                    <div class="views">{ for view_buttons }</div>
                    <div><div key={view as u8} class="view">{ body }</div></div>
                </Tabs<usize>>
            </main>
            if let Some(picked) = screen.now.picked.clone() { <picked::Sentences {picked} /> }
        </div>
    }
}
