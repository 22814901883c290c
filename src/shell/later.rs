//! The screens whose code is fetched apart, which keeps the first screen small. The build moves
//! whatever only a `wasm_split` function uses into a module of its own.

use std::cell::Cell;

use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::prelude::*;

use crate::annotate::Annotate;
use crate::documents::Documents;
use crate::explore::Explore;
use crate::models::Models;
use crate::review::Review;
use crate::route::Route;
use crate::rules::Rules;

type Draw = fn(Route) -> Html;

#[wasm_split(editor, fallible)]
fn editor() -> Result<Draw, SplitLoaderError> {
    Ok(|route| match route {
        Route::Documents => html! { <Documents /> },
        _ => html! { <Annotate /> },
    })
}

#[wasm_split(analysis, fallible)]
fn analysis() -> Result<Draw, SplitLoaderError> {
    Ok(|route| match route {
        Route::Review => html! { <Review /> },
        Route::Explore => html! { <Explore /> },
        Route::Rules => html! { <Rules /> },
        _ => html! { <Models /> },
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Editor,
    Analysis,
}

thread_local! {
    static LOADED: [Cell<Option<Draw>>; 2] = const { [Cell::new(None), Cell::new(None)] };
}

impl Part {
    fn of(route: Route) -> Self {
        match route {
            Route::Start | Route::Documents | Route::Annotate => Self::Editor,
            Route::Review | Route::Explore | Route::Rules | Route::Models => Self::Analysis,
        }
    }

    fn loaded(self) -> Option<Draw> {
        LOADED.with(|parts| parts[self as usize].get())
    }

    async fn load(self) -> Option<Draw> {
        let draw = match self {
            Self::Editor => editor().await,
            Self::Analysis => analysis().await,
        };
        LOADED.with(|parts| parts[self as usize].set(draw.ok()));
        self.loaded()
    }
}

/// Ahead of its use, since nearly every visit goes on to it.
pub fn fetch_editor() {
    spawn_local(async { _ = Part::Editor.load().await });
}

#[derive(Properties, PartialEq)]
pub struct LaterProps {
    pub route: Route,
}

#[component]
pub fn Later(&LaterProps { route }: &LaterProps) -> Html {
    let (part, failed) = (Part::of(route), use_state(|| None));
    let (draw, has_failed, set_failed) = (part.loaded(), *failed == Some(part), failed.setter());
    use_effect_with((part, has_failed), move |_| {
        if draw.is_none() && !has_failed {
            spawn_local(async move { set_failed.set(part.load().await.is_none().then_some(part)) });
        }
    });
    match draw {
        Some(draw) => draw(route),
        None if has_failed => html! {
            <main class="page empty">
                <h1>{ route.name() }</h1>
                <p role="alert">{ t!("shell-screen-not-downloaded") }</p>
                <button onclick={move |_| failed.set(None)}>{ t!("language-try-again") }</button>
            </main>
        },
        None => html! { <progress id="loading" aria-label={route.name()} /> },
    }
}
