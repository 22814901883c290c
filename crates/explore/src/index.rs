//! A project's documents as numbers, and how edits reach them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use tagloom_doc::{
    Details, Document, DocumentId, LabelId, Labels, Layer, PerLayer, Project, Sentence, TextRange,
};
use tagloom_formats::conllu_lemmas;
use tagloom_learn::TagSet;
use tagloom_wordnet::Lemmatiser;

use crate::lexicon::{Lexicon, Word};
use crate::pairs::Matrix;
use crate::view::View;
use crate::{DEFAULT_LANGUAGE, Filter, Form, Refusal, Window};

/// About how many tokens are looked up at a time.
const BATCH: usize = 256;

/// An entity, a chunk, or the entity that a relation starts at.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    /// As it is stored, so that merging labels changes nothing here.
    pub label: LabelId,
}

impl Span {
    pub fn tokens(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Sentences in a row. Positions count tokens from the first.
#[derive(Default)]
pub(crate) struct Tokens {
    /// Each token's kind in the [`Lexicon`].
    pub kinds: Vec<u32>,
    /// Where each token starts in the text.
    pub offsets: Vec<u32>,
    pub sentence_starts: Vec<u32>,
    /// By start, outer ones first.
    pub spans: PerLayer<Vec<Span>>,
}

pub(crate) struct Text {
    pub id: DocumentId,
    pub details: Details,
    pub text: Arc<str>,
    pub tokens: Tokens,
}

pub struct Index {
    pub(crate) labels: Arc<Labels>,
    /// The set that the tags in use are from, which decides their universal tags.
    pub(crate) tag_set: TagSet,
    pub(crate) lexicon: Lexicon,
    pub(crate) texts: BTreeMap<DocumentId, Text>,
    /// The last matrix, which several questions in a row are likely to share.
    matrix: RefCell<Option<(Filter, Rc<Matrix>)>>,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            labels: Arc::new(Labels::built_in()),
            tag_set: TagSet::Penn,
            lexicon: Lexicon::default(),
            texts: BTreeMap::new(),
            matrix: RefCell::default(),
        }
    }
}

impl Index {
    /// Takes in a project's labels and catalogue. It forgets the documents that have gone or have
    /// changed language.
    pub fn follow(&mut self, project: &Project) {
        self.matrix.take();
        let tags = |labels: &Labels| -> Vec<_> {
            labels.active(Layer::Pos).map(|(id, label)| (id, label.name.clone())).collect()
        };
        if tags(&self.labels) != tags(project.labels()) {
            self.lexicon.forget_lemmas();
        }
        self.labels = Arc::clone(project.labels());
        let uses = project.total().uses(&self.labels);
        let tags = self.labels.active(Layer::Pos);
        let counts: Vec<_> =
            tags.map(|(id, tag)| (&*tag.name, uses[id.index()] as usize)).collect();
        self.tag_set = TagSet::guess(counts.into_iter()).unwrap_or(TagSet::Penn);
        self.texts.retain(|id, text| {
            let Some(entry) = project.catalogue().get(id) else { return false };
            let is_kept = !entry.details.binned && entry.details.language == text.details.language;
            text.details.clone_from(&entry.details);
            is_kept
        });
    }

    /// A document's text, if it is indexed.
    pub fn text(&self, id: DocumentId) -> Option<&Arc<str>> {
        self.texts.get(&id).map(|text| &text.text)
    }

    pub fn insert(&mut self, id: DocumentId, details: &Details, document: &Document) {
        self.matrix.take();
        let text = Arc::clone(document.text());
        let sentences = document.sentences().iter().map(Arc::as_ref);
        let tokens = Tokens::new(&mut self.lexicon, details, &text, sentences);
        self.texts.insert(id, Text { id, details: details.clone(), text, tokens });
    }

    pub fn remove(&mut self, id: DocumentId) {
        self.matrix.take();
        self.texts.remove(&id);
    }

    /// Puts sentences in the place of those that start in a stretch of an indexed document.
    pub fn replace(&mut self, id: DocumentId, stretch: TextRange, sentences: &[Sentence]) {
        self.matrix.take();
        let Some(Text { details, text, tokens, .. }) = self.texts.get_mut(&id) else { return };
        let [first, end] = [stretch.start(), stretch.end()].map(|offset| {
            let starts_before = |&start: &u32| tokens.offsets[start as usize] < offset.into();
            tokens.sentence_starts.partition_point(starts_before)
        });
        tokens.splice(first..end, Tokens::new(&mut self.lexicon, details, text, sentences.iter()));
    }

    /// Whether a filter's English lemmas need [`Self::set_lemmatiser`] first.
    pub fn needs_lemmatiser(&self, filter: &Filter) -> bool {
        filter.form == Form::Lemma
            && self.lexicon.lemmatiser.is_none()
            && self.texts.values().any(|text| language(&text.details) == "en")
    }

