//! Relation patterns, against NLTK's `extract_rels` and on CoNLL04.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use tagloom_doc::{Document, Labels, Layer, Origin, Sentence, built_in, iob, text_range};
use tagloom_engine::import::File;
use tagloom_engine::rules::{ENGLISH_RELATIONS, JAPANESE_RELATIONS, Kind, Relating, Rule, Show};
use tagloom_engine::trained::Counts;
use tagloom_engine::{English, Tagger};

use crate::Corpus;

fn patterns(text: &str) -> Rule {
    Rule::new(Kind::Relations, "", text)
}

fn reference() -> Option<(Value, Rule)> {
    let file = std::fs::read(tagloom_testkit::shared("reference/relations.json")?).unwrap();
    let reference: Value = serde_json::from_slice(&file).unwrap();
    let rule = patterns(&format!("in: ORG \"{}\" LOC", reference["pattern"].as_str().unwrap()));
    Some((reference, rule))
}

#[test]
fn the_ieer_file_gives_nltks_triples() {
    let Some((reference, rule)) = reference() else { return };
    let Some(archive) = tagloom_testkit::shared_text("data/ieer/ieer.tar.gz") else { return };
    let name = format!("ieer/{}\0", reference["file"].as_str().unwrap());
    let entry = &archive[archive.find(&name).unwrap()..][512..];
    let corpus = Corpus::read(File::new("NYT", entry.split('\0').next().unwrap()));
    let wanted = reference["relations"].as_array().unwrap().iter().map(|triple| {
        let [subject, object] = ["subject", "object"].map(|end| triple[end].as_str().unwrap());
        format!("{} in {object}", subject.replace("&AMP;", "&"))
    });
    let found = corpus.rows(&rule, Show::Matches).into_iter().map(|row| row.replace('\n', " "));
    assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
}

fn bracketed(tree: &Value) -> String {
    let Some(children) = tree["children"].as_array() else {
        return format!("{}/{}", tree[0].as_str().unwrap(), tree[1].as_str().unwrap());
    };
    let children: Vec<_> = children.iter().map(bracketed).collect();
    format!("({} {})", tree["label"].as_str().unwrap(), children.join(" "))
}

#[test]
fn the_small_cases_depart_from_nltk_for_a_last_pair_and_for_gpe() {
    let Some((reference, rule)) = reference() else { return };
    let cases = reference["small_cases"].as_array().unwrap().iter();
    let found =
        cases.map(|case| Corpus::of(&bracketed(&case["tree"])).rows(&rule, Show::Matches).join(""));
    assert_eq!(found.collect::<Vec<_>>(), ["Acme in Ohio", "Acme in Ohio", "Acme in Ohio", ""]);
}

