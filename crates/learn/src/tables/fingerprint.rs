//! 64 bits that stand for a string while a program runs. No file holds them.
//!
//! A processor cannot foresee the length of the next word, so strings of up to 16 bytes all take
//! one path, with no branch on their length.

use std::hint::select_unpredictable;

use crate::hash::extend;

/// Overlapping reads that hold every byte of a short string, and its length.
#[derive(Clone, Copy)]
struct Short([u64; 3]);

impl Short {
    #[inline(always)]
    fn read(bytes: &[u8]) -> Option<Self> {
        let length = bytes.len();
        if !(1..=16).contains(&length) {
            return None;
        }
        let few =
            u32::from_le_bytes([bytes[0], bytes[length / 2], bytes[length - 1], length as u8]);
        let wide = select_unpredictable(length >= 4, bytes, &[0; 4]);
        let four = |at: usize| Some(u64::from(u32::from_le_bytes(*wide.get(at..)?.first_chunk()?)));
        let (last, step) = (wide.len() - 4, wide.len() / 8 * 4);
        Some(Self([
            few.into(),
            four(0)? | four(step)? << 32,
            four(last - step)? | four(last)? << 32,
        ]))
    }

    #[inline(always)]
    fn fingerprint(self) -> u64 {
        let [few, start, end] = self.0;
        mix(mix(extend(few, 0), start), end)
    }

    /// Whether every byte is ASCII, and none is from `@` to `_`, where the capitals are.
    #[inline(always)]
    fn is_plainly_lower(self) -> bool {
        let doubts = self.0.map(|bytes| bytes | (bytes << 1 & !(bytes << 2)));
        (doubts[0] | doubts[1] | doubts[2]) & 0x8080_8080_8080_8080 == 0
    }
}

/// After one round, a change to the next eight bytes could undo a change to the last.
#[inline(always)]
fn mix(hash: u64, bytes: u64) -> u64 {
    extend(extend(hash, bytes), 0)
}

#[inline(always)]
pub fn fingerprint(text: &str) -> u64 {
    match Short::read(text.as_bytes()) {
        Some(short) => short.fingerprint(),
        None => of_long(text.as_bytes()),
    }
}

fn of_long(bytes: &[u8]) -> u64 {
    let chunks = bytes.as_chunks().0.iter().chain(bytes.last_chunk());
    chunks.fold(mix(1, bytes.len() as u64), |hash, chunk| mix(hash, u64::from_le_bytes(*chunk)))
}

/// The fingerprint of the text in lower case.
#[inline(always)]
pub(crate) fn caseless_fingerprint(text: &str) -> u64 {
    match Short::read(text.as_bytes()) {
        Some(short) if short.is_plainly_lower() => short.fingerprint(),
        _ => of_lowered(text),
    }
}

fn of_lowered(text: &str) -> u64 {
    fingerprint(&text.to_lowercase())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn strings_that_differ_in_two_letters_differ() {
        let (mut texts, mut fingerprints) = (HashSet::new(), HashSet::new());
        for length in 1..=20 {
            for (first, second) in (0..length).flat_map(|a| (a..length).map(move |b| (a, b))) {
                for (a, b) in (b'a'..=b'p').flat_map(|a| (b'a'..=b'p').map(move |b| (a, b))) {
                    let mut bytes = vec![b'a'; length];
                    (bytes[first], bytes[second]) = (a, b);
                    fingerprints.insert(fingerprint(str::from_utf8(&bytes).unwrap()));
                    texts.insert(bytes);
                }
            }
        }
        assert_eq!(fingerprints.len(), texts.len());
    }

    proptest! {
        #![proptest_config(tagloom_testkit::proptest_config(500))]

        #[test]
        fn caseless_is_the_lower_case(text in "[a-z0-9.]{0,12}[ -~ÉΣİ京]?[a-z]{0,6}") {
            prop_assert_eq!(caseless_fingerprint(&text), fingerprint(&text.to_lowercase()));
        }
    }
}
