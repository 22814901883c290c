//! Tables, marked-up text, folders and archives.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tagloom_engine::import::{self, ClassFrom, DocumentPer, File, ReadOptions, limits};
use tagloom_formats::archive::zip;

use crate::support::{open, open_all, open_with, options, refusal, try_open};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn docx() -> Vec<u8> {
    let body = r#"<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>R&amp;</w:t></w:r>
        <w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:t>D</w:t><w:tab/><w:t>caf&#233;</w:t></w:r></w:p><w:p/><w:p><w:r><w:t>Next</w:t></w:r></w:p></w:body></w:document>"#;
    zip(&[File::new("word/document.xml", body)])
}

pub fn xlsx() -> Vec<u8> {
    let cell = |at, text| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = [
        cell("A1", "Reviews"),
        cell("B3", "Text") + &cell("C3", "Label"),
        cell("B4", "Good, really.") + r#"<c r="C4"><v>1</v></c>"#,
    ];
    let rows: String = [1, 3, 4]
        .iter()
        .zip(rows)
        .map(|(at, cells)| format!(r#"<row r="{at}">{cells}</row>"#))
        .collect();
    let link = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zip(&[
        File::new("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        File::new(
            "xl/workbook.xml",
            r#"<workbook xmlns:r="r"><sheets><sheet name="One" sheetId="1" r:id="rId1"/></sheets></workbook>"#,
        ),
        File::new("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        File::new(
            "xl/worksheets/sheet1.xml",
            format!(
                r#"<worksheet><dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData></worksheet>"#
            ),
        ),
    ])
}

#[test]
fn tables_as_spreadsheets_and_people_save_them_read_like_the_clean_one() {
    for (name, table) in [
        ("a.csv", "text,label\n\"Good, really.\",pos\nBad.,neg\n"),
        ("a.csv", "\u{feff}Text;Label\r\nGood, really.;pos\r\n;\r\nBad.;neg\r\n"),
        ("a.csv", "sep=;\ntext;label\nGood, really.;pos\nBad.;neg"),
        ("a.csv", "My reviews,,\n,,\n, text ,label\n,\"Good, really.\",pos\n,Bad., neg \n"),
        ("a.csv", "text,label\r\"Good, really.\",pos\rtext,label\rBad.,neg\r"),
        ("a.txt", "text\tlabel\r\n\"Good, really.\"\tpos\r\nBad.\tneg\r\n"),
        ("a.tsv", "label\treview\npos\tGood, really.\nneg\t\"Bad.\"\n"),
        (
            "a.jsonl",
            "{\"text\":\"Good, really.\",\"label\":\"pos\"}\r\n\r\n{\"text\":\"Bad.\",\"label\":\"neg\"}",
        ),
        (
            "a.json",
            r#"{"rows": [{"body":"Good, really.","class":"pos"},{"body":"Bad.","class":"neg"}]}"#,
        ),
    ] {
        let opened = open(name, table);
        assert_eq!(
            (opened.texts(), opened.classes()),
            (vec!["Good, really.", "Bad."], vec!["pos", "neg"]),
            "{table}"
        );
    }
}

#[test]
fn columns_can_be_chosen_by_name_or_number() {
    let read = |text: &str, class: &str| ReadOptions {
        text_field: Some(text.into()),
        class_from: Some(ClassFrom::Field(class.into())),
        ..Default::default()
    };
    let named =
        open_with("a.csv", "stars,quote,text\n5,Fine.,Long and ignored.\n", read("quote", "stars"));
    assert_eq!((named.texts(), named.classes()), (vec!["Fine."], vec!["5"]));
    assert!(named.notes().contains("Not read: “text”"));
    let bare = open_with("a.tsv", "5\t\"Fine\", she said.\n1\tPoor.\n", read("2", "1"));
    assert_eq!(
        (bare.texts(), bare.classes()),
        (vec!["\"Fine\", she said.", "Poor."], vec!["5", "1"])
    );
    let missing =
        try_open(vec![File::new("a.csv", "id,text\n1,Hi\n")], &options(read("body", "id")));
    assert!(missing.unwrap_err().to_string().contains("There are: “id”, “text”"));
}

#[test]
fn a_broken_row_is_named_rather_than_misread() {
    assert!(
        refusal("a.csv", "text,label\nGood, really,pos\n").contains("line 2: This row has 3 cells")
    );
    assert!(
        refusal("a.csv", "text,label\nOk,pos\n\"Good,pos\n\"Bad\",neg\n")
            .contains("line 3: A quotation mark")
    );
}

#[test]
fn a_table_with_a_token_a_row_gives_sentences() {
    for table in [
        "Sentence #,Word,POS,Tag\nS1,Mia,NNP,B-per\n,\",\",\",\",O\nS2,Go,VB,O\n",
        "Mia;B-per\n,;O\n;\nGo;O\n",
    ] {
        let opened = open("a.csv", table);
        assert_eq!(
            (opened.sentences(), opened.entities()),
            (vec!["Mia|,".into(), "Go".into()], vec!["per:Mia".into()])
        );
    }
    assert_eq!(open("a.txt", "\"\"\"\"\tO\n\"1,000\"\tB-N\n").sentences(), ["\"|1,000"]);
}

#[test]
fn marked_up_files_give_the_text_that_a_person_sees() {
    let markdown = "---\na: b\n---\n# Title\nSome *bold*\n[link](x) &amp; `code`.\n\n```\nskipped\n```\n- one\n- two\n";
    assert_eq!(open("a.md", markdown).texts(), ["Title\n\nSome bold link & code.\n\none\n\ntwo"]);
    let html = "<!DOCTYPE html><title>no</title><script>if (a<b) x()</script><p>Caf&eacute;\n <b>Os</b>lo<br>Two<li>Three<!-- no -->";
    assert_eq!(open("page", html).texts(), ["Café Oslo\nTwo\n\nThree"]);
    assert_eq!(open("a.docx", docx()).texts(), ["R&D\tcafé\n\nNext"]);
    let sheet = open("a.xlsx", xlsx());
    assert_eq!((sheet.texts(), sheet.classes()), (vec!["Good, really."], vec!["1"]));
}

#[test]
fn a_folder_or_a_file_can_be_a_class() {
    let files = [
        ("r/pos/1.txt", "Good."),
        ("r/neg/1.txt", "Bad."),
        ("r/README", "About."),
        ("__MACOSX/r/._1.txt", "\0"),
    ];
    let files = files.map(|(name, text)| File::new(name, text));
    for opened in [open_all(files[..3].to_vec()), open("r.zip.gz", gzip(&zip(&files)))] {
        let mut pairs: Vec<_> = opened.classes().into_iter().zip(opened.texts()).collect();
        pairs.sort_unstable();
        assert_eq!(pairs, [("neg", "Bad."), ("pos", "Good.")]);
        assert!(opened.notes().contains("passed over"));
    }
    let read = ReadOptions {
        class_from: Some(ClassFrom::File),
        document_per: DocumentPer::Line,
        ..Default::default()
    };
    assert_eq!(open_with("female.txt.gz", gzip(b"Ann\nFlo\n"), read).classes(), ["female"; 2]);
}

#[test]
fn a_bad_file_among_many_is_named_and_can_be_left_out() {
    let files = vec![File::new(
        "a.zip",
        zip(&[File::new("a.txt", "Fine."), File::new("b.png", *b"\x89PNG\0")]),
    )];
    assert!(
        try_open(files.clone(), &Default::default())
            .err()
            .unwrap()
            .to_string()
            .starts_with("a/b.png: This is a binary")
    );
    assert_eq!(
        try_open(files, &import::Options { skip_bad: true, ..Default::default() }).unwrap().texts(),
        ["Fine."]
    );
}

#[test]
fn limits_on_inflated_size_nesting_and_labels_refuse() {
    let bomb = gzip(&vec![b'a'; limits::MEGABYTE]).repeat(10_000);
    assert!(refusal("a.gz", bomb).contains("up to 128 MB"));
    let nested = (0..10).fold(b"Hi".to_vec(), |bytes, _| gzip(&bytes));
    assert!(refusal("a.gz", nested).contains("nested over 3 deep"));
    assert!(
        refusal("a.gz", &gzip(b"Some text to cut short.")[..20]).contains("cannot be unpacked")
    );
    assert!(
        refusal("a.json", format!("{{\"text\":{}", "[".repeat(100_000))).contains("not valid JSON")
    );
    assert!(refusal("a.jsonl", "{}\n".repeat(limits::ROWS + 1)).contains("rows or records"));
    assert!(
        refusal("a.tsv", "#FORMAT=WebAnno TSV 3.3\n1-1\t9000000-9000001\ta\n")
            .contains("does not fit")
    );
    let labels: String = (0..3_000).map(|number| format!("a B-T{number}\n\n")).collect();
    assert!(refusal("a.conll", labels).contains("over 2,000 different labels"));
}
