//! The taggers and classifiers of the textbooks, with the behaviour that NLTK gives them.
//!
//! [`Examples`] collect tagged sentences, [`Model::train`] applies a [`Method`] to them, and a
//! [`Tagger`] applies the model on one thread. A [`Classifier`] labels whole texts instead.
//!
//! ```
//! use std::sync::Arc;
//! use tagloom_learn::classic::{Chain, Examples, Method, Model, Stage, Tagger};
//!
//! let mut examples = Examples::default();
//! examples.add([("the", "DT"), ("tide", "NN"), ("turns", "VBZ")])?;
//! let stages = vec![Stage::Unigram, Stage::Default];
//! let chain = Chain { stages, default_tag: "NN".into(), ..Chain::default() };
//! let model = Arc::new(Model::train(examples, &Method::Chain(chain), &mut |_| {})?);
//!
//! let mut tagger = Tagger::new(model.clone())?;
//! let tags = tagger.tag(&["the", "wind"]).iter().map(|&tag| model.name(tag));
//! assert!(tags.eq([Some("DT"), Some("NN")]));
//! # Ok::<(), tagloom_learn::Error>(())
//! ```

mod bayes;
mod brill;
mod chain;
mod classifier;
mod examples;
mod feature;
mod greedy;
mod ngram;
mod patterns;
mod per_token;
mod table;
mod tree;
mod values;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::bayes::Informative;
pub use self::brill::{LearnedRule, MAX_RULES};
pub use self::chain::{Chain, Stage};
pub use self::classifier::{Classifier, Classifying, Texts};
pub use self::examples::Examples;
pub use self::feature::{Fact, Feature};
pub use self::patterns::ENGLISH_PATTERNS;
pub use self::table::Learner;
pub use self::tree::{Branch, MAX_DEPTH};
use crate::labels::MAX_LABELS;
use crate::tables::Vocabulary;
use crate::{Error, Label, Weight};

/// What a token gets where a tagger has no answer.
pub const NO_TAG: Label = Label::MAX;
/// The tag of a place outside the sentence.
const EDGE: Label = Label::MAX - 1;

#[derive(Debug, Clone, PartialEq)]
pub enum Method {
    Chain(Chain),
    /// Learns rules that correct the chain's tags.
    Brill {
        start: Chain,
        max_rules: u32,
    },
    /// Classifies each token in turn. With [`Feature::PreviousTag`] it is the consecutive tagger.
    PerToken {
        learner: Learner,
        features: Vec<Feature>,
    },
    /// The averaged perceptron that tags from left to right.
    Greedy {
        epochs: u32,
        seed: u64,
    },
}

