//! Taking in what the model that learns as the user works has to say. None of it is a step of undo.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tagloom_doc::{Document, DocumentId, Edit, LabelId, Layer, Sentence, SentenceAt};

use crate::{Direction, Editor, Place, Selection};

/// How many sentences from the open one on are kept fresh, and how many before it.
const AHEAD: usize = 24;
const BEHIND: usize = 4;

/// Suggestions for a sentence as it was when the model was asked.
#[derive(Clone, Debug)]
pub struct Advice {
    pub at: SentenceAt,
    pub seen: Arc<Sentence>,
    pub spans: Vec<(Range<usize>, LabelId)>,
}

impl Editor {
    pub fn open_at(&self) -> Option<SentenceAt> {
        let sentence = self.document()?.sentences().get(self.place.sentence)?;
        Some(SentenceAt { document: self.place.document, start: sentence.range().start() })
    }

    /// The sentences that the user is about to see and that take advice, nearest first.
    pub fn ahead(&self) -> Vec<SentenceAt> {
        let all = |id| self.project.document(id).map_or(&[][..], Document::sentences);
        let at =
            |document| move |it: &Arc<Sentence>| SentenceAt { document, start: it.range().start() };
        let Place { document, sentence, layer, .. } = self.place;
        let (before, rest) = all(document).split_at(sentence.min(all(document).len()));
        let next = self.neighbour(Direction::Forward).into_iter();
        let later = next.flat_map(|id| all(id).iter().map(at(id)));
        let forward = rest.iter().map(at(document)).chain(later).take(AHEAD);
        let back = before.iter().rev().take(BEHIND).map(at(document));
        let takes_advice = |at: &SentenceAt| {
            self.project.sentence_at(*at).is_some_and(|(_, it)| it.takes_advice(layer))
        };
        forward.chain(self.queued).chain(back).filter(takes_advice).collect()
    }

    /// Puts in the suggestions, except in sentences that have changed since the model saw them.
    pub fn take_advice(&mut self, layer: Layer, advice: &[Advice]) {
        let mut changed = BTreeMap::<DocumentId, BTreeMap<usize, Sentence>>::new();
        for Advice { at, seen, spans } in advice {
            let Some((index, now)) = self.project.sentence_at(*at) else { continue };
            if Arc::ptr_eq(now, seen) && now.takes_advice(layer) {
                let before = now.resolved(self.labels());
                let mut after = Sentence::clone(&before);
                after.take_advice(layer, spans);
                if after != *before {
                    changed.entry(at.document).or_default().insert(index, after);
                }
            }
        }
        for (id, mut sentences) in changed {
            let Some(document) = self.project.document(id) else { continue };
            let rewrite =
                |new: &BTreeMap<_, _>| document.rewrite_each(new.clone().into_iter().collect());
            let mut splices = rewrite(&sentences);
            // A further splice would take a relation out of some other sentence.
            if splices.len() > sentences.len() {
                sentences
                    .retain(|&at, new| document.rewrite(at..at + 1, vec![new.clone()]).len() == 1);
                splices = rewrite(&sentences);
            }
            self.project
                .apply(splices.into_iter().map(|splice| Edit::Splice(id, splice)).collect());
        }
        self.settle();
    }

    /// Says where confirming or skipping should go next, in place of the next sentence.
    pub fn queue(&mut self, next: Option<SentenceAt>) {
        self.queued = next;
    }

    pub fn queued(&self) -> Option<SentenceAt> {
        self.queued
    }

    /// Where the queued sentence is, if it is in memory and still to be done.
    pub fn queued_place(&self) -> Option<Place> {
        let at = self.queued.filter(|&at| Some(at) != self.open_at())?;
        let (sentence, stored) = self.project.sentence_at(at)?;
        let is_done = stored.skipped || stored.status[self.place.layer].is_confirmed();
        let is_binned = self.project.catalogue().get(&at.document)?.details.binned;
        let place = Place {
            document: at.document,
            sentence,
            selection: Selection::default(),
            ..self.place
        };
        (!is_done && !is_binned).then_some(place)
    }
}
