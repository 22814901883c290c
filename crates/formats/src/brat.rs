//! brat's standoff files: a `.txt`, and an `.ann` whose offsets count code points.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use tagloom_doc::{TextRange, text_range};

use crate::decode::{lines, range_in};
use crate::offsets::Ruler;
use crate::problem::quoted;
use crate::read::{Draft, Given, Trust};
use crate::write::Page;
use crate::{ClassFrom, Fault, File, Format, OffsetUnit, Reader};

pub(crate) fn read(reader: &mut Reader, bytes: &[u8], annotations: &File) -> Result<(), Fault> {
    reader.taken.format = Format::Brat;
    if reader.options.class_from.is_none() {
        reader.taken.class_from = ClassFrom::Nowhere;
    }
    let mut draft = Draft { text: reader.decode(bytes)?.into_owned(), ..Draft::default() };
    reader.taken.file.clone_from(&annotations.name);
    let annotations = reader.decode(&annotations.bytes)?;
    parse(reader, &annotations, &mut draft)?;
    if bytes.starts_with("\u{feff}".as_bytes()) {
        discount_mark(&mut draft);
    }
    draft.unit = reader.unit_by_quotes(1, &draft);
    draft.entities = if draft.spans.is_empty() { reader.trust_empty() } else { Trust::Gold };
    draft.relations = if draft.links.is_empty() { Trust::Absent } else { Trust::Gold };
    reader.push_draft(1, draft)
}

/// brat counts a byte-order mark as a character, but an editor may have added the mark later.
fn discount_mark(draft: &mut Draft) {
    let mut moved = draft.spans.clone();
    for range in moved.iter_mut().flat_map(|span| &mut span.fragments) {
        *range = range.start.saturating_sub(1)..range.end.saturating_sub(1);
    }
    let ruler = Ruler::new(&draft.text, OffsetUnit::CodePoints);
    let fits = |spans: &[Given]| spans.iter().all(|span| ruler.locate(span).is_ok());
    if fits(&moved) && !fits(&draft.spans) {
        draft.spans = moved;
    }
}

fn parse(reader: &mut Reader, annotations: &str, draft: &mut Draft) -> Result<(), Fault> {
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    let mut triggers: FxHashMap<&str, &str> = FxHashMap::default();
    let mut links: Vec<(usize, &str, &str, &str)> = Vec::new();
    for (number, line) in lines(annotations).filter(|(_, line)| !line.trim().is_empty()) {
        let malformed = || Fault::new(t!("read-brat-line", line = quoted(line))).at(number);
        let (id, rest) = line.trim_start().split_once(['\t', ' ']).ok_or_else(malformed)?;
        let (body, quote) = rest.trim_start().split_once('\t').unwrap_or((rest.trim_start(), ""));
        let (kind, arguments) = body.split_once(' ').unwrap_or((body, ""));
        let roles =
            || arguments.split_whitespace().map(|it| it.rsplit_once(':').ok_or_else(malformed));
        match id.as_bytes() {
            [b'T', ..] => {
                let fragments = arguments.split(';').map(|pair| {
                    let (start, end) = pair.trim().split_once(' ')?;
                    Some(start.parse().ok()?..end.trim().parse().ok()?)
                });
                let fragments = fragments.collect::<Option<_>>().ok_or_else(malformed)?;
                let quote = Some(quote.to_owned()).filter(|quote| !quote.is_empty());
                places.insert(id, draft.spans.len());
                draft.spans.push(Given {
                    fragments,
                    label: kind.to_owned(),
                    quote,
                    line: Some(number),
                });
            }
            [b'R', ..] => match roles().collect::<Result<Vec<_>, _>>()?[..] {
                [("Arg2", to), ("Arg1", from)] | [(_, from), (_, to)] => {
                    links.push((number, from, to, kind))
                }
                _ => return Err(malformed()),
            },
            [b'E', ..] => {
                let (_, trigger) = kind.rsplit_once(':').ok_or_else(malformed)?;
                triggers.insert(id, trigger);
                for role in roles() {
                    let (role, argument) = role?;
                    links.push((
                        number,
                        trigger,
                        argument,
                        role.trim_end_matches(|c: char| c.is_ascii_digit()),
                    ));
                }
                reader.note(number, &t!("read-brat-event"));
            }
            [b'*'] => {
                let members: Vec<_> = arguments.split_whitespace().collect();
                links.extend(members.array_windows().map(|&[from, to]| (number, from, to, kind)));
            }
            [b'A' | b'M' | b'N', b'0'..=b'9', ..] | [b'#', ..] => {
                reader.note(number, &t!("read-brat-attributes"));
            }
            _ => return Err(malformed()),
        }
    }
    for (number, from, to, label) in links {
        let [from, to] = [from, to].map(|id| {
            let place = places.get(triggers.get(id).unwrap_or(&id)).copied();
            place.ok_or_else(|| {
                Fault::new(t!("read-brat-no-annotation", id = quoted(id))).at(number)
            })
        });
        draft.links.push((from?, to?, label.to_owned()));
    }
    Ok(())
}

/// The types written so far, which brat wants declared in `annotation.conf`.
#[derive(Debug, Default)]
pub(crate) struct Types {
    entities: BTreeSet<String>,
    relations: BTreeSet<String>,
}

impl Types {
    pub fn configuration(&self) -> String {
        let mut out = "[entities]\n".to_owned();
        out.extend(self.entities.iter().map(|name| format!("{name}\n")));
        out.push_str("\n[relations]\n<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n");
        out.extend(
            self.relations.iter().map(|name| format!("{name}\tArg1:<ENTITY>, Arg2:<ENTITY>\n")),
        );
        out + "\n[events]\n\n[attributes]\n"
    }
}

/// Writes the `.ann`.
pub(crate) fn write(page: &mut Page, types: &mut Types) {
    let (text, measure) = (page.excerpt.document_text, page.measure(OffsetUnit::CodePoints));
    let spans = page.spans(page.span_layer());
    for (id, listed) in (1..).zip(&spans) {
        // An annotation is one line, so a span over a line break goes in fragments.
        let fragments = listed.sentence.fragments(&listed.span).into_iter();
        let lines = fragments.flat_map(|range| text[range].split(is_line_break)).map(str::trim);
        let pieces: Vec<TextRange> =
            lines.filter(|it| !it.is_empty()).map(|it| text_range(range_in(text, it))).collect();
        let offsets =
            pieces.iter().map(|&it| measure.of(it)).map(|it| format!("{} {}", it.start, it.end));
        let offsets = offsets.collect::<Vec<_>>().join(";");
        let quote = pieces.iter().map(|&piece| &text[piece]).collect::<Vec<_>>().join(" ");
        let label = page.respelt(listed.label);
        let _ = writeln!(page.out, "T{id}\t{label} {offsets}\t{quote}");
        types.entities.insert(label.into());
    }
    for (id, relation) in (1..).zip(page.relations(&spans)) {
        let label = page.respelt(relation.label);
        let _ = writeln!(
            page.out,
            "R{id}\t{label} Arg1:T{} Arg2:T{}\t",
            relation.from + 1,
            relation.to + 1
        );
        types.relations.insert(label.into());
    }
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
