//! The whole corpus's negative log likelihood and its gradient.
//!
//! Scores are sums of weights, built in three stages so that no sum is made twice: the weights of
//! each common attribute are spread into a dense stretch, each word type sums its attributes, and
//! each sentence sums its types and conjunctions. The gradient flows back along the same links.

use std::ops::Range;

use super::likelihood::Likelihood;
use super::problem::Problem;
use crate::Error;
use crate::simd::*;

/// Single precision holds the transitions' gradient well enough over this many sentences.
const SENTENCES_PER_DRAIN: usize = 64;

/// Adds `blocks` blocks of the stretches, from `source` on, to a target.
#[derive(Clone, Copy)]
struct DenseLink {
    source: u32,
    target: u32,
    blocks: u32,
}

/// Adds one weight to one lane of a target.
#[derive(Clone, Copy)]
struct SparseLink {
    weight: u32,
    lane: u32,
}

/// The links that build one target.
#[derive(Clone, Default)]
struct Stage {
    dense: Range<usize>,
    sparse: Range<usize>,
}

#[derive(Default)]
struct Links {
    dense: Vec<DenseLink>,
    sparse: Vec<SparseLink>,
}

impl Links {
    /// The links added since `previous` ended.
    fn stage_after(&self, previous: &Stage) -> Stage {
        Stage {
            dense: previous.dense.end..self.dense.len(),
            sparse: previous.sparse.end..self.sparse.len(),
        }
    }

    fn link_weights(&mut self, problem: &Problem, attribute: usize, target: usize) {
        let link = |index: usize| SparseLink {
            weight: index as u32,
            lane: (target * LANES + usize::from(problem.lanes[index])) as u32,
        };
        self.sparse.extend(problem.runs[attribute].range().map(link));
    }

    fn link_stretch(&mut self, stretch: &Range<usize>, target: usize) {
        self.dense.push(DenseLink {
            source: stretch.start as u32,
            target: target as u32,
            blocks: stretch.len() as u32,
        });
    }

    /// Brings the ends of a stage's stretches into the cache.
    #[inline(always)]
    fn fetch(&self, stage: &Stage, stretches: &[Block], gradients: &[Block]) {
        fetch(self.dense[stage.dense.clone()].iter().map(|link| {
            let at = |block: u32| {
                stretches[block as usize][0].to_bits() ^ gradients[block as usize][0].to_bits()
            };
            at(link.source) ^ at(link.source + link.blocks / 2) ^ at(link.source + link.blocks - 1)
        }));
    }

    #[inline(always)]
    fn forward<S: Simd>(
        &self,
        simd: S,
        stage: &Stage,
        weights: &[Block],
        stretches: &[Block],
        target: &mut [Block],
    ) {
        for link in &self.dense[stage.dense.clone()] {
            add(
                simd,
                &mut target[link.target as usize..],
                &stretches[link.source as usize..][..link.blocks as usize],
            );
        }
        let (weights, target) = (weights.as_flattened(), target.as_flattened_mut());
        for link in &self.sparse[stage.sparse.clone()] {
            target[link.lane as usize] += weights[link.weight as usize];
        }
    }

    /// The same with gradients, from the target to its sources.
    #[inline(always)]
    fn backward<S: Simd>(
        &self,
        simd: S,
        stage: &Stage,
        weights: &mut [Block],
        stretches: &mut [Block],
        target: &[Block],
    ) {
        for link in &self.dense[stage.dense.clone()] {
            add(
                simd,
                &mut stretches[link.source as usize..][..link.blocks as usize],
                &target[link.target as usize..],
            );
        }
        let (weights, target) = (weights.as_flattened_mut(), target.as_flattened());
        for link in &self.sparse[stage.sparse.clone()] {
            weights[link.weight as usize] += target[link.lane as usize];
        }
    }
}

pub(super) struct Batch {
    likelihood: Likelihood,
    links: Links,
    attribute_stage: Stage,
    type_stage: Stage,
    sentence_stages: Vec<Stage>,
    /// Those of common attributes, then from `first_type` on those of types.
    stretches: Vec<Block>,
    stretch_gradients: Vec<Block>,
    first_type: usize,
    matrix: Vec<Block>,
}

