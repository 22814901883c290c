//! Thousands of random edits, undos and reloads, against a model too simple to be wrong.
//!
//! The model is flat sets of byte ranges, and its undo is a stack of copies. The editor's every
//! change goes through the stored records, which a reload reads back.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tagloom_doc::{
    Details, Document, DocumentId, LabelId, Labels, Layer, Overlap, Sentence, Tally, text_range,
};
use tagloom_editor::{Editor, Place, Selection};
use tagloom_formats::stored::{self, Records};

const ID: DocumentId = DocumentId(0);
const SPAN_LAYERS: [Layer; 2] = [Layer::Entity, Layer::Chunk];
/// Long words, so that a few sentences fill several stored blocks.
const WORD_BYTES: usize = 200;

type Spans = BTreeSet<(usize, usize, LabelId)>;

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    /// Start to end and part of speech.
    tokens: BTreeMap<usize, (usize, Option<LabelId>)>,
    /// Start to whether entities and chunks are confirmed.
    sentences: BTreeMap<usize, [bool; 2]>,
    spans: [Spans; 2],
    retired: BTreeSet<LabelId>,
}

impl Model {
    fn of(editor: &Editor) -> Self {
        let (document, labels) = (editor.document().unwrap(), editor.labels());
        let mut model = Self::default();
        for index in 0..document.sentences().len() {
            let sentence = document.sentence(index, labels);
            let confirmed = SPAN_LAYERS.map(|layer| sentence.status[layer].is_confirmed());
            model.sentences.insert(sentence.range().start().into(), confirmed);
            for token in sentence.tokens() {
                model.tokens.insert(
                    token.range.start().into(),
                    (token.range.end().into(), token.pos.map(|pos| pos.label)),
                );
            }
            for (spans, layer) in model.spans.iter_mut().zip(SPAN_LAYERS) {
                spans.extend(
                    sentence.spans(layer).iter().map(|span| {
                        (span.range.start().into(), span.range.end().into(), span.label)
                    }),
                );
            }
        }
        model.retired =
            labels.iter().map(|(id, _)| id).filter(|&id| labels.resolve(id) != Some(id)).collect();
        model
    }

    /// Cuts the tokens from `start` to `end` out of a layer's spans. An empty stretch just parts them.
    fn carve(&mut self, layer: usize, start: usize, end: usize) {
        let left_end = self.tokens.range(..start).next_back().map_or(0, |(_, token)| token.0);
        let right_start = self.tokens.range(end..).next().map_or(usize::MAX, |(&start, _)| start);
        let pieces = self.spans[layer].iter().flat_map(|&(from, to, label)| {
            [(from, to.min(left_end), label), (from.max(right_start), to, label)]
        });
        self.spans[layer] = pieces.filter(|piece| piece.0 < piece.1).collect();
    }

    fn remove_exact(&mut self, layer: usize, start: usize, end: usize) -> bool {
        let exact =
            self.spans[layer].iter().rfind(|span| (span.0, span.1) == (start, end)).copied();
        exact.is_some_and(|span| self.spans[layer].remove(&span))
    }
}

/// Does one random thing to both.
fn act(rng: &mut Rng, editor: &mut Editor, model: &mut Model) {
    let layer = rng.usize(..2);
    editor.set_layer(SPAN_LAYERS[layer]);
    editor.go_to(rng.usize(..model.sentences.len()), Selection::default());
    let sentence = editor.sentence().unwrap();
    let (len, first) = (sentence.tokens().len(), usize::from(sentence.range().start()));
    let anchor = rng.usize(..len);
    let selection = Selection::new(anchor, (anchor + rng.usize(..3)).min(len - 1));
    editor.select(selection);
    let range = sentence.range_of(selection.tokens());
    let (start, end) = (usize::from(range.start()), usize::from(range.end()));
    let labels = editor.labels().clone();
    let active = |layer: Layer| labels.active(layer).map(|(id, _)| id).take(4).collect::<Vec<_>>();
    let [label, other] = [(); 2].map(|()| rng.choice(active(SPAN_LAYERS[layer])).unwrap());

    match rng.usize(..100) {
        0..35 => {
            editor.label(label, Overlap::Nest).unwrap();
            if !model.remove_exact(layer, start, end) && SPAN_LAYERS[layer] == Layer::Chunk {
                model.carve(layer, start, end);
            }
            model.spans[layer].insert((start, end, label));
        }
        35..55 => {
            editor.clear().unwrap();
            if !model.remove_exact(layer, start, end) {
                model.carve(layer, start, end);
            }
        }
        55..65 => {
            let tag = rng.choice(active(Layer::Pos));
            editor.set_layer(Layer::Pos);
            editor.label(tag.unwrap(), Overlap::Correct).unwrap();
            model.tokens.range_mut(start..end).for_each(|(_, token)| token.1 = tag);
        }
        65..75 => {
            editor.confirm().unwrap();
            model.sentences.get_mut(&first).unwrap()[layer] = true;
        }
        75..80 => {
            let (token_end, pos) = model.tokens[&start];
            let at = rng.usize(start..token_end);
            assert_eq!(editor.split_token(text_range(at..at).start()).is_ok(), at > start);
            model.tokens.extend([(start, (at, pos)), (at, (token_end, pos))]);
        }
        80..88 => {
            assert_eq!(editor.split_sentence().is_ok(), anchor > 0);
            model.sentences.insert(start, model.sentences[&first]);
            (0..2).for_each(|layer| model.carve(layer, start, start));
        }
        88..99 => {
            let next = model
                .sentences
                .range(first + 1..)
                .next()
                .map(|(&start, &confirmed)| (start, confirmed));
            assert_eq!(editor.merge_sentences().is_ok(), next.is_some());
            if let Some((next, confirmed)) = next {
                model.sentences.remove(&next);
                model
                    .sentences
                    .entry(first)
                    .and_modify(|own| *own = [own[0] && confirmed[0], own[1] && confirmed[1]]);
            }
        }
        _ if active(SPAN_LAYERS[layer]).len() > 1 => {
            let heir = (other != label).then_some(other);
            editor.retire_label(label, heir);
            let renamed = model.spans[layer].iter().filter_map(|&(from, to, old)| {
                Some((from, to, if old == label { heir? } else { old }))
            });
            model.spans[layer] = renamed.collect();
            model.retired.insert(label);
        }
        _ => {}
    }
}

