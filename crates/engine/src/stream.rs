//! Tags text or CoNLL of any length, in pieces that can be worked on apart and in any order.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use tagloom_doc::{Details, Document, Labels, Layer, Sentence};
use tagloom_formats::archive::gunzipped;
use tagloom_formats::{
    ConllLayout, DocumentPer, Fault, Format, Problem, Problems, ReadOptions, Reader, TextDecoder,
    detect,
};
use tagloom_text::{Segmenter, language};

use crate::export::{self, Exported, Exporter};
use crate::{Pipelines, Tagger, import};

/// Large enough that a piece's overhead is nothing, and small enough to keep every core busy.
const PIECE_BYTES: usize = 128 << 10;
/// A piece that shows no safe place to end is cut anyway at this size.
const LONGEST_PIECE: usize = 4 << 20;

type Source = Box<dyn Read + Send>;

pub enum Opened {
    Pieces(Box<Pieces>),
    /// A format that has to be read whole: its name and all of its bytes.
    Whole(String, Source),
}

/// Looks at the start of a file, to see whether it can be read in pieces.
pub fn open(name: &str, source: Source, options: &ReadOptions) -> Result<Opened, Problem> {
    let unreadable = |error: io::Error| Fault::new(error.to_string()).in_file(name);
    let (inner_name, mut source) = gunzipped(name, source).map_err(unreadable)?;
    let mut head = Vec::new();
    source.by_ref().take(2 * PIECE_BYTES as u64).read_to_end(&mut head).map_err(unreadable)?;
    let new_decoder =
        || TextDecoder::new(options.encoding.as_deref()).map_err(|it| it.in_file(name));

    let mut text = String::new();
    let is_text = new_decoder()?.push(&head, false, &mut text).is_ok() && !text.trim().is_empty();
    let format = detect(inner_name, &text, options);
    let source = Box::new(Cursor::new(head).chain(source));
    let layout = match format {
        _ if !is_text || options.document_per != DocumentPer::File => None,
        // A fence may be around data, which only the end of the file shows.
        _ if text.trim_start().starts_with("```") && options.format != Some(Format::Text) => None,
        Format::Text => Some(None),
        Format::Conll => Some(Some(ConllLayout::guess(&text, options))),
        _ => None,
    };
    let Some(layout) = layout else { return Ok(Opened::Whole(inner_name.to_owned(), source)) };
    Ok(Opened::Pieces(Box::new(Pieces {
        language: guess_language(&text, layout.as_ref(), options),
        segmenter: Segmenter::English,
        file: Arc::new(Origin { name: name.to_owned(), layout }),
        source: Some(source),
        decoder: new_decoder()?,
        buffer: String::new(),
        lines_before: 0,
        is_first: true,
    })))
}

/// The language of the words, without any tags beside them, at the start of a file.
fn guess_language(head: &str, layout: Option<&ConllLayout>, options: &ReadOptions) -> &'static str {
    if layout.is_none() {
        return language::guess(head);
    }
    let head = &head[..head.floor_char_boundary(PIECE_BYTES / 8)];
    let corpus = Reader::new(options, &mut Labels::built_in(), &import::segment, &mut |_| {})
        .read_piece("", 0, head, layout);
    language::guess(&corpus.records.into_iter().map(|it| it.text + "\n").collect::<String>())
}

struct Origin {
    name: String,
    /// `None` for running text.
    layout: Option<ConllLayout>,
}

/// A file's pieces, cut where reading them apart gives the same as reading them together.
pub struct Pieces {
    /// A guess from the start of the file.
    pub language: &'static str,
    segmenter: Segmenter,
    file: Arc<Origin>,
    /// `None` once it has ended or failed.
    source: Option<Source>,
    decoder: TextDecoder,
    buffer: String,
    lines_before: usize,
    is_first: bool,
}

