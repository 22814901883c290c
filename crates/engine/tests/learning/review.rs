use std::collections::BTreeSet;

use tagloom_doc::{Details, Document, DocumentId, Labels, Layer, Status};
use tagloom_engine::live::{Passage, replay};
use tagloom_engine::review::{
    Comparison, Finding, Gatherer, Labelled, Reason, Verdict, Wanted, mistakes,
};

use crate::{PIPELINES, confirmed, harbour_news};

fn shown(spans: &[Labelled], labels: &Labels) -> String {
    spans.iter().map(|span| format!("{}/{}", span.text, labels.name(span.label))).collect()
}

fn search(passages: &[Passage], labels: &Labels, dismissed: &[&Finding]) -> Vec<Finding> {
    let dismissed = dismissed.iter().map(|finding| finding.id()).collect();
    mistakes(passages, (labels, Layer::Entity), &PIPELINES, &dismissed, &mut |_| {})
}

#[test]
fn a_wrong_type_a_wrong_edge_and_a_missing_span_are_found() {
    let (mut lines, mut labels) = (harbour_news(), Labels::built_in());
    lines[8] = lines[8].replace("Lima/GPE", "Lima/PERSON");
    lines[13] = lines[13].replace("Paul_Brandt/", "Paul Brandt/");
    lines[19] = lines[19].replace("/VESSEL", "");
    let passages = replay::gold(&confirmed(&lines, &mut labels), &labels, Layer::Entity);
    let found = search(&passages, &labels, &[]);
    let change = |it: &Finding| {
        format!(
            "{}: {} > {}",
            it.excerpt.sentence,
            shown(&it.labelled, &labels),
            shown(&it.proposed, &labels)
        )
    };
    assert_eq!(
        found.iter().map(change).collect::<BTreeSet<_>>(),
        [
            "13: Brandt/PERSON > Paul Brandt/PERSON",
            "19:  > Red Heron/VESSEL",
            "8: Lima/PERSON > Lima/GPE"
        ]
        .map(String::from)
        .into()
    );
    assert_eq!(search(&passages, &labels, &[&found[0]]), found[1..]);
}

#[test]
fn a_late_label_is_offered_in_earlier_sentences() {
    let (news, mut labels) = (harbour_news(), Labels::built_in());
    let early: Vec<_> = news[..12].iter().map(|line| line.replace("/VESSEL", "")).collect();
    let mut documents = confirmed(&early, &mut labels);
    documents.extend(confirmed(&news[12..20], &mut labels));
    let found = search(&replay::gold(&documents, &labels, Layer::Entity), &labels, &[]);
    assert!(
        found.iter().all(|it| it.reason == Reason::Late && it.excerpt.document == DocumentId(0)),
        "{found:#?}"
    );
    // None of these three ships is named in the later sentences.
    assert_eq!(
        found.iter().map(|it| shown(&it.proposed, &labels)).collect::<BTreeSet<_>>(),
        ["Arctic Tern/VESSEL", "Grey Petrel/VESSEL", "Silver Gull/VESSEL"].map(String::from).into()
    );
}

#[test]
fn mentions_are_grouped_by_phrase_and_occurrences_are_whole_tokens() {
    let mut labels = Labels::built_in();
    let lines =
        ["Oslo/GPE and Lima/GPE and Oslo/GPE .", "Oslofjord is near Oslo , said Oslo_Bank/ORG ."];
    let (_, document) = confirmed(&lines, &mut labels).remove(0);
    let gather = |wanted: Wanted| {
        let place = labels.find(Layer::Entity, "GPE").unwrap();
        let mut gatherer = Gatherer::new(&wanted, &labels, Layer::Entity, place);
        gatherer.add(DocumentId(0), &document);
        gatherer.finish()
    };
    let found = gather(Wanted::Mentions {
        filter: String::new(),
        open: vec!["Lima".into()],
        confirmed_only: true,
    });
    let phrases: Vec<_> =
        found.phrases.iter().map(|phrase| (&*phrase.text, phrase.count)).collect();
    assert_eq!((phrases, found.places.len()), (vec![("Oslo", 2), ("Lima", 1)], 1));

    let places = gather(Wanted::Occurrences("Oslo".into())).places;
    let now =
        places.iter().map(|place| (place.label.map(|label| labels.name(label)), place.is_decided));
    assert_eq!(now.collect::<Vec<_>>(), [(None, true), (Some("ORG"), true)]);
}

fn entities(documents: &[(Details, Document)], labels: &Labels) -> Vec<String> {
    let sentences =
        documents.iter().flat_map(|(_, it)| it.sentences().iter().map(move |own| (it.text(), own)));
    let live = sentences.filter(|(_, sentence)| !sentence.skipped);
    live.map(|(text, sentence)| {
        let spans = sentence.spans(Layer::Entity).iter();
        let spans: Vec<_> =
            spans.map(|it| format!("{}/{}", &text[it.range], labels.name(it.label))).collect();
        let open = if sentence.status[Layer::Entity] == Status::Edited && sentence.flag.is_some() {
            "?"
        } else {
            ""
        };
        spans.join(" ") + open
    })
    .collect()
}

#[test]
fn two_people_are_scored_and_merged_whatever_their_order_and_tokens() {
    let mut labels = Labels::built_in();
    let first = confirmed(
        &["Mia/PERSON left Oslo/GPE .", "Ana/PERSON met Bo-Li .", "Lima/GPE won ."],
        &mut labels,
    );
    let second = confirmed(
        &["Ana/PERSON met Bo/PERSON - Li .", "Perth/GPE lost .", "Mia/PERSON left Oslo/ORG ."],
        &mut labels,
    );
    let comparison = Comparison::new([first, second], Layer::Entity);
    let agreement = comparison.agreement();
    assert_eq!(
        (agreement.sentences, agreement.alone, agreement.spans.f1()),
        (2, [1, 1], 4.0 / 7.0)
    );
    // Of 8 tokens 6 agree. By chance, PERSON would agree 2/8 * 3/8 of the time and O 5/8 * 4/8.
    let chance = (6.0 + 20.0) / 64.0;
    assert!((agreement.kappa.unwrap() - (0.75 - chance) / (1.0 - chance)).abs() < 1e-9);
    let sides =
        agreement.differences.iter().map(|it| it.sides.each_ref().map(|side| shown(side, &labels)));
    assert_eq!(sides.collect::<Vec<_>>(), [["Oslo/GPE", "Oslo/ORG"], ["", "Bo/PERSON"]]);

    let merged = |verdicts: &[Option<Verdict>]| {
        entities(&comparison.merge(verdicts, &labels, "differs"), &labels)
    };
    assert_eq!(
        merged(&[Some(Verdict::Neither), Some(Verdict::Second)]),
        ["Mia/PERSON", "Ana/PERSON Bo/PERSON", "Lima/GPE", "Perth/GPE"]
    );
    assert_eq!(merged(&[Some(Verdict::Second)])[..2], ["Mia/PERSON Oslo/ORG", "Ana/PERSON?"]);
}
