//! Seeded rules. Their numbers stay near the pile, so that most are worked out without an error.

use fastrand::Rng;

use super::plain::{Choice, Clause, Condition, List, Number, Rule};

/// `names` counts those in scope, and `depth` is how much further the tree may nest.
fn number(rng: &mut Rng, names: usize, depth: u32) -> Number {
    let operand = |rng: &mut Rng| Box::new(number(rng, names, depth - 1));
    let small = |value: i64| Box::new(Number::Literal(value));
    match rng.u8(..if depth == 0 { 6 } else { 19 }) {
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
        15 | 16 => {
            Number::Binary(rng.choice(["&", "|", "xor"]).unwrap(), operand(rng), operand(rng))
        }
        17 => Number::Binary(
            rng.choice(["/", "%"]).unwrap(),
            Number::Name(0).into(),
            power(rng, names).into(),
        ),
        _ => Number::Fold(
            rng.choice(["min", "max"]).unwrap(),
            list(rng, names, depth - 1, false).into(),
        ),
    }
}

/// A power that outgrows 64 bits, or 128, as a name rises.
fn power(rng: &mut Rng, names: usize) -> Number {
    let literal = |value| Box::new(Number::Literal(value));
    let step = Number::Binary("%", Number::Name(rng.usize(..names)).into(), literal(9));
    let exponent = Number::Binary("*", step.into(), literal(rng.choice([1, 11, 25]).unwrap()));
    let power = Number::Binary("^", literal(rng.i64(2..4)), exponent.into());
    Number::Binary(rng.choice(["+", "*"]).unwrap(), power.into(), literal(rng.i64(1..3)))
}

/// Any arithmetic on numbers around 2^63 and 2^127, and far beyond.
pub fn wild_number(rng: &mut Rng, depth: u32) -> Number {
    let literal = |value| Box::new(Number::Literal(value));
    let mut operand = {
        let mut rng = rng.fork();
        move || wild_number(&mut rng, depth - 1)
    };
    let exponent = literal(rng.choice([0, 1, 2, 62, 63, 64, 126, 127, 128, 201]).unwrap());
    match rng.u8(..if depth == 0 { 3 } else { 12 }) {
        0 => Number::Literal(rng.choice([-3, -1, 0, 1, 2, 7, i64::MAX]).unwrap()),
        1 | 2 => Number::Binary("^", literal(rng.choice([2, 2, -2, 3]).unwrap()), exponent),
        3 => Number::Sqrt(operand().into()),
        4 => Number::Binary("^", operand().into(), literal(rng.i64(0..4))),
        5 => {
            let both = vec![Choice::Single(operand()), Choice::Single(operand())];
            Number::Fold(rng.choice(["min", "max", "sum"]).unwrap(), List(both, vec![]).into())
        }
        _ => {
            let operators = ["+", "-", "-", "*", "/", "/", "%", "gcd", "&", "|", "xor"];
            Number::Binary(rng.choice(operators).unwrap(), operand().into(), operand().into())
        }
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
            let link = |rng: &mut Rng| {
                let next = if rng.u8(..8) == 0 { power(rng, names) } else { number(rng, names, 1) };
                (rng.choice(["==", "!=", "<", "<=", ">", ">="]).unwrap(), next)
            };
            let mut links = vec![link(rng)];
            // Two numbers that are both beyond 128 bits cannot be compared.
            links.extend(
                (rng.u8(..3) == 0)
                    .then(|| (rng.choice(["<", "!=", ">="]).unwrap(), number(rng, names, 1))),
            );
            Condition::Compare(number(rng, names, 1), links)
        }
        3 => Condition::In(
            number(rng, names, 1),
            rng.choice(["in", "not in"]).unwrap(),
            choices(rng, names, 0),
        ),
        4 => Condition::Not(operand(rng)),
        _ => Condition::Both(rng.choice(["and", "or"]).unwrap(), operand(rng), operand(rng)),
    }
}

/// Two to four piles, or some of one size, that are mostly smaller than the pile.
fn piles(rng: &mut Rng, names: usize) -> Choice {
    let (n, last) = (|| Box::new(Number::Name(0)), || Number::Name(names - 1));
    let less = |a: Box<Number>, b: Number| Number::Binary("-", a, b.into());
    let rest = |taken: i64| less(less(n(), last()).into(), Number::Literal(taken));
    let small = |value| Number::Literal(value);
    Choice::Piles(match rng.u8(..7) {
        5 => vec![(None, rest(0)), (None, less(n(), small(rng.i64(1..4))))],
        6 => vec![(Some(small(3)), Number::Binary("/", n(), small(2).into()))],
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
        let mut list = list(rng, 1, 2, verb == "leave");
        if verb == "take" && rng.u8(..5) == 0 {
            let names =
                1 + list.1.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
            list.0.push(Choice::Single(power(rng, names)));
        }
        (verb, list)
    };
    Rule((0..count).map(one_move).collect())
}

/// A rule whose first list is long, and may well be cut short. So may one inside it.
pub fn rising_rule(rng: &mut Rng) -> Rule {
    let literal = |value| Box::new(Number::Literal(value));
    let name = |name| Box::new(Number::Name(name));
    let rising = |rng: &mut Rng, names: usize| {
        let member = name(rng.usize(1..names));
        let plain = match rng.u8(..4) {
            0 => Number::Binary("^", literal(rng.i64(2..4)), member),
            1 => Number::Binary("*", member, name(1)),
            2 => Number::Binary("*", member, literal(rng.i64(2..9))),
            _ => *member,
        };
        match rng.choice(["", "", "+", "-", "*", "/"]).unwrap() {
            "" => plain,
            operator => Number::Binary(operator, plain.into(), number(rng, names, 1).into()),
        }
    };
    let first = match rng.u8(..4) {
        0 => Choice::Set(rng.choice(["prime", "square"]).unwrap()),
        _ => Choice::Range(Number::Literal(rng.i64(0..3)), Number::Name(0)),
    };
    let mut clauses = vec![Clause::For(1, vec![first])];
    let mut names = 2;
    for _ in 0..rng.u8(..3) {
        if names == 2 && rng.u8(..3) == 0 {
            let bounded = Choice::Range(rising(rng, names), Number::Name(0));
            let inner = if rng.bool() { vec![bounded] } else { choices(rng, names, 0) };
            clauses.push(Clause::For(names, inner));
            names += 1;
            continue;
        }
        let comparison = rng.choice(["<", "<=", "==", "!=", ">="]).unwrap();
        let bound =
            Condition::Compare(rising(rng, names), vec![(comparison, number(rng, names, 1))]);
        clauses.push(Clause::If(match rng.choice(["and", "or", "not", ""]).unwrap() {
            "" => bound,
            "not" => Condition::Not(bound.into()),
            word => Condition::Both(word, bound.into(), condition(rng, names, 1).into()),
        }));
    }
    let rest = Number::Binary("-", name(0), rising(rng, names).into());
    let (verb, item) = match rng.u8(..4) {
        0 => ("leave", Choice::Single(rest)),
        1 => ("leave", Choice::Piles(vec![(None, Number::Name(1)), (None, rest)])),
        _ => ("take", Choice::Single(rising(rng, names))),
    };
    Rule(vec![(verb, List(vec![item], clauses))])
}
