//! `tagloom chunk`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tagloom_doc::{Document, Labels, Layer, Sentence, Status};
use tagloom_engine::Tagger;
use tagloom_engine::export::{self, Exported, Exporter, Format, Unconfirmed};
use tagloom_engine::import::Imported;
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::rules::{self, Kind, MAX_LOOPS, MoreWords, Problem, Rule, RuleTagger};
use tagloom_formats::TextDecoder;

use crate::input::{self, Input};
use crate::writing::{Writing, stem};
use crate::{models, names, say};

#[derive(clap::Args)]
pub struct Args {
    /// A grammar in the syntax of NLTK's RegexpParser
    #[arg(long, value_name = "FILE")]
    grammar: PathBuf,
    /// How many times to run the grammar's stages
    #[arg(long = "loop", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_LOOPS)))]
    loops: u32,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "tree", value_parser = names::format(Format::is_writable))]
    to: Format,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    writing: Writing,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.grammar;
    let file = input::read_whole(input::name(path), input::open(path)?, IMPORT_BYTES)?;
    let mut text = String::new();
    TextDecoder::new(None)
        .and_then(|mut decoder| decoder.push(&file.bytes, true, &mut text))
        .map_err(|fault| anyhow!(fault.in_file(&file.name).to_string()))?;
    let rule = Rule { loops: args.loops, ..Rule::new(Kind::Grammar, "", &text) };
    let describe = |problem: &Problem| {
        let (line, column) = problem.line_and_column(&text);
        format!("{}, line {line}, column {column}: {}", file.name, problem.message)
    };
    let compile = |labels: &mut Labels| {
        RuleTagger::new(&rule, &MoreWords::default(), labels).map_err(|problems| {
            anyhow!(problems.iter().map(describe).collect::<Vec<_>>().join("\n"))
        })
    };

    // A bad grammar is reported before any input is waited for.
    let mut labels = Labels::built_in();
    compile(&mut labels)?;
    let Imported { mut documents, report, .. } = args.input.import(&mut labels)?;
    let is_untagged = |sentence: &Sentence| sentence.status[Layer::Pos] == Status::Blank;
    let mut built_in = None;
    for (details, document) in &mut documents {
        if document.sentences().iter().any(|sentence| is_untagged(sentence)) {
            let taggers = match &mut built_in {
                Some(taggers) => taggers,
                None => built_in.insert(
                    models::pipelines(report.languages.iter().map(String::as_str))?.taggers(),
                ),
            };
            let tagger = taggers.get(details.language.as_deref()).with_context(|| {
                format!(
                    "{}: It has no parts of speech, and its language has no built-in tagger.",
                    details.name
                )
            })?;
            *document = retagged(document, tagger, Layer::Pos, is_untagged);
        }
    }

    let mut tagger = compile(&mut labels)?;
    let (inputs, layers) = (args.input.paths()?, [Layer::Chunk, Layer::Pos]);
    let options = export::Options {
        document_marks: report.marks_documents,
        ..args.writing.options(args.to, &layers, Unconfirmed::Include, &labels)?
    };
    let is_whole_tree = args.to == Format::Tree
        && options.other_layers == layers
        && options.split.is_none()
        && options.without_labels.is_empty();
    let exported = if is_whole_tree {
        // Straight from the grammar, since a sentence holds only one chunk over the same tokens.
        let mut trees = String::new();
        for (_, document) in &documents {
            for sentence in document.sentences() {
                let found =
                    tagger.find(document.text(), sentence).map_err(|it| anyhow!(describe(&it)))?;
                trees += &rules::outline(document.text(), sentence, &found, &labels).bracketed();
                trees.push('\n');
            }
        }
        let name = format!("{}.{}", stem(&inputs), args.to.extension());
        Exported { files: vec![export::File::new(name, trees)], report: export::Report::default() }
    } else {
        let mut exporter = Exporter::new(options, &labels);
        for (details, document) in &documents {
            exporter.add(details, &retagged(document, &mut tagger, Layer::Chunk, |_| true));
        }
        exporter.finish(&stem(&inputs))
    };
    tagger.hints().iter().for_each(|hint| say("note", &describe(hint)));
    args.writing.deliver(exported, &inputs)
}

fn retagged(
    document: &Document,
    tagger: &mut dyn Tagger,
    layer: Layer,
    is_wanted: impl Fn(&Sentence) -> bool,
) -> Document {
    let sentences = document.sentences().iter().map(|sentence| {
        let mut sentence = Sentence::clone(sentence);
        if is_wanted(&sentence) {
            tagger.tag(document.text(), &mut sentence, &[layer]);
        }
        sentence
    });
    Document::new(document.text().clone(), sentences.collect())
}
