//! What a user can choose about training, and the defaults.

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelKind, Layer};
use tagloom_learn::classic::{Chain, Feature, Learner, MAX_DEPTH, Method};
use tagloom_learn::{
    self as learn, CHUNKING_TEMPLATES, Lbfgs, Perceptron, Sgd, TUTORIAL_TEMPLATES,
};

const WORD_TEMPLATES: &str = include_str!("../../templates/words.txt");
const NAME_TEMPLATES: &str = include_str!("../../templates/names.txt");
const CLUSTER_TEMPLATES: &str = include_str!("../../templates/clusters.txt");

/// Files name an algorithm by its place here, so a new one goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    /// A CRF by stochastic gradient descent with dropout, which takes few passes.
    #[default]
    Sgd,
    /// A CRF by L-BFGS, to convergence.
    Crf,
    /// The averaged perceptron over whole sentences, with a CRF's templates.
    Perceptron,
    /// A backoff chain.
    Chain,
    Brill,
    NaiveBayes,
    /// Naive Bayes that also sees the tag before.
    Consecutive,
    DecisionTree,
    /// The averaged perceptron that tags from left to right, as NLTK's does.
    Greedy,
    /// What the page trains as the user annotates.
    Live,
}

impl Algorithm {
    pub fn can_learn(self, target: LabelKind) -> bool {
        match target {
            LabelKind::Layer(Layer::Pos) => true,
            LabelKind::Layer(layer) => {
                layer.has_spans()
                    && (self.has_templates() || self.has_chain() || self == Self::Live)
            }
            LabelKind::Class => matches!(self, Self::NaiveBayes | Self::DecisionTree),
        }
    }

    pub fn has_templates(self) -> bool {
        matches!(self, Self::Sgd | Self::Crf | Self::Perceptron)
    }

    pub fn has_chain(self) -> bool {
        matches!(self, Self::Chain | Self::Brill)
    }

    pub fn has_clues(self) -> bool {
        matches!(self, Self::NaiveBayes | Self::Consecutive | Self::DecisionTree)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeatureSet {
    /// Ours, which suit the layer, the language and whether the data has parts of speech.
    #[default]
    Default,
    Chunking,
    Tutorial,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Features {
    Named(FeatureSet),
    /// The source of some templates.
    Own(String),
}

/// Each algorithm reads only some of these. Where a number is `None`, its own default applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub target: LabelKind,
    pub algorithm: Algorithm,
    /// Learn Penn or Brown parts of speech as universal ones.
    pub universal: bool,
    pub seed: u64,
    /// Epochs, or the most iterations of L-BFGS.
    pub iterations: Option<u32>,
    pub features: Features,
    pub c1: Option<f32>,
    pub c2: Option<f32>,
    /// Attributes that occur fewer times are ignored.
    pub min_count: u32,
    /// The whole of a backoff tagger, and what Brill's starts from.
    pub chain: Chain,
    pub max_rules: u32,
    /// What naive Bayes and the decision tree see.
    pub clues: Option<Vec<Feature>>,
    pub max_depth: u32,
}

impl Settings {
    pub fn new(target: impl Into<LabelKind>, algorithm: Algorithm) -> Self {
        Self {
            target: target.into(),
            algorithm,
            universal: false,
            seed: 0,
            iterations: None,
            features: Features::Named(FeatureSet::Default),
            c1: None,
            c2: None,
            min_count: 1,
            chain: Chain::default(),
            max_rules: 200,
            clues: None,
            max_depth: MAX_DEPTH,
        }
    }

    /// The layer to tag, or `None` to classify documents.
    pub fn layer(&self) -> Option<Layer> {
        if let LabelKind::Layer(layer) = self.target { Some(layer) } else { None }
    }

    pub fn is_universal(&self) -> bool {
        self.universal && self.layer() == Some(Layer::Pos) && self.algorithm != Algorithm::Live
    }

    /// Whether so many documents of so many tokens are, by and large, single words.
    pub fn are_words(documents: usize, tokens: usize) -> bool {
        tokens < 2 * documents
    }

    /// The chosen clues, or those of the NLTK book's examples.
    pub fn clues_for(&self, are_words: bool) -> Vec<Feature> {
        use Feature::{Endings, Length, Prefix, PreviousWord, Suffix, Words};
        self.clues.clone().unwrap_or_else(|| match (self.target, self.algorithm) {
            (LabelKind::Class, _) if are_words => vec![Suffix(1), Prefix(1), Length],
            (LabelKind::Class, _) => vec![Words(2000)],
            (_, Algorithm::DecisionTree) => vec![Endings(100)],
            _ => vec![Suffix(1), Suffix(2), Suffix(3), PreviousWord],
        })
    }

    pub(super) fn learner(&self) -> Learner {
        match self.algorithm {
            Algorithm::DecisionTree => Learner::DecisionTree { max_depth: self.max_depth },
            _ => Learner::NaiveBayes,
        }
    }

    /// `None` unless the algorithm is one of the classic taggers.
    pub(super) fn classic_method(&self) -> Option<Method> {
        let mut features = self.clues_for(false);
        features.extend((self.algorithm == Algorithm::Consecutive).then_some(Feature::PreviousTag));
        let chain = if self.is_universal() { self.chain.universal() } else { self.chain.clone() };
        Some(match self.algorithm {
            Algorithm::Chain => Method::Chain(chain),
            Algorithm::Brill => Method::Brill { start: chain, max_rules: self.max_rules },
            Algorithm::Greedy => {
                Method::Greedy { epochs: self.iterations.unwrap_or(5), seed: self.seed }
            }
            other if other.has_clues() => Method::PerToken { learner: self.learner(), features },
            _ => return None,
        })
    }

    /// The source of the templates.
    pub fn templates(&self, is_english: bool, has_pos: bool) -> String {
        let reads_pos = match self.layer() {
            Some(Layer::Chunk) => has_pos || is_english,
            layer => has_pos && layer != Some(Layer::Pos),
        };
        let ours = [
            (WORD_TEMPLATES, true),
            (NAME_TEMPLATES, self.layer() == Some(Layer::Entity)),
            (CLUSTER_TEMPLATES, is_english),
            (CHUNKING_TEMPLATES, reads_pos),
        ];
        match &self.features {
            Features::Own(source) => source.clone(),
            Features::Named(FeatureSet::Chunking) => CHUNKING_TEMPLATES.into(),
            Features::Named(FeatureSet::Tutorial) => TUTORIAL_TEMPLATES.into(),
            Features::Named(FeatureSet::Default) => {
                ours.into_iter().filter_map(|(source, applies)| applies.then_some(source)).collect()
            }
        }
    }

    pub(super) fn options(&self, tokens: usize) -> learn::Options {
        let (algorithm, c2) = match self.algorithm {
            Algorithm::Crf => {
                let max_iterations = self.iterations.unwrap_or(Lbfgs::default().max_iterations);
                (learn::Algorithm::Lbfgs(Lbfgs { max_iterations, ..Lbfgs::default() }), 1.0)
            }
            Algorithm::Perceptron => {
                let epochs = self.iterations.unwrap_or(Perceptron::default().epochs);
                (learn::Algorithm::Perceptron(Perceptron { epochs }), 0.0)
            }
            _ => {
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
