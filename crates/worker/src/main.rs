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
use tagloom_engine::Pack;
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
        let task =
            Task { id: message.get(0), files, output: Cell::default(), told: Cell::new(0.0) };
        wasm_bindgen_futures::spawn_local(task.run(message.get(1)));
    })
    .forget();
    post(&JsValue::NULL, &Reply::Ready, &[]);
}

/// One job's link to the page.
struct Task {
    id: JsValue,
    files: Vec<File>,
    /// The file that the job made.
    output: Cell<Option<Blob>>,
    /// When the page was last told of progress.
    told: Cell<f64>,
}

impl Task {
    async fn run(self, job: JsValue) {
        match self.answer(job).await {
            Ok(answer) => post(&self.id, &Reply::Done, &[answer, self.output.take().into()]),
            Err(error) if error.is::<packs::NotDownloaded>() => {
                post(&self.id, &Reply::NotDownloaded(error.to_string()), &[]);
            }
            Err(error) => post(&self.id, &Reply::Failed(error.to_string()), &[]),
        }
    }

    async fn answer(&self, job: JsValue) -> Result<JsValue> {
        /// Each arm is held to the type of answer that the page expects of its job.
        macro_rules! dispatch {
            ($($name:ident($request:pat) => $work:expr,)*) => {
                match serde_wasm_bindgen::from_value(job).map_err(|error| anyhow!("{error}"))? {
                    $(Job::$name(request) => answer(request, async |$request| $work).await,)*
                }
            };
        }
        dispatch! {
            LoadModels(_) => models::load([Pack::English], None).await.map(drop),
            Preview(request) => import::preview(request, self).await,
            Import(request) => import::run(request, self).await,
            SetLanguage(request) => language::set(request, self).await,
            TakeBack(request) => apply::take_back(request, self).await,
            Export(request) => corpus::export(request, self).await,
            CountWords(request) => corpus::count_words(request).await,
            Search(request) => corpus::search(request).await,
            Explore(request) => explore::ask(request, self).await,
            ExploreFile(request) => explore::file(request, self).await,
            LookUp(request) => explore::look_up(request).await,
            MakeScratch(request) => rules::scratch(request, self).await,
            TryRule(request) => rules::trial(request).await,
            ExportMatches(request) => rules::export(request, self).await,
            ApplyRule(request) => rules::apply(request, self).await,
            ReadWords(_) => rules::read_words(self),
            BackUp(request) => backup::back_up(request, self).await,
            Restore(_) => backup::restore(self).await,
            TrainModel(request) => trained::train(request, self).await,
            CheckModel(_) => trained::check(self),
            ScoreModel(request) => trained::score(request).await,
            InspectModel(request) => trained::inspect(request).await,
            TryModel(request) => trained::try_on(request).await,
            ApplyModel(request) => trained::apply(request, self).await,
            ReadPlaces(request) => trained::read_places(request).await,
            Consult(request) => learning::consult(request, self).await,
            FindMistakes(request) => review::mistakes(request, self).await,
            FindPlaces(request) => review::places(request).await,
            Compare(request) => review::compare(request, self).await,
            Merge(request) => review::merge(request, self).await,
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

    fn set_output(&self, bytes: &[u8]) -> Result<()> {
        let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
        self.output.set(Some(file.map_err(|_| anyhow!(t!("job-no-room")))?));
        Ok(())
    }
}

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
