use std::sync::Arc;

use tagloom_learn::{Algorithm, Error, Gold, Lbfgs, Perceptron, Sgd, Transitions};

use super::*;

fn every_algorithm() -> [Options; 4] {
    let with = |algorithm| Options { algorithm, c2: 0.1, ..Options::default() };
    [
        with(Algorithm::Lbfgs(Lbfgs::default())),
        Options { c1: 0.1, ..with(Algorithm::Lbfgs(Lbfgs::default())) },
        with(Algorithm::Sgd(Sgd { dropout: 0.1, margin: 1.0, ..Sgd::default() })),
        with(Algorithm::Perceptron(Perceptron::default())),
    ]
}

#[test]
fn every_algorithm_tags_names_that_it_never_saw() {
    for options in every_algorithm() {
        let model = train(corpus(&sentences()), &options);
        assert_eq!(
            tag(&model, "they met Ines Jory in Kelso"),
            "O O B-PER I-PER O B-LOC",
            "{options:?}"
        );
    }
}

#[test]
fn a_type_that_a_sentence_does_not_label_is_not_learned_as_outside() {
    for options in every_algorithm() {
        let with_places_as = |tags: &str| {
            let mut sentences = sentences();
            sentences.extend(vec![format!("it/O rains/O in/O Kelso/{tags}"); 60]);
            tag(&train(corpus(&sentences), &options), "it rains in Kelso")
        };
        assert_eq!(with_places_as("O"), "O O O O");
        assert_eq!(with_places_as("B-LOC,B-PER"), "O O O B-LOC", "{options:?}");
    }
}

/// So many that SGD uses its beam. Only the transition says what follows a name.
#[test]
fn a_hundred_types_and_their_transitions_are_learned() {
    let tagged =
        |kind| format!("n{kind}/B-T{kind} of/I-T{kind} the/I-T{kind} sea/I-T{kind} sank/O");
    let sentences: Vec<_> = (0..100).map(tagged).collect();
    let algorithm = Algorithm::Sgd(Sgd { epochs: 20, margin: 1.0, ..Sgd::default() });
    let model = train(corpus(&sentences), &Options { algorithm, c2: 0.01, ..Options::default() });
    for kind in [0, 57, 99] {
        let expected = format!("B-T{kind} I-T{kind} I-T{kind} I-T{kind} O");
        assert_eq!(tag(&model, &format!("n{kind} of the sea sank")), expected);
    }
}

#[test]
fn the_heavier_of_two_conflicting_sentences_wins() {
    for (weight, expected) in [(0.2, "B-PER"), (5.0, "B-LOC")] {
        let mut corpus = corpus(&["Jordan/B-PER".to_owned()]);
        add(&mut corpus, "Jordan/B-LOC", weight).unwrap();
        assert_eq!(tag(&train(corpus, &Options::default()), "Jordan"), expected);
    }
}

#[test]
fn progress_only_rises_and_a_model_can_be_taken_at_any_step() {
    for options in every_algorithm() {
        let mut trainer = Trainer::new(corpus(&sentences()), &options).unwrap();
        let mut last = Progress::default();
        while !last.done {
            assert_eq!(tag(&trainer.model(), "in Kelso").split(' ').count(), 2);
            let next = trainer.step();
            assert!(next.fraction >= last.fraction && next.loss.is_finite());
            last = next;
        }
        assert_eq!((last.fraction, trainer.step()), (1.0, last));
        assert_eq!(trainer.model(), train(corpus(&sentences()), &options), "a second run differs");
    }
}

#[test]
fn a_warm_start_is_nearer_the_optimum_even_with_a_new_label() {
    let mut sentences = sentences();
    sentences.push("we/O like/O Acme/B-ORG".to_owned());
    let (corpus, options) = (Arc::new(corpus(&sentences)), Options::default());
    let mut cold = Trainer::new(corpus.clone(), &options).unwrap();
    let mut warm = Trainer::warm(corpus, &options, &trained()).unwrap();
    assert!(warm.step().loss < cold.step().loss / 2.0);
    assert!((finish(&mut warm).loss / finish(&mut cold).loss - 1.0).abs() < 1e-3);
}

