//! A text and its sentences.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crate::{Labels, Layer, Offset, Relation, Sentence, Span, SpanId, TextRange};

/// Sentences are shared, so that history and the screen can hold them without copying, and can
/// tell by address whether one changed.
#[derive(Clone, Debug)]
pub struct Document {
    text: Arc<str>,
    sentences: Vec<Arc<Sentence>>,
    last_span: SpanId,
}

/// The one way that a document changes: some sentences give way to others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The text of both. Unlike a sentence's number, it outlives the cutting of other sentences.
    pub(crate) range: TextRange,
    pub(crate) sentences: Vec<Arc<Sentence>>,
}

impl Document {
    pub fn new(text: impl Into<Arc<str>>, sentences: Vec<Sentence>) -> Self {
        let mut document =
            Self { text: text.into(), sentences: Vec::new(), last_span: SpanId::UNASSIGNED };
        document.append(sentences);
        document
    }

    /// Adds sentences that come after those that it has.
    pub fn append(&mut self, sentences: Vec<Sentence>) {
        let assigned = sentences.iter().flat_map(Sentence::span_ids).filter(|id| id.is_assigned());
        self.last_span = assigned.fold(self.last_span, SpanId::max);
        self.sentences.extend(sentences.into_iter().map(|mut sentence| {
            sentence.assign_ids(&mut self.last_span);
            Arc::new(sentence)
        }));
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// The highest id that a span has had since the document was read.
    pub fn last_span(&self) -> SpanId {
        self.last_span
    }

    /// Gives no new span an id up to `last`, since undo may bring back spans that have them.
    pub fn reserve_spans(&mut self, last: SpanId) {
        self.last_span = self.last_span.max(last);
    }

    /// The sentences as stored. See [`Self::sentence`] for what the user sees.
    pub fn sentences(&self) -> &[Arc<Sentence>] {
        &self.sentences
    }

    /// A sentence after its labels' merges and deletions.
    pub fn sentence(&self, index: usize, labels: &Labels) -> Arc<Sentence> {
        match self.sentences[index].resolved(labels) {
            Cow::Borrowed(_) => Arc::clone(&self.sentences[index]),
            Cow::Owned(sentence) => Arc::new(sentence),
        }
    }

    /// How many sentences start before an offset.
    pub fn sentences_before(&self, offset: Offset) -> usize {
        self.sentences.partition_point(|sentence| sentence.range().start() < offset)
    }

    /// The entity with this id, in whichever sentence.
    pub fn entity(&self, id: SpanId) -> Option<&Span> {
        self.sentences.iter().find_map(|sentence| sentence.entity(id))
    }

    /// The splices that put `sentences` in the place of others, and remove the relations to any
    /// entity that is lost by it. There are none if nothing would change.
    pub fn rewrite(&self, replaced: Range<usize>, sentences: Vec<Sentence>) -> Vec<Splice> {
        if self.sentences[replaced.clone()].iter().map(Arc::as_ref).eq(&sentences) {
            return Vec::new();
        }
        self.rewrite_parts(vec![(replaced, sentences)])
    }

    /// [`Self::rewrite`] for many single sentences, given in order.
    pub fn rewrite_each(&self, sentences: Vec<(usize, Sentence)>) -> Vec<Splice> {
        self.rewrite_parts(
            sentences.into_iter().map(|(index, new)| (index..index + 1, vec![new])).collect(),
        )
    }

    /// [`Self::rewrite`] for many runs of sentences, none of which overlap.
    pub fn rewrite_parts(&self, mut parts: Vec<(Range<usize>, Vec<Sentence>)>) -> Vec<Splice> {
        let mut lost = BTreeSet::new();
        for (replaced, new) in &parts {
            let kept = new.iter().flat_map(|new| new.spans(Layer::Entity));
            let kept: BTreeSet<SpanId> = kept.map(|span| span.id).collect();
            let old =
                self.sentences[replaced.clone()].iter().flat_map(|old| old.spans(Layer::Entity));
            lost.extend(old.map(|span| span.id).filter(|id| !kept.contains(id)));
        }
        let dangles = |relation: &Relation| lost.contains(&relation.to);
        if !lost.is_empty() {
            let replaced: BTreeSet<usize> = parts.iter().flat_map(|part| part.0.clone()).collect();
            for (index, other) in self.sentences.iter().enumerate() {
                if other.relations().iter().any(dangles) && !replaced.contains(&index) {
                    parts.push((index..index + 1, vec![Sentence::clone(other)]));
                }
            }
        }
        // From the end, so that a splice moves only sentences that are done with.
        parts.sort_by_key(|part| Reverse(part.0.start));
        let splices = parts.into_iter().filter_map(|(replaced, mut new)| {
            new.iter_mut().for_each(|new| new.retain_relations(|relation| !dangles(relation)));
            let all = self.sentences[replaced].iter().map(Arc::as_ref).chain(&new);
            let range = all.map(Sentence::range).reduce(TextRange::cover)?;
            Some(Splice { range, sentences: new.into_iter().map(Arc::new).collect() })
        });
        splices.collect()
    }

    /// The sentences that start in a range of the text.
    pub(crate) fn starting_in(&self, range: TextRange) -> Range<usize> {
        self.sentences_before(range.start())..self.sentences_before(range.end())
    }

    /// Whether a sentence has text on both sides of an offset.
    fn is_inside_sentence(&self, at: Offset) -> bool {
        self.sentences[..self.sentences_before(at)].last().is_some_and(|it| at < it.range().end())
    }

    /// Applies a splice and returns its inverse. It does nothing where a change of language has
    /// since cut the text elsewhere, which happens only to sentences that hold nobody's work.
    pub(crate) fn apply(&mut self, Splice { range, mut sentences }: Splice) -> Option<Splice> {
        if self.is_inside_sentence(range.start()) || self.is_inside_sentence(range.end()) {
            return None;
        }
        for sentence in &mut sentences {
            if sentence.span_ids().any(|id| !id.is_assigned()) {
                Arc::make_mut(sentence).assign_ids(&mut self.last_span);
            }
        }
        let replaced = self.starting_in(range);
        Some(Splice { range, sentences: self.sentences.splice(replaced, sentences).collect() })
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.sentences == other.sentences
    }
}
