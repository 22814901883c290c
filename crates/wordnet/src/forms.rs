//! From inflected forms to the words that WordNet lists, by its exception lists and suffix rules.

use crate::piece::Entry;
use crate::{Part, Piece};

type Entries<'a, 'e> = &'a dyn Fn(&str) -> Option<&'e Entry>;

/// Endings, and what each gives way to.
fn rules(part: Part) -> &'static [(&'static str, &'static str)] {
    match part {
        Part::Noun => &[
            ("s", ""),
            ("ses", "s"),
            ("ves", "f"),
            ("xes", "x"),
            ("zes", "z"),
            ("ches", "ch"),
            ("shes", "sh"),
            ("men", "man"),
            ("ies", "y"),
        ],
        Part::Verb => &[
            ("s", ""),
            ("ies", "y"),
            ("es", "e"),
            ("es", ""),
            ("ed", "e"),
            ("ed", ""),
            ("ing", "e"),
            ("ing", ""),
        ],
        Part::Adjective => &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
        Part::Adverb => &[],
    }
}

fn by_rule(word: &str, part: Part) -> impl Iterator<Item = String> {
    rules(part).iter().filter_map(|(old, new)| Some(word.strip_suffix(old)?.to_owned() + new))
}

fn irregular(word: &str, part: Part, entries: Entries) -> Vec<String> {
    let bases = entries(word).into_iter().flat_map(|entry| &entry.irregular);
    bases.filter(|base| base.0 == part).map(|base| base.1.clone()).collect()
}

/// What a word may be a form of, whether or not those are words.
fn guesses(word: &str, part: Part, entries: Entries) -> Vec<String> {
    let irregular = irregular(word, part, entries);
    if irregular.is_empty() { by_rule(word, part).collect() } else { irregular }
}

fn is_listed(word: &str, part: Part, entries: Entries) -> bool {
    entries(word).is_some_and(|entry| entry.parts[part as usize])
}

/// The word itself and its bases, where they are listed.
fn bases(key: &str, part: Part, entries: Entries) -> Vec<String> {
    let listed = |words: &[String]| -> Vec<String> {
        words.iter().filter(|word| is_listed(word, part, entries)).cloned().collect()
    };
    let mut guessed = guesses(key, part, entries);
    let mut found = listed(&[&[key.to_owned()], &guessed[..]].concat());
    // As NLTK does, endings come off until a word is left.
    while found.is_empty() && !guessed.is_empty() && irregular(key, part, entries).is_empty() {
        guessed = guessed.iter().flat_map(|word| by_rule(word, part)).collect();
        guessed.sort();
        guessed.dedup();
        found = listed(&guessed);
    }
    if found.is_empty() { listed(&phrase_guesses(key, part, entries)) } else { found }
}

/// A phrase with one of its words before the last uninflected, as in `gave_up`.
fn phrase_guesses(key: &str, part: Part, entries: Entries) -> Vec<String> {
    let (mut phrases, mut start) = (Vec::new(), 0);
    for (end, _) in key.match_indices(['_', '-']) {
        let words = guesses(&key[start..end], part, entries).into_iter();
        phrases.extend(words.map(|word| [&key[..start], &word, &key[end..]].concat()));
        start = end + 1;
    }
    phrases
}

/// Every listed word that `key` is a form of, likeliest first.
pub(crate) fn readings(key: &str, entries: Entries) -> Vec<(Part, String)> {
    let spelt = |key: &str| {
        let mut parts = Part::ALL;
        // `was` is a form of `be` sooner than the plural of `WA`.
        if entries(key).is_some_and(|entry| !entry.irregular.is_empty()) {
            parts.sort_by_key(|&part| {
                !is_listed(key, part, entries) && irregular(key, part, entries).is_empty()
            });
        }
        let of_part = |part| bases(key, part, entries).into_iter().map(move |base| (part, base));
        parts.into_iter().flat_map(of_part).collect::<Vec<_>>()
    };
    let spellings = [key.to_owned(), key.replace('-', "_"), key.replace('_', "-")];
    spellings.iter().map(|key| spelt(key)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Gives English words their dictionary forms.
pub struct Lemmatiser(Piece);

impl Lemmatiser {
    /// From the piece [`PieceId::Lemmas`](crate::PieceId::Lemmas).
    pub fn new(lemmas: Piece) -> Self {
        Self(lemmas)
    }

    /// The lemma of a word in lower case, if it is another word. `tag` is a Penn, Brown or
    /// universal one.
    pub fn lemma(&self, word: &str, tag: Option<&str>) -> Option<String> {
        let entries: Entries = &|key| self.0.entry(key);
        // Brown's files have `nns-tl` for a plural in a title.
        let tag = tag.and_then(|tag| tag.split('-').next()).map(str::to_ascii_uppercase);
        // Whether the tag says that the word has an ending: `found` is not always from `find`.
        let (parts, is_inflected): (&[Part], bool) = match (word, tag.as_deref()) {
            ("n't", _) => return Some("not".to_owned()),
            ("'m" | "'re", _) | ("'s", Some("VBZ" | "AUX")) => return Some("be".to_owned()),
            ("'ve", _) => return Some("have".to_owned()),
            ("'ll", _) | ("wo", Some("MD" | "AUX")) => return Some("will".to_owned()),
            ("ca", Some("MD" | "AUX")) => return Some("can".to_owned()),
            (_, Some("NNS")) => (&[Part::Noun], true),
            (_, Some("VBD" | "VBG" | "VBN" | "VBZ")) => (&[Part::Verb], true),
            (_, Some(tag)) if matches!(tag.get(..2), Some("BE" | "HV" | "DO")) => {
                (&[Part::Verb], true)
            }
            (_, Some("JJR" | "JJS" | "JJT")) => (&[Part::Adjective], true),
            (_, Some("RBR" | "RBS" | "RBT")) => (&[Part::Adverb], true),
            (_, Some("NOUN")) => (&[Part::Noun], false),
            (_, Some("VB" | "VBP" | "VERB" | "AUX")) => (&[Part::Verb], false),
            (_, Some("ADJ")) => (&[Part::Adjective], false),
            (_, Some(_)) => return None,
            (_, None) => (&[Part::Verb, Part::Noun, Part::Adjective, Part::Adverb], false),
        };
        if !is_inflected && parts.iter().any(|&part| is_listed(word, part, entries)) {
            return None;
        }
        parts.iter().find_map(|&part| {
            guesses(word, part, entries).into_iter().find(|base| is_listed(base, part, entries))
        })
    }
}
