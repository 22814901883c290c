//! Small questions to ask of the DOM.

use std::pin::pin;
use std::rc::Rc;
use std::str::FromStr;
use std::task::{Context, Waker};

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, HtmlInputElement, ResizeObserver};
use yew::prelude::*;

/// Whether a key belongs to an input method. Safari's last one has only the code 229 to show it.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// The key's name. On a layout such as Arabic or Russian, a letter is the Latin one in its place.
pub fn latin_key(event: &KeyboardEvent) -> String {
    let key = event.key();
    let place = event.code().strip_prefix("Key").map(str::to_lowercase);
    place.filter(|_| !key.is_ascii()).unwrap_or(key)
}

/// Whether a key is meant for a field, menu or dialog, and so is no shortcut.
pub fn is_for_a_control(event: &KeyboardEvent) -> bool {
    let dialog_is_open =
        gloo::utils::document().query_selector("dialog[open]").ok().flatten().is_some();
    let controls = "input:not([type=checkbox]), textarea, select, [role=menu]";
    is_composing(event) || dialog_is_open || closest(event, controls).is_some()
}

/// The nearest element at or above an event's target that matches a selector.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// A `data-` attribute of an element or of its nearest ancestor that has it.
pub fn data<T: FromStr>(element: &Element, name: &str) -> Option<T> {
    let attribute = format!("data-{name}");
    element.closest(&format!("[{attribute}]")).ok()??.get_attribute(&attribute)?.parse().ok()
}

/// The text of the `<input>` that an event is from.
pub fn value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// Gives an element the focus without scrolling to it.
pub fn focus(element: &Element) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// Keys elements by their places. Yew pairs a list that has no keys from its end, so when one
/// appeared, all before it would change, and a control would lose the focus.
pub fn by_place(controls: impl IntoIterator<Item = Html>) -> Html {
    let keyed = (0_usize..).zip(controls).map(|(place, mut control)| {
        let Html::VTag(tag) = &mut control else { return html! { <key={place}>{ control }</> } };
        Rc::make_mut(tag).key = Some(place.into());
        control
    });
    keyed.collect()
}

/// Finishes drawing before the browser handles another event. After a slow frame Yew would put the
/// rest off, and a quick typist's next keys would then miss the field that the last one opened.
pub fn draw_before_next_event() {
    wasm_bindgen_futures::spawn_local(async { draw_now() });
}

pub fn draw_now() {
    // The first poll does the work. Awaited, two flushes would wake each other for ever.
    let _ = pin!(yew::scheduler::flush()).poll(&mut Context::from_waker(Waker::noop()));
}

/// Waits until the browser is about to paint. What changes at once is in that frame.
pub async fn next_frame() {
    let frame =
        js_sys::Promise::new(&mut |resolve, _| _ = window().request_animation_frame(&resolve));
    let _ = wasm_bindgen_futures::JsFuture::from(frame).await;
}

/// Scrolls no more than it takes to show an element.
pub fn scroll_into_view(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Listens on the window while the component is shown. The first render's handler is kept.
#[hook]
pub fn use_window_event<E: JsCast + Clone + 'static>(name: &'static str, handler: Callback<E>) {
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), name, options, move |event| {
            handler.emit(event.unchecked_ref::<E>().clone());
        });
        move || drop(listener)
    });
}

/// An element's inner width in pixels, which is `guess` until it has been laid out.
#[hook]
pub fn use_width(node: &NodeRef, guess: f64) -> f64 {
    let width = use_state_eq(|| guess as i32);
    let set = width.setter();
    use_effect_with(node.clone(), move |node| {
        let element = node.cast::<Element>().expect("the node is rendered");
        set.set(element.client_width());
        let measured = element.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            let (set, width) = (set.clone(), measured.client_width());
            // Drawing again inside the observer's own callback would make it report a loop.
            gloo::timers::callback::Timeout::new(0, move || set.set(width)).forget();
        });
        let observer =
            ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("every browser has it");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    f64::from(*width)
}
