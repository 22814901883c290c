//! Bringing text and files into the open project.

use js_sys::{Array, JsString, Reflect};
use tagloom_engine::import::{Format, Options};
use tagloom_engine::messages::Import;
use tagloom_formats::stored::archive;
use wasm_bindgen::JsCast;
use web_sys::{File, HtmlTextAreaElement};
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::dom;
use crate::route::Route;
use crate::wording::counted;
use crate::worker::JobError;

/// A pasted text is named after its first words.
const NAME_CHARS: usize = 48;
/// Wasm memory never shrinks, so the worker is ended after an import larger than this.
const LARGE_IMPORT_BYTES: f64 = 2e6;

/// Imports the files that are dropped anywhere on the page. The browser would leave it to show them.
#[hook]
pub fn use_file_drops() {
    let app = use_app();
    let carries_files = |event: &DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    dom::use_window_event(
        "dragover",
        Callback::from(move |event: DragEvent| {
            if carries_files(&event) {
                event.prevent_default();
            }
        }),
    );
    dom::use_window_event(
        "drop",
        app.on_event(move |app, event: DragEvent| {
            if let Some(list) = event
                .data_transfer()
                .and_then(|data| data.files())
                .filter(|_| carries_files(&event))
            {
                event.prevent_default();
                files(app, (0..list.length()).filter_map(|index| list.get(index)).collect());
            }
        }),
    );
}

pub fn pasted(app: &App, text_box: &HtmlTextAreaElement) {
    // As a JavaScript string, so that a huge paste is never copied into the page's own memory.
    let value: JsString =
        Reflect::get(text_box, &"value".into()).unwrap_or_default().unchecked_into();
    let start = String::from(value.trim_start().slice(0, 4 * NAME_CHARS as u32));
    let Some(line) = start.lines().next() else {
        return app.report("There is no text to analyse. Paste or type some, or try a sample.");
    };
    let mut name = String::new();
    for word in line.split_whitespace() {
        if !name.is_empty() && name.chars().count() + word.chars().count() > NAME_CHARS {
            name.push('…');
            break;
        }
        name.extend(
            (!name.is_empty()).then_some(' ').into_iter().chain(word.chars().take(NAME_CHARS)),
        );
    }
    text(app, &name, &value);
}

pub fn text(app: &App, name: &str, text: &JsString) {
    let mut options = Options::default();
    options.read.format = Some(Format::Text);
    match File::new_with_str_sequence(&Array::of1(text), name) {
        Ok(file) => run(app, vec![file], options),
        Err(_) => app.report("The browser had no room for that text."),
    }
}

pub fn files(app: &App, files: Vec<File>) {
    let is_backup =
        |file: &File| file.name().to_lowercase().ends_with(&format!(".{}", archive::EXTENSION));
    match &files[..] {
        [] => {}
        [file] if is_backup(file) => app.restore(file.clone()),
        _ => run(app, files, Options::default()),
    }
}

fn run(app: &App, files: Vec<File>, options: Options) {
    app.spawn(async move |app| {
        app.finish_saving().await;
        if app.state().task.is_some() {
            return Ok(());
        }
        app.update(|state| state.notice = None);
        let source = app.state().session.source();
        let answer = app.run_task("Reading", Import { source, options }, &files).await;
        if files.iter().map(|file| file.size()).sum::<f64>() > LARGE_IMPORT_BYTES {
            app.jobs().stop(&JobError::Cancelled);
        }
        match answer {
            Ok((imported, _)) => {
                let added = app.adopt_import(imported.stored).await?;
                app.go(Route::Annotate);
                if added > 1 {
                    app.inform(format!("Added {}.", counted(added, "document")));
                }
            }
            Err(error) => {
                app.report_job(&error);
                // It may have committed in the moment before it was stopped.
                app.follow_storage();
            }
        }
        Ok(())
    });
}
