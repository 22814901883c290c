//! An index as one filter shows it.

use std::ops::Range;

use tagloom_doc::{LabelId, LabelKind, Labels, Layer, TextRange, text_range};
use tagloom_learn::TagSet;
use tagloom_learn::tables::UNKNOWN;

use crate::filter::universal;
use crate::index::{Index, Span, Text};
use crate::lexicon::{Lexicon, Terms, normalise};
use crate::{Documents, Filter, Form, Tag};

pub(crate) struct View<'a> {
    pub filter: &'a Filter,
    pub labels: &'a Labels,
    pub tag_set: TagSet,
    pub lexicon: &'a Lexicon,
    pub texts: Vec<&'a Text>,
    pub terms: Terms<'a>,
    /// Each kind's term, or [`UNKNOWN`] if the filter leaves it out.
    pub kept: Vec<u32>,
    /// Whether each kind would be kept if stop words and punctuation were.
    pub allowed: Vec<bool>,
    /// What each label stands for after merges and deletions.
    resolved: Vec<Option<LabelId>>,
}

impl<'a> View<'a> {
    /// The index must have been prepared for the filter.
    pub fn new(index: &'a Index, filter: &'a Filter) -> Self {
        let (labels, lexicon) = (&*index.labels, &index.lexicon);
        let mut view = Self {
            filter,
            labels,
            tag_set: index.tag_set,
            lexicon,
            texts: Vec::new(),
            terms: lexicon.terms(filter.form, filter.match_case),
            kept: Vec::new(),
            allowed: Vec::new(),
            resolved: labels.iter().map(|(id, _)| labels.resolve(id)).collect(),
        };
        view.texts = index.texts.values().filter(|text| view.includes(text)).collect();
        view.allowed = match &filter.tag {
            None => vec![true; lexicon.kinds.len()],
            Some(Tag::Own(tag)) => view.by_tag(false, |other, _| other == *tag),
            Some(Tag::Universal(tag)) => {
                view.by_tag(false, |_, name| universal(name, index.tag_set) == tag)
            }
        };
        let word = filter.word.as_deref().map(|word| view.terms_for(word));
        let kept = view.terms.of_kind.iter().enumerate().map(|(kind, term)| {
            let is_wanted = match &word {
                Some(terms) => terms.contains(term),
                None => {
                    (filter.punctuation || !lexicon.is_punctuation[kind])
                        && (filter.stop_words || !lexicon.is_stop_word[kind])
                }
            };
            if is_wanted && view.allowed[kind] { *term } else { UNKNOWN }
        });
        view.kept = kept.collect();
        view
    }

    fn includes(&self, text: &Text) -> bool {
        match &self.filter.documents {
            Documents::All => true,
            Documents::One(id) => text.id == *id,
            Documents::Class(class) => self.class(text) == Some(*class),
            Documents::Named(part) => {
                text.details.name.to_lowercase().contains(&part.trim().to_lowercase())
            }
        }
    }

    pub fn resolve(&self, label: LabelId) -> Option<LabelId> {
        *self.resolved.get(label.index())?
    }

    pub fn class(&self, text: &Text) -> Option<LabelId> {
        self.resolve(text.details.class?)
    }

    pub fn tag(&self, kind: u32) -> Option<LabelId> {
        self.resolve(self.lexicon.kinds[kind as usize].tag?)
    }

    /// A value for each kind, worked out once for each tag from its id and name.
    pub fn by_tag<T: Copy>(
        &self,
        untagged: T,
        mut value: impl FnMut(LabelId, &str) -> T,
    ) -> Vec<T> {
        let mut values = vec![untagged; self.resolved.len()];
        for (id, label) in self.labels.active(Layer::Pos) {
            values[id.index()] = value(id, &label.name);
        }
        let kinds = 0..self.lexicon.kinds.len() as u32;
        kinds.map(|kind| self.tag(kind).map_or(untagged, |tag| values[tag.index()])).collect()
    }

    /// The spellings, with the filter's treatment of case.
    pub fn written(&self) -> Terms<'a> {
        self.lexicon.terms(Form::Written, self.filter.match_case)
    }

    /// What a typed word may mean: the term that it names, and those of the tokens spelt like it.
    pub fn terms_for(&self, typed: &str) -> Vec<u32> {
        let word = normalise(typed.trim(), self.filter.match_case);
        let (written, spelling) = (self.written(), self.written().names.find(&word));
        let mut terms = Vec::from_iter(self.terms.names.find(&word));
        for (&own, term) in written.of_kind.iter().zip(self.terms.of_kind) {
            if Some(own) == spelling && !terms.contains(term) {
                terms.push(*term);
            }
        }
        terms
    }

    /// The stretches that nothing counted may cross: sentences, or the spans of the filter's label.
    pub fn runs<'t>(&self, text: &'t Text) -> impl Iterator<Item = Range<usize>> + use<'t> {
        let (sentences, spans) = match self.filter.label {
            None => (text.tokens.sentence_starts.len(), Vec::new()),
            Some(label) => (0, self.inside(text, label)),
        };
        (0..sentences).map(|index| text.tokens.sentence(index)).chain(spans)
    }

    /// The spans of a label, with those that overlap joined.
    fn inside(&self, text: &Text, label: LabelId) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for span in self.labelled(text, label).map(Span::tokens) {
            match runs.last_mut() {
                Some(last) if span.start < last.end => last.end = last.end.max(span.end),
                _ => runs.push(span),
            }
        }
        runs
    }

    fn labelled<'t>(&self, text: &'t Text, label: LabelId) -> impl Iterator<Item = &'t Span> {
        let spans = match self.resolve(label).map(|label| self.labels[label].kind) {
            Some(LabelKind::Layer(layer)) => &text.tokens.spans[layer][..],
            _ => &[],
        };
        spans.iter().filter(move |span| self.resolve(span.label) == self.resolve(label))
    }

    /// A layer's spans that the filter keeps, with their labels. A name such as "WHO" is kept
    /// though it is spelt like a stop word, so only `strictly` do stop words and punctuation count.
    pub fn spans(&self, text: &Text, layer: Layer, strictly: bool) -> Vec<Span> {
        let label = self.filter.label.and_then(|label| self.resolve(label));
        let runs = self.filter.label.map(|label| self.inside(text, label));
        let is_inside = |span: &Span| match (label, &runs) {
            (Some(label), _) if self.labels[label].kind == layer.into() => span.label == label,
            (_, Some(runs)) => {
                let run = runs.get(runs.partition_point(|run| run.end < span.end as usize));
                run.is_some_and(|run| run.start <= span.start as usize)
            }
            (_, None) => true,
        };
        let counts = |&kind: &u32| {
            if strictly { self.kept[kind as usize] != UNKNOWN } else { self.allowed[kind as usize] }
        };
        let spans = text.tokens.spans[layer].iter();
        let mut spans: Vec<Span> = spans
            .filter_map(|span| Some(Span { label: self.resolve(span.label)?, ..*span }))
            .filter(|span| is_inside(span) && text.tokens.kinds[span.tokens()].iter().any(counts))
            .collect();
        // Merging two labels can make twins, which the editor shows as one.
        if layer.has_spans() {
            spans.dedup_by_key(|span| (span.start, span.end, span.label));
        }
        spans
    }

    /// Where some tokens are in their text.
    pub fn range(&self, text: &Text, tokens: Range<usize>) -> TextRange {
        let (offsets, last) = (&text.tokens.offsets, tokens.end - 1);
        let length = self.lexicon.spelling(text.tokens.kinds[last]).len();
        text_range(offsets[tokens.start] as usize..offsets[last] as usize + length)
    }
}
