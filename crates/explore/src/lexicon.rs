//! The kinds of token in a corpus, and what each counts as under a filter.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};
use tagloom_doc::{LabelId, Labels};
use tagloom_learn::hash::extend;
use tagloom_learn::tables::{Numbers, UNKNOWN, Vocabulary, fingerprint};
use tagloom_wordnet::Lemmatiser;

use crate::{Filter, Form, StopList, stop_words};

/// A token as its document has it.
pub(crate) struct Word<'a> {
    pub spelling: &'a str,
    pub base: Option<&'a str>,
    pub tag: Option<LabelId>,
}

impl Word<'_> {
    #[inline(always)]
    fn hash(&self, language: u32) -> u64 {
        let rest = u64::from(language) << 32 | self.tag.map_or(0, |tag| tag.index() as u64 + 1);
        let hash = extend(fingerprint(self.spelling), rest);
        let base = self.base.filter(|&base| base != self.spelling);
        base.map_or(hash, |base| extend(hash, fingerprint(base)))
    }
}

/// All that a filter can tell apart in a token.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub spelling: u32,
    /// The base form that its document gives, or else its spelling.
    base: u32,
    pub tag: Option<LabelId>,
    language: u32,
}

/// What each kind of token counts as, for one form and one treatment of case.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    /// Not all of them are terms.
    pub names: &'a Vocabulary,
    pub of_kind: &'a [u32],
}

/// It only grows, so each table over it is brought up to date by working out its new end.
#[derive(Default)]
pub(crate) struct Lexicon {
    /// Spellings, terms, stop words and languages. Most words are their own terms.
    pub strings: Vocabulary,
    pub kinds: Vec<Kind>,
    pub is_punctuation: Vec<bool>,
    pub is_stop_word: Vec<bool>,
    pub lemmatiser: Option<Lemmatiser>,
    numbers: Numbers,
    hashes: Vec<u64>,
    terms: FxHashMap<(Form, bool), Vec<u32>>,
    stop_lists: Vec<(String, StopList)>,
    stop_sets: FxHashMap<u32, FxHashSet<u32>>,
}

impl Lexicon {
    /// Adds the kind of each word to `kinds`. `language` is one of [`Self::strings`].
    pub fn number(&mut self, words: &[Word], language: u32, kinds: &mut Vec<u32>) {
        let Self { strings, numbers, hashes, .. } = self;
        hashes.clear();
        hashes.extend(words.iter().map(|word| word.hash(language)));
        numbers.fetch(hashes.iter().copied());
        let start = kinds.len();
        kinds.extend(hashes.iter().map(|&hash| numbers.get(hash)));

        let kinds = &mut kinds[start..];
        let new: Vec<usize> = (0..words.len()).filter(|&at| kinds[at] == UNKNOWN).collect();
        strings.fetch(new.iter().map(|&at| words[at].spelling));
        for at in new {
            let word = &words[at];
            kinds[at] = numbers.intern(hashes[at], || {
                let spelling = strings.intern(word.spelling);
                let base = word.base.map_or(spelling, |base| strings.intern(base));
                self.kinds.push(Kind { spelling, base, tag: word.tag, language });
                self.is_punctuation.push(!word.spelling.contains(char::is_alphanumeric));
            });
        }
    }

    pub fn spelling(&self, kind: u32) -> &str {
        self.strings.text(self.kinds[kind as usize].spelling)
    }

