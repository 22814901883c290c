use proptest::prelude::*;
use tagloom_doc::{Details, DocumentId, LabelKind, Labels, Layer};
use tagloom_explore::{
    Answer, Counter, Documents, File, Filter, Form, Item, Page, Question, Sort, StopList, Tag,
};
use tagloom_wordnet::{Lemmatiser, Piece};

use crate::{Corpus, any_source, everything, from_json, reference};

const WORDS: Item = Item::Words(1);
const NEWS: &str = "The/DT ships/NNS left/VBD New/NNP/GPE York/NNP/GPE ./.\n\
    WHO/NNP/ORG ships/VBZ the/DT masks/NNS to/IN New/NNP/GPE York/NNP/GPE ./.";

#[test]
fn counts_equal_nltks() {
    let Some(reference) = reference("pipeline.json") else { return };
    let mut corpus = Corpus::new(&from_json::<Vec<String>>(&reference["tokens"]).join(" "));
    let stop_lists = vec![("en".to_owned(), StopList(from_json(&reference["stopwords"])))];
    let mut filter = Filter { match_case: true, stop_lists, ..everything() };
    for list in ["most_common", "most_common_without_stopwords"] {
        let mut expected: Vec<(String, u32)> = from_json(&reference[list]);
        // Here stop words ignore case.
        expected.retain(|(word, _)| filter.stop_words || word != "The");
        let expected: Vec<_> =
            expected.iter().map(|(word, count)| format!("{word} {count}")).collect();
        let counted = corpus.counts(&filter, WORDS);
        assert!(counted.starts_with(&expected.join(", ")), "{counted}");
        filter.stop_words = false;
    }
}

#[test]
fn each_item_is_counted() {
    let (mut corpus, usual) = (Corpus::new(NEWS), Filter::default());
    assert_eq!(corpus.counts(&usual, WORDS), "ships 2, new 2, york 2, left 1, masks 1");
    assert_eq!(corpus.counts(&usual, Item::Words(2)), "new york 2, ships left 1, left new 1");
    assert_eq!(corpus.counts(&usual, Item::Suffixes(3)), "ips 2, ork 2, eft 1, sks 1");
    assert_eq!(corpus.counts(&usual, Item::Tags), "NNP 4, NNS 2, VBD 1, VBZ 1");
    assert_eq!(
        corpus.counts(&everything(), Item::UniversalTags),
        "NOUN 7, DET 2, VERB 2, . 2, ADP 1"
    );
    assert_eq!(corpus.counts(&usual, Item::Phrases(Layer::Entity)), "New York 2, WHO 1");
    assert_eq!(corpus.counts(&usual, Item::Labels(Layer::Entity)), "GPE 2, ORG 1");
}

#[test]
fn filters_narrow_what_is_counted() {
    let mut corpus = Corpus::of(&[("news", "en", NEWS), ("notes", "es", "los barcos y the ships")]);
    let labels = corpus.project.labels().clone();
    let mut words = |filter: Filter| corpus.counts(&filter, WORDS);
    let usual = Filter::default;
    assert_eq!(
        words(Filter { documents: Documents::One(DocumentId(1)), ..usual() }),
        "barcos 1, the 1, ships 1"
    );
    let stems = Filter { documents: Documents::Named(" NOT".into()), form: Form::Stem, ..usual() };
    assert_eq!(words(stems), "barc 1, the 1, ships 1");
    assert_eq!(
        words(Filter { tag: Some(Tag::Universal("VERB".into())), ..usual() }),
        "left 1, ships 1"
    );
    let determiners = labels.find(Layer::Pos, "DT").map(Tag::Own);
    assert_eq!(
        words(Filter { tag: determiners, match_case: true, ..everything() }),
        "The 1, the 1"
    );
    assert_eq!(
        words(Filter { label: labels.find(Layer::Entity, "GPE"), ..usual() }),
        "new 2, york 2"
    );
    let stop_lists =
        vec![("en".into(), StopList(vec!["SHIPS".into(), "new".into(), "york".into()]))];
    assert!(words(Filter { stop_lists, ..usual() }).starts_with("the 3, left 1, who 1"));
    assert_eq!(
        corpus.counts(&Filter { word: Some("Ships".into()), ..usual() }, Item::Tags),
        "NNS 1, VBZ 1"
    );
}

#[test]
fn english_lemmas_go_by_the_tag() {
    let mut corpus =
        Corpus::new("Geese/NNS saw/VBD a/DT saw/NN\nwe/PRP found/VBP what/WP was/VBD found/VBN");
    let filter = Filter { form: Form::Lemma, match_case: true, ..everything() };
    assert!(corpus.index.needs_lemmatiser(&filter));
    let lemmas = Piece::from_pack(&tagloom_testkit::pack("packs/wordnet/lemmas.pack")).unwrap();
    corpus.index.set_lemmatiser(Lemmatiser::new(lemmas));
    assert_eq!(
        corpus.counts(&filter, WORDS),
        "Goose 1, see 1, a 1, saw 1, we 1, found 1, what 1, be 1, find 1"
    );

    let mut brown = Corpus::new("Ships/nns-tl were/bed hailed/vbn");
    let lemmas = Piece::from_pack(&tagloom_testkit::pack("packs/wordnet/lemmas.pack")).unwrap();
    brown.index.set_lemmatiser(Lemmatiser::new(lemmas));
    assert_eq!(brown.counts(&filter, WORDS), "Ship 1, be 1, hail 1");
}

