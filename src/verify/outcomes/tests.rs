use std::sync::LazyLock;

use super::check::check;
use super::*;
use crate::grundy::prime::classes::CLASSES;
use crate::verify::fault::Hole;
use crate::{Game, Nimber, Solver};

static PROOF: LazyLock<OutcomeProof> = LazyLock::new(|| outcomes().unwrap());

/// The verdict on the proof's cases after `change`.
fn check_changed(change: impl FnOnce(&mut Vec<Case>)) -> Result<(), Hole> {
    let mut cases = PROOF.cases.clone();
    change(&mut cases);
    check(&cases, &PROOF.lost, PROOF.table_to)
}

#[track_caller]
fn assert_unsound(verdict: Result<(), Hole>, expected: &str) {
    assert!(
        matches!(verdict, Err(Hole::Unsound(_, cause)) if cause.contains(expected)),
        "{verdict:?}"
    );
}

#[test]
fn the_proof_holds_for_the_exceptions_of_the_prime_nim_rule() {
    assert_eq!((&PROOF.fault, &PROOF.lost[..]), (&None, CLASSES[0].exceptions));
    // Ferguson's pairing: a pile has value 1 exactly when taking 2 leaves value 0.
    assert!(PROOF.lost.iter().map(|pile| pile + 2).eq(CLASSES[1].exceptions.iter().copied()));
}

#[test]
fn an_unsound_case_is_rejected() {
    // Moving the takes by a multiple of every modulus keeps all that the residues show.
    let product = |case: &Case| -> u64 {
        primal::Primes::all().skip(1).take(case.residues.len()).map(|q| q as u64).product()
    };
    let at = PROOF.cases.iter().position(|case| case.takes[0] > 100).unwrap();
    for side in 0..2 {
        let case = &PROOF.cases[at];
        let moved = (1..100).map(|step| case.takes.map(|take| take + 2 * step * product(case)));
        let mut moved = moved.filter(|takes| primal::is_prime(takes[1 - side]));
        let takes = moved.find(|takes| !primal::is_prime(takes[side])).unwrap();
        assert_unsound(check_changed(|cases| cases[at].takes = takes), "no odd prime");
    }
    assert_unsound(check_changed(|cases| cases[0].takes = [7, 11]), "2 or 6");
    assert_unsound(check_changed(|cases| cases[0].takes.reverse()), "2 or 6");
    assert_unsound(check_changed(|cases| cases[0].residues[0] = 3), "modulus");
    // A case is closed as early as it can be, so its last residue is needed.
    for at in (0..PROOF.cases.len()).step_by(997) {
        let verdict = check_changed(|cases| {
            let last = cases[at].residues.last_mut().unwrap();
            *last = if *last == 0 { 1 } else { *last - 1 };
        });
        assert_unsound(verdict, "small lost pile");
    }
}

#[test]
fn the_cases_must_allow_for_every_lost_pile_and_reach_down_to_the_table() {
    let one_more = [&PROOF.lost[..], &[400]].concat();
    assert_unsound(check(&PROOF.cases, &one_more, PROOF.table_to), "small lost pile");
    let largest_take = PROOF.cases.iter().map(|case| case.takes[1]).max().unwrap();
    assert_unsound(check(&PROOF.cases, &PROOF.lost, largest_take), "small lost pile");
}

#[test]
fn a_missing_case_and_one_inside_another_are_rejected() {
    for at in [0, 5000, PROOF.cases.len() - 1] {
        let case = PROOF.cases[at].clone();
        let inside = Case { residues: [&case.residues[..], &[0]].concat(), ..case.clone() };
        let overlap = Err(Hole::Overlap(case.residues.clone()));
        assert_eq!(check_changed(|cases| cases.push(inside)), overlap);
        assert_eq!(check_changed(|cases| cases.push(case.clone())), overlap);
        assert_eq!(check_changed(|cases| drop(cases.remove(at))), Err(Hole::Open(case.residues)));
    }
    assert_eq!(check_changed(Vec::clear), Err(Hole::Open(Vec::new())));
}

#[test]
fn with_too_few_takes_a_case_stays_open_and_is_named() {
    let cases = search::cases(&PROOF.lost, 1000);
    let hole = check(&cases, &PROOF.lost, PROOF.table_to).unwrap_err();
    assert!(matches!(&hole, Hole::Open(residues) if !residues.is_empty()), "{hole}");
}

#[test]
fn a_huge_even_pile_has_a_case_whose_take_wins() {
    let mut rng = fastrand::Rng::with_seed(16);
    let mut solver = Solver::new(Game::prime());
    let moduli: Vec<u64> = primal::Primes::all().skip(1).take(100).map(|q| q as u64).collect();
    // Piles that look like a lost one modulo the primes up to 43 have the deepest cases.
    let primorial = 2 * moduli[..13].iter().product::<u64>();
    for round in 0..2000 {
        let pile = match PROOF.lost.get(round % 10) {
            Some(lost) => lost + primorial * rng.u64(1..u64::MAX / primorial),
            None => rng.u64(1 << 40..) & !1,
        };
        let has_pile =
            |case: &&Case| case.residues.iter().zip(&moduli).all(|(&r, q)| pile % q == r);
        let cases: Vec<&Case> = PROOF.cases.iter().filter(has_pile).collect();
        let left = cases[0].takes.map(|take| solver.value(pile - take).unwrap());
        let winning = left.iter().filter(|&&value| value == Nimber(0)).count();
        assert_eq!((cases.len(), winning), (1, 1), "{pile}");
    }
}
