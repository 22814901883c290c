//! A sentence as rows of one word each, for the formats that part words with white space.

use tagloom_doc::iob::{self, Scheme, Tag};
use tagloom_doc::{LabelId, Layer, Sentence, Status, TokenSpan};

use super::{Loss, Page};

pub(crate) struct Rows<'a> {
    sentence: &'a Sentence,
    pub words: Vec<&'a str>,
    /// The first row of each token, and then the number of rows.
    starts: Vec<usize>,
}

/// White space as Python's `split` sees it, since that is what most trainers call.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1c}'..='\u{1f}')
}

/// The words of a token, which are at least one.
pub(crate) fn pieces(token: &str) -> impl Iterator<Item = &str> {
    let mut words = token.split(is_space).filter(|word| !word.is_empty());
    [words.next().unwrap_or("\u{fffd}")].into_iter().chain(words)
}

impl<'a> Rows<'a> {
    /// A row a token, for a format that can hold white space in one.
    pub fn whole(text: &'a str, sentence: &'a Sentence) -> Self {
        let words: Vec<_> = sentence.words(text).collect();
        Self { sentence, starts: (0..=words.len()).collect(), words }
    }

    pub fn pos(&self) -> Vec<Option<LabelId>> {
        let mut pos = Vec::with_capacity(self.words.len());
        for (token, &end) in self.sentence.tokens().iter().zip(&self.starts[1..]) {
            pos.resize(end, token.pos.map(|pos| pos.label));
        }
        pos
    }
}

impl<'a> Page<'a> {
    pub fn rows(&mut self, sentence: &'a Sentence) -> Rows<'a> {
        let text = self.excerpt.document_text;
        let is_plain = |word: &str| {
            word.bytes().all(|byte| byte.is_ascii_graphic()) || !word.contains(is_space)
        };
        if sentence.words(text).all(is_plain) {
            return Rows::whole(text, sentence);
        }
        let (mut words, mut starts) = (Vec::new(), vec![0]);
        for token in sentence.words(text) {
            self.losses.add(Loss::TokenSplit, usize::from(!is_plain(token)));
            words.extend(pieces(token));
            starts.push(words.len());
        }
        Rows { sentence, words, starts }
    }

    /// The spans that no other covers or runs into.
    pub fn outermost(&mut self, sentence: &Sentence, layer: Layer) -> Vec<TokenSpan> {
        let mut free = 0;
        let mut spans: Vec<_> = sentence.token_spans(layer).collect();
        spans.retain(|span| {
            let fits = free <= span.tokens.start;
            free = if fits { span.tokens.end } else { free };
            fits
        });
        self.losses.add(Loss::Nested, sentence.spans(layer).len() - spans.len());
        spans
    }

    /// A tag a row, or `None` if nothing has annotated the layer.
    pub fn tags(&mut self, rows: &Rows, layer: Layer) -> Option<Vec<Tag<LabelId>>> {
        if rows.sentence.status[layer] == Status::Blank {
            return None;
        }
        let spans = self.outermost(rows.sentence, layer);
        if self.options.scheme == Scheme::Io {
            let touch = |[a, b]: &&[TokenSpan; 2]| {
                a.tokens.end == b.tokens.start && a.span.label == b.span.label
            };
            self.losses.add(Loss::Touching, spans.array_windows().filter(touch).count());
        }
        let spans = spans.iter().map(|TokenSpan { tokens, span }| {
            (rows.starts[tokens.start]..rows.starts[tokens.end], span.label)
        });
        Some(iob::encode(spans, rows.words.len(), self.options.scheme))
    }
}
