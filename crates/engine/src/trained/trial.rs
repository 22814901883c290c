//! Trying a model on typed text.

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{Document, Labels, Layer, Sentence};

use super::column::{PosSource, pos_of};
use super::{Error, Kind, TokenFeature, TrainedModel};
use crate::{Pipelines, Tagger};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trial {
    Tagged {
        /// Each word with its tag, which is empty where the model has no answer.
        sentences: Vec<Vec<(String, String)>>,
        /// What a model with templates sees of the chosen token.
        features: Vec<TokenFeature>,
    },
    /// Each text with its class and the probability of that.
    Classified(Vec<(String, String, f64)>),
}

impl TrainedModel {
    /// A classifier gives each document a class, and a tagger tags their sentences. `chosen` is a
    /// token of one of those sentences.
    pub fn try_on(
        &self,
        documents: &[Document],
        chosen: Option<(usize, usize)>,
        pipelines: &Pipelines,
    ) -> Result<Trial, Error> {
        let mut labels = Labels::built_in();
        if let Some(mut classifier) = self.classifier(&mut labels) {
            let classify = |document: &Document| {
                let (class, probability) = classifier.classify(document);
                (document.text().trim().to_owned(), labels.name(class).to_owned(), probability)
            };
            return Ok(Trial::Classified(documents.iter().map(classify).collect()));
        }
        let compiled = self.compile(&mut labels, pipelines)?;
        let (layer, mut tagger) = (compiled.layer(), compiled.tagger(None));
        let (mut sentences, mut features) = (Vec::new(), Vec::new());
        for document in documents {
            let text = &**document.text();
            for sentence in document.sentences() {
                if let (Kind::Crf(crf), Some((at, token))) = (&self.kind, chosen)
                    && at == sentences.len()
                    && token < sentence.tokens().len()
                {
                    let mut reader =
                        PosSource::new(self, &mut labels, pipelines).map(PosSource::reader);
                    let pos = reader.as_mut().map(|it| it.read(text, sentence)).unwrap_or_default();
                    features =
                        crf.features_at(&sentence.words(text).collect::<Vec<_>>(), &pos, token)?;
                }
                let mut tagged = Sentence::clone(sentence);
                tagger.tag(text, &mut tagged, &[layer]);
                let words = tagged.words(text).map(str::to_owned);
                sentences.push(words.zip(tags(&tagged, layer, &labels)).collect());
            }
        }
        Ok(Trial::Tagged { sentences, features })
    }
}

fn tags(sentence: &Sentence, layer: Layer, labels: &Labels) -> Vec<String> {
    if layer == Layer::Pos {
        return pos_of(sentence).map(|pos| pos.map_or("", |pos| labels.name(pos)).into()).collect();
    }
    let tags = sentence.tags(&sentence.tiers(layer)[0], Scheme::Iob2).into_iter();
    tags.map(|tag| tag.map(|label| labels.name(label)).to_string()).collect()
}
