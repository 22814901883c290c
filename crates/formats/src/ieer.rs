//! Text with inline tags: IEER's `<b_enamex type="X">…<e_enamex>`, MUC's `<ENAMEX TYPE="X">…`, and
//! the `<DOC>` blocks of both and of WikiExtractor. This is not XML: any other `<` is text.

use crate::decode::line_of;
use crate::problem::quoted;
use crate::read::{Draft, Given, Trust};
use crate::{Fault, OffsetUnit, Reader};

const SPAN_TAGS: [&str; 3] = ["enamex", "timex", "numex"];
const BLOCK_TAGS: [&str; 9] =
    ["IEER_DOC", "BODY", "HEADLINE", "HL", "TEXT", "TXT", "ANNOTATION", "P", "p"];
/// What these hold is not the document's text.
const HEAD_TAGS: [&str; 4] = ["DOCNO", "DOCID", "DOCTYPE", "DATE_TIME"];
const LONGEST_TAG: usize = 1_000;

enum Mark<'a> {
    Open(Option<&'a str>),
    Close,
    /// The start of a document, with its title, or its end.
    Document(&'a str),
    Head {
        name: &'a str,
        opens: bool,
    },
    Block,
}

/// The tag at the start of some text, and its length.
fn mark(text: &str) -> Option<(Mark<'_>, usize)> {
    let near = &text[1..text.floor_char_boundary(LONGEST_TAG)];
    let inside = &near[..near.find(['>', '<']).filter(|&end| near[end..].starts_with('>'))?];
    let full = inside.split_whitespace().next()?;
    let (name, opens) = full.strip_prefix('/').map_or((full, true), |name| (name, false));
    let is_span = |name: &str| SPAN_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    let mark = match name.split_once('_').filter(|(_, name)| is_span(name)) {
        Some(("b" | "B", _)) => Mark::Open(attribute(inside, "type")),
        Some(("e" | "E", _)) => Mark::Close,
        _ if is_span(name) && opens => Mark::Open(attribute(inside, "type")),
        _ if is_span(name) => Mark::Close,
        _ if name.eq_ignore_ascii_case("doc") => {
            Mark::Document(attribute(inside, "title").unwrap_or_default())
        }
        _ if HEAD_TAGS.contains(&name) => Mark::Head { name, opens },
        _ if BLOCK_TAGS.contains(&name) => Mark::Block,
        _ => return None,
    };
    Some((mark, inside.len() + 2))
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let value = &tag[tag.to_ascii_lowercase().find(&format!(" {name}="))? + name.len() + 2..];
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    }
}

fn has_spans(text: &str) -> bool {
    text.match_indices('<').any(|(at, _)| matches!(mark(&text[at..]), Some((Mark::Open(_), _))))
}

pub(crate) fn resembles(sample: &str) -> bool {
    let start = sample.trim_start();
    ["<IEER_DOC", "<DOC>", "<doc id="].iter().any(|tag| start.starts_with(tag)) || has_spans(sample)
}

#[derive(Default)]
struct Open<'a> {
    draft: Draft,
    line: usize,
    /// The spans not yet closed: where each starts, its label and its line.
    spans: Vec<(usize, &'a str, usize)>,
    fault: Option<Fault>,
}

impl Open<'_> {
    fn refuse(&mut self, cause: &str, line: usize) {
        self.fault.get_or_insert_with(|| Fault::new(cause).at(line));
    }
}

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let trust = if has_spans(text) { Trust::Gold } else { Trust::Absent };
    let mut open = Open { line: 1, ..Open::default() };
    let (mut done, mut line, mut in_head) = (0, 1, None);
    for (at, _) in text.match_indices('<') {
        let Some((mark, length)) = mark(&text[at..]) else { continue };
        let before = &text[done..at];
        line += line_of(&text[done..], at + length - done) - 1;
        done = at + length;
        match in_head.take() {
            Some("DOCNO" | "DOCID") => open.draft.name = before.trim().to_owned(),
            Some(_) => reader.note(line, &t!("read-ieer-head")),
            None => push_text(&mut open.draft.text, before),
        }
        let end = open.draft.text.len();
        match mark {
            Mark::Open(Some(label)) => open.spans.push((end, label, line)),
            Mark::Open(None) => open.refuse(&t!("read-ieer-no-type"), line),
            Mark::Close => match open.spans.pop() {
                Some((start, label, line)) => open
                    .draft
                    .spans
                    .push(Given { line: Some(line), ..Given::new(start..end, label) }),
                None => open.refuse(&t!("read-ieer-closes-nothing"), line),
            },
            Mark::Document(title) => {
                let mut draft = Draft { marked: true, ..Draft::default() };
                push_text(&mut draft.name, title);
                finish(
                    reader,
                    std::mem::replace(&mut open, Open { draft, line, ..Open::default() }),
                    trust,
                )?;
            }
            Mark::Head { name, opens } => in_head = opens.then_some(name),
            Mark::Block if end == 0 || open.draft.text.ends_with("\n\n") => {}
            Mark::Block => open.draft.text.push('\n'),
        }
    }
    push_text(&mut open.draft.text, &text[done..]);
    finish(reader, open, trust)
}

fn finish(reader: &mut Reader, open: Open, entities: Trust) -> Result<(), Fault> {
    let unclosed = open.spans.first().map(|&(_, label, line)| {
        Fault::new(t!("read-ieer-unclosed", label = quoted(label))).at(line)
    });
    let pushed = match open.fault.or(unclosed) {
        Some(fault) => Err(fault),
        None if open.draft.text.is_empty() => Ok(()),
        None => {
            reader.push_draft(open.line, Draft { unit: OffsetUnit::Bytes, entities, ..open.draft })
        }
    };
    reader.settle(open.line, pushed)
}

/// Appends text with its entities resolved. A document does not start with white space.
fn push_text(out: &mut String, text: &str) {
    const ENTITIES: [(&str, char); 5] =
        [("amp;", '&'), ("lt;", '<'), ("gt;", '>'), ("quot;", '"'), ("apos;", '\'')];
    let mut pieces = if out.is_empty() { text.trim_start() } else { text }.split('&');
    out.extend(pieces.next());
    for piece in pieces {
        if let Some((c, rest)) = numbered(piece) {
            out.push(c);
            out.push_str(rest);
            continue;
        }
        let starts_with =
            |name: &str| piece.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let (name, c) =
            ENTITIES.into_iter().find(|(name, _)| starts_with(name)).unwrap_or(("", '&'));
        out.push(c);
        out.push_str(&piece[name.len()..]);
    }
}

/// The character of `#38;` or `#x26;`, and the text after it.
fn numbered(text: &str) -> Option<(char, &str)> {
    let (number, rest) = text.strip_prefix('#')?.split_once(';')?;
    let code =
        number.strip_prefix('x').map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    Some((char::from_u32(code.ok()?).filter(|&c| c != '\0')?, rest))
}
