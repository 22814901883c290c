//! Word frequencies.

use rustc_hash::{FxHashMap, FxHashSet};

/// The halves of contractions, which NLTK's list has only without their apostrophe or unsplit.
const CLITICS: [&str; 9] = ["'s", "n't", "'re", "'ve", "'ll", "'d", "'m", "ca", "wo"];

/// Counts tokens. Case is folded once a word type, not once a token.
#[derive(Debug, Default)]
pub struct WordCounts(FxHashMap<Box<str>, u32>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordCount {
    pub word: String,
    pub count: u32,
    pub is_stop_word: bool,
}

impl WordCounts {
    pub fn add(&mut self, token: &str) {
        match self.0.get_mut(token) {
            Some(count) => *count += 1,
            None => drop(self.0.insert(token.into(), 1)),
        }
    }

    /// The tokens that hold a letter or digit, in lower case, commonest first and then in order
    /// of the alphabet.
    pub fn ranked(&self) -> Vec<WordCount> {
        let mut folded = FxHashMap::<String, u32>::default();
        for (token, count) in
            self.0.iter().filter(|(token, _)| token.contains(char::is_alphanumeric))
        {
            *folded.entry(token.to_lowercase().replace('’', "'")).or_default() += count;
        }
        let stop_words: FxHashSet<&str> =
            stop_words::get("en").iter().chain(&CLITICS).copied().collect();
        let mut ranked: Vec<_> = folded
            .into_iter()
            .map(|(word, count)| WordCount {
                is_stop_word: stop_words.contains(word.as_str()),
                word,
                count,
            })
            .collect();
        ranked.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.word.cmp(&b.word)));
        ranked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_counted_without_case_or_punctuation() {
        let mut counts = WordCounts::default();
        "The port ’s cranes , the Port 's 2 tugs , THE end"
            .split(' ')
            .for_each(|token| counts.add(token));
        let ranked = counts.ranked();
        let top: Vec<_> = ranked
            .iter()
            .map(|word| (word.word.as_str(), word.count, word.is_stop_word))
            .take(4)
            .collect();
        assert_eq!(top, [("the", 3, true), ("'s", 2, true), ("port", 2, false), ("2", 1, false)]);
    }
}
