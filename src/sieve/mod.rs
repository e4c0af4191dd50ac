//! The primes of any 64-bit range, as a bitmap, and the sets that are defined by prime factors.

mod bitmap;
mod divisors;
mod factor_set;
mod factors;
mod primes;
mod wheel;

pub(crate) use bitmap::PrimeBitmap;
pub(crate) use divisors::Divisors;
pub(crate) use factor_set::FactorSet;
pub(crate) use factors::{factoring_steps, gcd, prime_factors};
pub(crate) use primes::{SEGMENT, Sieve, for_each_prime, is_prime};
