//! CoNLL columns, `word/TAG` lines, trees and plain text.

use tagloom_doc::Layer::{Chunk, Entity, Pos};
use tagloom_doc::iob::Scheme;
use tagloom_engine::export::{self, Loss};
use tagloom_engine::import::{self, Column, DocumentPer, File, Format, ReadOptions, limits};

use crate::support::{everything, format, open, open_with, refusal, text, try_open};

fn columns(rows: &str) -> Vec<Column> {
    let opened = open_with("rows", rows, format(Format::Conll));
    opened.report.taken[0].columns.iter().map(|(column, _)| *column).collect()
}

#[test]
fn the_usual_layouts_are_recognised() {
    use Column::{Chunk, Entity, Index, Pos, Unused, Word};
    assert_eq!(columns("Mia\nran\n"), [Word]);
    assert_eq!(columns("Mia NNP\nran VBD\n"), [Word, Pos]);
    assert_eq!(columns("Mia B-PER\nran O\n"), [Word, Entity]);
    assert_eq!(columns("Mia\tPER\nran\tO\n"), [Word, Entity]);
    assert_eq!(columns("Mia NNP B-NP\nran VBD B-VP\n"), [Word, Pos, Chunk]);
    assert_eq!(columns("Mia NP B-PER\ncorre VMI O\n"), [Word, Pos, Entity]);
    assert_eq!(columns("Mia NNP I-NP I-PER\nran VBD I-VP O\n"), [Word, Pos, Chunk, Entity]);
    assert_eq!(columns("Mia -X- _ B-PER\nran -X- _ O\n"), [Word, Unused, Unused, Entity]);
    let universal = "# text = Mia ran\n1\tMia\tB-PER\t-\t-\n2\tran\tO\t-\t-\n";
    assert_eq!(columns(universal), [Index, Word, Entity, Unused, Unused]);
}

#[test]
fn every_scheme_gives_the_same_spans() {
    for (tags, scheme) in [
        (["I-PER", "B-PER", "I-PER"], Scheme::Iob1),
        (["B-PER", "B-PER", "I-PER"], Scheme::Iob2),
        (["S-PER", "B-PER", "E-PER"], Scheme::Bioes),
        (["U-PER", "B-PER", "L-PER"], Scheme::Bilou),
    ] {
        let rows = format!("Mia {}\nTom {}\nLee {}\n\n", tags[0], tags[1], tags[2]);
        let opened = open("a.conll", rows.clone());
        assert_eq!(opened.entities(), ["PER:Mia", "PER:Tom Lee"]);
        assert_eq!(opened.report.taken[0].scheme, Some(scheme));
        let options = export::Options { scheme, ..export::Options::default() };
        assert_eq!(text(&opened.export(options)), rows);
    }
}

#[test]
fn io_cannot_part_touching_spans_and_says_so() {
    let opened = open("a.conll", "gave O\nMia B-PER\nTom B-PER\n");
    let exported = opened.export(export::Options { scheme: Scheme::Io, ..Default::default() });
    assert_eq!(text(&exported), "gave O\nMia I-PER\nTom I-PER\n\n");
    assert_eq!(exported.report.losses.count(Loss::Touching), 1);
}

#[test]
fn each_kind_of_document_mark_starts_a_document() {
    let rows = "-DOCSTART- -X- -X- O\n\nA O\n\n-DOCSTART- -X- O\nB O\n-DOCSTART-\n\nC B-X\n";
    let opened = open("a.txt", rows);
    assert_eq!(opened.documents.len(), 3);
    assert_eq!(opened.sentences(), ["A", "B", "C"]);
    let options = export::Options { document_marks: true, ..Default::default() };
    assert!(text(&opened.export(options)).starts_with("-DOCSTART- -X- O O\n\nA O\n\n-DOCSTART-"));
}

#[test]
fn a_hash_is_a_token_where_there_is_no_index() {
    for gap in [" ", "\t"] {
        let opened = open("a.conll", "#oslo B-LOC\n# O\n1 O\n".replace(' ', gap));
        assert_eq!(opened.sentences(), ["#oslo|#|1"]);
    }
}

#[test]
fn a_token_with_white_space_is_split_on_the_way_out() {
    for rows in ["to\tO\nNew York\tB-LOC\nnow\tO\n", "to O\nNew York B-LOC\nnow O\n"] {
        let opened = open("a.conll", rows);
        assert_eq!(opened.sentences(), ["to|New York|now"]);
        assert_eq!(
            opened.written(Format::Conll, &[Entity]),
            "to O\nNew B-LOC\nYork I-LOC\nnow O\n\n"
        );
    }
}

#[test]
fn files_as_windows_and_people_save_them_read_like_the_clean_one() {
    let clean = "Mia\tB-PER\nran\tO\n\nTom\tB-PER\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n"),
        clean.replace("\n\n", "\n\n\n \n"),
        clean.replacen('\t', "   ", 1),
        format!("token\tlabel\n{clean}"),
        format!("Word form\tNER tag\n{clean}"),
        "\tB-PER\tMia\n\tO\tran\n\t\t\n\tB-PER\tTom\n".to_owned(),
        clean.trim_end().to_owned(),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        let opened = open("a.txt", bytes);
        assert_eq!(opened.sentences(), ["Mia|ran", "Tom"]);
        assert_eq!(opened.entities(), ["PER:Mia", "PER:Tom"]);
    }
}

