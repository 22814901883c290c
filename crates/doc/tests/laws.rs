//! Laws of the data model, checked on random sentences and random edits.

use std::collections::BTreeSet;
use std::ops::Range;

use proptest::prelude::*;
use tagloom_doc::iob::{self, Prefix, Scheme, Tag};
use tagloom_doc::{
    Details, Document, DocumentId, Edit, Entry, History, Labels, Layer, Node, Overlap, Project,
    Sentence, Status, Tally, Tree, text_range,
};
use tagloom_testkit::proptest_config;

const ID: DocumentId = DocumentId(0);
static TEXT: &str = "𠮷田 met Cafe\u{301} owners\r\nin Oslo-based firms\nthe 京都 Bank of Oslo said so\nno one left early today";

fn project() -> Project {
    let offset = |word: &str| word.as_ptr() as usize - TEXT.as_ptr() as usize;
    let sentences = TEXT.lines().map(|line| {
        Sentence::new(
            line.split(' ').map(|word| text_range(offset(word)..offset(word) + word.len())),
        )
    });
    let document = Document::new(TEXT, sentences.collect());
    let mut project = Project::new("Test".into(), Labels::built_in());
    project.admit(Labels::built_in(), [(ID, Entry::new(Details::default(), &document))]);
    project.load(ID, document);
    project
}

/// Turns some dice into one thing that a user could do now.
fn action(project: &mut Project, [kind, at, a, b, c]: [usize; 5]) -> Vec<Edit> {
    let labels = project.labels().clone();
    let document = project.document(ID).unwrap().clone();
    let index = at % document.sentences().len();
    let mut sentence = Sentence::clone(&document.sentence(index, &labels));
    let len = sentence.tokens().len();
    let tokens = (a % len).min(b % len)..(a % len).max(b % len) + 1;
    let layer = [Layer::Entity, Layer::Chunk][c % 3 / 2];
    let pick = |layer: Layer, die: usize| labels.active(layer).rev().map(|(id, _)| id).nth(die % 3);
    let Some(label) = pick(layer, c) else {
        return Vec::new();
    };
    let rewrite = |replaced: Range<usize>, sentences: Vec<Sentence>| {
        document
            .rewrite(replaced, sentences)
            .into_iter()
            .map(|splice| Edit::Splice(ID, splice))
            .collect()
    };
    match kind % 17 {
        0..=2 => sentence.label(layer, tokens, label, [Overlap::Correct, Overlap::Nest][at % 2]),
        3 => sentence.clear(layer, tokens),
        4 => {
            let tags = [Prefix::B, Prefix::I, Prefix::E, Prefix::S]
                .map(|prefix| Tag::Inside(prefix, label));
            sentence.set_tag(
                layer,
                at % sentence.tiers(layer).len(),
                a % len,
                *tags.get(b % 5).unwrap_or(&Tag::Outside),
            );
        }
        5 => {
            if let Some(&span) = sentence.spans(layer).iter().cycle().nth(at) {
                sentence.resize(layer, span.id, tokens);
            }
        }
        6 => sentence.tag_pos(tokens, pick(Layer::Pos, c)),
        7 | 8 => {
            let everywhere: Vec<_> =
                document.sentences().iter().flat_map(|other| other.spans(Layer::Entity)).collect();
            let shown =
                everywhere.iter().filter(|span| labels.resolve(span.label) == Some(span.label));
            if let (Some(from), Some(to)) =
                (sentence.spans(Layer::Entity).first().copied(), shown.cycle().nth(a))
            {
                sentence.relate(from.id, to.id, label);
            }
        }
        9 => sentence
            .split_token(TEXT, sentence.range().start() + tagloom_doc::Offset::from(a as u32)),
        10 => sentence.merge_tokens(tokens.start..tokens.end.min(tokens.start + 2)),
        11 => {
            return sentence
                .split(a % len)
                .map_or(Vec::new(), |halves| rewrite(index..index + 1, halves.into()));
        }
        12 if index + 1 < document.sentences().len() => {
            return rewrite(
                index..index + 2,
                vec![sentence.merged(&document.sentence(index + 1, &labels))],
            );
        }
        13 => sentence.status[layer] = Status::Confirmed(labels.confirmation()),
        14 => {
            return project
                .add_label(layer.into(), &format!("L{a}"))
                .map_or(Vec::new(), |(_, edits)| edits);
        }
        15 => {
            return vec![
                project.retire_label(label, pick(layer, a).filter(|&other| other != label)),
            ];
        }
        _ => {
            let details = Details { name: a.to_string(), binned: b % 2 == 0, ..Details::default() };
            return vec![Edit::SetDetails(ID, details), Edit::Rename(c.to_string())];
        }
    }
    rewrite(index..index + 1, vec![sentence])
}

fn snapshot(project: &Project) -> impl PartialEq + std::fmt::Debug + use<> {
    let labels = project.labels();
    let active: Vec<_> = Layer::ALL
        .iter()
        .flat_map(|&layer| labels.active(layer))
        .map(|(id, label)| (id, label.clone()))
        .collect();
    let document = project.document(ID).cloned();
    (
        project.name().to_owned(),
        active,
        document,
        project.catalogue().clone(),
        project.total().clone(),
    )
}

