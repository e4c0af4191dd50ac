//! The check of the cases, by division alone. It shares no code with the search or the sieve.
//!
//! Suppose that n is the least even lost pile beyond the table. From an odd pile m below n, an odd
//! prime leads to an even pile, and that one is lost only if it is in `lost`. So if m − e is
//! composite for each e in `lost`, only the take 2 can win, and exactly one of m and m − 2 is lost:
//! the outcome *flips* at m.
//!
//! A case shows that the outcome flips an odd number of times between n − p and n − p′, where p and
//! p′ are its two takes. One of those two piles is then lost, so n is won after all.

use super::case::Case;
use crate::verify::fault::Hole;

/// Accepts `cases` only if they show that every even pile above `table_to` is won, given that `lost`
/// are the even lost piles up to there.
pub(super) fn check(cases: &[Case], lost: &[u64], table_to: u64) -> Result<(), Hole> {
    let depth = cases.iter().map(|case| case.residues.len()).max().unwrap_or(0);
    let moduli: Vec<u64> = (3..).filter(|&number| is_prime(number)).take(depth).collect();
    for case in cases {
        check_case(case, &moduli, lost, table_to)
            .map_err(|cause| Hole::Unsound(case.residues.clone(), cause))?;
    }
    check_cover(&[], &cases.iter().collect::<Vec<_>>(), &moduli)
}

/// Checks that one of the case's takes wins each pile n above `table_to` that has its residues.
fn check_case(
    case: &Case,
    moduli: &[u64],
    lost: &[u64],
    table_to: u64,
) -> Result<(), &'static str> {
    let [first, second] = case.takes;
    let residues = || case.residues.iter().zip(moduli);
    if residues().any(|(residue, modulus)| residue >= modulus) {
        return Err("a residue is not below its modulus");
    }
    if first == 2 || !is_prime(first) || !is_prime(second) {
        return Err("a take is no odd prime");
    }
    if second != first + 2 && second != first + 6 {
        return Err("the takes are not 2 or 6 apart");
    }
    // The outcome must flip at each pile n − x: once for takes 2 apart, and three times for 6.
    for x in (first..second).step_by(2) {
        for e in lost {
            // n − x − e is composite if a modulus divides it, and it is larger than that modulus.
            let shows_composite = |(&residue, &modulus): (&u64, &u64)| {
                (x + e) % modulus == residue && x + e + modulus <= table_to
            };
            if !residues().any(shows_composite) {
                return Err("a take may lead to a small lost pile");
            }
        }
    }
    Ok(())
}

/// Checks that each pile with the residues `prefix` is in exactly one of `cases`. They all start
/// with those residues.
fn check_cover(prefix: &[u64], cases: &[&Case], moduli: &[u64]) -> Result<(), Hole> {
    let depth = prefix.len();
    if cases.is_empty() {
        return Err(Hole::Open(prefix.to_vec()));
    }
    if cases.iter().any(|case| case.residues.len() == depth) {
        return if cases.len() == 1 { Ok(()) } else { Err(Hole::Overlap(prefix.to_vec())) };
    }
    for residue in 0..moduli[depth] {
        let within: Vec<&Case> =
            cases.iter().copied().filter(|case| case.residues[depth] == residue).collect();
        check_cover(&[prefix, &[residue]].concat(), &within, moduli)?;
    }
    Ok(())
}

fn is_prime(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
