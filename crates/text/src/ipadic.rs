//! Japanese morphology: vibrato's lattice over IPADIC, which gives what MeCab does.

mod entries;

use std::ops::Range;
use std::sync::Arc;

use self_cell::self_cell;
use tagloom_doc::{LabelId, Layer, built_in};
use vibrato::dictionary::LexType;
use vibrato::tokenizer::worker::Worker;

pub use self::entries::{Entries, Kind};

/// MeCab's default limit on an unknown word, in characters after its first.
const LONGEST_UNKNOWN: usize = 24;

/// Share it among threads, and give each an [`Analyser`].
pub struct Dictionary {
    tokenizer: vibrato::Tokenizer,
    entries: Entries,
    /// Where each word's reading starts in the entries, and then where the last ends.
    readings: Vec<u32>,
    /// The part of speech of each kind.
    labels: Vec<LabelId>,
}

/// One word of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Morpheme {
    /// In bytes.
    pub range: Range<usize>,
    kind: u16,
    /// `None` for a word that the dictionary lacks.
    entry: Option<u32>,
}

impl Dictionary {
    /// Reads [`Entries`] in postcard followed by vibrato's dictionary, in which a listed word has
    /// no features and an unknown one has the number of its kind.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (entries, lattice) = postcard::take_from_bytes::<Entries>(bytes).ok()?;
        let tokenizer = vibrato::Tokenizer::new(vibrato::Dictionary::read(lattice).ok()?);
        let labels = entries.kinds.iter().map(|kind| built_in::id(Layer::Pos, &kind.pos));
        Some(Self {
            tokenizer: tokenizer.ignore_space(true).ok()?.max_grouping_len(LONGEST_UNKNOWN),
            labels: labels.collect::<Option<_>>()?,
            readings: entries.reading_starts(),
            entries,
        })
    }

    pub fn kind(&self, word: &Morpheme) -> &Kind {
        &self.entries.kinds[usize::from(word.kind)]
    }

    pub fn label(&self, word: &Morpheme) -> LabelId {
        self.labels[usize::from(word.kind)]
    }

    /// The base form of a word of `text`, if it differs from the word.
    pub fn base_form(&self, text: &str, word: &Morpheme) -> Option<String> {
        self.kind(word).base_form(&text[word.range.clone()])
    }

    /// The reading of a word of `text` in katakana. Symbols and unknown words have none.
    pub fn reading(&self, text: &str, word: &Morpheme) -> Option<String> {
        let entry = word.entry? as usize;
        let stored = self.readings[entry] as usize..self.readings[entry + 1] as usize;
        self.entries.reading(stored, &text[word.range.clone()])
    }
}

impl Morpheme {
    pub fn is_known(&self) -> bool {
        self.entry.is_some()
    }
}

self_cell!(
    /// A dictionary with one thread's scratch memory.
    pub struct Analyser {
        owner: Arc<Dictionary>,
        #[covariant]
        dependent: Worker,
    }
);

impl Analyser {
    pub fn of(dictionary: Arc<Dictionary>) -> Self {
        Self::new(dictionary, |dictionary| dictionary.tokenizer.new_worker())
    }

    pub fn dictionary(&self) -> &Dictionary {
        self.borrow_owner()
    }

    /// Replaces `words` with those of one sentence.
    pub fn analyse(&mut self, sentence: &str, words: &mut Vec<Morpheme>) {
        self.with_dependent_mut(|dictionary, worker| {
            worker.reset_sentence(sentence);
            worker.tokenize();
            words.clear();
            words.extend(worker.token_iter().map(|token| {
                let entry = Some(token.word_idx().word_id);
                let entry = entry.filter(|_| token.lex_type() != LexType::Unknown);
                let kind = match entry {
                    Some(entry) => dictionary.entries.words[entry as usize],
                    None => token.feature().parse().unwrap_or_default(),
                };
                Morpheme { range: token.range_byte(), kind, entry }
            }));
        });
    }
}
