//! The labels that the built-in models use. Every project starts with them, in this order, and
//! stored projects depend on it.

mod japanese;

pub use self::japanese::{IPADIC, JAPANESE_ENTITIES};
use super::{Label, LabelId, Labels};
use crate::Layer;

/// The OntoNotes entity types, each with its hue and guideline.
pub const ENTITIES: [(&str, u16, &str); 18] = [
    ("PERSON", 300, "A named person, real or not"),
    ("ORG", 255, "A company, agency, team or other institution"),
    ("GPE", 155, "A country, state or city"),
    ("DATE", 70, "A date or a period of a day or more"),
    ("MONEY", 15, "An amount of money, with its unit"),
    ("LOC", 130, "A place with no government: a region, river or mountain"),
    ("NORP", 340, "A nationality, or a religious or political group"),
    ("CARDINAL", 100, "A number that fits no other type"),
    ("TIME", 50, "A time of day or a period shorter than a day"),
    ("PERCENT", 30, "A percentage, with its sign"),
    ("ORDINAL", 110, "A place in an order, such as “third”"),
    ("QUANTITY", 85, "A measurement, with its unit"),
    ("FAC", 180, "A building, airport, road or bridge"),
    ("EVENT", 320, "A named war, storm, contest or festival"),
    ("PRODUCT", 230, "A named vehicle, device or food"),
    ("WORK_OF_ART", 280, "The title of a book, film or song"),
    ("LAW", 0, "A named law or treaty"),
    ("LANGUAGE", 215, "A named language"),
];

/// The CoNLL-2000 phrase types, each with its hue and guideline.
pub const CHUNKS: [(&str, u16, &str); 11] = [
    ("NP", 255, "Noun phrase, up to its head"),
    ("VP", 155, "Verb group, with its auxiliaries"),
    ("PP", 70, "Preposition, without its object"),
    ("ADVP", 300, "Adverb phrase"),
    ("ADJP", 15, "Adjective phrase outside a noun phrase"),
    ("SBAR", 200, "A word that opens a subordinate clause"),
    ("PRT", 340, "Verb particle"),
    ("CONJP", 110, "Conjunction of several words"),
    ("INTJ", 45, "Interjection"),
    ("LST", 180, "List marker"),
    ("UCP", 280, "Coordination of unlike phrases"),
];

/// The Penn tags as the English Web Treebank uses them, each with its guideline.
pub const POS: [(&str, &str); 49] = [
    ("NN", "Noun, singular or mass"),
    ("NNS", "Noun, plural"),
    ("NNP", "Proper noun, singular"),
    ("JJ", "Adjective"),
    ("RB", "Adverb"),
    ("IN", "Preposition or subordinating conjunction"),
    ("VB", "Verb, base form"),
    ("VBD", "Verb, past tense"),
    ("VBN", "Verb, past participle"),
    ("VBG", "Verb, -ing form"),
    ("VBP", "Verb, present"),
    ("VBZ", "Verb, present, third person singular"),
    ("MD", "Modal verb"),
    ("NNPS", "Proper noun, plural"),
    ("JJR", "Adjective, comparative"),
    ("JJS", "Adjective, superlative"),
    ("RBR", "Adverb, comparative"),
    ("RBS", "Adverb, superlative"),
    ("RP", "Particle"),
    ("DT", "Determiner"),
    ("PDT", "Predeterminer"),
    ("CC", "Coordinating conjunction"),
    ("CD", "Number"),
    ("PRP", "Personal pronoun"),
    ("PRP$", "Possessive pronoun"),
    ("POS", "Possessive ending"),
    ("TO", "Infinitive “to”"),
    ("EX", "Existential “there”"),
    ("WDT", "Wh-determiner"),
    ("WP", "Wh-pronoun"),
    ("WP$", "Possessive wh-pronoun"),
    ("WRB", "Wh-adverb"),
    ("UH", "Interjection"),
    ("FW", "Foreign word"),
    ("LS", "List marker"),
    ("SYM", "Symbol"),
    ("ADD", "Web or e-mail address"),
    ("AFX", "Affix written apart"),
    ("GW", "Part of a word written apart"),
    ("$", "Currency sign"),
    (".", "Sentence-final punctuation"),
    (",", "Comma"),
    (":", "Colon, semicolon or dash"),
    ("``", "Opening quotation mark"),
    ("''", "Closing quotation mark"),
    ("-LRB-", "Opening bracket"),
    ("-RRB-", "Closing bracket"),
    ("HYPH", "Hyphen"),
    ("NFP", "Other punctuation"),
];

/// The relations of the built-in patterns, each with its hue and guideline.
pub const RELATIONS: [(&str, u16, &str); 5] = [
    ("works_for", 255, "From a person to the organisation that they work for or lead"),
    ("based_in", 155, "From an organisation to where it is"),
    ("located_in", 70, "From a place to a larger one that it is in"),
    ("born_in", 300, "From a person to their place of birth"),
    ("lives_in", 15, "From a person to where they live or come from"),
];

fn all() -> impl Iterator<Item = (Layer, &'static str, Option<u16>, &'static str)> {
    let entities = ENTITIES.iter().chain(&JAPANESE_ENTITIES);
    let entities = entities.map(|&(name, hue, about)| (Layer::Entity, name, Some(hue), about));
    let chunks = CHUNKS.iter().map(|&(name, hue, about)| (Layer::Chunk, name, Some(hue), about));
    let pos = POS.iter().chain(&IPADIC).map(|&(name, about)| (Layer::Pos, name, None, about));
    let relations =
        RELATIONS.iter().map(|&(name, hue, about)| (Layer::Relation, name, Some(hue), about));
    entities.chain(chunks).chain(pos).chain(relations)
}

/// The id that a built-in label has in every project.
pub fn id(layer: Layer, name: &str) -> Option<LabelId> {
    all().position(|label| (label.0, label.1) == (layer, name)).map(|index| LabelId(index as u32))
}

pub fn contains(id: LabelId) -> bool {
    id.index()
        < ENTITIES.len()
            + JAPANESE_ENTITIES.len()
            + CHUNKS.len()
            + POS.len()
            + IPADIC.len()
            + RELATIONS.len()
}

pub fn is_ipadic(id: LabelId) -> bool {
    !suits(id, None)
}

/// False for a Penn tag in Japanese, and for an IPADIC tag in any other language.
pub fn suits(id: LabelId, language: Option<&str>) -> bool {
    let penn = ENTITIES.len() + JAPANESE_ENTITIES.len() + CHUNKS.len();
    let ipadic = penn + POS.len();
    let foreign = if language == Some("ja") { penn..ipadic } else { ipadic..ipadic + IPADIC.len() };
    !foreign.contains(&id.index())
}

impl Labels {
    pub fn built_in() -> Self {
        let mut labels = Self(Vec::new());
        for (layer, name, hue, guideline) in all() {
            let draft = labels.draft(layer.into(), name);
            labels.push(Label {
                hue: hue.unwrap_or(draft.hue),
                guideline: guideline.to_owned(),
                ..draft
            });
        }
        labels
    }
}