fn first_records() -> Records {
    let word =
        |index: usize| text_range(index * (WORD_BYTES + 1)..(index + 1) * (WORD_BYTES + 1) - 1);
    let sentences =
        (0..12).map(|sentence| Sentence::new((0..7).map(|token| word(sentence * 7 + token))));
    let document =
        Document::new(format!("{} ", "w".repeat(WORD_BYTES)).repeat(12 * 7), sentences.collect());
    let mut project = tagloom_doc::Project::new("Test".into(), Labels::built_in());
    let mut records = Records::new();
    store(
        &stored::add_documents(
            &mut project,
            &records,
            Labels::built_in(),
            [(Details::default(), document)],
        ),
        &mut records,
    );
    records
}

fn store(writes: &stored::Writes, records: &mut Records) {
    writes.overlay(&stored::all_keys(), records);
}

fn reload(records: &Records) -> Editor {
    let project = stored::read_project(records).unwrap();
    let document = stored::read_document(records, ID, project.value.labels()).unwrap();
    assert_eq!([project.damage, document.damage].concat(), []);
    assert_eq!(project.value.total(), &Tally::of(document.value.sentences()));
    let mut editor = Editor::new(project.value, Place::default());
    editor.load(ID, document.value);
    editor
}

#[test]
fn edits_undos_and_reloads_agree_with_the_model() {
    for seed in 0..8 {
        let (mut rng, mut records) = (Rng::with_seed(seed), first_records());
        let mut editor = reload(&records);
        let mut model = Model::of(&editor);
        let (mut past, mut future) = (Vec::new(), Vec::new());
        for step in 0..1500 {
            match rng.usize(..100) {
                0..2 => (editor, past, future) = (reload(&records), Vec::new(), Vec::new()),
                2..22 => {
                    editor.undo();
                    future.extend(past.pop().map(|earlier| std::mem::replace(&mut model, earlier)));
                }
                22..32 => {
                    editor.redo();
                    past.extend(future.pop().map(|later| std::mem::replace(&mut model, later)));
                }
                _ => {
                    let before = model.clone();
                    act(&mut rng, &mut editor, &mut model);
                    if model != before {
                        past.push(before);
                        future.clear();
                    }
                }
            }
            let changes = editor.take_changes();
            store(&stored::write_changes(editor.project(), &changes), &mut records);
            assert_eq!(Model::of(&editor), model, "seed {seed}, step {step}");
        }
        assert_eq!(Model::of(&reload(&records)), model, "seed {seed}");
    }
}

#[test]
fn a_damaged_block_is_reported_and_the_rest_opens() {
    let mut records = first_records();
    let key = records.keys().filter(|key| key.starts_with("doc/")).nth(1).unwrap().clone();
    records.get_mut(&key).unwrap()[9] ^= 1;
    let opened = stored::read_document(&records, ID, &Labels::built_in()).unwrap();
    assert_eq!(opened.damage, [stored::Damage { key, cause: stored::Cause::Corrupt }]);
    assert_eq!(opened.value.sentences().len(), 9);
}

#[test]
fn an_edit_writes_only_its_own_block_and_catalogue_page() {
    let mut editor = reload(&first_records());
    editor.go_to(7, Selection::default());
    editor.confirm().unwrap();
    let changes = editor.take_changes();
    let writes = stored::write_changes(editor.project(), &changes);
    assert_eq!(
        writes.records().map(|(key, _)| key).collect::<Vec<_>>(),
        ["doc/00000000/00002", "list/00000000"]
    );
}
