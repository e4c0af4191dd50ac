//! The divisors of a number, from a sieve of least prime factors.

use super::factors::prime_factors;
use crate::machine::memory::{self, OutOfMemory};

/// The first sieve covers the numbers below this. Each later one is twice as long.
const FIRST_SIEVE: usize = 1 << 10;

#[derive(Default)]
pub(crate) struct Divisors {
    /// Each number's least prime factor, or 0 if that is the number itself.
    least_factors: Vec<u16>,
}

impl Divisors {
    /// The divisors of `number`, in no order; none for 0. The sieve grows along with the numbers
    /// asked for, but not far past `most`. Any other number is factored by itself.
    pub(crate) fn of(&mut self, number: u64, most: u32) -> Result<Vec<u64>, OutOfMemory> {
        let len = self.least_factors.len();
        let next_len = FIRST_SIEVE.max(2 * len);
        if (len as u64..next_len as u64).contains(&number) && number <= most.into() {
            self.sieve(next_len)?;
        }
        let mut divisors = Vec::with_capacity(32);
        if number > 0 {
            divisors.push(1);
        }
        // A repeated prime multiplies only the divisors that it made last time.
        let mut previous = 0;
        let mut made = 0;
        let mut multiply = |prime: u64| {
            let len = divisors.len();
            if prime != previous {
                made = len;
                previous = prime;
            }
            (len - made..len).for_each(|index| divisors.push(divisors[index] * prime));
        };
        if number >= self.least_factors.len() as u64 {
            prime_factors(number.max(1)).into_iter().for_each(multiply);
        } else {
            let mut rest = number as u32;
            while rest > 1 {
                let least = self.least_factors[rest as usize];
                let prime = if least == 0 { rest } else { least.into() };
                multiply(prime.into());
                rest /= prime;
            }
        }
        Ok(divisors)
    }

    fn sieve(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let start = self.least_factors.len();
        memory::resize(&mut self.least_factors, len, 0)?;
        for prime in 2..=(len - 1).isqrt() {
            if self.least_factors[prime] == 0 {
                let first = (prime * prime).max(start.next_multiple_of(prime));
                for least in self.least_factors.iter_mut().skip(first).step_by(prime) {
                    *least = if *least == 0 { prime as u16 } else { *least };
                }
            }
        }
        Ok(())
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.least_factors[..])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_trial_division_inside_the_sieve_and_beyond_it() {
        let mut sieve = super::Divisors::default();
        for number in (0..6000).chain([720_720, 1_000_003]) {
            let mut found = sieve.of(number, 3000).unwrap();
            found.sort_unstable();
            assert!((1..=number).filter(|divisor| number % divisor == 0).eq(found), "{number}");
        }
        assert_eq!(sieve.least_factors.len(), 4096);
    }
}
