//! The dictionary's words as both models see them, in training and in tagging alike.

use std::borrow::Cow;
use std::ops::Range;

use tagloom_text::ipadic::{Dictionary, Morpheme};

pub struct Word<'a> {
    /// In the sentence, with no white space at its ends.
    pub range: Range<usize>,
    pub(super) morpheme: &'a Morpheme,
    pub(super) written: &'a str,
    /// As [`narrow`] spells it.
    pub(super) text: Cow<'a, str>,
    pub(super) pos: &'a str,
    pub(super) inflection: &'a str,
}

pub fn words<'a>(
    dictionary: &'a Dictionary,
    sentence: &'a str,
    morphemes: &'a [Morpheme],
) -> Vec<Word<'a>> {
    let words = morphemes.iter().filter_map(|morpheme| {
        let written = sentence[morpheme.range.clone()].trim_start();
        let (start, written) = (morpheme.range.end - written.len(), written.trim_end());
        let (kind, text) = (dictionary.kind(morpheme), narrow(written));
        // IPADIC lists only full-width marks, and takes the others for verbal nouns.
        let pos = match &*text {
            "" => return None,
            "," => "記号-読点",
            "(" | "[" | "<" => "記号-括弧開",
            ")" | "]" | ">" => "記号-括弧閉",
            text if !morpheme.is_known() && !text.contains(char::is_alphanumeric) => "記号-一般",
            _ => &kind.pos,
        };
        let range = start..start + written.len();
        Some(Word { range, morpheme, written, text, pos, inflection: &kind.inflection })
    });
    words.collect()
}

/// Full-width Latin letters, digits and marks as ASCII.
pub(super) fn narrow(word: &str) -> Cow<'_, str> {
    const WIDENING: u32 = '！' as u32 - '!' as u32;
    let is_wide = |c| matches!(c, '！'..='～');
    if !word.contains(is_wide) {
        return word.into();
    }
    word.chars().map(|c| if is_wide(c) { (c as u32 - WIDENING) as u8 as char } else { c }).collect()
}
