//! Finding each kind of pattern.
//!
//! What the user types is found even if it is a stop word or punctuation. What was counted is found
//! just as it was counted.

use std::ops::Range;

use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use tagloom_doc::Layer;
use tagloom_learn::tables::UNKNOWN;

use super::Match;
use super::phrase::Phrase;
use crate::counts::Keys;
use crate::filter::universal;
use crate::index::Text;
use crate::view::View;
use crate::{Item, MAX_WINDOW, Pattern, Refusal, Window};

const MAX_TYPED_CHARS: usize = 300;

type Found<'a> = &'a mut dyn FnMut(Range<usize>);

pub(super) fn find(view: &View, pattern: &Pattern) -> Result<Vec<Match>, Refusal> {
    let mut matches = match pattern {
        Pattern::Counted { item, key } => return Ok(counted(view, *item, key)),
        Pattern::Near { window, words } => return Ok(near(view, *window, words)),
        Pattern::Phrase(typed) | Pattern::Regex(typed) | Pattern::Tags(typed)
            if typed.chars().count() > MAX_TYPED_CHARS =>
        {
            return Err(Refusal::TooLong);
        }
        Pattern::Phrase(typed) => {
            let (phrase, mut reached) = (Phrase::new(view, typed), Default::default());
            in_runs(view, |text, run, found| phrase.find(text, run, &mut reached, found))
        }
        Pattern::Regex(typed) => regex(view, typed)?,
        Pattern::Tags(typed) => tags(view, typed)?,
    };
    matches.retain(|found| {
        let (text, tokens) = found.place(view);
        text.tokens.kinds[tokens].iter().any(|&kind| view.allowed[kind as usize])
    });
    Ok(matches)
}

fn in_texts(view: &View, mut search: impl FnMut(&Text, Found)) -> Vec<Match> {
    let mut matches = Vec::new();
    for (index, text) in (0..).zip(&view.texts) {
        search(text, &mut |tokens| {
            matches.push(Match { text: index, start: tokens.start as u32, end: tokens.end as u32 });
        });
    }
    matches
}

fn in_runs(view: &View, mut search: impl FnMut(&Text, Range<usize>, Found)) -> Vec<Match> {
    in_texts(view, |text, found| view.runs(text).for_each(|run| search(text, run, found)))
}

