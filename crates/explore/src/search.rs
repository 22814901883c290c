//! Concordances and dispersion: where a pattern occurs.

mod matching;
mod phrase;

use std::cmp::Ordering;
use std::ops::Range;

use tagloom_doc::{DocumentId, Excerpt, Layer, TextRange};

use crate::index::Text;
use crate::table::sorted_part;
use crate::view::View;
use crate::{Concordance, Hit, Listing, Order, Page, Pattern, Refusal, Row, Search, Summary};

/// The most stretches that a dispersion plot has. A shorter text has one a token.
pub const DISPERSION_BINS: usize = 200;
/// The most hits that are labelled at once, since the page has to read their documents.
pub const MAX_PLACES: usize = 5000;
/// How many words of context decide the order of hits.
const SORTED_WORDS: usize = 6;

/// Some tokens of one sentence. Matches are ordered as they are in the text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    /// Which of the view's texts.
    text: u32,
    start: u32,
    end: u32,
}

impl Match {
    fn place<'a>(self, view: &View<'a>) -> (&'a Text, Range<usize>) {
        (view.texts[self.text as usize], self.start as usize..self.end as usize)
    }
}

/// The view's texts laid end to end, and cut into equal stretches.
struct Stretches {
    starts: Vec<u64>,
    tokens: u64,
    count: usize,
}

impl Stretches {
    fn new(view: &View) -> Self {
        let (mut starts, mut tokens) = (Vec::new(), 0);
        for text in &view.texts {
            starts.push(tokens);
            tokens += text.tokens.kinds.len() as u64;
        }
        Self { starts, tokens, count: DISPERSION_BINS.min(tokens as usize) }
    }

    fn of(&self, found: &Match) -> usize {
        let position = self.starts[found.text as usize] + u64::from(found.start);
        (position * self.count as u64 / self.tokens) as usize
    }
}

fn find(view: &View, search: &Search) -> Result<Vec<Match>, Refusal> {
    let mut matches = matching::find(view, &search.pattern)?;
    if let Some(stretch) = search.stretch {
        let stretches = Stretches::new(view);
        matches.retain(|found| stretches.of(found) == stretch);
    }
    Ok(matches)
}

pub(crate) fn dispersion(view: &View, phrases: &[String]) -> Result<Listing, Refusal> {
    let stretches = Stretches::new(view);
    let rows = phrases.iter().map(|phrase| {
        let (pattern, mut values) = (Pattern::Phrase(phrase.clone()), vec![0.0; stretches.count]);
        matching::find(view, &pattern)?.iter().for_each(|found| values[stretches.of(found)] += 1.0);
        Ok(Row { name: phrase.clone(), values, pattern })
    });
    let occurrences = stretches.tokens as usize;
    let summary = Summary { rows: phrases.len(), occurrences, ..Summary::default() };
    Ok(Listing { rows: rows.collect::<Result<_, _>>()?, summary })
}

pub(crate) fn places(
    view: &View,
    search: &Search,
) -> Result<Vec<(DocumentId, TextRange)>, Refusal> {
    let matches = find(view, search)?;
    if matches.len() > MAX_PLACES {
        return Err(Refusal::TooManyHits);
    }
    let places = matches.into_iter().map(|found| found.place(view));
    Ok(places.map(|(text, tokens)| (text.id, view.range(text, tokens))).collect())
}

pub(crate) fn concordance(
    view: &View,
    search: &Search,
    order: Order,
    page: &Page,
) -> Result<Concordance, Refusal> {
    let matches = find(view, search)?;
    let total = matches.len();
    let keyed = matches.into_iter().map(|found| (context(view, found, order), found));
    let shown = sorted_part(keyed, &page.rows, |a, b| {
        alphabetical(view, order, a.0, b.0).then(a.1.cmp(&b.1))
    });
    Ok(Concordance { hits: shown.into_iter().map(|(_, found)| hit(view, found)).collect(), total })
}

/// The kinds of the tokens that a match is sorted by.
fn context<'a>(view: &View<'a>, found: Match, order: Order) -> &'a [u32] {
    let (text, tokens) = found.place(view);
    let sentence = || text.tokens.sentence(text.tokens.sentence_at(tokens.start));
    &text.tokens.kinds[match order {
        Order::Text => 0..0,
        Order::Left => {
            sentence().start.max(tokens.start.saturating_sub(SORTED_WORDS))..tokens.start
        }
        Order::Match => tokens.start..sentence().end.min(tokens.end + SORTED_WORDS),
        Order::Right => tokens.end..sentence().end.min(tokens.end + SORTED_WORDS),
    }]
}

fn alphabetical(view: &View, order: Order, a: &[u32], b: &[u32]) -> Ordering {
    let written = view.written();
    let word = |&kind: &u32| written.names.text(written.of_kind[kind as usize]);
    let (a, b) = (a.iter().map(word), b.iter().map(word));
    if order == Order::Left { a.rev().cmp(b.rev()) } else { a.cmp(b) }
}

fn hit(view: &View, found: Match) -> Hit {
    let (text, tokens) = found.place(view);
    let entities = &text.tokens.spans[Layer::Entity];
    let first = text.tokens.sentence(text.tokens.sentence_at(tokens.start)).start;
    let entity = entities[..entities.partition_point(|span| span.start <= found.start)]
        .iter()
        .rev()
        .take_while(|span| span.start as usize >= first)
        .find_map(|span| view.resolve(span.label).filter(|_| found.end <= span.end));
    let tag = view.tag(text.tokens.kinds[tokens.start]).filter(|_| tokens.len() == 1);
    let range = view.range(text, tokens.clone());
    Hit { excerpt: excerpt(view, text, tokens), range, label: entity.or(tag) }
}

pub(crate) fn excerpt(view: &View, text: &Text, tokens: Range<usize>) -> Excerpt {
    let sentence = text.tokens.sentence_at(tokens.start);
    let whole = text.tokens.sentence(sentence);
    Excerpt {
        document: text.id,
        sentence,
        tokens: tokens.start - whole.start..tokens.end - whole.start,
        ..Excerpt::cut(&text.text, view.range(text, whole), view.range(text, tokens))
    }
}
