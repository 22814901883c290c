//! The preview of an import: how the files were read, what came of it, and the way to change that.

use std::rc::Rc;

use tagloom_engine::Pack;
use tagloom_engine::import::Options;
use tagloom_engine::messages::{LoadModels, Previewed, Progress};
use web_sys::File;
use yew::prelude::*;

use super::{choices, findings};
use crate::app::use_app;
use crate::components::{Checkbox, Dialog};

use crate::worker::JobError;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub files: Rc<[File]>,
    /// What the default options gave.
    pub first: Rc<Previewed>,
}

#[component]
pub fn ImportDialog(Props { files, first }: &Props) -> Html {
    let app = use_app();
    let (options, suggest) = (use_state(Options::default), use_state(|| true));
    // The last answer and its options. It stays up while the next is made, so nothing jumps.
    let shown = use_state(|| (Options::default(), Rc::clone(first)));
    let (is_reading, fraction) = (use_mut_ref(|| false), use_state(|| 0.0));
    let is_current = shown.0 == *options;

    use_effect_with(app.clone(), |app| {
        // While the user looks. A failure is reported if it happens again when it matters.
        app.spawn(async |app| {
            let _ = app.jobs().ask(LoadModels).await;
            Ok(())
        });
    });
    use_effect({
        let (app, files, options) = (app.clone(), Rc::clone(files), (*options).clone());
        let (shown, is_reading, fraction) = (shown.clone(), is_reading.clone(), fraction.clone());
        move || {
            if is_current || is_reading.replace(true) {
                return;
            }
            fraction.set(0.0);
            let progress =
                Callback::from(move |it: Progress| fraction.set(it.fraction.unwrap_or(0.0)));
            app.spawn(async move |app| {
                let answer =
                    app.jobs().run(super::preview(app, options.clone()), &files, progress).await;
                match answer {
                    Ok((previewed, _)) => {
                        is_reading.replace(false);
                        shown.set((options, Rc::new(previewed)));
                    }
                    Err(JobError::Cancelled) => {}
                    Err(error) => {
                        app.close_dialog();
                        app.report(error);
                    }
                }
                Ok(())
            });
        }
    });

    let cancel = app.on({
        let files = Rc::clone(files);
        move |app| {
            app.close_dialog();
            if *is_reading.borrow() || super::are_large(&files) {
                app.jobs().stop(&JobError::Cancelled);
            }
        }
    });
    let previewed = &shown.1;
    let (report, bad) = (&previewed.report, previewed.report.problems.bad);
    let import = app.on({
        let (files, suggest, ticket) = (files.to_vec(), *suggest, previewed.ticket);
        let options = Options { skip_bad: bad > 0, ..(*options).clone() };
        move |app| {
            app.close_dialog();
            super::run(app, files.clone(), options.clone(), suggest, Some(ticket));
        }
    });
    let title = match &files[..] {
        [file] => t!("import-title", name = file.name()),
        files => t!("import-title", name = t!("common-files", count = files.len())),
    };
    let action = match bad {
        1.. if report.can_go_on() => t!("import-without", count = bad),
        _ => t!("import-action"),
    };
    html! {
        <Dialog {title} class="transfer" on_cancel={cancel.clone()}>
            <div class="panes">
                <div class="choices">
                    { choices::reading(&options, report) }
                    if report.languages.iter().any(|language| !Pack::for_tags(language).is_empty()) {
                        <Checkbox checked={*suggest} on_change={let suggest = suggest.clone(); move |on| suggest.set(on)}>
                            { t!("import-suggest") }
                        </Checkbox>
                    }
                </div>
                <div class="outcome" aria-busy={(!is_current).to_string()}>
                    { findings::summary(report) }
                    { findings::errors(&report.problems) }
                    { findings::notes(&report.problems) }
                    { choices::columns(&options, report) }
                    { findings::sentences(&previewed.glimpses) }
                </div>
            </div>
            <div class="actions">
                if !is_current { <progress class="grow" aria-label={t!("import-reading")} value={fraction.to_string()} /> }
                <button onclick={cancel.reform(drop)}>{ t!("common-cancel") }</button>
                <button class="primary" autofocus={bad == 0} disabled={!is_current || !report.can_go_on()} onclick={import}>{ action }</button>
            </div>
        </Dialog>
    }
}
