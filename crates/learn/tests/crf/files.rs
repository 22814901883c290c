use tagloom_learn::{Error, Lexicon};

use super::*;

const HEADER: usize = 16;

fn lexicon_file(kind_of_kelso: &str) -> Vec<u8> {
    let rows = [("Ada", "name"), ("Éze", "town"), ("Ève", "name"), ("kelso", kind_of_kelso)];
    Lexicon::encode(&["kind"], rows.map(|(word, kind)| (word.to_owned(), vec![kind.to_owned()])))
        .unwrap()
}

/// Every file that differs from `bytes` in one byte of its body, but has the right checksum.
fn forgeries(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (HEADER..bytes.len()).flat_map(move |index| {
        [0x01, 0x20, 0x80].map(|bit| {
            let mut forged = bytes.to_vec();
            forged[index] ^= bit;
            let checksum = crc32fast::hash(&forged[HEADER..]);
            forged[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
            forged
        })
    })
}

#[test]
fn a_model_survives_its_file() {
    let model = trained();
    assert_eq!(Model::from_bytes(&model.to_bytes()), Ok(model));
}

#[test]
fn any_changed_or_missing_byte_is_noticed() {
    let bytes = trained().to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 4;
        match (index, Model::from_bytes(&changed).unwrap_err()) {
            (0..8, Error::WrongFile(_))
            | (8..12, Error::Version { .. })
            | (12.., Error::Damaged(_)) => {}
            (_, error) => panic!("at {index}: {error}"),
        }
        assert!(Model::from_bytes(&bytes[..index]).is_err());
    }
}

#[test]
fn a_file_with_a_forged_checksum_is_refused_or_works() {
    let mut refused = 0;
    for forged in forgeries(&trained().to_bytes()) {
        match Model::from_bytes(&forged).and_then(|model| Predictor::new(&model.rounded(0.0), None))
        {
            Ok(predictor) => {
                let tagged = Tagger::new(Arc::new(predictor))
                    .tag(&sentence("she met Ada in Dov Hugo"))
                    .map(<[_]>::len);
                assert!(matches!(tagged, Ok(6) | Err(Error::MissingColumn(_))), "{tagged:?}");
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
    for lexicon in
        forgeries(&lexicon_file("town")).filter_map(|forged| Lexicon::from_bytes(&forged).ok())
    {
        assert!(
            ["ada", "éze", "kelso"]
                .iter()
                .all(|word| lexicon.get(word, "kind").is_none_or(|kind| kind.len() < 20))
        );
    }
}

#[test]
fn a_model_generalises_through_its_lexicon_and_accepts_no_other() {
    let lexicon = |kind| Some(Arc::new(Lexicon::from_bytes(&lexicon_file(kind)).unwrap()));
    let mut corpus =
        Corpus::new(&"lex.kind[0]".parse().unwrap(), Encoding::Iob2, lexicon("town")).unwrap();
    add(&mut corpus, "Ada/B-PER left/O Éze/B-LOC", 1.0).unwrap();
    let model = train(corpus, &Options { c2: 0.1, ..Options::default() });

    let mut tagger = Tagger::new(Arc::new(Predictor::new(&model, lexicon("town")).unwrap()));
    assert_eq!(names(&model, tagger.tag(&sentence("KELSO")).unwrap()), "B-LOC");
    assert_eq!(Predictor::new(&model, lexicon("name")).err(), Some(Error::WrongLexicon));
    assert_eq!(
        Predictor::new(&model, None).err(),
        Some(Error::MissingLexiconColumn("kind".to_owned()))
    );
}
