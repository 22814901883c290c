//! The models that a project keeps: making, loading, naming, saving and deleting them.

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use tagloom_engine::trained::Run;
use tagloom_engine::trained::jobs::{CheckModel, ModelFile, ScoreModel, TrainModel};
use tagloom_formats::stored::{Keepable, Writes};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};
use yew::prelude::*;

use super::{Draft, names};
use crate::app::{App, Notice};
use crate::components::{Prompt, download};
use crate::worker::JobError;

const EXTENSION: &str = "model";
/// Wasm memory never shrinks, so the worker is ended after training on more tokens than this.
const MANY_TOKENS: usize = 200_000;

/// What is listed of a model. Its [`ModelFile`] is kept under the same key.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub run: Run,
    /// How long training and scoring took, unless it came from a file.
    pub seconds: Option<f64>,
}

impl Keepable for Card {
    const KIND: &str = "model";
}

#[derive(PartialEq)]
pub struct Kept {
    pub key: String,
    pub card: Card,
}

fn change(app: &App, change: impl FnOnce(&mut Writes)) -> bool {
    app.update(|state| state.session.models.changes += 1);
    app.change_kept(change)
}

fn put(app: &App, key: &str, card: &Card, file: &ModelFile) {
    change(app, |writes| {
        writes.keep(key, card);
        writes.keep(key, file);
    });
    open(app, key);
}

pub fn open(app: &App, key: &str) {
    app.update(|state| key.clone_into(&mut state.session.models.open));
}

/// Keeps a new model, under a name that no other has.
async fn add(app: &App, mut card: Card, file: &Blob) -> Result<(), String> {
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| t!("models-no-room"))?;
    let taken: Vec<_> = app.state().session.kept.all::<Card>().map(|it| it.1.name).collect();
    let numbered = (2..).map(|number| format!("{} ({number})", card.name));
    let free = [card.name.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name));
    card.name = free.unwrap_or_default();
    // In order of making, and never used twice.
    let key = format!("{:015}-{}", js_sys::Date::now() as u64, tagloom_store::nonce());
    put(app, &key, &card, &ModelFile(Uint8Array::new(&buffer).to_vec()));
    Ok(())
}

pub fn train(app: &App, Draft { settings, split }: Draft) {
    app.spawn(async move |app| {
        let source = app.update(|state| {
            state.session.models.error = None;
            state.session.source()
        });
        match app
            .run_task(&t!("training-training"), TrainModel { source, settings, split }, &[])
            .await
        {
            Ok(((run, seconds), file)) => {
                if run.training.is_some_and(|(_, summary)| summary.tokens > MANY_TOKENS) {
                    app.jobs().stop(&JobError::Cancelled);
                }
                let card = Card { name: names::model(&run.settings), run, seconds: Some(seconds) };
                add(app, card, &file.ok_or_else(|| t!("models-no-room"))?).await?;
            }
            Err(JobError::Failed(why)) => {
                app.update(|state| state.session.models.error = Some(why))
            }
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

pub fn load(app: &App, files: Vec<File>) {
    app.spawn(async move |app| {
        for file in files {
            let posted = std::slice::from_ref(&file);
            let settings = match app.run_task(&t!("models-loading"), CheckModel, posted).await {
                Ok((settings, _)) => settings,
                Err(JobError::Cancelled) => break,
                Err(error) => return Err(error.to_string()),
            };
            let name = file.name().trim_end_matches(&format!(".{EXTENSION}")).to_owned();
            let run = Run { settings, training: None, report: None, folds: Vec::new() };
            add(app, Card { name, run, seconds: None }, &file).await?;
        }
        Ok(())
    });
}

pub fn score(app: &App, Kept { key, card }: &Kept) {
    let (key, mut card) = (key.clone(), card.clone());
    app.spawn(async move |app| {
        let request = ScoreModel { source: app.state().session.source(), key: key.clone() };
        match app.run_task(&t!("models-scoring"), request, &[]).await {
            Ok((report, _)) => {
                card.run.report = Some(report);
                change(app, |writes| writes.keep(&key, &card));
            }
            Err(error) => app.report_job(&error),
        }
        Ok(())
    });
}

pub fn rename(app: &App, Kept { key, card }: &Kept) {
    let (renaming, key, old) = (app.clone(), key.clone(), card.clone());
    let on_submit = Callback::from(move |name: String| {
        let card = Card { name: name.trim().to_owned(), ..old.clone() };
        if card.name.is_empty() {
            return Err(t!("models-no-name"));
        }
        change(&renaming, |writes| writes.keep(&key, &card));
        Ok(())
    });
    app.open_dialog(html! {
        <Prompt title={t!("models-rename")} field={t!("common-name")} action={t!("common-rename")} initial={card.name.clone()} {on_submit} />
    });
}

async fn read(app: &App, key: &str) -> Result<ModelFile, String> {
    let source = app.state().session.source();
    let file = tagloom_store::read_kept(&source, key).await.map_err(|error| error.to_string())?;
    file.ok_or_else(|| t!("training-model-gone"))
}

pub fn save(app: &App, Kept { key, card }: &Kept) {
    let (key, name) = (key.clone(), card.name.clone());
    app.spawn(async move |app| {
        let bytes = Uint8Array::from(&read(app, &key).await?.0[..]);
        let file = Blob::new_with_u8_array_sequence(&Array::of1(&bytes));
        download::save(&name, EXTENSION, &file.map_err(|_| t!("models-no-room"))?);
        Ok(())
    });
}

pub fn delete(app: &App, Kept { key, card }: &Kept) {
    let (key, card) = (key.clone(), card.clone());
    app.spawn(async move |app| {
        // One that cannot be read can still be deleted.
        let file = read(app, &key).await.ok();
        let is_gone = change(app, |writes| {
            writes.discard::<Card>(&key);
            writes.discard::<ModelFile>(&key);
        });
        if is_gone {
            let text = t!("models-deleted", name = card.name);
            let undo = file.map(|file| app.on(move |app| put(app, &key, &card, &file)));
            let action = undo.map(|undo| (t!("common-undo"), undo));
            app.notify(Notice { text, is_error: false, action });
        }
        Ok(())
    });
}
