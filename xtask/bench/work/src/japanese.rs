//! Japanese: the dictionary alone, and the whole pipeline.

use std::hint::black_box;

use anyhow::{Context, Result};
use tagloom_doc::{Layer, Sentence};
use tagloom_engine::{Pack, Pipelines};
use tagloom_text::ipadic::Analyser;

use crate::{REPEATS, Stopwatch};

/// `text` has a sentence a line.
pub fn morphology(ipadic: &[u8], text: &str, stopwatch: &mut Stopwatch) -> Result<()> {
    let mut pipelines = Pipelines::default();
    stopwatch.time("load", || pipelines.load(Pack::Ipadic, ipadic))?;
    let dictionary = pipelines.ipadic().context("no dictionary")?;
    let (mut analyser, mut words) = (Analyser::of(dictionary.clone()), Vec::new());
    for _ in 0..REPEATS {
        stopwatch.time("words", || {
            for sentence in text.lines() {
                analyser.analyse(sentence, &mut words);
                words.iter().for_each(|word| _ = black_box(dictionary.label(word)));
            }
        });
        stopwatch.time("forms", || {
            for sentence in text.lines() {
                analyser.analyse(sentence, &mut words);
                for word in &words {
                    black_box((dictionary.label(word), dictionary.base_form(sentence, word)));
                    black_box(dictionary.reading(sentence, word));
                }
            }
        });
    }
    Ok(())
}

pub fn pipeline(
    [ipadic, models]: [&[u8]; 2],
    [first, second]: &[Vec<String>; 2],
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    let mut pipelines = Pipelines::default();
    stopwatch.time("load", || {
        pipelines.load(Pack::Ipadic, ipadic).and_then(|()| pipelines.load(Pack::Japanese, models))
    })?;
    let segmenter = pipelines.segmenter("ja");
    let mut tagger = pipelines.tagger(Some("ja")).context("no tagger")?;
    let mut analyse = |documents: &[String]| {
        for text in documents {
            for mut sentence in segmenter.segment(text).into_iter().map(Sentence::new) {
                tagger.tag_untokenised(text, &mut sentence, &Layer::COLUMNS);
                black_box(sentence);
            }
        }
    };
    stopwatch.time("first", || analyse(first));
    stopwatch.time("unseen", || analyse(second));
    Ok(())
}
