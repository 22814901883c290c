//! What WordNet says of one meaning.

use serde::{Deserialize, Serialize};

/// A part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Noun, Self::Verb, Self::Adjective, Self::Adverb];
}

/// Words that share a meaning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Synset {
    /// As NLTK names it, such as `dog.n.01`.
    pub name: String,
    /// With spaces where WordNet has `_`.
    pub words: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sense {
    pub synset: Synset,
    pub part: Part,
    /// The lexicographers' file that it is in, such as `noun.animal`.
    pub topic: String,
    pub definition: String,
    pub examples: Vec<String>,
    /// Of any of its words. Each holds only the word that is opposed.
    pub antonyms: Vec<Synset>,
    pub hypernyms: Vec<Synset>,
    pub instance_of: Vec<Synset>,
    pub hyponyms: Vec<Synset>,
    pub instances: Vec<Synset>,
}
