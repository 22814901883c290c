//! The corpus index, which lasts from job to job and follows edits, and WordNet.

use std::cell::RefCell;

use anyhow::Result;
use futures_channel::oneshot;
use tagloom_doc::{Labels, Project};
use tagloom_engine::messages::{Explore, ExploreFile, Explored, LookUp, Source};
use tagloom_explore::{Answer, Filter, Index, Refusal};
use tagloom_formats::stored::Stale;
use tagloom_wordnet::{Lemmatiser, Piece, PieceId, Reading, WordNet};

use crate::corpus::{outline, unreadable, visit};
use crate::{Task, packs};

/// More changed blocks than this are sooner read with their documents than one by one.
const MAX_BLOCKS: usize = 64;

thread_local! {
    /// Where the index will come from when the last job to ask for it has done.
    static NEXT: RefCell<Option<oneshot::Receiver<Index>>> = const { RefCell::new(None) };
    static WORDNET: RefCell<WordNet> = RefCell::default();
}

pub async fn ask(request: Explore, task: &Task) -> Result<Result<Answer, Refusal>> {
    let Explore { corpus, question, page } = request;
    with_index(corpus, task, |index, filter| index.answer(filter, &question, &page)).await
}

pub async fn file(request: ExploreFile, task: &Task) -> Result<Result<(), Refusal>> {
    let ExploreFile { corpus, file } = request;
    match with_index(corpus, task, |index, filter| index.file(filter, &file)).await? {
        Ok(bytes) => task.set_output(&bytes).map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

/// Jobs take turns in the order that they came, since each is told only what changed since the one
/// before. One that fails to follow the changes hands nothing on, and the next starts afresh.
async fn with_index<T>(
    Explored { source, stale, filter }: Explored,
    task: &Task,
    work: impl FnOnce(&mut Index, &Filter) -> T,
) -> Result<T> {
    let (hand_on, next) = oneshot::channel();
    let kept = match NEXT.replace(Some(next)) {
        Some(turn) => turn.await.ok().filter(|_| !stale.everything),
        None => None,
    };
    let is_behind = kept.is_none() || stale.outline;
    let mut index = kept.unwrap_or_default();
    if is_behind {
        follow(&mut index, &source, stale, task).await?;
    }
    let mut fetched = Ok(());
    if index.needs_lemmatiser(&filter) {
        let lemmas = piece(PieceId::Lemmas, Some(task)).await;
        fetched = lemmas.map(|lemmas| index.set_lemmatiser(Lemmatiser::new(lemmas)));
    }
    let result = fetched.map(|()| work(&mut index, &filter));
    let _ = hand_on.send(index);
    result
}

async fn follow(index: &mut Index, source: &Source, stale: Stale, task: &Task) -> Result<()> {
    let (project, _) = outline(source).await?;
    index.follow(&project);
    stale.documents.iter().for_each(|&id| index.remove(id));
    for &block in &stale.blocks {
        let mut sentences = None;
        if let Some(text) = index.text(block.document).filter(|_| stale.blocks.len() <= MAX_BLOCKS)
        {
            let records = tagloom_store::read(source, &block.keys()).await.map_err(unreadable)?;
            sentences = block.read(&records, text, project.labels());
        }
        match sentences {
            Some(sentences) => index.replace(block.document, block.stretch(), &sentences),
            None => index.remove(block.document),
        }
    }
    add_missing(index, source, &project, task).await
}

/// Reads the documents that the index lacks, those that lie together in one go.
async fn add_missing(
    index: &mut Index,
    source: &Source,
    project: &Project,
    task: &Task,
) -> Result<()> {
    let entries: Vec<_> = project.entries().collect();
    let runs = entries.split(|&(id, _)| index.text(id).is_some());
    let runs: Vec<_> = runs.filter(|run| !run.is_empty()).collect();
    let total: u32 = runs.iter().copied().flatten().map(|(_, entry)| entry.tally.tokens).sum();
    let (step, mut done) = (t!("explore-indexing"), 0);
    for run in runs {
        let labels = Labels::clone(project.labels());
        let mut part = Project::new(String::new(), labels.clone());
        part.admit(labels, run.iter().map(|&(id, entry)| (id, entry.clone())));
        let visited = visit(
            source,
            &part,
            |_| true,
            |id, entry, document| {
                index.insert(id, &entry.details, document);
                done += entry.tally.tokens;
                task.progress(&step, Some(done as f32 / total as f32));
                std::ops::ControlFlow::Continue(())
            },
        );
        visited.await?;
    }
    Ok(())
}

async fn piece(id: PieceId, task: Option<&Task>) -> Result<Piece> {
    packs::load(&format!("packs/wordnet/{id}.pack"), "WordNet", task, Piece::from_pack).await
}

pub async fn look_up(LookUp { word }: LookUp) -> Result<Vec<Reading>> {
    loop {
        match WORDNET.with_borrow(|wordnet| wordnet.look_up(&word)) {
            Ok(readings) => return Ok(readings),
            Err(missing) => {
                let piece = piece(missing, None).await?;
                WORDNET.with_borrow_mut(|wordnet| wordnet.add(missing, piece));
            }
        }
    }
}
