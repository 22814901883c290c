//! A model of any kind that is ready to tag.

use std::sync::Arc;

use tagloom_doc::{Layer, Sentence};

use super::column::PosSource;
use crate::Tagger;
use crate::pipelines::BoxedTagger;

/// Share it among threads, and give each its own [`tagger`](Self::tagger).
#[derive(Clone)]
pub struct Compiled {
    layer: Layer,
    pos: Option<PosSource>,
    new_tagger: Arc<dyn Fn() -> BoxedTagger + Send + Sync>,
}

impl Compiled {
    /// The taggers that `new_tagger` makes are only ever asked for `layer`. `pos` is given if
    /// they read parts of speech.
    pub(super) fn new(
        layer: Layer,
        pos: Option<PosSource>,
        new_tagger: impl Fn() -> BoxedTagger + Send + Sync + 'static,
    ) -> Self {
        Self { layer, pos, new_tagger: Arc::new(new_tagger) }
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// Tags the model's layer, and leaves any others to `others`.
    pub fn tagger(&self, others: Option<BoxedTagger>) -> TrainedTagger {
        TrainedTagger { layer: self.layer, pos: self.pos.clone(), own: (self.new_tagger)(), others }
    }
}

pub struct TrainedTagger {
    layer: Layer,
    pos: Option<PosSource>,
    own: BoxedTagger,
    others: Option<BoxedTagger>,
}

impl Tagger for TrainedTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        // First, while the sentence still has the input's parts of speech.
        if layers.contains(&self.layer) {
            self.own.tag(text, sentence, &[self.layer]);
        }
        if let Some(others) = &mut self.others {
            // Those that the model read stay, so that the output shows what it went by.
            let keeps_pos = self.pos.as_ref().is_some_and(|pos| pos.can_read(sentence));
            let mut rest = layers.to_vec();
            rest.retain(|&layer| layer != self.layer && !(layer == Layer::Pos && keeps_pos));
            others.tag(text, sentence, &rest);
        }
    }
}
