//! One layer's model, kept up with a project.

use std::collections::{BTreeMap, BTreeSet};

use tagloom_doc::{LabelId, Labels, Layer, SentenceAt};
use tagloom_live::{Guess, Learner};

use super::curve::Record;
use super::pool::Pool;
use super::reader::Reader;
use super::textbook::REHEARSALS;
use super::{Curve, LiveModel, Passage, Spans, Textbook};
use crate::Pipelines;
use crate::trained::TrainedModel;

/// How much of a project's confirmed text the page's model catches up on.
pub const MAX_TOKENS: usize = 1_000_000;

pub struct Tutor {
    textbook: Textbook,
    learner: Learner<SentenceAt>,
    record: Record,
    pool: Pool,
    /// How many sentences of each language it has learned from.
    languages: BTreeMap<Option<String>, usize>,
    given_pos: BTreeSet<LabelId>,
}

impl Tutor {
    pub fn new(layer: Layer, labels: Labels, pipelines: &Pipelines, seed: u64) -> Self {
        let textbook = Textbook::new(layer, labels, pipelines);
        Self {
            learner: textbook.learner(seed),
            textbook,
            record: Record::default(),
            pool: Pool::default(),
            languages: BTreeMap::new(),
            given_pos: BTreeSet::new(),
        }
    }

    /// Lets it read the languages whose packs have been loaded since.
    pub fn set_pipelines(&mut self, pipelines: &Pipelines) {
        if !self.textbook.reader.pipelines().has_all_of(pipelines) {
            self.textbook.reader = Reader::new(self.textbook.layer, pipelines);
        }
    }

    /// Takes in added and renamed labels. False if one was merged, deleted or brought back: what
    /// it has learned is then of other labels, and a new tutor has to start again.
    #[must_use]
    pub fn set_labels(&mut self, labels: Labels) -> bool {
        let Textbook { layer, labels: known, .. } = &mut self.textbook;
        let is_kept = known.iter().all(|(id, label)| {
            label.kind != (*layer).into() || known.resolve(id) == labels.resolve(id)
        });
        if !is_kept || labels.iter().count() < known.iter().count() {
            return false;
        }
        *known = labels;
        self.textbook.introduce_anew(&mut self.learner);
        true
    }

    /// Learns a confirmed sentence, in place of what it knew of it.
    pub fn learn(&mut self, passage: &Passage) {
        self.study(passage, REHEARSALS);
    }

    /// Learns many, with fewer rehearsals each the more they are. `progress` hears the share done.
    pub fn learn_all(&mut self, passages: &[Passage], progress: &mut dyn FnMut(f32)) {
        let rehearsals = Textbook::rehearsals(passages.len());
        for (done, passage) in passages.iter().enumerate() {
            self.study(passage, rehearsals);
            progress(done as f32 / passages.len() as f32 * 0.8);
        }
        // The last sentences have been studied least, and may be unlike the first.
        (0..rehearsals.div_ceil(3)).for_each(|_| self.learner.rehearse(passages.len()));
    }

    fn study(&mut self, passage: &Passage, rehearsals: usize) {
        let Some(example) = self.textbook.example(passage) else { return self.forget(passage.at) };
        self.pool.remove(passage.at);
        // Another layer's edit, or a flag, changes nothing here.
        let is_known = self.learner.get(passage.at).is_some_and(|known| {
            (known.reading.len(), &known.spans, known.era)
                == (example.reading.len(), &example.spans, example.era)
        });
        if is_known {
            return;
        }
        self.textbook.introduce(&mut self.learner);
        let guesses = self.learner.learn(passage.at, example);
        self.learner.rehearse(rehearsals);
        self.record.add(passage, self.spans(guesses), &self.textbook);
        *self.languages.entry(passage.language.clone()).or_default() += 1;
        self.given_pos.extend(passage.given_pos.iter().map(|(_, pos)| pos));
    }

    /// For a sentence that is gone, or is no longer confirmed.
    pub fn forget(&mut self, at: SentenceAt) {
        if self.learner.get(at).is_some() {
            self.learner.forget(at);
            self.learner.rehearse(REHEARSALS);
            self.record.remove(at);
        }
    }

    /// Its suggestions, around the spans that the passage has.
    pub fn suggest(&mut self, passage: &Passage) -> Spans {
        let reading = self.textbook.reading(passage);
        self.textbook.introduce(&mut self.learner);
        let taken: Vec<_> = passage.spans.iter().map(|span| span.0.clone()).collect();
        self.spans(self.learner.model().predict_around(&reading, &taken))
    }

    fn spans(&self, guesses: Vec<Guess>) -> Spans {
        guesses.into_iter().map(|guess| (guess.tokens, self.textbook.label(guess.class))).collect()
    }

    /// Gives it the sentences to choose the next from.
    pub fn set_pool(&mut self, passages: &[Passage]) {
        let readings = passages.iter().map(|passage| (passage.at, self.textbook.reading(passage)));
        self.pool = Pool::new(readings.collect());
        self.textbook.introduce(&mut self.learner);
    }

    pub fn pool_len(&self) -> usize {
        self.pool.len()
    }

    /// The sentence that is most worth labelling after the one that is open. Both leave the pool.
    pub fn choose(&mut self, open: &Passage) -> Option<SentenceAt> {
        self.pool.remove(open.at);
        let open = self.textbook.reading(open);
        self.textbook.introduce(&mut self.learner);
        self.pool.choose(self.learner.model(), open)
    }

    pub fn curve(&self) -> Curve {
        self.record.curve()
    }

    /// The model as it stands, as `tagloom tag --model` takes it.
    pub fn model(&self) -> TrainedModel {
        let Textbook { layer, labels, classes, kept, .. } = &self.textbook;
        let commonest = self.languages.iter().max_by_key(|(_, count)| **count);
        let model = LiveModel {
            language: commonest.and_then(|(language, _)| language.clone()),
            names: classes.iter().map(|&label| labels.name(label).to_owned()).collect(),
            kept: kept.clone(),
            given_pos: self.given_pos.iter().map(|&pos| labels.name(pos).to_owned()).collect(),
            model: self.learner.model().clone(),
        };
        TrainedModel::live(*layer, model)
    }
}
