//! The lost piles up to a bound, by a plain loop. It shares no code with the tables or the sieve.
//!
//! A pile is lost if no prime leads from it to a lost pile. The take 2 keeps a pile's parity, and
//! every other prime changes it. That makes the loop quick: few even piles are lost, so an odd pile has
//! few to try; and many odd ones are, so an even pile soon finds one.

/// Roughly the most bytes that are held for each pile.
pub(super) const BYTES_PER_PILE: usize = 6;

/// The even piles up to `last` that the first player loses.
pub(super) fn even_lost_piles(last: usize) -> Vec<u64> {
    let is_prime = sieve_of_eratosthenes(last);
    let mut is_lost = vec![false; last + 1];
    let mut lost_by_parity: [Vec<usize>; 2] = [Vec::new(), Vec::new()];
    for pile in 0..=last {
        let wins_by_two = pile >= 2 && is_lost[pile - 2];
        let of_other_parity = &lost_by_parity[1 - pile % 2];
        let wins = wins_by_two || of_other_parity.iter().any(|lost| is_prime[pile - lost]);
        if !wins {
            is_lost[pile] = true;
            lost_by_parity[pile % 2].push(pile);
        }
    }
    lost_by_parity[0].iter().map(|&pile| pile as u64).collect()
}

/// Whether each number up to `last` is prime.
fn sieve_of_eratosthenes(last: usize) -> Vec<bool> {
    let mut is_prime: Vec<bool> = (0..=last).map(|number| number >= 2).collect();
    for factor in 2..=last.isqrt() {
        for multiple in (factor * factor..=last).step_by(factor) {
            is_prime[multiple] = false;
        }
    }
    is_prime
}
