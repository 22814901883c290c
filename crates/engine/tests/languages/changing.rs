//! Correcting a document's language.

use tagloom_doc::{Document, Layer, Overlap, Sentence, Status, built_in};
use tagloom_engine::relanguage;

use crate::{PIPELINES, analysed};

fn changed(document: &Document, from: &str, to: &str) -> Vec<Sentence> {
    let [before, after] = [from, to].map(|language| PIPELINES.segmenter(language));
    let mut tagger = PIPELINES.tagger(Some(to));
    let parts = relanguage(document, [&before, &after], tagger.as_deref_mut(), |_| {});
    let mut sentences: Vec<_> = document.sentences().iter().map(|it| Sentence::clone(it)).collect();
    for (replaced, new) in parts.into_iter().rev() {
        sentences.splice(replaced, new);
    }
    sentences
}

#[test]
fn untouched_sentences_are_redone_and_a_persons_work_stays() {
    let text = "京都に行った。京都に行った。京都に行った。";
    let mut sentences: Vec<_> = tagloom_text::segment(text).map(Sentence::new).collect();
    let org = built_in::id(Layer::Entity, "ORG").unwrap();
    sentences[1].label(Layer::Entity, 0..2, org, Overlap::Correct);
    sentences[2].merge_tokens(0..3);

    let sentences = changed(&Document::new(text, sentences), "en", "ja");
    let words: Vec<_> =
        sentences.iter().map(|it| it.words(text).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(words, ["京都 に 行っ た 。", "京 都 に 行 っ た 。", "京都に 行 っ た 。"]);
    assert_eq!(sentences[1].spans(Layer::Entity)[0].label, org);
    assert!(sentences.iter().all(|it| it.status[Layer::Pos] == Status::Suggested));
}

#[test]
fn a_language_with_no_models_loses_the_old_ones_suggestions() {
    let (_, document, _) = analysed("a.txt", "Maria Lopez moved to Chicago.");
    assert_eq!(changed(&document, "en", "es")[0].labels().count(), 0);

    let (_, document, _) = analysed("a.conll", "Maria B-PER\nmoved O\n");
    assert_eq!(changed(&document, "en", "es")[0].labels().count(), 1);
}
