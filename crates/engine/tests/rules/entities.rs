//! Word lists, regular expressions and token patterns.

use proptest::prelude::*;
use tagloom_doc::{Layer, Origin, Sentence};
use tagloom_engine::Tagger;
use tagloom_engine::rules::{Kind, MoreWords, Rule, RuleTagger, Show};
use tagloom_rules::WordList;

use crate::Corpus;

fn matches(kind: Kind, text: &str, input: &str) -> Vec<String> {
    let rule = Rule { ignore_case: true, ..Rule::new(kind, "X", text) };
    let rows = Corpus::of(input).rows(&rule, Show::Matches);
    rows.iter().map(|row| row["X: ".len()..].to_owned()).collect()
}

#[test]
fn entries_match_whole_tokens_however_they_are_spaced() {
    let list = "new york\nNew\nMacy's\nthe rapist\nＡＢＣ\n\n  \nCafe\u{301}";
    let text = "NEW  York has Macy’s, a newer therapist, ABC and a CAFÉ.";
    assert_eq!(matches(Kind::Words, list, text), ["NEW  York", "Macy’s", "ABC", "CAFÉ"]);
}

#[test]
fn an_expression_labels_only_whole_tokens() {
    assert_eq!(matches(Kind::Expressions, r"\d{4}", "In 12345 or 1999."), ["1999"]);
    assert_eq!(matches(Kind::Expressions, "# note\n#\\w+\nx*", "See #oslo now."), ["#oslo"]);
    assert_eq!(matches(Kind::Expressions, r"\s*b \w+ ", "A b c d."), ["b c"]);
}

#[test]
fn an_expression_that_would_never_finish_is_an_error() {
    let corpus = Corpus::of(&format!("See {} now.", "a".repeat(60)));
    let rule = Rule::new(Kind::Expressions, "X", "(a|aa|(?=a)a)+(?=b)");
    assert_eq!(corpus.problems(&rule), [format!("!{}", rule.text)]);
    assert_eq!(corpus.problems(&Rule::new(Kind::Expressions, "X", "ok\n(a\n[b")), ["!(a", "![b"]);
}

#[test]
fn a_token_pattern_can_ask_for_a_word_and_its_tag() {
    let text = "They/PRP bank/VBP at/IN the/DT Bank/NN";
    assert_eq!(matches(Kind::Tokens, r#"<DT>? "bank"/<N.*>$"#, text), ["the Bank"]);
    assert_eq!(matches(Kind::Tokens, "^<PRP> {<.*>}\n\"bank\" \"at\"", text), ["bank at"]);
}

#[test]
fn applying_replaces_only_the_entities_that_a_match_overlaps() {
    let Corpus { documents, mut labels } =
        Corpus::of("Ines B-PERSON\nsold O\nGrey B-ORG\nPetrel O\n");
    let (text, sentence) = (documents[0].1.text(), &documents[0].1.sentences()[0]);
    let mut apply = |rule: Rule| {
        let mut sentence = Sentence::clone(sentence);
        let mut tagger =
            RuleTagger::new(&rule, &MoreWords("Grey Petrel".into()), &mut labels).unwrap();
        tagger.tag(text, &mut sentence, &Layer::ALL);
        let spans = sentence.token_spans(Layer::Entity);
        spans
            .map(|it| (it.tokens, labels.name(it.span.label).to_owned(), it.span.origin))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        apply(Rule::new(Kind::Words, "cargo ship", "")),
        [(0..1, "PERSON".into(), Origin::Import), (2..4, "cargo_ship".into(), Origin::Rule)]
    );
    assert_eq!(
        apply(Rule::new(Kind::Untyped, "NE", "")),
        [(0..1, "NE".into(), Origin::Rule), (2..3, "NE".into(), Origin::Rule)]
    );
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(500))]

    #[test]
    fn a_word_list_finds_what_trying_every_entry_does(
        entries in prop::collection::vec(prop::collection::vec("[ab]{1,2}", 1..4), 0..8),
        words in prop::collection::vec("[ab]{1,2}", 1..12),
    ) {
        let (mut wanted, mut start) = (Vec::new(), 0);
        while start < words.len() {
            let length = entries.iter().filter(|it| words[start..].starts_with(it)).map(Vec::len).max();
            wanted.extend(length.map(|length| start..start + length));
            start += length.unwrap_or(1);
        }
        let (text, entries) = (words.join(" "), entries.iter().map(|it| it.join(" ")).collect::<Vec<_>>());
        let sentence = Sentence::new(tagloom_text::segment(&text).flatten());
        let mut list = WordList::new(entries.iter().map(String::as_str), false);
        prop_assert_eq!(list.find(&text, &sentence), wanted);
    }
}