impl Iterator for Pieces {
    type Item = Result<Piece, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let cut = loop {
            let source = self.source.take()?;
            if let Err(fault) = self.fill(source) {
                let line = fault.line.map(|line| line + self.lines_before);
                return Some(Err(Problem { line, ..fault.in_file(&self.file.name) }));
            }
            if let Some(cut) = self.cut() {
                break cut;
            }
        };
        let rest = self.buffer.split_off(cut);
        let text = std::mem::replace(&mut self.buffer, rest);
        let lines_before = self.lines_before;
        self.lines_before += text.bytes().filter(|&byte| byte == b'\n').count();
        let is_first = std::mem::take(&mut self.is_first);
        Some(Ok(Piece {
            file: Arc::clone(&self.file),
            segmenter: self.segmenter.clone(),
            text,
            lines_before,
            is_first,
        }))
    }
}

impl Pieces {
    pub fn is_untokenised(&self) -> bool {
        self.file.layout.is_none()
    }

    /// Has running text segmented as this language, and not as English.
    pub fn segment_as(&mut self, language: &str, pipelines: &Pipelines) {
        self.segmenter = pipelines.segmenter(language);
    }

    /// At least doubles the buffer, so that looking for a cut stays linear.
    fn fill(&mut self, mut source: Source) -> Result<(), Fault> {
        let wanted = PIECE_BYTES.max(self.buffer.len());
        let mut bytes = Vec::with_capacity(wanted);
        let read = source.by_ref().take(wanted as u64).read_to_end(&mut bytes);
        let has_ended = read.map_err(|error| Fault::new(error.to_string()))? < wanted;
        self.decoder.push(&bytes, has_ended, &mut self.buffer)?;
        self.source = (!has_ended).then_some(source);
        Ok(())
    }

    fn cut(&self) -> Option<usize> {
        let (buffer, is_full) = (&self.buffer, self.buffer.len() >= LONGEST_PIECE);
        if self.source.is_none() {
            return Some(buffer.len());
        }
        let cut = match self.file.layout {
            Some(_) => ConllLayout::last_cut(buffer)
                .or_else(|| buffer.rfind(['\n', '\r']).filter(|_| is_full).map(|end| end + 1)),
            None => self.segmenter.last_cut(buffer),
        };
        cut.or_else(|| is_full.then(|| tagloom_text::forced_cut(buffer)))
    }
}

pub struct Piece {
    file: Arc<Origin>,
    segmenter: Segmenter,
    text: String,
    lines_before: usize,
    is_first: bool,
}

impl Piece {
    /// Reads, tags and writes the piece, in a format that [streams](Format::streams). The marks of
    /// a CoNLL file's documents are kept; `document_marks` adds one at the start of the file.
    pub fn tag(
        &self,
        mut tagger: Option<&mut (dyn Tagger + Send + 'static)>,
        labels: &Labels,
        read: &ReadOptions,
        write: &export::Options,
    ) -> (Exported, Problems) {
        let mut labels = labels.clone();
        let segment = |text: &str| import::sentences(&self.segmenter, text);
        let corpus = Reader::new(read, &mut labels, &segment, &mut |_| {}).read_piece(
            &self.file.name,
            self.lines_before,
            &self.text,
            self.file.layout.as_ref(),
        );
        let marking = export::Options { document_marks: true, ..write.clone() };
        let mut exporter = Exporter::new(marking, &labels);
        let mut marks_file = self.is_first && write.document_marks;
        for mut record in corpus.records {
            let is_untokenised = record.untokenised.is_some();
            for sentence in &mut record.sentences {
                retag(tagger.as_deref_mut(), &record.text, sentence, write, is_untokenised);
            }
            let is_marked = std::mem::take(&mut marks_file) || record.marked;
            let document = Document::new(record.text, record.sentences);
            exporter.add_part(&Details::default(), &document, is_marked);
        }
        (exporter.finish(""), corpus.problems)
    }
}

/// Replaces the columns that will be written. A word is split for an entity only if entities are.
pub fn retag(
    tagger: Option<&mut (dyn Tagger + Send + 'static)>,
    text: &str,
    sentence: &mut Sentence,
    write: &export::Options,
    is_untokenised: bool,
) {
    if let Some(tagger) = tagger {
        let may_split = is_untokenised && write.other_layers.contains(&Layer::Entity);
        import::tag(tagger, text, sentence, &Layer::COLUMNS, may_split);
    }
}
