//! Contest files read by a pattern.

use fastrand::Rng;
use primenim::Game;
use primenim::input::Pattern;

use super::*;

#[track_caller]
fn check_pattern(pattern: &str, cases: &[(&str, &[&str])]) {
    check_with(Layout::Auto, &|reader| reader.with_pattern(pattern.parse().unwrap(), None), cases);
}

#[test]
fn common_layouts() {
    check_pattern(
        "pile k take*k",
        &[
            ("5 2 1 4\n6 1\n3\n", &["[5] <1,4>", "[6] <3>"]),
            ("5 3 1 4", &["!1:*3*ends after 2"]),
            ("5 1 1 4\n6 1 1", &["!1:*announces 1 number, but the line has 2"]),
            ("5 0\n5 1 0\n5 1 x\n5 1 2", &["!1:*no takes", "!2:*take of 0", "!3:*'x'", "[5] <2>"]),
        ],
    );
    check_pattern(
        "k take*k m (n pile*n)*m",
        &[
            ("2 2 5\n2\n2 5 12\n1 4\n1 3\n1 0", &["[5, 12] <2,5>", "[4] <2,5>", "[] <3>"]),
            ("2 2 x\n1\n1 4", &["!1:*'x'"]),
        ],
    );
    check_pattern(
        "t (pile)*t",
        &[
            ("2\n4\nx\n0\n1 9", &["[4]", "!3:*'x'", "[9]"]),
            ("2\n4 5 6", &["[4]", "!2:*1 more number"]),
            ("1e18\n4", &["[4]", "!*1000000000000000000 positions*after 1"]),
        ],
    );
    check_pattern("_ pile*2 _", &[("1 2 3 4\n1", &["[2, 3]", "!2:*ends before"])]);
}

#[test]
fn ranges_of_takes() {
    check_pattern(
        "take..take pile",
        &[(
            "3 14 10\n2 2 7\n5 4 1\n0 2 1\n1",
            &["[10] <3..14>", "[7] <2>", "!3:*reversed", "!4:*take of 0", "!5:*ends before"],
        )],
    );
    check_pattern("pile 1..take take..9", &[("10 3 7", &["[10] <1..3,7..9>"])]);
    check_pattern(
        "k take..take*k pile",
        &[("2 1 3 1e9 1e18 4", &["[4] <1..3,1000000000..1000000000000000000>"])],
    );
}

#[test]
fn a_word_is_passed_over_only_by_an_underscore() {
    check_pattern(
        "t (_ pile _)*t",
        &[("4\nAnn 4 -2.5\nBo x 1\nCy 9 y Di 7 z", &["[4]", "!3:*'x'", "[9]", "[7]"])],
    );
    check_pattern("_ pile", &[("Position: 5\nPosition: 9", &["!*label"])]);
    check_pattern("_ pile", &[("1,000\nx 4", &["!1:*thousands", "[4]"])]);
}

#[test]
fn a_pass_that_reads_nothing_cannot_loop() {
    check_pattern("n t (pile*n)*t", &[("0 1e18", &["!1:*count of 0"]), ("0 1", &["[]"])]);
    check_pattern("n ((pile)*n)*1e18", &[("0", &["!1:*count of 0"])]);
}

#[test]
fn patterns_without_one_meaning_are_refused() {
    for (pattern, cause) in [
        ("", "no 'pile'"),
        ("n piles*n", "no 'pile'"),
        ("pile (pile)*2", "only one group"),
        ("(pile) (pile)", "only one group"),
        ("(pile) pile", "only one group"),
        ("n (take)*n pile", "must enclose"),
        ("pile n (take)*n", "must enclose"),
        ("(pile)*2 take", "must come before"),
        ("pile*n", "before it is read"),
        ("(n pile)*n", "before it is read"),
        ("pile*0", "positive"),
        ("pile*", "positive"),
        ("(pile", "missing"),
        ("pile)", "no matching"),
        ("pile 3", "'3' is not expected"),
        ("pile 0..take", "positive"),
        ("pile take..", "positive"),
        ("pile 1..9", "not expected"),
        ("(pile)*2 1..take", "must come before"),
        ("pile k takes*k", "did you mean 'take'"),
        ("n k pile*n", "--pattern 'n _ pile*n'"),
        ("t (n K x pile*n)*t", "--pattern 't (n 1..take _ pile*n)*t'"),
    ] {
        let message = pattern.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(cause), "{pattern}: {message}");
    }
}

/// One level of a pattern: whether it reads takes, and whether it passes over a number at each end.
#[derive(Clone, Copy)]
struct Level {
    takes: bool,
    skips: [bool; 2],
}

fn spell(levels: &[Level]) -> String {
    let ([before, after], depth) =
        (levels[0].skips.map(|skips| if skips { "_" } else { "" }), levels.len());
    let takes = if levels[0].takes { "k take*k" } else { "" };
    let inner = if depth == 1 { "pile".into() } else { format!("({})", spell(&levels[1..])) };
    format!("{before} n{depth} {takes} {inner}*n{depth} {after}")
}

/// Appends the numbers of one pass, and the events that they should give.
fn pass(
    rng: &mut Rng,
    levels: &[Level],
    outer: &[u64],
    numbers: &mut Vec<u64>,
    expected: &mut Vec<String>,
) {
    let (level, count) = (levels[0], rng.u64(..4));
    numbers.extend(level.skips[0].then_some(99).into_iter().chain([count]));
    let mut takes = outer.to_vec();
    if level.takes {
        takes.extend((0..rng.usize(1..4)).map(|_| rng.u64(1..50)));
        numbers.push((takes.len() - outer.len()) as u64);
        numbers.extend(&takes[outer.len()..]);
    }
    if levels.len() == 1 {
        let piles: Vec<u64> = (0..count).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
        let game = Game::from_takes(takes).map(|game| format!(" <{game}>")).unwrap_or_default();
        expected.push(format!("{piles:?}{game}"));
        numbers.extend(piles);
    } else {
        (0..count).for_each(|_| pass(rng, &levels[1..], &takes, numbers, expected));
    }
    numbers.extend(level.skips[1].then_some(99));
}

#[test]
fn any_instance_with_any_line_breaks_reads_back() {
    let rng = &mut Rng::with_seed(53);
    for _ in 0..1500 {
        let levels: Vec<Level> = (0..rng.usize(1..4))
            .map(|_| Level { takes: rng.bool(), skips: [rng.bool(), rng.bool()] })
            .collect();
        let (mut text, mut expected) = (String::new(), Vec::new());
        for _ in 0..rng.usize(..4) {
            let mut numbers = Vec::new();
            pass(rng, &levels, &[], &mut numbers, &mut expected);
            text.extend(numbers.iter().map(|number| {
                format!("{number}{}", rng.choice([" ", " ", "\n", "\r\n\n", "\t"]).unwrap())
            }));
            text.push('\n');
        }
        let expected: Vec<&str> = expected.iter().map(String::as_str).collect();
        check_pattern(&spell(&levels), &[(&text, &expected)]);
    }
}
