//! Moving about. None of this changes the project.

use std::cmp::Reverse;
use std::ops::Bound::{Excluded, Unbounded};

use tagloom_doc::{DocumentId, Entry, Layer, Sentence};

use crate::{Editor, Focus, Outcome, Place, Refusal, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// The next index this way, if it is under `len`.
    pub(crate) fn step(self, index: usize, len: usize) -> Option<usize> {
        match self {
            Self::Back => index.checked_sub(1),
            Self::Forward => Some(index + 1).filter(|&next| next < len),
        }
    }
}

impl Editor {
    pub fn set_layer(&mut self, layer: Layer) {
        self.queued.take_if(|_| self.place.layer != layer);
        self.place.layer = layer;
        self.place.selection.focus = Focus::Tokens;
    }

    pub fn open(&mut self, document: DocumentId, sentence: usize) {
        self.place.document = document;
        self.go_to(sentence, Selection::default());
    }

    pub fn go_to(&mut self, sentence: usize, selection: Selection) {
        self.place = Place { sentence, selection, ..self.place };
        self.settle();
    }

    pub fn select(&mut self, selection: Selection) {
        self.go_to(self.place.sentence, selection);
    }

    /// What a click on a word does: it selects the outermost span there, and each further click
    /// goes one span deeper, down to the word.
    pub fn select_at(&mut self, sentence: usize, token: usize) -> Outcome {
        let was = (sentence == self.place.sentence).then(|| self.place.selection.tokens());
        self.go_to(sentence, Selection::token(token));
        let layer =
            if self.place.layer == Layer::Relation { Layer::Entity } else { self.place.layer };
        let open = self.sentence()?;
        let mut around: Vec<_> = open
            .token_spans(layer)
            .map(|span| span.tokens)
            .filter(|tokens| tokens.contains(&token))
            .collect();
        let deeper = around
            .iter()
            .rposition(|tokens| Some(tokens) == was.as_ref())
            .map_or(0, |index| index + 1);
        if deeper < around.len() {
            self.select(Selection::of(around.swap_remove(deeper)));
        }
        Ok(())
    }

    /// Moves to the token beside the selection, stopping at the sentence's ends.
    pub fn step(&mut self, direction: Direction) -> Outcome {
        let tokens = self.place.selection.tokens();
        let edge = if direction == Direction::Back { tokens.start } else { tokens.end - 1 };
        let next = direction.step(edge, self.sentence()?.tokens().len());
        self.select(Selection::token(next.unwrap_or(edge)));
        Ok(())
    }

    /// Like [`Self::step`], but runs on into the next sentence, as the rows of a table do.
    pub fn step_through(&mut self, direction: Direction) -> Outcome {
        let before = self.place;
        self.step(direction)?;
        if self.place == before && self.step_sentence(direction) && direction == Direction::Back {
            self.select(Selection::token(self.sentence()?.tokens().len() - 1));
        }
        Ok(())
    }

    pub fn extend(&mut self, direction: Direction) -> Outcome {
        let Selection { anchor, head, .. } = self.place.selection;
        let head = direction.step(head, self.sentence()?.tokens().len()).unwrap_or(head);
        self.select(Selection::new(anchor, head));
        Ok(())
    }

    /// Moves by a sentence, on into the neighbouring document. False at the project's ends.
    pub fn step_sentence(&mut self, direction: Direction) -> bool {
        let next = self.place_beside(direction);
        self.place = next.unwrap_or(self.place);
        self.settle();
        next.is_some()
    }

    /// Opens the neighbouring document at its start, if there is one.
    pub fn step_document(&mut self, direction: Direction) {
        if let Some(document) = self.neighbour(direction) {
            self.open(document, 0);
        }
    }

    /// Selects the next annotation that no person has made or confirmed.
    pub fn step_suggestion(&mut self, direction: Direction) -> Outcome {
        let document = self.document().ok_or(Refusal::NothingOpen)?;
        let Place { sentence: here, layer, selection, .. } = self.place;
        let order =
            |selection: &Selection| (selection.tokens().start, Reverse(selection.tokens().end));
        // From a bare cursor, a span that starts under it is still ahead.
        let on_annotation =
            !layer.has_spans() || selection.span(&*self.sentence()?, layer).is_some();
        let cursor = if on_annotation {
            order(&selection)
        } else {
            (selection.tokens().start, Reverse(usize::MAX))
        };
        let mut index = Some(here).filter(|&here| here < document.sentences().len());
        while let Some(at) = index {
            let found = suggestions(&document.sentence(at, self.labels()), layer).into_iter();
            let found = match direction {
                Direction::Back => {
                    found.filter(|other| at != here || order(other) < cursor).max_by_key(order)
                }
                Direction::Forward => {
                    found.filter(|other| at != here || order(other) > cursor).min_by_key(order)
                }
            };
            if let Some(found) = found {
                self.go_to(at, found);
                return Ok(());
            }
            index = direction.step(at, document.sentences().len());
        }
        Err(Refusal::NoSuggestion)
    }

    pub(crate) fn place_beside(&self, direction: Direction) -> Option<Place> {
        let start = Place { selection: Selection::default(), ..self.place };
        let len = self.document().map_or(0, |document| document.sentences().len());
        if let Some(sentence) = direction.step(self.place.sentence, len) {
            return Some(Place { sentence, ..start });
        }
        let document = self.neighbour(direction)?;
        let last = self.project.catalogue()[&document].tally.sentences.saturating_sub(1) as usize;
        Some(Place {
            document,
            sentence: if direction == Direction::Back { last } else { 0 },
            ..start
        })
    }

    pub(crate) fn neighbour(&self, direction: Direction) -> Option<DocumentId> {
        let (catalogue, open) = (self.project.catalogue(), self.place.document);
        let is_listed = |(_, entry): &(&DocumentId, &Entry)| !entry.details.binned;
        let found = match direction {
            Direction::Back => catalogue.range(..open).rfind(is_listed),
            Direction::Forward => catalogue.range((Excluded(open), Unbounded)).find(is_listed),
        };
        found.map(|(&id, _)| id)
    }
}

fn suggestions(sentence: &Sentence, layer: Layer) -> Vec<Selection> {
    let is_suggestion = |origin| !sentence.skipped && sentence.is_suggestion(layer, origin);
    match layer {
        Layer::Entity | Layer::Chunk => {
            let spans = sentence.token_spans(layer).filter(|span| is_suggestion(span.span.origin));
            spans.map(|span| Selection::of(span.tokens)).collect()
        }
        Layer::Pos => {
            let tokens = sentence.tokens().iter().enumerate();
            let tagged =
                tokens.filter(|(_, token)| token.pos.is_some_and(|pos| is_suggestion(pos.origin)));
            tagged.map(|(index, _)| Selection::token(index)).collect()
        }
        Layer::Relation => {
            let relations =
                sentence.relations().iter().filter(|relation| is_suggestion(relation.origin));
            relations.map(|relation| Selection::of_relation(sentence, relation)).collect()
        }
    }
}
