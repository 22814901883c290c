//! Trying rules, exporting their matches, and applying them.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use tagloom_doc::{Document, DocumentId, Labels, Layer, Project, Sentence, Status};
use tagloom_engine::import::{File, limits};
use tagloom_engine::messages::{Applied, Source};
use tagloom_engine::rules::messages::{
    ApplyRule, ExportMatches, KeyedRule, MakeScratch, Scratch, TryRule,
};
use tagloom_engine::rules::{MatchTable, MoreWords, RuleTagger, Trial, try_rule};
use tagloom_formats::stored::{self, Records};

use crate::apply::Applying;
use crate::{Task, corpus, import, read_file};

/// A trial runs at every key, so it takes only the documents that start within so many tokens.
const TRIAL_TOKENS: u32 = 1_000_000;

const ENGLISH_SAMPLES: [&str; 3] = [
    include_str!("../../../assets/samples/shipping-news.txt"),
    include_str!("../../../assets/samples/biography.txt"),
    include_str!("../../../assets/samples/support-messages.txt"),
];
const JAPANESE_SAMPLE: &str = include_str!("../../../assets/samples/japanese-news.txt");

struct Loaded {
    revision: String,
    project: Project,
    documents: Vec<(DocumentId, Document)>,
}

thread_local! {
    static LOADED: RefCell<Option<Rc<Loaded>>> = const { RefCell::new(None) };
}

async fn load(source: &Source, revision: &str) -> Result<Rc<Loaded>> {
    if let Some(loaded) = LOADED.take().filter(|loaded| loaded.revision == revision) {
        LOADED.set(Some(Rc::clone(&loaded)));
        return Ok(loaded);
    }
    let (project, _) = corpus::outline(source).await?;
    let (mut documents, mut tokens) = (Vec::new(), 0);
    let visited = corpus::visit(
        source,
        &project,
        |_| true,
        |id, entry, document| {
            documents.push((id, document.clone()));
            tokens += entry.tally.tokens;
            if tokens < TRIAL_TOKENS { Continue(()) } else { Break(()) }
        },
    );
    visited.await?;
    let loaded = Rc::new(Loaded { revision: revision.to_owned(), project, documents });
    LOADED.set(Some(Rc::clone(&loaded)));
    Ok(loaded)
}

async fn more_words(source: &Source, KeyedRule { key, rule }: &KeyedRule) -> Result<MoreWords> {
    if rule.more_words == 0 {
        return Ok(MoreWords::default());
    }
    Ok(tagloom_store::read_kept(source, key).await.map_err(corpus::unreadable)?.unwrap_or_default())
}

async fn tagger(source: &Source, rule: &KeyedRule, labels: &mut Labels) -> Result<RuleTagger> {
    let tagger = RuleTagger::new(&rule.rule, &more_words(source, rule).await?, labels);
    tagger.map_err(|mut problems| anyhow!(problems.remove(0).message))
}

pub async fn trial(TryRule { source, revision, scratch, rule, view }: TryRule) -> Result<Trial> {
    let loaded = match &scratch {
        Some(Scratch(scratch)) => load(scratch, &scratch.lease.project).await?,
        None => load(&source, &revision).await?,
    };
    let more = more_words(&source, &rule).await?;
    Ok(try_rule(&rule.rule, &more, view, &loaded.documents, loaded.project.labels()))
}

pub async fn export(
    ExportMatches { source, scratch, rule }: ExportMatches,
    task: &Task,
) -> Result<()> {
    let texts = scratch.as_ref().map_or(&source, |scratch| &scratch.0);
    let (project, _) = corpus::outline(texts).await?;
    let tagger = tagger(&source, &rule, &mut Labels::clone(project.labels())).await?;
    let (mut table, mut outcome) = (MatchTable::new(tagger), Ok(()));
    let step = t!("patterns-matching");
    let visited = corpus::visit_all(texts, &project, (task, &step), |_, entry, document| {
        outcome = outcome.clone().and_then(|()| table.add(&entry.details.name, document));
    });
    visited.await?;
    outcome.map_err(|problem| anyhow!(problem.message))?;
    task.set_output(&table.into_bytes())
}

pub async fn apply(ApplyRule { target, rule }: ApplyRule, task: &Task) -> Result<Applied> {
    let source = target.source.clone();
    let mut job = Applying::open(target).await?;
    let mut tagger = tagger(&source, &rule, &mut job.labels).await?;
    job.tag(&mut tagger, &[rule.rule.kind.layer()], task).await
}

pub async fn scratch(request: MakeScratch, task: &Task) -> Result<Scratch> {
    let (name, text) = match &request {
        MakeScratch::Typed(text) => ("text", text.clone()),
        MakeScratch::Sample { language } if language == "ja" => {
            ("sample", JAPANESE_SAMPLE.to_owned())
        }
        MakeScratch::Sample { .. } => ("sample", ENGLISH_SAMPLES.join("\n")),
    };
    let mut labels = Labels::built_in();
    let mut documents = import::analyse(File::new(name, text), &mut labels, task).await?.documents;
    if matches!(request, MakeScratch::Sample { .. }) {
        for (_, document) in &mut documents {
            let sentences = document.sentences().iter().map(|sentence| {
                let mut sentence = Sentence::clone(sentence);
                for layer in [Layer::Chunk, Layer::Entity] {
                    sentence.status[layer] = Status::Confirmed(labels.confirmation());
                }
                sentence
            });
            *document = Document::new(document.text().clone(), sentences.collect());
        }
    }
    let mut project = Project::new(name.to_owned(), labels.clone());
    let unsaved = stored::add_documents(&mut project, &Records::new(), labels, documents);
    Ok(Scratch(Source { lease: tagloom_store::new_lease(), unsaved }))
}

pub fn read_words(task: &Task) -> Result<String> {
    let bytes: f64 = task.files.iter().map(|file| file.size()).sum();
    let limit = limits::WORD_LIST_BYTES / limits::MEGABYTE;
    ensure!(bytes <= limits::WORD_LIST_BYTES as f64, t!("patterns-list-too-large", limit));
    let mut entries = Vec::new();
    for file in &task.files {
        let read = tagloom_formats::read_word_list(&File::new(file.name(), read_file(file)?));
        entries.extend(read.map_err(|fault| anyhow!(fault.in_file(&file.name()).to_string()))?);
    }
    Ok(entries.join("\n"))
}
