use proptest::prelude::*;
use tagloom_doc::{Labels, Layer, Sentence};
use tagloom_engine::Tagger;
use tagloom_engine::import::{File, Options, import};
use tagloom_engine::live::replay::{self, Order, Replay};
use tagloom_engine::live::{Passage, Tutor};
use tagloom_engine::trained::TrainedModel;

use crate::{PIPELINES, confirmed, harbour_news};

fn passages(lines: &[impl AsRef<str>], labels: &mut Labels) -> Vec<Passage> {
    replay::gold(&confirmed(lines, labels), labels, Layer::Entity)
}

fn taught(lines: &[impl AsRef<str>], labels: &mut Labels) -> Tutor {
    let passages = passages(lines, labels);
    let mut tutor = Tutor::new(Layer::Entity, labels.clone(), &PIPELINES, 0);
    passages.iter().for_each(|passage| tutor.learn(passage));
    tutor
}

fn suggested(tutor: &mut Tutor, line: &str, labels: &Labels) -> Vec<String> {
    let passage = Passage { confirmed: None, ..passages(&[line], &mut labels.clone()).remove(0) };
    let words: Vec<_> = line.split(' ').collect();
    let spans = tutor.suggest(&passage).into_iter();
    spans
        .map(|(tokens, label)| format!("{}/{}", words[tokens].join("_"), labels.name(label)))
        .collect()
}

#[test]
fn one_example_is_remembered_and_the_built_in_types_go_on() {
    let mut labels = Labels::built_in();
    let mut tutor = taught(&["She took aspirin/DRUG for it ."], &mut labels);
    assert_eq!(
        suggested(&mut tutor, "Maria Lopez buys aspirin in Norway .", &labels),
        ["Maria_Lopez/PERSON", "aspirin/DRUG", "Norway/GPE"]
    );
}

#[test]
fn a_few_examples_carry_over_to_a_new_name() {
    let mut labels = Labels::built_in();
    let mut tutor = taught(&harbour_news()[..6], &mut labels);
    let line = "The tanker Black Swan left Madrid .";
    assert_eq!(suggested(&mut tutor, line, &labels), ["Black_Swan/VESSEL", "Madrid/GPE"]);
}

#[test]
fn one_correction_does_not_overturn_a_built_in_type() {
    let mut labels = Labels::built_in();
    let lines = [
        "They met on Friday/DATE .",
        "It closed in December/DATE .",
        "We sold 12/CARDINAL boats and 30/CARDINAL nets .",
        "It rose in 2016/CARDINAL .",
        "She left yesterday/DATE .",
    ];
    let mut tutor = taught(&lines, &mut labels);
    assert_eq!(suggested(&mut tutor, "It rose in 2019 .", &labels), ["2019/DATE"]);
}

#[test]
fn a_rejected_suggestion_does_not_come_back() {
    let mut labels = Labels::built_in();
    let mut tutor = taught(&["They met on Monday ."], &mut labels);
    assert_eq!(suggested(&mut tutor, "It rained in Oslo on Monday .", &labels), ["Oslo/GPE"]);
}

#[test]
fn a_dropped_type_is_never_suggested() {
    let mut labels = Labels::built_in();
    labels = labels.without(&[labels.find(Layer::Entity, "GPE").unwrap()]);
    let mut tutor = taught(&["Ines_Varga/PERSON left ."], &mut labels);
    assert_eq!(
        suggested(&mut tutor, "Tomas Lind flew to Norway .", &labels),
        ["Tomas_Lind/PERSON"]
    );
}

#[test]
fn a_late_label_is_not_held_back_by_sentences_that_could_not_have_it() {
    let mut labels = Labels::built_in();
    let early: Vec<_> = harbour_news().iter().map(|line| line.replace("/VESSEL", "")).collect();
    let mut tutor = taught(&early, &mut labels);
    let mut late = passages(&["Tugs towed the Grey_Petrel/VESSEL away ."], &mut labels).remove(0);
    late.at.document.0 = 1;
    assert!(tutor.set_labels(labels.clone()));
    tutor.learn(&late);
    assert_eq!(
        suggested(&mut tutor, "Nobody saw the Grey Petrel again .", &labels),
        ["Grey_Petrel/VESSEL"]
    );
    assert!(!tutor.set_labels(labels.without(&[late.spans[0].1])));
}

#[test]
fn the_curve_scores_each_sentence_before_learning_it_and_only_once() {
    let mut labels = Labels::built_in();
    let all = passages(&harbour_news(), &mut labels);
    let mut tutor = taught(&harbour_news(), &mut labels);
    let curve = tutor.curve();
    let (first, last) = (curve.all.0[0].1, curve.all.0[curve.all.0.len() - 1].1);
    assert!(curve.sentences == 60 && first < 0.9 && last > 0.95, "{curve:?}");
    tutor.forget(all[0].at);
    assert_eq!(tutor.curve().sentences, 59);
    tutor.learn(&all[0]);
    assert_eq!(tutor.curve(), curve);
}

