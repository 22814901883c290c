//! A live model that has stopped learning: in a file, and as a tagger.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Labels, Layer, Origin, Sentence};
use tagloom_live::{Class, Model};

use super::Passage;
use super::reader::{Reader, task};
use crate::{Pipelines, Tagger};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LiveModel {
    /// Whose built-in models it reads.
    pub language: Option<String>,
    /// Of each class.
    pub names: Vec<String>,
    /// The class that each built-in label stands for.
    pub kept: BTreeMap<LabelId, Class>,
    /// The parts of speech that came with the sentences that it learned from.
    pub given_pos: Vec<String>,
    pub model: Model,
}

impl LiveModel {
    pub fn can_tag(&self, layer: Layer) -> bool {
        let classes = self.names.len();
        self.model.fits(task(layer), classes)
            && self.kept.values().all(|&class| usize::from(class) < classes)
    }
}

pub(crate) struct LiveTagger {
    model: Arc<LiveModel>,
    layer: Layer,
    /// The label of each class.
    classes: Vec<LabelId>,
    /// The names of the input's parts of speech.
    labels: Labels,
    reader: Reader,
}

impl LiveTagger {
    /// What makes taggers of a model, whose labels it adds to `labels`.
    pub fn maker(
        model: &Arc<LiveModel>,
        layer: Layer,
        labels: &mut Labels,
        pipelines: &Pipelines,
    ) -> impl Fn() -> Self + Send + Sync + use<> {
        let classes: Vec<_> = model.names.iter().map(|name| labels.intern(layer, name)).collect();
        model.given_pos.iter().for_each(|name| _ = labels.intern(Layer::Pos, name));
        let (model, labels, pipelines) = (Arc::clone(model), labels.clone(), pipelines.clone());
        move || Self {
            model: Arc::clone(&model),
            layer,
            classes: classes.clone(),
            labels: labels.clone(),
            reader: Reader::new(layer, &pipelines),
        }
    }
}

impl Tagger for LiveTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        if !layers.contains(&self.layer) {
            return;
        }
        let mut passage = Passage::of_sentence(text, sentence, self.layer);
        passage.language.clone_from(&self.model.language);
        // The input may have brought tags that the model never saw.
        passage.given_pos.retain(|&(_, pos)| self.labels.contains(pos));
        let reading =
            self.reader.read(&passage, &self.labels, |id, _| self.model.kept.get(&id).copied());
        let guesses = self.model.model.predict(&reading).into_iter();
        let spans = guesses.map(|guess| (guess.tokens, self.classes[usize::from(guess.class)]));
        if self.layer.has_spans() {
            sentence.set_spans(self.layer, spans, Origin::Rule);
        } else {
            sentence.set_pos(spans.map(|(_, label)| Some(label)), Origin::Rule);
        }
    }
}
