//! What a user can choose about training, and the defaults.

use tagloom_doc::Layer;
use tagloom_learn::{
    self as learn, CHUNKING_TEMPLATES, Lbfgs, Perceptron, Sgd, TUTORIAL_TEMPLATES, Templates,
};

const WORD_TEMPLATES: &str = include_str!("../../templates/words.txt");
const NAME_TEMPLATES: &str = include_str!("../../templates/names.txt");
const CLUSTER_TEMPLATES: &str = include_str!("../../templates/clusters.txt");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// A CRF by stochastic gradient descent with dropout, which takes few passes.
    #[default]
    Sgd,
    /// A CRF by L-BFGS, to convergence.
    Crf,
    Perceptron,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FeatureSet {
    /// Ours, which suit the layer, the language and whether the data has parts of speech.
    #[default]
    Default,
    Chunking,
    Tutorial,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Features {
    Named(FeatureSet),
    Own(Templates),
}

impl Default for Features {
    fn default() -> Self {
        Self::Named(FeatureSet::Default)
    }
}

/// Where a number is `None`, the algorithm's default applies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub layer: Layer,
    pub algorithm: Algorithm,
    pub features: Features,
    pub c1: Option<f32>,
    pub c2: Option<f32>,
    /// Epochs, or the most iterations of L-BFGS.
    pub iterations: Option<u32>,
    /// Attributes that occur fewer times are ignored.
    pub min_count: u32,
    pub seed: u64,
}

impl Settings {
    pub(super) fn templates(&self, is_english: bool, has_pos: bool) -> Templates {
        let reads_pos = match self.layer {
            Layer::Chunk => has_pos || is_english,
            layer => has_pos && layer != Layer::Pos,
        };
        let ours = [
            (WORD_TEMPLATES, true),
            (NAME_TEMPLATES, self.layer == Layer::Entity),
            (CLUSTER_TEMPLATES, is_english),
            (CHUNKING_TEMPLATES, reads_pos),
        ];
        let source: String = match &self.features {
            Features::Own(templates) => return templates.clone(),
            Features::Named(FeatureSet::Chunking) => CHUNKING_TEMPLATES.into(),
            Features::Named(FeatureSet::Tutorial) => TUTORIAL_TEMPLATES.into(),
            Features::Named(FeatureSet::Default) => {
                ours.into_iter().filter_map(|(source, applies)| applies.then_some(source)).collect()
            }
        };
        source.parse().expect("the named templates are well formed")
    }

    pub(super) fn options(&self, tokens: usize) -> learn::Options {
        let (algorithm, c2) = match self.algorithm {
            Algorithm::Sgd => {
                // A small corpus needs more passes, and can afford them.
                let epochs =
                    self.iterations.unwrap_or((2_000_000 / tokens.max(1)).clamp(10, 40) as u32);
                (
                    learn::Algorithm::Sgd(Sgd {
                        epochs,
                        dropout: 0.3,
                        margin: 1.5,
                        ..Sgd::default()
                    }),
                    0.05,
                )
            }
            Algorithm::Crf => {
                let max_iterations = self.iterations.unwrap_or(Lbfgs::default().max_iterations);
                (learn::Algorithm::Lbfgs(Lbfgs { max_iterations, ..Lbfgs::default() }), 1.0)
            }
            Algorithm::Perceptron => {
                let epochs = self.iterations.unwrap_or(Perceptron::default().epochs);
                (learn::Algorithm::Perceptron(Perceptron { epochs }), 0.0)
            }
        };
        learn::Options {
            algorithm,
            c1: self.c1.unwrap_or(0.0),
            c2: self.c2.unwrap_or(c2),
            min_count: self.min_count,
            seed: self.seed,
            ..learn::Options::default()
        }
    }
}
