//! Frequencies.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tagloom_doc::{LabelId, Layer};
use tagloom_learn::tables::{Groups, Histogram, UNKNOWN, Vocabulary};

use crate::filter::universal;
use crate::index::{Span, Text};
use crate::table::Table;
use crate::view::View;
use crate::{Item, Listing, MAX_NGRAM, Page, Pattern, Row, Summary};

/// How many ranks a Zipf plot has for each power of ten.
const ZIPF_STEPS: f64 = 24.0;

/// The numbers that an item is counted by. Counting and finding share them, so they always agree.
pub(crate) struct Keys<'a> {
    view: &'a View<'a>,
    item: Item,
    /// Each kind's key, or [`UNKNOWN`] if it is not counted.
    pub of_kind: Vec<u32>,
    /// The keys' names, unless they are the view's terms.
    own_names: Option<Vocabulary>,
}

impl<'a> Keys<'a> {
    pub fn new(view: &'a View<'a>, item: Item) -> Self {
        let mut names = Vocabulary::default();
        let of_kind = match item {
            Item::Words(_) => {
                return Self { view, item, of_kind: view.kept.clone(), own_names: None };
            }
            Item::Phrases(_) => {
                return Self { view, item, of_kind: view.terms.of_kind.to_vec(), own_names: None };
            }
            Item::Suffixes(length) => {
                let suffix = |&term: &u32| {
                    let word = view.terms.names.text(term);
                    let start = word.char_indices().nth_back(length.max(1) - 1).map_or(0, |c| c.0);
                    if start > 0 { names.intern(&word[start..]) } else { UNKNOWN }
                };
                view.terms.of_kind.iter().map(suffix).collect()
            }
            Item::Tags => view.by_tag(UNKNOWN, |_, tag| names.intern(tag)),
            Item::UniversalTags => {
                view.by_tag(UNKNOWN, |_, tag| names.intern(universal(tag, view.tag_set)))
            }
            Item::Labels(layer) => {
                view.labels.active(layer).for_each(|(_, label)| _ = names.intern(&label.name));
                Vec::new()
            }
        };
        let kept = of_kind.iter().zip(&view.kept);
        let of_kind =
            kept.map(|(&key, &term)| if term == UNKNOWN { UNKNOWN } else { key }).collect();
        Self { view, item, of_kind, own_names: Some(names) }
    }

    pub fn names(&self) -> &Vocabulary {
        self.own_names.as_ref().unwrap_or(self.view.terms.names)
    }

    /// The spans that are counted, if the item is a kind of span.
    pub fn spans(&self, text: &Text) -> Option<Vec<Span>> {
        match self.item {
            Item::Phrases(layer) => Some(self.view.spans(text, layer, layer == Layer::Chunk)),
            Item::Labels(layer) => Some(self.view.spans(text, layer, false)),
            _ => None,
        }
    }

    /// Adds a span's key to `key`.
    pub fn extend(&self, key: &mut Vec<u32>, text: &Text, span: &Span) {
        match self.item {
            Item::Labels(_) => key.extend(self.names().find(self.view.labels.name(span.label))),
            _ => key.extend(self.of(text, span.tokens())),
        }
    }

    pub fn of(&self, text: &Text, tokens: Range<usize>) -> impl Iterator<Item = u32> {
        text.tokens.kinds[tokens].iter().map(|&kind| self.of_kind[kind as usize])
    }
}

/// One thing that was counted.
pub(crate) struct Group {
    /// Where its key is in [`Tally::stream`].
    key: Range<u32>,
    /// In each of the two sets of documents.
    pub counts: [u32; 2],
}

/// Counts of an item, in order of first appearance.
pub(crate) struct Tally<'a> {
    keys: Keys<'a>,
    stream: Vec<u32>,
    pub groups: Vec<Group>,
    /// For phrases, how each group was first written.
    written: Vec<&'a str>,
}

