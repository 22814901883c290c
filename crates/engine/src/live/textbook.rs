//! Turns a project's sentences and labels into a learner's examples and classes.

use std::collections::BTreeMap;

use tagloom_doc::{Confirmation, LabelId, Labels, Layer};
use tagloom_live::{Class, Example, Learner, MAX_CLASSES, Reading};

use super::Passage;
use super::reader::{Reader, task};
use crate::Pipelines;

/// How many earlier sentences are studied again for each new one.
pub(super) const REHEARSALS: usize = 10;
/// When many come at once, as on opening a project, they share about this many rehearsals.
const CATCH_UP_REHEARSALS: usize = 20_000;
const FEWEST_REHEARSALS: usize = 2;

pub(crate) struct Textbook {
    pub layer: Layer,
    pub labels: Labels,
    /// The label of each class.
    pub classes: Vec<LabelId>,
    /// The class that each built-in label has been taken for.
    pub(super) kept: BTreeMap<LabelId, Class>,
    eras: Vec<Confirmation>,
    pub(super) reader: Reader,
}

impl Textbook {
    pub fn new(layer: Layer, labels: Labels, pipelines: &Pipelines) -> Self {
        let reader = Reader::new(layer, pipelines);
        Self { layer, labels, classes: Vec::new(), kept: BTreeMap::new(), eras: Vec::new(), reader }
    }

    /// The rehearsals for each of this many sentences that come at once.
    pub fn rehearsals(sentences: usize) -> usize {
        (CATCH_UP_REHEARSALS / sentences.max(1)).clamp(FEWEST_REHEARSALS, REHEARSALS)
    }

    pub fn learner<K: Ord + Copy>(&self, seed: u64) -> Learner<K> {
        let mut learner = Learner::new(task(self.layer), seed);
        self.introduce(&mut learner);
        learner
    }

    /// Tells a learner of the classes and eras that have been met since it was last told.
    pub fn introduce<K: Ord + Copy>(&self, learner: &mut Learner<K>) {
        let known = (learner.model().class_count(), learner.era_count());
        if known != (self.classes.len(), self.eras.len()) {
            self.introduce_anew(learner);
        }
    }

    /// [`Self::introduce`] after the labels have changed.
    pub fn introduce_anew<K: Ord + Copy>(&self, learner: &mut Learner<K>) {
        for &label in &self.classes[learner.model().class_count()..] {
            learner.add_class(self.labels.name(label));
        }
        let unknown = |&era| {
            let classes = (0..).zip(&self.classes);
            let unknown =
                classes.filter(|(_, id)| self.labels.is_unknown_at(**id, self.layer, era));
            unknown.map(|(class, _)| class).collect()
        };
        learner.set_unknown(self.eras.iter().map(unknown).collect());
    }

    pub fn reading(&mut self, passage: &Passage) -> Reading {
        let Self { layer, labels, classes, kept, reader, .. } = self;
        reader.read(passage, labels, |built_in, name| {
            let label = labels.resolve(built_in).or_else(|| labels.find(*layer, name))?;
            let class = class_of(classes, label)?;
            kept.insert(built_in, class);
            Some(class)
        })
    }

    /// `None` unless it is confirmed.
    pub fn example(&mut self, passage: &Passage) -> Option<Example> {
        let when = passage.confirmed?;
        let era = self.eras.iter().position(|&era| era == when).unwrap_or_else(|| {
            self.eras.push(when);
            self.eras.len() - 1
        });
        let reading = self.reading(passage);
        let spans = passage.spans.iter().cloned();
        let spans =
            spans.filter_map(|(tokens, label)| Some((tokens, class_of(&mut self.classes, label)?)));
        Some(Example { reading, spans: spans.collect(), era })
    }

    pub fn label(&self, class: Class) -> LabelId {
        self.classes[usize::from(class)]
    }
}

/// A label's class, which is new if need be. Labels past the limit are not learned.
fn class_of(classes: &mut Vec<LabelId>, label: LabelId) -> Option<Class> {
    let known = classes.iter().position(|&known| known == label);
    known.map(|class| class as Class).or_else(|| {
        (classes.len() < MAX_CLASSES).then(|| {
            classes.push(label);
            (classes.len() - 1) as Class
        })
    })
}
