//! The corpus index: building it, counting, the matrix and the word map.

use anyhow::{Result, anyhow, bail};
use tagloom_doc::{Details, Document, DocumentId, Layer, Sentence};
use tagloom_engine::{English, Tagger};
use tagloom_explore::{
    Answer, Context, Filter, Index, Item, Page, Question, Summary, Weight, Window,
};

use crate::Stopwatch;

/// Documents are tagged and then indexed this many at a time, as the worker reads them in batches.
const BATCH: usize = 2000;
const REPEATS: usize = 3;

/// `texts` has a document a line, as JSON.
pub fn run(pack: &[u8], texts: &[u8], stopwatch: &mut Stopwatch) -> Result<()> {
    let texts: Vec<&str> = str::from_utf8(texts)?.lines().collect();
    let (mut tagger, mut index) = (English::from_pack(pack)?.tagger(), Index::default());
    let (mut ids, mut indexing) = ((0..).map(DocumentId), 0.0);
    for batch in texts.chunks(BATCH) {
        let mut documents = Vec::new();
        for line in batch {
            let line: serde_json::Value = serde_json::from_str(line)?;
            let text = line["text"].as_str().unwrap_or_default();
            let mut sentences: Vec<_> = tagloom_text::segment(text).map(Sentence::new).collect();
            sentences.iter_mut().for_each(|sentence| tagger.tag(text, sentence, &[Layer::Pos]));
            documents.push(Document::new(text, sentences));
        }
        let start = (stopwatch.now)();
        for (document, id) in documents.iter().zip(&mut ids) {
            index.insert(id, &Details::default(), document);
        }
        indexing += (stopwatch.now)() - start;
    }

    // Every token as it is, which is what the peers count.
    let filter =
        Filter { match_case: true, punctuation: true, stop_words: true, ..Filter::default() };
    let mut ask = |name: &str, question: Question| -> Result<Summary> {
        match stopwatch.time(name, || index.answer(&filter, &question, &Page::top(20))) {
            Ok(Answer::Listing(listing)) => Ok(listing.summary),
            Ok(_) => bail!("the answer has no rows"),
            Err(refusal) => Err(anyhow!("{refusal:?}")),
        }
    };
    let context =
        |reach| Context { window: Window { reach, across_sentences: false }, weight: Weight::Ppmi };
    let counts = Question::Counts { item: Item::Words(1), classes: None };
    let grid = |reach| Question::Grid { context: context(reach), words: Vec::new(), size: 20 };
    ask("first count", counts.clone())?;
    let mut matrix = Summary::default();
    for _ in 0..REPEATS {
        ask("count", counts.clone())?;
        matrix = ask("matrix", grid(5))?;
        // The index keeps its last matrix, so each has to differ from the one before.
        ask("narrow matrix", grid(1))?;
    }
    ask("map", Question::Map { context: context(5), size: 150 })?;

    let figures = &mut stopwatch.outcome.figures;
    figures.insert("index and count".to_owned(), indexing + figures["first count"]);
    for (name, size) in
        [("tokens", matrix.occurrences), ("words", matrix.rows), ("pairs", matrix.pairs)]
    {
        figures.insert(name.to_owned(), size as f64);
    }
    Ok(())
}
