//! The AVX2 and AVX-512 back ends.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK_BYTES, Block, SHIFTS_PER_LOOK};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi")]
pub(super) fn run_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The start of the block at byte `base - shift`, all of which lies in `bitmap`.
/// One comparison where slicing takes two, which shows in loops this tight.
#[inline(always)]
fn block_start(bitmap: &[u8], base: usize, shift: usize) -> *const u8 {
    let at = base.wrapping_sub(shift);
    assert!(at < bitmap.len().saturating_sub(BLOCK_BYTES - 1));
    bitmap.as_ptr().wrapping_add(at)
}

#[target_feature(enable = "avx2")]
pub(super) fn cover_avx2(
    open: &mut Block,
    lanes: u64,
    bitmap: &[u8],
    base: usize,
    shifts: &[usize],
) {
    // SAFETY: the two arrays have one size, and any bits are valid in both.
    let mut vectors = unsafe { transmute::<Block, [__m256i; 8]>(*open) };
    let lanes = _mm256_set1_epi64x(lanes as i64);
    let apply = |vectors: &mut [__m256i; 8], shift: usize| {
        let start = block_start(bitmap, base, shift).cast::<__m256i>();
        for (index, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: a block is 8 of these vectors, and the load needs no alignment.
            *vector = _mm256_andnot_si256(unsafe { _mm256_loadu_si256(start.add(index)) }, *vector);
        }
    };
    let (groups, rest) = shifts.as_chunks::<SHIFTS_PER_LOOK>();
    for &shift in rest {
        apply(&mut vectors, shift);
    }
    for group in groups {
        let any = vectors.iter().fold(_mm256_setzero_si256(), |any, &v| _mm256_or_si256(any, v));
        if _mm256_testz_si256(any, lanes) == 1 {
            break;
        }
        for &shift in group {
            apply(&mut vectors, shift);
        }
    }
    // SAFETY: the two arrays have one size, and any bits are valid in both.
    *open = unsafe { transmute::<[__m256i; 8], Block>(vectors) };
}

/// The block at byte `at`, put together from the five cache lines that it touches.
///
/// A load across two lines costs double. This way costs as much, but in the permute unit, so
/// taking turns keeps both busy.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn by_aligned_loads(bitmap: &[u8], at: usize) -> [__m512i; 4] {
    const RAMP: [u8; 64] = {
        let (mut ramp, mut index) = ([0; 64], 0);
        while index < 64 {
            ramp[index] = index as u8;
            index += 1;
        }
        ramp
    };
    // SAFETY: the slice is 64 readable bytes, and the load needs no alignment.
    let load = |bytes: &[u8]| unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) };
    let skew = bitmap.as_ptr().addr().wrapping_add(at) % 64;
    let start = at.wrapping_sub(skew);
    if start >= bitmap.len().saturating_sub(BLOCK_BYTES + 63) {
        // The outer lines would reach beyond the bitmap.
        let block = &bitmap[at..][..BLOCK_BYTES];
        return [load(block), load(&block[64..]), load(&block[128..]), load(&block[192..])];
    }
    // SAFETY: the check above leaves five vectors' worth of `bitmap` from `start`.
    let line = |index: usize| unsafe {
        _mm512_loadu_si512(bitmap.as_ptr().add(start + 64 * index).cast())
    };
    let order = _mm512_add_epi8(load(&RAMP), _mm512_set1_epi8(skew as i8));
    let join = |index: usize| _mm512_permutex2var_epi8(line(index), order, line(index + 1));
    [join(0), join(1), join(2), join(3)]
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
pub(super) fn cover_avx512(
    open: &mut Block,
    lanes: u64,
    bitmap: &[u8],
    base: usize,
    shifts: &[usize],
) {
    /// The truth table of `a & !b & !c`.
    const ONLY_FIRST: i32 = 0x10;

    // SAFETY: the two arrays have one size, and any bits are valid in both.
    let mut vectors = unsafe { transmute::<Block, [__m512i; 4]>(*open) };
    let lanes = _mm512_set1_epi64(lanes as i64);
    let apply = |vectors: &mut [__m512i; 4], pair: [usize; 2]| {
        let loaded = block_start(bitmap, base, pair[0]).cast::<__m512i>();
        let permuted = by_aligned_loads(bitmap, base.wrapping_sub(pair[1]));
        for (index, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: a block is 4 of these vectors, and the load needs no alignment.
            let loaded = unsafe { _mm512_loadu_si512(loaded.add(index)) };
            *vector = _mm512_ternarylogic_epi64::<ONLY_FIRST>(*vector, loaded, permuted[index]);
        }
    };
    let (groups, rest) = shifts.as_chunks::<SHIFTS_PER_LOOK>();
    for pair in rest.chunks(2) {
        apply(&mut vectors, [pair[0], pair[pair.len() - 1]]);
    }
    for group in groups {
        let any = vectors.iter().fold(_mm512_setzero_si512(), |any, &v| _mm512_or_si512(any, v));
        if _mm512_test_epi64_mask(any, lanes) == 0 {
            break;
        }
        for &pair in group.as_chunks().0 {
            apply(&mut vectors, pair);
        }
    }
    // SAFETY: the two arrays have one size, and any bits are valid in both.
    *open = unsafe { transmute::<[__m512i; 4], Block>(vectors) };
}
