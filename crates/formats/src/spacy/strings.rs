//! The ids that spaCy's `StringStore` gives strings.

use rustc_hash::FxHashMap;

/// spaCy's reserved symbols, which are numbered from 1 in this order and not hashed. Between the
/// three lists come `FLAG19` to `FLAG63`, and `DEPRECATED001` to `DEPRECATED276`.
const FLAGS: &str = "\
    IS_ALPHA IS_ASCII IS_DIGIT IS_LOWER IS_PUNCT IS_SPACE IS_TITLE IS_UPPER LIKE_URL LIKE_NUM \
    LIKE_EMAIL IS_STOP IS_OOV_DEPRECATED IS_BRACKET IS_QUOTE IS_LEFT_PUNCT IS_RIGHT_PUNCT \
    IS_CURRENCY";
const ATTRIBUTES: &str = "\
    ID ORTH LOWER NORM SHAPE PREFIX SUFFIX LENGTH CLUSTER LEMMA POS TAG DEP ENT_IOB ENT_TYPE \
    HEAD SENT_START SPACY PROB LANG ADJ ADP ADV AUX CONJ CCONJ DET INTJ NOUN NUM PART PRON \
    PROPN PUNCT SCONJ SYM VERB X EOL SPACE";
const LABELS: &str = "\
    PERSON NORP FACILITY ORG GPE LOC PRODUCT EVENT WORK_OF_ART LANGUAGE LAW DATE TIME PERCENT \
    MONEY QUANTITY ORDINAL CARDINAL acomp advcl advmod agent amod appos attr aux auxpass cc \
    ccomp complm conj cop csubj csubjpass dep det dobj expl hmod hyph infmod intj iobj mark \
    meta neg nmod nn npadvmod nsubj nsubjpass num number oprd obj obl parataxis partmod pcomp \
    pobj poss possessive preconj prep prt punct quantmod relcl rcmod root xcomp acl ENT_KB_ID \
    MORPH ENT_ID IDX _";

/// The strings used so far, and the reserved ones.
#[derive(Debug, Default)]
pub(super) struct Strings {
    reserved: FxHashMap<String, u64>,
    used: FxHashMap<String, u64>,
}

impl Strings {
    pub fn id(&mut self, text: &str) -> u64 {
        if let Some(&id) = self.used.get(text) {
            return id;
        }
        if self.reserved.is_empty() {
            self.reserved = symbols().zip(0..).collect();
        }
        let id = self.reserved.get(text).copied().unwrap_or_else(|| murmur(text.as_bytes()));
        self.used.insert(text.to_owned(), id);
        id
    }

    pub fn into_sorted(self) -> Vec<String> {
        let mut strings: Vec<_> = self.used.into_keys().collect();
        strings.sort_unstable();
        strings
    }
}

fn symbols() -> impl Iterator<Item = String> {
    let listed = |names: &'static str| names.split(' ').map(str::to_owned);
    listed("")
        .chain(listed(FLAGS))
        .chain((19..=63).map(|number| format!("FLAG{number}")))
        .chain(listed(ATTRIBUTES))
        .chain((1..=276).map(|number| format!("DEPRECATED{number:03}")))
        .chain(listed(LABELS))
}

/// MurmurHash64A with seed 1.
fn murmur(bytes: &[u8]) -> u64 {
    const FACTOR: u64 = 0xc6a4_a793_5bd1_e995;
    let fold = |value: u64| value ^ (value >> 47);
    let (words, tail) = bytes.as_chunks::<8>();
    let mut hash = 1 ^ (bytes.len() as u64).wrapping_mul(FACTOR);
    for &word in words {
        let mixed = fold(u64::from_le_bytes(word).wrapping_mul(FACTOR)).wrapping_mul(FACTOR);
        hash = (hash ^ mixed).wrapping_mul(FACTOR);
    }
    if !tail.is_empty() {
        let last = tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        hash = (hash ^ last).wrapping_mul(FACTOR);
    }
    fold(fold(hash).wrapping_mul(FACTOR))
}

#[cfg(test)]
mod tests {
    use super::Strings;

    #[test]
    fn ids_are_those_of_spacy_3_8() {
        let mut strings = Strings::default();
        let ids = ["", "PERSON", "number", "_", "Oslo", "京都", "a longer string"]
            .map(|it| strings.id(it));
        assert_eq!(
            ids,
            [0, 380, 432, 456, 1996156042329551921, 510309588228248909, 6173481076661579712]
        );
    }
}
