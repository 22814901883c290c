//! The Export dialog. It always says what the file will hold, and never offers an empty one.

mod choices;
mod job;
mod summary;

use tagloom_doc::{Layer, built_in};
use tagloom_engine::export::{Format, Options};
use yew::prelude::*;

use self::job::use_export;
use crate::app::{App, use_app};
use crate::components::{Dialog, download};
use crate::wording::layer_name;

#[component]
pub fn ExportDialog() -> Html {
    let app = use_app();
    let options = use_state(|| {
        let state = app.state();
        let active = Some(state.editor().place().layer).filter(|it| Layer::COLUMNS.contains(it));
        let (labels, total) = (state.editor().labels(), state.editor().project().total());
        // What the built-in patterns guessed, and nobody looked at, is no training data.
        let has_relations = total.confirmed[Layer::Relation] > 0
            || state.editor().place().layer == Layer::Relation
            || labels.active(Layer::Relation).any(|(id, _)| !built_in::contains(id));
        let mut options = Options {
            layer: active.or(Some(Layer::Entity)),
            other_layers: has_relations.then_some(Layer::Relation).into_iter().collect(),
            ..Options::default()
        };
        let usual = state
            .settings
            .export_format
            .filter(|it| it.layers().iter().any(|&it| Some(it) == options.layer));
        choices::amend(&mut options, |options| options.format = usual.unwrap_or(options.format));
        options
    });
    let (answer, fraction) = use_export(&options);
    let is_project = options.format == Format::Project;
    let summary = match answer.as_deref() {
        _ if is_project => html! { <p>{ t!("export-project") }</p> },
        None => html! {
            <>
                <p class="muted">{ t!("job-exporting") }{ "…" }</p>
                <progress aria-label={t!("common-progress")} value={fraction.to_string()} />
            </>
        },
        Some(Err(error)) => html! { <p class="error">{ error.to_string() }</p> },
        Some(Ok((exported, _))) => summary::summary(&app, &options, exported),
    };
    let ready = answer.as_deref().and_then(|answer| answer.as_ref().ok());
    let ready = ready.and_then(|(exported, file)| Some((exported, file.clone()?)));
    let ready = ready.filter(|(exported, _)| exported.report.sentences > 0);
    let files = ready.as_ref().map_or(0, |(exported, _)| exported.files);
    let start = ready.as_ref().and_then(|(exported, _)| exported.start.clone());

    let extension = if files > 1 { "zip" } else { options.format.extension() };
    let (file, layer, format) = (ready.map(|(_, file)| file), options.layer, options.format);
    let save = app.on(move |app| {
        let what = layer.map_or_else(|| "text".to_owned(), layer_name);
        let name = format!("{} {what}", app.state().editor().project().name()).to_lowercase();
        file.iter().for_each(|file| download::save(&name, extension, file));
        app.close_dialog();
        app.change_settings(|settings| settings.export_format = Some(format));
        if is_project {
            app.download_project();
        }
    });
    html! {
        <Dialog title={t!("common-export")} class="transfer export">
            <div class="panes">
                <div class="choices">{ choices::choices(&app, &options) }</div>
                <div class="outcome">
                    <div class="summary" role="status">{ summary }</div>
                    if let Some(start) = start {
                        <pre class="start" role="region" aria-label={t!("common-preview")} tabindex="0">{ start }</pre>
                    } else if format == Format::Spacy && layer == Some(Layer::Entity) {
                        <p class="muted">{ t!("export-spacy-advice") }</p>
                        <pre class="start">{ spacy_commands(&app) }</pre>
                    }
                </div>
            </div>
            <div class="actions">
                if files > 1 { <span class="muted">{ t!("export-zip", count = files) }</span> }
                <button onclick={app.on(App::close_dialog)}>{ t!("common-cancel") }</button>
                <button class="primary" disabled={files == 0 && !is_project} onclick={save}>{ t!("export-download") }</button>
            </div>
        </Dialog>
    }
}

fn spacy_commands(app: &App) -> String {
    let state = app.state();
    let language = state.editor().entry().and_then(|entry| entry.details.language.as_deref());
    // `xx` is spaCy's pipeline for any language.
    let language = language.filter(|code| matches!(*code, "en" | "ja")).unwrap_or("xx");
    format!(
        "python -m spacy init config config.cfg -l {language} -p ner\n\
         python -m spacy train config.cfg -o model --paths.train train.spacy --paths.dev dev.spacy"
    )
}
