//! What a release stored still opens, whole.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use primenim::verify::{self, Fault, Options, Summary, VerifyError};
use primenim::{Convention, Error, Solver};

/// Written by version 0.1, in two runs, so that its blocks are out of order.
const LOG_VERSION_1: &str = "tests/released/log-version-1.jsonl";

/// Made by `table -g 'take 1..n/2' --table-file`, to pile 100 and then to 700.
const TABLE: &[u8] = include_bytes!("table-version-1.bin");

#[test]
fn a_log_of_version_1_merges_and_resumes() {
    let Summary { piles, counts, primes, faults, damage, .. } =
        verify::merge(&[LOG_VERSION_1]).unwrap();
    let (piles, faults, damage): (Option<RangeInclusive<u64>>, Vec<Fault>, Vec<VerifyError>) =
        (piles, faults, damage);
    assert_eq!((piles, primes, faults.len() + damage.len()), (Some(0..=3_000_000), 216_816, 0));
    assert_eq!(
        counts,
        verify::check(0..=3_000_000, &Options::default(), |_, _| {}).unwrap().counts
    );

    let (old, copy) =
        (std::fs::read(LOG_VERSION_1).unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&copy, &old).unwrap();
    let (mut options, mut checked) = (Options::default(), 0);
    (options.threads, options.log) = (NonZeroUsize::new(2), Some(copy.path().into()));
    assert!(
        verify::check(0..=3_000_100, &options, |done: u64, _: u64| checked = done).unwrap().is_ok()
    );
    assert_eq!(checked, 100);
    assert!(std::fs::read(&copy).unwrap().starts_with(&old));
}

#[test]
fn a_table_file_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    std::fs::write(&path, TABLE).unwrap();
    let new = || Solver::new("take 1..n/2".parse().unwrap()).with_threads(NonZeroUsize::MIN);
    let kept = new().with_table_file(&path).unwrap();
    let mut kept = kept.with_progress(|_| panic!("a value was computed again"));
    assert_eq!(kept.advance(0..=700, None::<Convention>), Ok(700));
    assert_eq!(kept.advance(0..=700, Some(Convention::Normal)), Ok(700));
    assert!(kept.values(0..=700).unwrap().eq(new().values(0..=700).unwrap()));
    let Err(Error::TableFile { problem, .. }) = new().with_table_file(&path) else { panic!() };
    assert!(problem.cause.contains("another run"));
}

/// Written by version 0.4, for `take 0..n/3; leave a, n-a for a in 1..2/3*n, 4|1 if a < n` to pile 300.
const TABLE_WITH_TWO_READINGS: &[u8] = include_bytes!("table-with-two-readings.bin");

#[test]
fn a_table_file_of_a_refused_spelling_opens_under_its_literal_reading() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    std::fs::write(&path, TABLE_WITH_TWO_READINGS).unwrap();
    let new = |rule: &str| Solver::new(rule.parse().unwrap());
    let literal =
        "take 1..n/3; leave a for a in 1..0*n, 5 if a < n; leave n-a for a in 1..0*n, 5 if a < n";
    let mut kept = new(literal).with_table_file(&path).unwrap();
    kept = kept.with_progress(|_| panic!("a value was computed again"));
    assert!(kept.values(0..=300).unwrap().eq(new(literal).values(0..=300).unwrap()));
    drop(kept);
    assert!(new("take 1..n/3").with_table_file(&path).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), TABLE_WITH_TWO_READINGS);
}
