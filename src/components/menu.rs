//! A button that opens a list of actions.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::dom;

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub label: Html,
    #[prop_or_default]
    pub class: Classes,
    /// Makes the items. It is called only while the menu is open.
    pub items: Callback<(), Html>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let open = use_state_eq(|| false);
    let (root, button) = (use_node_ref(), use_node_ref());
    let items = {
        let root = root.clone();
        move || -> Vec<Element> {
            let found = root
                .cast::<Element>()
                .and_then(|root| root.query_selector_all("[role^=menuitem]:enabled").ok());
            found
                .iter()
                .flat_map(|list| {
                    (0..list.length()).filter_map(|index| list.get(index)?.dyn_into().ok())
                })
                .collect()
        }
    };
    use_effect_with(*open, {
        let items = items.clone();
        move |_| {
            if let Some(first) = items().first() {
                dom::focus(first);
                first.parent_element().iter().for_each(dom::scroll_into_view);
            }
        }
    });
    let close = Callback::from({
        let (open, button) = (open.clone(), button.clone());
        move |()| {
            button.cast::<Element>().iter().for_each(dom::focus);
            open.set(false);
        }
    });
    let onkeydown = {
        let close = close.clone();
        move |event: KeyboardEvent| {
            let items = items();
            let here =
                items.iter().position(|item| event.target().as_ref() == Some(item)).unwrap_or(0);
            let step = match event.key().as_str() {
                "Escape" => return close.emit(()),
                "ArrowDown" => 1,
                "ArrowUp" => items.len().saturating_sub(1),
                _ => return,
            };
            event.prevent_default();
            if let Some(next) = items.iter().cycle().nth(here + step) {
                dom::focus(next);
                dom::scroll_into_view(next);
            }
        }
    };
    let onfocusout = {
        let (open, root) = (open.clone(), root.clone());
        move |event: FocusEvent| {
            let next =
                event.related_target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
            if !root.get().is_some_and(|root| root.contains(next.as_ref())) {
                open.set(false);
            }
        }
    };
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    // Safari gives a clicked button no focus, so the menu would close before the click arrived.
    let keep_focus = |event: MouseEvent| event.prevent_default();
    html! {
        <div ref={root} class={classes!("menu", props.class.clone())} {onfocusout} onmousedown={keep_focus}>
            <button ref={button} aria-haspopup="menu" aria-expanded={open.to_string()} onclick={toggle}>
                <span class="clip">{ props.label.clone() }</span><span aria-hidden="true">{ "▾" }</span>
            </button>
            if *open {
                <div role="menu" {onkeydown} onclick={close.reform(drop)}>{ props.items.emit(()) }</div>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct MenuItemProps {
    pub on_pick: Callback<()>,
    /// Whether it is the chosen one of several.
    #[prop_or_default]
    pub checked: Option<bool>,
    #[prop_or_default]
    pub shortcut: Option<AttrValue>,
    pub children: Html,
}

#[component]
pub fn MenuItem(props: &MenuItemProps) -> Html {
    let role = if props.checked.is_some() { "menuitemradio" } else { "menuitem" };
    html! {
        <button {role} aria-checked={props.checked.map(|checked| checked.to_string())} onclick={props.on_pick.reform(drop)}>
            <span class="clip">{ props.children.clone() }</span>
            if let Some(key) = &props.shortcut {
                <kbd aria-hidden="true">{ key }</kbd>
            }
        </button>
    }
}
