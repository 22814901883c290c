//! Takes each file to its format's reader.

use super::{Corpus, Reader, Taken};
use crate::decode::{decode, encoding, line_of};
use crate::limits::{IMPORT_BYTES, MEGABYTE};
use crate::{ConllLayout, Fault, File, Format, conll, detect, plain, tagged, tree};

impl Reader<'_> {
    pub fn read(mut self, files: Vec<File>) -> Corpus {
        self.meter.total = files.iter().map(|file| file.bytes.len()).sum();
        if self.meter.total > IMPORT_BYTES {
            let limit = IMPORT_BYTES / MEGABYTE;
            self.report(Fault::fatal(format!("One import can have up to {limit} MB.")));
            return self.finish();
        }
        let class_from = self.options.class_from.clone().unwrap_or_default();
        for file in files {
            self.taken =
                Taken { file: file.name, class_from: class_from.clone(), ..Taken::default() };
            if let Err(fault) = self.read_file(&file.bytes) {
                self.report(fault);
            }
            if self.corpus.problems.is_fatal() {
                break;
            }
            self.meter.done += file.bytes.len();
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

    fn read_file(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.taken.format = self.options.format.unwrap_or(Format::Text);
        let (text, encoding) = decode(bytes, encoding(self.options.encoding.as_deref())?)?;
        self.taken.encoding = Some(encoding.to_owned());
        if text.trim().is_empty() {
            let what = if text.is_empty() { "is empty" } else { "has only white space" };
            self.note(None, &format!("There is no text to read: it {what}."));
            return Ok(());
        }
        self.taken.format = self.options.format.unwrap_or_else(|| detect(&self.taken.file, &text));
        self.meter.bytes_a_line = bytes.len() as f32 / line_of(&text, text.len()) as f32;
        match self.taken.format {
            Format::Text => plain::read(self, &text),
            Format::Conll => conll::read(self, &text),
            Format::Tagged => tagged::read(self, &text),
            Format::Tree => tree::read(self, &text),
        }
    }

    fn list_taken(&mut self) {
        let taken = Taken { files: 1, ..std::mem::take(&mut self.taken) };
        match self.corpus.taken.iter_mut().find(|other| other.format == taken.format) {
            Some(first) => {
                first.files += 1;
                first.empty_records += taken.empty_records;
            }
            None => self.corpus.taken.push(taken),
        }
    }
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
