//! What is built in for each language, and the packs that it is loaded from.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use flate2::read::GzDecoder;
use tagloom_text::ipadic::Dictionary;
use tagloom_text::{Segmenter, WordBreaks};

use crate::rules::Relating;
use crate::{English, Japanese, Tagger};

const MAX_INFLATED_BYTES: u64 = 64 << 20;

pub type BoxedTagger = Box<dyn Tagger + Send>;

/// A file that is loaded only when some text needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pack {
    English,
    Ipadic,
    Japanese,
    Chinese,
    Thai,
    Lao,
    Khmer,
    Burmese,
}

impl Pack {
    /// The dictionary that finds a language's words, if it needs one.
    pub fn for_tokens(language: &str) -> Option<Self> {
        Some(match language {
            "ja" => Self::Ipadic,
            "zh" => Self::Chinese,
            "th" => Self::Thai,
            "lo" => Self::Lao,
            "km" => Self::Khmer,
            "my" => Self::Burmese,
            _ => return None,
        })
    }

    /// What a language's built-in tagger needs. Empty if it has none.
    pub fn for_tags(language: &str) -> &'static [Self] {
        match language {
            "en" => &[Self::English],
            "ja" => &[Self::Ipadic, Self::Japanese],
            _ => &[],
        }
    }

    /// Where it is in the site. `models/` is committed, and `packs/` is built at set-up.
    pub fn path(self) -> &'static str {
        match self {
            Self::English => "models/english.pack",
            Self::Japanese => "models/japanese.pack",
            Self::Ipadic => "packs/ipadic.pack",
            Self::Chinese => "packs/chinese.pack",
            Self::Thai => "packs/thai.pack",
            Self::Lao => "packs/lao.pack",
            Self::Khmer => "packs/khmer.pack",
            Self::Burmese => "packs/burmese.pack",
        }
    }

    /// What a message calls it.
    pub fn title(self) -> String {
        match self {
            Self::English => t!("language-pack-english"),
            Self::Japanese => t!("language-pack-japanese"),
            Self::Ipadic => t!("language-pack-ipadic"),
            _ => t!("language-pack-words"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", t!("language-pack-damaged"))]
pub struct DamagedPack;

/// The contents of a pack, which is gzipped because a static host may compress nothing.
pub fn inflate(pack: &[u8]) -> Result<Vec<u8>, DamagedPack> {
    let mut bytes = Vec::new();
    GzDecoder::new(pack)
        .take(MAX_INFLATED_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|_| DamagedPack)?;
    Ok(bytes)
}

/// The packs that have been loaded. A clone shares them.
#[derive(Clone, Default)]
pub struct Pipelines {
    english: Option<Arc<English>>,
    ipadic: Option<Arc<Dictionary>>,
    japanese: Option<Arc<Japanese>>,
    word_breaks: BTreeMap<Pack, Arc<WordBreaks>>,
}

impl Pipelines {
    pub fn has(&self, pack: Pack) -> bool {
        match pack {
            Pack::English => self.english.is_some(),
            Pack::Ipadic => self.ipadic.is_some(),
            Pack::Japanese => self.japanese.is_some(),
            _ => self.word_breaks.contains_key(&pack),
        }
    }

    /// Whether it can tag every language that another can.
    pub(crate) fn has_all_of(&self, other: &Self) -> bool {
        [Pack::English, Pack::Ipadic, Pack::Japanese]
            .iter()
            .all(|&it| self.has(it) || !other.has(it))
    }

    pub fn load(&mut self, pack: Pack, bytes: &[u8]) -> Result<(), DamagedPack> {
        fn shared<T>(read: Option<T>) -> Result<Arc<T>, DamagedPack> {
            read.map(Arc::new).ok_or(DamagedPack)
        }
        match pack {
            Pack::English => self.english = Some(shared(English::from_pack(bytes).ok())?),
            Pack::Ipadic => self.ipadic = Some(shared(Dictionary::from_bytes(&inflate(bytes)?))?),
            Pack::Japanese => self.japanese = Some(shared(Japanese::from_bytes(&inflate(bytes)?))?),
            _ => {
                self.word_breaks.insert(pack, shared(WordBreaks::from_bytes(&inflate(bytes)?))?);
            }
        }
        Ok(())
    }

    pub fn english(&self) -> Option<&English> {
        self.english.as_deref()
    }

    pub fn ipadic(&self) -> Option<&Arc<Dictionary>> {
        self.ipadic.as_ref()
    }

    /// The built-in tagger of a language, if it has one and [its packs](Pack::for_tags) are loaded.
    pub fn tagger(&self, language: Option<&str>) -> Option<BoxedTagger> {
        match language? {
            "en" => Some(Box::new(Relating::english(self.english.as_ref()?.tagger()))),
            "ja" => Some(Box::new(Relating::japanese(
                self.japanese.as_ref()?.tagger(self.ipadic.clone()?),
            ))),
            _ => None,
        }
    }

    pub fn taggers(&self) -> Taggers<'static> {
        let pipelines = self.clone();
        Taggers::new(move |language| pipelines.tagger(language))
    }

    /// Without [the dictionary](Pack::for_tokens) that a language needs, this is the English one,
    /// which makes a token of each ideograph.
    pub fn segmenter(&self, language: &str) -> Segmenter {
        let words = |pack| self.word_breaks.get(&pack).cloned();
        let segmenter = match Pack::for_tokens(language) {
            None => (language != "en").then(|| Segmenter::Spaced(language.to_owned())),
            Some(Pack::Ipadic) => self.ipadic.clone().map(Segmenter::Japanese),
            Some(Pack::Chinese) => words(Pack::Chinese).map(Segmenter::Chinese),
            Some(pack) => words(pack).map(Segmenter::SoutheastAsian),
        };
        segmenter.unwrap_or(Segmenter::English)
    }
}

type NewTagger<'a> = dyn Fn(Option<&str>) -> Option<BoxedTagger> + Send + 'a;

/// A tagger for each language, made when it is first needed and kept for its caches.
pub struct Taggers<'a> {
    new: Box<NewTagger<'a>>,
    made: BTreeMap<Option<String>, Option<BoxedTagger>>,
}

impl<'a> Taggers<'a> {
    pub fn new(new: impl Fn(Option<&str>) -> Option<BoxedTagger> + Send + 'a) -> Self {
        Self { new: Box::new(new), made: BTreeMap::new() }
    }

    pub fn get(&mut self, language: Option<&str>) -> Option<&mut (dyn Tagger + Send + 'static)> {
        let made = self.made.entry(language.map(str::to_owned));
        made.or_insert_with(|| (self.new)(language)).as_deref_mut()
    }
}
