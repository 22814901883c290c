//! Correcting the language of some documents.

use std::collections::BTreeSet;

use anyhow::Result;
use tagloom_engine::messages::{Applied, SetLanguage};
use tagloom_engine::{Pack, relanguage};

use crate::apply::Applying;
use crate::{Task, models};

pub async fn set(request: SetLanguage, task: &Task) -> Result<Applied> {
    let SetLanguage { target, documents, language } = request;
    let job = Applying::open(target).await?;
    let mut wanted = BTreeSet::from_iter(documents);
    let language_of = |id: &_| job.project().catalogue().get(id)?.details.language.as_deref();
    wanted.retain(|id| language_of(id) != Some(&language));
    let languages = wanted.iter().filter_map(language_of).chain([&*language]);
    models::load(BTreeSet::from_iter(languages.filter_map(Pack::for_tokens)), Some(task)).await?;
    let pipelines = models::pipelines([&*language], task).await?;

    let (after, mut tagger) = (pipelines.segmenter(&language), pipelines.tagger(Some(&language)));
    job.rewrite(Some(&wanted), task, |details, document, _, passed| {
        let before = details.language.replace(language.clone());
        let before = pipelines.segmenter(before.as_deref().unwrap_or("en"));
        Ok(relanguage(document, [&before, &after], tagger.as_deref_mut(), passed))
    })
    .await
}
