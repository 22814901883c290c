//! Putting a tagger's suggestions into a document that people have worked on.

use std::collections::BTreeSet;

use tagloom_doc::{Document, Labels, Layer, Sentence, SpanId};

use crate::Tagger;

/// The sentences that a tagger changes in some layers, for [`Document::rewrite_each`].
///
/// It is not shown a skipped sentence, a layer that a person has worked on, or the entities of a
/// sentence that a person's relation starts or ends in. `passed` hears of each sentence.
pub fn suggestions(
    tagger: &mut dyn Tagger,
    layers: &[Layer],
    document: &Document,
    labels: &Labels,
    mut passed: impl FnMut(&Sentence),
) -> Vec<(usize, Sentence)> {
    let related: BTreeSet<SpanId> = (document.sentences().iter())
        .filter(|sentence| sentence.status[Layer::Relation].is_persons_work())
        .flat_map(|sentence| sentence.relations())
        .flat_map(|relation| [relation.from, relation.to])
        .collect();
    let mut changed = Vec::new();
    for index in 0..document.sentences().len() {
        let before = document.sentence(index, labels);
        let is_related = before.spans(Layer::Entity).iter().any(|span| related.contains(&span.id));
        let mut open = layers.to_vec();
        open.retain(|&layer| {
            !(before.status[layer].is_persons_work() || (layer == Layer::Entity && is_related))
        });
        if !before.skipped && !open.is_empty() {
            let mut after = Sentence::clone(&before);
            tagger.tag(document.text(), &mut after, &open);
            if after != *before {
                changed.push((index, after));
            }
        }
        passed(&before);
    }
    changed
}

#[cfg(test)]
mod tests {
    use tagloom_doc::{LabelId, Origin, Overlap};

    use super::*;

    struct FirstWord(LabelId);

    impl Tagger for FirstWord {
        fn tag(&mut self, _: &str, sentence: &mut Sentence, layers: &[Layer]) {
            for &layer in layers {
                sentence.set_spans(layer, [(0..1, self.0)], Origin::Rule);
            }
        }
    }

    #[test]
    fn a_persons_work_is_left_alone_and_a_second_run_changes_nothing() {
        let text = "Open one. Edited one. Skipped one. Linked from. Linked to.";
        let mut labels = Labels::built_in();
        let [ship, sees] = [(Layer::Entity, "SHIP"), (Layer::Relation, "sees")]
            .map(|(layer, name)| labels.intern(layer, name));
        let mut sentences: Vec<_> = tagloom_text::segment(text).map(Sentence::new).collect();
        sentences[1].label(Layer::Entity, 1..2, ship, Overlap::Correct);
        sentences[2].skipped = true;
        for sentence in &mut sentences[3..] {
            sentence.set_spans(Layer::Entity, [(1..2, ship)], Origin::Model);
        }
        let rebuilt = |sentences: &[Sentence]| -> Vec<Sentence> {
            let document = Document::new(text, sentences.to_vec());
            document.sentences().iter().map(|sentence| Sentence::clone(sentence)).collect()
        };
        let run = |sentences: &[Sentence]| {
            let document = Document::new(text, sentences.to_vec());
            suggestions(&mut FirstWord(ship), &[Layer::Entity], &document, &labels, |_| ())
        };
        sentences = rebuilt(&sentences);
        let [from, to] = [3, 4].map(|index| sentences[index].spans(Layer::Entity)[0].id);
        sentences[3].relate(from, to, sees);

        let [(0, changed)] = &run(&sentences)[..] else { panic!("only the first is open") };
        sentences[0] = changed.clone();
        assert_eq!(run(&sentences), []);
    }
}
