//! Which weights exist, and where each is in the vector that the optimisers work on.
//!
//! The vector starts with the transitions, a padded row for each previous label. Then comes a run
//! for each attribute, with a weight for each slot and label that the corpus shows it with.

use std::ops::Range;
use std::sync::Arc;

use super::{Algorithm, Options, Transitions};
use crate::corpus::Example;
use crate::labels::Rules;
use crate::model::Draft;
use crate::simd::*;
use crate::{Corpus, Error, Gold, Label, Labels, Model};

/// The precision of a new model's weights. Finer changes next to no tag.
const STEP: f32 = 1.0 / 256.0;
/// A token with more possible labels than this is evidence only for the first.
const SMALL_SET: usize = 4;
/// An attribute seen this often has enough evidence for a weight against every label too.
const COMMON: u32 = 30;

pub(super) struct Problem {
    pub corpus: Arc<Corpus>,
    pub labels: Labels,
    pub rules: Rules,
    targets: Vec<Target>,
    /// 1 for each transition that has a weight, else 0.
    pub free_transitions: Vec<Block>,
    /// For each attribute.
    pub runs: Vec<Run>,
    /// For each weight of an attribute, its lane in the attribute's stretch of scores.
    pub lanes: Vec<u16>,
}

/// A [`Gold`] in the model's numbering of labels.
pub(super) struct Target {
    pub only: Option<Label>,
    /// 0 for the possible labels and minus infinity for the others.
    pub mask: Vec<Block>,
    /// A bit for each label that the token is evidence for.
    evidence: Vec<u8>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Run {
    start: u32,
    length: u16,
    pub slots: u8,
    /// Whether it has a weight in every lane of its stretch, and so can be added a block at a time.
    pub dense: bool,
}

impl Run {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

impl Target {
    fn new(labels: &Labels, set: &[Label]) -> Self {
        let mut mask =
            vec![[if set.is_empty() { 0.0 } else { f32::NEG_INFINITY }; LANES]; labels.blocks()];
        let mut evidence = vec![0; labels.blocks()];
        for (index, label) in set.iter().map(|&label| usize::from(label)).enumerate() {
            mask.as_flattened_mut()[label] = 0.0;
            evidence[label / LANES] |=
                u8::from(index == 0 || set.len() <= SMALL_SET) << (label % LANES);
        }
        Self { only: (set.len() == 1).then(|| set[0]), mask, evidence }
    }
}

fn set_bits(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.iter().enumerate().flat_map(|(index, &byte)| {
        std::iter::successors(Some(byte), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0)
            .map(move |bits| index * LANES + bits.trailing_zeros() as usize)
    })
}

impl Problem {
    pub fn new(corpus: Arc<Corpus>, options: &Options) -> Result<Self, Error> {
        if corpus.examples.is_empty() {
            return Err(Error::EmptyCorpus);
        }
        let labels = Labels::new(corpus.encoding, corpus.label_names.clone());
        let renumbered: Vec<Label> =
            corpus.label_names.iter().filter_map(|name| labels.find(name)).collect();
        let target = |set: &Vec<Label>| {
            Target::new(
                &labels,
                &set.iter().map(|&label| renumbered[usize::from(label)]).collect::<Vec<_>>(),
            )
        };
        let mut problem = Self {
            targets: corpus.label_sets.iter().map(target).collect(),
            rules: match options.transitions {
                Transitions::Legal => Rules::legal(&labels),
                Transitions::All | Transitions::Observed => Rules::unconstrained(&labels),
            },
            corpus,
            labels,
            free_transitions: Vec::new(),
            runs: Vec::new(),
            lanes: Vec::new(),
        };
        problem.free_transitions = problem.choose_transitions(options.transitions);
        problem.lay_out(options)?;
        Ok(problem)
    }

