//! The built-in pipelines, loaded as languages need them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::Result;
use futures_channel::oneshot;
use tagloom_engine::{Pack, Pipelines};

use crate::{Task, packs};

thread_local! {
    static LOADED: RefCell<Pipelines> = RefCell::default();
    /// The packs that are on their way, each with the jobs that wait for it.
    static COMING: RefCell<BTreeMap<Pack, Vec<oneshot::Sender<()>>>> = RefCell::default();
}

/// Pipelines with the built-in tagger of each of these languages that has one.
pub async fn pipelines<'a>(
    languages: impl IntoIterator<Item = &'a str>,
    task: &Task,
) -> Result<Pipelines> {
    load(languages.into_iter().flat_map(Pack::for_tags).copied(), Some(task)).await
}

pub async fn load(
    wanted: impl IntoIterator<Item = Pack>,
    task: Option<&Task>,
) -> Result<Pipelines> {
    for pack in wanted {
        // If another job's download fails, this one tries for itself.
        while !LOADED.with_borrow(|loaded| loaded.has(pack)) {
            if let Some(turn) = wait_or_claim(pack) {
                task.inspect(|task| {
                    task.progress(&t!("language-loading", title = pack.title()), None)
                });
                let _ = turn.await;
                continue;
            }
            let read = |bytes: &[u8]| LOADED.with_borrow_mut(|loaded| loaded.load(pack, bytes));
            let loaded = packs::load(pack.path(), &pack.title(), task, read).await;
            COMING.with_borrow_mut(|coming| coming.remove(&pack));
            loaded?;
        }
    }
    Ok(LOADED.with_borrow(Clone::clone))
}

/// What ends when the job that is fetching a pack has done. If there is none, that is now the caller.
fn wait_or_claim(pack: Pack) -> Option<oneshot::Receiver<()>> {
    COMING.with_borrow_mut(|coming| {
        let is_coming = coming.contains_key(&pack);
        let (ended, turn) = oneshot::channel();
        coming.entry(pack).or_default().push(ended);
        is_coming.then_some(turn)
    })
}
