//! The largest constant in a rule. Its game may change its ways near that pile.

use super::cut::{Bounds, Rest};
use super::span::Span;
use super::syntax::{
    Choice, Clause, Comprehension, Condition, Fold, Item, Link, Number, Operator, Rule, Verb,
};
use crate::game::takes::set::Takes;

impl Rule {
    /// A part with no name in it counts as one constant, as `2*10^6` does. The end of a `for` list does
    /// not count if the list is cut short anyway.
    pub(crate) fn largest_constant(&self) -> u64 {
        let mut largest = Largest(self.sets.iter().map(Takes::largest_constant).max().unwrap_or(0));
        self.moves.iter().for_each(|(verb, list)| largest.see_list(list, Some(*verb)));
        largest.0
    }
}

struct Largest(u64);

impl Largest {
    /// Gives the bounds of `number`, if it is a constant.
    fn see(&mut self, number: &Number) -> Option<Span> {
        let span = match number {
            &Number::Literal(value) => Span::new(value, value),
            Number::Name(_) => return None,
            Number::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.see(operand));
                left?.apply(*operator, right?)?
            }
            Number::Sqrt(square) => self.see(square)?.square_root()?,
            Number::Fold(fold, list) => self.see_fold(*fold, list)?,
        };
        let least_size = span.low.max(0).unsigned_abs().max(span.high.min(0).unsigned_abs());
        self.0 = self.0.max(least_size);
        Some(span)
    }

    /// Gives its bounds, if it is a plain list of constants.
    fn see_fold(&mut self, fold: Fold, list: &Comprehension) -> Option<Span> {
        let plain = list.items.iter().map(|item| match item {
            Item::Numbers(Choice::Single(number)) if list.clauses.is_empty() => Some(number),
            _ => None,
        });
        let Some(numbers) = plain.collect::<Option<Vec<_>>>() else {
            self.see_list(list, None);
            return None;
        };
        let spans: Vec<_> = numbers.into_iter().map(|number| self.see(number)).collect();
        spans.into_iter().reduce(|total, next| {
            let (total, next) = (total?, next?);
            match fold {
                Fold::Min => Some(if total.low < next.low { total } else { next }),
                Fold::Max => Some(if total.low < next.low { next } else { total }),
                Fold::Sum => total.apply(Operator::Add, next),
            }
        })?
    }

    fn see_all(&mut self, numbers: &[&Number]) {
        for number in numbers {
            self.see(number);
        }
    }

    /// A list within `min`, `max` or `sum` has no `verb`.
    fn see_list(&mut self, list: &Comprehension, verb: Option<Verb>) {
        for item in &list.items {
            match item {
                Item::Numbers(choice) => self.see_choice(choice),
                Item::Piles(terms) => {
                    terms.iter().for_each(|it| self.see_all(&[&it.count, &it.size]))
                }
            }
        }
        let whole =
            Rest { clauses: &list.clauses, moves: verb.map(|verb| (verb, &list.items[..])) };
        for (index, clause) in list.clauses.iter().enumerate() {
            let is_idle = |last: &Number| {
                Self(0).see(last).is_some_and(|end| Bounds::never_reaches(end.low, index, whole))
            };
            match clause {
                Clause::For(_, choices) => choices.iter().for_each(|choice| match choice {
                    Choice::Range(first, last) if is_idle(last) => self.see_all(&[first]),
                    _ => self.see_choice(choice),
                }),
                Clause::If(condition) => self.see_condition(condition),
            }
        }
    }

    fn see_choice(&mut self, choice: &Choice) {
        match choice {
            Choice::Single(of) | Choice::Divisors(of) | Choice::Digits(of) => self.see_all(&[of]),
            Choice::Range(first, last) => self.see_all(&[first, last]),
            Choice::Set(_) => {}
        }
    }

    fn see_condition(&mut self, condition: &Condition) {
        match condition {
            Condition::And(both) | Condition::Or(both) => {
                both.iter().for_each(|it| self.see_condition(it))
            }
            Condition::Not(denied) => self.see_condition(denied),
            Condition::Chain(first, links) => {
                self.see(first);
                for link in links {
                    match link {
                        Link::Compare(_, number) => self.see_all(&[number]),
                        Link::In(list) | Link::NotIn(list) => {
                            list.iter().for_each(|it| self.see_choice(it))
                        }
                    }
                }
            }
        }
    }
}
