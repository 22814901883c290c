//! Checks the gradient against finite differences, and the three ways of scoring against each other.

use std::sync::Arc;

use proptest::prelude::*;
use tagloom_testkit::proptest_config;

use super::batch::Batch;
use super::online::Workspace;
use super::problem::Problem;
use crate::simd::*;
use crate::{
    Algorithm, Corpus, Encoding, Gold, Options, Predictor, Sentence, Sgd, Tagger, Transitions,
};

const TEMPLATES: &str = "bias w[0] w[-2] lower[1] lower[2] suffix1[0]|iscap[0] pos[-1] pos[0] \
    w[-1]|pos[0] w[0]|pos[1] shape[-1]|shape[1] BOS|shape[0] EOS lower[last] w[before]|pos[0]";
const WORDS: [&str; 6] = ["the", "Old", "Mill", "of", "1901", "mill"];

fn show(sentence: &mut Sentence, words: &[&str]) {
    sentence.set_words(words.iter().copied());
    sentence.set_column("pos", words.iter().map(|word| &word[1..2]));
}

/// Random sentences with random weights, and labels that are exact, partial or unknown.
fn random_problem(
    random: &mut fastrand::Rng,
    options: &Options,
) -> (Problem, Vec<Vec<&'static str>>) {
    let mut corpus = Corpus::new(&TEMPLATES.parse().unwrap(), Encoding::Iob2, None).unwrap();
    let tags = ["O", "B-A", "I-A", "B-B", "I-B", "B-C", "I-C", "B-D", "I-D", "B-E"];
    let mut golds = tags.map(|tag| corpus.exactly(tag).unwrap()).to_vec();
    golds.extend([
        corpus.any_of(["B-A", "B-C"]).unwrap(),
        corpus.any_of(&tags[..6]).unwrap(),
        Gold::UNKNOWN,
    ]);
    let (mut sentence, mut sentences) = (Sentence::default(), Vec::new());
    while sentences.len() < 12 {
        let words: Vec<_> =
            (0..random.usize(1..7)).map(|_| WORDS[random.usize(..WORDS.len())]).collect();
        let gold: Vec<_> = words.iter().map(|_| golds[random.usize(..golds.len())]).collect();
        show(&mut sentence, &words);
        if corpus.add(&sentence, &gold, 0.5 + random.f32()).is_ok()
            && corpus.sentence_count() > sentences.len()
        {
            sentences.push(words);
        }
    }
    (Problem::new(Arc::new(corpus), options).unwrap(), sentences)
}

/// Multiples of 1/64, which a model stores exactly.
fn random_weights(random: &mut fastrand::Rng, problem: &Problem) -> Vec<Block> {
    let mut blocks = vec![[0.0; LANES]; problem.blocks()];
    let free = problem.free_transitions.as_flattened();
    for (index, (weight, &lane)) in
        blocks.as_flattened_mut().iter_mut().zip(&problem.lanes).enumerate()
    {
        let is_label = usize::from(lane) % problem.labels.stride() < problem.labels.count();
        *weight = random.i8(-32..=32) as f32 / 64.0
            * free.get(index).map_or(f32::from(is_label), |&free| free);
    }
    blocks
}

proptest! {
    #![proptest_config(proptest_config(6))]

    #[test]
    fn the_gradient_matches_finite_differences(seed: u64) {
        for transitions in [Transitions::Legal, Transitions::All, Transitions::Observed] {
            let mut random = fastrand::Rng::with_seed(seed);
            let (problem, _) = random_problem(&mut random, &Options { transitions, ..Options::default() });
            let weights = random_weights(&mut random, &problem);
            let mut batch = Batch::new(&problem).unwrap();
            let (mut gradient, mut unused) = (weights.clone(), weights.clone());
            batch.evaluate(&problem, &weights, &mut gradient);
            for index in 0..problem.lanes.len() {
                let mut loss_at = |change: f32| {
                    let mut moved = weights.clone();
                    moved.as_flattened_mut()[index] += change;
                    batch.evaluate(&problem, &moved, &mut unused)
                };
                let is_fixed = problem.free_transitions.as_flattened().get(index) == Some(&0.0);
                let slope = if is_fixed { 0.0 } else { (loss_at(0.01) - loss_at(-0.01)) / 0.02 };
                let found = f64::from(gradient.as_flattened()[index]);
                prop_assert!((found - slope).abs() < 2e-3, "weight {index}: {found} against {slope}");
            }
        }
    }

    #[test]
    fn a_compiled_model_gives_the_probabilities_that_training_saw(seed: u64) {
        for algorithm in [Options::default().algorithm, Algorithm::Sgd(Sgd::default())] {
            let mut random = fastrand::Rng::with_seed(seed);
            let (problem, sentences) = random_problem(&mut random, &Options { algorithm, ..Options::default() });
            let weights = random_weights(&mut random, &problem);
            let model = problem.model(&weights);
            prop_assert_eq!(&problem.weights_from(&model).unwrap(), &weights);

            let mut tagger = Tagger::new(Arc::new(Predictor::new(&model, None).unwrap()));
            let (mut sentence, mut workspace) = (Sentence::default(), Workspace::default());
            let mut lattice = crate::lattice::Lattice::new(problem.rules.clone());
            for (example, words) in problem.corpus.examples.iter().zip(sentences) {
                vectorized!(simd => {
                    workspace.score(simd, &problem, example, &weights, || true);
                    lattice.set_transitions(simd, &weights[problem.transitions()]);
                    lattice.run(simd, &workspace.matrix[problem.matrix(example).1], 0.0);
                });
                show(&mut sentence, &words);
                let marginals = tagger.marginals(&sentence).unwrap();
                for (token, row) in lattice.marginals().chunks(problem.rules.blocks).enumerate() {
                    prop_assert_eq!(marginals.at(token), &row.as_flattened()[..problem.labels.count()]);
                }
            }
        }
    }
}
