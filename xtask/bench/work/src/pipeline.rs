//! Raw text to sentences, tokens, parts of speech and entities, with the shipped models.

use std::hint::black_box;

use anyhow::Result;
use tagloom_doc::{Layer, Sentence};
use tagloom_engine::{English, Tagger};

use crate::{REPEATS, Stopwatch};

pub fn run(
    pack: &[u8],
    [first, second]: &[Vec<String>; 2],
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    let mut tagger = stopwatch.time("load", || English::from_pack(pack))?.tagger();
    let mut analyse = |documents: &[String]| {
        for text in documents {
            let mut sentences: Vec<_> = tagloom_text::segment(text).map(Sentence::new).collect();
            for sentence in &mut sentences {
                tagger.tag(text, sentence, &[Layer::Pos, Layer::Entity]);
            }
            black_box(sentences);
        }
    };
    stopwatch.time("first", || analyse(first));
    stopwatch.time("unseen", || analyse(second));
    for _ in 0..REPEATS {
        stopwatch.time("seen", || analyse(second));
    }
    Ok(())
}
