//! A part of the page that is left alone while what it shows stays the same.
//!
//! Every key draws each component that reads the app's state, and most keys change little.

use yew::prelude::*;

use crate::app::App;

impl App {
    /// Calls `draw` only when `of` has changed, so `of` must cover all that `draw` shows.
    pub fn still<K: PartialEq + 'static>(&self, of: K, draw: fn(&Self, &K) -> Html) -> Html {
        html! { <Still<K> app={self.clone()} {of} {draw} /> }
    }
}

#[derive(Properties)]
struct Props<K: PartialEq> {
    app: App,
    of: K,
    draw: fn(&App, &K) -> Html,
}

impl<K: PartialEq> PartialEq for Props<K> {
    fn eq(&self, other: &Self) -> bool {
        self.of == other.of
    }
}

#[component]
fn Still<K: PartialEq + 'static>(props: &Props<K>) -> Html {
    (props.draw)(&props.app, &props.of)
}
