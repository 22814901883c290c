//! Markdown, HTML and Word files, read as the plain text that a person sees in them.

use html5gum::{DefaultEmitter, HtmlString, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event as Xml;

use crate::read::is_unspaced;
use crate::{Fault, Reader, archive, plain};

/// Running text, with a blank line between blocks.
#[derive(Default)]
struct Prose {
    text: String,
    /// The last space stands for a line break in the source.
    is_wrapped: bool,
}

impl Prose {
    /// Adds text whose runs of white space count as one space. A line break in the source of
    /// Chinese or Japanese is no space at all.
    fn push_flowing(&mut self, text: &str) {
        for c in text.chars() {
            if !c.is_ascii_whitespace() {
                let before =
                    self.text.strip_suffix(' ').filter(|_| self.is_wrapped && is_unspaced(c));
                if before.is_some_and(|before| before.ends_with(is_unspaced)) {
                    self.text.pop();
                }
                self.text.push(c);
            } else if self.text.ends_with(|last: char| !last.is_ascii_whitespace()) {
                self.text.push(' ');
            }
            self.is_wrapped = c == '\n' || (self.is_wrapped && c.is_ascii_whitespace());
        }
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    fn end_block(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
    }

    fn read(self, reader: &mut Reader) -> Result<(), Fault> {
        if self.text.trim().is_empty() {
            reader.note(None, &t!("read-only-markup"));
        }
        plain::read(reader, self.text.trim())
    }
}

pub(crate) fn read_markdown(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut prose, mut html, mut hidden) = (Prose::default(), String::new(), 0);
    let mut in_script = false;
    for event in Parser::new_ext(text, options) {
        in_script &= !matches!(event, Event::End(_));
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::Image { .. }) => {
                reader.note(None, &t!("read-markdown-hidden"));
                hidden += 1;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::Image) => hidden -= 1,
            Event::InlineHtml(tag) if tag.starts_with("<script") || tag.starts_with("<style") => {
                in_script = true
            }
            Event::InlineHtml(_) if in_script => in_script = false,
            _ if hidden > 0 => {}
            Event::Text(_) if in_script => {}
            Event::Text(text) | Event::Code(text) => prose.push_flowing(&text),
            Event::SoftBreak => prose.push_flowing("\n"),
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
    const UNSEEN: &str =
        "script style title template noscript svg select textarea iframe rt rp xml";
    const BLOCKS: &str = "address article aside blockquote button caption dd details div dl dt fieldset \
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul";
    /// Those that are always closed, so that hiding one cannot hide the rest of the page.
    const CLOSED: &str = "a aside button div form nav ol section span table ul";
    let is_among = |names: &str, name: &[u8]| names.split(' ').any(|it| it.as_bytes() == name);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut unseen, mut in_pre) = (0_usize, false);
    // A hidden element's name, and how many of that name are open inside it.
    let mut hidden: Option<(HtmlString, usize)> = None;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        if let Some((name, depth)) = &mut hidden {
            match token {
                Token::StartTag(tag) if tag.name == *name => *depth += 1,
                Token::EndTag(tag) if tag.name == *name && *depth > 0 => *depth -= 1,
                Token::EndTag(tag) if tag.name == *name => hidden = None,
                _ => {}
            }
            continue;
        }
        let (name, opens) = match token {
            Token::StartTag(tag) if tag.self_closing && is_among(UNSEEN, &tag.name) => continue,
            Token::StartTag(tag) if is_hidden(&tag) && is_among(CLOSED, &tag.name) => {
                hidden = Some((tag.name, 0));
                continue;
            }
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(text) if unseen == 0 => {
                let text = String::from_utf8_lossy(&text).replace('\0', "");
                if in_pre {
                    prose.text.push_str(&text)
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

fn is_hidden(tag: &StartTag<()>) -> bool {
    let value = |name: &[u8]| tag.attributes.get(name).map(|value| String::from_utf8_lossy(value));
    let is_undisplayed =
        value(b"style").is_some_and(|it| it.replace(' ', "").contains("display:none"));
    !tag.self_closing && (is_undisplayed || value(b"hidden").is_some_and(|it| it != "until-found"))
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
                "tab" => prose.text.push('\t'),
                "br" | "cr" => prose.end_line(),
                "noBreakHyphen" => prose.text.push('-'),
                "headerReference" | "footerReference" | "footnoteReference"
                | "endnoteReference" | "commentReference" => {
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
            Xml::Text(text) if in_text => prose.text.push_str(&text),
            Xml::GeneralRef(name) if in_text => match name.resolve_char_ref().map_err(damaged)? {
                Some(c) => prose.text.push(c),
                None => prose.text.extend(resolve_predefined_entity(&name)),
            },
            Xml::Eof => return prose.read(reader),
            _ => {}
        }
    }
}
