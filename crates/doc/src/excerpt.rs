//! A piece of a sentence with a marked range, which the page can show without the document.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Document, DocumentId, TextRange};

/// How many characters are kept on each side of the marked range.
const CONTEXT_CHARS: usize = 90;
/// A cut moves to a space that is within this many bytes, so that it leaves no half word.
const LONGEST_WORD: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Excerpt {
    pub document: DocumentId,
    pub sentence: usize,
    /// The sentence's tokens that the editor selects.
    pub tokens: Range<usize>,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Excerpt {
    /// Marks some tokens of a sentence, or none.
    pub fn of_tokens(
        id: DocumentId,
        document: &Document,
        sentence: usize,
        tokens: Range<usize>,
    ) -> Self {
        let whole = &document.sentences()[sentence];
        let marked = if tokens.is_empty() {
            TextRange::empty(whole.range().start())
        } else {
            whole.range_of(tokens)
        };
        Self::of_text(id, document, sentence, marked)
    }

    /// Marks a range of the document's text, which lies in the sentence.
    pub fn of_text(
        id: DocumentId,
        document: &Document,
        sentence: usize,
        marked: TextRange,
    ) -> Self {
        let whole = &document.sentences()[sentence];
        let text = Self::cut(document.text(), whole.range(), marked);
        Self { document: id, sentence, tokens: whole.tokens_in(marked), ..text }
    }

    /// The text alone, with no place.
    pub fn cut(text: &str, sentence: TextRange, marked: TextRange) -> Self {
        let before = &text[TextRange::new(sentence.start(), marked.start())];
        let after = &text[TextRange::new(marked.end(), sentence.end())];
        Self {
            before: match before.char_indices().nth_back(CONTEXT_CHARS) {
                Some((at, _)) if at > 0 => {
                    let space = before[at..].find(' ').filter(|&skip| skip < LONGEST_WORD);
                    format!("…{}", &before[space.map_or(at, |skip| at + skip + 1)..])
                }
                _ => before.to_owned(),
            },
            marked: text[marked].to_owned(),
            after: match after.char_indices().nth(CONTEXT_CHARS) {
                Some((at, _)) => {
                    let space = after[..at].rfind(' ').filter(|&space| at - space < LONGEST_WORD);
                    format!("{}…", &after[..space.unwrap_or(at)])
                }
                None => after.to_owned(),
            },
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text_range;

    #[test]
    fn context_ends_at_a_word_where_the_text_has_spaces() {
        let cut = |side: &str| {
            let text = format!("{side}X{side}");
            Excerpt::cut(&text, text_range(0..text.len()), text_range(side.len()..side.len() + 1))
        };
        let spaced = cut(&" harbour".repeat(20));
        assert!(spaced.before.starts_with("…harbour "), "{spaced:?}");
        assert!(spaced.after.ends_with(" harbour…"), "{spaced:?}");
        assert_eq!(cut(&"港".repeat(200)).after, "港".repeat(CONTEXT_CHARS) + "…");
    }
}
