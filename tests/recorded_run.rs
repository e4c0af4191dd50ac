//! The recorded run behind the verified bound. The published crate does not have it.

use primenim::verify::{self, Options};

const LOG: &str = "data/verified.jsonl";

/// Whether the run is missing, so that its tests are skipped. In CI nothing is skipped.
fn is_missing() -> bool {
    std::env::var_os("CI").is_none() && !std::path::Path::new(LOG).exists()
}

#[test]
fn the_recorded_run_merges_to_the_verified_bound() {
    if is_missing() {
        return;
    }
    let merged = verify::merge(&[LOG]).unwrap();
    assert!(merged.is_ok());
    assert_eq!(merged.piles, Some(0..=primenim::VERIFIED_BOUND));
    // The number of primes up to 10^13, as `primesieve 1e13` counts them.
    assert_eq!(merged.primes, 346_065_536_839);
}

#[test]
fn a_seeded_block_of_the_recorded_run_recomputes() {
    if is_missing() {
        return;
    }
    let log = std::fs::read_to_string(LOG).unwrap();
    let line = fastrand::Rng::with_seed(40).choice(log.lines().collect::<Vec<_>>()).unwrap();
    let block: serde_json::Value = serde_json::from_str(line).unwrap();
    let piles = block["from"].as_u64().unwrap()..=block["to"].as_u64().unwrap();
    let again = verify::check(piles, &Options::default(), |_, _| {}).unwrap();
    assert_eq!((&again.counts.into(), &again.primes.into()), (&block["counts"], &block["primes"]));
}