#[test]
fn penalties_counts_and_pruning_leave_fewer_weights() {
    for algorithm in [Algorithm::Lbfgs(Lbfgs::default()), Algorithm::Sgd(Sgd::default())] {
        let options = Options { algorithm, ..Options::default() };
        let count = |options| train(corpus(&sentences()), &options).weight_count();
        assert!(count(Options { c1: 1.0, ..options }) < count(options) / 2);
        assert!(count(Options { min_count: 8, ..options }) < count(options));

        let mut trainer = Trainer::new(corpus(&sentences()), &options).unwrap();
        finish(&mut trainer);
        assert_eq!(trainer.pruned_model(25).weight_count(), 25);
        for model in [trainer.pruned_model(25), trainer.model().rounded(0.25)] {
            assert!(model.weight_count() < count(options));
            assert_eq!(tag(&model, "we met Ines"), "O O B-PER");
        }
    }
}

#[test]
fn bad_data_and_options_are_refused() {
    let mut empty = corpus(&[]);
    assert_eq!(add(&mut empty, "a/O b/I-PER", 1.0), Err(Error::NoLegalPath));
    assert!(matches!(add(&mut empty, "a/PER", 1.0), Err(Error::Label { .. })));
    assert!(matches!(add(&mut empty, "a/O", f32::NAN), Err(Error::Option { .. })));
    assert!(matches!(
        empty.add(&sentence("a b"), &[Gold::UNKNOWN], 1.0),
        Err(Error::Length { .. })
    ));
    assert_eq!(empty.any_of((0..2000).map(|kind| format!("B-{kind}"))), Err(Error::TooManyLabels));
    assert_eq!(Trainer::new(empty, &Options::default()).err(), Some(Error::EmptyCorpus));

    let no_epochs = Algorithm::Sgd(Sgd { epochs: 0, ..Sgd::default() });
    for options in [
        Options { c2: -1.0, ..Options::default() },
        Options { algorithm: no_epochs, ..Options::default() },
    ] {
        assert!(matches!(Trainer::new(corpus(&sentences()), &options), Err(Error::Option { .. })));
    }
}

#[test]
fn one_label_is_enough_to_train_on() {
    for options in every_algorithm() {
        assert_eq!(tag(&train(corpus(&["a/O".to_owned()]), &options), "b c"), "O O");
    }
}

/// Each iteration depends on every feature and on the whole gradient. The losses are CRFsuite's.
#[test]
fn the_loss_on_spanish_entities_follows_crfsuite() {
    let Some(text) = tagloom_testkit::shared_text("data/conll2002/esp.train.gz") else { return };
    let templates = tagloom_learn::TUTORIAL_TEMPLATES.parse().unwrap();
    let mut corpus = Corpus::new(&templates, Encoding::Plain, None).unwrap();
    let mut sentence = Sentence::default();
    for lines in text.split("\n\n") {
        let column = |index| lines.lines().filter_map(move |line| line.split(' ').nth(index));
        sentence.set_words(column(0));
        sentence.set_column("pos", column(1));
        let gold: Vec<_> = column(2).map(|tag| corpus.exactly(tag).unwrap()).collect();
        corpus.add(&sentence, &gold, 1.0).unwrap();
    }
    let options =
        Options { c1: 1.0, c2: 0.001, transitions: Transitions::All, ..Options::default() };
    let mut trainer = Trainer::new(corpus, &options).unwrap();
    for expected in [164_767.734_635, 149_750.842_006, 144_727.987_433] {
        let loss = trainer.step().loss;
        assert!((loss / expected - 1.0).abs() < 1e-5, "{loss} against {expected}");
    }
}
