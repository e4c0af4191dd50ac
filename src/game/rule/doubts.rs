//! The parts of a rule that are sound, but more likely meant as something else.

use super::syntax::{Choice, Clause, Comprehension, Item, Link, Number, Operator, Rule, Verb};
use super::wide::Wide;

impl Rule {
    /// Why the rule may not be the game that was meant.
    pub(in crate::game) fn doubt(&self) -> Option<String> {
        let mut doubts: Vec<&str> = Vec::new();
        if self.has_slip() {
            doubts.push("a part of the rule gives next to no moves, and looks like a slip; a range rises, and is written like 1..3");
        }
        if self.moves.iter().any(|(verb, list)| *verb == Verb::Leave && list.has_complements()) {
            doubts.push("after 'leave', a comma gives a choice of one pile; to leave both, join them as in 'leave a and n-a'");
        }
        if self.moves.iter().flat_map(|(_, list)| &list.items).any(Item::is_like_alternatives) {
            doubts.push("| joins the bits of its numbers into one; for a choice, write commas, as in 'take 1, 2'");
        }
        doubts.extend(self.misreadings.iter().map(String::as_str));
        doubts.dedup();
        (!doubts.is_empty()).then(|| doubts.join("; also, "))
    }

    /// Whether a part is `take 0`, or looks like a misspelt range.
    fn has_slip(&self) -> bool {
        self.moves.iter().any(|(verb, list)| {
            let in_item = |item: &Item| match item {
                Item::Numbers(Choice::Single(Number::Literal(0))) => matches!(verb, Verb::Take),
                Item::Numbers(choice) => choice.is_misspelt_range(),
                Item::Piles(_) => false,
            };
            let in_clause = |clause: &Clause| match clause {
                Clause::For(_, choices) => choices.iter().any(Choice::is_misspelt_range),
                Clause::If(_) => false,
            };
            list.items.iter().any(in_item) || list.clauses.iter().any(in_clause)
        })
    }
}

/// A sum of terms, each with its factor. A term is any number that is no sum or multiple.
type Terms<'a> = Vec<(&'a Number, i128)>;

impl Comprehension {
    /// Whether two items add up to the same for all members of the `for` clauses, as `a, n-a` do.
    fn has_complements(&self) -> bool {
        let names = self.clauses.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
        let mut sums: Vec<Terms> = Vec::new();
        for item in &self.items {
            let Item::Numbers(Choice::Single(number)) = item else { continue };
            let mut terms = Terms::new();
            number.add_terms(1, &mut terms);
            terms.retain(|&(term, factor)| factor != 0 && term.reads_any_of(names));
            let cancels = |other: &Terms| {
                let is_cancelled = |&(term, factor): &(&Number, i128)| {
                    other.contains(&(term, factor.saturating_neg()))
                };
                other.len() == terms.len() && terms.iter().all(is_cancelled)
            };
            if !terms.is_empty() && sums.iter().any(cancels) {
                return true;
            }
            sums.push(terms);
        }
        false
    }
}

impl Item {
    /// Whether it is like `1|2|3`.
    fn is_like_alternatives(&self) -> bool {
        fn is_literals(number: &Number) -> bool {
            match number {
                Number::Binary(Operator::BitOr, sides) => sides.iter().all(is_literals),
                other => matches!(other, Number::Literal(_)),
            }
        }
        matches!(self, Self::Numbers(Choice::Single(number @ Number::Binary(..))) if is_literals(number))
    }
}

/// What is misread, if the chain is like `d > 1 & d < 4`. Its middle is then the one number `1 & d`.
pub(super) fn doubt_on_chain(first: &Number, links: &[Link]) -> Option<String> {
    let [Link::Compare(_, Number::Binary(Operator::BitAnd | Operator::BitOr, sides)), _, ..] =
        links
    else {
        return None;
    };
    let [left, right] = &**sides;
    let joins_two_conditions =
        right == first || right == left || matches!(left, Number::Literal(_));
    let advice = "& and | work on bits, and bind more tightly than a comparison; join conditions with 'and' or 'or'";
    joins_two_conditions.then(|| advice.into())
}