    pub fn set_lemmatiser(&mut self, lemmatiser: Lemmatiser) {
        self.matrix.take();
        self.lexicon.lemmatiser = Some(lemmatiser);
        self.lexicon.forget_lemmas();
    }

    pub(crate) fn prepare(&mut self, filter: &Filter) {
        self.lexicon.prepare(filter, &self.labels);
    }

    pub(crate) fn matrix(&self, view: &View, window: &Window) -> Result<Rc<Matrix>, Refusal> {
        // One that is of no use is freed before the next is built.
        let last = self.matrix.take();
        let last =
            last.filter(|(filter, matrix)| filter == view.filter && matrix.window == *window);
        let matrix = match last {
            Some((_, matrix)) => matrix,
            None => Rc::new(Matrix::new(view, *window)?),
        };
        self.matrix.replace(Some((view.filter.clone(), Rc::clone(&matrix))));
        Ok(matrix)
    }
}

fn language(details: &Details) -> &str {
    details.language.as_deref().unwrap_or(DEFAULT_LANGUAGE)
}

impl Tokens {
    fn new<'s>(
        lexicon: &mut Lexicon,
        details: &Details,
        text: &str,
        sentences: impl Iterator<Item = &'s Sentence> + Clone,
    ) -> Self {
        let language = lexicon.strings.intern(language(details));
        let count = sentences.clone().map(|sentence| sentence.tokens().len()).sum();
        let (kinds, offsets) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut tokens = Self { kinds, offsets, ..Self::default() };
        let mut words = Vec::with_capacity(count.min(2 * BATCH));
        for sentence in sentences {
            let first = tokens.offsets.len();
            tokens.sentence_starts.push(first as u32);
            tokens.offsets.extend(sentence.tokens().iter().map(|it| u32::from(it.range.start())));
            let (lemmas, has_forms) = (conllu_lemmas(sentence, text), sentence.has_forms());
            words.extend(sentence.tokens().iter().enumerate().map(|(index, token)| {
                let lemma = lemmas.get(index).copied().flatten();
                let base = lemma.or_else(|| has_forms.then(|| sentence.base_form(token.range))?);
                Word { spelling: &text[token.range], base, tag: token.pos.map(|pos| pos.label) }
            }));
            if words.len() >= BATCH {
                lexicon.number(&words, language, &mut tokens.kinds);
                words.clear();
            }
            let span = |range, label| {
                let Range { start, end } = sentence.tokens_in(range);
                Span { start: (first + start) as u32, end: (first + end) as u32, label }
            };
            for layer in [Layer::Entity, Layer::Chunk] {
                let spans = sentence.spans(layer).iter();
                tokens.spans[layer].extend(spans.map(|own| span(own.range, own.label)));
            }
            for entity in sentence.spans(Layer::Entity) {
                let links = sentence.relations().iter().filter(|link| link.from == entity.id);
                tokens.spans[Layer::Relation]
                    .extend(links.map(|link| span(entity.range, link.label)));
            }
        }
        lexicon.number(&words, language, &mut tokens.kinds);
        tokens
    }

    /// Where a sentence starts. The one after the last starts at the end.
    fn start_of(&self, sentence: usize) -> usize {
        self.sentence_starts.get(sentence).map_or(self.kinds.len(), |&start| start as usize)
    }

    pub fn sentence(&self, sentence: usize) -> Range<usize> {
        self.start_of(sentence)..self.start_of(sentence + 1)
    }

    pub fn sentence_at(&self, position: usize) -> usize {
        self.sentence_starts.partition_point(|&start| start as usize <= position) - 1
    }

    fn splice(&mut self, sentences: Range<usize>, new: Self) {
        let old = self.start_of(sentences.start)..self.start_of(sentences.end);
        let (start, end) = (old.start as u32, old.end as u32);
        let moved = |position: u32| position - end + start + new.kinds.len() as u32;
        self.sentence_starts[sentences.end..].iter_mut().for_each(|at| *at = moved(*at));
        self.sentence_starts.splice(sentences, new.sentence_starts.iter().map(|at| start + at));
        for layer in Layer::ALL {
            let spans = &mut self.spans[layer];
            let [first, after] =
                [start, end].map(|at| spans.partition_point(|span| span.start < at));
            for span in &mut spans[after..] {
                (span.start, span.end) = (moved(span.start), moved(span.end));
            }
            let placed =
                |span: &Span| Span { start: start + span.start, end: start + span.end, ..*span };
            spans.splice(first..after, new.spans[layer].iter().map(placed));
        }
        self.kinds.splice(old.clone(), new.kinds);
        self.offsets.splice(old, new.offsets);
    }
}
