//! Whether a period, question mark or the like ends its sentence.

use tagloom_doc::TextRange;

use super::chars::{Class, Gap, class, grapheme, is_emoji, is_line_break, is_wide_stop};
use super::token;
use super::words::{self, Abbreviation};

pub(super) enum Verdict {
    Ends,
    Continues,
    /// The sentence continues, and the period belongs to the word before it.
    Abbreviates,
}

/// The end of a mark at or just after `at` that belongs with the stop before them: more stops, closing quotes, a footnote's number,
/// an emoticon.
pub(super) fn trailer_end(text: &str, at: usize) -> Option<usize> {
    const EMOTICONS: [&str; 8] = [":)", ":(", ";)", ":-)", ":-(", ";-)", ":D", ":P"];
    let gap = Gap::at(text, at);
    if gap.line_breaks > 0 || gap.end == text.len() {
        return None;
    }
    let start = gap.end;
    let (first, end) = grapheme(text, start);
    let next = grapheme(text, end).0;
    let touches = start == at;
    let trails = match first {
        ')' | ']' | '}' | '”' | '」' | '』' | '）' => true,
        '"' | '\'' | '’' | '»' => {
            (touches && !next.is_alphanumeric()) || end == text.len() || is_line_break(next)
        }
        '[' => return footnote_length(&text[start..]).map(|length| start + length),
        '*' | '“' => touches && next.is_whitespace(),
        '.' => !next.is_alphanumeric(),
        ':' | ';' => {
            let emoticon =
                EMOTICONS.iter().find(|emoticon| text[start..].starts_with(**emoticon))?;
            let end = start + emoticon.len();
            return grapheme(text, end).0.is_whitespace().then_some(end);
        }
        _ => class(first) == Class::Stop || is_emoji(first),
    };
    trails.then(|| token::scan(text, start).0)
}

/// The length of the `[12]` or `[citation needed]` that `text` starts with.
fn footnote_length(text: &str) -> Option<usize> {
    let close = text.bytes().take(20).position(|byte| byte == b']')?;
    let note = &text[1..close];
    (note.bytes().all(|byte| byte.is_ascii_digit()) || note.ends_with(" needed"))
        .then_some(close + 1)
}

/// Judges the stop `tokens[stop]`, which only its trailers follow.
pub(super) fn judge(text: &str, tokens: &[TextRange], stop: usize) -> Verdict {
    let marks = tokens[stop].cover(tokens[tokens.len() - 1]);
    let gap = Gap::at(text, marks.end().into());
    let context = Context {
        marks: &text[marks],
        spaced: gap.end > marks.end().into(),
        new_line: gap.line_breaks > 0,
        next: &text[gap.end..],
    };
    let paragraph_ends = gap.line_breaks > 1 || context.next.is_empty();
    let word = stop
        .checked_sub(1)
        .filter(|&word| tokens[word].end() == marks.start() && &text[tokens[stop]] == ".")
        .map(|word| &text[tokens[word]]);

    if let Some(kind) = word.and_then(words::abbreviation)
        && context.is_abbreviation(kind)
    {
        let has_own_stop = context.marks[1..].contains(['.', '?', '!']);
        if !has_own_stop && (paragraph_ends || context.abbreviation_ends(kind)) {
            return Verdict::Ends;
        }
        return Verdict::Abbreviates;
    }
    let numbers_item = stop == 1 && word.is_some_and(is_item_number) && !context.new_line;
    // A name or title may hold the mark: `the Yahoo! board`.
    let in_name = stop > 1
        && matches!(context.marks, "!" | "?")
        && words::is_capitalised(&text[tokens[stop - 1]])
        && text[tokens[stop - 1]].ends_with(char::is_lowercase)
        && context.next.starts_with(|c: char| c.is_lowercase() || c == '(');
    if paragraph_ends || (!numbers_item && !in_name && context.stop_ends(stop == 0)) {
        Verdict::Ends
    } else {
        Verdict::Continues
    }
}

/// Whether `word` could number a list item or a section: `3`, `2.1`, `b`.
pub(super) fn is_item_number(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h'])
        || word
            .split('.')
            .all(|part| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']))
}

struct Context<'a> {
    /// The stop and its trailers.
    marks: &'a str,
    spaced: bool,
    new_line: bool,
    /// The rest of the text, from the next token.
    next: &'a str,
}

impl Context<'_> {
    fn is_abbreviation(&self, kind: Abbreviation) -> bool {
        kind != Abbreviation::BeforeNumber
            || self.next.starts_with([',', ';', ':'])
            || (self.marks == "." && !self.new_line && self.next.starts_with(char::is_numeric))
    }

    fn abbreviation_ends(&self, kind: Abbreviation) -> bool {
        let next = self.next.strip_prefix(['"', '“', '‘', '\'', '(']).unwrap_or(self.next);
        let closes_quote = self.marks.ends_with(['"', '”']) && words::is_capitalised(next);
        kind == Abbreviation::Closing
            && self.spaced
            && (closes_quote || words::opens_sentence(next))
    }

    fn stop_ends(&self, begins_sentence: bool) -> bool {
        if self.marks.contains(is_wide_stop) {
            return true;
        }
        if self.next.starts_with([',', ';', ':']) || (begins_sentence && !self.new_line) {
            return false;
        }
        let capital = words::is_capitalised(self.next);
        let lower = self.next.starts_with(char::is_lowercase);
        let is_ellipsis = self.marks.starts_with('…')
            || self.marks.starts_with("..")
            || self.marks.starts_with(". .");
        let closed = self.marks.ends_with(['"', '\'', '”', '’', '»', ')', ']'])
            && !self.marks.contains([':', ';']);
        if !self.spaced {
            return words::opens_sentence(self.next) && !is_ellipsis;
        }
        if is_ellipsis {
            return capital;
        }
        !(closed && (lower || (!self.marks.starts_with('.') && self.names_speaker())))
    }

    /// Whether the next words are like `Mia asked`.
    fn names_speaker(&self) -> bool {
        let after_name = &self.next[words::first_word(self.next).len()..];
        !self.new_line
            && after_name
                .strip_prefix(' ')
                .is_some_and(|verb| words::reports_speech(words::first_word(verb)))
    }
}
