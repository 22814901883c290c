//! Chunk grammars. tests/consumers also compares them with NLTK itself, on random grammars.

use proptest::prelude::*;
use serde_json::{Value, json};
use tagloom_engine::rules::{Kind, Rule, Show, View};
use tagloom_rules::{Chunker, Grammar};

use crate::Corpus;

fn chunker(text: &str, loops: u32) -> Option<Chunker> {
    let mut problems = Vec::new();
    let grammar = Grammar::read(text, &mut problems);
    problems.iter().all(|problem| !problem.is_error).then(|| Chunker::new(grammar, loops))
}

/// Each phrase under a reference tree's root, as `[label, first, end]`, before those inside it.
fn phrases(tree: &Value, next: &mut usize, all: &mut Vec<Value>) {
    for child in tree["children"].as_array().unwrap() {
        if child.is_array() {
            *next += 1;
        } else {
            let (place, first) = (all.len(), *next);
            phrases(child, next, all);
            all.insert(place, json!([child["label"], first, next]));
        }
    }
}

#[test]
fn the_reference_grammars_give_nltks_trees() {
    let Some(text) = tagloom_testkit::shared_text("reference/regexp_parser.jsonl.gz") else {
        return;
    };
    let mut compared = 0;
    for entry in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (grammar, is_quirk) = (entry["grammar"].as_str().unwrap(), entry["quirk"].is_string());
        let Some(mut chunker) = chunker(grammar, entry["loop"].as_u64().unwrap() as u32) else {
            assert!(is_quirk || !entry["error"].is_null(), "{grammar:?} is refused");
            continue;
        };
        if is_quirk && (grammar.contains("# todo:") || !entry["error"].is_null()) {
            continue;
        }
        let labels: Vec<_> = chunker.grammar().labels().map(str::to_owned).collect();
        let cases = entry["cases"].as_array().unwrap_or_else(|| panic!("{grammar:?} is accepted"));
        for case in cases.iter().filter(|case| !is_quirk || case["error"].is_null()) {
            let mut wanted = Vec::new();
            if case["not_a_tree"].is_null() {
                phrases(&case["tree"], &mut 0, &mut wanted);
            }
            let tags = case["tagged"].as_array().unwrap().iter().map(|it| it[1].as_str().unwrap());
            let found = chunker.chunk(tags).iter();
            let found: Vec<_> =
                found.map(|it| json!([labels[it.stage], it.tokens.start, it.tokens.end])).collect();
            assert_eq!(found, wanted, "{grammar:?} on {}", case["tagged"]);
            compared += 1;
        }
    }
    assert!(compared > 1100, "{compared}");
}

fn grammar(text: &str) -> Rule {
    Rule::new(Kind::Grammar, "", text)
}

#[test]
fn a_colon_in_a_comment_or_a_tag_starts_no_stage() {
    let rule = grammar("NP:\r\n{<NN>} # note: this\r\n# todo: {<DT>}\r\n{<:>}");
    let trees = Corpus::of("a/DT b/NN ;/: c/VB").rows(&rule, Show::Trees);
    assert_eq!(trees, ["(S a/DT (NP b/NN) (NP ;/:) c/VB)"]);
}

#[test]
fn problems_are_at_their_place() {
    let corpus = Corpus::of("my/PRP$ old/JJ dog/NN");
    for (text, wanted) in [
        ("NP: {<PRP$><NN>}", &["<PRP$>"][..]),
        ("NP: {<nn>|<JJ>}\nX: {<NP>}", &["<nn>"]),
        ("NP: {<JJ><NN}\n {(<NN>}\n {<NN>{3,1}}", &["!<NN", "!(", "!{3,1}"]),
        ("名詞句: ｛<NN>｝", &["!｛"]),
        ("{<NN>}", &["!{<NN>}"]),
        ("NP: <JJ><NN> # no braces", &["!<JJ><NN>"]),
        ("NP: {(<NN>{999}){999}}", &["!{(<NN>{999}){999}}"]),
    ] {
        assert_eq!(corpus.problems(&grammar(text)), wanted, "{text}");
    }
}

#[test]
fn nested_repeats_take_no_exponential_time() {
    let pattern = format!("X: {{{}<NN>{}<VB>}}", "(".repeat(20), ")+".repeat(20));
    let mut chunker = chunker(&pattern, 1).unwrap();
    assert_eq!(chunker.chunk(["NN"; 10_000]), []);
    assert_eq!(chunker.chunk(["NN", "NN", "VB"])[0].tokens, 0..3);
}

const CHUNKED: &str = "the DT B-NP\ndog NN I-NP\nsaw VBD B-VP\nit PRP B-NP\n\ncats NNS B-NP\n";

#[test]
fn only_the_grammars_own_labels_are_scored() {
    let (corpus, rule) = (Corpus::of(CHUNKED), grammar("N: {<NN.*>}\nNP: {<N>}"));
    let trial = corpus.trial(&rule, Show::Trees);
    let total = trial.total();
    assert_eq!((trial.checked, total.correct, total.predicted, total.gold), (2, 1, 2, 3));
    assert_eq!(trial.sketches[0].wrong, [1]);
    assert_eq!(corpus.rows(&rule, Show::Wrong), ["NP: dog"]);
    assert_eq!(corpus.rows(&rule, Show::Missed), ["NP: the dog", "NP: it"]);
}

#[test]
fn a_step_shows_the_trees_so_far_and_what_it_made() {
    let (corpus, rule) = (Corpus::of(CHUNKED), grammar("NP: {<PRP>}\n{<DT><NN>}\n}<DT>{"));
    let after = |step| {
        let sketch = corpus
            .view(&rule, View { show: Show::Trees, page: 0, step: Some(step) })
            .sketches
            .remove(0);
        (sketch.outline.bracketed(), sketch.new)
    };
    assert_eq!(after(0), ("(S the/DT dog/NN saw/VBD it/PRP)".into(), vec![]));
    assert_eq!(after(2), ("(S (NP the/DT dog/NN) saw/VBD (NP it/PRP))".into(), vec![1]));
    assert_eq!(after(3), ("(S the/DT (NP dog/NN) saw/VBD (NP it/PRP))".into(), vec![1]));
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(2000))]

    #[test]
    fn any_text_gives_located_problems_or_phrases_that_nest(
        text in r#"(X: |\n|<A>|<B>|<X>|<.\*>|[{}]{1,2}|\{<A>\+\}|[()|*+?^$<>#:\\\[猫]|\(\?[=!]|\{1,2\}){0,14}"#,
        tags in prop::collection::vec("[AB]", 0..9),
    ) {
        let (text, mut problems) = (format!("X: {{<A><.*>}}\n{text}"), Vec::new());
        let mut chunker = Chunker::new(Grammar::read(&text, &mut problems), 2);
        prop_assert!(problems.iter().all(|problem| text.get(problem.at.clone()).is_some()));
        let phrases = chunker.chunk(tags.iter().map(String::as_str));
        for (index, outer) in phrases.iter().map(|it| &it.tokens).enumerate() {
            prop_assert!(!outer.is_empty() && outer.end <= tags.len());
            let mut later = phrases[index + 1..].iter().map(|it| &it.tokens);
            prop_assert!(later.all(|it| outer.start <= it.start && (it.end <= outer.end || outer.end <= it.start)));
        }
    }
}
