//! Finding sentences by their text, flags and notes.

use serde::{Deserialize, Serialize};
use tagloom_doc::{Document, DocumentId, Excerpt, Sentence, Tally, text_range};

pub const MAX_HITS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    #[default]
    All,
    Flagged,
    Skipped,
}

/// Text to find, whatever its case or kind of white space. Empty text finds every sentence in scope.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub text: String,
    pub scope: Scope,
}

/// A sentence's first match, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub excerpt: Excerpt,
    pub note: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// There are more than [`MAX_HITS`].
    pub cut_short: bool,
}

impl Query {
    /// Whether a document is worth reading.
    pub fn may_match(&self, tally: &Tally) -> bool {
        match self.scope {
            Scope::All => true,
            Scope::Flagged => tally.flagged > 0,
            Scope::Skipped => tally.skipped > 0,
        }
    }

    /// Adds a document's hits to those found so far.
    pub fn search(&self, id: DocumentId, document: &Document, found: &mut Found) {
        let (mut needle, mut folded) = (String::new(), String::new());
        fold(self.text.trim(), &mut needle);
        for (index, sentence) in
            document.sentences().iter().enumerate().filter(|(_, sentence)| self.covers(sentence))
        {
            let text = &document.text()[sentence.range()];
            fold(text, &mut folded);
            let matched = match folded.find(&needle) {
                Some(start) => start..start + needle.len(),
                None if sentence
                    .flag
                    .as_ref()
                    .is_some_and(|note| note.to_lowercase().contains(&needle)) =>
                {
                    0..0
                }
                None => continue,
            };
            found.cut_short = found.hits.len() == MAX_HITS;
            if found.cut_short {
                return;
            }
            // Folding shortened only white space, so the other characters still pair up in order.
            let mut solid = text.char_indices().filter(|(_, c)| !c.is_whitespace());
            let count = |part: &str| part.chars().filter(|&c| c != ' ').count();
            let start =
                solid.clone().nth(count(&folded[..matched.start])).map_or(text.len(), |(at, _)| at);
            let last =
                count(&folded[..matched.end]).checked_sub(1).and_then(|last| solid.nth(last));
            let end = last.map_or(start, |(at, c)| at + c.len_utf8());
            let marked = text_range(start..end) + sentence.range().start();
            let excerpt = Excerpt::of_text(id, document, index, marked);
            found.hits.push(Hit { excerpt, note: sentence.flag.clone() });
        }
    }

    fn covers(&self, sentence: &Sentence) -> bool {
        match self.scope {
            Scope::All => true,
            Scope::Flagged => sentence.flag.is_some(),
            Scope::Skipped => sentence.skipped,
        }
    }
}

/// Lower case with straight apostrophes, one character for one, and one space for each run of
/// white space.
fn fold(text: &str, folded: &mut String) {
    folded.clear();
    for c in text.chars() {
        match c {
            '’' => folded.push('\''),
            _ if !c.is_whitespace() => folded.extend(c.to_lowercase().next()),
            _ if !folded.ends_with(' ') => folded.push(' '),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hits(text: &str, needle: &str) -> Vec<String> {
        let document =
            Document::new(text, tagloom_text::segment(text).map(Sentence::new).collect());
        let mut found = Found::default();
        Query { text: needle.into(), scope: Scope::All }.search(
            DocumentId(0),
            &document,
            &mut found,
        );
        found
            .hits
            .iter()
            .map(|hit| &hit.excerpt)
            .map(|hit| format!("{}: {}[{}]{}", hit.sentence, hit.before, hit.marked, hit.after))
            .collect()
    }

    #[test]
    fn case_and_white_space_do_not_matter() {
        let text = "İpek  left for NEW \t York today. Nobody’s here. It is new.";
        assert_eq!(hits(text, " new york"), ["0: İpek  left for [NEW \t York] today."]);
        assert_eq!(hits(text, "nobody's"), ["1: [Nobody’s] here."]);
        assert!(hits(text, "Oslo").is_empty());
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(hits(&"The tide turned. ".repeat(MAX_HITS + 5), "tide").len(), MAX_HITS);
    }
}
