//! Takes each file to its format's reader.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassFrom, Corpus, Reader, Taken};
use crate::decode::{decode, encoding, line_of, unfenced};
use crate::{
    Choice, ConllLayout, Fault, File, Format, archive, brat, conll, conllu, detect, ieer, json,
    markup, plain, project, split_path, stored, table, tagged, tree, webanno,
};

/// More folders than this are not taken for classes unless the user says so.
const MOST_CLASSES: usize = 50;

impl Reader<'_> {
    pub fn read(mut self, files: Vec<File>) -> Corpus {
        // An unknown name is reported when a text is decoded.
        let names = encoding(self.options.encoding.as_deref()).unwrap_or(encoding_rs::UTF_8);
        let mut files = archive::unpack(files, names, &mut self.corpus.problems);
        self.drop_clutter(&mut files);
        self.meter.total = files.iter().map(|file| file.bytes.len()).sum();
        let class_from = self.options.class_from.clone().unwrap_or_else(|| guess_classes(&files));
        for (file, annotations) in self.pair(files) {
            if self.corpus.problems.is_fatal() {
                break;
            }
            self.taken =
                Taken { file: file.name, class_from: class_from.clone(), ..Taken::default() };
            self.taken.format = self.options.format.unwrap_or(Format::Text);
            let read = match &annotations {
                Some(annotations) => brat::read(&mut self, &file.bytes, annotations),
                None => self.read_file(&file.bytes),
            };
            read.unwrap_or_else(|fault| self.report(fault));
            self.meter.done += file.bytes.len() + annotations.map_or(0, |it| it.bytes.len());
            self.lines_before = 0;
            self.list_taken();
        }
        self.finish()
    }

    /// Reads a piece of a file that is too long to hold: CoNLL if it has a layout, or else text.
    pub fn read_piece(
        mut self,
        file: &str,
        lines_before: usize,
        text: &str,
        layout: Option<&ConllLayout>,
    ) -> Corpus {
        self.taken.file = file.to_owned();
        self.lines_before = lines_before;
        let read = match layout {
            Some(layout) => conll::read_as(&mut self, text, layout),
            None => plain::read(&mut self, text),
        };
        read.unwrap_or_else(|fault| self.report(fault));
        self.finish()
    }

    pub(crate) fn decode<'b>(&mut self, bytes: &'b [u8]) -> Result<Cow<'b, str>, Fault> {
        let (text, encoding) = decode(bytes, encoding(self.options.encoding.as_deref())?)?;
        self.taken.encoding = Some(encoding.to_owned());
        self.meter.bytes_a_line = bytes.len() as f32 / line_of(&text, text.len()) as f32;
        Ok(text)
    }

    fn read_file(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        if bytes.starts_with(stored::archive::MAGIC) {
            self.taken.format = Format::Project;
            return project::read(self, bytes);
        }
        if let Some(format) = archive::office_format(bytes) {
            self.taken.format = format;
            self.meter.bytes_a_line = 0.0;
            let read = if format == Format::Docx { markup::read_docx } else { table::read_xlsx };
            return read(self, bytes);
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Fault::new(t!("read-old-office")));
        }
        let text = &*self.decode(bytes)?;
        if text.trim().is_empty() {
            let why = if text.is_empty() { t!("read-empty") } else { t!("read-only-space") };
            self.note(None, &why);
            return Ok(());
        }
        let (name, options) = (&self.taken.file, self.options);
        let data =
            unfenced(text).map(|(inner, lines)| (detect(name, inner, options), inner, lines));
        let data = data.filter(|(format, ..)| !format.is_prose());
        let (format, text, lines) = data.unwrap_or_else(|| (detect(name, text, options), text, 0));
        self.lines_before = lines;
        self.taken.format = format;
        if self.options.class_from.is_none() && !format.is_prose() {
            self.taken.class_from = ClassFrom::Nowhere;
        }
        match format {
            Format::Text => plain::read(self, text),
            Format::Conll => conll::read(self, text),
            Format::Conllu => conllu::read(self, text),
            Format::Tagged => tagged::read(self, text),
            Format::Tree => tree::read(self, text),
            Format::Doccano | Format::Json => json::doccano::read(self, text),
            Format::LabelStudio => json::label_studio::read(self, text),
            Format::Prodigy => json::prodigy::read(self, text),
            Format::HuggingFace => json::hugging_face::read(self, text),
            Format::WebAnno => webanno::read(self, text),
            Format::Csv | Format::Tsv => table::read_delimited(self, text),
            Format::Markdown => markup::read_markdown(self, text),
            Format::Html => markup::read_html(self, text),
            Format::Ieer => ieer::read(self, text),
            Format::Brat if self.taken.file.ends_with(".txt") => plain::read(self, text),
            Format::Brat => Err(Fault::new(t!("read-brat-half"))),
            Format::Project | Format::Xlsx | Format::Docx | Format::Spacy | Format::Crfsuite => {
                let message = t!("read-not-as", format = format.title());
                Err(Fault::new(message).mended_by(Choice::Format))
            }
        }
    }

    /// Leaves out what a folder or an archive has beside its data.
    fn drop_clutter(&mut self, files: &mut Vec<File>) {
        if files.iter().all(is_clutter) {
            return;
        }
        for file in files.extract_if(.., |file| is_clutter(file)) {
            self.taken.file = file.name;
            self.note(None, &t!("read-clutter"));
        }
    }

    /// Each file, with its brat annotations if it has any.
    fn pair(&self, files: Vec<File>) -> Vec<(File, Option<File>)> {
        let base = |file: &File, wanted: &str| {
            let (base, extension) = file.name.rsplit_once('.')?;
            extension.eq_ignore_ascii_case(wanted).then(|| base.to_owned())
        };
        let wanted = self.options.format.is_none_or(|format| format == Format::Brat);
        let texts: FxHashSet<_> = files.iter().filter_map(|file| base(file, "txt")).collect();
        let (annotations, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            wanted && base(file, "ann").is_some_and(|base| texts.contains(&base))
        });
        let mut annotations: FxHashMap<_, _> =
            annotations.into_iter().map(|file| (base(&file, "ann"), file)).collect();
        let paired = others.into_iter().map(|file| (annotations.remove(&base(&file, "txt")), file));
        paired.map(|(annotations, file)| (file, annotations)).collect()
    }

    fn list_taken(&mut self) {
        let taken = Taken { files: 1, ..std::mem::take(&mut self.taken) };
        match self.corpus.taken.iter_mut().find(|other| other.format == taken.format) {
            Some(first) => {
                first.files += 1;
                first.offsets.take_if(|unit| taken.offsets.is_some_and(|other| other != *unit));
                first.empty_records += taken.empty_records;
            }
            None => self.corpus.taken.push(taken),
        }
    }
}

