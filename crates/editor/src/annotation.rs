//! Labelling and confirming the open sentence.

use std::ops::Range;

use tagloom_doc::iob::Tag;
use tagloom_doc::{LabelId, Layer, Overlap, Sentence, SpanId, Status};

use crate::{Direction, Editor, Focus, Outcome, Place, Refusal, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
}

impl Editor {
    /// Labels the selection in the active layer, and arms the label.
    pub fn label(&mut self, label: LabelId, mode: Overlap) -> Outcome {
        self.arm(Some(label));
        self.change(|sentence, place, text| {
            if place.layer == Layer::Relation {
                let (from, to) =
                    place.selection.entity_pair(sentence).ok_or(Refusal::NoEntityPair)?;
                sentence.relate(from, to, label);
                place.selection.focus = Focus::Relation { from, to };
            } else if place.layer == Layer::Pos {
                let tokens = isolate(sentence, place, text);
                sentence.tag_pos(tokens, Some(label));
            } else {
                let tokens = isolate(sentence, place, text);
                sentence.label(place.layer, tokens, label, mode);
            }
            Ok(())
        })
    }

    /// Takes the active layer's annotation off the selection.
    pub fn clear(&mut self) -> Outcome {
        self.change(|sentence, place, text| {
            if place.layer == Layer::Relation {
                let (from, to) =
                    place.selection.entity_pair(sentence).ok_or(Refusal::NoEntityPair)?;
                sentence.unrelate(from, to);
            } else if place.layer == Layer::Pos {
                sentence.tag_pos(place.selection.tokens(), None);
            } else {
                let tokens = isolate(sentence, place, text);
                sentence.clear(place.layer, tokens);
            }
            Ok(())
        })
    }

    /// Sets the selected token's cell in one of the active layer's rows. A part of speech ignores
    /// the tag's prefix.
    pub fn set_tag(&mut self, tier: usize, tag: Tag<LabelId>) -> Outcome {
        self.change(|sentence, place, _| {
            let token = place.selection.tokens().start;
            match (place.layer, tag) {
                (Layer::Entity | Layer::Chunk, _) => {
                    sentence.set_tag(place.layer, tier, token, tag)
                }
                (Layer::Pos, Tag::Inside(_, label)) => {
                    sentence.tag_pos(token..token + 1, Some(label))
                }
                (Layer::Pos, Tag::Outside) => sentence.tag_pos(token..token + 1, None),
                (Layer::Relation, _) => return Err(Refusal::NoEntityPair),
            }
            Ok(())
        })
    }

    /// Moves one edge of the selected span by a token. A span never shrinks to nothing.
    pub fn move_edge(&mut self, edge: Edge, direction: Direction) -> Outcome {
        let sentence = self.sentence()?;
        let selected =
            self.place.selection.span(&sentence, self.place.layer).ok_or(Refusal::NoSpan)?;
        let mut tokens = selected.tokens;
        let moved = if edge == Edge::Start { &mut tokens.start } else { &mut tokens.end };
        *moved = direction.step(*moved, sentence.tokens().len() + 1).unwrap_or(*moved);
        if tokens.is_empty() { Ok(()) } else { self.resize(selected.span.id, tokens) }
    }

    /// Puts a span of the active layer on other tokens.
    pub fn resize(&mut self, id: SpanId, tokens: Range<usize>) -> Outcome {
        self.change(|sentence, place, _| {
            if !place.layer.has_spans() {
                return Err(Refusal::NoSpan);
            }
            place.selection = Selection::of(tokens).within(sentence);
            sentence.resize(place.layer, id, place.selection.tokens());
            Ok(())
        })
    }

    /// Confirms the active layer and moves on. False if there is no sentence to move on to.
    pub fn confirm(&mut self) -> Outcome<bool> {
        let confirmed = Status::Confirmed(self.labels().confirmation());
        self.finish_sentence(|sentence, layer| {
            sentence.status[layer] = confirmed;
            sentence.skipped = false;
        })
    }

    /// Leaves the sentence out of the work and moves on, or takes it back in.
    pub fn toggle_skipped(&mut self) -> Outcome {
        if !self.sentence()?.skipped {
            return self.finish_sentence(|sentence, _| sentence.skipped = true).map(drop);
        }
        self.change(|sentence, _, _| {
            sentence.skipped = false;
            Ok(())
        })
    }

    pub fn unconfirm(&mut self) -> Outcome {
        self.change(|sentence, place, _| {
            if sentence.status[place.layer].is_confirmed() {
                sentence.status[place.layer] = Status::Edited;
            }
            Ok(())
        })
    }

    pub fn set_flag(&mut self, note: Option<String>) -> Outcome {
        self.change(|sentence, _, _| {
            sentence.flag = note;
            Ok(())
        })
    }

    fn finish_sentence(&mut self, finish: impl FnOnce(&mut Sentence, Layer)) -> Outcome<bool> {
        let next = self.queued_place().or_else(|| self.place_beside(Direction::Forward));
        self.change(|sentence, place, _| {
            finish(sentence, place.layer);
            *place = next.unwrap_or(*place);
            Ok(())
        })?;
        Ok(next.is_some())
    }
}

/// The selected tokens, after splitting any that the selection cuts.
fn isolate(sentence: &mut Sentence, place: &mut Place, text: &str) -> Range<usize> {
    if let Focus::Part(range) = place.selection.focus {
        place.selection = Selection::of(sentence.isolate(text, range)).within(sentence);
    }
    place.selection.tokens()
}