#[test]
fn a_bad_row_is_named_and_can_be_left_out() {
    let rows = "Mia B-PER\nran O\n\nTom X-PER\n\nAnn B-PER\nleft\n\nBo B-PER\n";
    let message = refusal("a.conll", rows);
    assert!(message.contains("a.conll, line 4: “X-PER” is not a tag"), "{message}");
    assert!(message.contains("a.conll, line 7: “left” has 1 column"), "{message}");
    let options = import::Options { skip_bad: true, ..Default::default() };
    let opened = try_open(vec![File::new("a.conll", rows)], &options).unwrap();
    assert_eq!(opened.entities(), ["PER:Mia", "PER:Bo"]);
    assert_eq!(opened.report.problems.bad, 2);
}

#[test]
fn what_is_not_text_gets_a_message_that_names_the_cause() {
    assert!(refusal("a.txt", "").contains("is empty"));
    assert!(refusal("a.txt", " \n\t").contains("only white space"));
    assert!(refusal("a.png", *b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("binary"));
    assert!(refusal("a.txt", "a".repeat(limits::DOCUMENT_BYTES + 1)).contains("up to 16 MB"));

    let kyoto = *b"ok\n\x8b\x9e\x93\x73";
    let message = refusal("a.txt", kyoto);
    assert!(message.contains("line 2: This is not valid UTF-8") && message.contains("Shift_JIS"));
    let read = ReadOptions { encoding: Some("shift_jis".into()), ..Default::default() };
    assert_eq!(&**open_with("a.txt", kyoto, read).documents[0].1.text(), "ok\n京都");
}

#[test]
fn text_is_a_document_a_file_a_paragraph_or_a_line() {
    let texts = |document_per| {
        let read = ReadOptions { document_per, ..Default::default() };
        let opened = open_with("a.txt", "One.\r\nTwo.\r\n \r\nThree.\r\n", read);
        opened.documents.iter().map(|(_, it)| it.text().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(texts(DocumentPer::File), ["One.\r\nTwo.\r\n \r\nThree.\r\n"]);
    assert_eq!(texts(DocumentPer::Paragraph), ["One.\r\nTwo.", "Three."]);
    assert_eq!(texts(DocumentPer::Line), ["One.", "Two.", "Three."]);
}

#[test]
fn prose_is_not_taken_for_columns_tags_or_trees() {
    for prose in [
        "O Romeo",
        "Vitamin B",
        "Plan B\nPart I",
        "and/or",
        "(Sic) he said.",
        "Mia ran\nTom left",
        "Take the E-mail",
    ] {
        assert_eq!(open("a.txt", prose).report.taken[0].format, Format::Text, "{prose}");
    }
}

#[test]
fn a_long_corpus_is_cut_into_parts_and_a_long_sentence_at_its_stops() {
    let opened = open("long.conll", "Mia B-PER\n\n".repeat(2_001));
    let names: Vec<_> = opened.documents.iter().map(|(details, _)| &details.name).collect();
    assert_eq!(names, ["long, part 1", "long, part 2", "long, part 3"]);
    assert!(!opened.report.marks_documents);
    let opened = open("a.conll", "Mr B-PER\n. I-PER\nLee I-PER\n. O\n".repeat(300));
    assert_eq!(opened.sentences(), ["Mr|.|Lee|."; 300]);
    assert!(opened.notes().contains("cut at its full stops"));
}

#[test]
fn tagged_lines_keep_slashes_in_words() {
    let line = "1/2/CD and/or/CC ./.\n";
    let opened = open("a.txt", line);
    assert_eq!(opened.sentences(), ["1/2|and/or|."]);
    assert_eq!(opened.written(Format::Tagged, &[Pos]), line);
    assert_eq!(open("a.txt", "O_K_JJ ._.").written(Format::Tagged, &[Pos]), "O_K/JJ ./.\n");
}

#[test]
fn the_treebanks_tagged_files_give_noun_phrases() {
    let opened = open("a.pos", "=====\n\n[ A/DT cat/NN ]\n\n[ it/PRP ]\nsaw/VBD ./. \n\n\nGo/VB\n");
    assert_eq!(opened.sentences(), ["A|cat|it|saw|.", "Go"]);
    assert_eq!(opened.spans(Chunk), ["NP:A cat", "NP:it"]);
}

#[test]
fn trees_are_read_in_nltks_style_and_the_treebanks() {
    let nltk = "(S (NP (PERSON Mia/NNP)) ran/VBD -LRB-/-LRB- (PP to/IN (NP it/PRP)))\n";
    let opened = open("a.txt", nltk);
    assert_eq!(opened.sentences(), ["Mia|ran|(|to|it"]);
    assert_eq!(opened.entities(), ["PERSON:Mia"]);
    assert_eq!(text(&opened.export(everything(Format::Tree, &[Chunk, Entity, Pos]))), nltk);

    let penn = "( (S (NP-SBJ (-NONE- *))\n  (VP (VB Feed) (NP (DT the) (NN cat)))\n  (. .)))";
    assert_eq!(
        open("a.mrg", penn).written(Format::Tree, &[Chunk, Pos]),
        "(S (VP Feed/VB (NP the/DT cat/NN)) ./.)\n"
    );
}

#[test]
fn a_broken_tree_is_named_and_does_not_take_the_next_with_it() {
    let trees = "(S (NP a/DT)\n(S b/NN))\n(S c/NN)\n";
    let message = refusal("a.tree", trees);
    assert!(message.contains("line 1: This tree has a bracket") && message.contains("line 2: “)”"));
    assert!(refusal("a.tree", "(S ".repeat(100_000)).contains("nest over 64 deep"));
}
