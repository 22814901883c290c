//! The Review screen's jobs.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Result, anyhow};
use tagloom_doc::{Labels, Project};
use tagloom_engine::review::{
    self, Compare, Compared, Comparison, FindMistakes, FindPlaces, Found, Gatherer, Merge,
    Mistakes, Reason,
};
use tagloom_formats::stored::{self, Records};

use crate::{Task, corpus, import, learning};

/// The page is sent no more than this, which is far more than anyone settles one by one.
const LISTED_DIFFERENCES: usize = 5000;

pub async fn mistakes(
    FindMistakes { source, layer, dismissed, phrases_only }: FindMistakes,
    task: &Task,
) -> Result<Mistakes> {
    let (project, _) = corpus::outline(&source).await?;
    let passages = learning::confirmed(&source, &project, layer).await?;
    let dismissed = dismissed.into_iter().collect();
    if phrases_only {
        let findings =
            Vec::from_iter(review::oddest_phrase(&passages, project.labels(), &dismissed));
        return Ok(Mistakes { findings, sentences: passages.len(), late: Vec::new() });
    }
    let pipelines = learning::pipelines(passages.iter(), task).await?;
    let (labels, step) = (project.labels(), t!("review-searching"));
    let mut progress = |share| task.progress(&step, Some(share));
    let mut findings =
        review::mistakes(&passages, (labels, layer), &pipelines, &dismissed, &mut progress);
    findings.sort_by_key(|finding| finding.reason != Reason::Late);
    let mut late = BTreeMap::new();
    for when in passages.iter().filter_map(|passage| passage.confirmed) {
        labels.unknown_at(layer, when).for_each(|label| *late.entry(label).or_default() += 1);
    }
    Ok(Mistakes { findings, sentences: passages.len(), late: late.into_iter().collect() })
}

pub async fn places(FindPlaces { source, layer, label, wanted }: FindPlaces) -> Result<Found> {
    let (project, _) = corpus::outline(&source).await?;
    let mut gatherer = Gatherer::new(&wanted, project.labels(), layer, label);
    let visited = corpus::visit(
        &source,
        &project,
        |_| true,
        |id, _, document| {
            gatherer.add(id, document);
            if gatherer.is_done() { Break(()) } else { Continue(()) }
        },
    );
    visited.await?;
    Ok(gatherer.finish())
}

async fn read(
    Compare { first_files, layer }: Compare,
    task: &Task,
) -> Result<(Comparison, Labels)> {
    let mut labels = Labels::built_in();
    let (first, second) = task.files.split_at(first_files.min(task.files.len()));
    let first = import::documents(first, &mut labels, task).await?;
    let second = import::documents(second, &mut labels, task).await?;
    Ok((Comparison::new([first, second], layer), labels))
}

pub async fn compare(request: Compare, task: &Task) -> Result<Compared> {
    let (comparison, labels) = read(request, task).await?;
    let mut agreement = comparison.agreement();
    let mut hasher = DefaultHasher::new();
    (request.layer, &agreement.differences).hash(&mut hasher);
    let differences = agreement.differences.len();
    agreement.differences.truncate(LISTED_DIFFERENCES);
    Ok(Compared {
        agreement,
        differences,
        labels,
        fingerprint: format!("{:016x}", hasher.finish()),
    })
}

pub async fn merge(Merge { compare, verdicts }: Merge, task: &Task) -> Result<String> {
    let (comparison, labels) = read(compare, task).await?;
    let documents = comparison.merge(&verdicts, &labels, &t!("review-unsettled"));
    let mut project = Project::new(t!("review-merged"), Labels::built_in());
    let writes = stored::add_documents(&mut project, &Records::new(), labels, documents);
    let projects = [(tagloom_store::new_lease(), writes)];
    let stored = tagloom_store::create_all(&projects).await;
    stored.map_err(|error| anyhow!(t!("job-nothing-added", error)))?;
    Ok(projects[0].0.project.clone())
}
