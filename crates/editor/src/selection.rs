//! What is selected in the open sentence.

use std::ops::Range;

use tagloom_doc::{Layer, Relation, Sentence, SpanId, TextRange, TokenSpan};

/// The tokens from `anchor` to `head`, both included. A relation points the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub anchor: usize,
    pub head: usize,
    pub focus: Focus,
}

/// Something finer than the selected tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Tokens,
    /// Text that starts or ends inside a token, which labelling will split.
    Part(TextRange),
    Relation {
        from: SpanId,
        to: SpanId,
    },
}

impl Selection {
    pub fn new(anchor: usize, head: usize) -> Self {
        Self { anchor, head, focus: Focus::Tokens }
    }

    pub fn token(index: usize) -> Self {
        Self::new(index, index)
    }

    pub fn of(tokens: Range<usize>) -> Self {
        Self::new(tokens.start, tokens.end.saturating_sub(1))
    }

    /// A range of the text, which may cut tokens.
    pub fn of_text(sentence: &Sentence, range: TextRange) -> Self {
        let tokens = sentence.tokens_in(range);
        let cuts = !tokens.is_empty() && !range.contains_range(sentence.range_of(tokens.clone()));
        Self { focus: if cuts { Focus::Part(range) } else { Focus::Tokens }, ..Self::of(tokens) }
    }

    pub fn of_relation(sentence: &Sentence, relation: &Relation) -> Self {
        let first_token = |id| sentence.entity(id).map(|span| sentence.tokens_in(span.range).start);
        let anchor = first_token(relation.from).unwrap_or(0);
        let focus = Focus::Relation { from: relation.from, to: relation.to };
        Self { anchor, head: first_token(relation.to).unwrap_or(anchor), focus }
    }

    pub fn tokens(self) -> Range<usize> {
        self.anchor.min(self.head)..self.anchor.max(self.head) + 1
    }

    /// The span on exactly the selected tokens.
    pub fn span(self, sentence: &Sentence, layer: Layer) -> Option<TokenSpan> {
        sentence
            .token_spans(layer)
            .rfind(|span| self.focus == Focus::Tokens && span.tokens == self.tokens())
    }

    /// The selected relation's ends, or the innermost entities at the anchor and at the head.
    pub fn entity_pair(self, sentence: &Sentence) -> Option<(SpanId, SpanId)> {
        if let Focus::Relation { from, to } = self.focus {
            return Some((from, to));
        }
        let entity_at =
            |token| sentence.token_spans(Layer::Entity).rfind(|span| span.tokens.contains(&token));
        let (from, to) = (entity_at(self.anchor)?.span.id, entity_at(self.head)?.span.id);
        (from != to).then_some((from, to))
    }

    /// The nearest selection that the sentence has room for.
    pub(crate) fn within(self, sentence: &Sentence) -> Self {
        let last = sentence.tokens().len() - 1;
        let focus_exists = match self.focus {
            Focus::Tokens => true,
            Focus::Part(range) => sentence.tokens_in(range) == self.tokens(),
            Focus::Relation { from, to } => {
                sentence.relations().iter().any(|link| (link.from, link.to) == (from, to))
            }
        };
        let focus = if focus_exists { self.focus } else { Focus::Tokens };
        Self { anchor: self.anchor.min(last), head: self.head.min(last), focus }
    }
}
