//! `--explain` and `--moves`.

use super::*;

#[test]
fn explanations_give_the_reason_and_end_with_the_winner() {
    for (words, reason, winner) in [
        (
            "4 9",
            "takes 3 from pile 1, leaving 1.\nThat changes the pile's value from 2 to 0",
            "Alice",
        ),
        ("2 3", "every move loses", "Bob"),
        ("1000 7", "The other piles get their values in the same way", "Alice"),
        ("1 0", "Alice cannot move, and so loses", "Bob"),
        ("--misere 1", "Alice cannot move, and so wins", "Alice"),
        ("--misere 9", "from 0 to 1.\nThen the value is 1", "Alice"),
        ("--misere -g nim 1 1 1", "An odd number of piles (3) have the value 1", "Bob"),
        ("--misere -g nim 1 0", "Only one pile has the value 1", "Bob"),
        ("--misere -g nim 1", "The value is 1, so every move loses", "Bob"),
        ("--misere -g nim 2 2", "some values are above 1", "Bob"),
        ("--misere -g nim 2 3", "some values are still above 1", "Alice"),
        ("--misere -g nim 1 5", "from 5 to 0.\nThen no value in the position is above 1", "Alice"),
        ("--moves 12", "Winning moves:\n  take 11", "Alice"),
        ("0 0 0 0 0 0 0 0 2 2 2 2 2 4", "5 more", "Alice"),
    ] {
        let out = run(&format!("--explain {words}")).out;
        assert!(out.contains(reason) && out.lines().last() == Some(winner), "{words}:\n{out}");
    }
}

#[test]
fn moves_stop_at_the_limit() {
    run("--moves --max-moves 1 12").gives(
        &["Alice", "  take 11 from pile 1, leaving 1", "  and more; --max-moves raises the limit"],
        0,
        "",
    );
    run("--moves 2 3").gives(&["Bob"], 0, "");
    for (most, listed, more) in [(0, 0, true), (2, 2, true), (3, 3, false), (4, 3, false)] {
        let record = &run(&format!("--json --moves --max-moves {most} 12")).json()[0];
        assert_eq!(
            (record["moves"].as_array().unwrap().len(), &record["more_moves"]),
            (listed, &more.into())
        );
    }
}

#[test]
fn explanations_show_where_values_come_from_and_what_beats_a_move() {
    let out = run("--explain 8").out;
    assert!(
        out.contains(
            "can move to 6, 5, 3, 1, with the values 3, 2, 1, 0.\n  The smallest missing value is 4"
        ) && !out.contains("binary")
    );
    assert!(
        run("--explain 2 3").out.contains(
            "If Alice takes 2 from pile 1, leaving 0, Bob takes 3 from pile 2, leaving 0."
        )
    );
    assert!(run("--explain -g grundy 3").out.contains("move to 1+2, with the value 0"));
    assert!(pipe(r#"{"id":"r7","n":4}"#, "--explain").out.starts_with("Position 'r7'\n"));
    for words in [
        "-g nim 2^64-1 5",
        "-g 0.137 1e18 1e18",
        "-g 1e18,2e18 1e17",
        "--misere -g classic 1",
        "[]",
    ] {
        let out = run(&format!("--explain {words}")).out;
        assert!(matches!(out.lines().last(), Some("Alice" | "Bob")), "{words}: {out}");
        assert!(out.lines().count() < 30 && out.lines().all(|line| line.len() <= 80), "{out}");
    }
}

#[test]
fn a_reply_to_a_split_names_its_pile_by_size() {
    let out = run("--explain -g kayles 4 1").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(out.contains("leaving 1 and 2, Bob takes 2 from the pile of 2, leaving 0."), "{out}");
    assert!(out.contains("leaving 3, Bob takes 2 from pile 1, leaving 1."), "{out}");
}

#[test]
fn a_list_of_replies_says_whether_there_are_more() {
    // These have 11, 4, 3 and 3 moves.
    for (words, has_more) in
        [("34", true), ("3 3", true), ("2 3", false), ("-g classic 8", false), ("4", false)]
    {
        let out = run(&format!("--explain {words}")).out;
        assert_eq!(out.ends_with("\n  and so on\nBob\n"), has_more, "{out}");
    }
}

#[test]
fn an_explanation_says_what_its_signs_mean() {
    for (game, has_plus, has_times) in [
        ("classic", false, false),
        ("kayles", true, false),
        ("take 1; leave 3 of n/2 if n%2==0", false, true),
    ] {
        let out = with_rule(game, "--explain 4", "").out;
        assert_eq!(
            (out.contains("+ separates piles"), out.contains("× counts equal piles")),
            (has_plus, has_times),
            "{out}"
        );
    }
}

#[test]
fn an_explanation_states_the_formula() {
    for (words, value, lost) in [
        ("classic", "n mod 4", "a multiple of 4"),
        ("prime,1 --misere", "n mod 4", "a pile whose size mod 4 is 1"),
        ("3..7", "(n mod 10) / 3, rounded down", "a pile whose size mod 10 is at most 2"),
        (
            "3..7 --misere",
            "(n mod 10) / 3, rounded down",
            "a pile whose size mod 10 is at least 3 and at most 5",
        ),
        ("nim", "n", "a pile whose size is 0"),
        ("2..", "n / 2, rounded down", "a pile whose size is 0 or 1"),
        ("3.. --misere", "n / 3, rounded down", "a pile whose size is at least 3 and at most 5"),
    ] {
        let out = run(&format!("--explain -g {words} 21")).out;
        let stated = format!("has the value {value}.\nTo win, leave {lost}.");
        assert!(out.contains(&stated), "{out}");
    }
    let out = run("--explain -g square 21").out;
    assert!(out.ends_with("Alice\n") && !out.contains("In this game"), "{out}");
}

#[test]
fn each_digit_of_an_octal_code_is_put_in_words() {
    for (code, words) in [
        ("kayles", "takes 1 or 2 from a pile, with or without splitting the rest in two"),
        (
            "0.13",
            "takes 1 from a pile if that empties it, or takes 2 from a pile without splitting it",
        ),
        ("4.2", "splits a pile in two, or takes 1 from a pile without emptying or splitting it"),
        ("0.4", "takes 1 from a pile and splits the rest in two"),
        ("0.5", "takes 1 from a pile, either emptying it or splitting the rest in two"),
        ("0.6", "takes 1 from a pile, and leaves the rest as one or two nonempty piles"),
    ] {
        let out = run(&format!("--explain -g {code} 3")).out.replace('\n', " ");
        assert!(out.starts_with(&format!("A move {words}. Whoever")), "{out}");
    }
}
