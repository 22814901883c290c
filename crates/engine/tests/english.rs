//! The shipped English pack, on sentences written for these tests.

use std::sync::LazyLock;

use proptest::prelude::*;
use tagloom_doc::{Labels, Layer, Sentence, Status};
use tagloom_engine::english::{Pack, PackError};
use tagloom_engine::{English, Tagger};

const PACK: &[u8] = include_bytes!("../../../assets/models/english.pack");
static ENGLISH: LazyLock<English> = LazyLock::new(|| English::from_pack(PACK).unwrap());

fn tagged(text: &str, layers: &[Layer]) -> Sentence {
    let mut sentence = Sentence::new(tagloom_text::segment(text).flatten());
    ENGLISH.tagger().tag(text, &mut sentence, layers);
    sentence
}

fn pos(text: &str) -> String {
    let (sentence, labels) = (tagged(text, &[Layer::Pos]), Labels::built_in());
    sentence
        .tokens()
        .iter()
        .map(|token| labels.name(token.pos.unwrap().label))
        .collect::<Vec<_>>()
        .join(" ")
}

fn spans(text: &str, layer: Layer) -> String {
    let (sentence, labels) = (tagged(text, &[layer]), Labels::built_in());
    let spans = sentence
        .spans(layer)
        .iter()
        .map(|span| format!("[{} {}]", labels.name(span.label), &text[span.range]));
    spans.collect::<Vec<_>>().join(" ")
}

#[test]
fn parts_of_speech_follow_the_web_treebank() {
    assert_eq!(pos("She wants to sail to the well-known islands."), "PRP VBZ TO VB IN DT JJ NNS .");
}

#[test]
fn curly_and_straight_quotes_read_alike() {
    let expected = "`` PRP VBP RB VB NNP POS NN , '' PRP VBD .";
    assert_eq!(pos("“I don’t have Mia’s map,” he said."), expected);
    assert_eq!(pos("\"I don't have Mia's map,\" he said."), expected);
}

#[test]
fn bullets_and_emoji_are_other_punctuation() {
    assert_eq!(pos("• We won 🎉"), "NFP PRP VBD NFP");
}

#[test]
fn chunks() {
    assert_eq!(
        spans("The old ferry has carried our neighbours across the bay.", Layer::Chunk),
        "[NP The old ferry] [VP has carried] [NP our neighbours] [PP across] [NP the bay]"
    );
}

#[test]
fn names_numbers_and_dates() {
    assert_eq!(
        spans(
            "Maria Lindqvist joined Eskmere Shipping Company in Norway on 4 May 2019.",
            Layer::Entity
        ),
        "[PERSON Maria Lindqvist] [ORG Eskmere Shipping Company] [GPE Norway] [DATE 4 May 2019]"
    );
    assert_eq!(
        spans("The French firm paid $40 million, a rise of 12%.", Layer::Entity),
        "[NORP French] [MONEY $40 million] [PERCENT 12%]"
    );
}

#[test]
fn headlines_and_lower_case() {
    assert_eq!(spans("Heavy Rain Closes Schools in Portugal", Layer::Entity), "[GPE Portugal]");
    assert_eq!(
        spans("we flew to chicago with sarah", Layer::Entity),
        "[GPE chicago] [PERSON sarah]"
    );
}

#[test]
fn only_the_layers_asked_for_are_filled() {
    for layer in [Layer::Pos, Layer::Chunk, Layer::Entity] {
        let sentence = tagged("Mia left Oslo.", &[layer]);
        assert!(
            Layer::ALL
                .iter()
                .all(|&other| (sentence.status[other] == Status::Suggested) == (other == layer))
        );
    }
}

#[test]
fn the_pack_is_small_and_can_be_shared() {
    fn is_shareable(_: &(impl Send + Sync)) {}
    is_shareable(&*ENGLISH);
    assert!(PACK.len() <= 6_000_000);
}

#[test]
fn a_bad_pack_is_refused() {
    let changed = |at: usize| {
        let mut bytes = PACK.to_vec();
        bytes[at] ^= 2;
        English::from_pack(&bytes)
    };
    assert!(matches!(English::from_pack(b"<!doctype html>"), Err(PackError::WrongFile)));
    assert!(matches!(changed(8), Err(PackError::Version(3))));
    assert!(matches!(changed(PACK.len() / 2), Err(PackError::Damaged)));
    assert!(matches!(English::from_pack(&PACK[..1000]), Err(PackError::Damaged)));

    let mut buffer = Vec::new();
    let pack = Pack::read(PACK, &mut buffer).unwrap();
    assert!(matches!(
        English::new(Pack { entities: pack.chunks, ..pack }),
        Err(PackError::Damaged)
    ));
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(100))]

    #[test]
    fn any_text_is_tagged_soundly_whatever_came_before(text in "[A-Za-z]\\PC{0,60}", earlier in "[a-z ]{0,40}x") {
        let mut tagger = ENGLISH.tagger();
        tagger.suggest(&earlier, &mut Sentence::new(tagloom_text::segment(&earlier).flatten()));
        let mut sentence = Sentence::new(tagloom_text::segment(&text).flatten());
        tagger.suggest(&text, &mut sentence);
        prop_assert!(sentence.is_sound(&text, &Labels::built_in()));
        prop_assert_eq!(sentence, tagged(&text, &Layer::ALL));
    }
}
