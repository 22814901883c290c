//! Co-occurrence: the vocabulary, the matrix, and what follows from it.

mod matrix;
mod svd;
mod words;

use std::cmp::Reverse;

pub(crate) use self::matrix::Matrix;
pub(crate) use self::words::Words;
use crate::counts::{Tally, log_likelihood};
use crate::search::excerpt;
use crate::table::{Table, sorted_part};
use crate::view::View;
use crate::{Answer, Item, Listing, Page, Pattern, Refusal, Row, Summary, Weight};

/// How many singular vectors a map has to choose from.
pub const MAP_DIMENSIONS: usize = 5;

/// The count below which the figures of a word or pair are mostly chance, unless the user chose one.
fn least_count(chosen: Option<u32>, tokens: usize) -> u32 {
    chosen.unwrap_or(match tokens {
        ..500 => 1,
        500..20_000 => 2,
        20_000..200_000 => 3,
        _ => 5,
    })
}

fn commonest(words: &Words, count: usize) -> Vec<usize> {
    let key = |&id: &usize| (Reverse(words.counts[id]), id);
    sorted_part(0..words.len(), &(0..count), |a, b| key(a).cmp(&key(b)))
}

fn word_row(view: &View, words: &Words, id: usize, values: Vec<f64>) -> Row {
    Row { name: words.name(view, id).to_owned(), values, pattern: words.pattern(view, id) }
}

pub(crate) fn vocabulary(view: &View, page: &Page) -> Listing {
    let words = Words::new(view, false);
    let table = Table {
        len: words.len(),
        columns: 2,
        value: &|id, column| if column == 0 { id as f64 } else { f64::from(words.counts[id]) },
        name: &|id| words.name(view, id).to_owned(),
        pattern: &|id| words.pattern(view, id),
    };
    Listing { rows: table.page(page), summary: words.summary() }
}

pub(crate) fn ids(view: &View, page: &Page) -> Answer {
    let words = Words::new(view, false);
    let runs = view.texts.iter().flat_map(|&text| view.runs(text).map(move |run| (text, run)));
    let runs = runs.zip(words.runs()).filter(|(_, ids)| !ids.is_empty());
    let shown = runs.skip(page.rows.start).take(page.rows.len()).map(|((text, run), ids)| {
        let named = words.ids[ids].iter().map(|&id| (words.name(view, id as usize).to_owned(), id));
        (excerpt(view, text, run.start..run.start + 1), named.collect())
    });
    Answer::Ids(shown.collect(), words.runs().filter(|ids| !ids.is_empty()).count())
}

pub(crate) fn grid(
    view: &View,
    matrix: &Matrix,
    weight: Weight,
    typed: &[String],
    size: usize,
) -> Result<Listing, Refusal> {
    let words = &matrix.words;
    let mut ids: Vec<usize> =
        typed.iter().map(|word| words.find(view, word)).collect::<Result<_, _>>()?;
    if ids.is_empty() {
        ids = commonest(words, size);
        ids.sort_unstable();
    }
    let rows = ids.iter().map(|&id| {
        let mut values = vec![0.0; words.len()];
        matrix.weighted(id, weight).for_each(|(column, value)| values[column] = value);
        word_row(view, words, id, ids.iter().map(|&column| values[column]).collect())
    });
    Ok(Listing { rows: rows.collect(), summary: matrix.summary() })
}

/// The log-likelihood, the PMI and the count of a pair, if its words attract each other.
fn attraction([both, first, second, total]: [f64; 4]) -> Option<[f64; 3]> {
    let pmi = (both * total / (first * second)).log2();
    (pmi > 0.0).then(|| [log_likelihood(both, first, second, total), pmi, both])
}

/// A page of things with scores, which are in order of first appearance.
fn scored<const N: usize>(
    scores: &[(usize, [f64; N])],
    name: &dyn Fn(usize) -> String,
    pattern: &dyn Fn(usize) -> Pattern,
    least: u32,
    page: &Page,
) -> Listing {
    let table = Table {
        len: scores.len(),
        columns: N,
        value: &|row, column| scores[row].1[column],
        name: &|row| name(scores[row].0),
        pattern: &|row| pattern(scores[row].0),
    };
    Listing {
        rows: table.page(page),
        summary: Summary { rows: table.len, least, ..Summary::default() },
    }
}

