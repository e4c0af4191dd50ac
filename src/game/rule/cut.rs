//! Cutting a rising `for` list short, where no later member can give a move.
//!
//! The rest of the rule is worked out once for all the members from some point on, in [`Span`]s. In
//! `take k*k for k in 1..n` with n = 50, the members from 8 on give takes of 64 or more, which are all
//! too large. Such members are *barren*. A member that might raise an error never is, so a cut changes
//! no result. It can only spare the rule an overflow.

use super::span::Span;
use super::syntax::{
    Choice, Clause, Comparison, Comprehension, Condition, Fold, Item, Link, Number, SLOTS, Slot,
    Verb,
};
use super::wide::Wide;

/// A shorter list is quicker to go through than to cut.
const SHORTEST_CUT: i64 = 16;

/// A number of 64 bits has no more digits.
const MOST_DIGITS: i64 = 19;

/// The part of a list that follows one of its `for` clauses.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    pub(super) clauses: &'a [Clause],
    /// What makes moves of the members that pass. Within `min`, `max` or `sum` there is none.
    pub(super) moves: Option<(Verb, &'a [Item])>,
}

/// What is known of the names. In all that follows, `None` means that an error is possible.
pub(super) struct Bounds<'a> {
    pub(super) pile: i64,
    /// The slot of the list that is being cut. The names before it have their values.
    pub(super) slot: Slot,
    pub(super) names: &'a [Wide],
    /// By slot, for that name and the later ones.
    pub(super) spans: &'a mut [Span],
    /// How many times the rest of the rule has been worked out.
    pub(super) looks: u64,
}

/// Whether a condition holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Never,
    Sometimes,
    Always,
}

impl Holds {
    fn of(is_never: bool, is_always: bool) -> Self {
        match (is_never, is_always) {
            (true, _) => Self::Never,
            (_, true) => Self::Always,
            _ => Self::Sometimes,
        }
    }

    fn negated(self) -> Self {
        Self::of(self == Self::Always, self == Self::Never)
    }
}

