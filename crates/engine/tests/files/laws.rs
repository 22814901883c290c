//! Any document survives each format as far as the format holds it, and no input breaks a reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use tagloom_doc::Layer::{self, Chunk, Entity, Pos, Relation};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{Document, Origin, Sentence, Status};
use tagloom_engine::export::{self, Loss};
use tagloom_engine::import::{self, Column, File, Format, OffsetUnit, ReadOptions};
use tagloom_testkit::proptest_config;

use crate::containers::{docx, gzip, xlsx};
use crate::support::{Opened, everything, format, open_with, options, try_open};

const AWKWARD: [&str; 40] = [
    " ",
    " ",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\n\n",
    "\t",
    "\u{a0}",
    "\u{2028}",
    "\u{85}",
    "Mia",
    "ran",
    "O",
    "B-X",
    "1",
    ". ",
    "#",
    "# a = b",
    "_",
    "*",
    "|",
    "[1]",
    "(",
    ")",
    "/",
    "\\",
    "\\n",
    "\"",
    ",",
    ";",
    "->",
    "e\u{301}",
    "𠮷",
    "京都",
    "は",
    "。",
    "👩‍👩‍👧",
    "🇳🇴",
    "ש",
];

fn any_text() -> impl Strategy<Value = String> {
    // A NUL makes a file binary, a leading U+FEFF is its byte-order mark, and the separators from
    // U+001C are white space only to Python.
    let is_text = |c: &char| !matches!(c, '\0' | '\u{feff}' | '\u{1c}'..='\u{1f}');
    let piece = prop_oneof![4 => select(&AWKWARD[..]).prop_map(String::from), 1 => any::<char>().prop_filter("text", is_text).prop_map(String::from)];
    vec(piece, 0..30).prop_map(|pieces| pieces.concat() + " end")
}

/// A document with a class and every layer confirmed. Its entities nest and cross at will.
fn any_document() -> impl Strategy<Value = Opened> {
    let label = || select(&["PER", "场所", "a-b", "x;y_z"][..]);
    let spans = vec((any::<Index>(), 1..12_usize, label()), 0..6);
    (any_text(), spans, vec((any::<Index>(), any::<Index>(), label()), 0..4)).prop_map(|(text, spans, links)| {
        let length = text.chars().count();
        let mut spans: Vec<_> = spans.iter().map(|(at, size, label)| (at.index(length), (at.index(length) + size).min(length), *label)).collect();
        spans.push((length - 3, length, "LAST"));
        let entities = spans.iter().enumerate().map(|(id, (start, end, label))| json!({"id": id, "start": start, "end": end, "label": label}));
        let relations = links.iter().map(|(from, to, label)| json!({"from_id": from.index(spans.len()), "to_id": to.index(spans.len()), "type": label}));
        let record = json!({"text": text, "cats": ["a class"], "entities": entities.collect::<Vec<_>>(), "relations": relations.collect::<Vec<_>>()});
        let read = ReadOptions { offsets: Some(OffsetUnit::CodePoints), ..Default::default() };
        let mut opened = open_with("a.jsonl", record.to_string(), read);
        let tags = ["NN", "名詞", "PRP$"].map(|name| Some(opened.labels.intern(Pos, name)));
        let (phrase, confirmed) = (opened.labels.intern(Chunk, "NP"), Status::Confirmed(opened.labels.confirmation()));
        let document = &mut opened.documents[0].1;
        let sentences = document.sentences().iter().map(|sentence| {
            let mut sentence = Sentence::clone(sentence);
            sentence.set_pos(tags.into_iter().cycle(), Origin::Import);
            sentence.set_spans(Chunk, [(0..sentence.tokens().len().min(2), phrase)], Origin::Import);
            sentence.status = tagloom_doc::PerLayer::from_fn(|_| confirmed);
            sentence
        });
        *document = Document::new(document.text().clone(), sentences.collect());
        opened
    })
}

impl std::fmt::Debug for Opened {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} with {:?}", self.texts(), self.entities())
    }
}

fn again(opened: &Opened, write: export::Options, read: ReadOptions) -> (Opened, export::Losses) {
    let exported = opened.export(write);
    let again = try_open(exported.files, &options(read));
    (again.unwrap_or_else(|report| panic!("{report}")), exported.report.losses)
}

