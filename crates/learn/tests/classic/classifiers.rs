//! Classifiers on first names and film reviews.

use tagloom_learn::classic::Feature::{Length, Prefix, Suffix, Words};
use tagloom_learn::classic::{Classifier, Learner, Texts};

use super::*;

struct Item<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    label: &'a str,
}

/// Tests on every tenth item, and trains on the rest.
fn check(items: &[Item], features: &[Feature], name: &str, expected: &Value) -> Classifier {
    let mut texts = Texts::default();
    for (index, item) in items.iter().enumerate() {
        texts.add(item.text, item.words.iter().copied(), (index % 10 != 0).then_some(item.label));
    }
    let classifier = Classifier::train(texts, Learner::NaiveBayes, features).unwrap();
    let mut classifying = classifier.start();
    let right = items.iter().step_by(10).filter(|item| {
        let (label, _) = classifying.classify(item.text, item.words.iter().copied());
        classifier.labels()[usize::from(label)] == item.label
    });
    assert_eq!(right.count(), expected[name]["correct"], "{name}");
    assert_informative(classifier.insight(10, 0), name);
    classifier
}

#[test]
fn names_are_classified_as_by_nltk() {
    let read = |file| tagloom_testkit::shared_text(&format!("data/names/{file}.txt.gz"));
    let (Some(scores), Some(female), Some(male)) =
        (reference("scores"), read("female"), read("male"))
    else {
        return;
    };
    let mut items = Vec::new();
    for (names, label) in [(&female, "F"), (&male, "M")] {
        items.extend(names.lines().map(|text| Item { text, words: Vec::new(), label }));
    }
    items.sort_by_key(|item| (item.text, item.label));
    let (features, scores) = ([Suffix(1), Prefix(1), Length], &scores["classification"]);
    for (name, count) in [("names_last", 1), ("names_last_first", 2), ("names_last_first_len", 3)] {
        let mut classifying = check(&items, &features[..count], name, scores).start();
        for (text, expected) in scores[name]["p_female"].as_object().unwrap() {
            let (label, probability) = classifying.classify(text, std::iter::empty());
            let female = if label == 0 { probability } else { 1.0 - probability };
            assert!((female - expected.as_f64().unwrap()).abs() < 1e-9, "{name} {text}: {female}");
        }
    }
}

/// The matches of `\w+|[^\w\s]+`.
fn words(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let pieces = text.split_whitespace().flat_map(|piece| {
        piece
            .as_bytes()
            .chunk_by(|a, b| is_word(a) == is_word(b))
            .map(|it| str::from_utf8(it).unwrap())
    });
    pieces.collect()
}

#[test]
fn reviews_are_classified_as_by_nltk() {
    let files = tagloom_testkit::shared_files("data/movie_reviews/movie_reviews.tar.gz", "");
    let (Some(scores), Some(files)) = (reference("scores"), files) else { return };
    let reviews = files.iter().filter(|(path, _)| path.ends_with(".txt"));
    let items: Vec<_> = reviews
        .map(|(path, text)| Item {
            text,
            words: words(text),
            label: path.split('/').nth(1).unwrap(),
        })
        .collect();
    check(&items, &[Words(2000)], "movie_reviews", &scores["classification"]);
}
