//! Splits text into sentences and Penn-style tokens, in one pass.

mod boundary;
mod chars;
mod cut;
mod lines;
mod token;
mod words;

pub use chars::is_emoji;
pub(crate) use chars::{Gap, is_line_break};
pub(crate) use cut::after_last_blank_line;
pub use cut::{forced_cut, last_cut};
use tagloom_doc::{Offset, TextRange};

use token::Kind;

/// A sentence that shows no end is broken when it has this many tokens.
pub const MAX_SENTENCE_TOKENS: usize = 400;
/// Or when it has this many bytes, which only very long words or gaps reach first.
const MAX_SENTENCE_BYTES: usize = 8_000;
/// A longer run with no break in it, such as encoded data, is cut into pieces that each end a sentence.
const MAX_TOKEN_BYTES: usize = 2_000;

/// The sentences of `text`, each as the ranges of its tokens.
///
/// No sentence or token is empty. The tokens hold every character but white space, in order, and their edges
/// are those of graphemes (unless a grapheme itself includes white space). Time is linear in the text.
///
/// ```
/// let text = "Dr. Lee didn't go. She stayed.";
/// let sentences: Vec<Vec<&str>> = tagloom_text::segment(text)
///     .map(|tokens| tokens.iter().map(|&token| &text[token]).collect())
///     .collect();
/// assert_eq!(sentences, [&["Dr.", "Lee", "did", "n't", "go", "."][..], &["She", "stayed", "."]]);
/// ```
///
/// # Panics
/// If the text has 4 GiB or more, which offsets cannot count.
pub fn segment(text: &str) -> impl Iterator<Item = Vec<TextRange>> {
    assert!(u32::try_from(text.len()).is_ok(), "text of 4 GiB or more");
    let mut scanner = Scanner { text, at: Gap::at(text, 0).end, tokens: Vec::new(), run_end: 0 };
    std::iter::from_fn(move || scanner.sentence())
}

struct Scanner<'a> {
    text: &'a str,
    /// Where the next token starts.
    at: usize,
    /// The sentence so far.
    tokens: Vec<TextRange>,
    /// Where the last run that was too long for a token ends.
    run_end: usize,
}

impl Scanner<'_> {
    fn sentence(&mut self) -> Option<Vec<TextRange>> {
        self.tokens.clear();
        let limit = self.text.len().min(self.at + MAX_SENTENCE_BYTES);
        while self.at < limit && self.tokens.len() < MAX_SENTENCE_TOKENS && !self.step() {}
        if let Some(first_extra) = self.tokens.get(MAX_SENTENCE_TOKENS) {
            self.at = first_extra.start().into();
            self.tokens.truncate(MAX_SENTENCE_TOKENS);
        }
        (!self.tokens.is_empty()).then(|| self.tokens.clone())
    }

    /// Takes a word or a mark and the white space after it. Returns whether the sentence ends there.
    fn step(&mut self) -> bool {
        let (end, kind) = match self.at < self.run_end {
            true => (self.run_end, Kind::Whole),
            false => token::scan(self.text, self.at),
        };
        let ends = match kind {
            _ if end - self.at > MAX_TOKEN_BYTES => {
                self.take_piece(end);
                true
            }
            Kind::Word => {
                self.take_word(end);
                false
            }
            Kind::Stop => self.take_stop(end),
            Kind::Whole => {
                self.take(end);
                false
            }
        };
        let last_end = self.at;
        let gap = Gap::at(self.text, last_end);
        self.at = gap.end;
        ends || match gap.line_breaks {
            0 => false,
            1 => lines::ends_sentence(self.text, &self.tokens, gap.end),
            _ => true,
        }
    }

    fn take(&mut self, end: usize) {
        self.tokens.push(TextRange::new(Offset::new(self.at as u32), Offset::new(end as u32)));
        self.at = end;
    }

    /// Takes the first graphemes of a run that is too long for a token.
    #[cold]
    fn take_piece(&mut self, run_end: usize) {
        self.run_end = run_end;
        let mut end = self.at;
        while end - self.at < MAX_TOKEN_BYTES {
            end = chars::grapheme(self.text, end).1;
        }
        self.take(end.min(run_end));
    }

    /// Takes a word as its stem and up to two clitics (`should n't 've`).
    fn take_word(&mut self, end: usize) {
        let start = self.at;
        if let Some(outer) = token::clitic_start(&self.text[start..end]) {
            if let Some(inner) = token::clitic_start(&self.text[start..start + outer]) {
                self.take(start + inner);
            }
            self.take(start + outer);
        }
        self.take(end);
    }

    /// Takes a mark that may end the sentence, with those that trail it. Returns whether it does.
    fn take_stop(&mut self, end: usize) -> bool {
        let stop = self.tokens.len();
        self.take(end);
        while self.tokens.len() <= MAX_SENTENCE_TOKENS
            && let Some(trailer_end) = boundary::trailer_end(self.text, self.at)
        {
            while self.at < trailer_end {
                self.at = Gap::at(self.text, self.at).end;
                self.take(token::scan(self.text, self.at).0);
            }
        }
        match boundary::judge(self.text, &self.tokens, stop) {
            boundary::Verdict::Ends => true,
            boundary::Verdict::Continues => false,
            boundary::Verdict::Abbreviates => {
                let period = self.tokens.remove(stop);
                self.tokens[stop - 1] = self.tokens[stop - 1].cover(period);
                false
            }
        }
    }
}
