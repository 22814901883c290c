//! A sentence that is not open: its text, with the active layer marked on it.

use std::ops::Range;

use tagloom_doc::{Layer, Node, Span, Status, TextRange, Tree};
use tagloom_editor::Selection;
use yew::prelude::*;

use super::Shown;

/// Fewer pixels than the words of real text take, on average.
const NARROW_TOKEN: f64 = 30.0;

/// About the least height that the style sheet can give a row in a window of some width.
pub fn least_height(tokens: f64, width: f64) -> f64 {
    56.0 + 34.0 * (tokens * NARROW_TOKEN / width).floor()
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
    pub layer: Layer,
    /// A press or a drag on it. Only then do its words need elements of their own.
    pub selection: Option<Selection>,
}

#[component]
pub fn SentenceRow(props: &Props) -> Html {
    let Props { shown, layer, .. } = props;
    let marked = if *layer == Layer::Relation { Layer::Entity } else { *layer };
    let tree = Tree::new(&shown.sentence, &[marked]);
    let name = |node: &Node| {
        format!("{} {}", &shown.text[node.span.range], shown.labels.name(node.span.label))
    };
    html! {
        <div class={classes!("sentence", shown.sentence.skipped.then_some("skipped"))}>
            { margin(shown, *layer) }
            <p dir={shown.direction()} lang={shown.language.clone()}>
                { phrase(props, &tree.children, 0..shown.sentence.tokens().len(), None) }
                { for tree.bands.iter().map(name).map(|text| html! { <span class="aside">{ text }</span> }) }
                if marked == Layer::Entity { { relations(shown) } }
            </p>
        </div>
    }
}

/// The sentence's relations in words.
pub fn relations(shown: &Shown) -> Html {
    let words = |id| {
        let words = shown.sentence.entity(id).map(|span| shown.text[span.range].to_owned());
        words.unwrap_or_else(|| t!("annotate-another-sentence"))
    };
    let relations = shown.sentence.relations().iter().map(|relation| {
        let class = classes!("aside", shown.sentence.is_suggestion(Layer::Relation, relation.origin).then_some("suggested"));
        let name = shown.labels.name(relation.label);
        html! { <span {class}>{ format!("{} {name} → {}", words(relation.from), words(relation.to)) }</span> }
    });
    relations.collect()
}

/// The sentence's number, or a sign of its state.
pub fn margin(shown: &Shown, layer: Layer) -> Html {
    let (number, sentence) = (shown.index + 1, &shown.sentence);
    let (class, sign, state) = match sentence.status[layer] {
        _ if sentence.skipped => ("", "–".to_owned(), t!("annotate-state-skipped")),
        Status::Confirmed(_) if sentence.is_checked(layer, &shown.labels) => {
            ("confirmed", "✓".to_owned(), t!("annotate-state-confirmed"))
        }
        Status::Confirmed(_) => ("edited", "(✓)".to_owned(), t!("annotate-state-outdated")),
        Status::Edited | Status::Marked => {
            ("edited", format!("{number}•"), t!("annotate-state-edited"))
        }
        Status::Blank | Status::Suggested => ("", number.to_string(), t!("annotate-state-open")),
    };
    let title = t!("annotate-sentence-state", number = number.to_string(), state);
    html! {
        <span class={classes!("margin", class)}>
            <span role="img" aria-label={title.clone()} {title}>{ sign }</span>
            if let Some(note) = &sentence.flag {
                <span class="flag" role="img" aria-label={t!("annotate-flagged", note)} title={t!("annotate-flagged", note)}>{ "⚑" }</span>
            }
        </span>
    }
}

/// The tokens of a span or the sentence, with a mark around each of `nodes`.
fn phrase(props: &Props, nodes: &[Node], tokens: Range<usize>, of: Option<&Span>) -> Html {
    let (shown, sentence) = (&props.shown, &props.shown.sentence);
    let has_word_elements =
        props.selection.is_some() || props.layer == Layer::Pos || sentence.has_fragments();
    let is_in_gap = |word| {
        of.is_some_and(|span| {
            !sentence.fragments(span).iter().any(|piece| piece.contains_range(word))
        })
    };
    let mut parts = Vec::new();
    // The text from here on has not been added yet.
    let mut from = sentence.tokens()[tokens.start].range.start();
    let text_until =
        |from, to| (from < to).then(|| Html::from(&shown.text[TextRange::new(from, to)]));
    let mut nodes = nodes.iter().peekable();
    let mut token = tokens.start;
    while token < tokens.end {
        let Some(node) = nodes.next_if(|node| node.tokens.start == token) else {
            if has_word_elements {
                let range = sentence.tokens()[token].range;
                parts.extend(text_until(from, range.start()));
                parts.push(word(props, token, is_in_gap(range)));
                from = range.end();
            }
            token += 1;
            continue;
        };
        parts.extend(text_until(from, node.span.range.start()));
        from = node.span.range.end();
        let suggested = sentence.is_suggestion(node.layer, node.span.origin).then_some("suggested");
        parts.push(html! {
            <mark class={classes!(suggested)} style={shown.hue(node.span.label)} data-token={token.to_string()}>
                { phrase(props, &node.children, node.tokens.clone(), Some(&node.span)) }
                <small>{ shown.labels.name(node.span.label) }</small>
            </mark>
        });
        token = node.tokens.end;
    }
    parts.extend(text_until(from, sentence.range_of(tokens).end()));
    parts.into_iter().collect()
}

fn word(Props { shown, layer, selection }: &Props, token: usize, is_in_gap: bool) -> Html {
    let selected = selection.is_some_and(|selection| selection.tokens().contains(&token));
    let pos = shown.sentence.tokens()[token].pos.filter(|_| *layer == Layer::Pos);
    html! {
        <span class={classes!("word", selected.then_some("selected"), is_in_gap.then_some("gap"))} data-token={token.to_string()}>
            { shown.word(token) }
            if let Some(pos) = pos {
                <small class="pos">{ shown.labels.name(pos.label) }</small>
            }
        </span>
    }
}
