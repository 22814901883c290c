//! Span scores against seqeval's.

use serde_json::Value;
use tagloom_doc::iob::{self, Tag};
use tagloom_engine::trained::Scores;

fn spans(tags: &Value) -> Vec<(std::ops::Range<usize>, &str)> {
    let tags = tags.as_array().unwrap().iter().map(|tag| Tag::parse(tag.as_str().unwrap()));
    iob::decode(tags.map(Option::unwrap))
}

#[test]
fn scores_equal_seqevals() {
    let Some(cases) = tagloom_testkit::shared_text("reference/seqeval.jsonl.gz") else { return };
    let mut compared = 0;
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let Some(report) = case["default"]["report"].as_object() else { continue };
        let [gold, predicted] = ["gold", "predicted"].map(|key| case[key].as_array().unwrap());
        // seqeval also makes spans of strings such as `B` and `NN`, which to us are not tags.
        if case["gold"][0][0].as_str().is_some_and(|tag| Tag::parse(tag).is_none()) {
            continue;
        }
        let mut scores = Scores::default();
        gold.iter()
            .zip(predicted)
            .for_each(|(gold, predicted)| scores.add(spans(gold), spans(predicted)));
        for (label, counts) in
            scores.by_label.clone().into_iter().chain([("micro avg", scores.total())])
        {
            for (key, found) in [
                ("precision", counts.precision()),
                ("recall", counts.recall()),
                ("f1-score", counts.f1()),
            ] {
                let expected = report[label][key].as_f64().unwrap();
                assert!((found - expected).abs() < 1e-9, "{label} {key} is {found} in {line}");
            }
        }
        compared += 1;
    }
    assert!(compared >= 25);
}
