//! Brings a corpus's sentence to our tokens, carrying its labels over.

use std::ops::Range;

use crate::example::{Chunk, Entities, Example, Mention, Word};
use crate::types::Types;

pub fn retokenise(example: &Example) -> Example {
    let (text, old) = example.text();
    let new: Vec<Range<usize>> = tagloom_text::segment(&text).flatten().map(Range::from).collect();
    if new == old {
        return example.clone();
    }
    let covering = |ranges: &[Range<usize>], bytes: &Range<usize>| {
        ranges.partition_point(|range| range.end <= bytes.start)
            ..ranges.partition_point(|range| range.start < bytes.end)
    };
    let bytes = |ranges: &[Range<usize>], words: &Range<usize>| {
        ranges[words.start].start..ranges[words.end - 1].end
    };

    let words = new.iter().map(|range| {
        let sources = covering(&old, range);
        let is_piece = sources.len() == 1 && old[sources.start] != *range;
        let word = &text[range.clone()];
        let parts = &example.words[sources.clone()];
        Word {
            text: word.into(),
            pos: if is_piece {
                piece_tag(word, &parts[0])
            } else {
                joined_tag(parts, example.words.get(sources.end))
            },
            glued: !text[range.end..].starts_with(' '),
        }
    });

    let chunks = example.chunks.as_ref().map(|chunks| {
        let mut moved: Vec<Chunk> = Vec::new();
        for chunk in chunks {
            let words = covering(&new, &bytes(&old, &chunk.words));
            match moved.last_mut() {
                Some(last) if last.words.end > words.start => last.words.end = words.end,
                _ => moved.push(Chunk { words, label: chunk.label }),
            }
        }
        moved
    });

    let entities = example.entities.as_ref().map(|entities| {
        let mut mentions: Vec<Mention> = Vec::new();
        for mention in &entities.mentions {
            let exact = bytes(&old, &mention.words);
            let mut words = covering(&new, &exact);
            if words.is_empty() {
                continue;
            }
            // `Oslo-based` is no place, while `18th-century` is still a date.
            let is_whole = bytes(&new, &words) == exact || !mention.types.meets(Types::NAMES);
            // The period of a final `Inc.` is now the sentence's.
            words.end -= usize::from(
                words.len() > 1
                    && words.end == new.len()
                    && &text[new[words.end - 1].clone()] == ".",
            );
            if is_whole && mentions.last().is_none_or(|last| last.words.end <= words.start) {
                mentions.push(Mention { words, ..*mention });
            }
        }
        Entities { mentions, ..*entities }
    });
    Example { words: words.collect(), chunks, entities }
}

/// The tag of a token cut out of `whole`, such as the `&` of `AT&T`.
fn piece_tag(piece: &str, whole: &Word) -> Option<&'static str> {
    match piece {
        "&" => Some("CC"),
        "." | "!" | "?" => Some("."),
        "," => Some(","),
        "$" | "£" | "€" => Some("$"),
        _ if piece.contains(char::is_alphanumeric) && !piece.contains(['\'', '’']) => whole.pos,
        _ => whole.pos.filter(|&tag| tag == "NFP"),
    }
}

/// The tag of a token made of `parts`, such as `well-fed`, as the first Penn Treebank would give it.
fn joined_tag(parts: &[Word], next: Option<&Word>) -> Option<&'static str> {
    let tags: Vec<&str> = parts
        .iter()
        .filter(|part| !part.is_punctuation())
        .map(|part| part.pos)
        .collect::<Option<_>>()?;
    let (Some(&first), Some(&last)) = (tags.first(), tags.last()) else {
        return parts.first()?.pos;
    };
    if tags.len() == parts.len() || tags.len() == 1 {
        // No hyphen inside: `dont` is a verb.
        return Some(first);
    }
    let modifies_next =
        next.and_then(|next| next.pos).is_some_and(|tag| tag.starts_with("NN") || tag == "JJ");
    let has_hyphen = parts.iter().any(|part| part.text == "-");
    Some(match last {
        _ if !has_hyphen => last,
        "CD" if first == "CD" || first == "NNP" => first,
        "NNP" | "NNPS" if first.starts_with("NNP") || !modifies_next => last,
        "JJR" | "JJS" => last,
        _ if modifies_next => "JJ",
        "NN" | "NNS" | "VB" | "VBD" | "VBZ" | "VBP" | "FW" | "UH" => last,
        "RP" => "NN",
        "RB" if first == "RB" => "RB",
        _ => "JJ",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads `word/TAG` items; a trailing `+` glues one to the next.
    fn example(tagged: &str) -> Example {
        let word = |item: &str| {
            let (text, tag) = item.trim_end_matches('+').split_once('/').unwrap();
            Word { glued: item.ends_with('+'), ..Word::new(text, Some(tag)) }
        };
        Example::of(tagged.split(' ').map(word).collect())
    }

    #[test]
    fn hyphens_join_and_ampersands_split() {
        let found = retokenise(&example("a/DT well/RB+ -/HYPH+ fed/VBN B&B/NN"));
        assert_eq!(found, example("a/DT well-fed/JJ B/NN+ &/CC+ B/NN"));
    }

    #[test]
    fn a_name_inside_a_token_is_dropped_and_others_move() {
        let mut given = example("Oslo/NNP+ -/HYPH+ based/VBN Mia/NNP Lee/NNP");
        let mentions =
            vec![Mention::exact(0..1, Types::PLACES), Mention::exact(3..5, Types::PERSON)];
        given.entities = Some(Entities { mentions, unlabelled: Types::NONE });
        assert_eq!(retokenise(&given).mentions(), [Mention::exact(1..3, Types::PERSON)]);
    }
}
