//! Taggers on the Brown Corpus's news.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tagloom_learn::TagSet;
use tagloom_learn::classic::Feature::{Endings, PreviousTag, PreviousWord, Suffix};
use tagloom_learn::classic::Learner;

use super::*;

const TRAINING: usize = 4160;
const BAYES: [Feature; 4] = [Suffix(1), Suffix(2), Suffix(3), PreviousWord];

static NEWS: LazyLock<Option<Vec<Tagged>>> = LazyLock::new(|| {
    let files = tagloom_testkit::shared_files("data/brown/brown.tar.gz", "brown/ca")?;
    let token = |item: &str| {
        let (word, tag) = item.rsplit_once('/').unwrap();
        (word.to_owned(), tag.to_uppercase())
    };
    let files = files.iter().filter(|(path, _)| path.ends_with(|last: char| last.is_ascii_digit()));
    let lines = files.flat_map(|(_, text)| text.lines()).filter(|line| !line.trim().is_empty());
    Some(lines.map(|line| line.split_whitespace().map(token).collect()).collect())
});

fn news() -> Option<(&'static [Tagged], Value)> {
    let scores = reference("scores")?["brown_news"].take();
    Some((NEWS.as_ref()?, scores))
}

fn stages(name: &str) -> Vec<Stage> {
    let named = |name| Stage::ALL.into_iter().find(|it| format!("{it:?}").to_lowercase() == name);
    name.split('>').filter_map(named).collect()
}

fn assert_within_half_a_point(found: usize, expected: &Value) {
    let [correct, total] = ["correct", "total"].map(|key| expected[key].as_f64().unwrap());
    assert!(found as f64 >= correct - total / 200.0, "{found} against {correct} of {total}");
}

/// The test tokens come first, and the cut falls inside a sentence.
fn first_tenth(sentences: &[Tagged]) -> [Vec<Tagged>; 2] {
    let tokens: Tagged = sentences.concat();
    let (test, training) = tokens.split_at(tokens.len() / 10);
    [vec![test.to_vec()], vec![training.to_vec()]]
}

#[test]
fn chains_equal_nltks() {
    let Some((sentences, scores)) = news() else { return };
    let mut compared = 0;
    for (name, expected) in scores.as_object().unwrap() {
        let chained = name.split('_').next().unwrap();
        if stages(chained).is_empty() || name.starts_with("brill") {
            continue;
        }
        let whole = name.ends_with("all_news").then_some((sentences, sentences));
        let (training, test) = whole.unwrap_or(sentences.split_at(TRAINING));
        let model = train(training, &Method::Chain(chain(&stages(chained))));
        assert_eq!(correct(&model, test), expected["correct"], "{name}");
        if let (Insight::Stages(sizes), Some(size)) =
            (model.insight(0, 0), expected.get("table_size"))
        {
            assert_eq!(sizes[0].1, *size, "{name}");
        }
        compared += 1;
    }
    assert_eq!(compared, 15);
}

#[test]
fn brill_learns_nltks_rules() {
    let Some((sentences, scores)) = news() else { return };
    for name in ["brill>trigram>bigram>unigram>default", "brill>bigram>unigram>default"] {
        let method = Method::Brill { start: chain(&stages(name)), max_rules: 200 };
        let model = train(&sentences[..TRAINING], &method);
        assert_within_half_a_point(correct(&model, &sentences[TRAINING..]), &scores[name]);
        let Insight::Rules(rules) = model.insight(0, 0) else { panic!("Brill lists rules") };
        for (rule, expected) in rules.iter().zip(scores[name]["first_rules"].as_array().unwrap()) {
            assert_eq!(serde_json::json!([rule.text, rule.fixed - rule.broken]), *expected);
        }
    }
}

#[test]
fn the_perceptron_is_as_accurate_as_nltks() {
    let Some((sentences, scores)) = news() else { return };
    let model = train(&sentences[..TRAINING], &Method::Greedy { epochs: 5, seed: 0 });
    let found = correct(&model, &sentences[TRAINING..]);
    assert_within_half_a_point(found, &scores["averaged_perceptron_5"]);
}

#[test]
fn naive_bayes_and_the_consecutive_tagger_equal_nltks() {
    let Some((sentences, scores)) = news() else { return };
    let bayes = |features| Method::PerToken { learner: Learner::NaiveBayes, features };
    let model = train(&sentences[..TRAINING], &bayes(BAYES.to_vec()));
    assert_eq!(
        correct(&model, &sentences[TRAINING..]),
        scores["naive_bayes_suffix_prev"]["correct"]
    );
    assert_informative(model.insight(10, 0), "naive_bayes_suffix_prev");

    let consecutive = bayes([&BAYES[..], &[PreviousTag]].concat());
    let (tenth, rest) = sentences.split_at(462);
    for (name, (training, test)) in [
        ("consecutive", sentences.split_at(TRAINING)),
        ("consecutive_test_first_tenth", (rest, tenth)),
    ] {
        assert_eq!(
            correct(&train(training, &consecutive), test),
            scores[name]["correct"],
            "{name}"
        );
    }
}

#[test]
fn the_decision_tree_is_as_accurate_as_nltks() {
    let Some((sentences, scores)) = news() else { return };
    let [test, training] = first_tenth(sentences);
    let learner = Learner::DecisionTree { max_depth: 100 };
    let model = train(&training, &Method::PerToken { learner, features: vec![Endings(100)] });
    assert_within_half_a_point(correct(&model, &test), &scores["decision_tree_test_first_tenth"]);

    let Insight::Tree(mut node) = model.insight(0, 3) else { panic!("a tree is drawn") };
    for ending in ["the", ",", "s"] {
        node = node.children.swap_remove(0);
        assert_eq!(node.answer.as_ref().map(|it| (&*it.value, it.holds)), Some((ending, false)));
    }
    assert_eq!((node.children.len(), node.hidden), (0, 2));
}

#[test]
fn universal_tags_are_those_of_the_published_maps() {
    let archive = "data/universal_tagset/universal_tagset.tar.gz";
    let Some(maps) = tagloom_testkit::shared_files(archive, "universal_tagset/en-") else { return };
    // Slips of the treebank's annotators, which are in no tag set.
    let slips = ["CD|RB", "JJRJR", "NP", "VP"];
    for (set, name) in [(TagSet::Penn, "ptb"), (TagSet::Brown, "brown")] {
        let rows = maps[&format!("universal_tagset/en-{name}.map")].lines();
        for (tag, expected) in rows.filter_map(|row| row.split_once('\t')) {
            if set == TagSet::Brown || !slips.contains(&tag) {
                assert_eq!(set.universal(&tag.to_lowercase()), expected.trim(), "{tag}");
            }
        }
    }

    let Some((sentences, scores)) = news() else { return };
    let tags = sentences.iter().flatten().map(|(_, tag)| (&**tag, 1));
    assert_eq!(TagSet::guess(tags.clone().take(500)), Some(TagSet::Brown));
    let mut counts = BTreeMap::new();
    tags.for_each(|(tag, _)| *counts.entry(tag).or_insert(0) += 1);
    for row in scores["universal_tag_counts_all_news"]["counts"].as_array().unwrap() {
        let own = counts.iter().filter(|(tag, _)| TagSet::Brown.universal(tag) == row[0]);
        assert_eq!(own.map(|(_, count)| count).sum::<usize>(), row[1]);
    }
}
