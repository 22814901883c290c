//! The options of every command that reads text, and the reading of its files.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tagloom_doc::Labels;
use tagloom_doc::iob::Scheme;
use tagloom_engine::import::limits::{FILES, IMPORT_BYTES, MEGABYTE};
use tagloom_engine::import::{
    self, ClassFrom, Column, DocumentPer, File, Format, Imported, OffsetUnit, Problem, Problems,
    ReadOptions, Staged,
};
use walkdir::WalkDir;

use crate::{models, names, say};

/// How many bad records are named.
const LISTED: usize = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// Files, folders or archives [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format [default: from each file's name and content]
    #[arg(long, value_name = "FORMAT", value_parser = names::format(Format::is_readable))]
    from: Option<Format>,
    /// The text's language, such as en or ja [default: guessed for each document]
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub lang: Option<String>,
    /// The encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What makes a document
    #[arg(long, value_name = "UNIT", default_value = "file", value_parser = names::document_per())]
    document_per: DocumentPer,
    /// What each CoNLL column holds, such as word,pos,skip,entity
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = names::column())]
    columns: Option<Vec<Column>>,
    /// Hold the input's tags to one scheme
    #[arg(long, value_name = "SCHEME", ignore_case = true, value_parser = names::scheme())]
    from_scheme: Option<Scheme>,
    /// What the input's offsets count
    #[arg(long, value_name = "UNIT", value_parser = names::offsets())]
    from_offsets: Option<OffsetUnit>,
    /// The sheet of a workbook [default: the first with a known header, or the longest]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The column or JSON key that has the text
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,
    /// The column or JSON key that has each document's class
    #[arg(long, value_name = "NAME", conflicts_with = "class_from")]
    class_column: Option<String>,
    /// Take each document's class from the name of its folder or its file
    #[arg(long, value_name = "SOURCE", value_parser = ["folder", "file", "none"])]
    class_from: Option<String>,
    /// The tags that numbers stand for in ner_tags, such as O,B-PER,I-PER
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tag_names: Vec<String>,
    /// A record with an empty list of spans was checked, and has none
    #[arg(long)]
    empty_is_checked: bool,
    /// Go on without the records that cannot be read
    #[arg(long)]
    skip_bad: bool,
}

impl Input {
    pub fn options(&self) -> import::Options {
        let class_from = self.class_from.as_deref().map(|source| match source {
            "folder" => ClassFrom::Folder,
            "file" => ClassFrom::File,
            _ => ClassFrom::Nowhere,
        });
        let read = ReadOptions {
            format: self.from,
            encoding: self.encoding.clone(),
            document_per: self.document_per,
            columns: self.columns.clone(),
            scheme: self.from_scheme,
            sheet: self.sheet.clone(),
            text_field: self.text_column.clone(),
            class_from: self.class_column.clone().map(ClassFrom::Field).or(class_from),
            offsets: self.from_offsets,
            tag_names: self.tag_names.clone(),
            empty_is_checked: self.empty_is_checked,
        };
        let (language, skip_bad) = (self.lang.clone(), self.skip_bad);
        import::Options { read, language, skip_bad, as_suggestions: false }
    }

    /// The files to read: those named, those in named folders, and the other half of a brat pair.
    /// Standard input is `-`.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        if self.files.is_empty() {
            return Ok(vec![PathBuf::from("-")]);
        }
        let (mut paths, given) = (Vec::new(), self.files.iter().collect::<HashSet<_>>());
        for named in &self.files {
            if !named.is_dir() {
                paths.push(named.clone());
                paths.extend(self.partner(named).filter(|other| !given.contains(other)));
                continue;
            }
            let is_shown = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let walk = WalkDir::new(named).follow_links(true).sort_by_file_name();
            for entry in walk.into_iter().filter_entry(is_shown) {
                let entry = entry?;
                if entry.file_type().is_file() {
                    paths.push(entry.into_path());
                }
                ensure!(paths.len() <= FILES, "One command can read up to {FILES} files.");
            }
        }
        Ok(paths)
    }

    fn partner(&self, path: &Path) -> Option<PathBuf> {
        let other = match path.extension()?.to_str()? {
            "ann" => path.with_extension("txt"),
            "txt" if self.from == Some(Format::Brat) => path.with_extension("ann"),
            _ => return None,
        };
        other.is_file().then_some(other)
    }

    /// Reads everything, and prints the notes. No tagger runs.
    pub fn import(&self, labels: &mut Labels) -> Result<Imported> {
        let mut room = IMPORT_BYTES;
        let mut files = Vec::new();
        for path in self.paths()? {
            let file = read_whole(name(&path), open(&path)?, room)?;
            room -= file.bytes.len();
            files.push(file);
        }
        import_files(files, &self.options(), labels)
    }
}

fn language(tag: &str) -> Result<String> {
    let code = import::primary_language(tag);
    let is_code = matches!(code.len(), 2 | 3) && code.bytes().all(|it| it.is_ascii_lowercase());
    ensure!(is_code, "give an ISO 639 code, such as en, ja or es");
    Ok(code)
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".to_owned();
    }
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(fs::File::open(path).with_context(|| name(path))?))
}

pub fn read_whole(name: String, source: impl Read, room: usize) -> Result<File> {
    let mut bytes = Vec::new();
    source.take(room as u64 + 1).read_to_end(&mut bytes).with_context(|| name.clone())?;
    let limit = IMPORT_BYTES / MEGABYTE;
    ensure!(bytes.len() <= room, "{name}: One import can have up to {limit} MB.");
    Ok(File { name, bytes })
}

pub fn import_files(
    files: Vec<File>,
    options: &import::Options,
    labels: &mut Labels,
) -> Result<Imported> {
    let mut staged = Staged::read(files, options, labels, &mut |_| {});
    staged.segment(&models::load_packs(staged.dictionaries())?, &mut |_| {});
    let imported = staged
        .finish(labels, None, &mut |_| {})
        .map_err(|report| refusal(&report.problems, report.documents > 0))?;
    tell(&imported.report.problems);
    Ok(imported)
}

/// Prints what was skipped, and the notes.
pub fn tell(problems: &Problems) {
    errors(problems).for_each(|line| say("skipped", &line));
    problems.notes.iter().for_each(|note| say("note", &describe(note)));
}

pub fn refusal(problems: &Problems, has_good_records: bool) -> anyhow::Error {
    let advice = (has_good_records && !problems.is_fatal())
        .then(|| "Add --skip-bad to go on without what cannot be read.".to_owned());
    anyhow!(errors(problems).chain(advice).collect::<Vec<_>>().join("\n"))
}

fn errors(problems: &Problems) -> impl Iterator<Item = String> {
    let more = problems.bad.checked_sub(LISTED).filter(|&more| more > 0);
    let listed = problems.errors.iter().take(LISTED).map(describe);
    listed.chain(more.map(|more| format!("and {more} more bad records")))
}

pub fn describe(problem: &Problem) -> String {
    match problem.choice {
        Some(choice) => format!("{problem} (see {})", names::option(choice)),
        None => problem.to_string(),
    }
}