impl<'a> Tally<'a> {
    pub fn new(view: &'a View<'a>, item: Item, sides: [&[&'a Text]; 2]) -> Self {
        let keys = Keys::new(view, item);
        let mut tally = Self { keys, stream: Vec::new(), groups: Vec::new(), written: Vec::new() };
        match item {
            Item::Phrases(_) | Item::Labels(_) => tally.count_spans(sides),
            Item::Words(length @ 2..) => tally.count_ngrams(sides, length.min(MAX_NGRAM)),
            _ => tally.count_tokens(sides),
        }
        tally
    }

    fn count_tokens(&mut self, sides: [&[&Text]; 2]) {
        let view = self.keys.view;
        let mut histogram = Histogram::new(view.kept.len());
        let mut group_of = vec![UNKNOWN; self.keys.names().count()];
        for (side, texts) in sides.into_iter().enumerate() {
            for text in texts {
                for run in view.runs(text) {
                    histogram.add(&text.tokens.kinds[run]);
                }
            }
            for (kind, count) in histogram.drain() {
                let key = self.keys.of_kind[kind as usize];
                let Some(group) = group_of.get_mut(key as usize) else { continue };
                if *group == UNKNOWN {
                    *group = self.groups.len() as u32;
                    self.groups.push(Group { key: *group..*group + 1, counts: [0; 2] });
                    self.stream.push(key);
                }
                self.groups[*group as usize].counts[side] += count;
            }
        }
    }

    /// A radix sort of where n-grams start brings equal ones together, with no hashing.
    fn count_ngrams(&mut self, sides: [&[&Text]; 2], length: usize) {
        let (view, mut starts, mut side_ends) = (self.keys.view, Vec::new(), [0; 2]);
        for (texts, end) in sides.into_iter().zip(&mut side_ends) {
            for text in texts {
                for run in view.runs(text) {
                    let mut in_a_row = 0;
                    for key in self.keys.of(text, run) {
                        self.stream.push(key);
                        in_a_row = if key == UNKNOWN { 0 } else { in_a_row + 1 };
                        if in_a_row >= length {
                            starts.push((self.stream.len() - length) as u32);
                        }
                    }
                }
            }
            *end = self.stream.len() as u32;
        }
        let stream = &self.stream;
        for place in (0..length).rev() {
            let keys: Vec<u32> =
                starts.iter().map(|&start| stream[start as usize + place]).collect();
            let keyed = keys.iter().copied().zip(starts.iter().copied());
            starts = Groups::sort(keyed, self.keys.names().count()).into_members();
        }
        let key = |start: u32| &stream[start as usize..][..length];
        let mut counts_at = vec![[0; 2]; stream.len()];
        for equals in starts.chunk_by(|&a, &b| key(a).iter().rev().eq(key(b).iter().rev())) {
            let first_side = equals.partition_point(|&start| start < side_ends[0]);
            counts_at[equals[0] as usize] = [first_side as u32, (equals.len() - first_side) as u32];
        }
        let groups = (0..).zip(counts_at).filter(|(_, counts)| *counts != [0; 2]);
        self.groups =
            groups.map(|(at, counts)| Group { key: at..at + length as u32, counts }).collect();
    }

    fn count_spans(&mut self, sides: [&[&'a Text]; 2]) {
        let mut found = Vec::new();
        for (side, texts) in sides.into_iter().enumerate() {
            for &text in texts {
                for span in self.keys.spans(text).unwrap_or_default() {
                    let start = self.stream.len() as u32;
                    self.keys.extend(&mut self.stream, text, &span);
                    found.push((start..self.stream.len() as u32, side, text, span));
                }
            }
        }
        let mut groups = IndexMap::<&[u32], Group, FxBuildHasher>::default();
        for (key, side, text, span) in found {
            let group = groups.entry(&self.stream[key.start as usize..key.end as usize]);
            let group = group.or_insert_with(|| {
                if matches!(self.keys.item, Item::Phrases(_)) {
                    self.written.push(&text.text[self.keys.view.range(text, span.tokens())]);
                }
                Group { key, counts: [0; 2] }
            });
            group.counts[side] += 1;
        }
        self.groups = groups.into_values().collect();
    }

    pub fn key(&self, group: usize) -> &[u32] {
        let Range { start, end } = self.groups[group].key;
        &self.stream[start as usize..end as usize]
    }

    fn key_names(&self, group: usize) -> Vec<&str> {
        self.key(group).iter().map(|&key| self.keys.names().text(key)).collect()
    }

    pub fn name(&self, group: usize) -> String {
        match self.written.get(group) {
            Some(written) => written.split_whitespace().collect::<Vec<_>>().join(" "),
            None => self.key_names(group).join(" "),
        }
    }

    pub fn pattern(&self, group: usize) -> Pattern {
        let key = self.key_names(group).into_iter().map(str::to_owned).collect();
        Pattern::Counted { item: self.keys.item, key }
    }

    pub fn totals(&self) -> [u32; 2] {
        [0, 1].map(|side| self.groups.iter().map(|group| group.counts[side]).sum())
    }

    fn summary(&self) -> Summary {
        let occurrences = self.totals().iter().sum::<u32>() as usize;
        Summary { rows: self.groups.len(), occurrences, ..Summary::default() }
    }
}

pub(crate) fn listing(
    view: &View,
    item: Item,
    classes: Option<[LabelId; 2]>,
    page: &Page,
) -> Listing {
    let of_class = |class| -> Vec<&Text> {
        view.texts.iter().copied().filter(|text| view.class(text) == Some(class)).collect()
    };
    let [first, second] =
        classes.map_or_else(|| [view.texts.clone(), Vec::new()], |ids| ids.map(of_class));
    let tally = Tally::new(view, item, [&first, &second]);
    let totals = tally.totals().map(f64::from);
    let value = |group: usize, column: usize| {
        let counts = tally.groups[group].counts.map(f64::from);
        let share = |side: usize| counts[side] / totals[side].max(1.0);
        match (classes, column) {
            (None, 1) => share(0),
            (_, 0 | 1) => counts[column],
            (_, 2 | 3) => share(column - 2) * 1000.0,
            _ => log_likelihood(counts[0], counts[0] + counts[1], totals[0], totals[0] + totals[1]),
        }
    };
    let table = Table {
        len: tally.groups.len(),
        columns: if classes.is_some() { 5 } else { 2 },
        value: &value,
        name: &|group| tally.name(group),
        pattern: &|group| tally.pattern(group),
    };
    Listing { rows: table.page(page), summary: tally.summary() }
}

pub(crate) fn zipf(view: &View, item: Item) -> Listing {
    let tally = Tally::new(view, item, [&view.texts, &[]]);
    let count = |group: u32| tally.groups[group as usize].counts[0];
    let groups = 0..tally.groups.len() as u32;
    let most = groups.clone().map(count).max().unwrap_or(0);
    let keyed = groups.map(|group| (most - count(group), group));
    let ranked = Groups::sort(keyed, most as usize).into_members();
    let steps = (0..).map(|step| 10f64.powf(f64::from(step) / ZIPF_STEPS).round() as usize);
    let mut ranks: Vec<usize> = steps.take_while(|&rank| rank < ranked.len()).collect();
    ranks.extend((!ranked.is_empty()).then_some(ranked.len()));
    ranks.dedup();
    let rows = ranks.into_iter().map(|rank| {
        let group = ranked[rank - 1];
        let values = vec![rank as f64, f64::from(count(group))];
        Row { name: tally.name(group as usize), values, pattern: tally.pattern(group as usize) }
    });
    Listing { rows: rows.collect(), summary: tally.summary() }
}

/// Dunning's G² for two events, from how often they occur together and each occurs in `total`
/// trials. It is negative if they occur together less often than by chance.
pub(crate) fn log_likelihood(both: f64, first: f64, second: f64, total: f64) -> f64 {
    let cell = |seen: f64, row: f64, column: f64| {
        if seen > 0.0 { seen * (seen * total / (row * column)).ln() } else { 0.0 }
    };
    let sum = cell(both, first, second)
        + cell(first - both, first, total - second)
        + cell(second - both, total - first, second)
        + cell(total - first - second + both, total - first, total - second);
    (2.0 * sum).copysign(both * total - first * second)
}
