use proptest::prelude::*;
use serde_json::Value;
use tagloom_explore::{
    Context, File, Filter, Page, Pattern, Question, Refusal, Row, Weight, Window,
};

use crate::{Corpus, any_source, everything, from_json, reference};

fn context(reach: usize, weight: Weight) -> Context {
    Context { window: Window { reach, across_sentences: false }, weight }
}

fn grid(corpus: &mut Corpus, filter: &Filter, context: Context, words: Vec<String>) -> Vec<Row> {
    corpus.listing(filter, Question::Grid { context, words, size: 99 }).rows
}

fn file(corpus: &mut Corpus, file: File) -> String {
    String::from_utf8(corpus.index.file(&everything(), &file).unwrap()).unwrap()
}

#[test]
fn the_matrix_equals_the_reference() {
    let Some(Value::Array(cases)) = reference("cooccurrence.json") else { return };
    for case in cases {
        // The reference's own tokens, one of which is empty.
        let mut words: Vec<String> = from_json(&case["vocabulary"]);
        words.iter_mut().filter(|word| word.is_empty()).for_each(|word| *word = "empty".into());
        let ids: Vec<usize> = from_json(&case["corpus"]);
        let mut corpus =
            Corpus::new(&ids.iter().map(|&id| &*words[id]).collect::<Vec<_>>().join(" "));
        let rows = grid(
            &mut corpus,
            &everything(),
            context(from_json(&case["window"]), Weight::Count),
            Vec::new(),
        );
        let (names, values): (Vec<_>, Vec<_>) =
            rows.into_iter().map(|row| (row.name, row.values)).unzip();
        assert_eq!((names, values), (words, from_json::<Vec<Vec<f64>>>(&case["matrix"])));
        let written: Vec<usize> =
            file(&mut corpus, File::Ids).split_whitespace().map(|id| id.parse().unwrap()).collect();
        assert_eq!(written, ids);
    }
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
    assert!(is_close, "{found:?} is not {expected:?}");
}

/// `oracle.py` made the figures. Its larger corpus has more words than the SVD takes steps.
#[test]
fn figures_agree_with_numpy_and_nltk() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("oracle.json")).unwrap() {
        let (mut corpus, filter) = (Corpus::new(case["text"].as_str().unwrap()), everything());
        let context = context(from_json(&case["window"]), Weight::Ppmi);
        let words: Vec<String> = from_json(&case["words"]);
        let numbers = |name: &str| from_json::<Vec<f64>>(&case[name]);
        let values = |rows: &[Row], name: &str| {
            rows.iter().find(|row| row.name == name).map_or(vec![0.0], |row| row.values.clone())
        };
        let firsts =
            |rows: &[Row]| words.iter().map(|word| values(rows, word)[0]).collect::<Vec<_>>();

        let ppmi = grid(&mut corpus, &filter, context, words.clone())
            .into_iter()
            .flat_map(|row| row.values);
        assert_close(
            &ppmi.collect::<Vec<_>>(),
            &from_json::<Vec<Vec<f64>>>(&case["ppmi"]).concat(),
            1e-9,
        );

        let map = corpus.listing(&filter, Question::Map { context, size: 9999 });
        assert_close(&map.summary.singular_values, &numbers("singular_values"), 1e-4);
        // The smaller corpus's two largest are equal, which leaves their vectors open.
        if words.len() < map.rows.len() {
            assert_close(&firsts(&map.rows), &numbers("first_dimension"), 1e-3);
        }

        let similar = corpus.listing(
            &filter,
            Question::Similar { context, word: words[0].clone(), least: Some(1) },
        );
        assert_close(&firsts(&similar.rows)[1..], &numbers("cosines")[1..], 1e-9);

        let bigrams = corpus.listing(&filter, Question::Bigrams { least: Some(1) }).rows;
        for (pair, likelihood, pmi) in from_json::<Vec<(String, f64, f64)>>(&case["bigrams"]) {
            assert_close(&values(&bigrams, &pair)[..2], &[likelihood, pmi], 1e-9);
        }
    }
}

#[test]
fn the_matrix_is_written_whole() {
    let (mut corpus, counts) = (Corpus::new("go go west\nalone"), context(1, Weight::Count));
    let market = "%%MatrixMarket matrix coordinate integer symmetric\n3 3 2\n1 1 2\n2 1 1\n";
    assert_eq!(file(&mut corpus, File::Market(counts)), market);
    let cells = "\u{feff}word,context,count\r\ngo,go,2\r\ngo,west,1\r\nwest,go,1\r\n";
    assert_eq!(file(&mut corpus, File::Cells(counts)), cells);
}

#[test]
fn too_little_text_breaks_nothing() {
    let context = context(2, Weight::Ppmi);
    for source in ["the", "ship", "ship ship", "ship\nsail"] {
        let map =
            Corpus::new(source).listing(&Filter::default(), Question::Map { context, size: 9 });
        assert!(map.rows.iter().flat_map(|row| &row.values).all(|value| *value == 0.0), "{source}");
    }
    let similar = Question::Similar { context, word: "the".into(), least: None };
    let refused = Corpus::new("the ship").index.answer(&Filter::default(), &similar, &Page::top(9));
    assert_eq!(refused, Err(Refusal::UnknownWord("the".into())));
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(64))]

    #[test]
    fn every_cell_leads_to_the_pairs_that_it_counts(
        sources in [any_source(), any_source()], reach in 1..6_usize, across_sentences: bool, stop_words: bool,
    ) {
        let mut corpus = Corpus::of(&[("one", "en", &sources[0]), ("two", "en", &sources[1])]);
        let (filter, window) = (Filter { stop_words, ..Filter::default() }, Window { reach, across_sentences });
        let rows = grid(&mut corpus, &filter, Context { window, weight: Weight::Count }, Vec::new());
        for row in &rows {
            for (column, &count) in rows.iter().zip(&row.values) {
                let words = [row.name.clone(), column.name.clone()];
                // A word beside itself counts from both sides.
                let sides = if row.name == column.name { 2 } else { 1 };
                prop_assert_eq!((corpus.hits(&filter, Pattern::Near { window, words }).len() * sides) as f64, count);
            }
        }
    }
}