    fn choose_transitions(&self, choice: Transitions) -> Vec<Block> {
        if choice != Transitions::Observed {
            return self
                .rules
                .steps
                .iter()
                .map(|block| block.map(|step| f32::from(step == 0.0)))
                .collect();
        }
        let mut free = vec![[0.0; LANES]; self.rules.steps.len()];
        for pair in
            self.corpus.examples.iter().flat_map(|example| self.corpus.gold(example).windows(2))
        {
            for previous in set_bits(&self.target(pair[0]).evidence) {
                for next in set_bits(&self.target(pair[1]).evidence) {
                    free.as_flattened_mut()[previous * self.labels.stride() + next] = 1.0;
                }
            }
        }
        free
    }

    fn lay_out(&mut self, options: &Options) -> Result<(), Error> {
        let (plan, blocks) = (&self.corpus.reader.plan, self.labels.blocks());
        let attributes = &self.corpus.attributes;
        let slots = |&pattern: &u16| plan.patterns[usize::from(pattern)].rows.len();
        let mut seen =
            Tally::new(attributes.patterns.iter().map(|pattern| slots(pattern) * blocks));
        let type_slots = attributes
            .type_columns
            .iter()
            .map(|&column| plan.columns[usize::from(column)].rows.len());
        let mut seen_types = Tally::new(type_slots.map(|slots| slots * blocks));
        let mut evidence = Vec::new();
        for example in &self.corpus.examples {
            refill(&mut evidence, plan.margin * blocks, 0);
            for &gold in self.corpus.gold(example) {
                evidence.extend_from_slice(&self.target(gold).evidence);
            }
            evidence.resize(evidence.len() + plan.margin * blocks, 0);
            for (tally, occurrences) in [
                (&mut seen_types, self.corpus.types(example)),
                (&mut seen, self.corpus.conjunctions(example)),
            ] {
                for occurrence in occurrences {
                    tally.add(
                        occurrence.id as usize,
                        1,
                        &evidence[occurrence.row as usize * blocks..],
                    );
                }
            }
        }
        for (id, &count) in seen_types.counts.iter().enumerate() {
            for local in attributes.of_type(id as u32) {
                seen.add(
                    local.id as usize,
                    count,
                    &seen_types.bits(id)[local.row as usize * blocks..],
                );
            }
        }

        // The online algorithms read weights where they lie, so a full row is faster than a long list.
        let may_fill = !matches!(options.algorithm, Algorithm::Lbfgs(_));
        self.lanes = vec![0; self.rules.steps.len() * LANES];
        for (id, pattern) in attributes.patterns.iter().enumerate() {
            let bits = if seen.counts[id] >= options.min_count { seen.bits(id) } else { &[] };
            let start = self.lanes.len();
            let is_common = seen.counts[id] >= COMMON || set_bits(bits).count() > bits.len().max(2);
            let dense = may_fill && is_common && !bits.is_empty();
            if dense {
                self.lanes.extend(0..(bits.len() * LANES) as u16);
            } else {
                self.lanes.extend(set_bits(bits).map(|lane| lane as u16));
            }
            let length = (self.lanes.len() - start) as u16;
            let start = i32::try_from(start)
                .map_err(|_| Error::TooLarge(t!("training-large-corpus")))?
                .cast_unsigned();
            self.runs.push(Run { start, length, slots: slots(pattern) as u8, dense });
        }
        Ok(())
    }

    /// The length of the vector of weights.
    pub fn blocks(&self) -> usize {
        self.lanes.len().div_ceil(LANES)
    }

    /// Where the transitions are in that vector.
    pub fn transitions(&self) -> Range<usize> {
        0..self.rules.steps.len()
    }

    #[inline(always)]
    pub fn target(&self, gold: Gold) -> &Target {
        &self.targets[gold.index()]
    }

    /// The size of a sentence's matrix of scores, and which of its blocks are not margin.
    #[inline(always)]
    pub fn matrix(&self, example: &Example) -> (usize, Range<usize>) {
        let margin = self.corpus.reader.plan.margin * self.rules.blocks;
        let end = margin + example.tokens.len() * self.rules.blocks;
        (end + margin, margin..end)
    }