    /// # Panics
    /// Unless [`Self::prepare`] was given a filter with this treatment of case, and this form
    /// if it is not the written one.
    pub fn terms(&self, form: Form, match_case: bool) -> Terms<'_> {
        Terms { names: &self.strings, of_kind: &self.terms[&(form, match_case)] }
    }

    /// For when the names of tags or the lemmatiser have changed.
    pub fn forget_lemmas(&mut self) {
        self.terms.retain(|(form, _), _| *form != Form::Lemma);
    }

    /// Brings up to date the tables that a filter needs.
    pub fn prepare(&mut self, filter: &Filter, labels: &Labels) {
        self.find_written(filter.match_case);
        if filter.form != Form::Written {
            self.find_reduced(filter.form, filter.match_case, labels);
        }
        if !filter.stop_words {
            self.find_stop_words(&filter.stop_lists);
        }
    }

    fn find_written(&mut self, match_case: bool) {
        let terms = self.terms.entry((Form::Written, match_case)).or_default();
        terms.extend(self.kinds[terms.len()..].iter().map(|kind| {
            if match_case { kind.spelling } else { folded(&mut self.strings, kind.spelling) }
        }));
    }

    fn find_reduced(&mut self, form: Form, match_case: bool, labels: &Labels) {
        let mut terms = self.terms.remove(&(form, match_case)).unwrap_or_default();
        let written = &self.terms[&(Form::Written, match_case)];
        // Kinds that differ only in what the form ignores share the work.
        let mut known = FxHashMap::default();
        for (kind, &word) in self.kinds.iter().zip(written).skip(terms.len()) {
            let base = (kind.base != kind.spelling).then_some(kind.base);
            let key = (word, base, kind.language, kind.tag.filter(|_| form == Form::Lemma));
            terms.push(match known.entry(key) {
                Entry::Occupied(term) => *term.get(),
                Entry::Vacant(term) => {
                    let reduced =
                        self.reduce(kind, self.strings.text(word), form, match_case, labels);
                    *term.insert(reduced.map_or(word, |reduced| self.strings.intern(&reduced)))
                }
            });
        }
        self.terms.insert((form, match_case), terms);
    }

    fn find_stop_words(&mut self, lists: &[(String, StopList)]) {
        if self.stop_lists != lists {
            lists.clone_into(&mut self.stop_lists);
            self.stop_sets.clear();
            self.is_stop_word.clear();
        }
        self.find_written(false);
        let Self { strings, kinds, is_stop_word, terms, stop_sets, .. } = self;
        for (kind, word) in
            kinds.iter().zip(&terms[&(Form::Written, false)]).skip(is_stop_word.len())
        {
            let set = stop_sets.entry(kind.language).or_insert_with(|| {
                let language = strings.text(kind.language).to_owned();
                let number = |word: &str| strings.intern(&fold(word));
                match lists.iter().find(|(code, _)| *code == language) {
                    Some((_, list)) => list.0.iter().map(String::as_str).map(number).collect(),
                    None => stop_words::built_in(&language).map(number).collect(),
                }
            });
            let has_base = kind.base != kind.spelling;
            is_stop_word.push(
                set.contains(word) || (has_base && set.contains(&folded(strings, kind.base))),
            );
        }
    }

    /// The stem or lemma of a kind that is written as `word`, unless that is the word itself.
    fn reduce(
        &self,
        kind: &Kind,
        word: &str,
        form: Form,
        match_case: bool,
        labels: &Labels,
    ) -> Option<String> {
        let (language, has_base) = (self.strings.text(kind.language), kind.base != kind.spelling);
        let folded = if match_case { fold(word) } else { word.into() };
        let reduced = match (form, algorithm(language), &self.lemmatiser) {
            (Form::Stem, Some(algorithm), _) => Stemmer::create(algorithm).stem(&folded),
            _ if has_base => {
                return Some(normalise(self.strings.text(kind.base), match_case).into());
            }
            (Form::Lemma, _, Some(lemmatiser)) if language == "en" => {
                let tag = kind.tag.and_then(|tag| labels.resolve(tag));
                lemmatiser.lemma(&folded, tag.map(|tag| labels.name(tag)))?.into()
            }
            _ => return None,
        };
        let reduced = if match_case { with_case_of(word, &reduced).into() } else { reduced };
        (reduced != word).then(|| reduced.into_owned())
    }
}

/// The number of a string's [`fold`].
fn folded(strings: &mut Vocabulary, string: u32) -> u32 {
    match fold(strings.text(string)) {
        Cow::Borrowed(_) => string,
        Cow::Owned(lower) => strings.intern(&lower),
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
