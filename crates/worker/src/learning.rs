//! Holds each layer's live model, and keeps it in step with the open project.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use anyhow::Result;
use tagloom_doc::{Layer, PerLayer, Project, SentenceAt};
use tagloom_engine::Pipelines;
use tagloom_engine::live::{Choose, Consult, Counsel, MAX_TOKENS, POOL_SIZE, Passage, Tutor};
use tagloom_engine::messages::Source;

use crate::{Task, corpus, models};

struct Course {
    /// The opening of a project that it belongs to.
    writer: String,
    tutor: Tutor,
    learned: BTreeSet<SentenceAt>,
    /// The confirmed sentences that it did not read: damaged ones, and those past its limit.
    unread: usize,
    /// How many documents there were when its pool was drawn.
    pooled_from: usize,
}

thread_local! {
    static COURSES: RefCell<PerLayer<Option<Course>>> = RefCell::default();
}

pub async fn consult(request: Consult, task: &Task) -> Result<Counsel> {
    let Consult { source, layer, labels, confirmed, changed, wanted, choose, download } = request;
    let sent = changed.iter().flatten().filter_map(|change| change.1.as_ref()).chain(&wanted);
    let pipelines = pipelines(sent.chain(choose.iter().map(|it| &it.open)), task).await?;

    let held = COURSES.with_borrow_mut(|courses| courses[layer].take());
    let held = held.filter(|it| it.writer == source.lease.writer);
    let fresh = || Some(Course::new(&source, Tutor::new(layer, labels.clone()?, &pipelines, 0)));
    let updated = held.or_else(fresh).and_then(|mut course| {
        course.tutor.set_pipelines(&pipelines);
        labels.is_none_or(|labels| course.tutor.set_labels(labels)).then_some(())?;
        for (at, passage) in changed? {
            if let Some(passage) = passage {
                course.learned.insert(at);
                course.tutor.learn(&passage);
            } else {
                course.learned.remove(&at);
                course.tutor.forget(at);
            }
        }
        (course.learned.len() + course.unread == confirmed as usize).then_some(course)
    });
    let mut course = match updated {
        Some(course) => course,
        None => Course::catch_up(&source, layer, confirmed, task).await?,
    };

    let suggestions = wanted.iter().map(|passage| course.tutor.suggest(passage)).collect();
    let mut next = None;
    if let Some(choose) = choose {
        course.fill_pool(&source, layer, &choose, task).await?;
        next = course.tutor.choose(&choose.open);
    }
    if download {
        task.set_output(&course.tutor.model().to_bytes())?;
    }
    let curve = course.tutor.curve();
    COURSES.with_borrow_mut(|courses| courses[layer] = Some(course));
    Ok(Counsel { suggestions, next, curve })
}

/// The built-in models that some passages' languages have.
pub async fn pipelines(passages: impl Iterator<Item = &Passage>, task: &Task) -> Result<Pipelines> {
    let languages: BTreeSet<_> = passages.filter_map(|it| it.language.as_deref()).collect();
    models::pipelines(languages, task).await
}

/// A layer's confirmed sentences, up to the live model's limit.
pub async fn confirmed(source: &Source, project: &Project, layer: Layer) -> Result<Vec<Passage>> {
    let (mut passages, mut tokens) = (Vec::new(), 0);
    let visited = corpus::visit(
        source,
        project,
        |entry| entry.tally.confirmed[layer] > 0,
        |id, entry, document| {
            for passage in
                Passage::confirmed_in((id, &entry.details, document), project.labels(), layer)
            {
                tokens += passage.tokens.len();
                if tokens > MAX_TOKENS {
                    return Break(());
                }
                passages.push(passage);
            }
            Continue(())
        },
    );
    visited.await?;
    Ok(passages)
}

impl Course {
    fn new(source: &Source, tutor: Tutor) -> Self {
        let writer = source.lease.writer.clone();
        Self { writer, tutor, learned: BTreeSet::new(), unread: 0, pooled_from: 0 }
    }

    async fn catch_up(source: &Source, layer: Layer, count: u32, task: &Task) -> Result<Self> {
        let (project, _) = corpus::outline(source).await?;
        let passages = confirmed(source, &project, layer).await?;
        let pipelines = pipelines(passages.iter(), task).await?;
        let mut tutor = Tutor::new(layer, (**project.labels()).clone(), &pipelines, 0);
        let step = t!("learning-catching-up", count = passages.len());
        tutor.learn_all(&passages, &mut |share| task.progress(&step, Some(share)));
        Ok(Self {
            learned: passages.iter().map(|passage| passage.at).collect(),
            unread: (count as usize).saturating_sub(passages.len()),
            ..Self::new(source, tutor)
        })
    }

    /// Draws open sentences evenly from the whole project, if it has grown or few are left.
    async fn fill_pool(
        &mut self,
        source: &Source,
        layer: Layer,
        choose: &Choose,
        task: &Task,
    ) -> Result<()> {
        let wanted = POOL_SIZE.min(choose.remaining as usize);
        if self.pooled_from == choose.documents && 2 * self.tutor.pool_len() >= wanted {
            return Ok(());
        }
        let (project, _) = corpus::outline(source).await?;
        let stride = (choose.remaining as usize).div_ceil(POOL_SIZE).max(1);
        let (mut pool, mut seen) = (Vec::new(), self.learned.len());
        let visited = corpus::visit(
            source,
            &project,
            |entry| entry.tally.confirmed[layer] + entry.tally.skipped < entry.tally.sentences,
            |id, entry, document| {
                for (index, sentence) in document.sentences().iter().enumerate() {
                    if !sentence.skipped && !sentence.status[layer].is_confirmed() {
                        seen += 1;
                        let passage = || {
                            Passage::new(
                                (id, &entry.details, document),
                                index,
                                project.labels(),
                                layer,
                            )
                        };
                        pool.extend((seen % stride == 0).then(passage));
                    }
                }
                Continue(())
            },
        );
        visited.await?;
        self.tutor.set_pipelines(&pipelines(pool.iter(), task).await?);
        self.tutor.set_pool(&pool);
        self.pooled_from = choose.documents;
        Ok(())
    }
}
