//! The kinds of token in a corpus, and what each counts as under a filter.

use std::borrow::Cow;

use indexmap::IndexSet;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tagloom_doc::{LabelId, Labels};
use tagloom_wordnet::Lemmatiser;

use crate::{Filter, Form, StopList, stop_words};

/// In a table of numbers, the lack of one.
pub(crate) const NONE: u32 = u32::MAX;

/// Numbers strings in order of first appearance.
#[derive(Default)]
pub(crate) struct Strings(IndexSet<Box<str>, FxBuildHasher>);

impl Strings {
    pub fn intern(&mut self, string: &str) -> u32 {
        self.find(string).unwrap_or_else(|| self.0.insert_full(string.into()).0 as u32)
    }

    pub fn find(&self, string: &str) -> Option<u32> {
        self.0.get_index_of(string).map(|index| index as u32)
    }

    pub fn get(&self, id: u32) -> &str {
        &self.0[id as usize]
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// All that a filter can tell apart in a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind {
    pub spelling: u32,
    /// The base form that its document gives, or else its spelling.
    base: u32,
    pub tag: Option<LabelId>,
    language: u32,
}

/// What each kind of token counts as, for one form and one treatment of case.
#[derive(Default)]
pub(crate) struct Terms {
    pub names: Strings,
    pub of_kind: Vec<u32>,
}

/// It only grows, so each table over it is brought up to date by working out its new end.
#[derive(Default)]
pub(crate) struct Lexicon {
    pub strings: Strings,
    pub kinds: Vec<Kind>,
    pub is_punctuation: Vec<bool>,
    pub is_stop_word: Vec<bool>,
    pub lemmatiser: Option<Lemmatiser>,
    /// For each string the first kind that is spelt so, and for each kind the next.
    first: Vec<u32>,
    next: Vec<u32>,
    terms: FxHashMap<(Form, bool), Terms>,
    stop_lists: Vec<(String, StopList)>,
    stop_sets: FxHashMap<u32, FxHashSet<String>>,
}

impl Lexicon {
    /// The number of a token's kind. `language` is one of [`Self::strings`].
    pub fn kind(&mut self, word: &str, base: &str, tag: Option<LabelId>, language: u32) -> u32 {
        let spelling = self.strings.intern(word);
        let base = if std::ptr::eq(word, base) { spelling } else { self.strings.intern(base) };
        let kind = Kind { spelling, base, tag, language };
        self.first.resize(self.strings.len(), NONE);
        let (mut at, mut last) = (self.first[spelling as usize], None);
        while at != NONE {
            if self.kinds[at as usize] == kind {
                return at;
            }
            (last, at) = (Some(at as usize), self.next[at as usize]);
        }
        let id = self.kinds.len() as u32;
        *last.map_or(&mut self.first[spelling as usize], |last| &mut self.next[last]) = id;
        self.kinds.push(kind);
        self.next.push(NONE);
        self.is_punctuation.push(!word.contains(char::is_alphanumeric));
        id
    }

    pub fn spelling(&self, kind: u32) -> &str {
        self.strings.get(self.kinds[kind as usize].spelling)
    }

    /// # Panics
    /// Unless [`Self::prepare`] was given a filter with this treatment of case, and this form
    /// if it is not the written one.
    pub fn terms(&self, form: Form, match_case: bool) -> &Terms {
        &self.terms[&(form, match_case)]
    }

    /// For when the names of tags or the lemmatiser have changed.
    pub fn forget_lemmas(&mut self) {
        self.terms.retain(|(form, _), _| *form != Form::Lemma);
    }

    /// Brings up to date the tables that a filter needs.
    pub fn prepare(&mut self, filter: &Filter, labels: &Labels) {
        for form in [Form::Written, filter.form] {
            let mut terms = self.terms.remove(&(form, filter.match_case)).unwrap_or_default();
            for kind in &self.kinds[terms.of_kind.len()..] {
                // Only a lemma depends on the tag, so another kind may have done the work.
                let first = self.first[kind.spelling as usize] as usize;
                let is_twin =
                    form != Form::Lemma && Kind { tag: kind.tag, ..self.kinds[first] } == *kind;
                let term =
                    terms.of_kind.get(first).copied().filter(|_| is_twin).unwrap_or_else(|| {
                        terms.names.intern(&self.term(kind, form, filter.match_case, labels))
                    });
                terms.of_kind.push(term);
            }
            self.terms.insert((form, filter.match_case), terms);
        }
        if self.stop_lists != filter.stop_lists {
            self.stop_lists.clone_from(&filter.stop_lists);
            self.stop_sets.clear();
            self.is_stop_word.clear();
        }
        for kind in &self.kinds[self.is_stop_word.len()..] {
            let set = self.stop_sets.entry(kind.language).or_insert_with(|| {
                let language = self.strings.get(kind.language);
                match self.stop_lists.iter().find(|(code, _)| code == language) {
                    Some((_, list)) => list.0.iter().map(|word| fold(word).into()).collect(),
                    None => stop_words::built_in(language).map(|word| fold(word).into()).collect(),
                }
            });
            let is_listed = |string| set.contains(&*fold(self.strings.get(string)));
            self.is_stop_word.push(
                is_listed(kind.spelling) || (kind.base != kind.spelling && is_listed(kind.base)),
            );
        }
    }

    fn term(&self, kind: &Kind, form: Form, match_case: bool, labels: &Labels) -> Cow<'_, str> {
        let [word, base, language] =
            [kind.spelling, kind.base, kind.language].map(|string| self.strings.get(string));
        let folded = fold(word);
        let reduced = match (form, algorithm(language), &self.lemmatiser) {
            (Form::Written, ..) => None,
            (Form::Stem, Some(algorithm), _) => {
                Some(Stemmer::create(algorithm).stem(&folded).into_owned())
            }
            (Form::Lemma, _, Some(lemmatiser))
                if language == "en" && kind.base == kind.spelling =>
            {
                let tag = kind.tag.and_then(|tag| labels.resolve(tag));
                lemmatiser.lemma(&folded, tag.map(|tag| labels.name(tag)))
            }
            _ => return normalise(base, match_case),
        };
        match reduced {
            Some(reduced) if match_case => with_case_of(word, &reduced).into(),
            Some(reduced) => reduced.into(),
            None if match_case => word.into(),
            None => folded,
        }
    }
}

/// A word as a filter with this treatment of case sees it.
pub(crate) fn normalise(word: &str, match_case: bool) -> Cow<'_, str> {
    if match_case { word.into() } else { fold(word) }
}

/// Lower case, with straight apostrophes.
fn fold(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    let lower = word.to_lowercase();
    if lower.contains('’') { lower.replace('’', "'") } else { lower }.into()
}

/// A lemma or stem in lower case, with the capitals that it shares with the word.
fn with_case_of(word: &str, reduced: &str) -> String {
    let mut written = word.chars();
    let cased = reduced
        .chars()
        .map(|c| written.next().filter(|own| own.to_lowercase().eq([c])).unwrap_or(c));
    cased.collect()
}

fn algorithm(language: &str) -> Option<Algorithm> {
    Some(match language {
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "el" => Algorithm::Greek,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nl" => Algorithm::Dutch,
        "no" | "nb" | "nn" => Algorithm::Norwegian,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "ta" => Algorithm::Tamil,
        "tr" => Algorithm::Turkish,
        _ => return None,
    })
}
