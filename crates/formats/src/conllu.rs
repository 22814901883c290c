//! CoNLL-U. A sentence keeps the lines that it was read from, so that lemmas, heads and the other
//! columns that Tagloom does not edit come back as they were.

mod write;

use std::borrow::Cow;
use std::ops::Range;

use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{Layer, Sentence};

pub(crate) use self::write::write;
use crate::conll::{comment, tags};
use crate::decode::{lines, range_in};
use crate::problem::quoted;
use crate::read::{Assembler, Row};
use crate::{Fault, Reader};

const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const MISC: usize = 9;

type Cells<'a> = [&'a str; 10];

/// The keys in MISC that hold a layer's tags. The first is the one that we write.
fn keys(layer: Layer) -> &'static [&'static str] {
    if layer == Layer::Chunk { &["Chunk"] } else { &["NE", "NER", "ner", "name"] }
}

fn item<'a>(misc: &'a str, keys: &[&str]) -> Option<&'a str> {
    let mut items = misc.split('|').filter_map(|item| item.split_once('='));
    items.find(|(key, _)| keys.contains(key)).map(|(_, value)| value)
}

fn cells(line: &str) -> Option<Cells<'_>> {
    let line = line.trim_end();
    let mut cells = [""; 10];
    let mut found =
        line.split(if line.contains('\t') { '\t' } else { ' ' }).filter(|it| !it.is_empty());
    for cell in &mut cells {
        *cell = found.next()?;
    }
    found.next().is_none().then_some(cells)
}

fn is_word(cells: &Cells) -> bool {
    cells[ID].bytes().all(|byte| byte.is_ascii_digit())
}

/// The lemma of each word of a sentence that was read from CoNLL-U, or nothing if it was not or its
/// words have changed since.
pub fn conllu_lemmas<'a>(sentence: &'a Sentence, text: &str) -> Vec<Option<&'a str>> {
    let block = sentence.conllu.as_deref().and_then(|source| Block::parse(source).ok());
    let block =
        block.filter(|block| block.words().map(|word| word[FORM].trim()).eq(sentence.words(text)));
    let lemmas = block.iter().flat_map(Block::words).map(|word| word[LEMMA]);
    lemmas.map(|lemma| (lemma != "_").then_some(lemma)).collect()
}

pub(crate) fn resembles(sample: &str) -> bool {
    let rows = lines(sample)
        .map(|(_, line)| line)
        .filter(|it| !it.trim().is_empty() && !it.starts_with('#'));
    let is_row = |line: &&str| {
        cells(line).is_some_and(|it| {
            it[ID].starts_with(|c: char| c.is_ascii_digit()) && line.contains(['\t', '_'])
        })
    };
    2 * rows.clone().take(20).filter(is_row).count() > rows.take(20).count()
}

/// One sentence's lines, parsed.
struct Block<'a> {
    comments: Vec<&'a str>,
    /// Words, multiword tokens and empty nodes.
    rows: Vec<Cells<'a>>,
}

impl<'a> Block<'a> {
    /// A fault's line counts from the block's first.
    fn parse(block: &'a str) -> Result<Self, Fault> {
        let mut parsed = Self { comments: Vec::new(), rows: Vec::new() };
        for (number, line) in lines(block).filter(|_| !block.is_empty()) {
            if line.starts_with('#') {
                parsed.comments.push(line);
                continue;
            }
            let is_id = |id: &str| id.split(['-', '.']).all(|part| part.parse::<u32>().is_ok());
            let row = cells(line).filter(|row| is_id(row[ID]) && !row[FORM].trim().is_empty());
            parsed.rows.push(row.ok_or_else(|| {
                let line = quoted(line);
                Fault::new(t!("read-conllu-row", line)).at(number)
            })?);
        }
        Ok(parsed)
    }