#[test]
fn conllu_brings_its_own_lemmas() {
    let mut sentence = tagloom_doc::Sentence::new([tagloom_doc::text_range(0..8)]);
    sentence.conllu = Some("1\tzarparon\tzarpar\tVERB\t_\t_\t0\troot\t_\t_".into());
    let details = Details { language: Some("es".into()), ..Details::default() };
    let document = tagloom_doc::Document::new("zarparon", vec![sentence]);
    let mut corpus = Corpus::of_documents(vec![(details, document)], &Labels::built_in());
    assert_eq!(corpus.counts(&Filter { form: Form::Lemma, ..everything() }, WORDS), "zarpar 1");
}

#[test]
fn two_classes_are_compared() {
    let mut corpus =
        Corpus::of(&[("sea", "en", "ship ship ship port"), ("land", "en", "road port")]);
    let classes =
        ["sea", "land"].map(|name| corpus.project.labels().find(LabelKind::Class, name).unwrap());
    let rows = corpus
        .listing(&everything(), Question::Counts { item: WORDS, classes: Some(classes) })
        .rows;
    assert_eq!(rows[0].values[..4], [3.0, 0.0, 750.0, 0.0]);
    // 2 · (3 ln 1.5 + ln 0.5 + 2 ln 2)
    assert!((rows[0].values[4] - 3.819_085).abs() < 1e-6);
    assert!(rows[2].name == "road" && rows[2].values[4] < 0.0);
}

#[test]
fn a_file_holds_every_row_as_text() {
    let question = Question::Counts { item: WORDS, classes: None };
    let headings = ["Word", "Count", "Share"].map(String::from).to_vec();
    let file = File::Rows { question, sort: Sort { column: None, ascending: true }, headings };
    let bytes = Corpus::new("b =a b b").index.file(&everything(), &file).unwrap();
    assert_eq!(bytes, "\u{feff}Word,Count,Share\r\n'=a,1,0.25\r\nb,3,0.75\r\n".as_bytes());
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(64))]

    #[test]
    fn every_row_leads_to_as_many_hits_as_it_counts(source in any_source(), stop_words: bool, match_case: bool, inside: bool) {
        let mut corpus = Corpus::new(&source);
        let label = corpus.project.labels().find(Layer::Entity, "ORG").filter(|_| inside);
        let filter = Filter { stop_words, match_case, label, form: Form::Stem, ..Filter::default() };
        let entity = Layer::Entity;
        for item in [WORDS, Item::Words(3), Item::Suffixes(2), Item::Tags, Item::UniversalTags, Item::Phrases(entity), Item::Labels(entity)] {
            for row in corpus.listing(&filter, Question::Counts { item, classes: None }).rows {
                prop_assert_eq!(corpus.hits(&filter, row.pattern).len() as f64, row.values[0]);
            }
        }
    }

    #[test]
    fn ngrams_equal_a_plain_count(source in any_source(), length in 1..4_usize) {
        let mut expected: Vec<(String, u32)> = Vec::new();
        for line in source.to_lowercase().lines() {
            let words: Vec<_> = line.split(' ').filter_map(|token| token.split('/').next()).collect();
            for ngram in words.windows(length).map(|words| words.join(" ")) {
                match expected.iter_mut().find(|seen| seen.0 == ngram) {
                    Some(seen) => seen.1 += 1,
                    None => expected.push((ngram, 1)),
                }
            }
        }
        expected.sort_by_key(|seen| std::cmp::Reverse(seen.1));
        let mut corpus = Corpus::new(&source);
        let question = Question::Counts { item: Item::Words(length), classes: None };
        for first in 0..expected.len() {
            let page = Page { rows: first..first + 2, sort: Sort::default() };
            let Ok(Answer::Listing(listing)) = corpus.index.answer(&everything(), &question, &page) else { panic!() };
            let rows: Vec<_> = listing.rows.into_iter().map(|row| (row.name, row.values[0] as u32)).collect();
            prop_assert_eq!(&rows[..], &expected[first..expected.len().min(first + 2)]);
        }
        let ranks = corpus.listing(&everything(), Question::Zipf { item: Item::Words(length) }).rows;
        prop_assert!(ranks.iter().all(|row| expected[row.values[0] as usize - 1] == (row.name.clone(), row.values[1] as u32)));
        if length == 1 {
            let mut counter = Counter::default();
            counter.add(&Details::default(), corpus.project.document(DocumentId(0)).unwrap());
            prop_assert_eq!(counter.commonest(&everything(), 99), expected);
        }
    }
}
