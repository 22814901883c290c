//! What holds on any corpus.

use proptest::collection::vec;
use proptest::prelude::*;
use tagloom_learn::classic::Learner;

use super::*;

fn corpus() -> impl Strategy<Value = Vec<Tagged>> {
    let word = prop::sample::select(&["a", "ab", "Ab", "京都", "é-1", "1999"][..]);
    let token = (word, 0..3_u8).prop_map(|(word, tag)| (word.to_owned(), format!("T{tag}")));
    vec(vec(token, 1..9), 1..30)
}

fn methods() -> Vec<Method> {
    let features =
        vec![Feature::Endings(4), Feature::NextWord, Feature::PreviousTag, Feature::Length];
    let learners = [Learner::NaiveBayes, Learner::DecisionTree { max_depth: 5 }];
    let mut methods = vec![
        Method::Chain(Chain { lookup_words: 2, ..chain(&Stage::ALL) }),
        Method::Brill { start: chain(&[Stage::Bigram]), max_rules: 20 },
        Method::Greedy { epochs: 2, seed: 1 },
    ];
    methods
        .extend(learners.map(|learner| Method::PerToken { learner, features: features.clone() }));
    methods
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(40))]

    /// The counts are kept up incrementally, so this checks them against tagging afresh.
    #[test]
    fn each_of_brills_rules_gains_what_it_claims(sentences in corpus(), from_nothing: bool) {
        let start = chain(&[if from_nothing { Stage::Trigram } else { Stage::Default }]);
        let before = correct(&train(&sentences, &Method::Chain(start.clone())), &sentences);
        let model = train(&sentences, &Method::Brill { start, max_rules: 50 });
        let Insight::Rules(rules) = model.insight(0, 0) else { panic!("Brill lists rules") };
        prop_assert!(rules.iter().all(|rule| rule.fixed >= rule.broken + 2));
        let gained: u32 = rules.iter().map(|rule| rule.fixed - rule.broken).sum();
        prop_assert_eq!(correct(&model, &sentences), before + gained as usize);
    }

    #[test]
    fn a_tagger_remembers_nothing_of_earlier_sentences(sentences in corpus(), words in vec("\\PC{1,4}", 0..6)) {
        let words: Vec<&str> = words.iter().map(|word| &**word).chain(["ab"]).collect();
        for method in methods() {
            let model = train(&sentences, &method);
            let fresh = Tagger::new(model.clone()).unwrap().tag(&words).to_vec();
            let mut used = Tagger::new(model).unwrap();
            used.tag(&["new", "a", "words"]);
            used.tag(&[]);
            prop_assert_eq!(fresh.len(), words.len());
            prop_assert_eq!(used.tag(&words), fresh);
        }
    }

    #[test]
    fn a_damaged_model_is_refused_or_does_no_harm(sentences in corpus(), changes in vec(any::<(prop::sample::Index, u8)>(), 30)) {
        for method in methods() {
            let bytes = postcard::to_stdvec(&*train(&sentences, &method)).unwrap();
            for (place, byte) in &changes {
                let mut bytes = bytes.clone();
                *place.get_mut(&mut bytes) = *byte;
                let Some(model) = postcard::from_bytes(&bytes).ok().filter(Model::is_valid) else { continue };
                model.insight(3, 3);
                if let Ok(mut tagger) = Tagger::new(Arc::new(model)) {
                    prop_assert_eq!(tagger.tag(&["a", "京都", "new"]).len(), 3);
                }
            }
        }
    }
}
