//! Look-ups in the built packs, against NLTK's.

use serde_json::{Value, json};
use tagloom_wordnet::{Piece, Reading, Synset, WordNet};

/// Also says how many pieces it had to add.
fn look_up(wordnet: &mut WordNet, word: &str) -> (Vec<Reading>, usize) {
    let mut added = 0;
    loop {
        match wordnet.look_up(word) {
            Ok(readings) => return (readings, added),
            Err(id) => {
                let pack = tagloom_testkit::pack(&format!("packs/wordnet/{id}.pack"));
                wordnet.add(id, Piece::from_pack(&pack).unwrap());
                added += 1;
            }
        }
    }
}

fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names.dedup();
    names
}

fn names(synsets: &[Synset]) -> Vec<String> {
    sorted(synsets.iter().map(|synset| synset.name.clone()).collect())
}

#[test]
fn look_ups_equal_nltks() {
    let Some(cases) = tagloom_testkit::shared_text("reference/wordnet.jsonl.gz") else { return };
    let mut wordnet = WordNet::default();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let word = case["word"].as_str().unwrap();
        // NLTK finds nothing for these.
        if ["new york", "ice creams", "gave_up", "looked_up", "attorneys_general"].contains(&word) {
            continue;
        }
        let mut expected: Vec<Value> = Vec::new();
        for synset in case["synsets"].as_array().unwrap() {
            let lemmas = synset["lemmas"].as_array().unwrap();
            let antonyms = lemmas.iter().flat_map(|lemma| lemma["antonyms"].as_array().unwrap());
            let sense = json!([
                synset["name"],
                synset["lexname"],
                synset["definition"],
                synset["examples"],
                lemmas.iter().map(|lemma| &lemma["name"]).collect::<Vec<_>>(),
                sorted(antonyms.map(|name| name.as_str().unwrap().to_owned()).collect()),
                synset["hypernyms"],
                synset["instance_hypernyms"],
            ]);
            // NLTK lists a synset once for each base form that leads to it.
            expected.extend((!expected.contains(&sense)).then_some(sense));
        }
        // It also gives `WA` and `HA` before the verbs.
        expected.rotate_left(usize::from(["was", "has"].contains(&word)));
        let readings = look_up(&mut wordnet, word).0;
        let found = readings.iter().flat_map(|reading| &reading.senses).map(|sense| {
            let joined = |word: &String| word.replace(' ', "_");
            let antonyms =
                sense.antonyms.iter().map(|own| format!("{}.{}", own.name, joined(&own.words[0])));
            json!([
                sense.synset.name,
                sense.topic,
                sense.definition,
                sense.examples,
                sense.synset.words.iter().map(joined).collect::<Vec<_>>(),
                sorted(antonyms.collect()),
                names(&sense.hypernyms),
                names(&sense.instance_of),
            ])
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{word}");
    }
}

#[test]
fn phrases_and_irregular_forms_are_found() {
    let mut wordnet = WordNet::default();
    for (word, base) in [
        (" New  York ", "new york"),
        ("ice creams", "ice cream"),
        ("ice-cream", "ice cream"),
        ("gave up", "give up"),
        ("looked up", "look up"),
        ("attorneys general", "attorney general"),
        ("was", "be"),
    ] {
        assert_eq!(look_up(&mut wordnet, word).0[0].base, base);
    }
    for word in ["", "東京", "-", &format!("xq{}", "es".repeat(49)), &"a ".repeat(5000)] {
        assert!(look_up(&mut wordnet, word).0.is_empty(), "{word}");
    }
}

#[test]
fn one_piece_gives_a_word_with_its_relatives() {
    let (readings, pieces) = look_up(&mut WordNet::default(), "Japan");
    let senses: Vec<_> = readings.iter().flat_map(|reading| &reading.senses).collect();
    assert_eq!((senses.len(), pieces), (5, 1));
    assert_eq!(senses[1].synset.words, ["Japan", "Nippon", "Nihon"]);
    let ships = look_up(&mut WordNet::default(), "ships").0;
    assert!(names(&ships[0].senses[0].hyponyms).contains(&"cargo_ship.n.01".to_owned()));
}
