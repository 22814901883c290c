//! Form controls that report values, not events.

use web_sys::{File, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CheckboxProps {
    pub checked: bool,
    #[prop_or_default]
    pub disabled: bool,
    pub on_change: Callback<bool>,
    pub children: Html,
}

#[component]
pub fn Checkbox(props: &CheckboxProps) -> Html {
    let onchange = props
        .on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="check">
            <input type="checkbox" checked={props.checked} disabled={props.disabled} {onchange} />
            <span>{ props.children.clone() }</span>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps<T: PartialEq> {
    pub label: AttrValue,
    pub options: Vec<(T, String)>,
    pub value: T,
    pub on_change: Callback<T>,
}

#[component]
pub fn Select<T: Clone + PartialEq + 'static>(props: &SelectProps<T>) -> Html {
    let node = use_node_ref();
    let chosen = props.options.iter().position(|option| option.0 == props.value);
    // Once the user has chosen, the browser ignores the `selected` attribute.
    use_effect({
        let node = node.clone();
        move || {
            node.cast::<HtmlSelectElement>().iter().for_each(|select| {
                select.set_selected_index(chosen.map_or(-1, |index| index as i32))
            })
        }
    });
    let values: Vec<T> = props.options.iter().map(|option| option.0.clone()).collect();
    let onchange = props.on_change.filter_reform(move |event: Event| {
        values
            .get(
                usize::try_from(
                    event.target_unchecked_into::<HtmlSelectElement>().selected_index(),
                )
                .ok()?,
            )
            .cloned()
    });
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <select ref={node} aria-label={&props.label} onchange={move |event| _ = onchange.emit(event)}>
                { for props.options.iter().map(|(_, name)| html! { <option>{ name }</option> }) }
            </select>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct FilePickerProps {
    pub on_pick: Callback<Vec<File>>,
    /// Chooses all the files in a folder.
    #[prop_or_default]
    pub folder: bool,
    pub children: Html,
}

/// A button that opens the browser's file chooser.
#[component]
pub fn FilePicker(props: &FilePickerProps) -> Html {
    let onchange = props.on_pick.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input
            .files()
            .iter()
            .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)))
            .collect();
        // So that choosing the same file again is a change too.
        input.set_value("");
        files
    });
    html! {
        <label class="button">
            { props.children.clone() }
            <input class="unseen" type="file" multiple=true webkitdirectory={props.folder} {onchange} />
        </label>
    }
}

/// A callback that changes one part of a form's state.
pub fn changing<S: Clone + 'static, T>(
    state: &UseStateHandle<S>,
    change: impl Fn(&mut S, T) + 'static,
) -> Callback<T> {
    let state = state.clone();
    Callback::from(move |value| {
        let mut changed = (*state).clone();
        change(&mut changed, value);
        state.set(changed);
    })
}
