//! Each kind of rule's name, example and summary of syntax.

use tagloom_engine::rules::{Kind, Rule};
use tagloom_i18n::{Language, Message};
use yew::prelude::*;

pub const ALL: [Kind; 6] =
    [Kind::Grammar, Kind::Words, Kind::Expressions, Kind::Tokens, Kind::Relations, Kind::Untyped];

pub fn name(kind: Kind) -> String {
    match kind {
        Kind::Grammar => t!("rules-grammars"),
        Kind::Words => t!("rules-word-lists"),
        Kind::Expressions => t!("rules-expressions"),
        Kind::Tokens => t!("rules-token-patterns"),
        Kind::Relations => t!("rules-relation-patterns"),
        Kind::Untyped => t!("rules-untyped"),
    }
}

/// What to write, in a sentence or two.
pub fn advice(kind: Kind) -> String {
    match kind {
        Kind::Grammar => t!("rules-about-grammar"),
        Kind::Words => t!("rules-about-words"),
        Kind::Expressions => t!("rules-about-expressions"),
        Kind::Tokens => t!("rules-about-tokens"),
        Kind::Relations => t!("rules-about-relations"),
        Kind::Untyped => t!("rules-about-untyped"),
    }
}

pub fn example(kind: Kind, language: Language) -> Rule {
    let (label, english, japanese) = match kind {
        Kind::Grammar => (
            "",
            "NP: {<DT|PRP\\$>?<JJ.*|CD>*<NN.*>+}\n    {<PRP>}\nVP: {<MD>?<VB.*>+}\n",
            "NP: {<名詞.*>+<助詞.*>*<記号-.点>?}\nVP: {<動詞.*>+<助動詞.*|助詞.*>*<記号-.点>?}\n",
        ),
        Kind::Words => ("GPE", "Bergen\nBusan\nGdansk\nNorway\nOslo\n", "横浜\n神戸\n東京\n京都\n"),
        Kind::Expressions => (
            "DATE",
            "(19|20)\\d\\d\n(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\n",
            "\\d+年(\\d+月(\\d+日)?)?\n[月火水木金土日]曜日?\n",
        ),
        Kind::Tokens => (
            "ORG",
            "<NNP>+ \"Industries|Company|Marine\"\n\"University\" \"of\" <NNP>+\n",
            "<名詞.*>+ \"株式会社|大学|銀行\"\n",
        ),
        Kind::Relations => (
            "",
            "based_in: ORG \"(in|of)$\" LOC\nworks_for: PERSON \"joined|works for\" ORG\nlives_in: PERSON \".*(lives|grew up) in\" LOC\n",
            "based_in: LOC \"に本社を置く\" ORG reversed\nworks_for: ORG \"の$\" PERSON reversed\nborn_in: PERSON \"は\" LOC \"で生まれ\" across\n",
        ),
        Kind::Untyped => ("NE", "", ""),
    };
    Rule::new(kind, label, if language == Language::Japanese { japanese } else { english })
}

const GRAMMAR: &[(&str, Message)] = &[
    ("NP:", message!("rules-syntax-stage")),
    ("{<DT>?<JJ>*<NN>}", message!("rules-syntax-chunk")),
    ("}<VBD|IN>+{", message!("rules-syntax-chink")),
    ("<NN>}{<DT>", message!("rules-syntax-split")),
    ("<NNP>{}<NNP>", message!("rules-syntax-merge")),
    ("<VB.*>{<NN>}", message!("rules-syntax-context")),
    ("<NN.*>", message!("rules-syntax-tag")),
    ("? * + {2,3} ( | )", message!("rules-syntax-repeats")),
    ("#", message!("rules-syntax-comment")),
];

const EXPRESSIONS: &[(&str, Message)] = &[
    ("\\d \\w \\s .", message!("rules-syntax-classes")),
    ("\\p{Katakana}", message!("rules-syntax-script")),
    ("? * + {2,3} ( | )", message!("rules-syntax-repeats")),
    ("(?<=Dr\\. )\\w+", message!("rules-syntax-behind")),
];

const TOKENS: &[(&str, Message)] = &[
    ("<NN.*>", message!("rules-syntax-tag")),
    ("\"banks?\"", message!("rules-syntax-word")),
    ("\"bank\"/<NN>", message!("rules-syntax-both")),
    ("\"Dr\\.\" {<NNP>+}", message!("rules-syntax-part")),
    ("? * + {2,3} ( | )", message!("rules-syntax-repeats")),
    ("#", message!("rules-syntax-comment")),
];

const RELATIONS: &[(&str, Message)] = &[
    ("based_in: ORG \"in\" LOC", message!("rules-syntax-relation")),
    ("\"in$\"  \".*\\bin\"", message!("rules-syntax-between")),
    ("ORG|FAC  *", message!("rules-syntax-types")),
    ("LOC \",\" LOC \"said\"", message!("rules-syntax-after")),
    ("reversed", message!("rules-syntax-reversed")),
    ("across", message!("rules-syntax-across")),
    ("within 20", message!("rules-syntax-within")),
];

pub fn syntax(kind: Kind) -> Html {
    let rows = match kind {
        Kind::Grammar => GRAMMAR,
        Kind::Expressions => EXPRESSIONS,
        Kind::Tokens => TOKENS,
        Kind::Relations => RELATIONS,
        Kind::Words | Kind::Untyped => return Html::default(),
    };
    let row = |&(code, meaning): &(&str, Message)| {
        html! {
            <div><dt><code>{ code }</code></dt><dd>{ meaning.text() }</dd></div>
        }
    };
    // On a narrow screen it would push the preview out of sight.
    let is_wide =
        gloo::utils::window().inner_width().is_ok_and(|width| width.as_f64() >= Some(860.0));
    html! {
        <details class="syntax" open={is_wide}>
            <summary>{ t!("rules-syntax") }</summary>
            <dl>{ for rows.iter().map(row) }</dl>
        </details>
    }
}
