//! A field with a list of completions under it.

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::dom;

const MAX_SHOWN: usize = 100;

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub text: String,
    pub detail: String,
    pub hue: Option<u16>,
    /// Told whether the user chose with Tab, to go on to the next cell.
    pub on_pick: Callback<bool>,
}

#[derive(Properties, PartialEq)]
pub struct ComboboxProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub initial: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// The completions of some text, best first.
    pub complete: Callback<String, Vec<Choice>>,
    /// Escape, or the focus leaving.
    #[prop_or_default]
    pub on_leave: Callback<()>,
}

#[component]
pub fn Combobox(props: &ComboboxProps) -> Html {
    let (input, list) = (use_node_ref(), use_node_ref());
    let state = use_state(|| (props.initial.to_string(), 0));
    let (typed, active) = (*state).clone();
    let mut choices = props.complete.emit(typed.clone());
    choices.truncate(MAX_SHOWN);
    use_effect_with((input.clone(), list.clone()), |(input, list)| {
        input.cast().iter().for_each(dom::focus);
        list.cast().iter().for_each(dom::scroll_into_view);
    });
    use_effect_with((list.clone(), active), |(list, active)| {
        let list = list.cast::<Element>();
        list.and_then(|list| list.children().item(*active as u32))
            .iter()
            .for_each(dom::scroll_into_view);
    });
    let oninput = {
        let state = state.clone();
        move |event: InputEvent| {
            state.set((event.target_unchecked_into::<HtmlInputElement>().value(), 0))
        }
    };
    let onkeydown = {
        let (choices, typed, leave) = (choices.clone(), typed.clone(), props.on_leave.clone());
        move |event: KeyboardEvent| {
            if dom::is_composing(&event) {
                return;
            }
            let count = choices.len().max(1);
            match event.key().as_str() {
                "ArrowDown" => state.set((typed.clone(), (active + 1) % count)),
                "ArrowUp" => state.set((typed.clone(), (active + count - 1) % count)),
                key @ ("Enter" | "Tab") => choices
                    .get(active)
                    .into_iter()
                    .for_each(|choice| choice.on_pick.emit(key == "Tab")),
                "Escape" => leave.emit(()),
                _ => return,
            }
            // Also tells the editor's own keys that this one is spent.
            event.prevent_default();
            dom::draw_before_next_event();
        }
    };
    let options = choices.iter().enumerate().map(|(index, choice)| {
        // On the press, and without taking the focus, which would close the list first.
        let onmousedown = choice.on_pick.reform(|event: MouseEvent| {
            event.prevent_default();
            event.stop_propagation();
            false
        });
        html! {
            <li id={format!("choice-{index}")} role="option" aria-selected={(index == active).to_string()} {onmousedown}>
                <span class={classes!(choice.hue.map(|_| "swatch"))} style={choice.hue.map(|hue| format!("--hue:{hue}"))} />
                <span class="name">{ &choice.text }</span>
                <span class="muted clip">{ &choice.detail }</span>
            </li>
        }
    });
    html! {
        <div class="combobox">
            <input ref={input} type="text" role="combobox" value={typed} placeholder={&props.placeholder}
                aria-label={&props.label} aria-expanded="true" aria-controls="choices"
                aria-activedescendant={format!("choice-{active}")} autocomplete="off" autocapitalize="off" spellcheck="false"
                {oninput} {onkeydown} onblur={props.on_leave.reform(drop)} />
            <ul ref={list} id="choices" role="listbox" tabindex="-1">{ for options }</ul>
        </div>
    }
}
