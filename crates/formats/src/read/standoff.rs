//! Records that are running text, with any spans given by offsets.

use std::ops::Range;

use tagloom_doc::{
    LabelKind, Layer, Link, Mention, Offset, Sentence, Standoff, Status, TextRange, text_range,
};

use super::{OffsetUnit, Reader, Record, check_size};
use crate::Fault;
use crate::limits::{NESTING, SENTENCE_TOKENS};
use crate::offsets::{Ruler, is_han, whole_graphemes};

/// How far a file vouches for a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Trust {
    #[default]
    Absent,
    Suggested,
    Gold,
}

/// A span as its file gives it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub fragments: Vec<Range<usize>>,
    pub label: String,
    /// What the file says that the text is there.
    pub quote: Option<String>,
    /// Its own line, if that is not its record's.
    pub line: Option<usize>,
}

impl Given {
    pub fn new(range: Range<usize>, label: impl Into<String>) -> Self {
        Self { fragments: [range].into(), label: label.into(), ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub name: String,
    pub text: String,
    pub marked: bool,
    pub class: Option<String>,
    /// The file's own sentences and tokens.
    pub sentences: Option<Vec<Sentence>>,
    pub unit: OffsetUnit,
    pub spans: Vec<Given>,
    /// From one of `spans` to another, with a label.
    pub links: Vec<(usize, usize, String)>,
    pub entities: Trust,
    pub relations: Trust,
}

impl Reader<'_> {
    pub(crate) fn push_draft(&mut self, line: usize, draft: Draft) -> Result<(), Fault> {
        match self.realise(line, draft)? {
            Some(record) => self.push(line, record),
            None => Ok(()),
        }
    }

    /// Tokenises a draft and puts its spans on the tokens. A blank one gives nothing.
    pub(crate) fn realise(
        &mut self,
        line: usize,
        mut draft: Draft,
    ) -> Result<Option<Record>, Fault> {
        check_size(&draft.text)?;
        let standoff = self.standoff(line, &draft)?;
        let has_tokens = draft.sentences.is_some();
        let mut sentences = draft.sentences.take().unwrap_or_else(|| {
            let sentences = (self.segment)(&draft.text);
            if standoff.mentions.is_empty() || draft.text.is_ascii() {
                return sentences;
            }
            join_han(&draft.text, sentences, &standoff.mentions)
        });
        if sentences.is_empty() {
            if draft.marked {
                self.note(line, &t!("read-record-blank"));
            }
            return Ok(None);
        }
        if !standoff.mentions.is_empty() {
            sentences = standoff.place(&draft.text, sentences);
        }
        for sentence in &mut sentences {
            if sentence.tokens().len() > SENTENCE_TOKENS {
                return Err(Fault::new(t!("read-sentence-too-long", limit = SENTENCE_TOKENS)));
            }
            for (layer, trust) in
                [(Layer::Entity, draft.entities), (Layer::Relation, draft.relations)]
            {
                sentence.status[layer] = match trust {
                    Trust::Absent => Status::Blank,
                    Trust::Suggested => Status::Suggested,
                    Trust::Gold => self.gold(),
                };
            }
        }
        let class = draft.class.filter(|name| !name.trim().is_empty());
        let class = class.map(|name| self.label(LabelKind::Class, &name)).transpose()?;
        Ok(Some(Record {
            name: draft.name,
            text: draft.text,
            sentences,
            class,
            language: None,
            marked: draft.marked,
            untokenised: (!has_tokens).then_some(standoff),
        }))
    }

    /// A file's own tokens, in the sentences that we would make. `None` unless they are in order
    /// and leave out nothing but white space.
    pub(crate) fn sentences_of(
        &self,
        text: &str,
        tokens: &[Range<usize>],
    ) -> Option<Vec<Sentence>> {
        check_size(text).ok()?;
        let (mut kept, mut end) = (Vec::with_capacity(tokens.len()), 0);
        for token in tokens {
            if !text.get(end..token.start)?.trim().is_empty() || token.is_empty() {
                return None;
            }
            end = token.end;
            kept.extend(trimmed(text, token.clone()).map(text_range));
        }
        let starts: Vec<_> = (self.segment)(text).iter().map(|it| it.range().start()).collect();
        let sentences = kept.chunk_by(|_, next| starts.binary_search(&next.start()).is_err());
        text[end..]
            .trim()
            .is_empty()
            .then(|| sentences.map(|it| Sentence::new(it.to_vec())).collect())
    }

    /// The unit of a format that fixes one, unless the record's quotes fit only another.
    pub(crate) fn unit_by_quotes(&mut self, line: usize, draft: &Draft) -> OffsetUnit {
        let fits = |&unit: &OffsetUnit| {
            let ruler = Ruler::new(&draft.text, unit);
            draft.spans.iter().all(|span| ruler.locate(span).is_ok())
        };
        let (usual, has_quotes) =
            (OffsetUnit::CodePoints, draft.spans.iter().all(|it| it.quote.is_some()));
        let unit = match self.options.offsets {
            Some(chosen) => chosen,
            None if !has_quotes || draft.spans.is_empty() || fits(&usual) => usual,
            None => {
                let others = [OffsetUnit::Utf16, OffsetUnit::Graphemes, OffsetUnit::Bytes];
                let other = others.into_iter().find(fits);
                if let Some(unit) = other {
                    let message = t!("read-offsets-by-quotes", unit = unit.title());
                    self.note(line, &message);
                }
                other.unwrap_or(usual)
            }
        };
        self.taken.offsets.get_or_insert(unit);
        unit
    }

    /// How far to trust a record whose list of spans is empty, where that may mean "not done yet".
    pub(crate) fn trust_empty(&mut self) -> Trust {
        self.taken.empty_records += 1;
        if self.options.empty_is_checked { Trust::Gold } else { Trust::Absent }
    }

    fn standoff(&mut self, line: usize, draft: &Draft) -> Result<Standoff, Fault> {
        let mut standoff = Standoff::default();
        if draft.spans.is_empty() {
            return Ok(standoff);
        }
        let ruler = Ruler::new(&draft.text, draft.unit);
        let located = draft.spans.iter().map(|span| ruler.locate(span));
        let located = located.collect::<Result<Vec<_>, _>>()?;
        check_nesting(&located)?;
        let mut places = Vec::with_capacity(located.len());
        for (span, ranges) in draft.spans.iter().zip(located) {
            let line = span.line.unwrap_or(line);
            let fragments = self.tidy(line, &draft.text, ranges);
            places.push((!fragments.is_empty()).then_some(standoff.mentions.len()));
            if fragments.is_empty() {
                self.note(line, &t!("read-span-blank"));
                continue;
            }
            let label = self.label(Layer::Entity, &span.label).map_err(|fault| fault.at(line))?;
            standoff.mentions.push(Mention { fragments, label });
        }
        for (from, to, label) in &draft.links {
            match (places[*from], places[*to]) {
                (Some(from), Some(to)) if standoff.mentions[from] != standoff.mentions[to] => {
                    standoff.links.push(Link {
                        from,
                        to,
                        label: self.label(Layer::Relation, label)?,
                    });
                }
                _ => self.note(line, &t!("read-relation-dangling")),
            }
        }
        Ok(standoff)
    }

    /// Puts a span's fragments in order, trims them, and joins those that only white space parts.
    fn tidy(&mut self, line: usize, text: &str, mut ranges: Vec<Range<usize>>) -> Vec<TextRange> {
        ranges.sort_by_key(|range| range.start);
        let mut fragments: Vec<Range<usize>> = Vec::new();
        for range in ranges.into_iter().filter_map(|range| trimmed(text, range)) {
            let whole = trimmed(text, whole_graphemes(text, &range)).unwrap_or(range.clone());
            if whole != range {
                self.note(line, &t!("read-span-widened"));
            }
            match fragments.last_mut() {
                Some(last)
                    if text.get(last.end..whole.start).is_none_or(|gap| gap.trim().is_empty()) =>
                {
                    last.end = last.end.max(whole.end);
                }
                _ => fragments.push(whole),
            }
        }
        fragments.into_iter().map(text_range).collect()
    }
}

impl Record {
    /// Gives running text the sentences that `segment` makes of it, with the file's annotation on
    /// them. A reader cannot know a text's language, and so how best to segment it.
    pub fn retokenise(&mut self, segment: impl FnOnce(&str) -> Vec<Sentence>) {
        let Some(standoff) = &self.untokenised else { return };
        let mut sentences = standoff.place(&self.text, segment(&self.text));
        if sentences.iter().all(|sentence| sentence.tokens().len() <= SENTENCE_TOKENS) {
            let status = self.sentences[0].status;
            sentences.iter_mut().for_each(|sentence| sentence.status = status);
            self.sentences = sentences;
        }
    }
}

pub(crate) fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let slice = text.get(range)?.trim();
    (!slice.is_empty()).then(|| crate::decode::range_in(text, slice))
}

