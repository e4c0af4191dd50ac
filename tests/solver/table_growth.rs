//! A table is the same however it was grown: at once, in stages, on threads, or from a file.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use primenim::{Error, Progress, Solver, verify};

fn solver(game: &str, threads: usize) -> Solver {
    Solver::new(game.parse().unwrap()).with_threads(NonZeroUsize::new(threads).unwrap())
}

fn values(solver: &mut Solver, last: u64) -> Vec<u64> {
    solver.values(0..=last).unwrap().map(|(_, value)| value.0).collect()
}

fn from_file(game: &str, path: &Path, last: u64) -> Result<Vec<u64>, Error> {
    Ok(values(&mut solver(game, 2).with_table_file(path)?, last))
}

/// Every kernel, and values that outgrow one byte and two.
const GAMES: [(&str, u64); 9] = [
    ("fibonacci", 100_000),
    ("square,1..1500", 100_000),
    ("square", 400_000),
    ("prime,4", 300_000),
    ("1..70000,140002", 140_001),
    ("0.6", 70_000),
    ("grundy", 100_000),
    ("0.007", 6000),
    ("take 1..n/2", 5000),
];

#[test]
fn threads_stages_and_resumed_files_change_no_value() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(19));
    for (index, (game, last)) in GAMES.into_iter().enumerate() {
        let expected = values(&mut solver(game, 1), last);
        for threads in [2, 5] {
            assert!(values(&mut solver(game, threads), last) == expected, "{game} {threads}");
        }

        let (mut staged, mut streamed) = (solver(game, 3), Vec::new());
        while streamed.len() as u64 <= last {
            let first = streamed.len() as u64;
            let ready = staged.advance(first..=last, None).unwrap();
            streamed.extend(staged.values(first..=ready).unwrap().map(|(_, value)| value.0));
        }
        assert!(streamed == expected, "{game}");

        let path = folder.path().join(index.to_string());
        let mut stops: Vec<u64> = (0..4).map(|_| rng.u64(..last)).collect();
        stops.sort_unstable();
        for stop in stops.into_iter().chain([last, last / 2]) {
            let resumed = from_file(game, &path, stop).unwrap();
            assert!(resumed == expected[..=stop as usize], "{game} to {stop}");
        }
        // With no time to compute it, a value can only come from the file.
        let mut kept = solver(game, 1).with_table_file(&path).unwrap();
        kept.set_deadline(Some(std::time::Instant::now()));
        assert_eq!(kept.advance(last..=last, None), Ok(last), "{game}");
    }
}

/// Whether `work` panics. Work that hangs fails the test.
fn panics(work: impl FnOnce() + Send + 'static) -> bool {
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || sender.send(catch_unwind(AssertUnwindSafe(work)).is_err()));
    ended.recv_timeout(Duration::from_secs(120)).expect("the work hangs")
}

#[test]
fn a_panic_in_the_progress_callback_comes_out_and_spoils_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (index, (game, last)) in GAMES.into_iter().enumerate() {
        // Short of the end, and after the first stages.
        let fail = move |now: Progress| assert!(now.done < last / 5 * 2);
        let path = folder.path().join(index.to_string());
        let mut kept = solver(game, 2).with_table_file(&path).unwrap().with_progress(fail);
        let has_panicked = panics(move || drop(kept.value(last)));
        // The rule is too quick to report any progress.
        assert!(has_panicked || game.starts_with("take"), "{game}");
        let resumed = from_file(game, &path, last).unwrap();
        assert!(resumed == values(&mut solver(game, 1), last), "{game}");
    }
}

#[test]
fn a_panic_comes_out_of_all_threaded_work() {
    let failing = |game, at| solver(game, 2).with_progress(move |now| assert!(now.done < at));
    assert!(panics(move || drop(failing("square", 400_000).value(1_000_000))));
    assert!(panics(move || drop(failing("grundy", 400_000).value(1_000_000))));
    assert!(panics(move || drop(failing("prime", 1).counts(0..=u64::MAX >> 20))));
    let mut options = verify::Options::default();
    options.threads = NonZeroUsize::new(2);
    let fail = |done, _| assert_eq!(done, 0);
    assert!(panics(move || drop(verify::check(0..=u64::MAX >> 20, &options, fail))));
}

/// A file of several blocks, of which the last have two bytes a pile, and its values.
fn small_file(path: &Path) -> (&'static str, Vec<u8>, Vec<u64>) {
    let game = "take 1..n; take n/2";
    for last in [100, 250] {
        from_file(game, path, last).unwrap();
    }
    let expected = from_file(game, path, 270).unwrap();
    assert!(expected.iter().copied().eq(0..=270));
    (game, std::fs::read(path).unwrap(), expected)
}

#[test]
fn a_file_cut_at_any_length_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let (game, bytes, expected) = small_file(&path);
    for len in 0..=bytes.len() {
        // Only the torn block is dropped, and no block has 200 bytes.
        std::fs::write(&path, &bytes[..len]).unwrap();
        drop(solver(game, 1).with_table_file(&path).unwrap());
        assert!(std::fs::read(&path).unwrap().len() + 200 > len, "{len}");
        std::fs::write(&path, &bytes[..len]).unwrap();
        assert_eq!(from_file(game, &path, 270).as_ref(), Ok(&expected), "{len}");
        // After a power cut, the file may have its length and not its bytes.
        if len > 60 {
            std::fs::write(&path, [&bytes[..len], &[0; 500]].concat()).unwrap();
            assert_eq!(from_file(game, &path, 270).as_ref(), Ok(&expected), "{len} and zeros");
        }
    }
}

#[test]
fn a_changed_byte_is_refused_or_computed_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let (game, bytes, expected) = small_file(&path);
    for (index, flip) in (0..bytes.len()).flat_map(|index| [(index, 1), (index, bytes[index])]) {
        let mut changed = bytes.clone();
        changed[index] ^= flip;
        std::fs::write(&path, &changed).unwrap();
        match from_file(game, &path, 270) {
            Ok(found) => assert!(found == expected && (flip == 0 || index == bytes.len() - 1)),
            Err(error) => {
                assert!(matches!(error, Error::TableFile { .. }), "{error}");
                assert_eq!(std::fs::read(&path).unwrap(), changed);
            }
        }
    }
}

#[test]
fn a_file_is_for_one_game_and_one_solver_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let refusal = |game| from_file(game, &path, 10).unwrap_err().to_string();
    from_file("classic", &path, 100).unwrap();
    assert!(!path.exists());

    let holder = solver("kayles", 1).with_table_file(&path).unwrap();
    assert!(refusal("kayles").contains("another run"), "{}", refusal("kayles"));
    drop(holder);
    assert!(from_file("0.77", &path, 10).is_ok());
    assert!(refusal("0.07").contains("another game, '0.77'"));

    let mut later = std::fs::read(&path).unwrap();
    later[16] = 2;
    std::fs::write(&path, later).unwrap();
    assert!(refusal("kayles").contains("version 2"));
}
