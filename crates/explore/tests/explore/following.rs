use proptest::prelude::*;
use tagloom_doc::{Details, DocumentId, Edit, Label, Layer, Overlap, Sentence, Standing};
use tagloom_explore::{Filter, Item, Pattern};
use tagloom_formats::stored::{self, Records, Stale};

use crate::{Corpus, any_source, everything};

const ID: DocumentId = DocumentId(0);

/// Makes edits, and tells the index of them by their records, as the worker does.
fn edit(corpus: &mut Corpus, edits: Vec<Edit>) -> Stale {
    let Corpus { project, index } = corpus;
    project.apply(edits);
    let changes = project.take_changes();
    let writes = stored::write_changes(project, &changes);
    let (mut stale, mut records) = (Stale::default(), Records::new());
    stale.note(&writes);
    writes.overlay(&stored::all_keys(), &mut records);
    index.follow(project);
    for &block in &stale.blocks {
        let sentences = block.read(&records, index.text(ID).unwrap(), project.labels()).unwrap();
        index.replace(ID, block.stretch(), &sentences);
    }
    stale
}

fn contents(corpus: &mut Corpus) -> impl PartialEq + std::fmt::Debug + use<> {
    let items =
        [Item::Words(2), Item::Tags, Item::Phrases(Layer::Entity), Item::Labels(Layer::Entity)];
    let hits = ["ORG", "NNS"].map(|tag| corpus.hits(&everything(), Pattern::Tags(tag.into())));
    (items.map(|item| corpus.counts(&everything(), item)), hits)
}

#[test]
fn labels_and_the_bin_are_followed_with_no_text_read() {
    let mut corpus =
        Corpus::of(&[("one", "en", "Oslo/NNP/GPE and/CC Mars/NNP/LOC"), ("two", "en", "tide")]);
    let labels = corpus.project.labels().clone();
    let [gpe, loc] = ["GPE", "LOC"].map(|name| labels.find(Layer::Entity, name).unwrap());
    let merged = Label { standing: Standing::MergedInto(loc), ..labels[gpe].clone() };
    let binned =
        Details { binned: true, ..corpus.project.catalogue()[&DocumentId(1)].details.clone() };
    let stale = edit(
        &mut corpus,
        vec![Edit::SetLabel(gpe, merged), Edit::SetDetails(DocumentId(1), binned)],
    );
    assert_eq!(stale, Stale { outline: true, ..Stale::default() });
    assert_eq!(corpus.counts(&Filter::default(), Item::Labels(Layer::Entity)), "LOC 2");
    assert_eq!(corpus.counts(&Filter::default(), Item::Words(1)), "oslo 1, mars 1");
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(24))]

    #[test]
    fn an_edited_index_equals_a_new_one(source in any_source(), steps in prop::collection::vec((any::<prop::sample::Index>(), 0..4), 1..6)) {
        // Long enough to fill several blocks.
        let mut corpus = Corpus::new(&(source.clone() + "\n").repeat(25_000 / source.len()));
        let org = corpus.project.labels().find(Layer::Entity, "ORG").unwrap();
        for (place, step) in steps {
            let document = corpus.project.document(ID).unwrap();
            let at = place.index(document.sentences().len() - 1);
            let [mut first, second] = [at, at + 1].map(|at| Sentence::clone(&document.sentences()[at]));
            let ranges: Vec<_> = first.tokens().iter().chain(second.tokens()).map(|token| token.range).collect();
            let sentences = match step {
                0 => vec![Sentence::new(ranges)],
                1 => ranges.into_iter().map(|range| Sentence::new([range])).collect(),
                2 => vec![Sentence::new([first.range()]), second],
                _ => {
                    first.label(Layer::Entity, 0..1, org, Overlap::Nest);
                    vec![first, second]
                }
            };
            let edits = document.rewrite(at..at + 2, sentences).into_iter().map(|splice| Edit::Splice(ID, splice)).collect();
            prop_assert!(edit(&mut corpus, edits).blocks.len() <= 2);
        }
        let mut fresh = Corpus::of_project(corpus.project.clone());
        prop_assert_eq!(contents(&mut corpus), contents(&mut fresh));
    }
}
