//! How many threads there is memory for, and how they are started.
//!
//! The library starts all its threads here. The binary starts threads only for `period -f`.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::machine::memory::{self, OutOfMemory};

/// The address space that one more thread may claim before it does any work: its stack, and the
/// arena of 64 MiB that glibc maps for its allocations. Little of it is ever touched.
const ADDRESS_SPACE: usize = 72 << 20;

/// As many of the `wanted` threads, by default one a core, as can each have `working_bytes`.
pub(crate) fn affordable(
    wanted: Option<NonZeroUsize>,
    working_bytes: usize,
) -> Result<NonZeroUsize, OutOfMemory> {
    let wanted = wanted.or_else(|| std::thread::available_parallelism().ok());
    let mut wanted = wanted.map_or(1, NonZeroUsize::get);
    while wanted > 1 && !memory::is_available(wanted.saturating_mul(working_bytes)) {
        wanted -= wanted.div_ceil(8);
    }
    memory::ensure(working_bytes)?;
    let probe = |_| {
        let mut probe = Vec::<u8>::new();
        probe.try_reserve_exact(ADDRESS_SPACE + working_bytes).ok().map(|()| probe)
    };
    // Claim each thread's address space, all at once, to see how many fit.
    let held: Vec<Vec<u8>> = std::hint::black_box((0..wanted).map_while(probe).collect());
    Ok(NonZeroUsize::new(held.len()).unwrap_or(NonZeroUsize::MIN))
}

/// The threads that a table may use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Threads {
    /// By default one a core.
    wanted: Option<NonZeroUsize>,
    /// The system's last answer. It is kept because asking takes time.
    afforded: Option<Afforded>,
}

/// How many threads fit in memory, if each needs `bytes`.
#[derive(Clone, Copy)]
struct Afforded {
    bytes: usize,
    threads: usize,
}

impl Threads {
    pub(crate) fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, afforded: None }
    }

    /// How many to use for work that is `worth` so many, each of which needs `bytes`. One at least.
    pub(crate) fn for_work(&mut self, worth: usize, bytes: usize) -> usize {
        if worth < 2 {
            return 1;
        }
        let threads = match self.afforded {
            Some(known) if known.bytes == bytes => known.threads,
            _ => affordable(self.wanted, bytes).map_or(1, NonZeroUsize::get),
        };
        self.afforded = Some(Afforded { bytes, threads });
        threads.min(worth)
    }
}

/// Runs `main` on the calling thread, while each of `helpers` runs on a thread of its own. All
/// threaded work starts here.
///
/// The system may refuse a thread, so `main` is told how many have started, and the work must get
/// done without the others.
pub(crate) fn with_helpers<R>(
    helpers: impl IntoIterator<Item = impl FnOnce() + Send>,
    main: impl FnOnce(usize) -> R,
) -> R {
    std::thread::scope(|scope| {
        let start = |helper| std::thread::Builder::new().spawn_scoped(scope, helper).ok();
        main(helpers.into_iter().map_while(start).count())
    })
}

/// Calls its function if it is dropped by a panic.
///
/// A panic comes out of [`with_helpers`] only once all threads have ended. So each thread that
/// others wait for, or that others would outlast, holds one of these to stop them.
pub(crate) struct OnPanic<F: FnMut()>(pub(crate) F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

/// Runs `jobs` on up to `threads` threads, and hands each result to `collect` on the calling
/// thread, in no fixed order, until it returns false. Each thread gets a worker from `new_worker`.
///
/// With one thread, or if the system refuses to start any, the calling thread does the work.
pub(crate) fn share<Job: Send, Done: Send, Worker: FnMut(Job) -> Done>(
    mut jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> Worker + Sync,
    mut collect: impl FnMut(Done) -> bool,
) {
    // No more threads than jobs.
    let first: Vec<Job> = jobs.by_ref().take(threads.get()).collect();
    let threads = if first.len() > 1 { first.len() } else { 0 };
    let queue = std::sync::Mutex::new(first.into_iter().chain(jobs));
    let has_panicked = AtomicBool::new(false);
    let work = &|deliver: &mut dyn FnMut(Done) -> bool| {
        let _stop_others = OnPanic(|| has_panicked.store(true, Relaxed));
        let next = || queue.lock().ok()?.next();
        let mut worker = None;
        while !has_panicked.load(Relaxed)
            && let Some(job) = next()
        {
            let done = worker.get_or_insert_with(&new_worker)(job);
            if !deliver(done) {
                break;
            }
        }
    };
    let (sender, receiver) = std::sync::mpsc::channel();
    let senders = std::iter::repeat_n(sender, threads);
    let helpers = senders.map(|sender| move || work(&mut |done| sender.send(done).is_ok()));
    with_helpers(helpers, |started| {
        if started == 0 {
            work(&mut collect);
            return;
        }
        // Leaving the loop drops the receiver, which stops the workers.
        for done in receiver {
            if !collect(done) {
                break;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shares out endless jobs, so that only a panic can end the work.
    fn share_for_ever(work: fn(u64), collect: fn(u64)) {
        let worker = move |job| {
            work(job);
            job
        };
        let go_on = |done| {
            collect(done);
            true
        };
        share(0_u64.., NonZeroUsize::new(3).unwrap(), || worker, go_on);
    }

    #[test]
    #[should_panic = "panicked"]
    fn a_panic_in_one_worker_stops_the_others() {
        share_for_ever(|job| assert_ne!(job, 100), |_| {});
    }

    #[test]
    #[should_panic = "left != right"]
    fn a_panic_in_the_collector_stops_the_workers() {
        share_for_ever(|_| {}, |done| assert_ne!(done, 100));
    }
}