    pub fn model(&self, weights: &[Block]) -> Model {
        let (weights, count, stride) =
            (weights.as_flattened(), self.labels.count(), self.labels.stride());
        let transitions: Vec<f32> =
            weights.chunks(stride).take(count).flat_map(|row| &row[..count]).copied().collect();
        let (plan, attributes) = (&self.corpus.reader.plan, &self.corpus.attributes);
        let mut drafts = Vec::new();
        let mut rest = &attributes.values[..];
        for (run, &pattern) in self.runs.iter().zip(&attributes.patterns) {
            let values;
            (values, rest) = rest.split_at(plan.patterns[usize::from(pattern)].reads.len());
            let cell = |lane: usize| (lane / stride * count + lane % stride) as u16;
            let kept = run.range().filter(|&index| weights[index].abs() >= STEP / 2.0);
            let weights: Vec<_> =
                kept.map(|index| (cell(self.lanes[index].into()), weights[index])).collect();
            if !weights.is_empty() {
                let values = values.iter().map(|value| &*attributes.spellings[value]).collect();
                drafts.push(Draft { pattern: pattern.into(), values, weights });
            }
        }
        let lexicon = self.corpus.reader.lexicon_checksum();
        Model::new(&self.corpus.templates, &self.labels, lexicon, &transitions, drafts, STEP)
    }

    pub fn weights_from(&self, model: &Model) -> Result<Vec<Block>, Error> {
        Error::require(
            *model.templates() == self.corpus.templates,
            message!("training-must-warm-start"),
        )?;
        if model.lexicon_checksum() != self.corpus.reader.lexicon_checksum() {
            return Err(Error::WrongLexicon);
        }
        let renumbered: Vec<_> = model
            .labels()
            .names()
            .iter()
            .map(|name| self.labels.find(name).map(usize::from))
            .collect();
        let (count, stride) = (renumbered.len(), self.labels.stride());
        let mut blocks = vec![[0.0; LANES]; self.blocks()];
        let weights = blocks.as_flattened_mut();
        for (cell, &weight) in model.transitions().iter().enumerate() {
            if let (Some(previous), Some(next)) =
                (renumbered[cell / count], renumbered[cell % count])
            {
                let lane = previous * stride + next;
                weights[lane] =
                    f32::from(weight) * model.step() * self.free_transitions.as_flattened()[lane];
            }
        }
        model.for_each_attribute(&self.corpus.reader.plan, |_, key, stored| {
            let Some(id) = self.corpus.attributes.find(key) else { return };
            let run = self.runs[id as usize].range();
            for &(cell, weight) in stored {
                let Some(label) = renumbered[usize::from(cell) % count] else { continue };
                let lane = (usize::from(cell) / count * stride + label) as u16;
                if let Ok(index) = self.lanes[run.clone()].binary_search(&lane) {
                    weights[run.start + index] = f32::from(weight) * model.step();
                }
            }
        });
        Ok(blocks)
    }
}

/// For each attribute or type, how often it occurs, and a bit for each lane that it is seen with.
struct Tally {
    counts: Vec<u32>,
    starts: Vec<usize>,
    bits: Vec<u8>,
}

impl Tally {
    fn new(sizes: impl Iterator<Item = usize>) -> Self {
        let (mut starts, mut total) = (vec![0], 0);
        for size in sizes {
            total += size;
            starts.push(total);
        }
        Self { counts: vec![0; starts.len() - 1], starts, bits: vec![0; total] }
    }

    fn add(&mut self, id: usize, count: u32, bits: &[u8]) {
        self.counts[id] += count;
        for (seen, new) in self.bits[self.starts[id]..self.starts[id + 1]].iter_mut().zip(bits) {
            *seen |= new;
        }
    }

    fn bits(&self, id: usize) -> &[u8] {
        &self.bits[self.starts[id]..self.starts[id + 1]]
    }
}
