//! `tagloom replay`.

use serde_json::{Value, json};

use crate::run;

const GOLD: &str = "She O\ntook O\naspirin B-DRUG\n. O\n\nHe O\nsells O\naspirin B-DRUG\n. O\n\n";

#[test]
fn the_first_mention_costs_two_actions_and_the_next_none() {
    let ran = run("replay --json --from conll", GOLD);
    let report: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    assert_eq!((&report["actions"], &report["unaided"]), (&json!(2), &json!(4)));
    assert_eq!(report["suggested"], json!([[], [[2, 3, "DRUG"]]]));
    assert_eq!(run("replay --json --from conll", GOLD).out, ran.out);
}

#[test]
fn text_with_no_labels_is_refused() {
    let ran = run("replay --from text", "Nothing is labelled here.");
    assert!(!ran.ok && ran.err.contains("no confirmed entity layer"), "{}", ran.err);
}
