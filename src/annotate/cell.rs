//! Rows of tags, and their cells, which are text until the user types in one.

use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelId, Layer, Origin, built_in};
use tagloom_editor::{Selection, hints};
use yew::prelude::*;

use super::tag_field::TagField;
use super::{Mode, Shown};

/// One row of a layer: entities have one for each depth of nesting.
#[derive(Clone, PartialEq)]
pub struct TagRow {
    pub layer: Layer,
    pub tier: usize,
    pub cells: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
pub struct Cell {
    pub text: String,
    label: Option<LabelId>,
    suggested: bool,
}

impl Cell {
    /// Whether it is a Japanese part of speech, which the card writes with a level on each line.
    fn has_levels(&self) -> bool {
        self.label.is_some_and(built_in::is_ipadic)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let has_levels = self.has_levels();
        self.text.split_inclusive(move |c| has_levels && matches!(c, '-' | '／'))
    }
}

/// A row that says what a dictionary knows of each word. It cannot be edited.
pub struct FormRow {
    pub name: String,
    pub cells: Vec<String>,
}

pub fn form_rows(Shown { sentence, .. }: &Shown) -> Vec<FormRow> {
    let row = |name, form: &dyn Fn(usize) -> Option<String>| FormRow {
        name,
        cells: (0..sentence.tokens().len()).map(|token| form(token).unwrap_or_default()).collect(),
    };
    let base_form = |token: usize| sentence.base_form(sentence.tokens()[token].range);
    let rows = sentence.has_forms().then(|| {
        [
            row(t!("language-reading"), &|token| sentence.reading(token).map(str::to_owned)),
            row(t!("language-base-form"), &|token| base_form(token).map(str::to_owned)),
        ]
    });
    rows.into_iter().flatten().collect()
}

pub fn rows(shown: &Shown, layer: Layer, scheme: Scheme) -> Vec<TagRow> {
    let sentence = &shown.sentence;
    let cell = |text: String, tagged: Option<(LabelId, Origin)>| Cell {
        text,
        label: tagged.map(|tagged| tagged.0),
        suggested: tagged.is_some_and(|tagged| sentence.is_suggestion(layer, tagged.1)),
    };
    if layer == Layer::Pos {
        let cells = sentence.tokens().iter().map(|token| {
            cell(
                token.pos.map_or("_", |pos| shown.labels.name(pos.label)).to_owned(),
                token.pos.map(|pos| (pos.label, pos.origin)),
            )
        });
        return vec![TagRow { layer, tier: 0, cells: cells.collect() }];
    }
    let tiers = sentence.tiers(layer).into_iter().enumerate().map(|(tier, spans)| {
        let cells = sentence.tags(&spans, scheme).into_iter().enumerate().map(|(token, tag)| {
            let span = spans.iter().find(|span| span.tokens.contains(&token));
            cell(
                tag.map(|label| shown.labels.name(label)).to_string(),
                span.map(|span| (span.span.label, span.span.origin)),
            )
        });
        TagRow { layer, tier, cells: cells.collect() }
    });
    tiers.collect()
}

/// What the cells of a sentence depend on, besides their tags.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub shown: &'a Shown,
    pub layer: Layer,
    pub selection: Option<Selection>,
    /// `None` in a sentence that is not open.
    pub mode: Option<&'a Mode>,
}

impl Context<'_> {
    pub fn is_selected(&self, token: usize) -> bool {
        self.selection.is_some_and(|selection| selection.tokens().contains(&token))
    }

    pub fn tag(&self, row: &TagRow, token: usize) -> TagCell {
        let (cell, is_active) = (row.cells[token].clone(), row.layer == self.layer);
        let selected = is_active && self.is_selected(token);
        let typing = match self.mode {
            Some(Mode::Cell { tier, initial }) if selected && *tier == row.tier => {
                Some(initial.clone())
            }
            _ => None,
        };
        let hue = cell.label.filter(|_| is_active).map(|label| self.shown.labels[label].hue);
        TagCell { cell, layer: row.layer, tier: row.tier, token, hue, selected, typing }
    }

    /// A word, with its hint or its selected part where it has one.
    pub fn word(&self, token: usize) -> Html {
        let (shown, word) = (self.shown, self.shown.word(token));
        let hint = match self.mode {
            Some(Mode::Hints { typed, .. }) => {
                Some(hints::hint(token, shown.sentence.tokens().len()))
                    .filter(|hint| hint.starts_with(typed))
            }
            _ => None,
        };
        let range = shown.sentence.tokens()[token].range;
        let part = match self.selection.map(|selection| selection.focus) {
            Some(tagloom_editor::Focus::Part(part)) => part
                .intersect(range)
                .filter(|part| !part.is_empty())
                .map(|part| part - range.start()),
            _ => None,
        };
        let is_cursor = self.selection.is_some_and(|selection| selection.head == token);
        let selected = self.is_selected(token) && part.is_none();
        html! {
            <div class={classes!("word", selected.then_some("selected"), is_cursor.then_some("cursor"), (hint.is_some() || part.is_some()).then_some("overlaid"), clip_if_long(word))} role="cell" data-token={token.to_string()} lang={shown.language.clone()}>
                { word }
                // Over the word, whose own text has to stay one node for the mouse to measure.
                if let Some(part) = part {
                    <span class="part" aria-hidden="true">{ &word[..part.start().into()] }<b>{ &word[part] }</b>{ &word[part.end().into()..] }</span>
                }
                if let Some(hint) = hint {
                    <kbd class="hint">{ hint }</kbd>
                }
            </div>
        }
    }
}

/// All that a tag's cell shows.
#[derive(PartialEq)]
pub struct TagCell {
    cell: Cell,
    layer: Layer,
    tier: usize,
    token: usize,
    /// Only a label of the active layer has one.
    hue: Option<u16>,
    selected: bool,
    /// What its field starts with, while it is one.
    typing: Option<String>,
}

impl TagCell {
    pub fn view(&self) -> Html {
        let &Self { ref cell, layer, tier, token, hue, selected, ref typing } = self;
        let class = classes!(
            "tag",
            selected.then_some("selected"),
            hue.map(|_| "labelled"),
            cell.suggested.then_some("suggested"),
            cell.has_levels().then_some("levels"),
            if typing.is_some() { Some("typing") } else { clip_if_long(&cell.text) }
        );
        html! {
            <div {class} role="cell" style={hue.filter(|_| layer.has_spans()).map(|hue| format!("--hue:{hue}"))}
                data-token={token.to_string()} data-layer={(layer as usize).to_string()} data-tier={tier.to_string()}>
                { &cell.text }
                if let Some(initial) = typing.clone() {
                    <TagField {tier} {initial} current={cell.text.clone()} />
                }
            </div>
        }
    }
}

/// Clipping every cell would double the time to paint a sentence.
fn clip_if_long(text: &str) -> Option<&'static str> {
    (text.len() > 14).then_some("long")
}
