//! Markdown, HTML and Word files, read as the plain text that a person sees in them.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event as Xml;

use crate::{Fault, Reader, archive, plain};

/// Running text, with a blank line between blocks.
#[derive(Default)]
struct Prose(String);

impl Prose {
    /// Adds text whose runs of white space count as one space.
    fn push_flowing(&mut self, text: &str) {
        for c in text.chars() {
            if !c.is_ascii_whitespace() {
                self.0.push(c);
            } else if self.0.ends_with(|last: char| !last.is_ascii_whitespace()) {
                self.0.push(' ');
            }
        }
    }

    fn end_line(&mut self) {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
    }

    fn end_block(&mut self) {
        self.0.truncate(self.0.trim_end().len());
        if !self.0.is_empty() {
            self.0.push_str("\n\n");
        }
    }

    fn read(self, reader: &mut Reader) -> Result<(), Fault> {
        if self.0.trim().is_empty() {
            reader.note(None, &t!("read-only-markup"));
        }
        plain::read(reader, self.0.trim())
    }
}

pub(crate) fn read_markdown(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut prose, mut html, mut hidden) = (Prose::default(), String::new(), 0);
    for event in Parser::new_ext(text, options) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::Image { .. }) => {
                reader.note(None, &t!("read-markdown-hidden"));
                hidden += 1;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::Image) => hidden -= 1,
            _ if hidden > 0 => {}
            Event::Text(text) | Event::Code(text) => prose.0.push_str(&text),
            Event::SoftBreak => prose.push_flowing(" "),
            Event::HardBreak => prose.end_line(),
            Event::InlineHtml(tag) if tag.starts_with("<br") => prose.end_line(),
            Event::Html(line) => html.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                push_html(&mut prose, &std::mem::take(&mut html));
                prose.end_block();
            }
            Event::Start(Tag::List(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell,
            ) => {
                prose.end_block();
            }
            _ => {}
        }
    }
    prose.read(reader)
}

pub(crate) fn resembles_html(sample: &str) -> bool {
    let start = sample.trim_start().as_bytes();
    ["<!doctype html", "<html"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes())))
}

pub(crate) fn read_html(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let mut prose = Prose::default();
    push_html(&mut prose, text);
    prose.read(reader)
}

fn push_html(prose: &mut Prose, html: &str) {
    const UNSEEN: &str = "script style title template noscript svg select iframe rt rp xml";
    const BLOCKS: &str = "address article aside blockquote button caption dd details div dl dt fieldset \
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul";
    let is_among = |names: &str, name: &[u8]| names.split(' ').any(|it| it.as_bytes() == name);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut unseen, mut in_pre) = (0_usize, false);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match token {
            Token::StartTag(tag) if tag.self_closing && is_among(UNSEEN, &tag.name) => continue,
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(text) if unseen == 0 => {
                let text = String::from_utf8_lossy(&text).replace('\0', "");
                if in_pre {
                    prose.0.push_str(&text)
                } else {
                    prose.push_flowing(&text)
                }
                continue;
            }
            _ => continue,
        };
        match &name[..] {
            // These may be left open, and end with what holds them.
            b"ruby" if !opens => unseen = 0,
            name if is_among(UNSEEN, name) => {
                unseen = if opens { unseen + 1 } else { unseen.saturating_sub(1) }
            }
            b"br" => prose.end_line(),
            name if is_among(BLOCKS, name) => {
                in_pre = if name == b"pre" { opens } else { in_pre };
                prose.end_block();
            }
            _ => {}
        }
    }
}

/// The body's paragraphs, with tracked changes accepted.
pub(crate) fn read_docx(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let damaged = |error: quick_xml::Error| Fault::new(t!("read-docx-damaged", error));
    let body = archive::part(bytes, "word/document.xml")?;
    let body = String::from_utf8_lossy(&body);
    let mut xml = quick_xml::Reader::from_str(&body);
    xml.config_mut().expand_empty_elements = true;
    let (mut prose, mut in_text) = (Prose::default(), false);
    loop {
        match xml.read_event().map_err(damaged)? {
            Xml::Start(tag) => match tag.local_name().as_ref() {
                "t" => in_text = true,
                "tab" => prose.0.push('\t'),
                "br" | "cr" => prose.end_line(),
                "noBreakHyphen" => prose.0.push('-'),
                "footnoteReference" | "endnoteReference" | "commentReference" => {
                    reader.note(None, &t!("read-docx-notes"));
                }
                // Tab stops, a second copy of a drawing, moved or deleted text, and ruby readings.
                "pPr" | "Fallback" | "moveFrom" | "del" | "rt" => {
                    xml.read_to_end(tag.name()).map_err(damaged)?;
                }
                _ => {}
            },
            Xml::End(tag) => {
                in_text = false;
                if tag.local_name().as_ref() == "p" {
                    prose.end_block();
                }
            }
            Xml::Text(text) if in_text => prose.0.push_str(&text),
            Xml::GeneralRef(name) if in_text => match name.resolve_char_ref().map_err(damaged)? {
                Some(c) => prose.0.push(c),
                None => prose.0.extend(resolve_predefined_entity(&name)),
            },
            Xml::Eof => return prose.read(reader),
            _ => {}
        }
    }
}
