//! Training and tagging on the CoNLL shared tasks, with the features and settings of CRFsuite's tutorials.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use tagloom_doc::iob::{self, Scheme, Tag};
use tagloom_learn::{
    Algorithm, CHUNKING_TEMPLATES, Corpus, Encoding, Lbfgs, Model, Options, Predictor, Sentence,
    TUTORIAL_TEMPLATES, Tagger, Trainer, Transitions,
};

use crate::{REPEATS, Stopwatch};

/// A word, its part of speech and its tag.
pub type Row<'a> = [&'a str; 3];

pub fn sentences(text: &str) -> Vec<Vec<Row<'_>>> {
    let row = |line| str::split_whitespace(line).collect::<Vec<_>>().try_into().ok();
    let blocks = text.split("\n\n").map(|block| block.lines().filter_map(row).collect::<Vec<_>>());
    blocks.filter(|rows| !rows.is_empty()).collect()
}

pub fn spans<'a>(tags: impl IntoIterator<Item = &'a str>) -> Vec<(Range<usize>, &'a str)> {
    iob::decode(tags.into_iter().map(|tag| Tag::parse(tag).unwrap_or(Tag::Outside)))
}

pub(crate) fn run(job: &str, train: &str, test: &str, stopwatch: &mut Stopwatch) -> Result<()> {
    let (templates, options) = if job == "chunking" {
        (CHUNKING_TEMPLATES, Options { transitions: Transitions::Observed, ..Options::default() })
    } else {
        let algorithm = Algorithm::Lbfgs(Lbfgs { max_iterations: 50, ..Lbfgs::default() });
        (
            TUTORIAL_TEMPLATES,
            Options {
                algorithm,
                c1: 1.0,
                c2: 0.001,
                transitions: Transitions::All,
                ..Options::default()
            },
        )
    };
    let (train, test) = (sentences(train), sentences(test));
    let (model, loss) = stopwatch.time("train", || fit(&train, templates, &options))?;
    stopwatch.outcome.figures.insert("loss".to_owned(), loss);

    let predictor = Arc::new(Predictor::new(&model, None)?);
    for _ in 0..REPEATS {
        let tagged = stopwatch.time("tag", || {
            // New each time, so that no pass gains from words that an earlier one saw.
            let (mut tagger, mut sentence) = (Tagger::new(predictor.clone()), Sentence::default());
            let tag = |rows: &Vec<Row>| {
                show(&mut sentence, rows);
                Ok(tagger.tag(&sentence)?.to_vec())
            };
            test.iter().map(tag).collect::<Result<Vec<_>>>()
        })?;
        let names = |labels: Vec<_>| {
            labels.into_iter().map(|label| model.labels().name(label).to_owned()).collect()
        };
        stopwatch.outcome.tags = tagged.into_iter().map(names).collect();
    }
    Ok(())
}

fn show(sentence: &mut Sentence, rows: &[Row]) {
    sentence.set_words(rows.iter().map(|row| row[0]));
    sentence.set_column("pos", rows.iter().map(|row| row[1]));
}

/// The model and its loss.
fn fit(sentences: &[Vec<Row>], templates: &str, options: &Options) -> Result<(Model, f64)> {
    let mut corpus = Corpus::new(&templates.parse()?, Encoding::Iob2, None)?;
    let mut sentence = Sentence::default();
    for rows in sentences {
        show(&mut sentence, rows);
        // One Spanish sentence starts with `I-`, which this reads as `B-`.
        let tags = iob::encode(spans(rows.iter().map(|row| row[2])), rows.len(), Scheme::Iob2);
        let gold = tags
            .iter()
            .map(|tag| corpus.exactly(&tag.to_string()))
            .collect::<Result<Vec<_>, _>>()?;
        corpus.add(&sentence, &gold, 1.0)?;
    }
    let mut trainer = Trainer::new(corpus, options)?;
    loop {
        let progress = trainer.step();
        if progress.done {
            return Ok((trainer.model(), progress.loss));
        }
    }
}
