//! Arithmetic on blocks of eight labels: one source for WebAssembly, SSE, AVX and NEON.
//!
//! Nothing here fuses a multiply with an add or leaves the order of a sum to the processor, so
//! every target gives the same bits. Functions that take a `Simd` token must be inlined into a
//! `vectorized!` call to get its instruction set.

pub(crate) use fearless_simd::prelude::*;
pub(crate) use fearless_simd::{f32x8, i16x8, mask32x8};
use fearless_simd::{i16x16, i32x8};

pub(crate) const LANES: usize = 8;
pub(crate) type Block = [f32; LANES];
pub(crate) type IntBlock = [i16; LANES];

/// Evaluates an expression with AVX2 if this processor has it, and else with SSE2. The library's
/// own dispatch would compile everything for two more instruction sets.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorized {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::new();
        if let Some($simd) = level.as_avx2() {
            $simd.vectorize(
                #[inline(always)]
                || $body,
            )
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $body
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! vectorized {
    ($simd:ident => $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $body)
    };
}
pub(crate) use vectorized;

/// Makes `buffer` hold `length` copies of `value`, keeping its memory.
#[inline(always)]
pub(crate) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

/// Makes every load behind `values` now, to have that memory in the cache when it is needed.
/// WebAssembly has no instruction for prefetching.
#[inline(always)]
pub(crate) fn fetch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |all, value| all ^ value));
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, block: &Block) -> f32x8<S> {
    f32x8::load_array_ref(simd, block)
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> f32x8<S> {
    f32x8::splat(simd, value)
}

#[inline(always)]
pub(crate) fn widen<S: Simd>(simd: S, block: &IntBlock) -> f32x8<S> {
    let (low, high) = i16x8::load_array_ref(simd, block).widen();
    low.combine(high).to_float()
}

#[inline(always)]
pub(crate) fn sum<S: Simd>(vector: f32x8<S>) -> f32 {
    let (low, high) = vector.split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

/// `target += source`, over the shorter of the two.
#[inline(always)]
pub(crate) fn add<S: Simd>(simd: S, target: &mut [Block], source: &[Block]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = (load(simd, target) + load(simd, source)).to_array();
    }
}

/// `target += source`, saturating, over the length of `source`.
#[inline(always)]
pub(crate) fn add_ints<S: Simd>(simd: S, target: &mut [IntBlock], source: &[IntBlock]) {
    let (target_pairs, target_rest) = target[..source.len()].as_flattened_mut().as_chunks_mut();
    let (source_pairs, source_rest) = source.as_flattened().as_chunks();
    for (target, source) in target_pairs.iter_mut().zip(source_pairs) {
        let source = i16x16::load_array_ref(simd, source);
        *target = i16x16::load_array_ref(simd, target).saturating_add(source).to_array();
    }
    if let (Some(target), Some(source)) = (target_rest.first_chunk_mut(), source_rest.first_chunk())
    {
        let source = i16x8::load_array_ref(simd, source);
        *target = i16x8::load_array_ref(simd, target).saturating_add(source).to_array();
    }
}

/// `target += factor * source`, over the shorter of the two.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, target: &mut [Block], factor: f32, source: &[Block]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = (load(simd, target) + load(simd, source) * factor).to_array();
    }
}

/// Sums short stretches in single precision and their totals in double.
#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, left: &[Block], right: &[Block]) -> f64 {
    let mut total = 0.0;
    for (left, right) in left.chunks(16).zip(right.chunks(16)) {
        let mut part = splat(simd, 0.0);
        for (left, right) in left.iter().zip(right) {
            part += load(simd, left) * load(simd, right);
        }
        total += f64::from(sum(part));
    }
    total
}

/// `e^x` to about seven digits, for `x` from -80 to 80.
#[inline(always)]
pub(crate) fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = (std::f64::consts::LN_2 - LN_2_HIGH as f64) as f32;
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let twos = shifted - ROUNDER;
    let r = x - twos * LN_2_HIGH - twos * LN_2_LOW;
    let square = r * r;
    let high = r * (1.0 / 120.0) + 1.0 / 24.0 + square * (1.0 / 720.0);
    let series = (r + 1.0) + square * (r * (1.0 / 6.0) + 0.5 + square * high);
    (series.bitcast::<i32x8<S>>() + (shifted.bitcast::<i32x8<S>>() << 23)).bitcast()
}

/// Calls `visit` with each label whose lane passes `test`, which is given a block's index.
#[inline(always)]
pub(crate) fn for_each_lane<S: Simd>(
    blocks: usize,
    test: impl Fn(usize) -> mask32x8<S>,
    mut visit: impl FnMut(usize),
) {
    // Gathering 64 lanes before looking at any leaves one hard-to-predict branch, not eight.
    let mut first = 0;
    while first < blocks {
        let mut lanes = 0;
        for block in first..blocks.min(first + 8) {
            lanes |= test(block).to_bitmask() << ((block - first) * LANES);
        }
        while lanes != 0 {
            visit(first * LANES + lanes.trailing_zeros() as usize);
            lanes &= lanes - 1;
        }
        first += 8;
    }
}
