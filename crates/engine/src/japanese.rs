//! The built-in Japanese pipeline: IPADIC's words, and two CRFs for phrases and entities.

mod entities;
mod phrases;
mod words;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{Form, LabelId, Layer, Origin, Sentence, TextRange, text_range};
use tagloom_learn as learn;
use tagloom_text::ipadic::{Analyser, Dictionary, Morpheme};

pub use self::entities::set_pieces;
pub use self::phrases::{compounds, set_words};
pub use self::words::{Word, words};
use crate::Tagger;
use crate::stage::{Runner, Stage, span_tag};

/// The column that names the corpus whose conventions a model is to follow.
pub const STYLE: &str = "style";
/// In tagging, those are UD Japanese GSD's.
pub const GSD: &str = "gsd";

/// What `assets/models/japanese.pack` holds, in postcard: two model files.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Models<'a> {
    pub phrases: &'a [u8],
    pub entities: &'a [u8],
}

pub struct Japanese {
    /// Whether a word starts a phrase.
    phrases: Stage<bool>,
    entities: Stage<Tag<LabelId>>,
}

impl Japanese {
    /// Reads [`Models`].
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let models: Models = postcard::from_bytes(bytes).ok()?;
        let starts = |name: &str| Some(name == "B");
        let entity = |name: &str| span_tag(Layer::Entity, name);
        Some(Self {
            phrases: Stage::new(models.phrases, None, phrases::has_column, starts).ok()??,
            entities: Stage::new(models.entities, None, entities::has_column, entity).ok()??,
        })
    }

    pub fn tagger(&self, dictionary: Arc<Dictionary>) -> JapaneseTagger {
        JapaneseTagger {
            analyser: Analyser::of(dictionary),
            morphemes: Vec::new(),
            phrases: (self.phrases.start(), learn::Sentence::default()),
            entities: (self.entities.start(), learn::Sentence::default()),
        }
    }
}

/// Analyses a sentence's text, whatever its tokens are, and then fits the result to them.
pub struct JapaneseTagger {
    analyser: Analyser,
    morphemes: Vec<Morpheme>,
    phrases: (Runner<bool>, learn::Sentence),
    entities: (Runner<Tag<LabelId>>, learn::Sentence),
}

impl Tagger for JapaneseTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        self.run(text, sentence, layers, false);
    }

    fn tag_untokenised(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        self.run(text, sentence, layers, true);
    }
}

impl JapaneseTagger {
    fn run(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer], may_split: bool) {
        let (own, shift) = (&text[sentence.range()], sentence.range().start());
        let in_text = |range: Range<usize>| text_range(range) + shift;
        self.analyser.analyse(own, &mut self.morphemes);
        let dictionary = self.analyser.dictionary();
        let words = words(dictionary, own, &self.morphemes);
        if words.is_empty() {
            return;
        }
        if layers.contains(&Layer::Entity) {
            let (runner, input) = &mut self.entities;
            let pieces = set_pieces(input, &words, GSD);
            let found = iob::decode(runner.tag(input).map(|(_, tag)| tag));
            let found: Vec<_> = found
                .into_iter()
                .map(|(at, label)| (in_text(pieces[at.start].start..pieces[at.end - 1].end), label))
                .collect();
            for &(range, _) in found.iter().filter(|_| may_split) {
                sentence.isolate(text, range);
            }
            sentence.set_spans(Layer::Entity, on_tokens(sentence, found), Origin::Model);
        }
        if layers.contains(&Layer::Chunk) {
            let (runner, input) = &mut self.phrases;
            set_words(input, &words, GSD);
            let mut starts = runner.tag(input).map(|(_, starts)| starts).skip(1);
            let phrases = words.chunk_by(|_, _| starts.next() == Some(false)).map(|phrase| {
                let range = phrase[0].range.start..phrase[phrase.len() - 1].range.end;
                (in_text(range), phrases::label(phrase))
            });
            sentence.set_spans(Layer::Chunk, on_tokens(sentence, phrases), Origin::Model);
        }

        let (mut tags, mut forms) = (Vec::new(), Vec::new());
        for token in sentence.tokens() {
            let range = Range::<usize>::from(token.range - shift);
            let first = words.partition_point(|word| word.range.end <= range.start);
            let parts = &words[first..words.partition_point(|word| word.range.start < range.end)];
            tags.push(phrases::head(parts).map(|word| dictionary.label(word.morpheme)));
            forms.extend(form(dictionary, own, parts, range, token.range));
        }
        sentence.set_forms(forms);
        if layers.contains(&Layer::Pos) {
            sentence.set_pos(tags, Origin::Model);
        }
    }
}

/// The base form and reading of a token that is one or more whole words.
fn form(
    dictionary: &Dictionary,
    text: &str,
    parts: &[Word],
    range: Range<usize>,
    word: TextRange,
) -> Option<Form> {
    let (first, last) = (parts.first()?, parts.last()?);
    if range != (first.range.start..last.range.end) {
        return None;
    }
    let base = dictionary.base_form(text, first.morpheme).filter(|_| parts.len() == 1);
    let reading: Option<String> =
        parts.iter().map(|part| dictionary.reading(text, part.morpheme)).collect();
    (base.is_some() || reading.is_some()).then(|| Form {
        word,
        base: base.unwrap_or_default().into(),
        reading: reading.unwrap_or_default().into(),
    })
}

/// Spans of text as spans of tokens. A token that two of them share goes to the first.
fn on_tokens(
    sentence: &Sentence,
    spans: impl IntoIterator<Item = (TextRange, LabelId)>,
) -> Vec<(Range<usize>, LabelId)> {
    let mut free = 0;
    let spans = spans.into_iter().filter_map(|(range, label)| {
        let tokens = sentence.tokens_in(range);
        let tokens = tokens.start.max(free)..tokens.end;
        free = free.max(tokens.end);
        (!tokens.is_empty()).then_some((tokens, label))
    });
    spans.collect()
}
