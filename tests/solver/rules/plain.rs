//! A syntax tree of its own for rules, and an evaluator that walks it one member at a time.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use num_bigint::BigInt;
use num_integer::Integer;

pub enum Number {
    Literal(i64),
    /// `n` is 0, and the names of `for` follow.
    Name(usize),
    Binary(&'static str, Box<Number>, Box<Number>),
    Sqrt(Box<Number>),
    Fold(&'static str, Box<List>),
}

pub enum Choice {
    Single(Number),
    Range(Number, Number),
    Divisors(Number),
    Digits(Number),
    Set(&'static str),
    /// Counts and sizes.
    Piles(Vec<(Option<Number>, Number)>),
}

pub enum Condition {
    Compare(Number, Vec<(&'static str, Number)>),
    /// `in` or `not in`.
    In(Number, &'static str, Vec<Choice>),
    Both(&'static str, Box<Condition>, Box<Condition>),
    Not(Box<Condition>),
}

pub enum Clause {
    For(usize, Vec<Choice>),
    If(Condition),
}

pub struct List(pub Vec<Choice>, pub Vec<Clause>);

pub struct Rule(pub Vec<(&'static str, List)>);

fn joined(items: &[impl Display], gap: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(gap)
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Literal(value @ ..0) => write!(f, "({value})"),
            Self::Literal(value) => write!(f, "{value}"),
            Self::Name(0) => write!(f, "n"),
            Self::Name(name) => write!(f, "x{name}"),
            Self::Binary("gcd", a, b) => write!(f, "gcd({a}, {b})"),
            Self::Binary(operator, a, b) => write!(f, "({a} {operator} {b})"),
            Self::Sqrt(a) => write!(f, "sqrt({a})"),
            Self::Fold(fold, list) => write!(f, "{fold}({list})"),
        }
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = |(count, size): &(Option<Number>, Number)| match count {
            Some(count) => format!("{count} of {size}"),
            None => size.to_string(),
        };
        match self {
            Self::Single(a) => write!(f, "{a}"),
            Self::Range(a, b) => write!(f, "{a}..{b}"),
            Self::Divisors(a) => write!(f, "divisors({a})"),
            Self::Digits(a) => write!(f, "digits({a})"),
            Self::Set(name) => write!(f, "{name}"),
            Self::Piles(terms) => {
                f.write_str(&joined(&Vec::from_iter(terms.iter().map(term)), " and "))
            }
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compare(a, links) => {
                write!(f, "{a}")?;
                links.iter().try_for_each(|(comparison, b)| write!(f, " {comparison} {b}"))
            }
            Self::In(a, words, list) => write!(f, "{a} {words} {}", joined(list, ", ")),
            Self::Both(word, a, b) => write!(f, "({a} {word} {b})"),
            Self::Not(a) => write!(f, "not {a}"),
        }
    }
}

impl Display for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&joined(&self.0, ", "))?;
        self.1.iter().try_for_each(|clause| match clause {
            Clause::For(name, list) => write!(f, " for x{name} in {}", joined(list, ", ")),
            Clause::If(condition) => write!(f, " if {condition}"),
        })
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let moves = self.0.iter().map(|(verb, list)| format!("{verb} {list}"));
        f.write_str(&joined(&Vec::from_iter(moves), "; "))
    }
}

fn is_member(set: &str, number: i64) -> bool {
    match set {
        _ if number < 1 => false,
        "prime" => primal::is_prime(number as u64),
        "prime-1" => primal::is_prime(number as u64 + 1),
        "square" => number.isqrt().pow(2) == number,
        _ => number.count_ones() == 1,
    }
}

// In all of these, `names` has the value of each name, and `None` is an error of the rule.

impl Number {
    pub fn exact(&self, names: &[i64]) -> Option<BigInt> {
        let zero = BigInt::ZERO;
        match self {
            Self::Literal(value) => Some((*value).into()),
            Self::Name(name) => Some(names[*name].into()),
            Self::Sqrt(a) => a.exact(names).filter(|a| *a >= zero).map(|a| a.sqrt()),
            Self::Binary(operator, a, b) => {
                let (a, b) = (a.exact(names)?, b.exact(names)?);
                Some(match *operator {
                    "/" | "%" if b == zero => return None,
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a.div_floor(&b),
                    "%" => a.mod_floor(&b),
                    "^" => a.pow(b.try_into().ok()?),
                    "&" => a & b,
                    "|" => a | b,
                    "xor" => a ^ b,
                    _ => a.gcd(&b),
                })
            }
            Self::Fold(fold, list) => {
                let mut all = Vec::new();
                for_each(&list.1, names, &mut |names| {
                    for choice in &list.0 {
                        match choice {
                            Choice::Single(a) => all.push(a.exact(names)?),
                            _ => all.extend(choice.members(names)?.into_iter().map(BigInt::from)),
                        }
                    }
                    Some(())
                })?;
                match *fold {
                    "min" => all.into_iter().min(),
                    "max" => all.into_iter().max(),
                    _ => Some(all.into_iter().sum()),
                }
            }
        }
    }

    /// The exact value as a member of a list, where all that are far beyond any pile act alike.
    fn value(&self, names: &[i64]) -> Option<i64> {
        let far = BigInt::from(1_i64 << 40);
        self.exact(names)?.clamp(-far.clone(), far).try_into().ok()
    }
}

impl Choice {
    fn members(&self, names: &[i64]) -> Option<Vec<i64>> {
        Some(match self {
            Self::Single(a) => vec![a.value(names)?],
            Self::Range(a, b) => (a.value(names)?..=b.value(names)?).collect(),
            Self::Divisors(a) => {
                a.value(names).map(|a| (1..=a.abs()).filter(|d| a % d == 0).collect())?
            }
            Self::Digits(a) => {
                a.value(names)?.abs().to_string().bytes().map(|d| i64::from(d - b'0')).collect()
            }
            Self::Set(set) => (1..=names[0]).filter(|&number| is_member(set, number)).collect(),
            Self::Piles(_) => unreachable!(),
        })
    }
}

impl Condition {
    fn holds(&self, names: &[i64]) -> Option<bool> {
        Some(match self {
            Self::Not(a) => !a.holds(names)?,
            Self::Both("and", a, b) => a.holds(names)? && b.holds(names)?,
            Self::Both(_, a, b) => a.holds(names)? || b.holds(names)?,
            Self::Compare(first, links) => {
                let mut a = first.exact(names)?;
                for (comparison, next) in links {
                    let b = next.exact(names)?;
                    let all = [
                        ("==", a == b),
                        ("!=", a != b),
                        ("<", a < b),
                        ("<=", a <= b),
                        (">", a > b),
                        (">=", a >= b),
                    ];
                    if !all.contains(&(*comparison, true)) {
                        return Some(false);
                    }
                    a = b;
                }
                true
            }
            Self::In(a, words, list) => {
                let a = a.value(names)?;
                for choice in list {
                    let is_found = match choice {
                        Choice::Set(set) => is_member(set, a),
                        _ => choice.members(names)?.contains(&a),
                    };
                    if is_found {
                        return Some(*words == "in");
                    }
                }
                *words == "not in"
            }
        })
    }
}

fn for_each(
    clauses: &[Clause],
    names: &[i64],
    visit: &mut dyn FnMut(&[i64]) -> Option<()>,
) -> Option<()> {
    match clauses {
        [] => visit(names),
        [Clause::If(condition), ..] if !condition.holds(names)? => Some(()),
        [Clause::If(_), rest @ ..] => for_each(rest, names, visit),
        [Clause::For(_, list), rest @ ..] => list.iter().try_for_each(|choice| {
            let mut members = choice.members(names)?.into_iter();
            members.try_for_each(|member| for_each(rest, &[names, &[member]].concat(), visit))
        }),
    }
}

impl Rule {
    /// The piles that each move leaves, in rising order and without the empty ones.
    pub fn options(&self, pile: u64) -> Option<BTreeSet<Vec<u64>>> {
        let (n, mut options) = (pile as i64, BTreeSet::new());
        let mut leave = |terms: &[(i64, i64)]| {
            if terms.iter().any(|&(count, size)| count < 0 || size < 0) {
                return Some(());
            }
            let terms = terms.iter().filter(|&&(_, size)| size > 0);
            let mut left: Vec<u64> =
                terms.flat_map(|&(count, size)| vec![size as u64; count as usize]).collect();
            left.sort_unstable();
            if left == [pile] {
                return Some(());
            }
            let are_smaller = left.iter().all(|&part| part < pile);
            options.insert(left);
            are_smaller.then_some(())
        };
        for (verb, List(choices, clauses)) in self.0.iter().filter(|_| n > 0) {
            for_each(clauses, &[n], &mut |names| {
                choices.iter().try_for_each(|choice| match choice {
                    Choice::Piles(terms) => {
                        let term = |(count, size): &(Option<Number>, Number)| {
                            Some((
                                count.as_ref().map_or(Some(1), |count| count.value(names))?,
                                size.value(names)?,
                            ))
                        };
                        leave(&terms.iter().map(term).collect::<Option<Vec<_>>>()?)
                    }
                    _ => choice.members(names)?.into_iter().try_for_each(|member| match *verb {
                        "take" if member < 1 => Some(()),
                        "take" => leave(&[(1, n - member)]),
                        _ => leave(&[(1, member)]),
                    }),
                })
            })?;
        }
        Some(options)
    }
}
