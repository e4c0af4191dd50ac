//! The prime factors of one 64-bit number.

use super::primes::is_prime;

/// Factors below this are found by division, which leaves the rho method no small cases.
const TRIAL_LIMIT: u64 = 256;

/// Steps of the rho method that share one gcd.
const STEPS_PER_GCD: u64 = 64;

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Roughly the most work that [`prime_factors`] does, in steps of a few nanoseconds.
pub(crate) fn factoring_steps(number: u64) -> u64 {
    let fourth_root = 1 << (u64::BITS - number.leading_zeros()).div_ceil(4);
    TRIAL_LIMIT + 4 * fourth_root
}

/// The prime factors of a positive `number`, with their repeats, in rising order.
pub(crate) fn prime_factors(mut number: u64) -> Vec<u64> {
    debug_assert!(number > 0);
    let mut factors = Vec::new();
    for divisor in 2..TRIAL_LIMIT.min(number.isqrt() + 1) {
        while number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        }
    }
    let mut unsplit = vec![number];
    while let Some(part) = unsplit.pop() {
        if is_prime(part) {
            factors.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            unsplit.extend([divisor, part / divisor]);
        }
    }
    factors.sort_unstable();
    factors
}

/// Pollard's rho. The walk x → x² + c repeats modulo a prime factor long before it repeats modulo
/// `composite`, and then the gap between a slow and a fast walker shares that factor.
fn proper_divisor(composite: u64) -> u64 {
    let modulus = u128::from(composite);
    let multiply_add =
        |a: u64, b: u64, c: u64| ((u128::from(a) * u128::from(b) + u128::from(c)) % modulus) as u64;
    let mut constant = 0;
    loop {
        constant += 1;
        let step = |x: u64| multiply_add(x, x, constant);
        // If one gcd caught every factor at once, the later tries look after each step.
        let steps = if constant == 1 { STEPS_PER_GCD } else { 1 };
        let mut slow = 2;
        let mut fast = 2;
        let mut divisor = 1;
        while divisor == 1 {
            let gaps = (0..steps).fold(1, |product, _| {
                (slow, fast) = (step(slow), step(step(fast)));
                multiply_add(product, slow.abs_diff(fast), 0)
            });
            divisor = gcd(gaps, composite);
        }
        if divisor < composite {
            return divisor;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_are_prime_and_multiply_back() {
        let mut rng = fastrand::Rng::with_seed(12);
        let hard = [257 * 257, 257_u64.pow(7), 4_294_967_291 * 4_294_967_291, u64::MAX];
        let random = std::iter::repeat_with(|| rng.u64(..) >> rng.u32(..60) | 1).take(2000);
        for number in (1..100_000).chain(hard).chain(random) {
            let factors = prime_factors(number);
            assert!(factors.is_sorted() && factors.iter().all(|&factor| primal::is_prime(factor)));
            assert_eq!(factors.iter().product::<u64>(), number);
        }
    }
}
