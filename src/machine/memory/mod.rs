//! Allocation that refuses instead of aborting.
//!
//! A cap on the address space makes the allocator say no. The machine's own size and a control
//! group's limit do not: Linux grants the memory and kills the process later. So a large request
//! is first compared with what the system reports as available.

#[cfg(target_os = "linux")]
mod available;

use std::hash::Hash;

use hashbrown::HashMap;

use crate::error::Interrupt;

#[cfg(target_os = "linux")]
use available::available;

/// Other systems are not asked.
#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    None
}

/// Requests below this go straight to the allocator, since asking the system would cost more.
const WORTH_ASKING: usize = 4 << 20;

/// The memory asked for is not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

impl From<OutOfMemory> for Interrupt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// Whether the system has `bytes` more to give, as far as it tells.
pub(crate) fn is_available(bytes: usize) -> bool {
    bytes < WORTH_ASKING || available().is_none_or(|free| bytes as u64 <= free)
}

/// Makes room for `len` items in all.
pub(crate) fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result<(), OutOfMemory> {
    let more_items = len.saturating_sub(items.capacity());
    if !is_available(more_items.saturating_mul(size_of::<T>())) {
        return Err(OutOfMemory);
    }
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(|_| OutOfMemory)
}

/// Makes room for `len` bytes in all.
pub(crate) fn reserve_text(text: &mut String, len: usize) -> Result<(), OutOfMemory> {
    if !is_available(len.saturating_sub(text.capacity())) {
        return Err(OutOfMemory);
    }
    text.try_reserve_exact(len.saturating_sub(text.len())).map_err(|_| OutOfMemory)
}

/// Checks that `bytes` could be allocated now. It guards code that allocates in the usual way,
/// such as the copies that are made of a huge record's text.
#[inline(always)]
pub(crate) fn ensure(bytes: usize) -> Result<(), OutOfMemory> {
    if bytes < WORTH_ASKING { Ok(()) } else { probe(bytes) }
}

#[cold]
fn probe(bytes: usize) -> Result<(), OutOfMemory> {
    let mut probe = Vec::<u8>::new();
    let result = reserve(&mut probe, bytes);
    // The compiler may drop an allocation that nothing uses, and assume that it succeeded.
    std::hint::black_box(probe);
    result
}

pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    resize(&mut items, len, item)?;
    Ok(items)
}

/// Zeros that take up no memory until they are written. The system does not count them until then,
/// so the caller must first ask whether all that it will write [is available](is_available).
pub(crate) fn untouched(len: usize) -> Result<Vec<u8>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).map_err(|()| OutOfMemory)
}

pub(crate) fn resize<T: Clone>(items: &mut Vec<T>, len: usize, item: T) -> Result<(), OutOfMemory> {
    reserve(items, len)?;
    items.resize(len, item);
    Ok(())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        reserve(items, items.len().max(8) * 2)?;
    }
    items.push(item);
    Ok(())
}

#[inline(always)]
pub(crate) fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), OutOfMemory> {
    if items.capacity() - items.len() < more.len() {
        reserve(items, items.len() + more.len().max(items.len()))?;
    }
    items.extend_from_slice(more);
    Ok(())
}

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut collected = Vec::new();
    items.into_iter().try_for_each(|item| push(&mut collected, item))?;
    Ok(collected)
}

/// Makes room for one more entry.
#[inline]
pub(crate) fn make_room_in<K: Eq + Hash, V>(map: &mut HashMap<K, V>) -> Result<(), OutOfMemory> {
    if map.len() == map.capacity() {
        ensure(2 * map.allocation_size())?;
        map.try_reserve(1).map_err(|_| OutOfMemory)?;
    }
    Ok(())
}