#[test]
fn options_widen_and_narrow_a_pattern() {
    let corpus =
        Corpus::of("(S (ORG Acme/N) invested/V (MONEY millions/N) in/I (GPE Ohio/N) today/N)");
    for (text, wanted) in [
        (r#"ORG "in" *"#, ""),
        (r#"ORG "invested" *"#, "Acme invested millions"),
        (r#"x: ORG ".* in" LOC"#, ""),
        (r#"x: ORG ".* in" FAC|LOC "today" across reversed # why"#, "Ohio x Acme"),
        (r#"x: ORG ".* in" LOC across within 2"#, ""),
        (r#"x: MONEY "in" LOC "yesterday""#, ""),
    ] {
        assert_eq!(corpus.rows(&patterns(text), Show::Matches).join("; "), wanted, "{text}");
    }
    let faulty = patterns("ORG in LOC\nORG \"(\" LOC\nORG \"in\" LOC backwards\nSHIP \"in\" LOC");
    assert_eq!(corpus.problems(&faulty), ["!i", "!(", "!backwards", "SHIP"]);
}

#[test]
fn japanese_words_are_joined_without_spaces() {
    let corpus = Corpus::of(
        "(S (GPE 横浜/名) に/助 本社/名 を/助 置く/動 (ORG 海運/名) の/助 (PERSON 森田/名))\n\
         (S (PERSON 花子/名) は/助 (DATE 1970/名 年/名) に/助 (GPE 神戸/名) で/助 生まれ/動 た/助)",
    );
    assert_eq!(corpus.problems(&patterns(JAPANESE_RELATIONS)), [""; 0]);
    assert_eq!(
        corpus.rows(&patterns(JAPANESE_RELATIONS), Show::Matches),
        ["海運 based_in 横浜", "森田 works_for 海運", "花子 born_in 神戸"]
    );
}

fn english() -> English {
    English::from_pack(include_bytes!("../../../../assets/models/english.pack")).unwrap()
}

#[test]
fn the_pipeline_ends_with_relations_between_its_own_entities() {
    assert_eq!(Corpus::of("None.").problems(&patterns(ENGLISH_RELATIONS)), [""; 0]);
    let text = "Anna Smith works for Google in London. Peter Jones was born in Paris.";
    let mut sentences: Vec<_> = tagloom_text::segment(text).map(Sentence::new).collect();
    let (mut tagger, labels) = (Relating::english(english().tagger()), Labels::built_in());
    sentences.iter_mut().for_each(|sentence| tagger.suggest(text, sentence));
    let document = Document::new(text, sentences);
    let words = |id| &text[document.entity(id).unwrap().range];
    let relations = document.sentences().iter().flat_map(|sentence| sentence.relations());
    assert_eq!(
        relations
            .map(|it| [words(it.from), labels.name(it.label), words(it.to)].join(" "))
            .collect::<Vec<_>>(),
        ["Anna Smith works_for Google", "Google based_in London", "Peter Jones born_in Paris"]
    );
}

/// A relation by the last tokens of its entities, which is how CoNLL04 gives it.
type Triple = (usize, &'static str, usize);

const TYPES: [(&str, &str); 3] = [("Peop", "PERSON"), ("Org", "ORG"), ("Loc", "GPE")];
const RELATIONS: [(&str, &str); 5] = [
    ("works_for", "Work_For"),
    ("based_in", "OrgBased_In"),
    ("located_in", "Located_In"),
    ("born_in", "Live_In"),
    ("lives_in", "Live_In"),
];

/// A sentence's text, its tokens with its people, organisations and places, and its relations.
fn read_conll04(block: &str) -> (String, Sentence, Vec<Triple>) {
    let rows: Vec<Vec<_>> = block.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let mut text = String::new();
    let mut sentence = Sentence::new(rows.iter().map(|row| {
        text.extend([" ", row[1]]);
        text_range(text.len() - row[1].len()..text.len())
    }));
    let entities = iob::decode(rows.iter().map(|row| iob::Tag::parse(row[2]).unwrap()));
    let entities = entities.into_iter().filter_map(|(tokens, name)| {
        Some((tokens, built_in::id(Layer::Entity, TYPES.iter().find(|it| it.0 == name)?.1)?))
    });
    sentence.set_spans(Layer::Entity, entities, Origin::Import);
    let triples = rows.iter().enumerate().flat_map(|(token, row)| {
        let [names, heads] = [row[3], row[4]]
            .map(|list| list.split(", ").map(|it| it.trim_matches(['[', ']', '\''])));
        names.zip(heads).filter_map(move |(name, head)| {
            Some((token, RELATIONS.iter().find(|it| it.1 == name)?.1, head.parse().unwrap()))
        })
    });
    (text, sentence, triples.collect())
}

/// A triple is right if its relation is, and both its entities have exactly the corpus's edges.
fn score(corpus: &str, layers: &[Layer]) -> BTreeMap<&'static str, Counts> {
    let (mut tagger, labels) = (Relating::english(english().tagger()), Labels::built_in());
    let mut scores = BTreeMap::<_, Counts>::new();
    for (text, mut sentence, wanted) in corpus.split("#doc").skip(1).map(read_conll04) {
        let edges: Vec<Range<usize>> =
            sentence.token_spans(Layer::Entity).map(|it| it.tokens).collect();
        tagger.tag(&text, &mut sentence, layers);
        let last = |id| {
            Some(sentence.tokens_in(sentence.entity(id)?.range))
                .filter(|it| edges.contains(it))
                .map(|it| it.end - 1)
        };
        for relation in sentence.relations() {
            let name = RELATIONS.iter().find(|it| it.0 == labels.name(relation.label)).unwrap().1;
            let ends = last(relation.from).zip(last(relation.to));
            let is_right = ends.is_some_and(|(from, to)| wanted.contains(&(from, name, to)));
            for counts in [name, "all"] {
                let counts = scores.entry(counts).or_default();
                counts.predicted += 1;
                counts.correct += usize::from(is_right);
            }
        }
        for name in wanted.iter().flat_map(|triple| [triple.1, "all"]) {
            scores.entry(name).or_default().gold += 1;
        }
    }
    scores
}

/// With `--nocapture` this prints the table of docs/rules.md.
#[test]
fn the_built_in_patterns_keep_their_score_on_conll04() {
    let Some(corpus) = tagloom_testkit::shared_text("data/conll04/test.txt.gz") else { return };
    for (entities, layers, floor) in [
        ("gold", &[Layer::Relation][..], 0.45),
        ("predicted", &[Layer::Entity, Layer::Relation], 0.25),
    ] {
        let scores = score(&corpus, layers);
        for (name, counts) in &scores {
            let [precision, recall, f1] =
                [counts.precision(), counts.recall(), counts.f1()].map(|it| 100.0 * it);
            println!(
                "{entities} entities, {name}: {precision:.1} {recall:.1} {f1:.1} of {}",
                counts.gold
            );
        }
        assert!(scores["all"].f1() > floor, "{entities}");
    }
}
