//! What the models that give each token a tag share: their input, and their tags as spans.

use std::collections::BTreeMap;
use std::sync::Arc;

use tagloom_doc::iob::{self, Prefix, Tag};
use tagloom_doc::{LabelId, Labels, Layer, Origin, Sentence};
use tagloom_learn::Label;

use super::{Compiled, TrainedModel};
use crate::pipelines::BoxedTagger;
use crate::{Pipelines, Tagger};

/// Gives each token a tag, from its word and, if the model reads it, its part of speech.
pub(super) trait Column: Send {
    fn tag(&mut self, words: &[&str], pos: &[&str]) -> &[Label];
}

/// `names` are those of the tags that the columns give.
pub(super) fn compile<C: Column + 'static>(
    layer: Layer,
    pos: Option<PosSource>,
    names: &[String],
    labels: &mut Labels,
    new_column: impl Fn() -> C + Send + Sync + 'static,
) -> Compiled {
    let meaning = |name: &String| {
        let tag = if layer == Layer::Pos { None } else { Tag::parse(name) };
        tag.unwrap_or(Tag::Inside(Prefix::S, name)).map(|name| labels.intern(layer, name))
    };
    let meanings: Arc<[_]> = names.iter().map(meaning).collect();
    Compiled::new(layer, pos.clone(), move || {
        let pos = pos.clone().map(PosSource::reader);
        Box::new(ColumnTagger { layer, meanings: meanings.clone(), pos, column: new_column() })
    })
}

struct ColumnTagger<C> {
    layer: Layer,
    /// For each of the column's tags. A part of speech is a span of one token.
    meanings: Arc<[Tag<LabelId>]>,
    pos: Option<PosReader>,
    column: C,
}

impl<C: Column> Tagger for ColumnTagger<C> {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, _: &[Layer]) {
        let words: Vec<&str> = sentence.words(text).collect();
        let pos = self.pos.as_mut().map(|pos| pos.read(text, sentence)).unwrap_or_default();
        let meaning = |&tag| self.meanings.get(usize::from(tag)).copied().unwrap_or(Tag::Outside);
        let tags = self.column.tag(&words, &pos).iter().map(meaning);
        if self.layer.has_spans() {
            sentence.set_spans(self.layer, iob::decode(tags), Origin::Rule);
        } else {
            let label = |tag| if let Tag::Inside(_, label) = tag { Some(label) } else { None };
            sentence.set_pos(tags.map(label), Origin::Rule);
        }
    }
}

/// Where a model that reads parts of speech gets them.
#[derive(Clone)]
pub(super) struct PosSource {
    /// The tags that it knows.
    names: Arc<BTreeMap<LabelId, String>>,
    /// The language whose tagger supplies them where the input has none.
    language: Option<&'static str>,
    pipelines: Pipelines,
}

impl PosSource {
    pub fn new(model: &TrainedModel, labels: &mut Labels, pipelines: &Pipelines) -> Option<Self> {
        let names = model.pos_tags.iter().map(|tag| (labels.intern(Layer::Pos, tag), tag.clone()));
        let (language, pipelines) = (model.pos_language(), pipelines.clone());
        (!model.pos_tags.is_empty()).then(|| Self {
            names: Arc::new(names.collect()),
            language,
            pipelines,
        })
    }

    /// Whether the sentence's own will do. Tags from another tag set are no better than none.
    pub fn can_read(&self, sentence: &Sentence) -> bool {
        let known = pos_of(sentence).flatten().filter(|pos| self.names.contains_key(pos));
        2 * known.count() > sentence.tokens().len()
    }

    pub fn reader(self) -> PosReader {
        PosReader { tagger: self.pipelines.tagger(self.language), source: self }
    }
}

pub(super) struct PosReader {
    source: PosSource,
    tagger: Option<BoxedTagger>,
}

impl PosReader {
    /// Each token's tag, which is empty if the model does not know it.
    pub fn read(&mut self, text: &str, sentence: &Sentence) -> Vec<&str> {
        let tagger = self.tagger.as_deref_mut().filter(|_| !self.source.can_read(sentence));
        let predicted = tagger.map(|tagger| with_predicted_pos(tagger, text, sentence));
        let name = |pos: Option<LabelId>| self.source.names.get(&pos?).map(String::as_str);
        let tags = pos_of(predicted.as_ref().unwrap_or(sentence));
        tags.map(|pos| name(pos).unwrap_or_default()).collect()
    }
}

/// Each token's part of speech.
pub(super) fn pos_of(sentence: &Sentence) -> impl Iterator<Item = Option<LabelId>> {
    sentence.tokens().iter().map(|token| token.pos.map(|pos| pos.label))
}

/// A copy of `sentence` with the parts of speech that `tagger` gives it.
pub(super) fn with_predicted_pos(
    tagger: &mut dyn Tagger,
    text: &str,
    sentence: &Sentence,
) -> Sentence {
    let mut copy = Sentence::new(sentence.tokens().iter().map(|token| token.range));
    tagger.tag(text, &mut copy, &[Layer::Pos]);
    copy
}
