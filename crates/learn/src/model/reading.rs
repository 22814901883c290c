//! A model's weights, for a person to read.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::features::{Plan, Reader, explain};
use crate::{Error, Label, Lexicon, Sentence, Weight};

/// What one template says of a token.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TokenFeature {
    pub template: String,
    pub value: String,
    /// The tags that it has a weight for, the highest first.
    pub weights: Vec<(String, f32)>,
}

impl Model {
    /// Each tag's `rows` largest weights, from the highest to the lowest.
    pub fn strongest(&self, rows: usize) -> Vec<Weight> {
        let (tags, plan) = (self.labels().names(), Plan::new(&self.templates));
        let slots = explain::slots(&self.templates, &plan);
        let slots: FxHashMap<_, _> = slots.iter().map(|it| ((it.pattern, it.slot), it)).collect();
        let (mut all, mut attributes) = (Vec::new(), Vec::new());
        for (pattern, table) in self.stored.patterns.iter().enumerate() {
            table.read(|values, weights| {
                let own = attributes.len()..attributes.len() + values.len();
                attributes.extend_from_slice(values);
                all.extend(weights.iter().map(|&(cell, weight)| {
                    let (slot, tag) =
                        (usize::from(cell) / tags.len(), usize::from(cell) % tags.len());
                    (tag as Label, self.real(weight), (slots[&(pattern, slot)], own.clone()))
                }));
            });
        }
        let spellings = self.stored.spellings.map(str::to_owned).unwrap_or_default();
        Weight::strongest(all.into_iter(), tags, rows, |(slot, own)| {
            let texts: Vec<_> =
                attributes[own].iter().map(|&it| &*spellings[it as usize]).collect();
            (slot.template.clone(), slot.spell(&texts))
        })
    }

    /// The same for steps from one tag to the next. The value is the tag before.
    pub fn strongest_transitions(&self, rows: usize) -> Vec<Weight> {
        let tags = self.labels().names();
        let steps = self.transitions().iter().enumerate().filter(|&(_, &weight)| weight != 0);
        let steps = steps.map(|(cell, &weight)| {
            ((cell % tags.len()) as Label, self.real(weight), cell / tags.len())
        });
        Weight::strongest(steps, tags, rows, |before| ("tag[-1]".to_owned(), tags[before].clone()))
    }

    /// What the templates say of one token, in their order.
    pub fn features_at(
        &self,
        lexicon: Option<Arc<Lexicon>>,
        sentence: &Sentence,
        token: usize,
    ) -> Result<Vec<TokenFeature>, Error> {
        let (tags, reader) =
            (self.labels().names(), Reader::new(Plan::new(&self.templates), lexicon)?);
        let slots = explain::slots(&self.templates, &reader.plan);
        let found = explain::at_token(&reader, &slots, sentence, token)?;
        let mut cells: FxHashMap<_, Vec<_>> = found.iter().map(|it| (it.1, Vec::new())).collect();
        self.for_each_attribute(&reader.plan, |_, key, weights| {
            cells.entry(key).and_modify(|cells| cells.extend_from_slice(weights));
        });
        let features = found.into_iter().map(|(slot, key, value)| {
            let own = cells[&key].iter().filter_map(|&(cell, weight)| {
                let tag = tags.get(usize::from(cell).checked_sub(slot.slot * tags.len())?)?;
                Some((tag.clone(), self.real(weight)))
            });
            let mut weights: Vec<_> = own.collect();
            weights.sort_by(|a, b| b.1.total_cmp(&a.1));
            TokenFeature { template: slot.template.clone(), value, weights }
        });
        Ok(features.collect())
    }

    pub(super) fn real(&self, weight: i16) -> f32 {
        f32::from(weight) * self.step()
    }
}