fn check_invariants(project: &Project) {
    let document = project.document(ID).unwrap();
    assert_eq!(project.catalogue()[&ID].tally, Tally::of(document.sentences()));
    let mut ids = BTreeSet::new();
    for sentence in document.sentences() {
        assert!(sentence.is_sound(TEXT, project.labels()), "{sentence:?}");
        assert!(
            sentence.words(TEXT).all(|word| word == word.trim() && !word.starts_with('\u{301}'))
        );
        assert_eq!(sentence.tiers(Layer::Chunk).len(), 1, "chunks never overlap");
        assert!(sentence.relations().iter().all(|relation| document.entity(relation.to).is_some()));
        let spans = [sentence.spans(Layer::Entity), sentence.spans(Layer::Chunk)].concat();
        assert!(spans.iter().all(|span| ids.insert(span.id)), "ids are unique");
        let tree = Tree::new(sentence, &[Layer::Chunk, Layer::Entity]);
        assert_eq!(
            count_nodes(&tree.children, 0..sentence.tokens().len()) + tree.bands.len(),
            spans.len()
        );
    }
}

/// Counts the nodes, and checks that they are in order inside their parent.
fn count_nodes(nodes: &[Node], within: Range<usize>) -> usize {
    assert!(nodes.is_sorted_by(|a, b| a.tokens.end <= b.tokens.start));
    assert!(
        nodes.iter().all(|node| within.start <= node.tokens.start && node.tokens.end <= within.end)
    );
    nodes.iter().map(|node| 1 + count_nodes(&node.children, node.tokens.clone())).sum()
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn undo_inverts_every_edit_and_redo_repeats_it(dice in prop::collection::vec([0..170usize, 0..60, 0..60, 0..60, 0..60], 1..60)) {
        let (mut project, mut history) = (project(), History::default());
        let mut states = vec![snapshot(&project)];
        for dice in dice {
            let edits = action(&mut project, dice);
            if !edits.is_empty() {
                history.perform(&mut project, edits, states.len() - 1, states.len());
                check_invariants(&project);
                states.push(snapshot(&project));
            }
        }
        while let Some(state) = history.undo(&mut project) {
            prop_assert_eq!(&snapshot(&project), &states[state]);
        }
        prop_assert_eq!(&snapshot(&project), &states[0]);
        while let Some(state) = history.redo(&mut project) {
            prop_assert_eq!(&snapshot(&project), &states[state]);
        }
    }

    #[test]
    fn spans_survive_every_lossless_scheme(shape in prop::collection::vec((0..3usize, 1..4usize, 0..2usize), 0..12)) {
        let mut end = 0;
        let spans: Vec<_> = shape.into_iter().map(|(gap, len, label)| {
            end += gap + len;
            (end - len..end, ["PER", "WORK-OF-ART"][label])
        }).collect();
        for scheme in Scheme::LOSSLESS {
            let written: Vec<_> = iob::encode(spans.clone(), end + 1, scheme).iter().map(Tag::to_string).collect();
            prop_assert_eq!(&iob::decode(written.iter().map(|tag| Tag::parse(tag).unwrap())), &spans);
        }
    }
}

/// A document of one-word sentences, in a project.
fn words(count: usize) -> Project {
    let word = |at| Sentence::new([tagloom_doc::text_range(2 * at..2 * at + 1)]);
    let document = Document::new("a ".repeat(count), (0..count).map(word).collect());
    let mut project = Project::new(String::new(), Labels::built_in());
    project.list([(ID, Entry::new(Details::default(), &document))]);
    project.load(ID, document);
    project
}

fn skipping(project: &Project, sentences: Range<usize>) -> Vec<Edit> {
    let document = project.document(ID).unwrap();
    let skipped = sentences.map(|index| {
        let mut sentence = Sentence::clone(&document.sentences()[index]);
        sentence.skipped = true;
        (index, sentence)
    });
    document.rewrite_each(skipped.collect()).into_iter().map(|it| Edit::Splice(ID, it)).collect()
}

#[test]
fn a_large_step_goes_in_parts_and_is_undone_whole() {
    let count = 2 * tagloom_doc::PART_EDITS + 1;
    let (mut project, mut history) = (words(count), History::default());
    let (before, mut edits) = (snapshot(&project), skipping(&project, 0..count));
    // These undo rightly only in the opposite order.
    edits.insert(0, Edit::Rename("first".into()));
    edits.push(Edit::Rename("last".into()));
    history.perform(&mut project, edits, "before", "after");
    assert_eq!([(); 2].map(|()| history.go_on(&mut project)), [None, Some("after")]);
    assert_eq!((project.total().skipped as usize, project.name()), (count, "last"));
    let after = snapshot(&project);

    history.undo(&mut project);
    assert_eq!([(); 2].map(|()| history.go_on(&mut project)), [None, Some("before")]);
    assert_eq!(snapshot(&project), before);
    history.redo(&mut project);
    while history.is_midway() {
        history.go_on(&mut project);
    }
    assert_eq!(snapshot(&project), after);
}

#[test]
fn steps_outlive_the_cutting_of_other_sentences() {
    let (mut project, mut history) = (words(4), History::default());
    for index in [3, 1] {
        let edits = skipping(&project, index..index + 1);
        history.perform(&mut project, edits, (), ());
    }
    history.undo(&mut project);
    // As a change of language would, outside the history.
    let document = project.document(ID).unwrap();
    let joined = document.sentences()[0].merged(&document.sentences()[1]);
    let splices = document.rewrite(0..2, vec![joined]);
    project.apply(splices.into_iter().map(|it| Edit::Splice(ID, it)).collect());

    let skipped = |project: &Project| -> Vec<bool> {
        project.document(ID).unwrap().sentences().iter().map(|it| it.skipped).collect()
    };
    history.redo(&mut project);
    assert_eq!(skipped(&project), [false, false, true]);
    while history.undo(&mut project).is_some() {}
    assert_eq!(skipped(&project), [false; 3]);
}
