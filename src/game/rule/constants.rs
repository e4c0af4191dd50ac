//! The largest constant in a rule. Its game may change its ways near that pile.

use super::span::Span;
use super::syntax::{Choice, Clause, Comprehension, Condition, Item, Link, Number, Rule};
use crate::game::takes::set::Takes;

impl Rule {
    /// A part with no name in it counts as one constant, as `2*10^6` does.
    pub(crate) fn largest_constant(&self) -> u64 {
        let mut largest = Largest(self.sets.iter().map(Takes::largest_constant).max().unwrap_or(0));
        self.moves.iter().for_each(|(_, list)| largest.see_list(list));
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
            Number::Fold(_, list) => {
                self.see_list(list);
                return None;
            }
        };
        self.0 = self.0.max(span.low.max(0).unsigned_abs());
        Some(span)
    }

    fn see_all(&mut self, numbers: &[&Number]) {
        for number in numbers {
            self.see(number);
        }
    }

    fn see_list(&mut self, list: &Comprehension) {
        for item in &list.items {
            match item {
                Item::Numbers(choice) => self.see_choice(choice),
                Item::Piles(terms) => {
                    terms.iter().for_each(|it| self.see_all(&[&it.count, &it.size]))
                }
            }
        }
        for clause in &list.clauses {
            match clause {
                Clause::For(_, choices) => choices.iter().for_each(|it| self.see_choice(it)),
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
