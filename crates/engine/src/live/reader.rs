//! Gathers what the built-in models know of a sentence, for the live model to build on.

use tagloom_doc::{LabelId, Labels, Layer, Sentence};
use tagloom_live::{Class, Hint, Reading, Task, Word};

use super::Passage;
use crate::{Pipelines, Taggers};

pub(super) fn task(layer: Layer) -> Task {
    if layer.has_spans() { Task::Spans } else { Task::Tokens }
}

pub(super) struct Reader {
    layer: Layer,
    pipelines: Pipelines,
    taggers: Taggers<'static>,
    /// Under their own names, whatever the project calls them.
    built_in: Labels,
}

impl Reader {
    pub fn new(layer: Layer, pipelines: &Pipelines) -> Self {
        let (taggers, pipelines) = (pipelines.taggers(), pipelines.clone());
        Self { layer, pipelines, taggers, built_in: Labels::built_in() }
    }

    pub fn pipelines(&self) -> &Pipelines {
        &self.pipelines
    }

    /// `class_of` is asked what each built-in label stands for, and is told its name.
    pub fn read(
        &mut self,
        passage: &Passage,
        labels: &Labels,
        mut class_of: impl FnMut(LabelId, &str) -> Option<Class>,
    ) -> Reading {
        let Passage { text, tokens, language, .. } = passage;
        let mut tagged = Sentence::new(tokens.iter().copied());
        let tagger = self.taggers.get(language.as_deref());
        let outside = if tagger.is_some() { "O" } else { "" };
        if let Some(tagger) = tagger {
            let layers = if self.layer == Layer::Entity { 3 } else { 2 };
            tagger.tag(text, &mut tagged, &Layer::COLUMNS[..layers]);
        }
        let word = |(index, token): (usize, &tagloom_doc::Token)| Word {
            text: &text[token.range],
            is_attached: index > 0 && tokens[index - 1].end() == token.range.start(),
            pos: token.pos.map_or("", |pos| self.built_in.name(pos.label)),
            chunk: outside,
            given_pos: "",
        };
        let mut words: Vec<_> = tagged.tokens().iter().enumerate().map(word).collect();
        for chunk in tagged.token_spans(Layer::Chunk) {
            words[chunk.tokens.clone()].iter_mut().for_each(|word| word.chunk = "I");
            words[chunk.tokens.start].chunk = self.built_in.name(chunk.span.label);
        }
        for &(token, pos) in &passage.given_pos {
            words[token].given_pos = labels.name(pos);
        }
        let hint = |(tokens, label, _)| {
            let name = self.built_in.name(label);
            Hint::new(tokens, name, class_of(label, name))
        };
        let hints = tagged.annotation(self.layer).into_iter().map(hint).collect();
        let english = self.pipelines.english().filter(|_| language.as_deref() == Some("en"));
        Reading::new(&words, hints, english.map(|english| &**english.lexicon()))
    }
}