/// A layer's spans, each by how much that is not white space comes before its start and its end.
fn places(opened: &Opened, layer: Layer) -> Vec<(usize, usize, String)> {
    let document = &opened.documents[0].1;
    let ink = |at: tagloom_doc::Offset| {
        document.text()[..at.into()].chars().filter(|c| !c.is_whitespace()).count()
    };
    let spans = document.sentences().iter().flat_map(|sentence| sentence.spans(layer));
    let mut places: Vec<_> = spans
        .map(|it| {
            (ink(it.range.start()), ink(it.range.end()), opened.labels.name(it.label).to_owned())
        })
        .collect();
    places.sort();
    places
}

/// Every word, with its part of speech.
fn words(opened: &Opened) -> Vec<Vec<(String, Option<String>)>> {
    let document = &opened.documents[0].1;
    let tagged = |token: &tagloom_doc::Token| {
        let tag = token.pos.map(|pos| opened.labels.name(pos.label).to_owned());
        document.text()[token.range]
            .split_whitespace()
            .map(move |word| (word.to_owned(), tag.clone()))
    };
    document.sentences().iter().map(|it| it.tokens().iter().flat_map(tagged).collect()).collect()
}

/// Readable files of every format.
fn samples(opened: &Opened) -> Vec<Vec<File>> {
    let both =
        Format::ALL.into_iter().filter(|format| format.is_writable() && format.is_readable());
    let mut samples: Vec<_> =
        both.map(|format| opened.export(everything(format, &Layer::ALL)).files).collect();
    let others = [
        File::new("a.docx", docx()),
        File::new("a.xlsx", xlsx()),
        File::new("a.gz", gzip(&tagloom_formats::archive::zip(&samples[1]))),
        File::new("a.md", "# A\n\n> *b* [c](d)\n\n<p>e</p>\n\n|f|g|\n|-|-|\n"),
        File::new("a.html", "<html><ruby>漢<rt>kan</ruby><pre> a &amp; b</pre><script>x</script>"),
        File::new("a.sgml", "<DOC><DOCNO>1</DOCNO><b_enamex type=\"X\">Åsa<e_enamex> &amp;</DOC>"),
        File::new("a.mrg", "( (S (NP-SBJ (-NONE- *)) (VP (VB Gå)\n (NP (NN x)))))"),
        File::new("a.csv", "sentence,word,tag\n1,Åsa,B-PER\n1,\",\",O\n"),
        File::new(
            "a.conllu",
            "1-2 ab _ _ _ _ _ _ _ _\n1 a _ X _ _ _ _ _ Entity=(1-x\n2 b _ X _ _ _ _ _ Entity=1)\n",
        ),
    ];
    samples.extend(others.map(|file| vec![file]));
    samples
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn offset_formats_keep_text_spans_relations_and_class(opened in any_document(), utf16: bool) {
        for to in [Format::Doccano, Format::LabelStudio, Format::Prodigy, Format::Brat, Format::Project] {
            let offsets = if utf16 { OffsetUnit::Utf16 } else { OffsetUnit::CodePoints };
            let read = ReadOptions { offsets: (to == Format::Doccano).then_some(offsets), ..Default::default() };
            let (again, _) = again(&opened, export::Options { offsets, ..everything(to, &[Entity, Relation]) }, read);
            prop_assert_eq!(again.texts(), opened.texts(), "{:?}", to);
            prop_assert_eq!(places(&again, Entity), places(&opened, Entity), "{:?}", to);
            prop_assert_eq!(again.relations(), opened.relations(), "{:?}", to);
            prop_assert!(again.classes() == opened.classes() || !to.holds_classes());
        }
    }

    #[test]
    fn webanno_keeps_every_layer(opened in any_document()) {
        let (again, _) = again(&opened, everything(Format::WebAnno, &Layer::ALL), Default::default());
        prop_assert_eq!(words(&again), words(&opened));
        prop_assert_eq!(again.relations(), opened.relations());
        for layer in [Entity, Chunk] {
            prop_assert_eq!(places(&again, layer), places(&opened, layer));
        }
    }

    #[test]
    fn token_formats_keep_words_tags_and_all_spans_that_they_do_not_report(
        mut opened in any_document(),
        scheme in select(&Scheme::LOSSLESS[..]),
    ) {
        opened.documents[0].0.class = None;
        for to in [Format::Conll, Format::Conllu, Format::HuggingFace, Format::Tree, Format::Tagged] {
            let columns = Some(vec![Column::Word, Column::Pos, Column::Chunk, Column::Entity]);
            let write = export::Options { scheme, ..everything(to, &[Entity, Chunk, Pos]) };
            let (again, losses) = again(&opened, write, ReadOptions { columns, ..format(to) });
            prop_assert_eq!(words(&again), words(&opened), "{:?}", to);
            let [before, after] = [&opened, &again].map(|it| [places(it, Entity), places(it, Chunk)].concat());
            let lost = [Loss::Nested, Loss::Crossing, Loss::Layer(Entity), Loss::Layer(Chunk)].map(|it| losses.count(it));
            prop_assert!(after.iter().all(|span| before.contains(span)), "{:?}: {:?}", to, after);
            prop_assert_eq!(after.len() + lost.iter().sum::<usize>(), before.len(), "{:?}", to);
        }
    }

    #[test]
    fn mangled_files_give_sound_documents_or_a_message(
        opened in any_document(),
        harms in vec((any::<Index>(), 0..6_usize, select(&AWKWARD[..]), any::<u8>()), 1..5),
        forced in select(&Format::ALL[..]),
    ) {
        for mut files in samples(&opened) {
            let bytes = &mut files[0].bytes;
            for (at, kind, text, byte) in &harms {
                let start = at.index(bytes.len() + 1);
                let end = bytes.len().min(start + usize::from(byte % 16));
                let new: Vec<u8> = match kind {
                    0 => Vec::new(),
                    1 => vec![*byte],
                    2 => bytes[start..end].repeat(3),
                    3 => b"99999999999999999999"[..usize::from(byte % 21)].to_vec(),
                    _ => text.as_bytes().to_vec(),
                };
                bytes.splice(start..if *kind == 5 { start } else { end }, new);
            }
            for format in [None, Some(forced)] {
                let read = ReadOptions { format, ..Default::default() };
                match try_open(files.clone(), &import::Options { skip_bad: true, ..options(read) }) {
                    Ok(read) => prop_assert!(!read.export(everything(forced, &Layer::ALL)).files.is_empty() || read.report.sentences > 0),
                    Err(report) => prop_assert!(!report.to_string().is_empty()),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(200))]

    /// Only the general reader takes a row with a long end, so padding the rows turns off the quick one.
    #[test]
    fn conll_is_read_alike_by_the_quick_way_and_the_general_one(
        rows in vec((prop_oneof![12 => select(&["Mia", "ran", ",", "internationalised", "é", ""][..]), 1 => select(&ODD_WORDS[..])], prop_oneof![20 => select(&ENDINGS[..4]), 1 => select(&ENDINGS[..])]), 1..80),
        separator in select(&[" ", "\t"][..]),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let read = |padding: &str| {
            let row = |(word, ending): &(&str, &str)| match *word {
                "" => line_end.to_owned(),
                _ => [word, &*ending.replace(' ', separator), padding, line_end].concat(),
            };
            let text: String = rows.iter().map(row).collect();
            let columns = Some(vec![Column::Word, Column::Pos, Column::Entity]);
            let options = import::Options { skip_bad: true, ..options(ReadOptions { columns, ..format(Format::Conll) }) };
            let opened = try_open(vec![File::new("a", text)], &options).ok()?;
            let problems = opened.report.problems.errors.iter().chain(&opened.report.problems.notes);
            let problems: Vec<_> = problems.map(|it| (it.line, it.count)).collect();
            Some((opened.documents, opened.labels, problems))
        };
        prop_assert_eq!(read(""), read(&" ".repeat(40)));
    }
}

const ODD_WORDS: [&str; 11] = [
    "#",
    "\"",
    "\"a,b\"",
    "-DOCSTART-",
    "word",
    "京",
    "a\u{a0}",
    "\u{3000}",
    "\u{feff}#",
    "a b",
    "a\u{1}",
];
const ENDINGS: [&str; 10] = [
    " NN O", " NN O", " NNP B-X", " NNP I-X", " _ O", " NN _", " NN tag", " NN", " NN O O",
    "  NN S-Y",
];