#[test]
fn the_model_file_tags_as_the_tutor_suggests() {
    let bytes = taught(&harbour_news(), &mut Labels::built_in()).model().to_bytes();
    let mut labels = Labels::built_in();
    let compiled =
        TrainedModel::from_bytes(&bytes).unwrap().compile(&mut labels, &PIPELINES).unwrap();
    let text = "Nobody aboard the Black Swan was hurt.";
    let mut sentence = Sentence::new(tagloom_text::segment(text).next().unwrap());
    compiled.tagger(None).tag(text, &mut sentence, &[Layer::Entity]);
    let [span] = sentence.spans(Layer::Entity) else { panic!("{sentence:?}") };
    assert_eq!((&text[span.range], labels.name(span.label)), ("Black Swan", "VESSEL"));
}

#[test]
fn a_few_confirmations_do_not_spoil_the_built_in_suggestions() {
    for (layer, file) in [
        (Layer::Pos, "data/ud-english-ewt/en_ewt-ud-dev.conllu.gz"),
        (Layer::Chunk, "data/conll2000/train.txt.gz"),
        (Layer::Entity, "data/silver-english/wikinews.conllu.gz"),
    ] {
        let Some(text) = tagloom_testkit::shared_text(file) else { return };
        let rows: String = text.split_inclusive("\n\n").take(500).collect();
        let (files, mut labels) = (vec![File::new("rows", rows.into_bytes())], Labels::built_in());
        let documents =
            import(files, &Options::default(), &mut labels, None, &mut |_| {}).unwrap().documents;
        let gold = replay::gold(&documents, &labels, layer);
        let mut tutor = Tutor::new(layer, labels, &PIPELINES, 0);
        let mut scores = Vec::new();
        for (learned, passage) in gold[..=100].iter().enumerate() {
            if [0, 1, 3, 10, 30, 100].contains(&learned) {
                let mut score = tagloom_learn::Scores::default();
                for held_out in &gold[200..] {
                    let open =
                        Passage { spans: Vec::new(), given_pos: Vec::new(), ..held_out.clone() };
                    score.add(held_out.spans.clone(), tutor.suggest(&open));
                }
                scores.push(score.total().f1());
            }
            tutor.learn(&Passage { given_pos: Vec::new(), ..passage.clone() });
        }
        assert!(scores.iter().all(|score| *score > scores[0] - 0.03), "{layer:?}: {scores:?}");
    }
}

#[test]
fn actions_are_counted_by_kind_of_correction() {
    let gold = [(0..2, 'a'), (3..4, 'b')];
    assert_eq!(replay::actions(&gold, &gold), 0);
    assert_eq!(replay::actions(&gold, &[]), 4);
    assert_eq!(replay::actions(&gold, &[(0..2, 'b'), (3..4, 'b')]), 1);
    assert_eq!(replay::actions(&gold, &[(1..2, 'a'), (3..4, 'b')]), 2);
    assert_eq!(replay::actions(&gold, &[(0..2, 'a'), (3..4, 'b'), (5..6, 'a')]), 1);
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(8))]

    #[test]
    fn replay_never_looks_ahead(cut in 1usize..20, other in 20usize..40) {
        let news = harbour_news();
        let changed: Vec<_> = news[other..].iter().map(|line| line.replace("/", "/X")).collect();
        let suggestions = |lines: &[String]| {
            let mut labels = Labels::built_in();
            let gold = passages(lines, &mut labels);
            let turns = Replay::new((&gold, &labels), Layer::Entity, (Order::Reading, 0), &PIPELINES);
            turns.take(cut + 1).map(|turn| turn.suggested).collect::<Vec<_>>()
        };
        // The sentence at the cut is the same but for its labels, and all after it differ.
        let relabelled = [news[cut].replace("/", "/X")];
        let whole = suggestions(&news);
        prop_assert!(whole[0].is_empty());
        prop_assert_eq!(whole, suggestions(&[&news[..cut], &relabelled, &changed].concat()));
    }

    #[test]
    fn every_order_takes_each_sentence_once(seed: u64, is_useful: bool) {
        let mut labels = Labels::built_in();
        let gold = passages(&harbour_news()[..20], &mut labels);
        let order = if is_useful { Order::Useful } else { Order::Random };
        let turns = Replay::new((&gold, &labels), Layer::Entity, (order, seed), &PIPELINES);
        let mut taken: Vec<_> = turns.map(|turn| turn.sentence).collect();
        taken.sort_unstable();
        prop_assert_eq!(taken, (0..20).collect::<Vec<_>>());
    }
}
