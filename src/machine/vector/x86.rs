//! The AVX2 back end. There is none for AVX-512: the kernels are bound by loads across cache lines,
//! and on Ice Lake and Zen 5 the wider ones gain next to nothing.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::tile::{SHIFTS_PER_LOOK, TILE_BYTES, Tile};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The start of the tile at byte `base - shift`, all of which lies in `bitmap`.
/// One comparison where slicing takes two, which shows in loops this tight.
#[inline(always)]
fn tile_start(bitmap: &[u8], base: usize, shift: usize) -> *const u8 {
    let at = base.wrapping_sub(shift);
    assert!(at < bitmap.len().saturating_sub(TILE_BYTES - 1));
    bitmap.as_ptr().wrapping_add(at)
}

#[target_feature(enable = "avx2")]
pub(super) fn strike_avx2(open: &mut Tile, bitmap: &[u8], base: usize, shifts: &[usize]) {
    // SAFETY: the two arrays have one size, and any bits are valid in both.
    let mut vectors = unsafe { transmute::<Tile, [__m256i; 8]>(*open) };
    let apply = |vectors: &mut [__m256i; 8], shift: usize| {
        let start = tile_start(bitmap, base, shift).cast::<__m256i>();
        for (index, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: a tile is 8 of these vectors, and the load needs no alignment.
            *vector = _mm256_andnot_si256(unsafe { _mm256_loadu_si256(start.add(index)) }, *vector);
        }
    };
    let (groups, rest) = shifts.as_chunks::<SHIFTS_PER_LOOK>();
    for &shift in rest {
        apply(&mut vectors, shift);
    }
    for group in groups {
        let any = vectors.iter().fold(_mm256_setzero_si256(), |any, &v| _mm256_or_si256(any, v));
        if _mm256_testz_si256(any, any) == 1 {
            break;
        }
        for &shift in group {
            apply(&mut vectors, shift);
        }
    }
    // SAFETY: the two arrays have one size, and any bits are valid in both.
    *open = unsafe { transmute::<[__m256i; 8], Tile>(vectors) };
}
