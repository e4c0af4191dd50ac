//! A rule's syntax tree.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::game::takes::set::Takes;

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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Take,
    Leave,
}

/// A list with its `for` and `if` clauses.
#[derive(PartialEq)]
pub(super) struct Comprehension {
    pub(super) items: Vec<Item>,
    pub(super) clauses: Vec<Clause>,
    /// A bit for each slot that it reads.
    pub(super) slots_read: u128,
}

#[derive(PartialEq)]
pub(super) enum Item {
    Numbers(Choice),
    /// Several piles. They stand only in the list after `leave`.
    Piles(Vec<Term>),
}

/// `K of A`, or a plain `A` with a count of 1.
#[derive(PartialEq)]
pub(super) struct Term {
    pub(super) count: Number,
    pub(super) size: Number,
}

#[derive(PartialEq)]
pub(super) enum Clause {
    For(Slot, Vec<Choice>),
    If(Condition),
}

/// What stands between two commas of a list.
#[derive(PartialEq)]
pub(super) enum Choice {
    Single(Number),
    Range(Number, Number),
    Divisors(Number),
    Digits(Number),
    /// An index into [`Rule::sets`].
    Set(usize),
}

#[derive(PartialEq)]
pub(super) enum Number {
    Literal(i64),
    Name(Slot),
    Binary(Operator, Box<[Number; 2]>),
    Sqrt(Box<Number>),
    Fold(Fold, Box<Comprehension>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Gcd,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    Min,
    Max,
    Sum,
}

#[derive(PartialEq)]
pub(super) enum Condition {
    /// A number and what follows it, as in `1 < d < n`. Each link is about the number before it.
    Chain(Number, Vec<Link>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
    Not(Box<Condition>),
}

#[derive(PartialEq)]
pub(super) enum Link {
    Compare(Comparison, Number),
    /// This and the next end their chain.
    In(Vec<Choice>),
    NotIn(Vec<Choice>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Comparison {
    pub(super) fn spelled(text: &str) -> Option<Self> {
        Some(match text {
            "<" => Self::Below,
            "<=" => Self::AtMost,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            ">=" => Self::AtLeast,
            ">" => Self::Above,
            _ => return None,
        })
    }

    /// Whether it holds of two numbers that are in this `order`.
    #[inline(always)]
    pub(super) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Above => order.is_gt(),
        }
    }
}

impl Rule {
    /// False if no move can leave several piles. True says only that one might.
    pub(crate) fn may_split(&self) -> bool {
        self.moves
            .iter()
            .flat_map(|(_, list)| &list.items)
            .any(|item| matches!(item, Item::Piles(_)))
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
