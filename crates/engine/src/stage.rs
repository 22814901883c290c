//! One CRF of a built-in pipeline.

use std::sync::Arc;

use tagloom_doc::iob::Tag;
use tagloom_doc::{LabelId, Layer, built_in};
use tagloom_learn::{self as learn, Lexicon, Model, Predictor};

/// A CRF, and what each of its labels means.
#[derive(Clone, Debug)]
pub(crate) struct Stage<T> {
    predictor: Arc<Predictor>,
    meanings: Vec<T>,
}

impl<T: Copy> Stage<T> {
    /// `None` if the model reads a column that it cannot be given, or has a label with no meaning.
    pub fn new(
        model: &[u8],
        lexicon: Option<&Arc<Lexicon>>,
        has_column: impl Fn(&str) -> bool,
        meaning: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<Self>, learn::Error> {
        let model = Model::from_bytes(model)?;
        let is_fed = model.templates().columns().iter().all(|column| has_column(column));
        let meanings: Option<_> = model.labels().names().iter().map(|name| meaning(name)).collect();
        let predictor = Arc::new(Predictor::new(&model, lexicon.cloned())?);
        Ok(meanings.filter(|_| is_fed).map(|meanings| Self { predictor, meanings }))
    }

    pub fn start(&self) -> Runner<T> {
        Runner { tagger: learn::Tagger::new(self.predictor.clone()), stage: self.clone() }
    }
}

/// What an IOB tag of built-in labels means.
pub(crate) fn span_tag(layer: Layer, name: &str) -> Option<Tag<LabelId>> {
    match Tag::parse(name)? {
        Tag::Outside => Some(Tag::Outside),
        Tag::Inside(prefix, name) => Some(Tag::Inside(prefix, built_in::id(layer, name)?)),
    }
}

/// A [`Stage`] with one thread's scratch memory.
pub(crate) struct Runner<T> {
    tagger: learn::Tagger,
    stage: Stage<T>,
}

impl<T: Copy> Runner<T> {
    /// Each token's label, by name and by meaning.
    pub fn tag<'a>(
        &'a mut self,
        input: &learn::Sentence,
    ) -> impl Iterator<Item = (&'a str, T)> + Clone + use<'a, T> {
        let Stage { predictor, meanings } = &self.stage;
        let labels = self.tagger.tag(input).expect("the columns were checked on loading");
        labels.iter().map(|&label| (predictor.labels().name(label), meanings[usize::from(label)]))
    }
}
