//! The mouse and fingers: clicks, double clicks and drags on words, tags, edges and arcs.
//!
//! The browser reports a tap as a click. A finger's drag is ours only if it starts on the open
//! sentence's words, and not up or down. Any other scrolls.
//!
//! Elements say what they are in `data-` attributes, so one set of listeners serves the card, the
//! other sentences and the table.

use std::cell::Cell;
use std::rc::Rc;

use gloo::utils::document;
use tagloom_doc::{Layer, Overlap, SpanId, TextRange, text_range};
use tagloom_editor::{Editor, Outcome, Selection};
use unicode_segmentation::UnicodeSegmentation;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::{Mode, Shown, commands};
use crate::app::{App, State};
use crate::components::dom;

/// How far the mouse may slip during a click, in pixels.
const SLOP: i32 = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drag {
    pub sentence: usize,
    pub selection: Selection,
    /// Whether it has gone too far to be a click.
    pub moved: bool,
    /// The span whose edge is held. The selection's anchor is its other edge.
    resizing: Option<SpanId>,
    /// The row of tags that it started in, and that row's layer.
    cell: Option<(Layer, usize)>,
    start: (i32, i32),
    /// A finger's drag only selects, since there is no Escape to stop it from labelling.
    applies_label: bool,
    was_extending: bool,
}

pub struct Gestures {
    app: App,
    /// The first click of a double click may move the words, so the second goes by this.
    last_clicked: Cell<Option<(usize, usize)>>,
    /// The value of [`State::actions`] after the mouse last acted.
    last_action: Cell<u64>,
}

impl Gestures {
    pub fn new(app: App) -> Self {
        Self { app, last_clicked: Cell::default(), last_action: Cell::new(u64::MAX) }
    }

    pub fn callback(self: &Rc<Self>, handle: fn(&Self, &MouseEvent)) -> Callback<MouseEvent> {
        let this = Rc::clone(self);
        Callback::from(move |event| handle(&this, &event))
    }

    /// [`Self::callback`] for a finger or a pen.
    pub fn for_finger(self: &Rc<Self>, handle: fn(&Self, &MouseEvent)) -> Callback<PointerEvent> {
        let this = Rc::clone(self);
        Callback::from(move |event: PointerEvent| {
            if event.pointer_type() != "mouse" && event.is_primary() {
                handle(&this, &event);
            }
        })
    }

    pub fn touched(&self, event: &MouseEvent) {
        if dom::closest(event, ".card :is(.word, .handle)").is_some() {
            self.pressed(event);
        }
    }

    /// The browser has taken the finger for scrolling.
    pub fn scrolled(&self, _: &MouseEvent) {
        let Mode::Drag(Drag { was_extending, .. }) = self.app.state().mode else { return };
        self.app.update(|state| {
            state.mode = if was_extending { Mode::Extending } else { Mode::Normal }
        });
    }

    pub fn is_latest_action(&self, state: &State) -> bool {
        self.last_action.get() == state.actions
    }

    pub fn pressed(&self, event: &MouseEvent) {
        let clicked = self.last_clicked.take().filter(|_| event.detail() == 2);
        let Some(target) = dom::closest(event, "*").filter(|_| event.button() == 0) else { return };
        if let Some((sentence, token)) = clicked {
            event.prevent_default();
            return self.act(|editor| {
                editor.go_to(sentence, Selection::token(token));
                apply_armed(editor)
            });
        }
        let on_control = dom::closest(event, "button, input, .combobox, .menu").is_some();
        let Some(sentence) = dom::data(&target, "row").filter(|_| !on_control) else { return };
        let Some(shown) = Shown::new(&self.app.state(), sentence) else { return };
        let place = self.app.state().editor().place();
        let was_extending = self.app.state().mode == Mode::Extending;
        // The field that this press leaves has closed by the time that the press ends.
        event.prevent_default();
        super::focus_sentences();

        if let Some(relation) = dom::data::<usize>(&target, "relation")
            .and_then(|index| shown.sentence.relations().get(index))
        {
            return self
                .app
                .edit(|editor| editor.select(Selection::of_relation(&shown.sentence, relation)));
        }
        let target = if sentence == place.sentence {
            target
        } else {
            self.word_under(event, sentence).unwrap_or(target)
        };
        let Some(token) = dom::data::<usize>(&target, "token") else {
            if sentence != place.sentence {
                self.act(|editor| {
                    editor.go_to(sentence, Selection::default());
                    Ok(())
                });
            }
            return;
        };
        let resizing = dom::data::<usize>(&target, "span")
            .and_then(|index| shown.sentence.spans(place.layer).get(index))
            .filter(|_| !was_extending);
        let extends = (event.shift_key() || was_extending) && sentence == place.sentence;
        let other_edge = resizing.and_then(|_| dom::data(&target, "anchor"));
        let anchor = other_edge.unwrap_or(if extends { place.selection.anchor } else { token });
        let layer =
            dom::data::<usize>(&target, "layer").and_then(|index| Layer::ALL.get(index).copied());
        let drag = Drag {
            sentence,
            selection: Selection::new(anchor, token),
            moved: extends,
            resizing: resizing.map(|span| span.id),
            cell: layer.zip(dom::data(&target, "tier")),
            start: (event.client_x(), event.client_y()),
            applies_label: !extends && event.type_() == "mousedown",
            was_extending,
        };
        self.app.update(|state| state.mode = Mode::Drag(drag));
    }

