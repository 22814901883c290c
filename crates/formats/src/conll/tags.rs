//! IOB tags as files spell them.

use tagloom_doc::Layer;
use tagloom_doc::iob::{self, Prefix, Scheme, Tag};

use crate::problem::quoted;
use crate::read::Spans;
use crate::{Choice, Fault, Reader};

/// The label of spans that are tagged with just `B` and `I`.
const UNTYPED: &str = "ENTITY";

/// How a column's tags are to be taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Labels have no prefix, as in `Mia PER`.
    pub bare: bool,
    pub scheme: Option<Scheme>,
}

/// Reads `B-PER`, `B_PER`, `PER-B`, and `B` alone.
pub(crate) fn parse(cell: &str) -> Option<Tag<&str>> {
    let prefixed = |letter: u8, label| {
        let prefix = match letter {
            b'B' => Prefix::B,
            b'I' | b'M' => Prefix::I,
            b'E' => Prefix::E,
            b'S' => Prefix::S,
            b'L' => Prefix::L,
            b'U' => Prefix::U,
            _ => return None,
        };
        Some(Tag::Inside(prefix, label))
    };
    Tag::parse(cell).or_else(|| match *cell.as_bytes() {
        [letter @ (b'B' | b'I')] => prefixed(letter, UNTYPED),
        [letter, b'_' | b'-', _, ..] => prefixed(letter, &cell[2..]),
        [_, .., b'-' | b'_', letter @ (b'B' | b'I')] => prefixed(letter, &cell[..cell.len() - 2]),
        _ => None,
    })
}

/// The spans of one sentence's cells, each of which comes with its line.
pub(crate) fn spans<'a>(
    reader: &mut Reader,
    layer: Layer,
    cells: impl Iterator<Item = (usize, &'a str)>,
    style: Style,
) -> Result<Spans, Fault> {
    let chosen = reader.options.scheme;
    let mut tags = Vec::with_capacity(cells.size_hint().0);
    let mut previous = Tag::Outside;
    for (line, cell) in cells {
        let bare = || (style.bare && !cell.is_empty()).then_some(Tag::Inside(Prefix::I, cell));
        let mut tag = parse(cell).or_else(bare).ok_or_else(|| not_a_tag(cell).at(line))?;
        if let Tag::Inside(prefix, label) = tag {
            match chosen {
                Some(Scheme::Io) => tag = Tag::Inside(Prefix::I, label),
                Some(scheme) if !scheme.prefixes().contains(&prefix) => {
                    let message = t!("read-tag-scheme", tag = quoted(cell), scheme = scheme.name());
                    return Err(Fault::new(message).at(line).mended_by(Choice::Scheme));
                }
                _ => {}
            }
            if marks_starts(style.scheme) && prefix.continues() && !is_open(previous, label) {
                reader.note(line, &t!("read-tag-continues"));
            }
        }
        previous = tag;
        tags.push(tag);
    }
    let mut named = Vec::with_capacity(tags.len());
    iob::decode_into(tags, &mut named);
    let mut spans = Vec::with_capacity(named.len());
    for (tokens, name) in named {
        spans.push((tokens, reader.label(layer, name)?));
    }
    Ok(spans)
}

/// Whether no span should start with a tag that continues one.
pub(super) fn marks_starts(scheme: Option<Scheme>) -> bool {
    matches!(scheme, Some(Scheme::Iob2 | Scheme::Bioes | Scheme::Bilou))
}

pub(crate) fn not_a_tag(cell: &str) -> Fault {
    let cell = if cell.is_empty() { t!("read-empty-cell") } else { quoted(cell) };
    Fault::new(t!("read-not-a-tag", cell))
}

fn is_open(tag: Tag<&str>, name: &str) -> bool {
    matches!(tag, Tag::Inside(prefix, label) if label == name && !prefix.closes())
}

/// The scheme that a run of cells seems to be in, if any is in a span.
pub(crate) fn guess_scheme<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Scheme> {
    let (mut previous, mut begun, mut parted, mut unbegun) = (Tag::Outside, 0, 0, 0);
    for tag in cells.map(|cell| parse(cell).unwrap_or(Tag::Outside)) {
        match tag {
            Tag::Inside(Prefix::L | Prefix::U, _) => return Some(Scheme::Bilou),
            Tag::Inside(Prefix::E | Prefix::S, _) => return Some(Scheme::Bioes),
            Tag::Inside(Prefix::B, name) if is_open(previous, name) => parted += 1,
            Tag::Inside(Prefix::B, _) => begun += 1,
            Tag::Inside(Prefix::I, name) if !is_open(previous, name) => unbegun += 1,
            _ => {}
        }
        previous = tag;
    }
    match (begun + parted, unbegun) {
        (0, 0) => None,
        (0, _) => Some(Scheme::Io),
        _ if unbegun > begun => Some(Scheme::Iob1),
        _ => Some(Scheme::Iob2),
    }
}

/// The layer and style of some tags that may as well be parts of speech, if they mark spans.
pub(crate) fn guess_spans<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    chosen: Option<Scheme>,
) -> Option<(Layer, Style)> {
    let count = |test: fn(&str) -> bool| cells.clone().filter(|cell| test(cell)).count();
    let (all, guessed) = (count(|_| true), guess_scheme(cells.clone()));
    let bare = guessed.is_none();
    let marks_spans = if bare {
        4 * count(|cell| cell == "O") >= all
    } else {
        2 * count(|cell| parse(cell).is_some()) > all
    };
    let phrases =
        count(|cell| matches!(parse(cell), Some(Tag::Inside(_, label)) if is_phrase(label)));
    let layer = if 2 * phrases > all { Layer::Chunk } else { Layer::Entity };
    marks_spans.then_some((layer, Style { bare, scheme: chosen.or(guessed) }))
}

/// Whether a label is one of the Penn Treebank's phrase types.
pub(crate) fn is_phrase(label: &str) -> bool {
    const OTHERS: [&str; 17] = [
        "S", "SBARQ", "SINV", "SQ", "FRAG", "NAC", "NML", "NX", "PRN", "QP", "RRC", "WHADJP",
        "WHADVP", "WHNP", "WHPP", "CLAUSE", "CHUNK",
    ];
    let chunks = tagloom_doc::built_in::CHUNKS.iter().map(|chunk| chunk.0);
    chunks.chain(OTHERS).any(|name| name.eq_ignore_ascii_case(label))
}
