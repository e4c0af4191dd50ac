use std::sync::LazyLock;

use super::classes::{LAST_EXCEPTION, VALUES, only_small_takes_reach};
use super::*;
use crate::machine::pacer::Pacer;

use crate::grundy::table::exact::ExactTable;
use crate::grundy::table::subtraction::{Goal, SubtractionTable};
use crate::sieve::Sieve;

const LAST: u64 = 1_000_000;

static EXACT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut table = SubtractionTable::of_primes(Isa::widest(), Goal::Values);
    table.grow(LAST, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(()))).unwrap();
    (0..=LAST).map(|pile| table.cells().get(pile as usize) as u8).collect()
});

fn swept(isa: Isa, pieces: &[Interval]) -> Vec<u8> {
    let mut sieve = Sieve::new(isa);
    let mut values = Vec::new();
    for &piece in pieces {
        sweep::append_values(&CLASSES, isa, &mut sieve, piece, &mut values);
    }
    values
}

#[test]
fn rule_sweep_and_table_agree_to_a_million() {
    let mut rule = LonePile::new(&CLASSES);
    assert_eq!((0..=LAST).find(|&pile| rule.value(pile) != EXACT[pile as usize]), None);
    for isa in Isa::available() {
        assert!(swept(isa, &[Interval::new(0, LAST)]) == *EXACT, "{isa:?}");
    }
}

#[test]
fn classes_are_derived_from_the_exact_table() {
    assert_eq!(EXACT.iter().max(), Some(&(VALUES as u8 - 1)));
    for (value, class) in (0..).zip(&CLASSES) {
        let members: Vec<u64> = (0..=LAST).filter(|&pile| EXACT[pile as usize] == value).collect();
        let outside = |&(modulus, residue): &(u64, u64)| -> Vec<u64> {
            members.iter().copied().filter(|pile| pile % modulus != residue).collect()
        };
        // The smallest prime modulus with a residue class that holds all but a handful.
        let mut candidates = [2, 3, 5, 7].into_iter().flat_map(|q| (0..q).map(move |r| (q, r)));
        let found = candidates.find(|class| outside(class).len() < 20).unwrap();
        assert_eq!(
            (found, &outside(&found)[..]),
            ((class.modulus, class.residue), class.exceptions)
        );
    }
    assert_eq!(classes::exceptions(&CLASSES).map(|(pile, _)| pile).max(), Some(LAST_EXCEPTION));
}

#[test]
fn rule_and_sweep_agree_on_split_ranges_at_every_magnitude() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut rule = LonePile::new(&CLASSES);
    // The last two end at the top of the range, and lie inside the longest 64-bit prime gap.
    let starts: Vec<u64> = (1..64).map(|bits| rng.u64(1 << (bits - 1)..1 << bits)).collect();
    for first in starts.into_iter().chain([u64::MAX - 3000, 18_361_375_334_787_046_000]) {
        let last = first + 3000;
        let (a, b) = (first + rng.u64(..1500), first + rng.u64(1501..3000));
        let values = swept(
            Isa::widest(),
            &[Interval::new(first, a), Interval::new(a + 1, b), Interval::new(b + 1, last)],
        );
        assert_eq!(
            (first..=last).zip(values).find(|&(pile, value)| rule.value(pile) != value),
            None
        );
    }
}

#[test]
fn every_take_to_every_value_is_found_largest_first() {
    let mut rule = PrimeRule::new();
    let mut rng = fastrand::Rng::with_seed(5);
    // The small piles come twice, so that remembered takes are tested too.
    for pile in (0..700).chain(0..700).chain((0..60).map(|_| rng.u64(..50_000))) {
        let primes: Vec<u64> = (2..=pile).rev().filter(|&take| primal::is_prime(take)).collect();
        for target in 0..14 {
            let expected =
                primes.iter().filter(|&take| u64::from(EXACT[(pile - take) as usize]) == target);
            let first = rule.largest_take(pile, target, pile);
            let found =
                std::iter::successors(first, |take| rule.largest_take(pile, target, take - 1));
            assert!(found.eq(expected.copied()), "pile {pile} to value {target}");
        }
    }
}

/// A search is endless where each member leaves a difference with a small factor.
#[test]
fn the_hopeless_searches_are_exactly_those_cut_short() {
    const MODULUS: usize = 2310;
    let mut present = [[false; MODULUS]; VALUES];
    for (pile, value) in
        (LAST_EXCEPTION as usize + 1..).zip(stream(Interval::new(LAST_EXCEPTION + 1, 4 * LAST)))
    {
        present[value as usize][pile % MODULUS] = true;
    }
    let coprime =
        |number: usize| [2, 3, 5, 7, 11].iter().all(|&prime| !number.is_multiple_of(prime));
    for (value, class) in CLASSES.iter().enumerate() {
        for pile in (0..MODULUS).filter(|&pile| !class.contains(pile as u64)) {
            let hope = (0..MODULUS)
                .any(|member| present[value][member] && coprime(MODULUS + pile - member));
            assert_eq!(
                only_small_takes_reach(pile as u64, value as u8),
                !hope,
                "{pile} to {value}"
            );
        }
    }
}

#[test]
fn a_search_goes_on_past_the_kept_piles() {
    let from = low::KEPT - 10;
    let mut rule = LonePile::new(&CLASSES);
    let expected = (from + 40_000..).find(|&pile| rule.value(pile) == 10);
    let mut low = LowPiles::new(&CLASSES, Isa::widest());
    assert_eq!(
        low.find(10, Interval::new(from, u64::MAX), |_, pile| pile >= from + 40_000),
        expected
    );
}
