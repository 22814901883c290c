//! The live model on documents, and the reviews that build on it.

mod review;
mod tutor;

use std::sync::LazyLock;

use tagloom_doc::{Details, Document, Labels};
use tagloom_engine::import::{File, Options, import};
use tagloom_engine::{Pack, Pipelines};

static PIPELINES: LazyLock<Pipelines> = LazyLock::new(|| {
    let mut pipelines = Pipelines::default();
    let pack = include_bytes!("../../../../assets/models/english.pack");
    pipelines.load(Pack::English, pack).unwrap();
    pipelines
});

/// Confirmed English sentences, written as `The Grey_Petrel/VESSEL sank .`
fn confirmed(lines: &[impl AsRef<str>], labels: &mut Labels) -> Vec<(Details, Document)> {
    let mut rows = String::new();
    for line in lines {
        for item in line.as_ref().split(' ') {
            let (words, label) = item.split_once('/').unwrap_or((item, ""));
            for (index, word) in words.split('_').enumerate() {
                let prefix = [["B-", "I-"][index.min(1)], "O"][usize::from(label.is_empty())];
                rows += &format!("{word}\t{prefix}{label}\n");
            }
        }
        rows.push('\n');
    }
    let mut options = Options { language: Some("en".into()), ..Options::default() };
    options.read.columns =
        Some(vec![tagloom_formats::Column::Word, tagloom_formats::Column::Entity]);
    let files = vec![File::new("rows.conll", rows.into_bytes())];
    import(files, &options, labels, None, &mut |_| {}).unwrap().documents
}

/// Some dozens of sentences about people, places and ships.
fn harbour_news() -> Vec<String> {
    let people = ["Ines_Varga", "Tomas_Lind", "Amara_Okoye", "Paul_Brandt", "Mei_Tanaka"];
    let places = ["Oslo", "Lima", "Accra", "Busan", "Genoa", "Dublin", "Perth"];
    let ships =
        ["Grey_Petrel", "Arctic_Tern", "Silver_Gull", "Northern_Star", "Red_Heron", "Blue_Marlin"];
    let line = |index: usize| {
        let (who, place, ship) = (people[index % 5], places[index % 7], ships[index / 4 % 6]);
        match index % 4 {
            0 => format!("The tanker {ship}/VESSEL left {place}/GPE in a storm ."),
            1 => format!("{who}/PERSON sold the {ship}/VESSEL to a yard ."),
            2 => format!("Crews in {place}/GPE met {who}/PERSON on Monday ."),
            _ => format!("Nobody aboard the {ship}/VESSEL was hurt ."),
        }
    };
    (0..60).map(line).collect()
}
