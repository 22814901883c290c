use tagloom_learn::Error;

use super::*;

#[test]
fn fixed_tags_are_kept_and_the_rest_fit_around_them() {
    let model = trained();
    let fixing = |fixed: &[(usize, &str)]| {
        let allowed = |token, label| {
            fixed.iter().all(|&(at, tag)| at != token || tag == model.labels().name(label))
        };
        tagger(&model)
            .tag_within(&sentence("we met Ines Jory"), allowed)
            .map(|labels| names(&model, labels))
    };
    assert_eq!(fixing(&[]).unwrap(), "O O B-PER I-PER");
    assert_eq!(fixing(&[(3, "I-LOC")]).unwrap(), "O O B-LOC I-LOC");
    assert_eq!(fixing(&[(2, "O"), (3, "I-LOC")]), Err(Error::NoLegalPath));
}

#[test]
fn marginals_sum_to_one_and_rule_out_illegal_tags() {
    let model = trained();
    let mut tagger = tagger(&model);
    let marginals = tagger.marginals(&sentence("Jory met Ines")).unwrap();
    let of = |token, tag| marginals.at(token)[usize::from(model.labels().find(tag).unwrap())];
    assert!((0..3).all(|token| (marginals.at(token).iter().sum::<f32>() - 1.0).abs() < 1e-5));
    assert_eq!(of(0, "I-PER"), 0.0);
    assert!(of(2, "B-PER") > 0.5);
}

#[test]
fn sentences_may_be_empty_or_very_long() {
    let model = trained();
    assert_eq!(tag(&model, ""), "");
    assert!(tagger(&model).marginals(&sentence("")).is_ok());
    let long = "we met Ines Jory today ".repeat(20_000);
    assert!(tag(&model, &long) == "O O B-PER I-PER O ".repeat(20_000).trim_end());
    assert!(tagger(&model).marginals(&sentence(&long)).unwrap().at(50_000)[0] > 0.5);
}

#[test]
fn caches_change_no_result_as_they_overflow_or_sentences_alternate() {
    let model = trained();
    let (mut kept, mut sentences) = (tagger(&model), [Sentence::default(), Sentence::default()]);
    for round in 0..40 {
        let fresh: String = (0..3000)
            .map(|word| format!("{} x{round}y{word} ", ["met Ada", "in Dov"][word % 2]))
            .collect();
        let sentence = &mut sentences[usize::from(round % 17 == 16)];
        sentence.set_words(fresh.split_whitespace());
        assert!(names(&model, kept.tag(sentence).unwrap()) == tag(&model, &fresh), "round {round}");
    }
}

#[test]
fn a_column_must_be_set_for_each_sentence_and_be_as_long() {
    let mut corpus = Corpus::new(&"pos[0]".parse().unwrap(), Encoding::Plain, None).unwrap();
    let mut input = sentence("a");
    input.set_column("pos", ["DT"]);
    let gold = corpus.exactly("X").unwrap();
    corpus.add(&input, &[gold], 1.0).unwrap();
    let mut tagger = tagger(&train(corpus, &Options::default()));

    input.set_words(["b"]);
    assert_eq!(tagger.tag(&input), Err(Error::MissingColumn("pos".to_owned())));
    input.set_column("pos", ["DT", "NN"]);
    assert!(matches!(tagger.tag(&input), Err(Error::Length { .. })));
}
