//! What floats over any screen: a job's progress, and a message.

use yew::prelude::*;

use crate::app::use_app;
use crate::components::Dialog;
use crate::worker::JobError;

#[component]
pub fn Task() -> Html {
    let app = use_app();
    let Some(progress) = app.state().task.clone() else { return Html::default() };
    let cancel = app.on(|app| {
        [app.jobs(), app.explorer()].iter().for_each(|worker| worker.stop(&JobError::Cancelled))
    });
    html! {
        <Dialog title={format!("{}…", progress.step)} class="task" on_cancel={cancel.clone()}>
            // Two elements, because a bar that has had a value cannot go back to having none.
            if let Some(fraction) = progress.fraction {
                <progress key="known" aria-label={t!("common-progress")} value={fraction.to_string()} />
            } else {
                <progress key="unknown" aria-label={t!("common-progress")} />
            }
            <div class="actions"><button onclick={cancel.reform(drop)}>{ t!("common-cancel") }</button></div>
        </Dialog>
    }
}

#[component]
pub fn Toast() -> Html {
    let app = use_app();
    let dismiss = |app: &crate::app::App| app.update(|state| state.notice = None);
    let notice = app.state().notice.clone().map(|notice| html! {
        <div class={classes!("toast", notice.is_error.then_some("bad"))} role={notice.is_error.then_some("alert")}>
            <p>{ notice.text }</p>
            if let Some((name, action)) = notice.action {
                <button onclick={app.on(move |app| {
                    dismiss(app);
                    action.emit(());
                })}>{ name }</button>
            }
            <button class="icon" aria-label={t!("shell-dismiss")} onclick={app.on(dismiss)}>{ "×" }</button>
        </div>
    });
    html! { <div class="toasts" aria-live="polite">{ for notice }</div> }
}
