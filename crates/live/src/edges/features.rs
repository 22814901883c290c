//! What the model that finds edges looks at.

use std::ops::Range;

use tagloom_learn::hash::{extend, of_text};

use crate::memory::{Memory, Shelf};
use crate::reading::Fact::*;
use crate::reading::{Reading, Template};
use crate::weights::{Feature, Weights};

#[rustfmt::skip]
const TEMPLATES: &[Template] = &[
    &[(Norm, 0)], &[(Exact, 0)], &[(Norm, -2)], &[(Norm, -1)], &[(Norm, 1)], &[(Norm, 2)],
    &[(Norm, -2), (Norm, -1)], &[(Norm, -1), (Norm, 0)], &[(Norm, 0), (Norm, 1)], &[(Norm, 1), (Norm, 2)],
    // Spelling.
    &[(Prefix1, 0)], &[(Prefix4, 0)], &[(Suffix1, 0)], &[(Suffix2, 0)], &[(Suffix3, 0), (Case, 0)],
    &[(Suffix1, -1)], &[(Suffix1, 1)], &[(Prefix1, 1)], &[(Shape, -1)], &[(Shape, 0)], &[(Shape, 1)],
    // Capitals, and the small words that join or part capitalised ones.
    &[(Case, 0)], &[(Case, -1), (Case, 0)], &[(Case, 0), (Case, 1)], &[(Case, -1), (Case, 0), (Case, 1)],
    &[(Norm, -1), (Case, 0)], &[(Case, 0), (Norm, 1)], &[(Case, -1), (Norm, 0), (Case, 1)],
    &[(Case, -2), (Norm, -1), (Case, 0)], &[(Case, 0), (Norm, 1), (Case, 2)],
    // Spaces, for text whose tokens are smaller than its words.
    &[(Attached, 0)], &[(Attached, 1)], &[(Attached, -1), (Attached, 0)], &[(Attached, 0), (Attached, 1)],
    &[(Attached, 1), (Attached, 2)], &[(Attached, 0), (Norm, 0)], &[(Attached, 1), (Norm, 0)], &[(Attached, 1), (Norm, 1)],
    // The lexicon.
    &[(K64, 0), (Case, 0)], &[(K256, 0), (Case, 0)], &[(K256, 0)], &[(K1024, 0)], &[(K4096, 0)], &[(K256, -1)], &[(K256, 1)],
    &[(Capitals, 0), (Case, 0)], &[(Capitals, 0), (Case, -1), (Case, 0)], &[(UsualTags, 0), (Case, 0)],
    // The built-in models.
    &[(Pos, -1)], &[(Pos, 0)], &[(Pos, 1)], &[(Pos, -1), (Pos, 0)], &[(Pos, 0), (Pos, 1)], &[(Pos, -1), (Pos, 0), (Pos, 1)],
    &[(Chunk, 0), (Chunk, 1)], &[(Chunk, 0), (Case, 0), (Chunk, 1)],
    &[(HintRole, 0)], &[(HintRole, 0), (HintKind, 0)], &[(HintRole, 0), (Case, 0)], &[(HintRole, -1), (HintRole, 0), (HintRole, 1)],
    &[(HintKind, -1), (HintRole, 0), (Case, 0)], &[(HintKind, 1), (HintRole, 0), (Case, 0)],
    // The file's own parts of speech.
    &[(GivenPos, 0)], &[(GivenPos, -1), (GivenPos, 0)], &[(GivenPos, 0), (GivenPos, 1)], &[(GivenPos, 0), (GivenPos, -2), (GivenPos, -1)],
    &[(GivenPos, 0), (GivenPos, -1), (GivenPos, 1)], &[(GivenPos, 0), (GivenPos, 1), (GivenPos, 2)],
];

/// The feature that trusts the built-in model.
pub(super) const WANTED: &str = "wanted";
/// How far it does for a type that the project has dropped.
const OTHER_TYPE: f32 = 0.75;
/// Features of whole spans are few, so each is made to count for more.
const SPAN_VALUE: f32 = 2.0;

/// A token's features, which have a weight for each of its roles.
pub(super) fn of_token(reading: &Reading, memory: &Memory, token: usize) -> Vec<Feature> {
    let record = memory.record(reading, Shelf::Word, token..token + 1);
    let seen = extend(of_text("seen"), record.summary());
    let mut features = Vec::with_capacity(TEMPLATES.len() + 2);
    let mut add = |key| features.push(Feature { key, value: 1.0 });
    TEMPLATES.iter().filter_map(|template| reading.key(0, template, token)).for_each(&mut add);
    add(seen);
    add(extend(seen, reading.at(Case, token, 0)));
    features
}

/// The features of those spans that the memory or the built-in model knows of.
pub(super) fn of_spans(reading: &Reading, memory: &Memory) -> Vec<(Range<usize>, Feature)> {
    let mut features = Vec::new();
    let mut add = |tokens: &Range<usize>, key, value: f32| {
        features.push((tokens.clone(), Feature { key, value: value * SPAN_VALUE }));
    };
    for hint in &reading.hints {
        // The share of this built-in type's suggestions that the user has wanted.
        let record = memory.of_hint(hint);
        let (labelled, refused) = (record.labelled() as f32, record.outside() as f32);
        let wanted =
            if hint.class.is_some() { labelled + 1.0 } else { (labelled + 0.2) * OTHER_TYPE };
        add(&hint.tokens, of_text(WANTED), wanted / (labelled + refused + 1.0));
        add(&hint.tokens, extend(of_text("hint"), hint.kind), 1.0);
    }
    for (tokens, record) in memory.matches(reading) {
        // A known "Oslo" says little against "Bank of Oslo".
        let is_part = reading.hints.iter().any(|hint| {
            hint.tokens != tokens
                && hint.tokens.start <= tokens.start
                && tokens.end <= hint.tokens.end
        });
        let name = match (record.labelled() >= record.outside(), is_part) {
            (false, _) => "refused",
            (true, false) => "known",
            (true, true) => "known part",
        };
        add(&tokens, of_text(name), 1.0);
        let summary = record.summary() * 2 + u64::from(tokens.len() == 1);
        add(&tokens, extend(of_text("record"), summary), 1.0);
    }
    features
}

/// What the model believes before it has seen anything: that the built-in model and the memory
/// are right.
pub(super) fn assume(weights: &mut Weights) {
    for (name, weight) in [(WANTED, 4.0), ("known", 2.0), ("known part", 0.5), ("refused", -0.5)] {
        weights.assume(of_text(name), weight);
    }
}
