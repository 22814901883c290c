//! Agreement with the tokens that NLTK gives.

use std::collections::HashSet;
use std::ops::Range;

/// Where each token lies in the text without its spaces. NLTK rewrites `"`, so every double quote counts one.
fn places<'a>(tokens: impl Iterator<Item = &'a str>) -> HashSet<Range<usize>> {
    let mut end = 0;
    let place = |token: &str| {
        let start = end;
        end += token.replace("``", "\"").replace("''", "\"").len();
        start..end
    };
    tokens.map(place).collect()
}

/// The share of NLTK's tokens that we give too, in the reference cases whose source passes `wanted`.
fn agreement(file: &str, wanted: impl Fn(&str) -> bool) -> Option<f64> {
    let (mut shared, mut total) = (0, 0);
    for line in tagloom_testkit::shared_text(file)?.split_terminator('\n') {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        if wanted(case["source"].as_str().unwrap()) {
            let text = case["text"].as_str().unwrap();
            let theirs = places(
                case["tokens"].as_array().unwrap().iter().map(|token| token.as_str().unwrap()),
            );
            let ours = places(tagloom_text::segment(text).flatten().map(|token| &text[token]));
            shared += theirs.intersection(&ours).count();
            total += theirs.len();
        }
    }
    println!("{shared} of {total} tokens agree");
    Some(shared as f64 / total as f64)
}

#[test]
fn nearly_every_token_of_ordinary_prose_agrees() {
    if let Some(share) = agreement("reference/tokenize_corpus.jsonl.gz", |_| true) {
        assert!(share >= 0.995, "{share}");
    }
}

#[test]
fn most_tokens_of_the_hard_cases_agree() {
    let wanted = |source: &str| matches!(source, "quotes" | "contractions" | "numbers" | "plain");
    if let Some(share) = agreement("reference/tokenize_tricky.jsonl.gz", wanted) {
        assert!(share >= 0.96, "{share}");
    }
}
