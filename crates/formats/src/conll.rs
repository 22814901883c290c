//! CoNLL columns: a token a line, and a blank line after each sentence.

mod guess;
mod layout;
mod regular;
pub(crate) mod tags;

use tagloom_doc::Layer;
use tagloom_doc::iob::Tag;

use self::guess::Table;
pub(crate) use self::guess::resembles;
pub(crate) use self::layout::comment;
pub use self::layout::{Column, ConllLayout};
use self::layout::{Line, is_placeholder};
use self::regular::Regular;
use crate::decode::{lines, sample};
use crate::problem::quoted;
use crate::read::{Assembler, Row};
use crate::write::Page;
use crate::{Choice, Fault, Reader};

const DOCUMENT_MARK: &str = "-DOCSTART-";

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let table = Table::new(sample(text));
    let layout = ConllLayout::of(&table, reader.options);
    reader.taken.columns = layout.examples(&table);

    reader.taken.scheme = layout.scheme;
    for (number, (column, cells)) in (1..).zip(reader.taken.columns.clone()) {
        if column == Column::Unused && !cells.is_empty() {
            reader.note(None, &t!("read-column-unread", number));
        }
    }
    read_as(reader, text, &layout)
}

pub(crate) fn read_as(reader: &mut Reader, text: &str, layout: &ConllLayout) -> Result<(), Fault> {
    layout.check()?;
    let mut assembler = Assembler::default();
    let mut block = Block::default();
    let mut cells = Vec::new();
    let (mut lines, mut regular) = (lines(text), Regular::new(layout, reader));
    loop {
        if let Some(regular) = regular.as_mut().filter(|_| block.is_empty())
            && let Some((bytes, count)) = regular.scan(lines.rest(), reader)
        {
            let first = lines.pass(bytes, count);
            let added = regular.add(reader, &mut assembler, first);
            reader.settle(first, added)?;
        }
        let Some((number, line)) = lines.next() else { break };
        let kind = layout.split(line, &mut cells);
        // Some files part their sentences only by counting anew.
        let restarts = layout.columns[0] == Column::Index
            && matches!(kind, Line::Token)
            && block.cells.first() == cells.first();
        if restarts || matches!(kind, Line::Blank | Line::Document(_)) {
            block.flush(reader, &mut assembler, layout)?;
        }
        match kind {
            Line::Blank => {}
            Line::Document(name) => assembler.start(reader, name)?,
            Line::Text(text) => block.text = Some(text),
            Line::Comment => reader.note(number, &t!("read-comments")),
            Line::Header => reader.note(number, &t!("read-header-row")),
            Line::Space if layout.space_rows => block.spaced.push(' '),
            Line::Space => reader.note(number, &t!("read-space-row")),
            Line::Token => block.push(number, line, &cells, layout),
        }
    }
    block.flush(reader, &mut assembler, layout)?;
    assembler.finish(reader)
}

/// The rows of the sentence being read.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<usize>,
    /// Row after row, each as wide as the layout.
    cells: Vec<&'a str>,
    text: Option<&'a str>,
    /// The text of a file that gives spaces rows of their own.
    spaced: String,
    fault: Option<Fault>,
}

impl<'a> Block<'a> {
    fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.text.is_none() && self.fault.is_none()
    }

    fn push(&mut self, number: usize, line: &str, cells: &[&'a str], layout: &ConllLayout) {
        let width = layout.columns.len();
        if cells.len() < layout.needed || (cells.len() > width && !layout.tabs) {
            self.fault.get_or_insert_with(|| {
                let (line, found) = (quoted(line), cells.len());

                Fault::new(t!("read-row-width", count = found, line, width)).at(number)
            });
            return;
        }
        if cells[layout.word].is_empty() {
            self.fault.get_or_insert_with(|| Fault::new(t!("read-no-token")).at(number));
            return;
        }
        if layout.space_rows {
            self.spaced.push_str(cells[layout.word]);
        }
        self.lines.push(number);
        self.cells.extend((0..width).map(|column| cells.get(column).copied().unwrap_or_default()));
    }

    fn flush(
        &mut self,
        reader: &mut Reader,
        assembler: &mut Assembler,
        layout: &ConllLayout,
    ) -> Result<(), Fault> {
        let read = match self.fault.take() {
            Some(fault) => Err(fault),
            None if self.lines.is_empty() => return Ok(()),
            None => self.row(reader, layout).and_then(|row| assembler.add(reader, row)),
        };
        let line = self.lines.first().copied().unwrap_or(1);
        self.lines.clear();
        self.cells.clear();
        self.spaced.clear();
        self.text = None;
        reader.settle(line, read)
    }

    fn row(&self, reader: &mut Reader, layout: &ConllLayout) -> Result<Row<'_>, Fault> {
        let text = if layout.space_rows { Some(self.spaced.as_str()) } else { self.text };
        let mut row = Row { line: self.lines[0], text, ..Row::default() };
        for (index, column) in layout.columns.iter().enumerate() {
            let cells = self.cells[index..].iter().step_by(layout.columns.len()).copied();
            let (layer, spans) = match column {
                Column::Chunk => (Layer::Chunk, &mut row.chunks),
                Column::Entity => (Layer::Entity, &mut row.entities),
                Column::Word => {
                    row.words = cells.collect();
                    continue;
                }
                Column::Pos => {
                    let mut pos = Vec::with_capacity(self.lines.len());
                    for tag in cells {
                        let tag = Some(tag).filter(|tag| !is_placeholder(tag));
                        pos.push(tag.map(|tag| reader.label(Layer::Pos, tag)).transpose()?);
                    }
                    row.pos = Some(pos);
                    continue;
                }
                Column::Index | Column::Unused => continue,
            };
            if !cells.clone().all(is_placeholder) {
                let cells = self.lines.iter().copied().zip(cells);
                let found =
                    tags::spans(reader, layer, cells, layout.style(index)).map_err(|fault| {
                        match fault.choice {
                            None => fault.mended_by(Choice::Columns),
                            Some(_) => fault,
                        }
                    })?;
                match spans {
                    Some(spans) => spans.extend(found),
                    None => *spans = Some(found),
                }
            }
        }
        Ok(row)
    }
}

/// Writes `_` for a tag that nothing has given.
pub(crate) fn write(page: &mut Page) {
    if page.options.document_marks && page.excerpt.starts_document {
        page.out.push_str("-DOCSTART- -X- O O\n\n");
    }
    for sentence in page.excerpt.sentences {
        let rows = page.rows(sentence);
        let pos = page.has(Layer::Pos).then(|| rows.pos());
        let spans = [Layer::Chunk, Layer::Entity]
            .map(|layer| page.has(layer).then(|| page.tags(&rows, layer)));
        for (index, word) in rows.words.iter().enumerate() {
            page.out.push_str(word);
            if let Some(pos) = &pos {
                page.out.push(' ');
                match pos[index] {
                    Some(label) => page.push_name(label),
                    None => page.out.push('_'),
                }
            }
            for tags in spans.iter().flatten() {
                page.out.push(' ');
                match tags.as_ref().map(|tags| tags[index]) {
                    Some(Tag::Inside(prefix, label)) => {
                        page.out.push_str(prefix.as_str());
                        page.push_name(label);
                    }
                    Some(Tag::Outside) => page.out.push('O'),
                    None => page.out.push('_'),
                }
            }
            page.out.push('\n');
        }
        page.out.push('\n');
    }
}
