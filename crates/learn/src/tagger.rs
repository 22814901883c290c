//! Applies a predictor to one sentence after another.

use std::ops::Range;
use std::sync::Arc;

use crate::features::{Extractor, Observer};
use crate::hash::Value;
use crate::labels::Rules;
use crate::lattice::Lattice;
use crate::predictor::LookUp;
use crate::sentence::MAX_TYPES;
use crate::simd::*;
use crate::viterbi::Trellis;
use crate::{Error, Label, Predictor, Sentence};

/// A column with this many types is likely to fill its cache.
const MANY_TYPES: usize = 1024;
const BLOCKS_PER_CACHE_LINE: usize = 64 / size_of::<IntBlock>();

/// One thread's caches and working memory for a [`Predictor`].
#[derive(Debug)]
pub struct Tagger {
    predictor: Arc<Predictor>,
    extractor: Extractor,
    /// For each column and each of its types, the sum of the local patterns' weights.
    sums: Vec<Vec<IntBlock>>,
    look_ups: Vec<LookUp>,
    /// A row for each token, between the plan's margins.
    scores: Vec<IntBlock>,
    real_scores: Vec<Block>,
    trellis: Trellis,
    lattice: Option<Lattice>,
    path: Vec<Label>,
}

/// The probability of each label at each token, over all legal sequences.
#[derive(Debug, Clone, Copy)]
pub struct Marginals<'a> {
    rows: &'a [f32],
    stride: usize,
    labels: usize,
}

impl<'a> Marginals<'a> {
    /// Indexed by [`Label`].
    pub fn at(&self, token: usize) -> &'a [f32] {
        &self.rows[token * self.stride..][..self.labels]
    }
}

impl Tagger {
    pub fn new(predictor: Arc<Predictor>) -> Self {
        Self {
            sums: vec![Vec::new(); predictor.reader.plan.columns.len()],
            predictor,
            extractor: Extractor::default(),
            look_ups: Vec::new(),
            scores: Vec::new(),
            real_scores: Vec::new(),
            trellis: Trellis::default(),
            lattice: None,
            path: Vec::new(),
        }
    }

    pub fn predictor(&self) -> &Arc<Predictor> {
        &self.predictor
    }

    /// The likeliest legal sequence of labels.
    pub fn tag(&mut self, sentence: &Sentence) -> Result<&[Label], Error> {
        let tokens = self.score(sentence)?;
        let Self { predictor, scores, trellis, path, .. } = self;
        let found =
            vectorized!(simd => predictor.decoder.decode(simd, &scores[tokens], trellis, path));
        found.then_some(&path[..]).ok_or(Error::NoLegalPath)
    }

    /// The likeliest legal sequence among those whose every token and label is `allowed`.
    pub fn tag_within(
        &mut self,
        sentence: &Sentence,
        allowed: impl Fn(usize, Label) -> bool,
    ) -> Result<&[Label], Error> {
        self.score_as_real(sentence, 1.0)?;
        let labels = self.predictor.labels();
        for (token, row) in
            self.real_scores.as_flattened_mut().chunks_exact_mut(labels.stride()).enumerate()
        {
            for label in (0..labels.count()).filter(|&label| !allowed(token, label as Label)) {
                row[label] = f32::NEG_INFINITY;
            }
        }
        self.decode_real()
    }

    fn decode_real(&mut self) -> Result<&[Label], Error> {
        let Self { predictor, real_scores, trellis, path, .. } = self;
        let found = vectorized!(simd => predictor.decoder.decode(simd, real_scores, trellis, path));
        found.then_some(&path[..]).ok_or(Error::NoLegalPath)
    }

