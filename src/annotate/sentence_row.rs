//! A sentence that is not open: its text, with the active layer marked on it.

use std::ops::Range;

use tagloom_doc::{Layer, Node, Status, TextRange, Tree};
use tagloom_editor::Selection;
use yew::prelude::*;

use super::Shown;

/// The height of a row of one line, as the style sheet makes it.
pub const HEIGHT: f64 = 56.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shown,
    pub layer: Layer,
    /// A drag over it.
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
                { phrase(props, &tree.children, 0..shown.sentence.tokens().len()) }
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
    let title = t!("annotate-sentence-state", number, state);
    html! {
        <span class={classes!("margin", class)}>
            <span role="img" aria-label={title.clone()} {title}>{ sign }</span>
            if let Some(note) = &sentence.flag {
                <span class="flag" role="img" aria-label={t!("annotate-flagged", note)} title={t!("annotate-flagged", note)}>{ "⚑" }</span>
            }
        </span>
    }
}

/// Some tokens, with the text between them and a mark around each of `nodes`.
fn phrase(props: &Props, nodes: &[Node], tokens: Range<usize>) -> Html {
    let (shown, sentence) = (&props.shown, &props.shown.sentence);
    let mut parts = Vec::new();
    let mut nodes = nodes.iter().peekable();
    let mut token = tokens.start;
    while token < tokens.end {
        if token > tokens.start {
            let gap = TextRange::new(
                sentence.tokens()[token - 1].range.end(),
                sentence.tokens()[token].range.start(),
            );
            parts.extend((!gap.is_empty()).then(|| Html::from(&shown.text[gap])));
        }
        let Some(node) = nodes.next_if(|node| node.tokens.start == token) else {
            parts.push(word(props, token));
            token += 1;
            continue;
        };
        let suggested = sentence.is_suggestion(node.layer, node.span.origin).then_some("suggested");
        parts.push(html! {
            <mark class={classes!(suggested)} style={shown.hue(node.span.label)} data-token={token.to_string()}>
                { phrase(props, &node.children, node.tokens.clone()) }
                <small>{ shown.labels.name(node.span.label) }</small>
            </mark>
        });
        token = node.tokens.end;
    }
    parts.into_iter().collect()
}

fn word(Props { shown, layer, selection }: &Props, token: usize) -> Html {
    let selected = selection.is_some_and(|selection| selection.tokens().contains(&token));
    let pos = shown.sentence.tokens()[token].pos.filter(|_| *layer == Layer::Pos);
    html! {
        <span class={if selected { "word selected" } else { "word" }} data-token={token.to_string()}>
            { shown.word(token) }
            if let Some(pos) = pos {
                <small class="pos">{ shown.labels.name(pos.label) }</small>
            }
        </span>
    }
}
