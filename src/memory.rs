//! Allocation that refuses instead of aborting.

/// Requests below this go straight to the allocator.
const WORTH_ASKING: usize = 64 << 20;

/// The memory asked for is not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// Makes room for `len` items in all.
pub(crate) fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result<(), OutOfMemory> {
    let bytes = len.saturating_sub(items.capacity()).saturating_mul(size_of::<T>());
    if bytes >= WORTH_ASKING && available().is_some_and(|free| bytes as u64 > free) {
        return Err(OutOfMemory);
    }
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(|_| OutOfMemory)
}

pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, item);
    Ok(items)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        reserve(items, items.len().max(8) * 2)?;
    }
    items.push(item);
    Ok(())
}

/// Linux grants more than it has and kills the process later, so ask it first.
#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        let text = std::fs::read_to_string(path).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(label))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let machine = number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let container = number_after("/sys/fs/cgroup/memory.max", "").map(|limit| {
        limit.saturating_sub(number_after("/sys/fs/cgroup/memory.stat", "anon ").unwrap_or(0))
    });
    machine.into_iter().chain(container).min()
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    None
}
