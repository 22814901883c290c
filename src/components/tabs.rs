//! A row of tabs over the panel of the chosen one.

use web_sys::Element;
use yew::prelude::*;

use super::dom;

#[derive(Properties, PartialEq)]
pub struct Props<T: PartialEq> {
    pub label: AttrValue,
    pub tabs: Vec<(T, String)>,
    pub value: T,
    pub on_change: Callback<T>,
    /// What the chosen tab shows.
    pub children: Html,
}

#[component]
pub fn Tabs<T: Clone + PartialEq + 'static>(props: &Props<T>) -> Html {
    let list = use_node_ref();
    let chosen = props.tabs.iter().position(|tab| tab.0 == props.value).unwrap_or(0);
    let values: Vec<T> = props.tabs.iter().map(|tab| tab.0.clone()).collect();
    let choose = props.on_change.reform(move |index: usize| values[index].clone());
    let names = props.tabs.iter().map(|tab| tab.1.clone()).collect();
    row(&props.label, names, chosen, &choose, &list, props.children.clone())
}

/// Apart from [`Tabs`], so that the page holds it once and not for each type.
fn row(
    label: &AttrValue,
    names: Vec<String>,
    chosen: usize,
    choose: &Callback<usize>,
    list: &NodeRef,
    panel: Html,
) -> Html {
    let onkeydown = {
        let (list, choose, count) = (list.clone(), choose.clone(), names.len());
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => (chosen + 1) % count,
                "ArrowLeft" => (chosen + count - 1) % count,
                "Home" => 0,
                "End" => count - 1,
                _ => return,
            };
            event.prevent_default();
            let tab = list.cast::<Element>().and_then(|list| list.children().item(next as u32));
            tab.iter().for_each(dom::focus);
            choose.emit(next);
        }
    };
    let tabs = names.iter().enumerate().map(|(index, name)| html! {
        <button role="tab" aria-selected={(index == chosen).to_string()} tabindex={if index == chosen { "0" } else { "-1" }}
            onclick={choose.reform(move |_| index)}>{ name }</button>
    });
    html! {
        <>
            <div ref={list} role="tablist" aria-label={label} {onkeydown}>{ for tabs }</div>
            <div role="tabpanel" aria-label={names[chosen].clone()}>{ panel }</div>
        </>
    }
}