/// Tokens in a row, each of a kind that `fits` its place in the row.
fn sequence(view: &View, length: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<Match> {
    if length == 0 {
        return Vec::new();
    }
    in_runs(view, |text, run, found| {
        for (start, kinds) in (run.start..).zip(text.tokens.kinds[run].windows(length)) {
            if kinds.iter().enumerate().all(|(place, &kind)| fits(place, kind as usize)) {
                found(start..start + length);
            }
        }
    })
}

fn counted(view: &View, item: Item, key: &[String]) -> Vec<Match> {
    let keys = Keys::new(view, item);
    let key: Option<Vec<u32>> = key.iter().map(|name| keys.names().find(name)).collect();
    let Some(key) = key else { return Vec::new() };
    if !matches!(item, Item::Phrases(_) | Item::Labels(_)) {
        return sequence(view, key.len(), |place, kind| keys.of_kind[kind] == key[place]);
    }
    let mut other = Vec::new();
    in_texts(view, |text, found| {
        for span in keys.spans(text).unwrap_or_default() {
            other.clear();
            keys.extend(&mut other, text, &span);
            if other == key {
                found(span.tokens());
            }
        }
    })
}

/// A pair is marked from one word to the other, or at the first if they are in two sentences.
fn near(view: &View, window: Window, words: &[String; 2]) -> Vec<Match> {
    let [Some(a), Some(b)] = words.each_ref().map(|word| view.terms.names.find(word)) else {
        return Vec::new();
    };
    let reach = window.reach.min(MAX_WINDOW);
    in_texts(view, |text, found| {
        // Each earlier occurrence: how many kept tokens came before it, its position and its term.
        let (mut earlier, mut kept) = (Vec::<(usize, usize, u32)>::new(), 0);
        for run in view.runs(text) {
            if !window.across_sentences {
                earlier.clear();
            }
            for (position, &kind) in (run.start..).zip(&text.tokens.kinds[run]) {
                let term = view.kept[kind as usize];
                if term == a || term == b {
                    earlier.retain(|other| kept - other.0 <= reach);
                    for &(_, start, _) in earlier.iter().filter(|other| other.2 != term || a == b) {
                        let end = text.tokens.sentence(text.tokens.sentence_at(start)).end;
                        found(start..if position < end { position } else { start } + 1);
                    }
                    earlier.push((kept, position, term));
                }
                kept += usize::from(term != UNKNOWN);
            }
        }
    })
}

fn regex(view: &View, typed: &str) -> Result<Vec<Match>, Refusal> {
    let syntax = syntax::Config::new().case_insensitive(!view.filter.match_case);
    let compile = |pattern: &str| {
        Regex::builder().syntax(syntax).build(pattern).map_err(|error| {
            error.syntax_error().map_or(Refusal::TooLong, |why| Refusal::BadRegex(why.to_string()))
        })
    };
    let regex = compile(typed)?;
    // Outside ASCII, a word boundary puts the library on a far slower path. The pattern without its
    // boundaries stays fast, and no match can start before that one's next.
    let has_boundaries = typed.contains(r"\b") && !typed.contains(r"\\");
    let loose = has_boundaries.then(|| compile(&typed.replace(r"\b", "(?:)")).ok()).flatten();
    let mut matches = in_runs(view, |text, run, found| {
        let range = view.range(text, run.clone());
        let (offsets, first) = (&text.tokens.offsets[run.clone()], usize::from(range.start()));
        let before =
            |at: usize| run.start + offsets.partition_point(|&start| (start as usize) < at);
        let words = &text.text[range];
        let (loose, mut from) = (loose.as_ref().filter(|_| !words.is_ascii()), 0);
        let next = |from| {
            let rest = |from| Input::new(words).range(from..);
            regex.find(rest(loose.map_or(Some(from), |it| Some(it.find(rest(from))?.start()))?))
        };
        while let Some(matched) = (from < words.len()).then(|| next(from)).flatten() {
            from = words.ceil_char_boundary(matched.end().max(matched.start() + 1));
            // White space at an edge belongs to no token.
            let solid = words[matched.range()].trim_start();
            let start = first + matched.end() - solid.len();
            if !solid.is_empty() {
                found(before(start + 1) - 1..before(first + matched.end()));
            }
        }
    });
    matches.dedup();
    Ok(matches)
}

fn tags(view: &View, typed: &str) -> Result<Vec<Match>, Refusal> {
    let names: Vec<&str> = typed.split_whitespace().collect();
    if let [name] = names[..] {
        let layers = [Layer::Entity, Layer::Chunk, Layer::Relation].into_iter();
        let mut labels =
            layers.flat_map(|layer| view.labels.active(layer).map(move |own| (layer, own.1)));
        if let Some((layer, label)) =
            labels.find(|(_, label)| label.name.eq_ignore_ascii_case(name))
            && !view.labels.active(Layer::Pos).any(|(_, tag)| tag.name.eq_ignore_ascii_case(name))
        {
            return Ok(counted(view, Item::Labels(layer), std::slice::from_ref(&label.name)));
        }
    }
    let places = names.iter().map(|&name| {
        if !view.labels.active(Layer::Pos).any(|(_, tag)| names_tag(view, name, &tag.name)) {
            return Err(Refusal::UnknownTag(name.to_owned()));
        }
        Ok(view.by_tag(name == "*", |_, tag| names_tag(view, name, tag)))
    });
    let places: Vec<Vec<bool>> = places.collect::<Result<_, _>>()?;
    Ok(sequence(view, places.len(), |place, kind| places[place][kind]))
}

/// A tag goes by its name, by its universal tag, by its start and `*`, and by the first of its
/// levels, as `名詞-一般` does by `名詞`.
fn names_tag(view: &View, typed: &str, tag: &str) -> bool {
    let (typed, upper) = (typed.to_uppercase(), tag.to_uppercase());
    match typed.strip_suffix('*') {
        Some(start) => upper.starts_with(start),
        None => {
            typed == upper
                || typed == universal(tag, view.tag_set)
                || upper.starts_with(&(typed + "-"))
        }
    }
}
