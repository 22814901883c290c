//! Keeps what can wait out of the way of a quick typist's keys.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::app::use_app;

const PAUSE_MS: u32 = 250;

/// A value as it was when the user last paused.
#[hook]
pub fn use_at_pause<T>(value: T) -> T
where
    T: Clone + PartialEq + 'static,
{
    let actions = use_app().state().actions;
    let held = use_state(|| value.clone());
    let set = held.setter();
    use_effect_with((*held != value).then_some((value, actions)), move |waiting| {
        let timer =
            waiting.clone().map(|(value, _)| Timeout::new(PAUSE_MS, move || set.set(value)));
        move || drop(timer)
    });
    (*held).clone()
}
