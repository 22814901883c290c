//! Suggesting over a whole project, all or nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail};
use tagloom_doc::{Changes, Details, Document, DocumentId, Edit, Labels, Layer, Project, Sentence};
use tagloom_engine::messages::{Applied, Lease, TakeBack, Target};
use tagloom_engine::{Tagger, suggestions};
use tagloom_formats::stored::{self, Writes};

use crate::{Task, corpus, read_file};

/// The records that take a job back are all in memory at once, so past this there are none.
const UNDO_BYTES: usize = 128 << 20;

/// A project that is about to get suggestions.
pub struct Applying {
    target: Target,
    before: Project,
    /// The project's labels. Add to them those that the suggestions will use.
    pub labels: Labels,
}

impl Applying {
    pub async fn open(target: Target) -> Result<Self> {
        let (before, _) = corpus::outline(&target.source).await?;
        Ok(Self { labels: Labels::clone(before.labels()), target, before })
    }

    pub fn project(&self) -> &Project {
        &self.before
    }

    /// Has a tagger suggest some layers wherever no person has worked.
    pub async fn tag(
        self,
        tagger: &mut dyn Tagger,
        layers: &[Layer],
        task: &Task,
    ) -> Result<Applied> {
        self.rewrite(None, task, |_, document, labels, passed| {
            let changed = suggestions(tagger, layers, document, labels, passed).into_iter();
            if let Some(why) = tagger.failure() {
                bail!(why.to_owned());
            }
            Ok(changed.map(|(index, sentence)| (index..index + 1, vec![sentence])).collect())
        })
        .await
    }

    /// Lets a classifier change each document's details.
    pub async fn classify(
        self,
        mut classify: impl FnMut(&mut Details, &Document),
        task: &Task,
    ) -> Result<Applied> {
        self.rewrite(None, task, |details, document, _, passed| {
            classify(details, document);
            document.sentences().iter().for_each(|sentence| passed(sentence));
            Ok(Vec::new())
        })
        .await
    }

    /// Lets `suggest` change the details and replace the sentences of all documents, or `only` some.
    pub async fn rewrite(
        self,
        only: Option<&BTreeSet<DocumentId>>,
        task: &Task,
        mut suggest: impl FnMut(
            &mut Details,
            &Document,
            &Labels,
            &mut dyn FnMut(&Sentence),
        ) -> Result<Vec<(Range<usize>, Vec<Sentence>)>>,
    ) -> Result<Applied> {
        let Self { target: Target { source, last_spans }, before, labels } = self;
        let last_spans = BTreeMap::from_iter(last_spans);
        let mut after = before.clone();
        after.admit(labels.clone(), []);
        let (mut writes, mut undo) = (source.unsaved.clone(), Writes::default());
        let (mut outline, mut sentences, mut undo_bytes) = (Changes::default(), 0, 0);
        let (mut outcome, step) = (Ok(()), t!("job-applying"));
        let is_wanted = |id| only.is_none_or(|only| only.contains(&id));
        let wanted = before.entries().filter(|&(id, _)| is_wanted(id));
        let (mut tokens, total) = (0, wanted.map(|(_, entry)| entry.tally.tokens).sum::<u32>());
        let mut passed = |sentence: &Sentence| {
            tokens += sentence.tokens().len();
            task.progress(&step, Some((tokens as f32 / total as f32).min(1.0)));
        };
        let visited = corpus::visit_where(
            &source,
            &before,
            |id, _| is_wanted(id),
            |id, entry, document| {
                let mut details = entry.details.clone();
                let changed = match suggest(&mut details, document, &labels, &mut passed) {
                    Ok(changed) => changed,
                    Err(error) => {
                        outcome = Err(error);
                        return Break(());
                    }
                };
                sentences += changed.len();
                let splices = document.rewrite_parts(changed).into_iter();
                let mut edits: Vec<_> = splices.map(|splice| Edit::Splice(id, splice)).collect();
                edits.extend((details != entry.details).then_some(Edit::SetDetails(id, details)));

                let mut copy = document.clone();
                last_spans.get(&id).into_iter().for_each(|&last| copy.reserve_spans(last));
                after.load(id, copy);
                after.apply(edits);
                let mut changes = after.take_changes();
                // A page of the catalogue is written once, and not for each of its documents.
                // Not by `append`, which builds the whole set anew.
                outline.entries.extend(std::mem::take(&mut changes.entries));
                writes.extend(stored::write_changes(&after, &changes));
                after.unload_unless(|_| false);
                if undo_bytes <= UNDO_BYTES {
                    let old = stored::write_sentences(&changes, |_| Some(document));
                    undo_bytes += old.records().map(|(_, bytes)| bytes.len()).sum::<usize>();
                    undo.extend(old);
                }
                Continue(())
            },
        );
        visited.await?;
        outcome?;
        let documents = outline.entries.len();
        if documents == 0 {
            return Ok(Applied::default());
        }

        task.progress(&t!("job-saving"), None);
        undo.extend(stored::write_changes(&before, &outline));
        writes.extend(stored::write_changes(&after, &Changes { head: true, ..outline }));
        if undo_bytes <= UNDO_BYTES {
            task.set_output(&undo.to_bytes())?;
        }
        Ok(Applied { stored: Some(commit(&source.lease, writes).await?), sentences, documents })
    }
}

pub async fn take_back(TakeBack(Target { source, .. }): TakeBack, task: &Task) -> Result<Applied> {
    let file = task.files.first().with_context(|| t!("job-no-file"))?;
    let mut writes = source.unsaved;
    writes.extend(Writes::from_bytes(&read_file(file)?)?);
    Ok(Applied { stored: Some(commit(&source.lease, writes).await?), ..Applied::default() })
}

async fn commit(lease: &Lease, writes: Writes) -> Result<Result<String, Writes>> {
    let stored = corpus::commit(lease, writes).await;
    stored.map_err(|error| anyhow!(t!("job-nothing-changed", error)))
}
