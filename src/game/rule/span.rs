//! A rule's arithmetic on bounds: what a number may be, if each name is only known to lie in a span.

use super::syntax::Operator;

/// As an upper bound, no bound. Its negative is the same for a lower bound.
const ENDLESS: i64 = i64::MAX;

/// The exact number, of whatever size, is from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Span {
    pub(super) const ANY: Self = Self { low: -ENDLESS, high: ENDLESS };

    /// An end that has saturated becomes a weaker bound, or none.
    #[inline]
    pub(super) fn new(low: i64, high: i64) -> Self {
        Self { low: low.clamp(-ENDLESS, ENDLESS - 1), high: high.max(1 - ENDLESS) }
    }

    pub(super) fn at_least(low: i64) -> Self {
        Self::new(low, ENDLESS)
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether its number is surely below that of `other`.
    pub(super) fn is_below(self, other: Self) -> bool {
        self.high < other.low
    }

    /// Whether its number is surely not above that of `other`. Neither end can be endless then.
    pub(super) fn is_at_most(self, other: Self) -> bool {
        self.high <= other.low
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// `None` if the operation might fail, other than by an overflow.
    #[inline]
    pub(super) fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        Some(match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.negated()),
            Operator::Multiply => self.at_corners(other, i64::saturating_mul),
            Operator::Divide if other.low > 0 => {
                self.at_corners(other, i64::div_euclid).endless_where(self)
            }
            Operator::Remainder if self.low >= 0 && self.is_below(other) => self,
            Operator::Remainder if other.low > 0 => Self::new(0, other.high),
            Operator::Divide | Operator::Remainder if other.high < 0 => Self::ANY,
            Operator::Divide | Operator::Remainder => return None,
            Operator::Power if other.low < 0 => return None,
            Operator::Power if self.low > 0 => {
                Self::new(power(self.low, other.low), power(self.high, other.high))
            }
            Operator::Power if self.low == 0 => Self::at_least(0),
            Operator::Gcd => Self::at_least(0),
            Operator::Power | Operator::BitAnd | Operator::BitOr | Operator::BitXor => Self::ANY,
        })
    }

    /// `None` if the number might be negative.
    pub(super) fn square_root(self) -> Option<Self> {
        Some(Self::new(self.low.checked_isqrt()?, self.high.checked_isqrt()?).endless_where(self))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let sum =
            Self::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high));
        sum.endless_where(self).endless_where(other)
    }

    /// For an operation that only rises or only falls with each of its operands.
    #[inline]
    fn at_corners(self, other: Self, apply: impl Fn(i64, i64) -> i64) -> Self {
        let [a, b] = [other.low, other.high].map(|right| apply(self.low, right));
        let [c, d] = [other.low, other.high].map(|right| apply(self.high, right));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// The same, with no bound on each side on which `operand` has none.
    fn endless_where(self, operand: Self) -> Self {
        Self {
            low: if operand.low == -ENDLESS { -ENDLESS } else { self.low },
            high: if operand.high == ENDLESS { ENDLESS } else { self.high },
        }
    }
}

/// Of a positive base. From 64 on, a higher exponent changes nothing that fits.
fn power(base: i64, exponent: i64) -> i64 {
    base.saturating_pow(exponent.min(64) as u32)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_integer::Integer;

    use super::*;

    /// A span, and a number in it, which is beyond 64 bits at times.
    fn seeded(rng: &mut fastrand::Rng) -> (Span, BigInt) {
        let ends = [0, 1, 2, 3, 7, 63, 64, 1 << 32, i64::MAX / 2, i64::MAX - 1, i64::MAX];
        let mut three =
            [(); 3].map(|()| rng.choice(ends).unwrap() * rng.choice([1, 1, -1]).unwrap());
        three.sort_unstable();
        let beyond = if three[1].abs() == i64::MAX { rng.u32(..3) * 40 } else { 0 };
        (Span::new(three[0], three[2]), BigInt::from(three[1]) << beyond)
    }

    fn has(span: Span, number: &BigInt) -> bool {
        (span.low == -ENDLESS || *number >= span.low.into())
            && (span.high == ENDLESS || *number <= span.high.into())
    }

    #[test]
    fn a_span_has_every_exact_result_and_rules_out_every_error() {
        use Operator::*;

        let rng = &mut fastrand::Rng::with_seed(332);
        for _ in 0..30_000 {
            let ((left, a), (right, b)) = (seeded(rng), seeded(rng));
            let divisor = (b != BigInt::ZERO).then_some(&b);
            let exponent = u32::try_from(&b).ok().filter(|&exponent| exponent <= 64);
            for (operator, exact) in [
                (Add, Some(&a + &b)),
                (Subtract, Some(&a - &b)),
                (Multiply, Some(&a * &b)),
                (Divide, divisor.map(|b| a.div_floor(b))),
                (Remainder, divisor.map(|b| a.mod_floor(b))),
                (Gcd, Some(a.gcd(&b))),
                (Power, exponent.map(|exponent| a.pow(exponent))),
            ] {
                match (left.apply(operator, right), exact) {
                    (Some(span), Some(exact)) => {
                        assert!(has(span, &exact), "{left:?} {right:?} {a} {b}")
                    }
                    (Some(_), None) => assert!(operator == Power && b > 64.into(), "{a} {b}"),
                    (None, _) => {}
                }
            }
            assert!(left.square_root().is_none_or(|root| has(root, &a.sqrt())));
            assert!((!left.is_below(right) || a < b) && (!left.is_at_most(right) || a <= b));
        }
    }
}
