//! Modal dialogs.

use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use super::dom;
use crate::app::{App, use_app};

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    /// What Escape and the close button do, where that is more than closing the app's dialog.
    #[prop_or_default]
    pub on_cancel: Option<Callback<()>>,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let app = use_context::<App>().expect("the root provides the app");
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>().expect("the dialog is rendered");
        let opener = gloo::utils::document().active_element();
        let _ = dialog.show_modal();
        // The dialog has left the page by then, so the browser would not give the focus back itself.
        move || {
            dialog.close();
            opener.iter().for_each(dom::focus);
        }
    });
    let cancel = props.on_cancel.clone().unwrap_or_else(|| app.on(App::close_dialog));
    let oncancel = cancel.reform(|event: Event| event.prevent_default());
    html! {
        <dialog ref={node} class={props.class.clone()} aria-label={&props.title} {oncancel}>
            <h2>{ &props.title }</h2>
            { props.children.clone() }
            <button class="close icon" aria-label={t!("common-close")} onclick={cancel.reform(drop)}>{ "×" }</button>
        </dialog>
    }
}

#[derive(Properties, PartialEq)]
pub struct PromptProps {
    pub title: AttrValue,
    /// The field's name.
    pub field: AttrValue,
    #[prop_or_default]
    pub initial: AttrValue,
    /// The name of the button that accepts.
    pub action: AttrValue,
    /// Acts on the text, or says what is wrong with it.
    pub on_submit: Callback<String, Result<(), String>>,
    /// Further buttons.
    #[prop_or_default]
    pub children: Html,
}

/// A dialog that asks for one line of text.
#[component]
pub fn Prompt(props: &PromptProps) -> Html {
    let app = use_app();
    let (input, error) = (use_node_ref(), use_state(|| None));
    use_effect_with((input.clone(), props.initial.clone()), |(input, initial)| {
        let input = input.cast::<HtmlInputElement>().expect("the field is rendered");
        input.set_value(initial);
        input.select();
    });
    let onsubmit = app.on_event({
        let (input, error, submit) = (input.clone(), error.clone(), props.on_submit.clone());
        move |app, event: SubmitEvent| {
            event.prevent_default();
            match submit.emit(
                input.cast::<HtmlInputElement>().map(|input| input.value()).unwrap_or_default(),
            ) {
                Ok(()) => app.close_dialog(),
                Err(why) => error.set(Some(why)),
            }
        }
    });
    html! {
        <Dialog title={&props.title}>
            <form {onsubmit}>
                <label class="field">{ &props.field }<input ref={input} type="text" dir="auto" autocomplete="off" maxlength="500" /></label>
                if let Some(error) = &*error {
                    <p class="error" role="alert">{ error }</p>
                }
                <div class="actions">
                    { props.children.clone() }
                    <button type="submit" class="primary">{ &props.action }</button>
                </div>
            </form>
        </Dialog>
    }
}
