//! CoNLL-U, whose other columns come back as they were.

use tagloom_doc::Layer::{Entity, Pos};
use tagloom_doc::{Document, Overlap, Sentence};
use tagloom_engine::export::Loss;
use tagloom_engine::import::Format;

use crate::support::{Opened, everything, labelled, open};

const SENTENCE: &str = "\
# sent_id = s1
# text = Mia's in  Oslo.
1-2|Mia's|_|_|_|_|_|_|_|_
1|Mia|Mia|PROPN|NNP|Number=Sing|4|nsubj|_|NE=U-PER
2|'s|be|AUX|VBZ|_|4|cop|_|_
3|in|in|ADP|IN|_|4|case|_|_
3.1|is|be|AUX|VBZ|_|_|_|4:cop|_
4|Oslo|Oslo|PROPN|NNP|_|0|root|_|SpaceAfter=No
5|.|.|PUNCT|.|_|4|punct|_|_

";

fn edited(edit: impl Fn(&mut Sentence, &Opened)) -> Opened {
    let mut opened = open("a.conllu", SENTENCE.replace('|', "\t"));
    let document = &opened.documents[0].1;
    let mut sentence = Sentence::clone(&document.sentences()[0]);
    edit(&mut sentence, &opened);
    opened.documents[0].1 = Document::new(document.text().clone(), vec![sentence]);
    opened
}

#[test]
fn what_was_not_edited_comes_back_unchanged() {
    let opened = edited(|_, _| {});
    assert_eq!(
        (opened.texts(), opened.entities()),
        (vec!["Mia's in  Oslo."], vec!["PER:Mia".into()])
    );
    assert_eq!(opened.written(Format::Conllu, &[Entity, Pos]), SENTENCE.replace('|', "\t"));
}

#[test]
fn an_edit_changes_only_its_own_cells() {
    let opened = edited(|sentence, opened| {
        sentence.label(Entity, 3..4, opened.labels.find(Entity, "GPE").unwrap(), Overlap::Correct);
        sentence.tag_pos(2..3, opened.labels.find(Pos, "RP"));
    });
    let wanted = SENTENCE
        .replace('|', "\t")
        .replace("U-PER", "B-PER")
        .replace("\tIN", "\tRP")
        .replace("=No", "=No|NE=B-GPE");
    assert_eq!(opened.written(Format::Conllu, &[Entity, Pos]), wanted);
}

#[test]
fn changed_tokens_cost_the_other_columns_and_the_user_is_told() {
    let exported = edited(|sentence, _| sentence.merge_tokens(0..2))
        .export(everything(Format::Conllu, &[Entity, Pos]));
    assert!(
        crate::support::text(&exported)
            .starts_with("# sent_id = s1\n# text = Mia's in Oslo.\n1\tMia's\t_\t_\tNNP")
    );
    assert_eq!(exported.report.losses.count(Loss::Columns), 1);
}

#[test]
fn the_text_is_rebuilt_from_spacing_and_written_on_one_line() {
    let rows = "1-2 del _ _ _ _ _ _ _ _\n1 de _ ADP _ _ _ _ _ _\n2 el _ DET _ _ _ _ _ _\n3 mar _ NOUN _ _ _ _ _ SpaceAfter=No\n4 . _ PUNCT _ _ _ _ _ _\n";
    assert_eq!(
        open("a.txt", rows.replace(' ', "\t")).written(Format::Tagged, &[Pos]),
        "de/ADP el/DET mar/NOUN ./PUNCT\n"
    );
    assert_eq!(open("a.conllu", rows).texts(), ["de el mar."]);
    let written = labelled("to New\nYork.", &[(3, 11, "LOC")]).written(Format::Conllu, &[Entity]);
    assert!(
        written.contains("# text = to New York.\n") && written.contains("NE=I-LOC|SpaceAfter=No\n")
    );
}

#[test]
fn coreference_brackets_give_nested_entities() {
    let rows = "1 Bank _ _ _ _ _ _ _ Entity=(1-org\n2 of _ _ _ _ _ _ _ _\n3 Oslo _ _ _ _ _ _ _ Entity=(2-place-new)1)\n";
    assert_eq!(open("a.conllu", rows).entities(), ["org:Bank of Oslo", "place:Oslo"]);
}

#[test]
fn tags_that_are_not_universal_stay_out_of_upos() {
    let mut opened = open("a.conllu", "1 Go _ VERB _ _ _ _ _ _\n");
    let document = &mut opened.documents[0].1;
    let mut sentence = Sentence::clone(&document.sentences()[0]);
    sentence.tag_pos(0..1, opened.labels.find(Pos, "VB"));
    *document = Document::new(document.text().clone(), vec![sentence]);
    assert!(opened.written(Format::Conllu, &[Pos]).starts_with("1\tGo\t_\tVERB\tVB\t"));
}
