//! A linear-chain conditional random field, with feature templates as data, and the [`classic`]
//! taggers and classifiers.
//!
//! [`Templates`] say what the model sees of a [`Sentence`]. A [`Corpus`] collects labelled
//! sentences, a [`Trainer`] fits a [`Model`] to it a step at a time, a [`Predictor`] compiles the
//! model for speed, and a [`Tagger`] applies the predictor on one thread.
//!
//! ```
//! use std::sync::Arc;
//! use tagloom_learn::{Corpus, Encoding, Options, Predictor, Sentence, Tagger, Trainer};
//!
//! let mut corpus = Corpus::new(&"bias shape[0] lower[-1]".parse()?, Encoding::Iob2, None)?;
//! let (outside, place) = (corpus.exactly("O")?, corpus.exactly("B-LOC")?);
//! let mut sentence = Sentence::default();
//! for city in ["Oslo", "Lima", "Accra"] {
//!     sentence.set_words(["rain", "in", city]);
//!     corpus.add(&sentence, &[outside, outside, place], 1.0)?;
//! }
//!
//! let mut trainer = Trainer::new(corpus, &Options::default())?;
//! while !trainer.step().done {}
//!
//! let predictor = Arc::new(Predictor::new(&trainer.model(), None)?);
//! let mut tagger = Tagger::new(predictor.clone());
//! sentence.set_words(["snow", "in", "Quito"]);
//! assert_eq!(predictor.labels().name(tagger.tag(&sentence)?[2]), "B-LOC");
//! # Ok::<(), tagloom_learn::Error>(())
//! ```

#[macro_use]
extern crate tagloom_i18n;

pub mod classic;
mod corpus;
#[cfg(test)]
mod enumeration;
mod error;
mod features;
mod file;
pub mod hash;
mod labels;
mod lattice;
mod lexicon;
mod model;
mod predictor;
mod score;
mod sentence;
mod shuffle;
mod simd;
pub mod tables;
mod tagger;
mod train;
mod universal;
mod viterbi;
mod weight;

pub use corpus::{Corpus, Gold};
pub use error::Error;
pub use features::{CHUNKING_TEMPLATES, TUTORIAL_TEMPLATES, Templates, case, shape};
pub use file::FileFormat;
pub use labels::{Encoding, Label, Labels};
pub use lexicon::Lexicon;
pub use model::{Model, TokenFeature};
pub use predictor::Predictor;
pub use score::{Counts, Scores};
pub use sentence::Sentence;
pub use shuffle::shuffle;
pub use tagger::{Marginals, Tagger};
pub use train::{Algorithm, Lbfgs, Options, Perceptron, Progress, Sgd, Trainer, Transitions};
pub use universal::TagSet;
pub use weight::Weight;
