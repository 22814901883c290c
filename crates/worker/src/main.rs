//! The Web Worker: everything whose cost grows with the text runs here, off the page's thread.
//!
//! See [`tagloom_engine::messages`] for what it is told and what it answers.

#[macro_use]
extern crate tagloom_i18n;

mod apply;
mod backup;
mod corpus;
mod explore;
mod import;
mod language;
mod learning;
mod models;
mod packs;
mod review;
mod rules;
mod trained;

use std::cell::Cell;

use anyhow::{Result, anyhow};
use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use tagloom_engine::messages::{Job, Progress, Reply, Request};
use tagloom_i18n::Language;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, DedicatedWorkerGlobalScope, File, FileReaderSync, MessageEvent};

/// The page redraws for each report of progress, so they come no closer than this.
const PROGRESS_MS: f64 = 150.0;

fn main() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    EventListener::new(&scope(), "message", |event| {
        let message = Array::from(&event.unchecked_ref::<MessageEvent>().data());
        let language = message.get(3).as_string().and_then(|tag| Language::from_tag(&tag));
        language.unwrap_or_default().choose();
        let files = Array::from(&message.get(2)).iter().map(JsCast::unchecked_into).collect();
        let task = Task { id: message.get(0), files, output: None, told: Cell::new(0.0) };
        wasm_bindgen_futures::spawn_local(task.run(message.get(1)));
    })
    .forget();
    post(&JsValue::NULL, &Reply::Ready(tagloom_store::BUILD.to_owned()), &[]);
}

/// One job's link to the page.
struct Task {
    id: JsValue,
    files: Vec<File>,
    /// The file that the job made.
    output: Option<Blob>,
    /// When the page was last told of progress.
    told: Cell<f64>,
}

impl Task {
    async fn run(mut self, job: JsValue) {
        match self.answer(job).await {
            Ok(answer) => post(&self.id, &Reply::Done, &[answer, self.output.into()]),
            Err(error) if error.is::<packs::NotDownloaded>() => {
                post(&self.id, &Reply::NotDownloaded(error.to_string()), &[]);
            }
            Err(error) => post(&self.id, &Reply::Failed(error.to_string()), &[]),
        }
    }

    async fn answer(&mut self, job: JsValue) -> Result<JsValue> {
        match serde_wasm_bindgen::from_value(job).map_err(|error| anyhow!("{error}"))? {
            Job::LoadModels(request) => {
                answer(request, async |_| models::english().await.map(drop)).await
            }
            Job::Preview(request) => {
                answer(request, async |request| import::preview(request, self).await).await
            }
            Job::Import(request) => {
                answer(request, async |request| import::run(request, self).await).await
            }
            Job::SetLanguage(request) => {
                answer(request, async |request| language::set(request, self).await).await
            }
            Job::Export(request) => {
                answer(request, async |request| corpus::export(request, self).await).await
            }
            Job::CountWords(request) => answer(request, corpus::count_words).await,
            Job::Explore(request) => {
                answer(request, async |request| explore::ask(request, self).await).await
            }
            Job::ExploreFile(request) => {
                answer(request, async |request| explore::file(request, self).await).await
            }
            Job::LookUp(request) => answer(request, explore::look_up).await,
            Job::Search(request) => answer(request, corpus::search).await,
            Job::MakeScratch(request) => {
                answer(request, async |it| rules::scratch(it, self).await).await
            }
            Job::TryRule(request) => answer(request, rules::trial).await,
            Job::ExportMatches(request) => {
                answer(request, async |it| rules::export(it, self).await).await
            }
            Job::ApplyRule(request) => {
                answer(request, async |it| rules::apply(it, self).await).await
            }
            Job::ReadWords(request) => answer(request, async |_| rules::read_words(self)).await,
            Job::BackUp(request) => {
                answer(request, async |request| backup::back_up(request, self).await).await
            }
            Job::TrainModel(request) => {
                answer(request, async |it| trained::train(it, self).await).await
            }
            Job::CheckModel(request) => answer(request, async |_| trained::check(self)).await,
            Job::ScoreModel(request) => answer(request, trained::score).await,
            Job::InspectModel(request) => answer(request, trained::inspect).await,
            Job::TryModel(request) => answer(request, trained::try_on).await,
            Job::ApplyModel(request) => {
                answer(request, async |it| trained::apply(it, self).await).await
            }
            Job::ReadPlaces(request) => answer(request, trained::read_places).await,
            Job::Consult(request) => {
                answer(request, async |it| learning::consult(it, self).await).await
            }
            Job::FindMistakes(request) => {
                answer(request, async |it| review::mistakes(it, self).await).await
            }
            Job::FindPlaces(request) => answer(request, review::places).await,
            Job::Compare(request) => {
                answer(request, async |it| review::compare(it, self).await).await
            }
            Job::Merge(request) => answer(request, async |it| review::merge(it, self).await).await,
            Job::Restore(request) => answer(request, async |_| backup::restore(self).await).await,
        }
    }

    fn progress(&self, step: &str, fraction: Option<f32>) {
        let now = js_sys::Date::now();
        if fraction.is_some() && now - self.told.get() < PROGRESS_MS {
            return;
        }
        self.told.set(now);
        post(&self.id, &Reply::Progress(Progress { step: step.to_owned(), fraction }), &[]);
    }

    fn set_output(&mut self, bytes: &[u8]) -> Result<()> {
        let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
        self.output = Some(file.map_err(|_| anyhow!(t!("job-no-room")))?);
        Ok(())
    }
}

/// Holds each job to the type of answer that the page expects of it.
async fn answer<R: Request>(
    request: R,
    run: impl AsyncFnOnce(R) -> Result<R::Answer>,
) -> Result<JsValue> {
    serde_wasm_bindgen::to_value(&run(request).await?).map_err(|error| anyhow!("{error}"))
}

fn read_file(file: &File) -> Result<Vec<u8>> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let buffer = buffer.map_err(|_| anyhow!(t!("job-file-unreadable", name = file.name())))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(id: &JsValue, reply: &Reply, rest: &[JsValue]) {
    let reply = serde_wasm_bindgen::to_value(reply).expect("a reply always serialises");
    let message: Array = [id, &reply].into_iter().chain(rest).collect();
    scope().post_message(&message).expect("a reply can always be cloned");
}