impl Batch {
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        let (corpus, blocks) = (&problem.corpus, problem.rules.blocks);
        let mut links = Links::default();
        let mut size = 0;
        let mut allot = |blocks: usize| {
            size += blocks;
            size - blocks..size
        };

        let mut common = Vec::with_capacity(problem.runs.len());
        for (id, run) in problem.runs.iter().enumerate() {
            let width = usize::from(run.slots) * blocks;
            let stretch = (run.range().len() > width.max(3)).then(|| allot(width));
            if let Some(stretch) = &stretch {
                links.link_weights(problem, id, stretch.start);
            }
            common.push(stretch);
        }
        let link_attribute = |links: &mut Links, id: u32, target: usize| match &common[id as usize]
        {
            Some(stretch) => links.link_stretch(stretch, target),
            None => links.link_weights(problem, id as usize, target),
        };
        let attribute_stage = links.stage_after(&Stage::default());

        let first_type = allot(0).start;
        let mut types = Vec::new();
        for (id, &column) in corpus.attributes.type_columns.iter().enumerate() {
            let stretch =
                allot(corpus.reader.plan.columns[usize::from(column)].rows.len() * blocks);
            for local in corpus.attributes.of_type(id as u32) {
                link_attribute(
                    &mut links,
                    local.id,
                    stretch.start - first_type + local.row as usize * blocks,
                );
            }
            types.push(stretch);
        }
        let type_stage = links.stage_after(&attribute_stage);

        let mut sentence_stages: Vec<Stage> = Vec::new();
        for example in &corpus.examples {
            for token in corpus.types(example) {
                links.link_stretch(&types[token.id as usize], token.row as usize * blocks);
            }
            for conjunction in corpus.conjunctions(example) {
                link_attribute(&mut links, conjunction.id, conjunction.row as usize * blocks);
            }
            sentence_stages.push(links.stage_after(sentence_stages.last().unwrap_or(&type_stage)));
        }
        if size > u32::MAX as usize / LANES {
            return Err(Error::TooLarge(t!("training-large-corpus")));
        }
        Ok(Self {
            likelihood: Likelihood::new(problem, None),
            links,
            attribute_stage,
            type_stage,
            sentence_stages,
            stretches: vec![[0.0; LANES]; size],
            stretch_gradients: vec![[0.0; LANES]; size],
            first_type,
            matrix: Vec::new(),
        })
    }

    /// Returns the negative log likelihood at `weights` and overwrites `gradient`.
    pub fn evaluate(
        &mut self,
        problem: &Problem,
        weights: &[Block],
        gradient: &mut [Block],
    ) -> f64 {
        self.likelihood.set_transitions(&weights[problem.transitions()]);
        for sums in [&mut self.stretches[..], &mut self.stretch_gradients, gradient] {
            sums.fill([0.0; LANES]);
        }
        vectorized!(simd => self.accumulate(simd, problem, weights, gradient))
    }

    #[inline(always)]
    fn accumulate<S: Simd>(
        &mut self,
        simd: S,
        problem: &Problem,
        weights: &[Block],
        gradient: &mut [Block],
    ) -> f64 {
        let Self { likelihood, links, matrix, .. } = self;
        let (attributes, types) = self.stretches.split_at_mut(self.first_type);
        links.forward(simd, &self.attribute_stage, weights, &[], attributes);
        links.forward(simd, &self.type_stage, weights, attributes, types);

        let mut loss = 0.0;
        let examples = problem.corpus.examples.chunks(SENTENCES_PER_DRAIN);
        for (examples, stages) in examples.zip(self.sentence_stages.chunks(SENTENCES_PER_DRAIN)) {
            for (example, stage) in examples.iter().zip(stages) {
                refill(matrix, problem.matrix(example).0, [0.0; LANES]);
                links.fetch(stage, &self.stretches, &self.stretch_gradients);
                links.forward(simd, stage, weights, &self.stretches, matrix);
                loss += likelihood.differentiate(simd, problem, example, matrix);
                links.backward(simd, stage, gradient, &mut self.stretch_gradients, matrix);
            }
            likelihood.drain_transitions(simd, problem, gradient);
        }

        let (attributes, types) = self.stretch_gradients.split_at_mut(self.first_type);
        links.backward(simd, &self.type_stage, gradient, attributes, types);
        links.backward(simd, &self.attribute_stage, gradient, &mut [], attributes);
        loss
    }
}