/// Joins the Han characters inside spans into words. The segmenter gives each a token of its own,
/// for want of anything that says where a word ends; a span does say.
fn join_han(text: &str, sentences: Vec<Sentence>, mentions: &[Mention]) -> Vec<Sentence> {
    let mut ranges: Vec<_> = mentions.iter().map(Mention::range).collect();
    ranges.sort_by_key(|range| range.start());
    let (mut ranges, mut reach) = (ranges.into_iter().peekable(), Offset::default());
    let join = |sentence: Sentence| {
        let mut words: Vec<TextRange> = Vec::with_capacity(sentence.tokens().len());
        for token in sentence.tokens().iter().map(|token| token.range) {
            while let Some(range) = ranges.next_if(|range| range.start() < token.start()) {
                reach = reach.max(range.end());
            }
            let is_inside = token.start() < reach && text[token].starts_with(is_han);
            match words.last_mut() {
                Some(last)
                    if is_inside
                        && last.end() == token.start()
                        && text[*last].starts_with(is_han) =>
                {
                    *last = last.cover(token);
                }
                _ => words.push(token),
            }
        }
        Sentence::new(words)
    };
    sentences.into_iter().map(join).collect()
}

fn check_nesting(spans: &[Vec<Range<usize>>]) -> Result<(), Fault> {
    let mut edges = Vec::with_capacity(2 * spans.len());
    for ranges in spans {
        edges.extend(ranges.iter().map(|range| (range.start, 1)).min());
        edges.extend(ranges.iter().map(|range| (range.end, -1)).max());
    }
    edges.sort_unstable();
    let mut depth: isize = 0;
    for (_, step) in edges {
        depth += step;
        if depth > NESTING as isize {
            return Err(Fault::new(t!("read-spans-nested", nesting = NESTING)));
        }
    }
    Ok(())
}