impl Choice {
    /// Whether it is like `3..1`, `1-3` or `1-n/2`.
    fn is_misspelt_range(&self) -> bool {
        match self {
            Self::Range(Number::Literal(first), Number::Literal(last)) => first > last,
            Self::Single(number) => number.starts_like_a_range(),
            _ => false,
        }
    }
}

impl Number {
    /// What is lost, if this is a product or a power in which a fraction like `2/3` is rounded first.
    pub(super) fn doubt_on_fraction(&self) -> Option<String> {
        let Self::Binary(operator, sides) = self else { return None };
        let [left, right] = &**sides;
        let (top, bottom) = match operator {
            Operator::Multiply => left.as_fraction().or(right.as_fraction())?,
            Operator::Power => right.as_fraction()?,
            _ => return None,
        };
        let fate = format!("{top}/{bottom} is rounded down to a whole number");
        Some(if *operator == Operator::Power {
            format!("the exponent {fate}; the only root that a rule has is sqrt(n)")
        } else {
            format!("{fate} before it is multiplied; multiply first, as in {top}*n/{bottom}")
        })
    }

    /// The two sides, if this is a quotient of constants that is not whole.
    fn as_fraction(&self) -> Option<(i64, i64)> {
        let Self::Binary(Operator::Divide, sides) = self else { return None };
        let top = sides[0].as_constant()?;
        let bottom = sides[1].as_constant()?;
        (top.checked_rem(bottom)? != 0).then_some((top, bottom))
    }

    fn as_constant(&self) -> Option<i64> {
        match self {
            Self::Literal(value) => Some(*value),
            Self::Binary(operator, sides) => {
                let left = Wide::from(sides[0].as_constant()?);
                left.apply(*operator, sides[1].as_constant()?.into()).ok()?.narrow().ok()
            }
            Self::Name(_) | Self::Sqrt(_) | Self::Fold(..) => None,
        }
    }

    /// Adds `factor` times this number to `terms`.
    fn add_terms<'a>(&'a self, factor: i128, terms: &mut Terms<'a>) {
        if let Self::Binary(operator, sides) = self {
            let [left, right] = &**sides;
            let times = |constant: i64| factor.saturating_mul(constant.into());
            match (operator, left, right) {
                (Operator::Add | Operator::Subtract, ..) => {
                    left.add_terms(factor, terms);
                    return right
                        .add_terms(times(if *operator == Operator::Add { 1 } else { -1 }), terms);
                }
                (Operator::Multiply, &Self::Literal(constant), other)
                | (Operator::Multiply, other, &Self::Literal(constant)) => {
                    return other.add_terms(times(constant), terms);
                }
                _ => {}
            }
        }
        match terms.iter_mut().find(|(term, _)| *term == self) {
            Some((_, known)) => *known = known.saturating_add(factor),
            None => terms.push((self, factor)),
        }
    }

    /// Whether it depends on one of the first `names` names after `n`.
    fn reads_any_of(&self, names: usize) -> bool {
        match self {
            Self::Literal(_) => false,
            Self::Name(slot) => *slot > 0,
            Self::Binary(_, sides) => sides.iter().any(|side| side.reads_any_of(names)),
            Self::Sqrt(square) => square.reads_any_of(names),
            Self::Fold(_, list) => (1..=names).any(|slot| list.slots_read >> slot & 1 == 1),
        }
    }

    /// Whether it starts with a small constant less something, as `1-3` and `1-n-1` do.
    fn starts_like_a_range(&self) -> bool {
        /// `10-n` may well be meant, but hardly `2-n`.
        const LARGEST_START: i64 = 2;

        let Self::Binary(Operator::Subtract, sides) = self else { return false };
        match &**sides {
            [Self::Literal(left), Self::Literal(right)] => left < right,
            // `2-n%2` chooses by parity.
            [Self::Literal(..=LARGEST_START), end] => {
                !matches!(end, Self::Binary(Operator::Remainder, _))
            }
            [start, _] => start.starts_like_a_range(),
        }
    }
}
