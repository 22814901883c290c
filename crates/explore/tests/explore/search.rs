use tagloom_doc::{Details, Document, Labels, Sentence};
use tagloom_explore::{Filter, Form, Order, Pattern, Question, Refusal, Search, Tag};

use crate::{Corpus, everything};

fn phrase(typed: &str) -> Pattern {
    Pattern::Phrase(typed.into())
}

#[test]
fn a_phrase_is_found_however_it_was_cut_into_tokens() {
    let text = "We don’t sail to New\tYork. It is an other, or another.";
    let document = Document::new(text, tagloom_text::segment(text).map(Sentence::new).collect());
    let mut corpus =
        Corpus::of_documents(vec![(Details::default(), document)], &Labels::built_in());
    let usual = Filter::default();
    assert_eq!(corpus.hits(&usual, phrase("DON'T sail")), ["We [don’t sail] to New\tYork."]);
    assert_eq!(corpus.hits(&usual, phrase(" new  york ")), ["We don’t sail to [New\tYork]."]);
    assert_eq!(corpus.hits(&usual, phrase("another")), ["It is an other, or [another]."]);
    assert_eq!(corpus.hits(&usual, phrase("an other,")), ["It is [an other,] or another."]);
    for absent in ["york. it", "ail", ""] {
        assert!(corpus.hits(&usual, phrase(absent)).is_empty(), "{absent}");
    }
    assert!(corpus.hits(&Filter { match_case: true, ..usual }, phrase("york")).is_empty());
    let mut corpus = Corpus::of(&[("一", "ja", "東京 都 に 住む")]);
    assert_eq!(corpus.hits(&everything(), phrase("東京都")), ["[東京 都] に 住む"]);
}

#[test]
fn a_phrase_is_found_in_every_form_that_the_filter_joins() {
    let mut corpus = Corpus::new("ships/NNS\nship/VB\nshipping/VBG");
    let stems = Filter { form: Form::Stem, ..everything() };
    assert_eq!(corpus.hits(&stems, phrase("ships")), ["[ships]", "[ship]", "[shipping]"]);
    let verbs = Filter { tag: Some(Tag::Universal("VERB".into())), ..stems };
    assert_eq!(corpus.hits(&verbs, phrase("ships")), ["[ship]", "[shipping]"]);
}

#[test]
fn a_regular_expression_takes_whole_tokens() {
    let mut corpus = Corpus::new("Paid 4 million für Überseeing\nsinging 12 billion");
    let mut hits = |typed: &str| {
        corpus.sorted_hits(&everything(), Pattern::Regex(typed.into()).into(), Order::Text)
    };
    assert_eq!(
        hits(r" \d+ (m|b)illion ?").unwrap(),
        ["Paid [4 million] für Überseeing", "singing [12 billion]"]
    );
    assert_eq!(hits("ing").unwrap(), ["Paid 4 million für [Überseeing]", "[singing] 12 billion"]);
    assert_eq!(hits(r"^paid|\bü").unwrap().len(), 2);
    assert!(hits(r"\bberseeing|\bür").unwrap().is_empty());
    assert!(hits(r"x*|\s").unwrap().is_empty());
    assert!(matches!(hits("(a"), Err(Refusal::BadRegex(_))));
    assert_eq!(hits(r"((\w{99}){99}){99}"), Err(Refusal::TooLong));
}

#[test]
fn tags_and_labels_are_found_by_name() {
    let mut corpus =
        Corpus::new("old/JJ ships/NNS left/VBD New/NNP/GPE York/NNP/GPE\n港/名詞-一般");
    let mut hits = |typed: &str| {
        corpus.sorted_hits(&everything(), Pattern::Tags(typed.into()).into(), Order::Text)
    };
    assert_eq!(hits("jj NN*").unwrap(), ["[old ships] left New York"]);
    assert_eq!(hits("NOUN VERB *").unwrap(), ["old [ships left New] York"]);
    assert_eq!(hits("gpe").unwrap(), ["old ships left [New York]"]);
    assert_eq!(hits("名詞").unwrap(), ["[港]"]);
    assert_eq!(hits("JJ SHIP"), Err(Refusal::UnknownTag("SHIP".into())));
}

#[test]
fn hits_sort_by_either_context() {
    let mut corpus = Corpus::new("a c x a\nz B x c\ny b x b");
    let mut sorted = |order| corpus.sorted_hits(&everything(), phrase("x").into(), order).unwrap();
    assert_eq!(sorted(Order::Left), ["y b [x] b", "z B [x] c", "a c [x] a"]);
    assert_eq!(sorted(Order::Right), ["a c [x] a", "y b [x] b", "z B [x] c"]);
}

#[test]
fn dispersion_runs_through_the_documents() {
    let mut corpus = Corpus::of(&[("one", "en", "x y"), ("two", "en", "y y x")]);
    let rows =
        corpus.listing(&everything(), Question::Dispersion { phrases: vec!["x".into()] }).rows;
    assert_eq!(rows[0].values, [1.0, 0.0, 0.0, 0.0, 1.0]);
    let last = Search { pattern: phrase("x"), stretch: Some(4) };
    assert_eq!(corpus.sorted_hits(&everything(), last, Order::Text).unwrap(), ["y y [x]"]);
}
