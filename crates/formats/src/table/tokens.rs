//! Tables that are CoNLL columns in a spreadsheet: a token and its tag a row.

use tagloom_doc::Layer;
use tagloom_doc::iob::Tag;

use super::Row;
use crate::conll::tags::{self, Style};
use crate::read::{self, Assembler};
use crate::{Fault, Reader};

pub(super) struct Layout {
    /// A column that changes, or is filled, where a sentence starts.
    sentence: Option<usize>,
    word: usize,
    pos: Option<usize>,
    tag: usize,
    names: Vec<String>,
}

impl Layout {
    pub fn guess(fields: &[(String, usize)], sample: &[Row]) -> Option<Self> {
        let has_tags = |&column: &usize| {
            let tags = sample.iter().filter_map(|row| Tag::parse(row.cell(column).trim()));
            10 * tags.clone().count() >= 9 * sample.len()
                && tags.clone().any(|tag| tag != Tag::Outside)
        };
        let tag = (0..fields.len()).rfind(has_tags)?;
        let named = |starts: &[&str]| {
            let is_named =
                |name: &str| starts.iter().any(|start| name.to_lowercase().starts_with(start));
            fields.iter().position(|(name, _)| is_named(name)).filter(|&column| column != tag)
        };
        let sentence = named(&["sent"]);
        let named_word = named(&["word", "token"]);
        let word = named_word
            .or_else(|| (0..fields.len()).find(|&it| Some(it) != sentence && it != tag))?;
        let are_words = named_word.is_some()
            || 10 * sample.iter().filter(|row| row.cell(word).trim().contains(' ')).count()
                <= sample.len();
        let names = fields.iter().map(|(name, _)| name.clone()).collect();
        are_words.then(|| Self { sentence, word, pos: named(&["pos"]), tag, names })
    }

    pub fn read(&self, reader: &mut Reader, rows: &[Row]) -> Result<(), Fault> {
        let used = [self.sentence, Some(self.word), self.pos, Some(self.tag)];
        let unread =
            self.names.iter().enumerate().filter(|&(column, _)| !used.contains(&Some(column)));
        reader.note_unread(unread.map(|(_, name)| name.as_str()));
        let scheme = tags::guess_scheme(
            rows.iter().take(super::SAMPLE_ROWS).map(|row| row.cell(self.tag).trim()),
        );
        reader.taken.scheme = reader.options.scheme.or(scheme);
        let goes_on = |last: &Row, next: &Row| match self.sentence {
            Some(column) => next.cell(column).is_empty() || next.cell(column) == last.cell(column),
            None => !next.follows_gap,
        };
        let mut assembler = Assembler::default();
        for sentence in rows.chunk_by(goes_on) {
            let added = self.row(reader, sentence).and_then(|row| assembler.add(reader, row));
            reader.settle(sentence[0].line, added)?;
        }
        assembler.finish(reader)
    }

    fn row<'a>(&self, reader: &mut Reader, rows: &'a [Row]) -> Result<read::Row<'a>, Fault> {
        let cells = |column| rows.iter().map(move |row| (row.line, row.cell(column).trim()));
        if let Some((line, _)) = cells(self.word).find(|(_, word)| word.is_empty()) {
            return Err(Fault::new(t!("read-no-token")).at(line));
        }
        let style = Style { bare: false, scheme: reader.taken.scheme };
        let entities = Some(tags::spans(reader, Layer::Entity, cells(self.tag), style)?);
        let pos = self.pos.map(|column| {
            cells(column)
                .map(|(_, tag)| {
                    (!tag.is_empty()).then(|| reader.label(Layer::Pos, tag)).transpose()
                })
                .collect()
        });
        let words = cells(self.word).map(|(_, word)| word).collect();
        Ok(read::Row {
            line: rows[0].line,
            words,
            pos: pos.transpose()?,
            entities,
            ..read::Row::default()
        })
    }
}
