//! Seeded rules. Their numbers stay near the pile, so that most are worked out without an error.

use fastrand::Rng;

use super::plain::{Choice, Clause, Condition, List, Number, Rule};

/// `names` counts those in scope, and `depth` is how much further the tree may nest.
fn number(rng: &mut Rng, names: usize, depth: u32) -> Number {
    let operand = |rng: &mut Rng| Box::new(number(rng, names, depth - 1));
    let small = |value: i64| Box::new(Number::Literal(value));
    match rng.u8(..if depth == 0 { 6 } else { 16 }) {
        0 => Number::Literal(rng.i64(-1..6)),
        1 => Number::Literal(1),
        2 | 3 => Number::Name(names - 1),
        4 | 5 => Number::Name(rng.usize(..names)),
        6..9 => {
            Number::Binary(rng.choice(["+", "-", "-", "gcd"]).unwrap(), operand(rng), operand(rng))
        }
        9 => Number::Binary(rng.choice(["/", "%"]).unwrap(), operand(rng), operand(rng)),
        10..13 => Number::Binary(
            rng.choice(["/", "/", "%", "*"]).unwrap(),
            operand(rng),
            small(rng.choice([2, 3, -2]).unwrap()),
        ),
        13 => Number::Binary(
            "^",
            small(rng.i64(-2..3)),
            Number::Binary("%", operand(rng), small(4)).into(),
        ),
        14 => Number::Sqrt(operand(rng)),
        _ => Number::Fold(
            rng.choice(["min", "max"]).unwrap(),
            list(rng, names, depth - 1, false).into(),
        ),
    }
}

fn choice(rng: &mut Rng, names: usize, depth: u32) -> Choice {
    let mut number = {
        let mut rng = rng.fork();
        move || number(&mut rng, names, depth)
    };
    match rng.u8(..11) {
        0..3 => Choice::Single(number()),
        3..5 => Choice::Range(Number::Literal(1), number()),
        5 | 6 => Choice::Range(number(), number()),
        7 => Choice::Divisors(number()),
        8 => Choice::Digits(number()),
        9 => Choice::Single(Number::Fold(
            "sum",
            List(vec![Choice::Digits(number()), Choice::Single(number())], vec![]).into(),
        )),
        _ => Choice::Set(rng.choice(["prime", "prime-1", "square", "powers-of-2"]).unwrap()),
    }
}

fn choices(rng: &mut Rng, names: usize, depth: u32) -> Vec<Choice> {
    (0..rng.choice([1, 1, 2]).unwrap()).map(|_| choice(rng, names, depth)).collect()
}

fn condition(rng: &mut Rng, names: usize, depth: u32) -> Condition {
    let operand = |rng: &mut Rng| Box::new(condition(rng, names, depth - 1));
    match rng.u8(..if depth == 0 { 4 } else { 8 }) {
        0..3 => {
            let comparison = rng.choice(["==", "!=", "<", "<=", ">", ">="]).unwrap();
            Condition::Compare(comparison, number(rng, names, 1), number(rng, names, 1))
        }
        3 => Condition::In(number(rng, names, 1), choices(rng, names, 0)),
        4 => Condition::Not(operand(rng)),
        _ => Condition::Both(rng.choice(["and", "or"]).unwrap(), operand(rng), operand(rng)),
    }
}

/// Two to four piles, or some of one size, that mostly add up to no more than the pile.
fn piles(rng: &mut Rng, names: usize) -> Choice {
    let (n, last) = (|| Box::new(Number::Name(0)), || Number::Name(names - 1));
    let less = |a: Box<Number>, b: Number| Number::Binary("-", a, b.into());
    let rest = |taken: i64| less(less(n(), last()).into(), Number::Literal(taken));
    let small = |value| Number::Literal(value);
    Choice::Piles(match rng.u8(..5) {
        0 | 1 => vec![(None, last()), (None, rest(rng.i64(0..3)))],
        2 => vec![(Some(last()), Number::Binary("/", n(), last().into()))],
        3 => vec![
            (None, small(1)),
            (Some(small(2)), small(rng.i64(0..3))),
            (None, rest(5)),
            (None, last()),
        ],
        _ => vec![(Some(number(rng, names, 0)), number(rng, names, 1))],
    })
}

fn list(rng: &mut Rng, mut names: usize, depth: u32, may_split: bool) -> List {
    let mut clauses = Vec::new();
    for _ in 0..rng.u32(..=depth + 1) {
        if rng.bool() && names < 3 {
            clauses.push(Clause::For(names, choices(rng, names, depth.min(1))));
            names += 1;
        } else if depth > 0 {
            clauses.push(Clause::If(condition(rng, names, depth)));
        }
    }
    let mut items = choices(rng, names, depth);
    if may_split && rng.u8(..4) > 0 {
        items = vec![piles(rng, names)];
    }
    List(items, clauses)
}

pub fn rule(rng: &mut Rng) -> Rule {
    let count = rng.usize(1..3);
    let one_move = |_| {
        let verb = rng.choice(["take", "take", "leave"]).unwrap();
        (verb, list(rng, 1, 2, verb == "leave"))
    };
    Rule((0..count).map(one_move).collect())
}