fn is_clutter(file: &File) -> bool {
    const NAMES: [&str; 6] = ["readme", "license", "licence", "contents", "thumbs", "desktop"];
    let (folder, stem, extension) = split_path(&file.name);
    let is_hidden =
        |name: &str| (name.starts_with('.') && !name.ends_with('.')) || name == "__MACOSX";
    let is_about_others =
        !folder.is_empty() && NAMES.iter().any(|name| stem.eq_ignore_ascii_case(name));
    is_about_others
        || extension == "conf"
        || stem.starts_with("~$")
        || is_hidden(stem)
        || folder.split('/').any(|name| name == "__MACOSX" || name == ".git")
}

/// Texts in a few sibling folders, as in NLTK's `movie_reviews`, are taken to be sorted by class.
fn guess_classes(files: &[File]) -> ClassFrom {
    let folders: FxHashSet<_> = files.iter().map(|file| split_path(&file.name).0).collect();
    let parents: FxHashSet<_> = folders.iter().map(|folder| split_path(folder).0).collect();
    let is_split = |folder: &&str| matches!(split_path(folder).1, "" | "train" | "dev" | "test");
    let is_sorted = (2..=MOST_CLASSES).contains(&folders.len())
        && parents.len() == 1
        && !folders.iter().any(is_split);
    if is_sorted { ClassFrom::Folder } else { ClassFrom::Nowhere }
}

/// Turns the line that a reader has reached into a share of the whole input.
pub(super) struct Meter<'a> {
    progress: &'a mut dyn FnMut(f32),
    total: usize,
    /// The bytes of the files before this one.
    done: usize,
    bytes_a_line: f32,
}

impl<'a> Meter<'a> {
    pub(super) fn new(progress: &'a mut dyn FnMut(f32)) -> Self {
        Self { progress, total: 0, done: 0, bytes_a_line: 0.0 }
    }

    pub(super) fn reach(&mut self, line: usize) {
        let read = self.done as f32 + line as f32 * self.bytes_a_line;
        (self.progress)((read / self.total.max(1) as f32).min(1.0));
    }
}
