//! The labels that the built-in models use. Every project starts with them, in this order, and
//! stored projects depend on it.

mod japanese;

use std::fmt::Display;

use tagloom_i18n::Message;

pub use self::japanese::{IPADIC, JAPANESE_ENTITIES};
use super::{Label, LabelId, Labels};
use crate::Layer;

/// The OntoNotes entity types, each with its hue and guideline.
pub const ENTITIES: [(&str, u16, Message); 18] = [
    ("PERSON", 300, message!("guideline-entity-person")),
    ("ORG", 255, message!("guideline-entity-org")),
    ("GPE", 155, message!("guideline-entity-gpe")),
    ("DATE", 70, message!("guideline-entity-date")),
    ("MONEY", 15, message!("guideline-entity-money")),
    ("LOC", 130, message!("guideline-entity-loc")),
    ("NORP", 340, message!("guideline-entity-norp")),
    ("CARDINAL", 100, message!("guideline-entity-cardinal")),
    ("TIME", 50, message!("guideline-entity-time")),
    ("PERCENT", 30, message!("guideline-entity-percent")),
    ("ORDINAL", 110, message!("guideline-entity-ordinal")),
    ("QUANTITY", 85, message!("guideline-entity-quantity")),
    ("FAC", 180, message!("guideline-entity-fac")),
    ("EVENT", 320, message!("guideline-entity-event")),
    ("PRODUCT", 230, message!("guideline-entity-product")),
    ("WORK_OF_ART", 280, message!("guideline-entity-work-of-art")),
    ("LAW", 0, message!("guideline-entity-law")),
    ("LANGUAGE", 215, message!("guideline-entity-language")),
];

/// The CoNLL-2000 phrase types, each with its hue and guideline.
pub const CHUNKS: [(&str, u16, Message); 11] = [
    ("NP", 255, message!("guideline-chunk-np")),
    ("VP", 155, message!("guideline-chunk-vp")),
    ("PP", 70, message!("guideline-chunk-pp")),
    ("ADVP", 300, message!("guideline-chunk-advp")),
    ("ADJP", 15, message!("guideline-chunk-adjp")),
    ("SBAR", 200, message!("guideline-chunk-sbar")),
    ("PRT", 340, message!("guideline-chunk-prt")),
    ("CONJP", 110, message!("guideline-chunk-conjp")),
    ("INTJ", 45, message!("guideline-chunk-intj")),
    ("LST", 180, message!("guideline-chunk-lst")),
    ("UCP", 280, message!("guideline-chunk-ucp")),
];

/// The Penn tags as the English Web Treebank uses them, each with its guideline.
pub const POS: [(&str, Message); 49] = [
    ("NN", message!("guideline-pos-nn")),
    ("NNS", message!("guideline-pos-nns")),
    ("NNP", message!("guideline-pos-nnp")),
    ("JJ", message!("guideline-pos-jj")),
    ("RB", message!("guideline-pos-rb")),
    ("IN", message!("guideline-pos-in")),
    ("VB", message!("guideline-pos-vb")),
    ("VBD", message!("guideline-pos-vbd")),
    ("VBN", message!("guideline-pos-vbn")),
    ("VBG", message!("guideline-pos-vbg")),
    ("VBP", message!("guideline-pos-vbp")),
    ("VBZ", message!("guideline-pos-vbz")),
    ("MD", message!("guideline-pos-md")),
    ("NNPS", message!("guideline-pos-nnps")),
    ("JJR", message!("guideline-pos-jjr")),
    ("JJS", message!("guideline-pos-jjs")),
    ("RBR", message!("guideline-pos-rbr")),
    ("RBS", message!("guideline-pos-rbs")),
    ("RP", message!("guideline-pos-rp")),
    ("DT", message!("guideline-pos-dt")),
    ("PDT", message!("guideline-pos-pdt")),
    ("CC", message!("guideline-pos-cc")),
    ("CD", message!("guideline-pos-cd")),
    ("PRP", message!("guideline-pos-prp")),
    ("PRP$", message!("guideline-pos-prp-possessive")),
    ("POS", message!("guideline-pos-pos")),
    ("TO", message!("guideline-pos-to")),
    ("EX", message!("guideline-pos-ex")),
    ("WDT", message!("guideline-pos-wdt")),
    ("WP", message!("guideline-pos-wp")),
    ("WP$", message!("guideline-pos-wp-possessive")),
    ("WRB", message!("guideline-pos-wrb")),
    ("UH", message!("guideline-pos-uh")),
    ("FW", message!("guideline-pos-fw")),
    ("LS", message!("guideline-pos-ls")),
    ("SYM", message!("guideline-pos-sym")),
    ("ADD", message!("guideline-pos-add")),
    ("AFX", message!("guideline-pos-afx")),
    ("GW", message!("guideline-pos-gw")),
    ("$", message!("guideline-pos-currency")),
    (".", message!("guideline-pos-stop")),
    (",", message!("guideline-pos-comma")),
    (":", message!("guideline-pos-colon")),
    ("``", message!("guideline-pos-open-quote")),
    ("''", message!("guideline-pos-close-quote")),
    ("-LRB-", message!("guideline-pos-lrb")),
    ("-RRB-", message!("guideline-pos-rrb")),
    ("HYPH", message!("guideline-pos-hyph")),
    ("NFP", message!("guideline-pos-nfp")),
];

/// The relations of the built-in patterns, each with its hue and guideline.
pub const RELATIONS: [(&str, u16, Message); 5] = [
    ("works_for", 255, message!("guideline-relation-works-for")),
    ("based_in", 155, message!("guideline-relation-based-in")),
    ("located_in", 70, message!("guideline-relation-located-in")),
    ("born_in", 300, message!("guideline-relation-born-in")),
    ("lives_in", 15, message!("guideline-relation-lives-in")),
];

fn all() -> impl Iterator<Item = (Layer, &'static str, Option<u16>, &'static dyn Display)> {
    let hued = |layer, labels: &'static [(&str, u16, Message)]| {
        labels
            .iter()
            .map(move |(name, hue, about)| (layer, *name, Some(*hue), about as &dyn Display))
    };
    let japanese = hued(Layer::Entity, &JAPANESE_ENTITIES);
    let penn = POS.iter().map(|(name, about)| (Layer::Pos, *name, None, about as &dyn Display));
    let ipadic =
        IPADIC.iter().map(|(name, about)| (Layer::Pos, *name, None, about as &dyn Display));
    let spans = hued(Layer::Entity, &ENTITIES).chain(japanese).chain(hued(Layer::Chunk, &CHUNKS));
    spans.chain(penn).chain(ipadic).chain(hued(Layer::Relation, &RELATIONS))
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
    /// The guidelines are in the language of the interface, and then belong to the project.
    pub fn built_in() -> Self {
        let mut labels = Self(Vec::new());
        for (layer, name, hue, guideline) in all() {
            let draft = labels.draft(layer.into(), name);
            labels.push(Label {
                hue: hue.unwrap_or(draft.hue),
                guideline: guideline.to_string(),
                ..draft
            });
        }
        labels
    }
}
