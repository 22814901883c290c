//! Finds words in a script that does not mark them, from a list of words and their costs.

use rustc_hash::FxHashMap;
use tagloom_doc::TextRange;
use unicode_segmentation::UnicodeSegmentation;

use super::{Tokens, cut};
use crate::language::is_han;

/// The cost of a grapheme that is no word.
const UNKNOWN: u32 = 255;

/// The cheapest division into listed words wins, as in ICU, whose lists these are.
pub struct WordBreaks {
    /// Each word's cost, and `None` for what only starts a word.
    costs: FxHashMap<Box<str>, Option<u8>>,
}

impl WordBreaks {
    /// Reads a word a line, each followed by a tab and its cost.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut costs = FxHashMap::<Box<str>, _>::default();
        for line in str::from_utf8(bytes).ok()?.lines() {
            let (word, cost) = line.split_once('\t')?;
            costs.insert(word.into(), Some(cost.parse().ok()?));
            for (end, _) in word.char_indices().skip(1) {
                if !costs.contains_key(&word[..end]) {
                    costs.insert(word[..end].into(), None);
                }
            }
        }
        Some(Self { costs })
    }

    /// Makes words of the tokens that have letters of such a script.
    pub(super) fn regroup(&self, text: &str, tokens: &[TextRange]) -> Tokens {
        let is_unspaced = |token: &TextRange| text[*token].contains(is_unspaced);
        let runs = tokens.chunk_by(|a, b| a.end() == b.start() && is_unspaced(a) && is_unspaced(b));
        let mut words = Vec::with_capacity(tokens.len());
        for run in runs {
            let range = run[0].cover(run[run.len() - 1]);
            match is_unspaced(&run[0]) {
                true => words.extend(cut(text, range.into(), self.ends(&text[range]).into_iter())),
                false => words.push(range),
            }
        }
        words
    }

    fn ends(&self, run: &str) -> Vec<usize> {
        let edges: Vec<_> = run.grapheme_indices(true).map(|it| it.0).chain([run.len()]).collect();
        // For each edge, the least cost of the rest and the edge that its first word ends at.
        let mut best = vec![(0, 0); edges.len()];
        for from in (0..edges.len() - 1).rev() {
            best[from] = (UNKNOWN + best[from + 1].0, from + 1);
            for to in from + 1..edges.len() {
                let Some(&cost) = self.costs.get(&run[edges[from]..edges[to]]) else { break };
                if let Some(cost) = cost.map(|cost| u32::from(cost) + best[to].0)
                    && cost <= best[from].0
                {
                    best[from] = (cost, to);
                }
            }
        }
        // What no list has, such as a name or a number, stays in one piece. A Han character is a word.
        let is_stray = |from: usize| {
            let word = &run[edges[from]..edges[best[from].1]];
            let is_listed =
                word.chars().nth(1).is_some() && matches!(self.costs.get(word), Some(Some(_)));
            let is_letter =
                word.starts_with(|c: char| c.is_alphanumeric() && c != 'ๆ' && !is_han(c));
            (is_letter && !is_listed).then(|| word.starts_with(is_unspaced))
        };
        let (mut ends, mut from) = (Vec::new(), 0);
        while from + 1 < edges.len() {
            let to = best[from].1;
            if to + 1 == edges.len() || is_stray(from).is_none() || is_stray(from) != is_stray(to) {
                ends.push(edges[to]);
            }
            from = to;
        }
        ends
    }
}

fn is_unspaced(c: char) -> bool {
    is_han(c)
        || matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}