    fn words(&self) -> impl Iterator<Item = &Cells<'a>> + Clone {
        self.rows.iter().filter(|row| is_word(row))
    }

    fn comment(&self, keys: &[&str]) -> Option<&'a str> {
        self.comments
            .iter()
            .map(|line| comment(line))
            .find(|(key, _)| keys.contains(key))
            .map(|it| it.1)
    }

    /// The column that the parts of speech are read from and written to.
    fn pos_column(&self) -> usize {
        let has = |column: usize| self.words().any(|word| word[column] != "_");
        if has(UPOS) && !has(XPOS) { UPOS } else { XPOS }
    }

    /// The sentence's text. A multiword token that is not its words put together, as Spanish `del`
    /// is not `de` and `el`, gives way to them, since every token is a slice of the text.
    fn text(&self) -> String {
        let (mut text, mut glued, mut glue_last) = (String::new(), 0, false);
        for (index, row) in self.rows.iter().enumerate() {
            let is_glued = item(row[MISC], &["SpaceAfter"]) == Some("No");
            if let Some((first, last)) = row[ID].split_once('-') {
                let count =
                    last.parse::<usize>().unwrap_or(0).saturating_sub(first.parse().unwrap_or(0))
                        + 1;
                let parts = self.rows[index + 1..].iter().take(count.min(8)).map(|part| part[FORM]);
                glued = if parts.collect::<String>() == row[FORM] { count } else { 0 };
                glue_last = is_glued;
            } else if is_word(row) {
                text.push_str(row[FORM].trim());
                if !(is_glued || glued > 1 || (glued == 1 && glue_last)) {
                    text.push(' ');
                }
                glued = glued.saturating_sub(1);
            }
        }
        text
    }

    /// A layer's spans, from IOB tags or else from CorefUD's `Entity=` brackets.
    fn spans(&self, layer: Layer) -> Result<Vec<(Range<usize>, &'a str)>, Fault> {
        let cells = self.words().map(|word| item(word[MISC], keys(layer)));
        if layer == Layer::Entity && cells.clone().all(|cell| cell.is_none()) {
            return Ok(self.mentions());
        }
        let tags = cells.map(|cell| match cell {
            None => Ok(Tag::Outside),
            Some(cell) => tags::parse(cell).ok_or_else(|| tags::not_a_tag(cell)),
        });
        Ok(iob::decode(tags.collect::<Result<Vec<_>, _>>()?))
    }

    /// Reads `(1-place-new` … `1)`, where the type follows the id.
    fn mentions(&self) -> Vec<(Range<usize>, &'a str)> {
        let (mut open, mut spans) = (Vec::new(), Vec::new());
        let mut words = 0;
        for row in &self.rows {
            let start = words;
            words += usize::from(is_word(row));
            let mut rest = item(row[MISC], &["Entity"]).unwrap_or_default();
            while !rest.is_empty() && open.len() <= crate::limits::NESTING {
                let body = rest.strip_prefix('(');
                let inner = body.unwrap_or(rest);
                let end = inner.find(['(', ')']).unwrap_or(inner.len());
                let mut parts = inner[..end].split('-');
                let id = parts.next().unwrap_or_default();
                if body.is_some() {
                    open.push((
                        id,
                        start,
                        parts.next().filter(|it| !it.is_empty()).unwrap_or("mention"),
                    ));
                }
                rest = &inner[end..];
                if let Some(after) = rest.strip_prefix(')') {
                    let closed =
                        open.iter().rposition(|&(other, ..)| other == id).map(|at| open.remove(at));
                    spans.extend(
                        closed
                            .map(|(_, first, label)| (first..words, label))
                            .filter(|it| !it.0.is_empty()),
                    );
                    rest = after;
                }
            }
        }
        spans
    }
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    // A word with no tag is outside every span, but only in a file that has such tags.
    let has = |keys: &[&str]| {
        keys.iter().any(|key| {
            ['\t', '|', ' '].iter().any(|before| text.contains(&format!("{before}{key}=")))
        })
    };
    let layers = [
        has(keys(Layer::Chunk)),
        has(&keys(Layer::Entity)[..3]) || has(&["Entity"]) || text.contains("name=B-"),
    ];
    let mut assembler = Assembler::default();
    let mut open: Option<(usize, Range<usize>)> = None;
    for (number, line) in lines(text).chain([(0, "")]) {
        if !line.trim().is_empty() {
            let range = range_in(text, line.trim_start_matches('\u{feff}'));
            open.get_or_insert((number, range.clone())).1.end = range.end;
        } else if let Some((first, range)) = open.take() {
            let added = add(reader, &mut assembler, first, &text[range], layers);
            reader.settle(first, added)?;
        }
    }
    assembler.finish(reader)
}

fn add(
    reader: &mut Reader,
    assembler: &mut Assembler,
    line: usize,
    source: &str,
    layers: [bool; 2],
) -> Result<(), Fault> {
    let block = Block::parse(source)
        .map_err(|fault| Fault { line: fault.line.map(|at| line + at - 1), ..fault })?;
    if let Some(name) = block.comment(&["newdoc", "newdoc id"]) {
        assembler.start(reader, name)?;
    }
    let [chunks, entities] =
        [(Layer::Chunk, layers[0]), (Layer::Entity, layers[1])].map(|(layer, is_there)| {
            let spans = is_there.then(|| {
                let spans = block.spans(layer)?.into_iter();
                spans
                    .map(|(tokens, name)| Ok((tokens, reader.label(layer, name)?)))
                    .collect::<Result<_, Fault>>()
            });
            spans.transpose()
        });
    let column = block.pos_column();
    let pos = block.words().map(|word| {
        (word[column] != "_").then(|| reader.label(Layer::Pos, word[column])).transpose()
    });
    let pos = Some(pos.collect::<Result<_, _>>()?);
    let words: Vec<_> = block.words().map(|word| word[FORM].trim()).collect();
    let written = block.comment(&["text"]).filter(|text| crate::read::spells(text, &words));
    let text = written.map_or_else(|| Cow::Owned(block.text()), Cow::Borrowed);
    let row = Row {
        line,
        words,
        text: Some(&text),
        pos,
        chunks: chunks?,
        entities: entities?,
        starts_paragraph: block.comment(&["newpar", "newpar id"]).is_some(),
        conllu: Some(source.into()),
        class: None,
    };
    assembler.add(reader, row)
}
