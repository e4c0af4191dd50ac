//! A rule's arithmetic beyond 64 bits, one number at a time.
//!
//! Numbers are exact in 128 bits. Of a larger one, such as 2^200, only a lower bound is kept. That
//! is enough to compare it with a pile, or to divide a pile by it. Whatever the bound leaves open is
//! an overflow, so no result is ever wrong.

use std::cmp::Ordering;

use super::fault::RuleFault::{self, DivisionByZero, NegativePower, NegativeRoot, Overflow};
use super::syntax::{Fold, Operator};

#[derive(Clone, Copy)]
pub(super) enum Wide {
    Exact(i128),
    AtLeast(Bound),
}

/// A lower bound, above every number of 64 signed bits. Only this file can read it, so that no other
/// can take it for the number.
#[derive(Clone, Copy)]
pub(super) struct Bound(i128);

use Wide::{AtLeast, Exact};

const BEYOND_128_BITS: Wide = AtLeast(Bound(i128::MAX));

impl From<i64> for Wide {
    #[inline]
    fn from(number: i64) -> Self {
        Exact(number.into())
    }
}

impl Wide {
    fn at_least(bound: i128) -> Result<Self, RuleFault> {
        if bound > i64::MAX.into() { Ok(AtLeast(Bound(bound))) } else { Err(Overflow) }
    }

    /// The number, or its lower bound.
    #[inline]
    fn bound(self) -> i128 {
        let (Exact(bound) | AtLeast(Bound(bound))) = self;
        bound
    }

    /// The number, or 2^63 if it is larger. That is exact even where only a bound is known.
    #[inline]
    pub(super) fn capped(self) -> i128 {
        self.bound().min(1 << 63)
    }

    /// Whether it is positive, and divides `number`.
    pub(super) fn divides(self, number: i64) -> Result<bool, RuleFault> {
        let size = i128::from(number).abs();
        match self {
            Exact(divisor) => Ok(divisor > 0 && size % divisor == 0),
            AtLeast(_) => self.compare(Exact(size)).map(|_is_larger| false),
        }
    }

    #[inline]
    pub(super) fn narrow(self) -> Result<i64, RuleFault> {
        self.bound().try_into().map_err(|_| Overflow)
    }

    pub(super) fn compare(self, other: Self) -> Result<Ordering, RuleFault> {
        match (self, other) {
            (Exact(a), Exact(b)) => Ok(a.cmp(&b)),
            (Exact(a), AtLeast(Bound(b))) if a < b => Ok(Ordering::Less),
            (AtLeast(Bound(a)), Exact(b)) if a > b => Ok(Ordering::Greater),
            _ => Err(Overflow),
        }
    }

    pub(super) fn apply(self, operator: Operator, other: Self) -> Result<Self, RuleFault> {
        match (self, other) {
            (Exact(a), Exact(b)) => exact(operator, a, b),
            _ => bounded(operator, self, other),
        }
    }

    pub(super) fn square_root(self) -> Result<Self, RuleFault> {
        let root = self.bound().checked_isqrt().ok_or(NegativeRoot)?;
        if matches!(self, Exact(_)) { Ok(Exact(root)) } else { Self::at_least(root) }
    }

    /// The min, max or sum of two numbers.
    pub(super) fn fold(self, fold: Fold, other: Self) -> Result<Self, RuleFault> {
        let (low, high) = if self.bound() <= other.bound() { (self, other) } else { (other, self) };
        match (fold, low) {
            (Fold::Sum, _) => self.apply(Operator::Add, other),
            (Fold::Min, _) => Ok(low),
            (Fold::Max, Exact(_)) => Ok(high),
            (Fold::Max, AtLeast(_)) => Ok(AtLeast(Bound(high.bound()))),
        }
    }
}

fn exact(operator: Operator, a: i128, b: i128) -> Result<Wide, RuleFault> {
    let checked = |result: Option<i128>, is_positive: bool| match result {
        Some(result) => Ok(Exact(result)),
        None if is_positive => Ok(BEYOND_128_BITS),
        None => Err(Overflow),
    };
    match operator {
        Operator::Add => checked(a.checked_add(b), a > 0),
        Operator::Subtract => checked(a.checked_sub(b), b < 0),
        Operator::Multiply => checked(a.checked_mul(b), (a < 0) == (b < 0)),
        Operator::Divide => divide(a, b).map(|(quotient, _)| Exact(quotient)),
        Operator::Remainder => divide(a, b).map(|(_, remainder)| Exact(remainder)),
        Operator::Power if b < 0 => Err(NegativePower),
        Operator::Power => {
            // From 128 on, only 0, 1 and −1 have powers that fit, and for those just the parity counts.
            let exponent = b.min(128 + b % 2) as u32;
            checked(a.checked_pow(exponent), a > 0 || b % 2 == 0)
        }
        Operator::Gcd => checked(gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(), true),
        Operator::BitAnd => Ok(Exact(a & b)),
        Operator::BitOr => Ok(Exact(a | b)),
        Operator::BitXor => Ok(Exact(a ^ b)),
    }
}

/// An operation of which one side at least is known only by its lower bound.
fn bounded(operator: Operator, left: Wide, right: Wide) -> Result<Wide, RuleFault> {
    use Operator::{Add, Divide, Multiply, Power, Remainder, Subtract};

    let (a, b) = (left.bound(), right.bound());
    match (operator, left, right) {
        (Add, ..) => Wide::at_least(a.saturating_add(b)),
        (Subtract, _, Exact(_)) => Wide::at_least(a.saturating_sub(b)),
        (Multiply, ..) if a == 0 || b == 0 => Ok(Exact(0)),
        (Multiply, ..) => Wide::at_least(a.saturating_mul(b)),
        (Divide | Remainder, _, Exact(0)) => Err(DivisionByZero),
        (Divide, Exact(0..), _) if a < b => Ok(Exact(0)),
        (Remainder, Exact(0..), _) if a < b => Ok(left),
        (Divide, _, Exact(1..)) => Wide::at_least(a / b),
        (Power, _, Exact(..0)) => Err(NegativePower),
        (Power, _, Exact(0)) => Ok(Exact(1)),
        (Power, _, Exact(1)) | (Power, Exact(0 | 1), _) => Ok(left),
        (Power, ..) if a > 0 => Wide::at_least(a.saturating_pow(b.min(128) as u32)),
        _ => Err(Overflow),
    }
}

/// The quotient, rounded down, and the remainder, which has the sign of the divisor.
fn divide(dividend: i128, divisor: i128) -> Result<(i128, i128), RuleFault> {
    let fault = if divisor == 0 { DivisionByZero } else { Overflow };
    let quotient = dividend.checked_div(divisor).ok_or(fault)?;
    let remainder = dividend % divisor;
    let is_rounded_up = remainder != 0 && (remainder < 0) != (divisor < 0);
    Ok(if is_rounded_up { (quotient - 1, remainder + divisor) } else { (quotient, remainder) })
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