/// Scored as NLTK's `BigramCollocationFinder` does, against the counts of the words.
pub(crate) fn bigrams(view: &View, least: Option<u32>, page: &Page) -> Listing {
    let [words, pairs] =
        [1, 2].map(|length| Tally::new(view, Item::Words(length), [&view.texts, &[]]));
    let mut count_of = vec![0.0; view.terms.names.count()];
    for (index, word) in words.groups.iter().enumerate() {
        count_of[words.key(index)[0] as usize] = f64::from(word.counts[0]);
    }
    let total = words.totals()[0];
    let least = least_count(least, total as usize);
    let common = pairs.groups.iter().enumerate().filter(|(_, pair)| pair.counts[0] >= least);
    let scores = common.filter_map(|(index, pair)| {
        let [first, second] = [0, 1].map(|place| count_of[pairs.key(index)[place] as usize]);
        Some((index, attraction([f64::from(pair.counts[0]), first, second, f64::from(total)])?))
    });
    scored(
        &scores.collect::<Vec<_>>(),
        &|pair| pairs.name(pair),
        &|pair| pairs.pattern(pair),
        least,
        page,
    )
}

pub(crate) fn collocates(
    view: &View,
    matrix: &Matrix,
    typed: &str,
    least: Option<u32>,
    page: &Page,
) -> Result<Listing, Refusal> {
    let words = &matrix.words;
    let (id, least) = (words.find(view, typed)?, least_count(least, words.ids.len()));
    let cells = matrix.weighted(id, Weight::Count).filter(|cell| cell.1 >= f64::from(least));
    let scores = cells.filter_map(|(other, both)| {
        Some((other, attraction([both, matrix.sums[id], matrix.sums[other], matrix.total])?))
    });
    let mut scores: Vec<_> = scores.collect();
    scores.sort_unstable_by_key(|score| score.0);
    let name = |id| words.name(view, id).to_owned();
    let pattern = |other| Pattern::Near { window: matrix.window, words: [id, other].map(name) };
    Ok(scored(&scores, &name, &pattern, least, page))
}

pub(crate) fn similar(
    view: &View,
    matrix: &Matrix,
    weight: Weight,
    typed: &str,
    least: Option<u32>,
    page: &Page,
) -> Result<Listing, Refusal> {
    let words = &matrix.words;
    let (id, least) = (words.find(view, typed)?, least_count(least, words.ids.len()));
    let mut own = vec![0.0; words.len()];
    matrix.weighted(id, weight).for_each(|(column, value)| own[column] = value);
    let own_square: f64 = own.iter().map(|value| value * value).sum();
    let others = (0..words.len()).filter(|&other| other != id && words.counts[other] >= least);
    let scores = others.filter_map(|other| {
        let (dot, square) =
            matrix.weighted(other, weight).fold((0.0, 0.0), |sums, (column, value)| {
                (sums.0 + value * own[column], sums.1 + value * value)
            });
        (dot > 0.0)
            .then(|| (other, [dot / (square * own_square).sqrt(), f64::from(words.counts[other])]))
    });
    let scores: Vec<_> = scores.collect();
    let name = |id| words.name(view, id).to_owned();
    Ok(scored(&scores, &name, &|id| words.pattern(view, id), least, page))
}

pub(crate) fn map(view: &View, matrix: &Matrix, weight: Weight, size: usize) -> Listing {
    let words = &matrix.words;
    // The matrix is symmetric, so half of it is enough to multiply by.
    let lower = (0..words.len()).map(|id| {
        let cells = matrix.weighted(id, weight).filter(|cell| cell.0 <= id);
        cells.map(|(column, value)| (column as u32, value as f32)).collect()
    });
    let components = svd::largest(&lower.collect::<Vec<_>>(), MAP_DIMENSIONS);
    let rows = commonest(words, size).into_iter().map(|id| {
        word_row(
            view,
            words,
            id,
            components.iter().map(|(value, vector)| value * vector[id]).collect(),
        )
    });
    let singular_values = components.iter().map(|component| component.0).collect();
    Listing { rows: rows.collect(), summary: Summary { singular_values, ..matrix.summary() } }
}
