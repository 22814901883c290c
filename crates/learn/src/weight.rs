//! A linear model's weights, for a person to read.

use serde::{Deserialize, Serialize};

use crate::Label;

/// What a template with a value adds to a tag's score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub template: String,
    pub value: String,
    pub tag: String,
    pub weight: f32,
}

impl Weight {
    /// Each tag's `rows` largest weights, of either sign, from the highest to the lowest.
    /// `spell` gives the template and the value behind one.
    pub(crate) fn strongest<T>(
        weights: impl Iterator<Item = (Label, f32, T)>,
        tags: &[String],
        rows: usize,
        spell: impl Fn(T) -> (String, String),
    ) -> Vec<Self> {
        let mut by_tag: Vec<Vec<(f32, T)>> = tags.iter().map(|_| Vec::new()).collect();
        for (tag, weight, source) in weights {
            let kept = &mut by_tag[usize::from(tag)];
            let place = kept.partition_point(|(other, _)| other.abs() >= weight.abs());
            kept.insert(place, (weight, source));
            kept.truncate(rows);
        }
        let mut strongest = Vec::new();
        for (kept, tag) in by_tag.into_iter().zip(tags) {
            strongest.extend(kept.into_iter().map(|(weight, source)| {
                let (template, value) = spell(source);
                Self { template, value, tag: tag.clone(), weight }
            }));
        }
        strongest.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        strongest
    }
}