/// What a model has learned, for a person to read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Insight {
    /// Each stage of a chain, and how many contexts or patterns it has an answer for.
    Stages(Vec<(Stage, usize)>),
    Rules(Vec<LearnedRule>),
    Informative(Vec<Informative>),
    Tree(Branch),
    Weights {
        features: Vec<Weight>,
        transitions: Vec<Weight>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    words: Vocabulary,
    tags: Vec<String>,
    learned: Learned,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Learned {
    Chain(chain::Model),
    Brill(brill::Model),
    PerToken(table::Model),
    Greedy(greedy::Model),
}

impl Model {
    /// `progress` is told the share of the work that is done, by the methods that take a while.
    pub fn train(
        examples: Examples,
        method: &Method,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, Error> {
        let mut corpus = examples.finish()?;
        let learned = match method {
            Method::Chain(chain) => Learned::Chain(chain.train(&mut corpus)?),
            Method::Brill { start, max_rules } => {
                let start = start.train(&mut corpus)?;
                Learned::Brill(brill::Model::train(&corpus, start, *max_rules, progress)?)
            }
            Method::PerToken { learner, features } => {
                Learned::PerToken(per_token::train(&corpus, *learner, features)?)
            }
            &Method::Greedy { epochs, seed } => {
                Learned::Greedy(greedy::Model::train(&corpus, epochs, seed, progress)?)
            }
        };
        let knows_words = !matches!(&learned, Learned::Chain(chain) if !chain.has_tables());
        let words = if knows_words { corpus.words } else { Vocabulary::default() };
        Ok(Self { words, tags: corpus.tags, learned })
    }

    /// Whether everything that tagging indexes by is in range, as in a file it may not be.
    pub fn is_valid(&self) -> bool {
        let (words, tags) = (self.words.count(), self.tags.len());
        (1..=MAX_LABELS).contains(&tags)
            && match &self.learned {
                Learned::Chain(chain) => chain.is_valid(tags),
                Learned::Brill(brill) => brill.is_valid(words, tags),
                Learned::PerToken(model) => model.is_valid(tags),
                Learned::Greedy(greedy) => greedy.is_valid(words, tags),
            }
    }

    /// Every tag, indexed by [`Label`].
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// `None` for [`NO_TAG`].
    pub fn name(&self, tag: Label) -> Option<&str> {
        self.tags.get(usize::from(tag)).map(String::as_str)
    }

    /// `rows` limits lists of features, and `depth` the questions of a tree.
    pub fn insight(&self, rows: usize, depth: usize) -> Insight {
        match &self.learned {
            Learned::Chain(chain) => Insight::Stages(chain.sizes()),
            Learned::Brill(brill) => Insight::Rules(brill.rules(&self.words, &self.tags)),
            Learned::PerToken(model) => model.insight(&self.tags, rows, depth),
            Learned::Greedy(greedy) => Insight::Weights {
                features: greedy.strongest(&self.tags, rows),
                transitions: Vec::new(),
            },
        }
    }
}

/// One method's way to tag a sentence.
trait Run: Send {
    /// Fills the empty `tags`. `numbers` are those of `words` in the model's vocabulary.
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>);
}

/// One thread's tables and working memory for a [`Model`].
pub struct Tagger {
    model: Arc<Model>,
    runner: Box<dyn Run>,
    numbers: Vec<u32>,
    tags: Vec<Label>,
}

impl Tagger {
    pub fn new(model: Arc<Model>) -> Result<Self, Error> {
        let Model { words, tags, learned } = &*model;
        let runner: Box<dyn Run> = match learned {
            Learned::Chain(chain) => Box::new(chain.runner(words)?),
            Learned::Brill(brill) => Box::new(brill.runner(words)?),
            Learned::PerToken(model) => Box::new(per_token::Runner::new(model, words, tags)),
            Learned::Greedy(greedy) => Box::new(greedy.runner(words, tags.len())),
        };
        Ok(Self { model, runner, numbers: Vec::new(), tags: Vec::new() })
    }

    /// A tag for each word, which may be [`NO_TAG`].
    pub fn tag(&mut self, words: &[&str]) -> &[Label] {
        self.numbers.clear();
        self.numbers.extend(words.iter().map(|word| self.model.words.number(word)));
        self.tags.clear();
        self.runner.tag(words, &self.numbers, &mut self.tags);
        &self.tags
    }
}

/// The first of the commonest.
fn commonest(counts: &[u32]) -> Label {
    (0..counts.len()).rev().max_by_key(|&label| counts[label]).unwrap_or(0) as Label
}

/// The last of the highest, so that a tie goes to the greatest name.
fn highest<T: PartialOrd + Copy>(scores: &[T]) -> Label {
    let mut best = (0, scores[0]);
    for (label, &score) in scores.iter().enumerate() {
        if score >= best.1 {
            best = (label, score);
        }
    }
    best.0 as Label
}

/// The last `count` characters.
#[inline]
fn suffix(text: &str, count: usize) -> &str {
    let before = |start: usize, _| text.floor_char_boundary(start.saturating_sub(1));
    &text[(0..count.min(text.len())).fold(text.len(), before)..]
}

#[inline]
fn prefix(text: &str, count: usize) -> &str {
    let after = |end: usize, _| text.ceil_char_boundary(end + 1);
    &text[..(0..count.min(text.len())).fold(0, after)]
}
