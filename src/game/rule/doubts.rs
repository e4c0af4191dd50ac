//! The parts of a rule that are sound, but more likely meant as something else.

use super::syntax::{Choice, Clause, Item, Number, Operator, Rule, Verb};

impl Rule {
    /// Why the rule may not be the game that was meant.
    pub(in crate::game) fn doubt(&self) -> Option<String> {
        let slip = "a part of the rule gives next to no moves, and looks like a slip; a range rises, and is written like 1..3";
        if self.has_slip() { Some(slip.into()) } else { self.doubtful_distance.clone() }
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