    /// Draws a closed sentence word by word, as it is during a drag, to see which word is pressed.
    fn word_under(&self, event: &MouseEvent, sentence: usize) -> Option<Element> {
        let start = (event.client_x(), event.client_y());
        let press = Drag { sentence, start, ..Drag::default() };
        self.app.update(|state| state.mode = Mode::Drag(press));
        dom::draw_now();
        self.app.update(|state| state.mode = Mode::Normal);
        document().element_from_point(start.0 as f32, start.1 as f32)
    }

    pub fn moved(&self, event: &MouseEvent) {
        let Mode::Drag(drag) = self.app.state().mode.clone() else { return };
        let (x, y) = (event.client_x(), event.client_y());
        if !drag.moved && (x - drag.start.0).abs().max((y - drag.start.1).abs()) <= SLOP {
            return;
        }
        let under = document()
            .elements_from_point(x as f32, y as f32)
            .into_iter()
            .filter_map(|element| element.dyn_into::<Element>().ok());
        let mut words = under.filter(|element| {
            !element.has_attribute("data-anchor")
                && dom::data(element, "row") == Some(drag.sentence)
        });
        let Some(head) = words.find_map(|element| dom::data(&element, "token")) else { return };
        let mut selection = Selection::new(drag.selection.anchor, head);
        if drag.resizing.is_none()
            && drag.cell.is_none()
            && (event.alt_key() || selection.anchor == head)
        {
            selection = self.part(&drag, head, x, event.alt_key()).unwrap_or(selection);
        }
        let next = Drag { selection, moved: true, ..drag.clone() };
        if next != drag {
            self.app.update(|state| state.mode = Mode::Drag(next));
        }
    }

    pub fn released(&self, _: &MouseEvent) {
        let Mode::Drag(drag) = self.app.state().mode.clone() else { return };
        self.app.update(|state| state.mode = Mode::Normal);
        let Drag { sentence, selection, .. } = drag;
        self.act(|editor| {
            drag.cell.into_iter().for_each(|(layer, _)| editor.set_layer(layer));
            if !drag.moved && drag.cell.is_none() {
                return editor.select_at(sentence, selection.head);
            }
            editor.go_to(sentence, selection);
            match drag.resizing {
                Some(span) => editor.resize(span, selection.tokens()),
                None if drag.cell.is_none() && drag.applies_label => apply_armed(editor),
                None => Ok(()),
            }
        });
        match drag.cell {
            _ if drag.moved => {}
            Some((_, tier)) => commands::type_tag(&self.app, tier, ""),
            None => self.last_clicked.set(Some((sentence, selection.head))),
        }
    }

    fn act(&self, action: impl FnOnce(&mut Editor) -> Outcome) {
        self.app.try_edit(action);
        self.last_action.set(self.app.state().actions);
    }

    /// The selection of a drag that may cut its first and last words.
    fn part(&self, drag: &Drag, head: usize, x: i32, by_character: bool) -> Option<Selection> {
        let shown = Shown::new(&self.app.state(), drag.sentence)?;
        let from = piece_at(&shown, drag.selection.anchor, drag.start.0, by_character)?;
        let part = Selection::of_text(
            &shown.sentence,
            from.cover(piece_at(&shown, head, x, by_character)?),
        );
        Some(Selection { anchor: drag.selection.anchor, head, ..part })
    }
}

fn apply_armed(editor: &mut Editor) -> Outcome {
    let is_complete = editor.place().layer != Layer::Relation
        || editor.place().selection.entity_pair(&*editor.sentence()?).is_some();
    editor
        .armed()
        .filter(|_| is_complete)
        .map_or(Ok(()), |label| editor.label(label, Overlap::Correct))
}

/// The piece of a token that is drawn nearest to `x`: a character, or else a word of its own such
/// as either half of "Oslo-based".
fn piece_at(shown: &Shown, token: usize, x: i32, by_character: bool) -> Option<TextRange> {
    let word = shown.word(token);
    let mut pieces: Vec<_> = if by_character {
        word.grapheme_indices(true).collect()
    } else {
        word.unicode_word_indices().collect()
    };
    if pieces.len() < 2 {
        pieces = vec![(0, word)];
    }
    let selector = format!("[data-row=\"{}\"] .word[data-token=\"{token}\"]", shown.index);
    let text_node = document().query_selector(&selector).ok()??.first_child()?;
    let range = document().create_range().ok()?;
    let mut units = (0, 0);
    let mut utf16 = |at: usize| {
        units = (at, units.1 + word[units.0..at].encode_utf16().count() as u32);
        units.1
    };
    let distances = pieces.into_iter().filter_map(|(start, piece)| {
        range
            .set_start(&text_node, utf16(start))
            .and(range.set_end(&text_node, utf16(start + piece.len())))
            .ok()?;
        let drawn = range.get_bounding_client_rect();
        Some((
            (drawn.left() - f64::from(x)).max(f64::from(x) - drawn.right()),
            start..start + piece.len(),
        ))
    });
    let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
    Some(text_range(nearest) + shown.sentence.tokens()[token].range.start())
}
