//! An excerpt's spans and relations as lists, for the formats that give offsets.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tagloom_doc::{Layer, Sentence, Span, Status, TextRange};

use super::{Loss, Page};
use crate::OffsetUnit;
use crate::offsets::Ruler;

pub(crate) struct Listed<'a> {
    pub sentence: &'a Sentence,
    pub span: Span,
    pub label: &'a str,
    /// Counted from the excerpt's first token.
    pub tokens: Range<usize>,
}

pub(crate) struct ListedRelation<'a> {
    /// Places in the list of entities.
    pub from: usize,
    pub to: usize,
    pub label: &'a str,
}

/// Gives ranges of the document in a file's unit, from the start of an excerpt.
pub(crate) struct Measure<'a> {
    ruler: Ruler<'a>,
    excerpt: TextRange,
}

impl Measure<'_> {
    pub fn of(&self, range: TextRange) -> Range<usize> {
        let range = range - self.excerpt.start();
        self.ruler.units(range.start())..self.ruler.units(range.end())
    }
}

impl<'a> Page<'a> {
    pub fn measure(&self, unit: OffsetUnit) -> Measure<'a> {
        Measure { ruler: Ruler::new(self.excerpt.text(), unit), excerpt: self.excerpt.range }
    }

    /// The layer that goes into a format's one list of spans.
    pub fn span_layer(&self) -> Option<Layer> {
        self.held.iter().copied().find(|layer| layer.has_spans())
    }

    /// Whether anything, a person or a model, has annotated that layer.
    pub fn is_annotated(&self) -> bool {
        self.span_layer().is_some_and(|layer| {
            self.excerpt.sentences.iter().any(|it| it.status[layer] != Status::Blank)
        })
    }

    pub fn class(&self) -> Option<&'a str> {
        self.excerpt.class.map(|class| self.labels.name(class))
    }

    pub fn spans(&self, layer: Option<Layer>) -> Vec<Listed<'a>> {
        let (mut listed, mut before) = (Vec::new(), 0);
        for sentence in self.excerpt.sentences {
            listed.extend(layer.into_iter().flat_map(|layer| sentence.token_spans(layer)).map(
                |it| Listed {
                    sentence,
                    span: it.span,
                    label: self.labels.name(it.span.label),
                    tokens: before + it.tokens.start..before + it.tokens.end,
                },
            ));
            before += sentence.tokens().len();
        }
        listed
    }

    /// The relations between some entities, if relations are being written.
    pub fn relations(&mut self, entities: &[Listed]) -> Vec<ListedRelation<'a>> {
        let mut listed = Vec::new();
        if !self.has(Layer::Relation) {
            return listed;
        }
        let places: FxHashMap<_, _> =
            entities.iter().zip(0..).map(|(it, at)| (it.span.id, at)).collect();
        for relation in self.excerpt.sentences.iter().flat_map(|sentence| sentence.relations()) {
            match (places.get(&relation.from), places.get(&relation.to)) {
                (Some(&from), Some(&to)) => {
                    listed.push(ListedRelation {
                        from,
                        to,
                        label: self.labels.name(relation.label),
                    });
                }
                _ => self.losses.add(Loss::RelationEnd, 1),
            }
        }
        listed
    }
}
