//! Finding typed words without knowing how the text was cut into tokens.
//!
//! The letters may be shared out among tokens in any way, so `don't` finds `do` `n't`, and `東京都`
//! finds `東京` `都`. Each token may be any form that counts as the same word.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::index::Text;
use crate::lexicon::normalise;
use crate::view::View;

pub(super) struct Phrase<'a> {
    view: &'a View<'a>,
    /// What was typed, less its spaces.
    letters: String,
    /// Where the spaces were.
    breaks: Vec<usize>,
    /// The stretches of the letters that each term can stand for.
    stretches: FxHashMap<u32, Vec<Range<usize>>>,
    /// For each kind of token, whether it can stand for the first letters.
    can_start: Vec<bool>,
}

impl<'a> Phrase<'a> {
    pub fn new(view: &'a View<'a>, typed: &str) -> Self {
        let (mut letters, mut breaks) = (String::new(), Vec::new());
        for word in normalise(typed, view.filter.match_case).split_whitespace() {
            breaks.push(letters.len());
            letters += word;
        }
        let edges: Vec<usize> =
            (0..=letters.len()).filter(|&at| letters.is_char_boundary(at)).collect();
        let mut stretches = FxHashMap::<u32, Vec<Range<usize>>>::default();
        let mut spelt = FxHashMap::<u32, Vec<Range<usize>>>::default();
        for (index, &start) in edges.iter().enumerate() {
            let limit = breaks.iter().copied().find(|&at| at > start).unwrap_or(letters.len());
            for &end in edges[index + 1..].iter().take_while(|&&end| end <= limit) {
                for (terms, found) in [(view.terms, &mut stretches), (view.written(), &mut spelt)] {
                    if let Some(term) = terms.names.find(&letters[start..end]) {
                        found.entry(term).or_default().push(start..end);
                    }
                }
            }
        }
        for (spelling, term) in view.written().of_kind.iter().zip(view.terms.of_kind) {
            if let Some(own) = spelt.get(spelling) {
                stretches.entry(*term).or_default().extend(own.iter().cloned());
            }
        }
        // An imported token may hold spaces of its own.
        let whole = view.terms.names.find(&normalise(typed.trim(), view.filter.match_case));
        whole
            .into_iter()
            .for_each(|term| stretches.entry(term).or_default().push(0..letters.len()));
        let starts =
            |term| stretches.get(term).is_some_and(|own| own.iter().any(|at| at.start == 0));
        let can_start = view.terms.of_kind.iter().map(starts).collect();
        Self { view, letters, breaks, stretches, can_start }
    }

    /// `reached` is working memory.
    pub fn find(
        &self,
        text: &Text,
        run: Range<usize>,
        reached: &mut [Vec<usize>; 2],
        found: &mut dyn FnMut(Range<usize>),
    ) {
        for (start, &kind) in (run.start..).zip(&text.tokens.kinds[run.clone()]) {
            if self.can_start[kind as usize]
                && let Some(end) = self.end(text, start..run.end, reached)
            {
                found(start..end);
            }
        }
    }

    /// Where a match that starts at the first of some tokens ends.
    fn end(
        &self,
        text: &Text,
        tokens: Range<usize>,
        [now, next]: &mut [Vec<usize>; 2],
    ) -> Option<usize> {
        now.clear();
        now.push(0);
        for position in tokens {
            let term = self.view.terms.of_kind[text.tokens.kinds[position] as usize];
            next.clear();
            for Range { start, end } in self.stretches.get(&term)? {
                if now.contains(start)
                    && !next.contains(end)
                    && self.may_part(*start, text, position)
                {
                    next.push(*end);
                }
            }
            if next.contains(&self.letters.len()) {
                return Some(position + 1);
            }
            if next.is_empty() {
                break;
            }
            std::mem::swap(now, next);
        }
        None
    }

    /// Whether a token may start at this letter. `another` is not `an other`, though in tokenised
    /// text `don't` is `do n't`.
    fn may_part(&self, letter: usize, text: &Text, position: usize) -> bool {
        if self.breaks.contains(&letter) {
            return true;
        }
        let (before, after) = self.letters.split_at(letter);
        let is_cased = |c: char| c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit();
        let touches = self.view.range(text, position - 1..position).end()
            == text.tokens.offsets[position].into();
        touches
            || !before.ends_with(is_cased)
            || !after.starts_with(is_cased)
            || after.starts_with("n't")
    }
}
