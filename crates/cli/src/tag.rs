//! `tagloom tag`

mod parallel;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use tagloom_doc::{Document, Labels, Layer, Sentence};
use tagloom_engine::export::{self, Exported, Exporter, Format, Losses, Unconfirmed};
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::import::{Imported, Problems};
use tagloom_engine::pipelines::BoxedTagger;
use tagloom_engine::stream::{self, Opened, Pieces};
use tagloom_engine::{Pack, Taggers};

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

/// Puts the user's model, if there is one, over a language's built-in tagger, if it has one.
type NewTagger<'a> = &'a (dyn Fn(Option<BoxedTagger>) -> Option<BoxedTagger> + Sync);

pub fn run(args: &Args) -> Result<()> {
    let mut labels = Labels::built_in();
    let Some(path) = &args.model else { return tag(args, labels, &[], &|built_in| built_in) };
    let model = models::load(path)?;
    if let Some(classifier) = model.classifier(&mut labels) {
        return classify::run(classifier, labels, args.to, &args.input, &args.writing);
    }
    let compiled = model.compile(&mut labels, &models::with_english(model.language())?)?;
    if model.needs_pos_column() {
        say("note", models::NEEDS_POS);
    }
    tag(args, labels, &[compiled.layer()], &|built_in| Some(Box::new(compiled.tagger(built_in))))
}

/// `labels` has every label that the taggers give, and `own_layers` are those of the user's model.
fn tag(args: &Args, labels: Labels, own_layers: &[Layer], new_tagger: NewTagger) -> Result<()> {
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let paths = args.input.paths()?;
    let options = export::Options {
        document_marks: paths.len() > 1,
        ..args.writing.options(
            args.to,
            &args.to.held(&ALL_LAYERS),
            Unconfirmed::Include,
            &labels,
        )?
    };
    let taggers = (0..threads).map(|_| {
        Taggers::new(move |language| new_tagger(models::load_packs([]).ok()?.tagger(language)))
    });
    let mut job = Job {
        args,
        labels,
        options,
        own_layers,
        taggers: taggers.collect(),
        languages: BTreeSet::new(),
        problems: Problems::default(),
    };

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
    own_layers: &'a [Layer],
    /// For each thread. They are kept from file to file, for their caches.
    taggers: Vec<Taggers<'a>>,
    /// Those with no tagger that the user has been told of.
    languages: BTreeSet<String>,
    problems: Problems,
}

impl Job<'_> {
    /// Loads the taggers of a file's languages. If no text has a built-in one, its columns are left out.
    fn prepare(&mut self, languages: &[String]) -> Result<()> {
        models::pipelines(languages.iter().map(String::as_str))?;
        let untagged: Vec<_> =
            languages.iter().filter(|it| Pack::for_tags(it).is_empty()).collect();
        let is_all_text = !self.options.document_marks || self.args.input.lang.is_some();
        if is_all_text && untagged.len() == languages.len() {
            let Args { to, writing, .. } = self.args;
            let layers = to.held(self.own_layers);
            let options = writing.options(*to, &layers, Unconfirmed::Include, &self.labels)?;
            self.options =
                export::Options { document_marks: self.options.document_marks, ..options };
        }
        for language in untagged.into_iter().filter(|_| self.own_layers.is_empty()) {
            if self.languages.insert(language.clone()) {
                let what = format!("There is no built-in tagger for the language “{language}”");
                say("note", &format!("{what}, so it has only tokens. See --model and --lang."));
            }
        }
        Ok(())
    }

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
        mut pieces: Pieces,
        mut write: impl FnMut(Exported) -> std::io::Result<()>,
    ) -> Result<()> {
        let import = self.args.input.options();
        let language = import.language.as_deref().unwrap_or(pieces.language);
        self.prepare(&[language.to_owned()])?;
        let dictionary = Pack::for_tokens(language).filter(|_| pieces.is_untokenised());
        pieces.segment_as(language, &models::load_packs(dictionary)?);
        parallel::in_order(
            pieces,
            &mut self.taggers,
            |taggers, piece| {
                piece.map(|it| {
                    it.tag(taggers.get(Some(language)), &self.labels, &import.read, &self.options)
                })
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
        let Imported { documents, untokenised, report } = imported;
        self.prepare(&report.languages)?;
        let document_marks = self.options.document_marks || report.marks_documents;
        let mut exporter =
            Exporter::new(export::Options { document_marks, ..self.options.clone() }, labels);
        let batches =
            documents.iter().zip(untokenised).flat_map(|((details, document), is_raw)| {
                document
                    .sentences()
                    .chunks(BATCH)
                    .map(move |batch| (details, document, batch, is_raw))
            });
        let mut done: Vec<Sentence> = Vec::new();
        parallel::in_order(
            batches,
            &mut self.taggers,
            |taggers, (details, document, batch, is_raw)| {
                let mut batch: Vec<Sentence> = batch.iter().map(|it| Sentence::clone(it)).collect();
                for sentence in &mut batch {
                    let tagger = taggers.get(details.language.as_deref());
                    stream::retag(tagger, document.text(), sentence, &self.options, is_raw);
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