    /// These are calibrated only for a model trained on the likelihood, not for a perceptron.
    pub fn marginals(&mut self, sentence: &Sentence) -> Result<Marginals<'_>, Error> {
        self.score_as_real(sentence, self.predictor.step)?;
        let Self { predictor, real_scores, lattice, .. } = self;
        let labels = predictor.labels();
        let lattice = lattice.get_or_insert_with(|| {
            let real = |block: &Block| block.map(|weight| weight * predictor.step);
            let transitions: Vec<Block> = predictor.transitions.iter().map(real).collect();
            let mut lattice = Lattice::new(Rules::legal(labels));
            vectorized!(simd => lattice.set_transitions(simd, &transitions));
            lattice
        });
        if !sentence.is_empty()
            && !vectorized!(simd => lattice.run(simd, real_scores, 0.0)).is_finite()
        {
            return Err(Error::NoLegalPath);
        }
        Ok(Marginals {
            rows: lattice.marginals().as_flattened(),
            stride: labels.stride(),
            labels: labels.count(),
        })
    }

    fn score_as_real(&mut self, sentence: &Sentence, unit: f32) -> Result<(), Error> {
        let tokens = self.score(sentence)?;
        self.real_scores.clear();
        let real = |block: &IntBlock| block.map(|score| f32::from(score) * unit);
        self.real_scores.extend(self.scores[tokens].iter().map(real));
        Ok(())
    }

    /// Fills the scores, and returns which of them belong to tokens.
    fn score(&mut self, sentence: &Sentence) -> Result<Range<usize>, Error> {
        vectorized!(simd => self.add_up(simd, sentence))
    }

    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S, sentence: &Sentence) -> Result<Range<usize>, Error> {
        let Self { predictor, extractor, sums, look_ups, scores, .. } = self;
        let (plan, blocks) = (&predictor.reader.plan, predictor.labels().blocks());
        extractor.read(
            &predictor.reader,
            sentence,
            &mut Summer { simd, predictor, sums, look_ups },
        )?;
        refill(scores, (sentence.len() + 2 * plan.margin) * blocks, [0; LANES]);

        for (index, pattern) in plan.patterns[..plan.conjunctions].iter().enumerate() {
            let table = predictor.weights.table(index);
            extractor.matches(pattern, look_ups, |token, key| {
                table.look_up(key, (token + pattern.rows.start) * blocks)
            });
        }
        predictor.weights.add(simd, look_ups, scores);

        for (index, (column, sums)) in plan.columns.iter().zip(sums).enumerate() {
            let width = column.rows.len() * blocks;
            let types = extractor.types(sentence, index);
            for block in (0..width).step_by(BLOCKS_PER_CACHE_LINE) {
                fetch(types.iter().map(|&number| sums[number as usize * width + block][0] as u32));
            }
            for (token, &number) in types.iter().enumerate() {
                let sum = &sums[number as usize * width..][..width];
                add_ints(simd, &mut scores[(token + column.rows.start) * blocks..], sum);
            }
        }
        Ok(plan.margin * blocks..(plan.margin + sentence.len()) * blocks)
    }
}

/// Sums the local patterns of each new type.
struct Summer<'a, S> {
    simd: S,
    predictor: &'a Predictor,
    sums: &'a mut [Vec<IntBlock>],
    look_ups: &'a mut Vec<LookUp>,
}

impl<S: Simd> Observer for Summer<'_, S> {
    fn forget(&mut self, column: usize) {
        self.sums[column].clear();
    }

    #[inline(always)]
    fn new_type(&mut self, column: usize, values: &[Value]) {
        let (plan, blocks) = (&self.predictor.reader.plan, self.predictor.labels().blocks());
        let (sums, column) = (&mut self.sums[column], &plan.columns[column]);
        for &index in &column.locals {
            let pattern = &plan.patterns[index];
            let target = (pattern.rows.start - column.rows.start) * blocks;
            self.look_ups.push(
                self.predictor
                    .weights
                    .table(index)
                    .look_up(pattern.key(pattern.pick(values)), target),
            );
        }
        let (start, width) = (sums.len(), column.rows.len() * blocks);
        if start == MANY_TYPES * width {
            // Doubling would copy megabytes again and again. Memory that is never written costs nothing.
            sums.reserve_exact(MAX_TYPES * width);
        }
        sums.resize(start + width, [0; LANES]);
        self.predictor.weights.add(self.simd, self.look_ups, &mut sums[start..]);
    }
}
