//! No option changes a winner, and neither does the order of a batch.

use fastrand::Rng;

use super::{pipe, with_rule};

const GAMES: [&str; 8] = [
    "prime",
    "classic",
    "2,5,7",
    "square",
    "kayles",
    "take 1..n/2",
    "leave n/k for k in 2..6",
    "take digits(n)",
];

/// Records whose length can be found: a few small piles, or one larger pile that is never split.
fn records(rng: &mut Rng) -> Vec<String> {
    let record = |_| {
        let game = rng.choice(GAMES).unwrap();
        let piles: Vec<u64> = if game == "kayles" || rng.bool() {
            (0..rng.usize(1..4)).map(|_| rng.u64(..9)).collect()
        } else {
            vec![rng.u64(..3000)]
        };
        serde_json::json!({"game": game, "misere": rng.bool(), "piles": piles}).to_string()
    };
    (0..120).map(record).collect()
}

/// The winner of each record, or `error`; and what was said on standard error.
fn winners(records: &[String], options: &str) -> (Vec<String>, String) {
    let run = pipe(records.join("\n"), options);
    let winners = if options.contains("--json") {
        let winner =
            |answer: &serde_json::Value| answer["winner"].as_str().unwrap_or("error").into();
        run.json().iter().map(winner).collect()
    } else {
        let answers = run.out.lines().filter(|line| !line.starts_with(' '));
        answers.map(|line| line.split(' ').next().unwrap().into()).collect()
    };
    (winners, run.err)
}

#[test]
fn the_winners_agree_under_every_option_in_both_orders() {
    let mut records = records(&mut Rng::with_seed(44));
    let (mut expected, _) = winners(&records, "");
    for name in ["Alice", "Bob"] {
        assert!(expected.iter().filter(|winner| *winner == name).count() > 15, "{expected:?}");
    }
    for _ in 0..2 {
        for solving in ["", "--guess 100", "--length", "--moves", "--length --moves"] {
            for format in ["", "--json"] {
                let options = format!("{solving} {format}");
                assert_eq!(
                    winners(&records, &options),
                    (expected.clone(), String::new()),
                    "{options}"
                );
            }
        }
        records.reverse();
        expected.reverse();
    }
}

#[test]
fn a_refusal_has_its_own_cause_and_spares_the_other_records() {
    let mut records = [("square", "2"), ("square", "20000000"), ("classic", "5")]
        .map(|(game, pile)| format!(r#"{{"game":"{game}","piles":[{pile}]}}"#));
    let mut expected = ["Bob", "error", "Alice"];
    for _ in 0..2 {
        for (options, cause) in [
            ("", "above the table limit of 10000"),
            ("--json --moves", "above the table limit of 10000"),
            ("--length", "its length cannot"),
            ("--length --json", "its length cannot"),
            ("--guess 1000", "pattern"),
        ] {
            let (found, errors) = winners(&records, &format!("--max-table 1e4 {options}"));
            assert_eq!(found, expected, "{options}");
            assert!(errors.lines().next().unwrap().contains(cause), "{options}: {errors}");
        }
        records.reverse();
        expected.reverse();
    }
}

#[test]
fn options_that_need_a_move_are_refused_with_a_guess() {
    for option in ["--length", "--moves"] {
        pipe("5", &format!("--guess 100 {option}")).gives(&[], 2, "cannot be used with");
    }
}

/// Its table seems to have a period, which gives `3e9 20` the wrong winner.
const MISLEADING: &str = "leave sqrt(sqrt(n-1))+1..sqrt(n)";

#[test]
fn a_pile_that_was_never_searched_costs_no_later_proof() {
    let run = with_rule(MISLEADING, "--guess 9e6", "1e19\n3e9 20\n");
    assert_eq!(run.out.lines().nth(1), Some("Bob"), "{run:?}");
}

#[test]
fn with_strict_a_guess_loses_no_answer_after_a_failed_search() {
    for format in ["name", "json"] {
        let [without, with] = ["", " --guess 9e6"].map(|guess| {
            with_rule(MISLEADING, &format!("--strict --format {format}{guess}"), "9e18\n3e9 20\n")
        });
        let answer = without.out.lines().nth(1);
        assert!(without.status == 1 && answer.unwrap().contains("Bob"), "{without:?}");
        assert_eq!((with.status, with.out.lines().nth(1)), (1, answer));
    }
}

#[test]
fn a_rule_that_overflows_at_a_huge_pile_is_guessed_in_any_order() {
    for lines in ["1e18\n1e19\n", "1e19\n1e18\n"] {
        with_rule("take n*n*n%3+1", "--guess 1e4", lines).gives(
            &["Alice", "Alice"],
            0,
            "not proved",
        );
    }
}

#[test]
fn guesses_past_a_small_limit_agree_with_proofs_in_both_orders() {
    let mut rng = Rng::with_seed(45);
    let record = |_| {
        let game = rng.choice(["take 1..n/2", "powers-of-4", "take 1..n/3", "2,5,7"]).unwrap();
        let piles = [rng.u64(..40), rng.u64(..200_000)];
        serde_json::json!({"game": game, "piles": piles}).to_string()
    };
    let mut records: Vec<String> = (0..100).map(record).collect();
    for _ in 0..2 {
        let (guessed, notes) = winners(&records, "--max-table 1e4 --guess 1e4");
        assert!(notes.contains("not proved"), "{notes}");
        assert_eq!((guessed, String::new()), winners(&records, ""));
        records.reverse();
    }
}

#[test]
fn a_game_that_might_never_end_is_not_guessed() {
    let rule = "take 1; leave n+1 if sqrt(n) > 10^4";
    with_rule(rule, "--guess 1e5", "1e18\n").gives(&["error"], 1, "might never end");
}
