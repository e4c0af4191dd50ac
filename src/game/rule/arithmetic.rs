//! A rule's arithmetic in 64 bits: exact, rounding down, and on many numbers at once.

use super::fault::RuleFault;
use super::syntax::Operator;
use crate::sieve::gcd;

/// The values of an expression for a *column*: members of a `for` that are evaluated together.
pub(super) enum Values {
    /// The expression does not depend on the member.
    Same(i64),
    Each(Vec<i64>),
}

impl Values {
    /// The values for a column of `len` members.
    pub(super) fn spread(self, len: usize) -> Vec<i64> {
        match self {
            Self::Same(value) => vec![value; len],
            Self::Each(values) => values,
        }
    }

    /// The values, of which a shared one comes only once.
    pub(super) fn stored(&self) -> &[i64] {
        match self {
            Self::Same(value) => std::slice::from_ref(value),
            Self::Each(values) => values,
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[index],
        }
    }

    #[inline(always)]
    pub(super) fn map(
        mut self,
        apply: impl Fn(i64) -> Result<i64, RuleFault>,
    ) -> Result<Self, RuleFault> {
        match &mut self {
            Self::Same(value) => *value = apply(*value)?,
            Self::Each(values) => {
                for value in values {
                    *value = apply(*value)?;
                }
            }
        }
        Ok(self)
    }

    #[inline(always)]
    fn zip(
        self,
        right: Self,
        apply: impl Fn(i64, i64) -> Result<i64, RuleFault>,
    ) -> Result<Self, RuleFault> {
        match (self, right) {
            (left, Self::Same(right)) => left.map(|left| apply(left, right)),
            (Self::Same(left), right) => right.map(|right| apply(left, right)),
            (Self::Each(mut left), Self::Each(right)) => {
                for (left, right) in left.iter_mut().zip(right) {
                    *left = apply(*left, right)?;
                }
                Ok(Self::Each(left))
            }
        }
    }
}

impl Operator {
    /// The choice of operator is made once, outside the loop over a column.
    pub(super) fn apply(self, left: Values, right: Values) -> Result<Values, RuleFault> {
        const OVERFLOW: RuleFault = RuleFault::Overflow;
        match self {
            Self::Add => left.zip(right, |a, b| a.checked_add(b).ok_or(OVERFLOW)),
            Self::Subtract => left.zip(right, |a, b| a.checked_sub(b).ok_or(OVERFLOW)),
            Self::Multiply => left.zip(right, |a, b| a.checked_mul(b).ok_or(OVERFLOW)),
            Self::Divide => left.zip(right, divide),
            Self::Remainder => left.zip(right, remainder),
            Self::Power => left.zip(right, power),
            Self::BitAnd => left.zip(right, |a, b| Ok(a & b)),
            Self::BitOr => left.zip(right, |a, b| Ok(a | b)),
            Self::BitXor => left.zip(right, |a, b| Ok(a ^ b)),
            Self::Gcd => left.zip(right, |a, b| {
                gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().map_err(|_| OVERFLOW)
            }),
        }
    }
}

/// Rounds down. Rust rounds towards 0, which is one too high for an inexact negative quotient.
#[inline(always)]
fn divide(dividend: i64, divisor: i64) -> Result<i64, RuleFault> {
    let fault = if divisor == 0 { RuleFault::DivisionByZero } else { RuleFault::Overflow };
    let quotient = dividend.checked_div(divisor).ok_or(fault)?;
    Ok(quotient - i64::from(dividend ^ divisor < 0 && quotient * divisor != dividend))
}

/// The result has the sign of the divisor, to match [`divide`].
#[inline(always)]
fn remainder(dividend: i64, divisor: i64) -> Result<i64, RuleFault> {
    if divisor == 0 {
        return Err(RuleFault::DivisionByZero);
    }
    let rest = dividend.wrapping_rem(divisor);
    Ok(if rest != 0 && rest ^ divisor < 0 { rest + divisor } else { rest })
}

fn power(base: i64, exponent: i64) -> Result<i64, RuleFault> {
    // From 64 on, only 0, 1 and −1 have powers that fit, and for those just the parity counts.
    let exponent = if exponent > 64 { 64 + exponent % 2 } else { exponent };
    let exponent = exponent.try_into().map_err(|_| RuleFault::NegativePower)?;
    base.checked_pow(exponent).ok_or(RuleFault::Overflow)
}

pub(super) fn square_root(square: i64) -> Result<i64, RuleFault> {
    square.checked_isqrt().ok_or(RuleFault::NegativeRoot)
}