impl Bounds<'_> {
    /// A member from which all are barren, in a list from `first` to `last`. It is near the least such.
    pub(super) fn first_barren(&mut self, first: i64, last: i64, rest: Rest) -> Option<i64> {
        if last.saturating_sub(first) < SHORTEST_CUT || !self.is_barren_from(last, rest) {
            return None;
        }
        // A cut is usually near the start, so stride out from there, and then halve the gap.
        let mut fertile = first;
        let mut barren = last;
        let mut stride = 4_i64;
        // To go through a quarter too many costs less than to find the very least.
        while barren.abs_diff(fertile) > 1 + fertile.abs_diff(first) / 4 {
            let member = fertile.saturating_add(stride).min(fertile.midpoint(barren));
            if self.is_barren_from(member, rest) {
                barren = member
            } else {
                fertile = member
            }
            stride = stride.saturating_mul(4);
        }
        Some(barren)
    }

    /// Whether the `for` clause at `index` of a list is cut short before `last`, for every pile.
    pub(super) fn never_reaches(last: i64, index: usize, list: Rest) -> bool {
        // Spans saturate just above this pile. Halving `last` makes up for the piles beyond it.
        const PILE: i64 = i64::MAX - 2;

        let Clause::For(slot, _) = list.clauses[index] else { return false };
        let spans = &mut [Span::ANY; SLOTS];
        spans[0] = Span::new(1, PILE);
        let mut bounds = Bounds { pile: PILE, slot: 0, names: &[], spans, looks: 0 };
        // This gives the names of the earlier clauses their spans.
        bounds.gives_nothing(Rest { clauses: &list.clauses[..index], moves: None });
        bounds.spans[slot] = Span::at_least(last / 2);
        bounds.gives_nothing(Rest { clauses: &list.clauses[index + 1..], ..list }) == Some(true)
    }

    fn is_barren_from(&mut self, member: i64, rest: Rest) -> bool {
        self.looks += 1;
        self.spans[self.slot] = Span::at_least(member);
        self.gives_nothing(rest) == Some(true)
    }

    fn gives_nothing(&mut self, rest: Rest) -> Option<bool> {
        for clause in rest.clauses {
            match clause {
                Clause::If(condition) if self.holds(condition)? == Holds::Never => {
                    return Some(true);
                }
                Clause::If(_) => {}
                Clause::For(slot, list) => {
                    let members = self.of_list(list)?;
                    if members.low > members.high {
                        return Some(true);
                    }
                    self.spans[*slot] = members;
                }
            }
        }
        let Some((verb, items)) = rest.moves else { return Some(false) };
        Some(items.iter().all(|item| self.is_no_move(verb, item) == Some(true)))
    }

    fn is_no_move(&self, verb: Verb, item: &Item) -> Option<bool> {
        match item {
            Item::Numbers(choice) => {
                let Span { low, high } = self.of_choice(choice)?;
                let is_out_of_range = match verb {
                    Verb::Take => high < 1 || low > self.pile,
                    Verb::Leave => high < 0,
                };
                Some(is_out_of_range || low > high)
            }
            Item::Piles(terms) => {
                let mut is_negative = false;
                for number in terms.iter().flat_map(|term| [&term.size, &term.count]) {
                    is_negative |= self.of(number)?.high < 0;
                }
                Some(is_negative)
            }
        }
    }

    pub(super) fn of(&self, number: &Number) -> Option<Span> {
        match number {
            &Number::Literal(value) => Some(Span::new(value, value)),
            &Number::Name(slot) if slot >= self.slot => Some(self.spans[slot]),
            &Number::Name(slot) => {
                self.names[slot].narrow().ok().map(|value| Span::new(value, value))
            }
            Number::Binary(operator, operands) => {
                self.of(&operands[0])?.apply(*operator, self.of(&operands[1])?)
            }
            Number::Sqrt(square) => self.of(square)?.square_root(),
            Number::Fold(fold, list) => self.of_fold(*fold, list),
        }
    }

    /// Only for lists of numbers and digits, since any other might be empty.
    fn of_fold(&self, fold: Fold, list: &Comprehension) -> Option<Span> {
        if !list.clauses.is_empty() {
            return None;
        }
        let mut total: Option<Span> = None;
        for item in &list.items {
            let next = match item {
                Item::Numbers(Choice::Single(number)) => self.of(number)?,
                Item::Numbers(digits @ Choice::Digits(_)) => {
                    let count = if fold == Fold::Sum { MOST_DIGITS } else { 1 };
                    Span::new(0, count * self.of_choice(digits)?.high)
                }
                _ => return None,
            };
            total = Some(total.map_or(next, |total| match fold {
                Fold::Min => Span::new(total.low.min(next.low), total.high.min(next.high)),
                Fold::Max => Span::new(total.low.max(next.low), total.high.max(next.high)),
                Fold::Sum => total.plus(next),
            }));
        }
        total
    }

    /// The span of the members. If there are surely none, its `low` may be above its `high`.
    fn of_choice(&self, choice: &Choice) -> Option<Span> {
        Some(match choice {
            Choice::Single(number) => self.of(number)?,
            Choice::Range(first, last) => Span::new(self.of(first)?.low, self.of(last)?.high),
            Choice::Divisors(number) => {
                let number = self.of(number)?;
                Span::new(1, number.join(number.negated()).high)
            }
            Choice::Digits(number) => self.of(number).map(|_| Span::new(0, 9))?,
            // After `in`, a set has its members above the pile too.
            Choice::Set(_) => Span::at_least(1),
        })
    }

    pub(super) fn of_list(&self, list: &[Choice]) -> Option<Span> {
        let (first, others) = list.split_first()?;
        others.iter().try_fold(self.of_choice(first)?, |span, choice| {
            Some(span.join(self.of_choice(choice)?))
        })
    }

    pub(super) fn never_holds(&self, condition: &Condition) -> bool {
        self.holds(condition) == Some(Holds::Never)
    }

    /// As in the rule itself, a part that is surely skipped raises no error.
    fn holds(&self, condition: &Condition) -> Option<Holds> {
        Some(match condition {
            Condition::Not(denied) => self.holds(denied)?.negated(),
            Condition::And(both) => match self.holds(&both[0])? {
                Holds::Never => Holds::Never,
                first => first.min(self.holds(&both[1])?),
            },
            Condition::Or(either) => match self.holds(&either[0])? {
                Holds::Always => Holds::Always,
                first => first.max(self.holds(&either[1])?),
            },
            Condition::Chain(first, links) => self.chain_holds(self.of(first)?, links)?,
        })
    }

    fn chain_holds(&self, left: Span, links: &[Link]) -> Option<Holds> {
        let is_in = |list: &[Choice]| {
            self.of_list(list)
                .map(|members| Holds::of(left.is_below(members) || members.is_below(left), false))
        };
        match links {
            [] => Some(Holds::Always),
            [Link::In(list), ..] => is_in(list),
            [Link::NotIn(list), ..] => is_in(list).map(Holds::negated),
            [Link::Compare(comparison, right), later @ ..] => {
                let right = self.of(right)?;
                match compare(left, *comparison, right) {
                    Holds::Never => Some(Holds::Never),
                    first => Some(first.min(self.chain_holds(right, later)?)),
                }
            }
        }
    }
}

fn compare(left: Span, comparison: Comparison, right: Span) -> Holds {
    let below = |a: Span, b: Span| Holds::of(b.is_at_most(a), a.is_below(b));
    let unequal = || below(left, right).max(below(right, left));
    match comparison {
        Comparison::Below => below(left, right),
        Comparison::Above => below(right, left),
        Comparison::AtLeast => below(left, right).negated(),
        Comparison::AtMost => below(right, left).negated(),
        Comparison::Unequal => unequal(),
        Comparison::Equal => unequal().negated(),
    }
}
