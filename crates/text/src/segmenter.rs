//! Sentences and tokens in any language.

mod korean;
mod spaced;
mod thai;
mod wide;
mod word_breaks;

use std::ops::Range;
use std::sync::Arc;

use tagloom_doc::{TextRange, text_range};
use unicode_segmentation::GraphemeCursor;

pub use self::word_breaks::WordBreaks;
use crate::ipadic::{Analyser, Dictionary};
use crate::segment::after_last_blank_line;
use crate::{MAX_SENTENCE_TOKENS, segment};

type Tokens = Vec<TextRange>;

/// A way of segmenting text. Each keeps the promises of [`segment`].
#[derive(Clone)]
pub enum Segmenter {
    English,
    Japanese(Arc<Dictionary>),
    Chinese(Arc<WordBreaks>),
    /// Thai, Lao, Khmer and Burmese, whose spaces part clauses and not words.
    SoutheastAsian(Arc<WordBreaks>),
    /// Any language with spaces between its words, by its code.
    Spaced(String),
}

impl Segmenter {
    /// The sentences of `text`, each as the ranges of its tokens.
    pub fn segment(&self, text: &str) -> Vec<Tokens> {
        let sentences: Vec<Tokens> = match self {
            Self::English => return segment(text).collect(),
            Self::Japanese(dictionary) => {
                let (mut analyser, mut words) = (Analyser::of(Arc::clone(dictionary)), Vec::new());
                let tokens = |sentence: Range<usize>| {
                    analyser.analyse(&text[sentence.clone()], &mut words);
                    let ends = words.iter().map(|word| word.range.end);
                    cut(text, sentence, ends)
                };
                wide::sentences(text).map(tokens).collect()
            }
            Self::Chinese(words) => {
                let tokens = |sentence: Range<usize>| {
                    let shift = text_range(sentence.clone()).start();
                    let tokens = segment(&text[sentence]).flatten().map(|token| token + shift);
                    words.regroup(text, &tokens.collect::<Tokens>())
                };
                wide::sentences(text).map(tokens).collect()
            }
            Self::SoutheastAsian(words) => segment(text)
                .flat_map(|tokens| thai::sentences(text, &words.regroup(text, &tokens)))
                .collect(),
            Self::Spaced(language) => spaced::segment(text, language),
        };
        let mut bounded = Vec::with_capacity(sentences.len());
        for tokens in sentences {
            match tokens.len() {
                1..=MAX_SENTENCE_TOKENS => bounded.push(tokens),
                _ => bounded.extend(tokens.chunks(MAX_SENTENCE_TOKENS).map(<[_]>::to_vec)),
            }
        }
        bounded
    }

    /// [`crate::last_cut`] for this language.
    pub fn last_cut(&self, buffer: &str) -> Option<usize> {
        /// No rule looks further ahead than this many bytes.
        const UNSETTLED: usize = 8 << 10;
        let starts: Vec<usize> = match (self, after_last_blank_line(buffer)) {
            (Self::English, _) => return crate::last_cut(buffer),
            (_, Some(cut)) => return Some(cut),
            (Self::Japanese(_) | Self::Chinese(_), _) => {
                wide::sentences(buffer).map(|sentence| sentence.start).collect()
            }
            _ => self.segment(buffer).iter().map(|tokens| tokens[0].start().into()).collect(),
        };
        let settled = starts.into_iter().skip(1).filter(|start| start + UNSETTLED < buffer.len());
        // The start of a line is best, since rules measure lines.
        settled.max_by_key(|&start| (buffer[..start].ends_with('\n'), start))
    }
}

/// The tokens of `range` when it is cut at `ends`, which count from its start, and at white space.
/// A cut inside a grapheme is not made.
fn cut(text: &str, range: Range<usize>, ends: impl Iterator<Item = usize>) -> Tokens {
    let (part, mut start) = (&text[range.clone()], 0);
    let mut tokens = Vec::with_capacity(ends.size_hint().0);
    for end in ends.chain([part.len()]).filter(|&end| is_grapheme_edge(part, end)) {
        for word in part[start..end].split_whitespace() {
            let at = word.as_ptr().addr() - text.as_ptr().addr();
            tokens.push(text_range(at..at + word.len()));
        }
        start = end;
    }
    tokens
}

fn is_grapheme_edge(text: &str, at: usize) -> bool {
    // These never join each other, which spares the full rules.
    let stands_alone =
        |c| matches!(c, ' '..='~' | '、'..='〟' | 'ぁ'..='ゖ' | 'ァ'..='ー' | '一'..='\u{9fff}');
    (text[..at].ends_with(stands_alone) && text[at..].starts_with(stands_alone))
        || GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0).unwrap_or(true)
}
