//! What each of a person's actions does to a row of IOB tags.

use tagloom_doc::iob::{self, Scheme, Tag};
use tagloom_doc::{
    Document, LabelId, Labels, Layer, Origin, Overlap, Sentence, Status, built_in, text_range,
};

const TEXT: &str = "aa bb cc dd";

fn id(layer: Layer, name: &str) -> LabelId {
    built_in::id(layer, name).unwrap()
}

fn tag(layer: Layer, text: &str) -> Tag<LabelId> {
    Tag::parse(text).unwrap().map(|name| id(layer, name))
}

/// Does something to a sentence whose suggestions are `before`, and compares its rows, which `|` parts.
#[track_caller]
fn check(layer: Layer, before: &str, action: impl FnOnce(&mut Sentence), after: &str) {
    let mut sentence = Sentence::new((0..4).map(|word| text_range(word * 3..word * 3 + 2)));
    sentence.set_spans(
        layer,
        iob::decode(before.split(' ').map(|text| tag(layer, text))),
        Origin::Model,
    );
    let mut sentence = Sentence::clone(&Document::new(TEXT, vec![sentence]).sentences()[0]);
    action(&mut sentence);
    let labels = Labels::built_in();
    let rows: Vec<_> = sentence
        .tiers(layer)
        .iter()
        .map(|tier| {
            let tags = sentence
                .tags(tier, Scheme::Iob2)
                .into_iter()
                .map(|tag| tag.map(|id| labels.name(id)).to_string());
            tags.collect::<Vec<_>>().join(" ")
        })
        .collect();
    assert_eq!(rows.join(" | "), after);
}

#[test]
fn a_new_entity_replaces_the_suggestions_that_it_touches() {
    let label = |sentence: &mut Sentence| {
        sentence.label(Layer::Entity, 1..3, id(Layer::Entity, "GPE"), Overlap::Correct)
    };
    check(Layer::Entity, "B-ORG I-ORG I-ORG B-DATE", label, "O B-GPE I-GPE B-DATE");
    check(Layer::Entity, "O B-ORG B-DATE I-DATE", label, "O B-GPE I-GPE O");
}

#[test]
fn a_new_entity_nests_in_confirmed_work_or_on_request() {
    let gpe = id(Layer::Entity, "GPE");
    let nested = "B-ORG I-ORG I-ORG O | O O B-GPE O";
    check(
        Layer::Entity,
        "B-ORG I-ORG I-ORG O",
        |sentence| sentence.label(Layer::Entity, 2..3, gpe, Overlap::Nest),
        nested,
    );
    let confirm_then_label = |sentence: &mut Sentence| {
        sentence.status[Layer::Entity] = Status::Confirmed(Labels::built_in().confirmation());
        sentence.label(Layer::Entity, 2..3, gpe, Overlap::Correct);
    };
    check(Layer::Entity, "B-ORG I-ORG I-ORG O", confirm_then_label, nested);
}

#[test]
fn a_new_chunk_cuts_its_room_out_of_others() {
    let label = |sentence: &mut Sentence| {
        sentence.label(Layer::Chunk, 1..2, id(Layer::Chunk, "VP"), Overlap::Nest)
    };
    check(Layer::Chunk, "B-NP I-NP I-NP I-NP", label, "B-NP B-VP B-NP I-NP");
}

#[test]
fn clearing_a_token_leaves_the_rest_of_its_span() {
    check(
        Layer::Entity,
        "B-ORG I-ORG I-ORG O",
        |sentence| sentence.clear(Layer::Entity, 0..1),
        "O B-ORG I-ORG O",
    );
    check(
        Layer::Entity,
        "B-ORG I-ORG I-ORG O",
        |sentence| sentence.clear(Layer::Entity, 1..2),
        "B-ORG O B-ORG O",
    );
}

#[test]
fn a_typed_tag_leaves_the_row_well_formed() {
    for (before, token, typed, after) in [
        ("O O O O", 1, "I-ORG", "O B-ORG O O"),
        ("B-ORG O O O", 1, "I-ORG", "B-ORG I-ORG O O"),
        ("B-ORG B-GPE I-GPE O", 1, "I-ORG", "B-ORG I-ORG I-ORG O"),
        ("B-ORG I-ORG I-ORG O", 0, "B-GPE", "B-GPE I-GPE I-GPE O"),
        ("B-ORG I-ORG I-ORG O", 1, "B-ORG", "B-ORG B-ORG I-ORG O"),
        ("B-ORG I-ORG I-ORG O", 1, "E-ORG", "B-ORG I-ORG B-ORG O"),
        ("B-ORG I-ORG I-ORG O", 1, "U-GPE", "B-ORG B-GPE B-ORG O"),
        ("B-ORG I-ORG I-ORG O", 0, "O", "O B-ORG I-ORG O"),
    ] {
        let set = |sentence: &mut Sentence| {
            sentence.set_tag(Layer::Entity, 0, token, tag(Layer::Entity, typed))
        };
        check(Layer::Entity, before, set, after);
    }
}

#[test]
fn spans_follow_split_and_merged_tokens() {
    check(
        Layer::Entity,
        "O B-ORG O O",
        |sentence| sentence.split_token(TEXT, 4.into()),
        "O B-ORG I-ORG O O",
    );
    check(Layer::Entity, "O B-ORG O O", |sentence| sentence.merge_tokens(1..3), "O B-ORG O");
    check(
        Layer::Chunk,
        "B-NP I-NP B-VP I-VP",
        |sentence| sentence.merge_tokens(1..3),
        "B-NP I-NP B-VP",
    );
}

#[test]
fn editing_a_phrase_tree_keeps_the_phrases_inside_and_around() {
    let [np, pp, vp] = ["NP", "PP", "VP"].map(|name| id(Layer::Chunk, name));
    let mut sentence = Sentence::new((0..6).map(|at| tagloom_doc::text_range(at..at + 1)));
    sentence.set_spans(
        Layer::Chunk,
        [(0..5, np), (0..2, np), (2..5, pp), (3..5, np)],
        Origin::Import,
    );
    let phrases = |sentence: &Sentence| {
        sentence.token_spans(Layer::Chunk).map(|it| (it.tokens, it.span.label)).collect::<Vec<_>>()
    };
    sentence.label(Layer::Chunk, 2..5, vp, Overlap::Correct);
    sentence.label(Layer::Chunk, 4..5, pp, Overlap::Correct);
    assert_eq!(phrases(&sentence), [(0..5, np), (0..2, np), (2..5, vp), (3..5, np), (4..5, pp)]);
    sentence.label(Layer::Chunk, 1..3, pp, Overlap::Correct);
    assert_eq!(
        phrases(&sentence),
        [(0..5, np), (0..1, np), (1..3, pp), (3..5, np), (3..5, vp), (4..5, pp)]
    );
}
