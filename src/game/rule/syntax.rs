//! A rule's syntax tree.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::game::takes::Takes;

/// Where a name's value is kept: `n` first, and then the names of the `for` clauses in scope.
pub(super) type Slot = usize;

/// One for each bit of [`Comprehension::slots_read`]. No valid rule is long enough to fill them.
pub(super) const SLOTS: usize = u128::BITS as usize;

/// Two rules are the same if their spellings are.
pub(crate) struct Rule {
    pub(super) spelling: String,
    pub(super) moves: Vec<(Verb, Comprehension)>,
    /// The named sets that the rule uses.
    pub(in crate::game) sets: Vec<Takes>,
}

#[derive(Clone, Copy)]
pub(super) enum Verb {
    Take,
    Leave,
}

/// A list with its `for` and `if` clauses.
pub(super) struct Comprehension {
    pub(super) items: Vec<Item>,
    pub(super) clauses: Vec<Clause>,
    /// A bit for each slot that it reads.
    pub(super) slots_read: u128,
}

pub(super) enum Item {
    Numbers(Choice),
    /// Several piles. They stand only in the list after `leave`.
    Piles(Vec<Term>),
}

/// `K of A`, or a plain `A` with a count of 1.
pub(super) struct Term {
    pub(super) count: Number,
    pub(super) size: Number,
}

pub(super) enum Clause {
    For(Slot, Vec<Choice>),
    If(Condition),
}

/// What stands between two commas of a list.
pub(super) enum Choice {
    Single(Number),
    Range(Number, Number),
    Divisors(Number),
    Digits(Number),
    /// An index into [`Rule::sets`].
    Set(usize),
}

pub(super) enum Number {
    Literal(i64),
    Name(Slot),
    Binary(Operator, Box<[Number; 2]>),
    Sqrt(Box<Number>),
    Fold(Fold, Box<Comprehension>),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Gcd,
}

#[derive(Clone, Copy)]
pub(super) enum Fold {
    Min,
    Max,
    Sum,
}

pub(super) enum Condition {
    /// The flags are its results when the first number is below, equal to and above the second.
    Compare([bool; 3], Number, Number),
    In(Number, Vec<Choice>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
    Not(Box<Condition>),
}

impl Rule {
    /// False if no move can leave several piles. True says only that one might.
    pub(crate) fn may_split(&self) -> bool {
        self.moves
            .iter()
            .flat_map(|(_, list)| &list.items)
            .any(|item| matches!(item, Item::Piles(_)))
    }

    /// Whether a part can never be a move, and looks like a slip: `1-3`, `1-n`, `3..1` or `take 0`.
    pub(in crate::game) fn has_idle_part(&self) -> bool {
        use Number::{Binary, Literal, Name};
        let is_idle = |verb: Verb, item: &Item| match item {
            Item::Numbers(Choice::Range(Literal(first), Literal(last))) => first > last,
            Item::Numbers(Choice::Single(Literal(0))) => matches!(verb, Verb::Take),
            Item::Numbers(Choice::Single(Binary(Operator::Subtract, sides))) => match &**sides {
                [Literal(left), Literal(right)] => left < right,
                [Literal(..=1), Name(0)] => true,
                _ => false,
            },
            _ => false,
        };
        self.moves.iter().any(|(verb, list)| list.items.iter().any(|item| is_idle(*verb, item)))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling.hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
