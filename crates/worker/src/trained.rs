//! The jobs of the Models screen.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use tagloom_doc::{Details, Document, DocumentId, Entry, Excerpt, Labels, Sentence};
use tagloom_engine::import::limits::{IMPORT_BYTES, MEGABYTE};
use tagloom_engine::messages::{Applied, Source};
use tagloom_engine::trained::jobs::{
    ApplyModel, InspectModel, ModelFile, ReadPlaces, ScoreModel, TrainModel, TryModel,
};
use tagloom_engine::trained::{self, Insight, Report, Run, Settings, TrainedModel, Trial};
use tagloom_engine::{Pack, Pipelines};

use crate::apply::Applying;
use crate::{Task, corpus, models, read_file};

/// The labelled documents are all in memory at once.
const MAX_TOKENS: u32 = 5_000_000;
/// How long the lists of features are.
const ROWS: usize = 20;

thread_local! {
    /// The model that was last asked for, since typing in the box asks again and again.
    static LAST: RefCell<Option<(String, Rc<TrainedModel>)>> = const { RefCell::new(None) };
}

async fn kept(source: &Source, key: String) -> Result<Rc<TrainedModel>> {
    // No key is ever used for another model.
    if let Some((_, model)) = LAST.with_borrow(Clone::clone).filter(|last| last.0 == key) {
        return Ok(model);
    }
    let file = tagloom_store::read_kept(source, &key).await.map_err(corpus::unreadable)?;
    let ModelFile(bytes) = file.with_context(|| t!("training-model-gone"))?;
    let model = Rc::new(TrainedModel::from_bytes(&bytes)?);
    LAST.set(Some((key, Rc::clone(&model))));
    Ok(model)
}

/// Any model may read the English word clusters or parts of speech.
async fn with_english<'a>(
    languages: impl IntoIterator<Item = &'a str>,
    task: Option<&Task>,
) -> Result<Pipelines> {
    models::load(languages.into_iter().chain(["en"]).flat_map(Pack::for_tags).copied(), task).await
}

/// The documents that have something to learn from.
struct Labelled {
    labels: Labels,
    ids: Vec<DocumentId>,
    documents: Vec<(Details, Document)>,
    /// The sentences of the others, or for a classifier the others themselves.
    left_out: usize,
}

impl Labelled {
    async fn read(source: &Source, settings: &Settings) -> Result<Self> {
        let (project, _) = corpus::outline(source).await?;
        let wanted = |entry: &Entry| match settings.layer() {
            Some(layer) => entry.tally.confirmed[layer] > 0,
            None => entry.details.class.is_some(),
        };
        let (mut tokens, mut left_out) = (0, 0);
        for (_, entry) in project.entries() {
            match wanted(entry) {
                true => tokens += entry.tally.tokens,
                false => left_out += settings.layer().map_or(1, |_| entry.tally.sentences as usize),
            }
        }
        ensure!(tokens <= MAX_TOKENS, t!("training-too-large", count = MAX_TOKENS));
        let (mut ids, mut documents) = (Vec::new(), Vec::new());
        let visited = corpus::visit(source, &project, wanted, |id, entry, document| {
            ids.push(id);
            documents.push((entry.details.clone(), document.clone()));
            Continue(())
        });
        left_out += visited.await?;
        Ok(Self { labels: Labels::clone(project.labels()), ids, documents, left_out })
    }

    fn for_the_page(&self, report: &mut Report) {
        report.abridge();
        for place in report.confusions.iter_mut().flat_map(|cell| &mut cell.places) {
            place.document = self.ids[place.document.0 as usize];
        }
    }
}

pub async fn train(request: TrainModel, task: &Task) -> Result<(Run, f64)> {
    let TrainModel { source, settings, split } = request;
    let data = Labelled::read(&source, &settings).await?;
    let languages = data.documents.iter().filter_map(|(details, _)| details.language.as_deref());
    let pipelines = with_english(languages, Some(task)).await?;
    let (start, step) = (js_sys::Date::now(), t!("training-training"));
    let mut progress = |share| task.progress(&step, Some(share));
    let (model, mut run) = trained::experiment(
        &data.documents,
        &data.labels,
        &settings,
        split,
        &pipelines,
        &mut progress,
    )?;
    let seconds = (js_sys::Date::now() - start) / 1000.0;
    run.report.iter_mut().for_each(|report| data.for_the_page(report));
    run.training.iter_mut().for_each(|(_, summary)| summary.left_out += data.left_out);
    task.set_output(&model.to_bytes())?;
    Ok((run, seconds))
}

