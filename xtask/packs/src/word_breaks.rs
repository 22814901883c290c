//! ICU's dictionaries, to the lists that [`tagloom_text::WordBreaks`] reads.

use anyhow::Result;
use icu_provider::prelude::*;
use icu_segmenter::provider::{
    Baked, DictionaryBreakData, SegmenterDictionaryAutoV2, SegmenterDictionaryExtendedV2,
};
use tagloom_text::language::is_han;

use crate::Output;

/// Where a dictionary has no costs, all words cost the same, so the fewest words win.
const PLAIN_COST: i32 = 100;

pub fn build(out: &Output) -> Result<()> {
    let mut chinese = words::<SegmenterDictionaryAutoV2>("cjdict")?;
    chinese.retain(|(word, _)| word.chars().all(is_han));
    out.pack("chinese", list(&chinese).as_bytes())?;
    for name in ["thai", "lao", "khmer", "burmese"] {
        let words = words::<SegmenterDictionaryExtendedV2>(&format!("{name}dict"))?;
        out.pack(name, list(&words).as_bytes())?;
    }
    out.notice("word-breaks", include_str!("../word-breaks.NOTICE.txt"))
}

fn list(words: &[(String, i32)]) -> String {
    words.iter().map(|(word, cost)| format!("{word}\t{cost}\n")).collect()
}

fn words<M>(name: &str) -> Result<Vec<(String, i32)>>
where
    M: DataMarker<DataStruct = DictionaryBreakData<'static>>,
    Baked: DataProvider<M>,
{
    let attributes = DataMarkerAttributes::from_str_or_panic(name);
    let id = DataIdentifierBorrowed::for_marker_attributes(attributes);
    let loaded = DataProvider::<M>::load(&Baked, DataRequest { id, ..Default::default() });
    let loaded = loaded.map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
    let mut words: Vec<_> = match loaded.payload.get() {
        DictionaryBreakData::Char16Trie(trie) => trie.iter2().collect(),
        // A key is each letter's place in the alphabet.
        DictionaryBreakData::ZeroTrie { alphabet, trie } => {
            let letters: Vec<char> = alphabet.iter_chars().collect();
            let spell = |key: String| key.bytes().map(|at| letters[usize::from(at)]).collect();
            trie.iter().map(|(key, _)| (spell(key), PLAIN_COST)).collect()
        }
    };
    words.sort();
    Ok(words)
}
