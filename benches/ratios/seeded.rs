//! Seeded games of every kind.

use fastrand::Rng;
use primenim::Game;

/// The shapes below this are sets of takes, and the next is an octal code.
pub const SHAPES_OF_SETS: usize = 9;

pub fn game(rng: &mut Rng, shape: usize) -> String {
    loop {
        let drawn = draw_game(rng, shape);
        // Exceptions may leave a game without takes.
        if drawn.parse::<Game>().is_ok() {
            return drawn;
        }
    }
}

fn draw_game(rng: &mut Rng, shape: usize) -> String {
    let names: Vec<&str> =
        Game::names().filter(|name| !["nim", "classic"].contains(name)).take(14).collect();
    let name = names[rng.usize(..names.len())];
    let other = names[rng.usize(..names.len())];
    let mut size = |most_digits: u32| {
        let digits = rng.u32(1..=most_digits);
        rng.u64(1..10_u64.pow(digits))
    };
    let a = size(5);
    let b = size(5);
    let c = size(5);
    let small = size(2);
    match shape % (SHAPES_OF_SETS + 1) {
        0 => format!("{name},{small}"),
        1 => format!("{name},{other}"),
        2 => format!("{name}{:+}", small as i64 % 12 - 6),
        3 => format!("{name},{a}..{}", a + b),
        4 => format!("{name},no-{other},{small}"),
        5 => format!("{small}..,no-{name}"),
        6 => format!("{a},{b},{c},{}..{}", a + c, a + b + c),
        7 => (0..size(3)).map(|_| format!("{},", size(6))).collect::<String>() + "1",
        8 => format!("{name},no-1..{a}"),
        _ => format!("0.{}{}{}", a % 8, b % 8, 1 + c % 7),
    }
}

/// A code of two to four digits, whose last allows a split.
pub fn octal_code(rng: &mut Rng) -> String {
    let first: String = (0..rng.usize(1..4)).map(|_| rng.digit(8)).collect();
    format!("0.{first}{}", rng.u8(4..8))
}

/// One or two moves of the kinds that contests have.
pub fn rule(rng: &mut Rng) -> String {
    let moves = [
        "take 1..n/K",
        "take K, digits(n)",
        "take d for d in divisors(n) if d < n",
        "take t for t in 1..n if gcd(t, n) == 1",
        "take K^k for k in 0..n",
        "take k*k+K for k in 1..n",
        "take p for p in prime if p <= sqrt(n)",
        "leave n/k for k in 2..K+1",
        "leave n-1, n/K",
        "leave k of n/k for k in divisors(n)",
        "leave a and n-K-a for a in 0..n/2",
        "leave K of n/2 if n % 2 == 0; take 1",
    ];
    let count = rng.usize(1..3);
    let draw = |_| moves[rng.usize(..moves.len())].replace('K', &rng.u8(2..6).to_string());
    (0..count).map(draw).collect::<Vec<_>>().join("; ")
}