pub fn check(task: &Task) -> Result<Settings> {
    let file = task.files.first().with_context(|| t!("training-model-gone"))?;
    let limit = IMPORT_BYTES / MEGABYTE;
    ensure!(file.size() <= IMPORT_BYTES as f64, t!("training-file-too-large", limit));
    let model = TrainedModel::from_bytes(&read_file(file)?);
    let named = |error: trained::Error| {
        anyhow::anyhow!(t!("common-named", name = file.name(), value = error))
    };
    Ok(model.map_err(named)?.settings().clone())
}

pub async fn score(ScoreModel { source, key }: ScoreModel) -> Result<Report> {
    let model = kept(&source, key).await?;
    let pipelines = with_english(model.language(), None).await?;
    let data = Labelled::read(&source, model.settings()).await?;
    let mut report = trained::score(&model, &data.documents, &data.labels, &pipelines)?;
    data.for_the_page(&mut report);
    Ok(report)
}

pub async fn inspect(request: InspectModel) -> Result<(Insight, Vec<String>)> {
    let InspectModel { source, key, depth, tag } = request;
    let (mut insight, mut tags) = (kept(&source, key).await?.insight(ROWS, depth), BTreeSet::new());
    if let Insight::Weights { features, transitions } = &mut insight {
        tags.extend(features.iter().map(|weight| weight.tag.clone()));
        for weights in [features, transitions] {
            weights.retain(|weight| tag.as_ref().is_none_or(|tag| weight.tag == *tag));
            weights.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
            weights.truncate(ROWS);
        }
    }
    Ok((insight, tags.into_iter().collect()))
}

pub async fn try_on(TryModel { source, key, text, chosen }: TryModel) -> Result<Trial> {
    let model = kept(&source, key).await?;
    let pipelines = with_english(model.language(), None).await?;
    let language = tagloom_text::language::guess(&text);
    let segmenter = models::load(Pack::for_tokens(language), None).await?.segmenter(language);
    let texts = text.split(|end| end == '\n' && model.layer().is_none());
    let document = |text: &str| {
        Document::new(text, segmenter.segment(text).into_iter().map(Sentence::new).collect())
    };
    let documents: Vec<_> = texts.filter(|text| !text.trim().is_empty()).map(document).collect();
    Ok(model.try_on(&documents, chosen, &pipelines)?)
}

pub async fn apply(ApplyModel { target, key }: ApplyModel, task: &Task) -> Result<Applied> {
    let model = kept(&target.source, key).await?;
    let mut job = Applying::open(target).await?;
    if let Some(mut classifier) = model.classifier(&mut job.labels) {
        let labels = job.labels.clone();
        let suggest = |details: &mut Details, document: &Document| {
            if details.class.and_then(|class| labels.resolve(class)).is_none() {
                details.suggested_class = Some(classifier.classify(document).0);
            }
        };
        return job.classify(suggest, task).await;
    }
    let compiled =
        model.compile(&mut job.labels, &with_english(model.language(), Some(task)).await?)?;
    job.tag(&mut compiled.tagger(None), &[compiled.layer()], task).await
}

pub async fn read_places(ReadPlaces { source, places }: ReadPlaces) -> Result<Vec<Excerpt>> {
    let (project, _) = corpus::outline(&source).await?;
    let mut excerpts = Vec::new();
    for id in places.iter().map(|place| place.document).collect::<BTreeSet<_>>() {
        if project.catalogue().get(&id).is_none_or(|entry| entry.details.binned) {
            continue;
        }
        let opened = tagloom_store::read_document(&source, id, project.labels()).await;
        let document = opened.map_err(corpus::unreadable)?.value;
        let own = places.iter().filter(|place| place.document == id);
        excerpts.extend(own.filter_map(|place| place.excerpt(&document)));
    }
    Ok(excerpts)
}
