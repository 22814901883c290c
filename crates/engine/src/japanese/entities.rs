//! What the entity model sees. It labels pieces of words, since an entity may start or end inside
//! one, as 米 does in 訪米.

use std::ops::Range;

use tagloom_learn::Sentence;
use tagloom_text::language::is_han;

use super::STYLE;
use super::words::{Word, narrow};

/// A word near a piece's own, by a column for its text and one for its part of speech.
type Neighbour = (&'static str, &'static str, fn(usize, &Range<usize>) -> usize);

/// Each is found from the word's index and its compound: the run of nouns that it is in.
const NEIGHBOURS: [Neighbour; 9] = [
    ("word", "pos", |word, _| word),
    ("prev", "prev_pos", |word, _| word.wrapping_sub(1)),
    ("prev2", "prev2_pos", |word, _| word.wrapping_sub(2)),
    ("next", "next_pos", |word, _| word + 1),
    ("next2", "next2_pos", |word, _| word + 2),
    ("opener", "opener_pos", |_, compound| compound.start),
    ("head", "head_pos", |_, compound| compound.end - 1),
    ("left", "left_pos", |_, compound| compound.start.wrapping_sub(1)),
    ("right", "right_pos", |_, compound| compound.end),
];

pub(super) fn has_column(name: &str) -> bool {
    matches!(name, STYLE | "at" | "place" | "known" | "bracket" | "verb")
        || NEIGHBOURS.iter().any(|neighbour| [neighbour.0, neighbour.1].contains(&name))
}

/// Starts `input` on the pieces of a sentence, and gives their ranges. A piece is an ideograph, a
/// mark, or a run of one other script within a word.
pub fn set_pieces(input: &mut Sentence, words: &[Word], style: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut texts, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        let mut rest = word.written;
        while let Some(first) = rest.chars().next() {
            let (start, after) = (word.range.end - rest.len(), &rest[first.len_utf8()..]);
            let tail =
                after.trim_start_matches(|c| script(first).is_some() && script(c) == script(first));
            ranges.push(start..word.range.end - tail.len());
            texts.push(narrow(&rest[..rest.len() - tail.len()]));
            owners.push(index);
            rest = tail.trim_start();
        }
    }
    input.set_words(texts.iter().map(|text| &**text));
    let compounds = compounds(words);
    let owners = owners.iter().copied();
    for (text, pos, find) in NEIGHBOURS {
        let found = owners.clone().map(|word| words.get(find(word, &compounds[word])));
        input.set_column(text, found.clone().map(|word| word.map_or("", |word| &word.text)));
        input.set_column(pos, found.map(|word| word.map_or("", |word| word.pos)));
    }
    let pieces = ranges.iter().zip(owners.clone());
    input.set_column("at", pieces.map(|(piece, word)| place(piece, &words[word].range)));
    input
        .set_column("place", owners.clone().map(|word| place(&(word..word + 1), &compounds[word])));
    let is_known = |word: usize| if words[word].morpheme.is_known() { "yes" } else { "no" };
    input.set_column("known", owners.clone().map(is_known));
    let (brackets, verbs) = (brackets(words), verbs(words));
    input.set_column("bracket", owners.clone().map(|word| brackets[word]));
    input.set_column("verb", owners.clone().map(|word| verbs[word]));
    input.set_column(STYLE, owners.map(|_| style));
    ranges
}

/// Runs of a script that has one of these numbers are one piece.
fn script(c: char) -> Option<u8> {
    match c {
        'ぁ'..='ゟ' => Some(0),
        'ァ'..='ヺ' | 'ー' | 'ｦ'..='ﾟ' => Some(1),
        _ if is_han(c) => None,
        _ if c.is_numeric() => Some(2),
        _ => c.is_alphabetic().then_some(3),
    }
}

/// Whether `part` begins `whole`, ends it, is inside it, or is all of it.
fn place(part: &Range<usize>, whole: &Range<usize>) -> &'static str {
    [["I", "E"], ["B", "S"]][usize::from(part.start == whole.start)]
        [usize::from(part.end == whole.end)]
}

/// For each word, the run of nouns and prefixes that it is in, or the word alone.
fn compounds(words: &[Word]) -> Vec<Range<usize>> {
    let joins = |word: &Word| {
        (word.pos.starts_with("名詞") && !word.pos.starts_with("名詞-非自立"))
            || word.pos.starts_with("接頭詞")
            || word.pos == "記号-アルファベット"
            || matches!(&*word.text, "・" | "=" | "-" | "." | "&")
    };
    let mut compounds = Vec::with_capacity(words.len());
    for run in words.chunk_by(|a, b| joins(a) && joins(b)) {
        let range = compounds.len()..compounds.len() + run.len();
        compounds.resize(range.end, range);
    }
    compounds
}

/// For each word, the bracket that it is inside, if that closes soon enough to hold a title.
fn brackets<'a>(words: &'a [Word]) -> Vec<&'a str> {
    const LONGEST_TITLE: usize = 10;
    let (mut brackets, mut open) = (vec![""; words.len()], None);
    for (index, word) in words.iter().enumerate() {
        if word.pos == "記号-括弧開" {
            open = Some(index);
        } else if let Some(open) = open.take_if(|_| word.pos == "記号-括弧閉")
            && index - open <= LONGEST_TITLE
        {
            brackets[open + 1..index].fill(&words[open].text);
        }
    }
    brackets
}

/// For each word, the next noun or verb after a particle, which often says what a name is of.
fn verbs<'a>(words: &'a [Word]) -> Vec<&'a str> {
    let (mut verbs, mut next) = (vec![""; words.len()], "");
    for index in (1..words.len()).rev() {
        if words[index - 1].pos.starts_with("助詞") && !words[index].pos.starts_with(['助', '記'])
        {
            next = &words[index].text;
        }
        verbs[index - 1] = next;
    }
    verbs
}
