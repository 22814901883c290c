//! Bringing text and files into the open project.

mod choices;
mod dialog;
mod findings;
mod folders;

use std::rc::Rc;

use js_sys::{Array, JsString, Reflect};
use tagloom_engine::import::{Choice, Format, Options};
use tagloom_engine::messages::{Import, Preview, Previewed};
use tagloom_formats::stored::archive;
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlTextAreaElement};
use yew::prelude::*;

use self::dialog::ImportDialog;
use crate::app::{App, Notice, use_app};
use crate::components::{FilePicker, dom};
use crate::route::Route;

use crate::worker::JobError;

/// A pasted text is named after its first words.
const NAME_CHARS: usize = 48;
/// Wasm memory never shrinks, so the worker is ended after an import larger than this.
const LARGE_IMPORT_BYTES: f64 = 2e6;

/// In UTF-16 units.
const LONG_PASTE_UNITS: u32 = 50_000;

// `web-sys` would copy the text of a paste into a `String`.
#[wasm_bindgen]
extern "C" {
    type Paste;
    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    fn clipboard(this: &Paste) -> Clipboard;

    type Clipboard;
    #[wasm_bindgen(method, catch, js_name = getData)]
    fn text(this: &Clipboard, kind: &str) -> Result<JsString, JsValue>;
}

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
            if let Some(data) = event.data_transfer().filter(|_| carries_files(&event)) {
                event.prevent_default();
                let dropped = folders::dropped(&data);
                app.spawn(async move |app| {
                    files(app, dropped.await?);
                    Ok(())
                });
            }
        }),
    );
}

/// The buttons that choose files and a folder.
pub fn pickers(app: &App, files_name: String, folder_name: String) -> Html {
    let pick = app.on_event(|app: &App, chosen: Vec<File>| {
        files(app, chosen.into_iter().map(folders::with_relative_path).collect());
    });
    html! {
        <>
            <FilePicker on_pick={pick.clone()}>{ files_name }</FilePicker>
            <FilePicker on_pick={pick} folder=true>{ folder_name }</FilePicker>
        </>
    }
}

pub fn pasted(app: &App, text_box: &HtmlTextAreaElement) {
    unnamed_text(app, &value_of(text_box));
}

/// Imports a very long paste at once. The browser would take seconds to lay it out in the box.
pub fn long_paste(app: &App, event: &Event) {
    let text_box: HtmlTextAreaElement = event.target_unchecked_into();
    let Ok(paste) = event.unchecked_ref::<Paste>().clipboard().text("text/plain") else { return };
    if paste.length() > LONG_PASTE_UNITS {
        event.prevent_default();
        let edge = |at: Result<Option<u32>, _>| at.ok().flatten().unwrap_or(0);
        let typed = value_of(&text_box);
        let before = typed.slice(0, edge(text_box.selection_start()));
        let after = typed.slice(edge(text_box.selection_end()), typed.length());
        unnamed_text(app, &before.concat(&paste).concat(&after));
    }
}

/// As a JavaScript string, so that it is never copied into the page's own memory.
fn value_of(text_box: &HtmlTextAreaElement) -> JsString {
    Reflect::get(text_box, &"value".into()).unwrap_or_default().unchecked_into()
}

fn unnamed_text(app: &App, value: &JsString) {
    let start = String::from(value.trim_start().slice(0, 4 * NAME_CHARS as u32));
    let Some(line) = start.lines().next() else {
        return app.report(t!("import-no-text"));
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
    text(app, &name, value);
}

pub fn text(app: &App, name: &str, text: &JsString) {
    let mut options = Options::default();
    options.read.format = Some(Format::Text);
    match File::new_with_str_sequence(&Array::of1(text), name) {
        Ok(file) => run(app, vec![file], options, true, None),
        Err(_) => app.report(t!("import-no-room")),
    }
}

fn files(app: &App, files: Vec<File>) {
    let is_backup =
        |file: &File| file.name().to_lowercase().ends_with(&format!(".{}", archive::EXTENSION));
    match &files[..] {
        [] => {}
        [file] if is_backup(file) => app.restore(file.clone()),
        _ if app.state().task.is_some() => {}
        _ => app.spawn(async move |app| {
            app.close_dialog();
            app.update(|state| state.notice = None);
            match app
                .run_task(&t!("import-reading"), preview(app, Options::default()), &files)
                .await
            {
                Ok((previewed, _)) => offer(app, files, previewed),
                Err(error) => {
                    app.report_or_retry(&error, move |app| self::files(app, files.clone()))
                }
            }
            Ok(())
        }),
    }
}

fn are_large(files: &[File]) -> bool {
    files.iter().map(|file| file.size()).sum::<f64>() > LARGE_IMPORT_BYTES
}

fn preview(app: &App, options: Options) -> Preview {
    Preview { labels: (**app.state().editor().project().labels()).clone(), options }
}

/// Plain text goes straight in, and what is no data at all gets a message. The rest gets a preview.
fn offer(app: &App, files: Vec<File>, previewed: Previewed) {
    let report = &previewed.report;
    let is_plain =
        |file: &File| file.name().to_lowercase().ends_with(".txt") && !file.name().contains('/');
    if files.iter().all(is_plain)
        && report.taken.iter().all(|taken| taken.format == Format::Text)
        && report.problems == Default::default()
    {
        return run(app, files, Options::default(), true, Some(previewed.ticket));
    }
    let refusal = match &report.problems.errors[..] {
        [only] if report.documents == 0 && only.line.is_none() => Some(only.clone()),
        _ => None,
    };
    let (files, first) = (Rc::<[File]>::from(files), Rc::new(previewed));
    let open = app.on(move |app| {
        app.open_dialog(
            html! { <ImportDialog files={Rc::clone(&files)} first={Rc::clone(&first)} /> },
        );
    });
    match refusal
        .filter(|it| matches!(it.choice, None | Some(Choice::Encoding | Choice::DocumentPer)))
    {
        Some(problem) => app.notify(Notice {
            text: problem.to_string(),
            is_error: true,
            action: problem.choice.map(|_| (t!("import-choose-reading"), open)),
        }),
        None => open.emit(()),
    }
}

fn run(app: &App, files: Vec<File>, options: Options, suggest: bool, ticket: Option<u32>) {
    app.spawn(async move |app| {
        app.finish_saving().await;
        if app.state().task.is_some() {
            return Ok(());
        }
        app.update(|state| state.notice = None);
        let source = app.state().session.source();
        let answer = app
            .run_task(
                &t!("import-reading"),
                Import { source, options: options.clone(), suggest, ticket },
                &files,
            )
            .await;
        if are_large(&files) {
            app.jobs().stop(&JobError::Cancelled);
        }
        match answer {
            Ok((imported, _)) => {
                let added = app.adopt_import(imported.stored).await?;
                app.go(Route::Annotate);
                match (added, imported.report.problems.bad) {
                    (1, 0) => {}
                    (count, 0) => app.inform(t!("import-added", count)),
                    (added, count) => {
                        let documents = t!("common-documents", count = added);
                        app.inform(t!("import-added-without", documents, count));
                    }
                }
            }
            Err(error) => {
                app.report_or_retry(&error, move |app| {
                    run(app, files.clone(), options.clone(), suggest, None);
                });
                app.catch_up().await?;
            }
        }
        Ok(())
    });
}
