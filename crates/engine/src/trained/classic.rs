//! The kind of model that is one of the classic taggers. To find chunks or entities it reads the
//! parts of speech in place of the words.

use std::sync::Arc;

use tagloom_doc::iob::Tag;
use tagloom_doc::{Labels, Layer};
use tagloom_learn::classic::{Examples, Method, Model, Tagger};
use tagloom_learn::{Label, Progress};

use super::column::{self, Column, PosSource, pos_of};
use super::training::{Confirmed, Lesson};
use super::{Compiled, Error};

pub(super) fn train(
    sentences: &[Confirmed],
    lesson: &mut Lesson,
    method: &Method,
    progress: &mut dyn FnMut(Progress),
) -> Result<Model, Error> {
    let mut examples = Examples::default();
    for example @ Confirmed { text, sentence, .. } in sentences {
        if lesson.layer == Layer::Pos {
            let tokens = sentence.words(text).zip(pos_of(sentence));
            examples
                .add(tokens.filter_map(|(word, pos)| Some((word, lesson.pos_to_learn(pos?)))))?;
        } else if sentence.is_checked(lesson.layer, lesson.labels) {
            let tags: Vec<String> = lesson.span_tags(sentence).map(|tag| tag.to_string()).collect();
            let pos = lesson.pos_to_read(example);
            examples.add(pos.into_iter().zip(tags.iter().map(String::as_str)))?;
        } else {
            // These methods cannot be told that a token may have a label that was added since.
            continue;
        }
        lesson.summary.examples += 1;
    }
    lesson.summary.tokens = examples.token_count();
    if lesson.summary.examples == 0 {
        return Err(Error::NothingChecked);
    }
    let mut progress = |fraction| progress(Progress { fraction, ..Progress::default() });
    let model = Model::train(examples, method, &mut progress)?;
    // The user names the tags of patterns, and the default.
    match model.tags().iter().find(|tag| lesson.layer.has_spans() && Tag::parse(tag).is_none()) {
        Some(tag) => Err(Error::NotIob(tag.clone())),
        None => Ok(model),
    }
}

pub(super) fn compile(
    model: &Arc<Model>,
    layer: Layer,
    pos: Option<PosSource>,
    labels: &mut Labels,
) -> Result<Compiled, Error> {
    // Only now does a bad pattern in a file show.
    Tagger::new(model.clone())?;
    let shared = model.clone();
    Ok(column::compile(layer, pos, model.tags(), labels, move || {
        Tagger::new(shared.clone()).expect("it has been made once")
    }))
}

impl Column for Tagger {
    fn tag(&mut self, words: &[&str], pos: &[&str]) -> &[Label] {
        Tagger::tag(self, if pos.is_empty() { words } else { pos })
    }
}
