//! `tagloom tag`

mod parallel;

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use tagloom_doc::{Document, Labels, Layer, Sentence};
use tagloom_engine::Tagger;
use tagloom_engine::export::{self, Exported, Exporter, Format, Losses, Unconfirmed};
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::import::{Imported, Problems};
use tagloom_engine::stream::{self, Opened, Pieces};

use crate::input::{self, Input};
use crate::output::{self, Sink};
use crate::writing::{Writing, stem};
use crate::{classify, models, names, say};

const ALL_LAYERS: [Layer; 3] = [Layer::Entity, Layer::Chunk, Layer::Pos];

/// How many sentences of a file that is read whole go to a thread at a time.
const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A model from `tagloom train`, to use for its layer in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "conll", value_parser = names::format(Format::is_writable))]
    to: Format,
    /// How many threads to tag on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZero<usize>>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    writing: Writing,
}

/// Makes a tagger for a thread.
type NewTagger<'a> = &'a (dyn Fn() -> Box<dyn Tagger + Send> + Sync);

pub fn run(args: &Args) -> Result<()> {
    let other_language = args.input.lang.as_deref().filter(|code| !code.starts_with("en"));
    let english = models::english()?;
    let built_in = || Box::new(english.tagger()) as Box<dyn Tagger + Send>;
    let mut labels = Labels::built_in();
    let Some(path) = &args.model else {
        if let Some(code) = other_language {
            bail!("There is no built-in tagger for the language “{code}”. Give one with --model.");
        }
        return tag(args, labels, &ALL_LAYERS, &built_in);
    };
    let model = models::load(path)?;
    if let Some(classifier) = model.classifier(&mut labels) {
        return classify::run(classifier, labels, args.to, &args.input, &args.writing);
    }
    let compiled = model.compile(&mut labels, &english)?;
    if model.needs_pos_column() {
        say("note", models::NEEDS_POS);
    }
    if other_language.is_some() {
        return tag(args, labels, &[compiled.layer()], &|| Box::new(compiled.tagger(None)));
    }
    tag(args, labels, &ALL_LAYERS, &|| Box::new(compiled.tagger(Some(built_in()))))
}

/// `labels` has every label that the taggers give.
fn tag(args: &Args, labels: Labels, layers: &[Layer], new_tagger: NewTagger) -> Result<()> {
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let layers = args.to.held(layers);
    let paths = args.input.paths()?;
    let options = export::Options {
        document_marks: paths.len() > 1,
        ..args.writing.options(args.to, &layers, Unconfirmed::Include, &labels)?
    };
    let taggers = (0..threads).map(|_| new_tagger()).collect();
    let mut job = Job { args, labels, options, taggers, problems: Problems::default() };

    let is_brat = paths.iter().any(|path| path.extension().is_some_and(|it| it == "ann"));
    let is_plain = |path: &PathBuf| !output::is_folder(path) && !output::is_zip(path);
    if args.to.streams()
        && job.options.split.is_none()
        && !is_brat
        && args.writing.output.iter().all(is_plain)
    {
        return job.stream(&paths);
    }
    let mut labels = job.labels.clone();
    let imported = args.input.import(&mut labels)?;
    args.writing.deliver(job.whole(imported, &labels, &stem(&paths))?, &paths)
}

struct Job<'a> {
    args: &'a Args,
    labels: Labels,
    options: export::Options,
    /// One for each thread. They are kept from file to file, for their caches.
    taggers: Vec<Box<dyn Tagger + Send>>,
    problems: Problems,
}

impl Job<'_> {
    /// Writes each file's result as it comes.
    fn stream(&mut self, paths: &[PathBuf]) -> Result<()> {
        let mut sink = Sink::create(self.args.writing.output.as_deref(), paths)?;
        let (mut losses, mut sentences) = (Losses::default(), 0);
        let mut write = |exported: Exported| {
            losses.merge(&exported.report.losses);
            sentences += exported.report.sentences;
            exported.files.iter().try_for_each(|file| sink.write(&file.bytes))
        };
        let options = self.args.input.options();
        for path in paths {
            let opened = stream::open(&input::name(path), input::open(path)?, &options.read);
            match opened.map_err(|problem| anyhow!(input::describe(&problem)))? {
                Opened::Pieces(pieces) => self.pieces(*pieces, &mut write)?,
                Opened::Whole(name, source) => {
                    let file = input::read_whole(name, source, IMPORT_BYTES)?;
                    if paths.len() > 1 && file.bytes.trim_ascii().is_empty() {
                        say("note", &format!("{}: There is no text to read.", file.name));
                        continue;
                    }
                    let mut labels = self.labels.clone();
                    let imported = input::import_files(vec![file], &options, &mut labels)?;
                    write(self.whole(imported, &labels, "")?)?;
                }
            }
        }
        input::tell(&self.problems);
        losses.messages().for_each(|message| say("note", &message));
        ensure!(sentences > 0, "There is no text to tag.");
        sink.commit()
    }

    fn pieces(
        &mut self,
        pieces: Pieces,
        mut write: impl FnMut(Exported) -> std::io::Result<()>,
    ) -> Result<()> {
        let import = self.args.input.options();
        parallel::in_order(
            pieces,
            &mut self.taggers,
            |tagger, piece| {
                piece.map(|it| it.tag(&mut **tagger, &self.labels, &import.read, &self.options))
            },
            |tagged| {
                let (exported, problems) =
                    tagged.map_err(|problem| anyhow!(input::describe(&problem)))?;
                if problems.is_fatal() || (problems.bad > 0 && !import.skip_bad) {
                    return Err(input::refusal(&problems, true));
                }
                self.problems.merge(problems);
                Ok(write(exported)?)
            },
        )
    }

    fn whole(&mut self, imported: Imported, labels: &Labels, stem: &str) -> Result<Exported> {
        let Imported { documents, report } = imported;
        let document_marks = self.options.document_marks || report.marks_documents;
        let mut exporter =
            Exporter::new(export::Options { document_marks, ..self.options.clone() }, labels);
        let batches = documents.iter().flat_map(|(details, document)| {
            document.sentences().chunks(BATCH).map(move |batch| (details, document, batch))
        });
        let mut done: Vec<Sentence> = Vec::new();
        parallel::in_order(
            batches,
            &mut self.taggers,
            |tagger, (details, document, batch)| {
                let mut batch: Vec<Sentence> = batch.iter().map(|it| Sentence::clone(it)).collect();
                for sentence in &mut batch {
                    tagger.tag(document.text(), sentence, &Layer::COLUMNS);
                }
                (details, document, batch)
            },
            |(details, document, batch)| {
                done.extend(batch);
                if done.len() == document.sentences().len() {
                    exporter.add(
                        details,
                        &Document::new(document.text().clone(), std::mem::take(&mut done)),
                    );
                }
                Ok(())
            },
        )?;
        Ok(exporter.finish(stem))
    }
}
